"""Reads whether a phrase is finished, given up or still to do, from its marks, its status or its verbs."""

import re

from morrow.model import Mark
from morrow.notes.sentences.facts import Facts
from morrow.notes.sentences.phrase import WORD, Clause, Phrase, is_a
from morrow.notes.text.lexicon import Hit

TICK = re.compile("[✅✔✓☑]")
_SIGN = re.compile("[✅✔✓☑❌🚫]")
_UNFINISHED = re.compile("[⏳🔄🚧⬜❌]")
_AMOUNT = re.compile(r"(?<!\d)(?<!\d:)\d++(?!:\d)")
_SHARE = re.compile(r"(?<!\d)\d\d? ?%")
_BOXES = {**dict.fromkeys("xX✓✔√✅☑☒", Mark.DONE), **dict.fromkeys("-~×", Mark.DROPPED)}
_STATES = ("done", "dropped", "open", "underway")
_STILL_OPEN = ("open", "underway", "to_be", "wait", "no_reply", "must", "partly")


def read_marks(phrase: Phrase, facts: Facts) -> None:
    """Read the box, signs and state words. Call it once the fields are cut, so that a sign may end the line."""
    if mark := _BOXES.get(phrase.box or " "):
        facts.close(mark, "its box is ticked" if mark is Mark.DONE else "its box is cancelled")
    if phrase.struck:
        is_dropped = phrase.find("dropped") or "❌" in phrase.text
        facts.close(Mark.DROPPED if is_dropped else Mark.DONE, "it is struck through")
    if phrase.find(*_STATES, "aside", "to_be"):
        _read_state_clauses(phrase, facts)
    for sign in list(_SIGN.finditer(phrase.text))[-2:]:
        if _closes(phrase, sign):
            facts.close(Mark.DONE if TICK.match(sign[0]) else Mark.DROPPED, f"it is marked {sign[0]}")


def is_still_open(phrase: Phrase, start: int = 0) -> bool:
    return bool(phrase.find(*_STILL_OPEN, start=start) or _UNFINISHED.search(phrase.text, start))


def _closes(phrase: Phrase, sign: re.Match[str]) -> bool:
    """Return whether the sign closes the whole line. Before the end, it may belong to one step of an open item."""
    clause = phrase.clause_at(sign.start())
    if clause.bracketed and WORD.search(phrase.remainder(clause.start, clause.end)):
        return False
    if phrase.box == " " and "📅" in phrase.text[: sign.start()] and phrase.text[sign.end() :].strip()[:4].isdigit():
        return False  # among Obsidian's date fields, the box decides
    if not WORD.search(phrase.remainder(sign.end())):
        return True
    if not TICK.match(sign[0]) or is_still_open(phrase, sign.end()):
        return False
    return phrase.box is None or phrase.begins_at(sign.start())


def _read_state_clauses(phrase: Phrase, facts: Facts) -> None:
    """Read and cut clauses such as `— DONE` and `（尚未安排）`, which say how it stands and not what it is."""
    for clause in phrase.clauses:
        cues = _only_states(phrase, clause)
        if cues is None or (facts.said_open and not phrase.remainder(clause.start, clause.end).strip()):
            continue
        opens = phrase.begins_at(clause.start)
        if opens and clause.closer not in (":", "]", "】"):
            continue
        state = next((cue for cue in cues if is_a(cue, *_STATES, "to_be")), None)
        if state and _is_a_count(phrase, clause):
            continue
        if state and (opens or not WORD.search(phrase.remainder(clause.end))) and not is_aside(phrase, clause):
            read_state(phrase, state, facts)
        if state and not is_a(state, "to_be"):
            facts.spans.setdefault("status", phrase.span(state.start, state.end))
        if not is_a(state, "to_be"):
            phrase.cut(clause.start, clause.end)


def is_aside(phrase: Phrase, clause: Clause) -> bool:
    """Return whether the clause comes later in brackets, and so speaks of them: `(photos done, text pending)`."""
    return clause.bracketed and not phrase.remainder(0, clause.start).rstrip(" ,;").endswith(("(", "[", "【"))


def _is_a_count(phrase: Phrase, clause: Clause) -> bool:
    """Return whether the state is that of a tally: `3/5 done`, `未开始 4`, `待确认：3 个`."""
    words = phrase.remainder(clause.start, clause.end + 4 * (clause.closer == ":"))
    return bool(_AMOUNT.search(words)) and not any(clause.start <= when.start < clause.end for when in phrase.dates)


def _only_states(phrase: Phrase, clause: Clause) -> list[Hit] | None:
    cues = phrase.cues_in(clause.start, clause.end)
    if not cues or not all(is_a(cue, *_STATES, "aside", "to_be", "work", "on") for cue in cues):
        return None
    rest = list(phrase.remainder(clause.start, clause.end))
    for cue in cues:
        if not is_a(cue, "work") or is_a(cue, *_STATES) or is_a(cues[0], "to_be"):
            rest[cue.start - clause.start : cue.end - clause.start] = " " * (cue.end - cue.start)
    return None if any(map(str.isalpha, rest)) else cues


def read_state(phrase: Phrase, state: Hit, facts: Facts) -> None:
    if is_a(state, "open", "to_be"):
        facts.said_open = True
        facts.cite(phrase, state._replace(end=phrase.clause_at(state.start).end))
    elif is_a(state, "underway"):
        facts.underway = True
    elif not is_still_open(phrase, state.end):
        mark = Mark.DROPPED if is_a(state, "dropped") else Mark.DONE
        facts.close(mark, f'it says "{phrase.quote(state.start, state.end)}"')


def read_status(phrase: Phrase, start: int, end: int, facts: Facts) -> None:
    """Read the value of a status field or cell, where the first state word counts whatever follows it."""
    value = phrase.text[start:end]
    state = phrase.find(*_STATES, "to_be", start=start, end=end)
    if state and is_a(state, "done") and _is_partial(phrase, state, start, end, facts):
        facts.said_open = True
    elif state:
        later = phrase.find("open", "to_be", start=state.end, end=end) if is_a(state, "done") else None
        read_state(phrase, later or state, facts)
    elif "⏳" in value or "⬜" in value:
        facts.said_open = True
    elif (ended := phrase.search("grammar.ended", start, end)) and not WORD.search(phrase.text, start, ended.start):
        facts.close(Mark.DROPPED, f'its status is "{ended.word}"')
    sign = _SIGN.search(value)
    if sign and not is_still_open(phrase, start) and (TICK.match(sign[0]) or not WORD.search(value)):
        facts.close(Mark.DONE if TICK.match(sign[0]) else Mark.DROPPED, f"its status is {sign[0]}")
    elif value.strip() in ("❌", "[x]"):
        facts.close(Mark.DROPPED if "❌" in value else Mark.DONE, f"its status is {value.strip()}")


def _is_partial(phrase: Phrase, done: Hit, start: int, end: int, facts: Facts) -> bool:
    """Return whether it only tells of progress: `half done`, or beside a deadline `draft done` and `已完成50%`."""
    if phrase.find("past", "partly", start=start, end=done.start):
        return True
    if facts.due is None or facts.due.phrase is not phrase or TICK.search(phrase.text, start, end):
        return False
    clause = phrase.clause_at(done.start)
    start, end = max(start, clause.start), min(end, clause.end)
    if _SHARE.search(phrase.text, start, end):
        return True
    last = done.start if done.word.isascii() else end  # Chinese may name the part after the verb
    words = phrase.each("done", "did", "aside", "on", "was", start=start, end=last)
    covered = {at for hit in words for at in range(hit.start, hit.end)}
    covered |= {at for day in phrase.dates for at in range(day.start, day.end)}
    is_whole = phrase.find("aside", start=start, end=last) is not None
    return not is_whole and sum(phrase.text[at].isalpha() and at not in covered for at in range(start, last)) > 1


def report_in(phrase: Phrase, facts: Facts) -> Mark | None:
    """Return the mark that the sentence reports, if it tells that something was finished or given up."""
    if facts.mark is not Mark.OPEN:
        return facts.mark
    if is_still_open(phrase) or phrase.find("rule") or "?" in phrase.text:
        return None
    for cue in phrase.each("done", "did", "dropped"):
        clause = phrase.clause_at(cue.start)
        if _tells(phrase, cue, clause):
            facts.cite(phrase, cue)
            return Mark.DROPPED if phrase.find_in(clause, "dropped") else Mark.DONE
    return None


def _tells(phrase: Phrase, verb: Hit, clause: Clause) -> bool:
    """Return whether the word is what its clause says, rather than denied, intended or part of a name."""
    before = phrase.each("past", "will", start=max(clause.start, verb.start - 12), end=verb.start)
    has_come = is_a(verb, "answered") and len(phrase.text[clause.start : verb.start].split()) > 1
    is_a_label = clause.closer == ":" and verb.end == clause.end and not has_come
    if any(not is_a(cue, "was") for cue in before) or is_a_label:
        return False
    ends = not WORD.search(phrase.text, verb.end, clause.end)
    if not verb.word.isascii():
        return ends or not is_a(verb, "work") or phrase.begins_at(verb.start)
    subject = phrase.text[clause.start : verb.start].split()
    return ends or (len(subject) <= 3 and subject[-1:] not in (["the"], ["a"], ["be"]))
