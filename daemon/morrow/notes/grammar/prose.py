"""Sentences outside any to-do section: which state a commitment, and which tell that one was met or chased."""

import re
from datetime import date

from morrow.model import Kind, Mark
from morrow.notes.dates import Form
from morrow.notes.grammar.facts import Certainty, Facts
from morrow.notes.grammar.headings import Meaning, read_title
from morrow.notes.grammar.marks import is_still_open
from morrow.notes.grammar.phrase import WORD, Clause, Phrase, is_a
from morrow.notes.lexicon import Hit

_SIGNS = re.compile("[✅✔✓☑❌⏳📅📆🗓⏰]")
_TELLING = frozenset(
    f"cues.{name}"
    for name in [
        "wait",
        "wait_if_reply",
        "no_reply",
        "open",
        "to_be",
        "must",
        "will",
        "watch",
        "keep_watching",
        "review",
        "due",
        "due_after",
        "expected",
        "done",
        "dropped",
        "did",
        "chased",
        "status",
    ]
)
_LONGEST_LABEL = 40
_LONGEST_SENTENCE = 320


def says_anything(phrase: Phrase) -> bool:
    """False for most lines, which saves reading them any further."""
    return phrase.struck or not _TELLING.isdisjoint(phrase.keys) or bool(_SIGNS.search(phrase.text))


def inline_label(phrase: Phrase) -> tuple[Meaning, Clause] | None:
    """`Next action: order a chain`, at the start of the line or of a later sentence."""
    if ":" not in phrase.text:
        return None
    for clause in phrase.clauses[:-1]:
        if clause.closer != ":" or clause.bracketed or clause.end - clause.start > _LONGEST_LABEL:
            continue
        title = read_title(phrase.text[clause.start : clause.end], phrase.reading.vocabulary)
        if title.meaning in (Meaning.TODO, Meaning.WAITING, Meaning.WATCH):
            return title.meaning, clause
        if title.meaning is not Meaning.OTHER and clause is phrase.clauses[0] and title.meaning is not Meaning.REMARKS:
            return title.meaning, clause
    return None


def is_rule(phrase: Phrase) -> bool:
    """A standing rule, a condition or an example. What follows a wait, such as "if he agrees", does not make one."""
    claim = phrase.find("wait", "wait_if_reply", "no_reply", "must", "open")
    return phrase.find("rule", end=claim.start if claim else None) is not None


def commitment_in(phrase: Phrase, facts: Facts) -> Kind | None:
    """The kind of item that the sentence states whatever its dates are, once its facts are read."""
    if len(phrase.text) > _LONGEST_SENTENCE and facts.kind is None:
        return None
    if facts.kind is Kind.WAITING:
        return Kind.WAITING
    watch = phrase.find("watch", "keep_watching")
    if is_a(watch, "keep_watching") or (watch and facts.period):
        facts.reasons.append("it says that something is being watched")
        return Kind.WATCH
    if facts.said_open:
        return Kind.TODO
    if cue := _obligation(phrase) or _unfinished(phrase):
        facts.reasons.append(f'it says "{phrase.raw[cue.start : cue.end]}"')
        return Kind.TODO
    if phrase.text.lstrip().startswith("⏳"):
        facts.reasons.append("it is marked ⏳")
        return Kind.TODO
    return None


def _obligation(phrase: Phrase) -> Hit | None:
    """`Still need to …`, `记得…`."""
    for cue in phrase.each("must"):
        clause = phrase.clause_at(cue.start)
        opens = not WORD.search(phrase.remainder(clause.start, cue.start))
        if (opens or cue.word.startswith(("still", "还", "仍"))) and WORD.search(phrase.text, cue.end, clause.end):
            return None if is_a(phrase.cue_before(cue.start), "past") else cue
    return None


def _unfinished(phrase: Phrase) -> Hit | None:
    """A clause that ends by saying so: `… still pending`, `软管待更换`."""
    for cue in phrase.each("open", "to_be"):
        clause, end = phrase.clause_at(cue.start), cue.end
        if is_a(cue, "to_be"):
            work = phrase.cue_after(end)
            if work is None or not is_a(work, "work"):
                continue
            end = work.end
        elif is_a(cue, "only_a_state"):
            continue
        if not WORD.search(phrase.remainder(end, max(end, clause.end))) and not phrase.begins_at(cue.start):
            return cue._replace(end=end)
    return None


def may_be_dated_commitment(phrase: Phrase, facts: Facts) -> bool:
    if facts.due:
        return facts.due.certainty is Certainty.STATED or phrase.find("will", "watch") is not None
    return _intention(phrase) is not None


def dated_commitment_in(phrase: Phrase, facts: Facts, anchor: date) -> Kind | None:
    """A deadline, a review or an intention makes an item only while its day is still to come."""
    if facts.due is None:
        cue = _intention(phrase)
        facts.reasons.append(f'it says "{phrase.raw[cue.start : cue.end]}" of a coming day' if cue else "")
        return Kind.TODO
    day = facts.due.when.resolve(anchor)
    if facts.review and phrase.block.children:
        return Kind.WATCH
    if day is None or day < anchor or (day == anchor and phrase.find("did", "done", "past")):
        return None
    facts.reasons.append("it names a day that was still to come")
    return Kind.WATCH if facts.review or phrase.find("watch") else Kind.TODO


def _intention(phrase: Phrase) -> Hit | None:
    """`明天要交表`, `I'll send it tomorrow`."""
    if not phrase.find("will") or len(phrase.text) > _LONGEST_SENTENCE:
        return None
    for when in phrase.dates:
        if when.form is not Form.RELATIVE or not when.kinds & {"tomorrow", "in_two_days", "next"}:
            continue
        clause = phrase.clause_at(when.start)
        cue = phrase.find("will", start=clause.start, end=clause.end)
        if cue and (cue.word.isascii() or cue.start == when.end):
            return cue
    return None


def report_in(phrase: Phrase, facts: Facts) -> Mark | None:
    """Whether the sentence tells that something was finished or given up."""
    if facts.mark is not Mark.OPEN:
        return facts.mark
    if is_still_open(phrase) or phrase.find("rule") or "?" in phrase.text:
        return None
    for cue in phrase.each("done", "did", "dropped"):
        clause = phrase.clause_at(cue.start)
        if not phrase.find("past", "will", start=max(clause.start, cue.start - 12), end=cue.start) or is_a(
            phrase.cue_before(cue.start), "was"
        ):
            facts.reasons.append(f'it says "{phrase.raw[cue.start : cue.end]}"')
            return Mark.DROPPED if phrase.find("dropped", start=clause.start, end=clause.end) else Mark.DONE
    return None
