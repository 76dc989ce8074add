"""Sentences with no deadline cue that still say what someone is to do on a coming day."""

from morrow.notes.dates import Form, When
from morrow.notes.items.arrivals import announced_day
from morrow.notes.items.facts import Facts
from morrow.notes.items.imperatives import is_an_english_order, is_the_writer
from morrow.notes.items.phrase import Clause, Phrase, is_a
from morrow.notes.items.promises import is_promised, read_promise
from morrow.notes.text.lexicon import Hit

LONGEST_SENTENCE = 160
_COMING_DAYS = ("dates.tomorrow", "dates.in_two_days", "dates.next")


def may_intend(phrase: Phrase) -> bool:
    """A quick test for the forms that have no cue of their own: a verb, and a limit or a coming day."""
    if len(phrase.text) > LONGEST_SENTENCE:
        return False
    if phrase.find("by", "by_after"):
        return True
    if phrase.reading.day is None:
        return False
    has_a_verb = phrase.reading.vocabulary.matcher("grammar.imperatives").search(phrase.text)
    if has_a_verb and any(is_an_english_order(phrase, clause.start) for clause in phrase.clauses):
        return True
    if not phrase.find("errand", "work"):
        return False
    return phrase.reading.vocabulary.matcher(*_COMING_DAYS).search(phrase.text) is not None


def intention(phrase: Phrase) -> When | None:
    """The day in `I'll send it tomorrow`, `明天要交表`, `打算周四交表` or `明天去交表`."""
    if len(phrase.text) > LONGEST_SENTENCE:
        return None
    if day := announced_day(phrase):
        return day
    if not (phrase.find("will", "intend", "their_will", "undertook", "reports") or may_intend(phrase)):
        return None
    for when in phrase.dates:
        is_named = phrase.reading.day and "ordinal" in when.parts and phrase.text.endswith(" on ", 0, when.start)
        if when.is_today or (when.form in (Form.DOUBTFUL, Form.RECURRING, Form.FIGURES) and not is_named):
            continue
        if is_a(phrase.cue_before(when.start), "not_due"):
            continue
        clause = phrase.clause_at(when.start)
        if any(says(phrase, when, clause) for says in (_is_willed, _is_undertaken, _is_promised_to, _is_errand)):
            return when
    return None


def _is_willed(phrase: Phrase, when: When, clause: Clause) -> bool:
    theirs = phrase.find("their_will", start=clause.start, end=clause.end)
    if theirs and is_a(phrase.cue_after(theirs.end), "hand_over") and is_promised(phrase, Facts()):
        return True
    said = phrase.find("reports", start=clause.start, end=when.start)
    if said and when.end == clause.end and is_a(phrase.cue_after(said.end), "reply") and is_promised(phrase, Facts()):
        return True
    cue = phrase.find("will", start=clause.start, end=clause.end)
    if cue is None:
        return False
    if cue.word == "will" and is_a(phrase.cue_after(cue.end), "hand_over") and read_promise(phrase, Facts()):
        return True
    if cue.word == "will" and _is_a_forecast(phrase, clause, cue):
        return False
    is_mine = cue.word.endswith("'ll") or (not cue.word.isascii() and phrase.cue_after(when.end) == cue)
    return is_mine or (cue.word.isascii() and when.is_coming)


def _is_a_forecast(phrase: Phrase, clause: Clause, will: Hit) -> bool:
    """`The price will drop` and `it will run` are nobody's intention."""
    subject = phrase.text[clause.start : will.start].split()
    is_a_thing = subject[:1] == ["the"] or phrase.find("nobody", start=clause.start, end=will.start) is not None
    return is_a_thing and subject[-1] not in ("i", "we")


def _is_undertaken(phrase: Phrase, when: When, clause: Clause) -> bool:
    """The writer's own plan or charge, in the day's clause or as its label. `某公司计划下周…` is news."""
    cue = phrase.find("intend", start=clause.start, end=when.start) or phrase.cue_before(when.start)
    if cue is None or not is_a(cue, "intend") or is_a(phrase.cue_after(when.end), "not_due_after"):
        return False
    opening = phrase.clause_at(cue.start).start
    if phrase.find("past", "did", start=opening, end=cue.start):
        return False
    return cue.word.isascii() or "我" in cue.word or is_the_writer(phrase.text[opening : cue.start])


def _is_promised_to(phrase: Phrase, when: When, clause: Clause) -> bool:
    """`Told Ben I'd read it on Friday`."""
    gave_word = phrase.reading.vocabulary.matcher("grammar.gave_word").search(phrase.text, clause.start, when.start)
    is_mine = gave_word is not None and not any(map(str.isalpha, phrase.text[clause.start : gave_word.start]))
    return is_mine and phrase.find("undertook", start=clause.start, end=when.start) is not None


def _is_errand(phrase: Phrase, when: When, clause: Clause) -> bool:
    if phrase.reading.day is None or clause.bracketed:
        return False
    if _is_ordered_on(phrase, when, clause):
        return True
    if not when.is_coming:
        return False
    if clause == phrase.clauses[0] and is_an_english_order(phrase):
        return True
    is_done = "了" in phrase.text[when.end : clause.end]
    verb = phrase.cue_after(when.end)
    if verb is None or is_done or not is_a(verb, "errand"):
        return False
    subject = phrase.text[clause.start : when.start]
    is_sent = verb.word.endswith("给") and not phrase.find("promise") and not phrase.text.startswith("我", verb.end)
    return is_sent or is_the_writer(subject)  # in 通知书后天发给客人 the thing comes first


def _is_ordered_on(phrase: Phrase, when: When, clause: Clause) -> bool:
    """`Call the vet on Thursday`. In `Call with Bo on Monday went well` the verb was a noun."""
    rest = phrase.text[when.end : clause.end].rstrip(".").split()[:1]
    is_an_event = phrase.text[clause.start : clause.end].split()[1:2] == ["with"] or clause.closer == ":"
    if is_an_event or (
        rest and not (rest[0] in ("to", "about", "once", "if") and phrase.text.endswith(" on ", 0, when.start))
    ):
        return False
    return is_an_english_order(phrase, clause.start) and not phrase.find("did", "done", "past", start=when.end)
