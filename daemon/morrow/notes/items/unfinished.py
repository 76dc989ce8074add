"""Clauses that say something has yet to be done."""

from morrow.notes.items.marks import is_aside
from morrow.notes.items.phrase import WORD, Phrase, is_a
from morrow.notes.text.lexicon import Hit
from morrow.notes.text.names import is_a_name


def obligation(phrase: Phrase) -> Hit | None:
    """`Still need to …`, `Noor needs to …`, `记得…`."""
    for cue in phrase.each("must", "must_with_name"):
        clause = phrase.clause_at(cue.start)
        subject = phrase.raw[clause.start : cue.start].strip("* ")
        if is_a(cue, "must"):
            is_joined = phrase.text[clause.start : cue.start].strip() in phrase.reading.vocabulary.words(
                "grammar.joiners"
            )
            is_stated = is_joined or not WORD.search(subject) or cue.word.startswith(("still", "还", "仍"))
        else:
            is_name = is_a_name(subject) and not phrase.cues_in(clause.start, cue.start)
            is_stated = is_name and phrase.reading.day is not None
        is_file_name = phrase.text.startswith((".", "-", "/"), cue.end)
        if is_stated and not is_file_name and WORD.search(phrase.text, cue.end, clause.end):
            return None if is_a(phrase.cue_before(cue.start), "past") else cue
    return None


def unfinished(phrase: Phrase) -> Hit | None:
    """A clause that says so of its subject: `… still pending`, `软管待更换`."""
    for cue in phrase.each("open", "to_be"):
        clause, end = phrase.clause_at(cue.start), cue.end
        if is_a(cue, "to_be"):
            day = next((when for when in phrase.dates if when.start == end), None)
            work = phrase.cue_after(day.end if day else end)
            if work is None or not is_a(work, "work") or (is_a(work, "reply") and clause.bracketed):
                continue
            end = work.end
        is_one_of_many = phrase.text.endswith("/", 0, cue.start)
        is_empty = clause.closer == ":" and is_a(phrase.cue_after(clause.end + 1), "nothing")
        if is_a(cue, "only_a_state") or is_one_of_many or is_empty or is_aside(phrase, clause):
            continue
        rest = phrase.remainder(end, max(end, clause.end))
        if phrase.begins_at(cue.start):
            if is_a(cue, "to_be") and phrase.reading.day and clause.closer != ":" and _is_an_object(rest):
                return cue._replace(end=end)
            continue
        if cue.word.startswith("still ") or not WORD.search(rest) or (cue.start == clause.start and _is_short(rest)):
            return cue._replace(end=end)
    return None


def left_undone(phrase: Phrase) -> Hit | None:
    """In a day's note, a clause that ends `needs fixing`, `not yet signed` or `还没签`, or opens `需确认`."""
    for cue in phrase.each("need", "not_yet") if phrase.reading.day else ():
        clause, verb = phrase.clause_at(cue.start), phrase.cue_after(cue.end)
        if verb is None or clause.bracketed or phrase.find("past", start=clause.start, end=cue.start):
            continue
        ends = not WORD.search(phrase.remainder(verb.end, max(verb.end, clause.end)).replace("yet", ""))
        if is_a(cue, "need"):
            is_stated = is_a(verb, "chore") and (ends or cue.start == clause.start)
        else:
            is_stated = ends and is_a(verb, "work", "chore", "did", "done") and not phrase.begins_at(cue.start)
        if is_stated and "?" not in phrase.text:
            return cue._replace(end=verb.end)
    return None


def not_done_yet(phrase: Phrase) -> Hit | None:
    """In a day's note: `Gutter not fixed yet`, `Haven't paid the roofer yet`, `合同还没来得及看`."""
    cue = phrase.find("not_got_to") if phrase.reading.day else None
    if cue and phrase.clause_at(cue.start).end - cue.end < (80 if cue.word.isascii() else 8):
        return None if "就" in phrase.text[cue.end :] else cue  # 还没来得及看就删了
    yet = phrase.find("yet") if phrase.reading.day and "?" not in phrase.text else None
    if (
        yet is None
        or (clause := phrase.clause_at(yet.start)).bracketed
        or WORD.search(phrase.text, yet.end, clause.end)
    ):
        return None
    for cue in phrase.each("past", start=clause.start, end=yet.start):
        verb = phrase.cue_after(cue.end)
        is_denied = is_a(cue, "not_yet") or (cue.word == "not" and not phrase.begins_at(cue.start))
        if verb and is_denied and is_a(verb, "did", "done", "chore") and not is_a(verb, "answered"):
            return cue._replace(end=verb.end)
    return None


def _is_an_object(rest: str) -> bool:
    """What follows the verb in `待确认人选身份`, and not a count or a condition."""
    return len(rest) >= 4 and not any(char.isdigit() or char in "后的" for char in rest)


def _is_short(rest: str) -> bool:
    """The end of a Chinese verb, and not a count or a condition such as 待修复后."""
    return len(rest) <= 2 and rest.isalpha() and not rest.isascii() and "后" not in rest
