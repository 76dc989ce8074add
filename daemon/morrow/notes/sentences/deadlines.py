"""Finds which date of a phrase is its deadline and which the day it was sent, and whether the wording needs them."""

import re
from datetime import date, timedelta

from morrow.model import Kind
from morrow.notes.dates import Form, When, find_period
from morrow.notes.sentences.clauses import is_order
from morrow.notes.sentences.facts import Certainty, Dated, Facts
from morrow.notes.sentences.phrase import WORD, DateCut, Phrase, is_a
from morrow.notes.text.lexicon import Hit

_SIGNS = {**dict.fromkeys("📅📆🗓⏰", "due"), "⏳": "scheduled", "➕": "since", **dict.fromkeys("🛫✅❌", "")}
_SIGN_BEFORE = re.compile(rf"([{''.join(_SIGNS)}])\ufe0f? *$")
_SIGN_WITH_DATE = re.compile(r"[📅📆🗓⏰]|[⏳➕🛫✅❌]\ufe0f? *\d{4}")
_BEFORE = ("due", "by", "moved", "expected", "review", "until", "since")
_AFTER = ("due_after", "by_after", "since_after")
_FIGURES_REACH = timedelta(90)
_ZONE = re.compile(r" (?:[cew]es?t|[jsihkb][sgk]t)\b")
_OR_ELSE = re.compile(r" or (?:else|s?he|they|we|it)\b")
_SHORTEST_DEED = 3  # characters: a Chinese verb and its object


def read_cued_dates(phrase: Phrase, facts: Facts) -> None:
    """Read the dates that a cue word or one of Obsidian's signs gives a meaning."""
    if not (phrase.find(*_BEFORE, *_AFTER) or _SIGN_WITH_DATE.search(phrase.text)):
        return
    for when in (when for when in phrase.dates if when.form is not Form.RECURRING):
        if "net" in when.parts and phrase.find("bill") and phrase.find("since") and phrase.ends_clause(when.end):
            facts.kind, facts.due = Kind.WAITING, Dated(phrase, when, Certainty.PLACED)  # invoice sent, net 30
            facts.reasons.append("it gives the days in which a bill is to be paid")
        elif sign := _SIGN_BEFORE.search(phrase.text, max(0, when.start - 4), when.start):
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
        is_due = role == "due" and not (sign[1] == "⏰" and "📅" in phrase.text)  # beside 📅, ⏰ is only an alarm
        facts.offer_due(Dated(phrase, when, Certainty.STATED if is_due else Certainty.IMPLIED))


def _read_worded(phrase: Phrase, when: When, facts: Facts) -> None:
    before, after = phrase.cue_before(when.start), phrase.cue_after(when.end)
    if is_a(before, "until") and not (_is_watch(phrase, facts) or is_a(after, "by_after")):
        before = None
    if is_a(before, "review") and not (phrase.ends_clause(when.end) or is_a(after, "after_a_date")):
        before = None  # "Review Friday's notes"
    if after and is_a(after, "review") and not (phrase.ends_clause(after.end) or after.word.startswith("再评")):
        after = None
    start = _field_start(phrase, before) if before and is_a(before, *_BEFORE) else when.start
    end = after.end if after and is_a(after, *_AFTER, "review") else when.end
    is_moved = is_a(before, "moved") or phrase.text.endswith("now ", 0, when.start)  # was due Mar 6, now Mar 17
    if is_a(before, "since") or is_a(after, "since_after"):
        if when.form is not Form.DOUBTFUL:
            facts.since = Dated(phrase, when)
            phrase.cut_date(start, end, when)
    elif facts.due and facts.due.phrase is phrase and is_moved and when.form is not Form.DOUBTFUL:
        facts.offer_due(Dated(phrase, when, facts.due.certainty))
        phrase.cut_date(start, end, when)
    elif certainty := _certainty(phrase, when, before, after):
        facts.offer_due(Dated(phrase, when, certainty))
        facts.expected |= is_a(before, "expected")
        facts.review |= is_a(before, "review") or is_a(after, "review")
        if _OR_ELSE.match(phrase.text, end):  # what happens otherwise makes no sense without the day
            end = phrase.clause_at(end).end
        phrase.cut_date(start - 3 * phrase.text.endswith(" is ", 0, start), end, when)


def _field_start(phrase: Phrase, cue: Hit) -> int:
    """Return where to cut from. A cue goes with its date, unless it is a verb that the text needs."""
    is_the_task = phrase.box is not None and is_a(cue, "review") and phrase.begins_at(cue.start)
    return cue.end if is_the_task or is_a(cue, "promise") else cue.start


def _certainty(phrase: Phrase, when: When, before: Hit | None, after: Hit | None) -> Certainty | None:
    is_said = phrase.text.endswith(" is ", 0, when.start)  # the deadline for the grant is March 27
    is_said = is_said and bool(phrase.find("due_after", start=phrase.clause_at(when.start).start, end=when.start))
    if is_said or is_a(before, "due", "review") or is_a(after, "due_after", "review"):
        return Certainty.STATED
    if when.form is Form.DOUBTFUL and "figures" in when.parts and not is_a(after, "by_after"):
        return None
    if is_a(after, "not_due_after") and not is_a(before, "by", "moved"):
        return None
    return Certainty.IMPLIED if is_a(before, "by", "moved", "expected", "until") or is_a(after, "by_after") else None


def _is_watch(phrase: Phrase, facts: Facts) -> bool:
    return facts.kind is Kind.WATCH or phrase.find("watch") is not None


def read_period(phrase: Phrase, facts: Facts) -> None:
    """Read how long a watch lasts: `For: 2 weeks`, `需要追踪两周`."""
    cue = phrase.find("watch", "period")
    if cue and not _is_watch(phrase, facts):
        cue = next((cue for cue in phrase.each("period") if phrase.text[cue.end :].lstrip().startswith(":")), None)
    found = cue and find_period(phrase.text, phrase.vocabulary, cue.end)
    if not found:
        return
    period, start, end = found
    before = phrase.cue_before(start)
    is_field = before is not None and ":" in phrase.text[before.end : start]
    if before and is_a(before, "period", "watch") and (is_field or _is_watch(phrase, facts)):
        facts.period, facts.spans["period"] = period, phrase.span(start, end)
        phrase.cut(before.start if is_a(before, "period") else start, end)


def read_day_sent(phrase: Phrase, facts: Facts) -> None:
    """Take the weekday in `The draft went out Monday, nothing back yet` for the last one, and no deadline."""
    silence = phrase.find("no_reply")
    if silence is None or facts.since or facts.due or not phrase.dates:
        return
    when = phrase.dates[0]
    is_a_thing = phrase.text.endswith("for ", 0, when.start) or is_a(phrase.cue_after(when.end), "not_due_after")
    if when.end <= silence.start and list(when.parts) == ["weekday"] and not is_a_thing:
        facts.since = Dated(phrase, when)


def coming_date(phrase: Phrase, facts: Facts, anchor: date, *, has_day: bool = False) -> When | None:
    """Return the first date without a cue that tells when the thing is. `has_day` says that its heading gives one."""
    for when in phrase.dates:
        day = when.resolve(anchor)
        if day is None or day < anchor or (has_day and day == anchor and not when.clock):
            continue
        is_read = (facts.since and facts.since.when == when) or not WORD.search(phrase.remainder(when.start, when.end))
        if is_read or when.form is Form.RECURRING:
            continue
        before, after = phrase.cue_before(when.start), phrase.cue_after(when.end)
        if not is_a(before, "not_due", "until") and not is_a(after, "not_due_after"):
            if _tells_when(phrase, when, day - anchor):
                return when
        elif has_day and day > anchor and when.form is not Form.DOUBTFUL and _starts_then(phrase, before, after):
            return when
    return None


def take_date(phrase: Phrase, facts: Facts, when: When) -> None:
    """Make a date without a cue the deadline, and cut it where it stands apart from the words."""
    facts.offer_due(Dated(phrase, when, Certainty.PLACED))
    small = phrase.find("on", start=max(0, when.start - 3), end=when.start)
    start = small.start if small and not phrase.text[small.end : when.start].strip() else when.start
    stands_apart = _opens_clause(phrase, when) or phrase.ends_clause(when.end) or start < when.start
    if (stands_apart or phrase.text[when.start].isascii()) and not is_a(phrase.cue_after(when.end), "starts"):
        phrase.cut_date(start, _past_its_zone(phrase, when), when)


def _past_its_zone(phrase: Phrase, when: When) -> int:
    return zone.end() if when.clock and (zone := _ZONE.match(phrase.text, when.end)) else when.end


def _opens_clause(phrase: Phrase, when: When) -> bool:
    return not WORD.search(phrase.remainder(phrase.clause_at(when.start).start, when.start))


def _starts_then(phrase: Phrase, before: Hit | None, after: Hit | None) -> bool:
    """Return whether it starts then, as in `活动6月18日开始` but not `Prepare the sale starting June 18`."""
    names_a_thing = after is not None and phrase.text.startswith("的", after.end)
    is_an_order = is_order(phrase) or is_a(phrase.cue_after(0), "intend")
    return (is_a(before, "starts") or is_a(after, "starts")) and not names_a_thing and not is_an_order


def _tells_when(phrase: Phrase, when: When, ahead: timedelta) -> bool:
    opens, closes = _opens_clause(phrase, when), phrase.ends_clause(_past_its_zone(phrase, when))
    on_a_day = phrase.text.endswith("on ", 0, when.start)
    if when.form is Form.DOUBTFUL:
        is_named = on_a_day and closes and "ordinal" in when.parts
        return is_named or (bool(when.parts.keys() & {"within", "later"}) and (opens or closes))
    if when.form is Form.FIGURES:
        stands_out = on_a_day or phrase.begins_at(when.start) or (opens and closes) or when.clock is not None
        return stands_out and timedelta() < ahead <= _FIGURES_REACH
    if not ahead and not when.clock:  # the day of writing is more often told of than meant as a deadline
        tells = phrase.find_in(phrase.clause_at(when.start), "did", "done", "past")
        return when.form is Form.RELATIVE and not tells and (phrase.begins_at(when.start) or closes)
    # English puts a date before a noun to name it: "the Friday meeting".
    in_english = phrase.text[when.start : when.end + 2].isascii()
    return opens or closes or on_a_day or not in_english or is_a(phrase.cue_after(when.end), "after_a_date")


def keep_needed_dates(phrase: Phrase) -> None:
    """Put back each date without which the wording would not read whole. Call it once all else is cut."""
    for cut in phrase.date_cuts:
        if ":" not in phrase.text[cut.start : cut.when.start] and not _reads_whole(phrase, cut):
            phrase.put_back(cut)


def _reads_whole(phrase: Phrase, cut: DateCut) -> bool:
    first, last, words = phrase.clause_at(cut.when.start), phrase.clause_at(cut.end - 1), phrase.vocabulary
    before = phrase.remainder(min(first.start, cut.start), cut.start).strip()
    after = phrase.remainder(cut.end, max(cut.end, last.end)).strip()
    if not WORD.search(before):
        return not WORD.search(after) or _stands_alone(phrase, cut, after)
    if any(hit.end == len(before) for hit in words.matcher("grammar.before_its_date").finditer(before)):
        return False  # move it to Friday, 他说周五
    if phrase.find("expiry", start=cut.start, end=cut.end) and WORD.search(phrase.remainder(cut.end)):
        return False  # the lease expires in May, and nobody has written
    lost_its_verb = phrase.find("moved", "by", start=cut.start, end=cut.when.start)  # 把会议改到周五
    if lost_its_verb and words.matcher("grammar.needs_its_verb").search(before):
        return False
    return not WORD.search(after) or _goes_on(phrase, cut, after)


def _stands_alone(phrase: Phrase, cut: DateCut, rest: str) -> bool:
    """Return whether the rest is whole, unlike what is left of `周五前给`, `Friday's call` or `为周五演出做准备`."""
    words = phrase.vocabulary
    opener = phrase.text[cut.start : cut.when.start].strip()
    if opener in words.words("grammar.before_its_date"):
        is_a_deed = is_a(phrase.cue_after(cut.end), "work", "errand")
        return is_a_deed and opener not in words.words("grammar.before_an_occasion")
    is_bare = not phrase.begins_at(cut.start) and bool(words.matcher("cues.reply", "cues.hand_over").keys_of(rest))
    return len(WORD.findall(rest)) > 1 and not is_bare and not words.matcher("grammar.after_its_date").match(rest)


def _goes_on(phrase: Phrase, cut: DateCut, after: str) -> bool:
    """Return whether a date in mid-clause is only a limit on a deed: `Send it by Friday to Tom`."""
    following, cues = phrase.cue_after(cut.end), phrase.cues_in(cut.start, cut.when.start)
    if not all(is_a(cue, "by", "on") for cue in cues) or phrase.text.startswith("is ", cut.start):
        return False
    if phrase.text[cut.when.start : cut.when.end].isascii() and after[0].isascii():
        return is_a(following, "after_a_date")
    is_a_limit = phrase.find("by_after", start=cut.when.end, end=cut.end) is not None
    return is_a_limit and is_a(following, "work", "errand", "reply") and len(after) >= _SHORTEST_DEED
