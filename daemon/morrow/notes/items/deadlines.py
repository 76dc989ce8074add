"""Which of a phrase's dates is its deadline, which the day it was sent, and how long a watch lasts."""

import re
from datetime import date, timedelta

from morrow.model import Kind
from morrow.notes.dates import Form, When, find_period
from morrow.notes.items.facts import Certainty, Dated, Facts
from morrow.notes.items.imperatives import is_imperative
from morrow.notes.items.phrase import WORD, Phrase, is_a
from morrow.notes.text.lexicon import Hit

_SIGNS = {
    "📅": "due",
    "📆": "due",
    "🗓": "due",
    "⏰": "due",
    "⏳": "scheduled",
    "➕": "since",
    "🛫": "",
    "✅": "",
    "❌": "",
}
_SIGN_BEFORE = re.compile(rf"([{''.join(_SIGNS)}])\ufe0f? *$")
_SIGN_WITH_DATE = re.compile(r"[📅📆🗓⏰]|[⏳➕🛫✅❌]\ufe0f? *\d{4}")
_BEFORE = ("due", "by", "moved", "expected", "review", "until", "since")
_AFTER = ("due_after", "by_after", "since_after")
_FIGURES_REACH = timedelta(90)


def read_cued_dates(phrase: Phrase, facts: Facts) -> None:
    """The dates that a cue word or one of Obsidian's signs gives a meaning."""
    if not (phrase.find(*_BEFORE, *_AFTER) or _SIGN_WITH_DATE.search(phrase.text)):
        return
    for when in phrase.dates:
        if when.form is Form.RECURRING:
            continue
        if sign := _SIGN_BEFORE.search(phrase.text, max(0, when.start - 4), when.start):
            _read_signed(phrase, when, sign, facts)
        else:
            _read_worded(phrase, when, facts)


def _read_signed(phrase: Phrase, when: When, sign: re.Match[str], facts: Facts) -> None:
    role = _SIGNS[sign[1]]
    if role != "due" and when.form is not Form.FULL:
        _read_worded(phrase, when, facts)
        return
    before, after = phrase.cue_before(sign.start()), phrase.cue_after(when.end)
    start = when.start if sign[1] in "✅❌" else before.start if before and is_a(before, "due", "by") else sign.start()
    phrase.cut(start, after.end if after and is_a(after, "due_after", "by_after") else when.end)
    if role == "since":
        facts.since = Dated(phrase, when)
    elif role:
        facts.offer_due(Dated(phrase, when, Certainty.STATED if role == "due" else Certainty.PLACED))


def _read_worded(phrase: Phrase, when: When, facts: Facts) -> None:
    before, after = phrase.cue_before(when.start), phrase.cue_after(when.end)
    if is_a(before, "until") and not (_is_watch(phrase, facts) or is_a(after, "by_after")):
        before = None
    if is_a(before, "review") and not (_ends_clause(phrase, when.end) or is_a(after, "after_a_date")):
        before = None  # "Review Friday's notes"
    if is_a(after, "review") and after and not (_ends_clause(phrase, after.end) or after.word.startswith("再评")):
        after = None
    start = _field_start(phrase, before) if before and is_a(before, *_BEFORE) else when.start
    end = after.end if after and is_a(after, *_AFTER, "review") else when.end
    if is_a(before, "since") or is_a(after, "since_after"):
        if when.form is not Form.DOUBTFUL:
            facts.since = Dated(phrase, when)
            phrase.cut_date(start, end, when)
    elif facts.due and facts.due.phrase is phrase and _replaces(phrase, when, before):
        facts.offer_due(Dated(phrase, when, facts.due.certainty))
        phrase.cut_date(start, end, when)
    elif certainty := _certainty(when, before, after) or _said_of_deadline(phrase, when):
        facts.offer_due(Dated(phrase, when, certainty))
        facts.expected |= is_a(before, "expected")
        facts.review |= is_a(before, "review") or is_a(after, "review")
        phrase.cut_date(start - 3 * phrase.text.endswith(" is ", 0, start), end, when)


def _replaces(phrase: Phrase, when: When, before: Hit | None) -> bool:
    """The second date in `due Mar 6, moved to Mar 17` or `was due Mar 6, now Mar 17`."""
    is_said = is_a(before, "moved") or phrase.text.endswith("now ", 0, when.start)
    return is_said and when.form is not Form.DOUBTFUL


def _field_start(phrase: Phrase, cue: Hit) -> int:
    """A cue is cut with its date, unless it is a verb that the text needs."""
    is_the_task = phrase.block.box is not None and is_a(cue, "review") and phrase.begins_at(cue.start)
    return cue.end if is_the_task or is_a(cue, "promise") else cue.start


def _said_of_deadline(phrase: Phrase, when: When) -> Certainty | None:
    """`The deadline for the grant is March 27`."""
    cue = phrase.find("due_after", start=phrase.clause_at(when.start).start, end=when.start)
    return Certainty.STATED if cue and phrase.text.endswith(" is ", 0, when.start) else None


def _certainty(when: When, before: Hit | None, after: Hit | None) -> Certainty | None:
    if is_a(before, "due", "review") or is_a(after, "due_after", "review"):
        return Certainty.STATED
    if when.form is Form.DOUBTFUL and "figures" in when.parts and not is_a(after, "by_after"):
        return None
    if is_a(after, "not_due_after") and not is_a(before, "by", "moved"):
        return None
    return Certainty.IMPLIED if is_a(before, "by", "moved", "expected", "until") or is_a(after, "by_after") else None


def _ends_clause(phrase: Phrase, position: int) -> bool:
    return not WORD.search(phrase.text, position, max(position, phrase.clause_at(position - 1).end))


def _is_watch(phrase: Phrase, facts: Facts) -> bool:
    return facts.kind is Kind.WATCH or phrase.find("watch") is not None


def read_period(phrase: Phrase, facts: Facts) -> None:
    """`For: 2 weeks`, `需要追踪两周`."""
    cue = phrase.find("watch", "period") if _is_watch(phrase, facts) or phrase.find("period") else None
    found = cue and find_period(phrase.text, phrase.reading.vocabulary, cue.end)
    if not found:
        return
    period, start, end = found
    before = phrase.cue_before(start)
    is_field = before is not None and ":" in phrase.text[before.end : start]
    if before and is_a(before, "period", "watch") and (is_field or _is_watch(phrase, facts)):
        facts.period, facts.spans["period"] = period, phrase.span(start, end)
        phrase.cut(before.start if is_a(before, "period") else start, end)


def read_day_sent(phrase: Phrase, facts: Facts) -> None:
    """In `The draft went out Monday, nothing back yet` the weekday is the last one, and no deadline."""
    silence = phrase.find("no_reply")
    if silence is None or facts.since or facts.due or not phrase.dates:
        return
    when = phrase.dates[0]
    is_a_thing = phrase.text.endswith("for ", 0, when.start) or is_a(phrase.cue_after(when.end), "not_due_after")
    if when.end <= silence.start and list(when.parts) == ["weekday"] and not is_a_thing:
        facts.since = Dated(phrase, when)


def read_placed_date(phrase: Phrase, facts: Facts, anchor: date, *, has_day: bool) -> None:
    """In an item, a coming day is its deadline even with no cue. `has_day`: its heading gives it one already."""
    for when in phrase.dates:
        if facts.since and facts.since.when == when:
            continue
        day = when.resolve(anchor)
        if day is None or day < anchor or (has_day and day == anchor and not when.clock):
            continue
        clause = phrase.clause_at(when.start)
        opens = not WORD.search(phrase.remainder(clause.start, when.start))
        closes = not WORD.search(phrase.remainder(when.end, max(when.end, clause.end)))
        if _is_free(phrase, when) and _tells_when(phrase, when, day - anchor, opens=opens, closes=closes):
            facts.offer_due(Dated(phrase, when, Certainty.PLACED))
            small = phrase.find("on", start=when.start - 3, end=when.start)
            start = small.start if small and not phrase.text[small.end : when.start].strip() else when.start
            if opens or closes or start < when.start or phrase.text[when.start].isascii():
                phrase.cut_date(start, when.end, when)
            return
        if has_day and day > anchor and _is_its_start(phrase, when):
            facts.offer_due(Dated(phrase, when, Certainty.PLACED))
            return


def _is_its_start(phrase: Phrase, when: When) -> bool:
    """`活动6月18日开始` is not for its heading's day. An order is: `Prepare the sale starting June 18`."""
    before, after = phrase.cue_before(when.start), phrase.cue_after(when.end)
    if when.form in (Form.DOUBTFUL, Form.RECURRING) or not (is_a(before, "starts") or is_a(after, "starts")):
        return False
    names_a_thing = after is not None and phrase.text.startswith("的", after.end)
    is_an_order = is_imperative(phrase) or is_a(phrase.cue_after(0), "intend")
    return not names_a_thing and not is_an_order


def _is_free(phrase: Phrase, when: When) -> bool:
    """Not already read as something else, and not a start, as in `after Friday`."""
    if when.form is Form.RECURRING or not WORD.search(phrase.remainder(when.start, when.end)):
        return False
    before, after = phrase.cue_before(when.start), phrase.cue_after(when.end)
    return not is_a(before, "not_due", "until") and not is_a(after, "not_due_after")


def _tells_when(phrase: Phrase, when: When, ahead: timedelta, *, opens: bool, closes: bool) -> bool:
    on_a_day = phrase.text.endswith("on ", 0, when.start)
    if when.form is Form.DOUBTFUL:
        is_named = on_a_day and closes and "ordinal" in when.parts
        return is_named or (bool(when.parts.keys() & {"within", "later"}) and (opens or closes))
    if when.form is Form.FIGURES:
        stands_out = on_a_day or phrase.begins_at(when.start) or (opens and closes)
        return stands_out and timedelta() < ahead <= _FIGURES_REACH
    if not ahead and not when.clock:  # the day of writing is more often told of than meant as a deadline
        clause = phrase.clause_at(when.start)
        tells = phrase.find("did", "done", "past", start=clause.start, end=clause.end)
        return when.form is Form.RELATIVE and not tells and (phrase.begins_at(when.start) or closes)
    # English puts a date before a noun to name it: "the Friday meeting".
    in_english = phrase.text[when.start : when.end + 2].isascii()
    return opens or closes or on_a_day or not in_english or is_a(phrase.cue_after(when.end), "after_a_date")
