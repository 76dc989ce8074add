"""Finds the dates in folded text. `sentences/deadlines.py` decides whether one is a deadline."""

import re
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta, timezone, tzinfo

from morrow.notes.dates import forms
from morrow.notes.dates.calendar import Period, Toward
from morrow.notes.dates.forms import Form, Resolver
from morrow.notes.dates.tokens import Parts, Patterns, Token, tokenize
from morrow.notes.text.folding import fold
from morrow.notes.text.vocabulary import DateOrder, Vocabulary

_DATES = Patterns(forms.DATES)
_TIMES = Patterns(forms.TIMES)
_PERIODS = Patterns(forms.PERIODS)
_ZONE = re.compile(r" (?:utc|gmt|[ecmp][sd]?t)\b(?![+-]\d)")
_OFFSET = re.compile(
    r"""(?: (?<=:\d\d)(?:\.\d+)?z
          | (?:(?<=t\d\d:\d\d)|(?<=:\d\d:\d\d))(?:\.\d+)?(?=[+-]\d\d:?\d\d$)  # not the range 09:00-10:00
          | (?<=[\dm])\ ?(?:utc|gmt)
        )(?:([+-])(\d\d?)(?::?([0-5]\d))?)?$""",
    re.VERBOSE,
)
RANGE = re.compile(r" ?(?:to|until|through|[-–—~至到]) ?")
_BETWEEN_FIGURES = re.compile(r"(?<=\d)-(?=\d\d?/\d)")
_FURTHEST_ZONE = timedelta(hours=14)
_AMOUNTS = frozenset({*forms.UNITS, "year", "other_unit", "o_clock", "am", "pm"})


@dataclass(frozen=True, slots=True)
class Clock:
    """A time of day, and where it is written."""

    value: time
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class When:
    """A date as it is written, still to be resolved against the day of writing."""

    form: Form
    words: tuple[int, int]  # where the date stands
    start: int  # these two also take in its time of day
    end: int
    parts: Parts
    resolver: Resolver
    clock: Clock | None = None

    def resolve(self, anchor: date, toward: Toward = Toward.NEAREST) -> date | None:
        """Return the date, or None if it does not exist, as with 02-30."""
        try:
            return self.resolver(self.parts, anchor, toward)
        except (ValueError, OverflowError):
            return None

    def as_coming(self) -> "When":
        """Return the same words read as looking ahead, so that on a Monday `Monday` is a week off."""
        return replace(self, resolver=lambda parts, anchor, _: self.resolver(parts, anchor, Toward.COMING))

    @property
    def kinds(self) -> frozenset[str]:
        """Return every list and series that one of its words is in."""
        return frozenset[str]().union(*(token.kinds for token in self.parts.values()))

    @property
    def is_coming(self) -> bool:
        """Return whether the words alone put it after the day of writing, as `tomorrow` does."""
        return bool(self.kinds & {"tomorrow", "in_two_days", "in_three_days", "next", "after_next", "before_holiday"})

    @property
    def is_today(self) -> bool:
        """Return whether the words mean the day of writing. `EOD` does, and `EOD Thursday` does not."""
        return any("today" in token.kinds for name, token in self.parts.items() if name != "close_of_day")


def find_dates(text: str, vocabulary: Vocabulary, date_order: DateOrder | None = None, *, line: str = "") -> list[When]:
    """Return the dates in a folded text. `line` is the whole line, where the text is only a part such as a cell."""
    tokens = tokenize(text, vocabulary)
    dates: list[When] = []
    at = 0
    while at < len(tokens):
        if tokens[at].kinds.isdisjoint(_DATES.first_kinds) and tokens[at].kinds.isdisjoint(_TIMES.first_kinds):
            at += 1
            continue
        early = None if "day_name" in tokens[at].kinds else _TIMES.match(text, tokens, at)
        first = early.after if early else at
        found = _DATES.match(text, tokens, first)
        resolver = found and forms.on_calendar(found.parts, found.meaning[1], vocabulary.working_days)
        is_count = found and (
            _is_amount(text, tokens, found.parts, found.after) or _is_range(found.parts, line or text)
        )
        if is_count or not (found and resolver):
            at = max(first, at + 1)
            continue
        words = tokens[first].start, tokens[found.after - 1].end
        parts = _in_order(found.parts, date_order or vocabulary.date_order)
        when = When(_form(found.meaning[0], parts), words, *words, parts, resolver)
        if early and not text[tokens[first - 1].end : when.start].strip():
            when = _with_time(when, early.parts)
        when, at = _take_time(text, tokens, found.after, when)
        if dates and (joined := _join(text, dates[-1], when)):
            dates[-1], at = (joined, at) if joined.clock else _take_time(text, tokens, at, joined)
        else:
            dates.append(when)
    return dates


def _is_amount(text: str, tokens: list[Token], parts: Parts, after: int) -> bool:
    """Return whether a unit follows the figures, as in `5-10 days` and `4/15 箱`."""
    if "figures" not in parts or "ordinal" in parts or after == len(tokens):
        return False
    following = tokens[after]
    if not following.text.isascii() and (parts["figures"].text.startswith("0") or following.kinds & {"am", "pm"}):
        return False
    return bool(following.kinds & _AMOUNTS) and not text[tokens[after - 1].end : following.start].strip()


def _is_range(parts: Parts, line: str) -> bool:
    """Return whether the line spells the same figures out as a range, as `05到08号` does for `05-08`."""
    if "figures" not in parts or len(ends := parts["figures"].values) != 2 or ends[0] >= ends[1]:
        return False
    return re.search(rf"(?<![\d:/-])0?{ends[0]} ?(?:[到至~～]|to|through) ?0?{ends[1]}(?![\d:/-])", line) is not None


def _in_order(parts: Parts, date_order: DateOrder) -> Parts:
    """Return the figures with the month first. `03-18` is the end of an ISO date, whatever the owner's order."""
    figures = parts.get("figures")
    if figures is None or date_order == "mdy" or ("-" in figures.text and len(figures.values) == 2):
        return parts
    day, month, *year = figures.values
    return {**parts, "figures": figures._replace(values=(month, day, *year))}


def _form(form: Form, parts: Parts) -> Form:
    if "year_number" in parts:
        return Form.FULL
    if figures := parts.get("figures"):
        if len(figures.text) >= 8 and figures.values[-1] > 2000:
            return Form.FULL
        if "." in figures.text or ("-" in figures.text and len(figures.text) < 5):
            return Form.DOUBTFUL
    if "iso" in parts and "." in parts["iso"].text and len(parts["iso"].text) < 10:
        return Form.DOUBTFUL
    return Form.DOUBTFUL if list(parts) == ["weekday"] and "also_a_word" in parts["weekday"].kinds else form


def _take_time(text: str, tokens: list[Token], at: int, when: When) -> tuple[When, int]:
    if at == len(tokens) or text[when.end : tokens[at].start].strip(" ,"):
        return when, at
    if found := _TIMES.match(text, tokens, at):
        when = _with_time(when, found.parts)
        zone = _ZONE.match(text, when.end)
        return replace(when, end=zone.end()) if zone else when, found.after
    if tokens[at].kinds & {"am", "pm"} and "day_name" not in tokens[at].kinds:
        return replace(when, end=tokens[at].end), at + 1
    return when, at


def _with_time(when: When, parts: Parts) -> When:
    clock = _clock(parts, evening="pm" in when.kinds)
    if clock is None:
        return when
    return replace(when, clock=clock, start=min(when.start, clock.start), end=max(when.end, clock.end))


def _clock(parts: Parts, *, evening: bool = False) -> Clock | None:
    value = forms.time_of(parts, evening=evening)
    tokens = [token for kind, token in parts.items() if kind != "at"]
    return None if value is None else Clock(value, tokens[0].start, tokens[-1].end)


def _join(text: str, first: When, second: When) -> When | None:
    """Join one date that is said twice, as in `Friday, March 20` and `明天（3/11）`. The calendar date counts."""
    gap = text[first.end : second.start].strip()
    named = [when for when in (first, second) if when.parts.keys() & {"weekday", "day_name"}]
    if len(named) != 1 or gap not in ("", ",", "(") or (gap == "," and "weekday" not in first.parts):
        return None
    exact = second if named[0] is first else first
    if exact.form is Form.RELATIVE or (gap == "(" and text[second.end : second.end + 1] != ")"):
        return None
    end = second.end + (gap == "(")
    timed = first.clock or second.clock
    words = exact.words if timed and timed.start < second.start else (first.words[0], second.words[1] + (gap == "("))
    form = Form.FULL if exact.form is Form.FULL else Form.MONTH_DAY
    parts = {**exact.parts, "also": named[0].parts["day_name"]} if "day_name" in named[0].parts else exact.parts
    return replace(exact, form=form, parts=parts, words=words, start=first.start, end=end, clock=timed)


def last_of_range(text: str, vocabulary: Vocabulary) -> When | None:
    """Return the last day of `Mar 16-20`, `3/16-3/20` or `Mar 30 to Apr 3`."""
    dates = find_dates(_BETWEEN_FIGURES.sub("~", text), vocabulary)
    for first, when in zip([None, *dates], dates, strict=False):
        if days := when.parts.get("days"):
            return replace(when, parts={**when.parts, "days": days._replace(values=days.values[1:])})
        if first and RANGE.fullmatch(text, first.end, when.start) and when.form is first.form:
            return when
    return None


def find_period(text: str, vocabulary: Vocabulary, start: int = 0) -> tuple[Period, int, int] | None:
    """Return the first length of time from `start` on, such as `2 weeks` or `两周`, and where it stands."""
    tokens = tokenize(text, vocabulary)
    dates = [when for when in find_dates(text, vocabulary) if when.parts.keys().isdisjoint({"within", "later"})]
    in_dates = {at for when in dates for at in range(when.start, when.end)}
    for at, token in enumerate(tokens):
        if token.start >= start and token.start not in in_dates and (found := _PERIODS.match(text, tokens, at)):
            return forms.period_of(found.parts), token.start, tokens[found.after - 1].end
    return None


def leading_time(text: str, vocabulary: Vocabulary) -> Clock | None:
    """Return the time of day that the text begins with."""
    tokens = tokenize(text[:40], vocabulary)
    found = _TIMES.match(text, tokens, 0)
    return _clock(found.parts) if found and not any(map(str.isalnum, text[: tokens[0].start])) else None


def parse_when(
    text: str, today: date, vocabulary: Vocabulary, zone: tzinfo | None = None
) -> tuple[date, time | None] | None:
    """Return the date typed on a command line, or None. It is the coming one, unless a year says otherwise.

    A time in UTC or with an offset is given as it is in the owner's `zone`, and refused without one.
    """
    folded = fold(text[:200]).strip(" +.。")
    offset = _OFFSET.search(folded)
    found = _typed(folded[: offset.start()] if offset else folded, today, vocabulary)
    if offset is None or found is None:
        return found
    if zone is None or found[1] is None:
        return None
    ahead = timedelta(hours=int(offset[2] or 0), minutes=int(offset[3] or 0)) * (-1 if offset[1] == "-" else 1)
    if abs(ahead) > _FURTHEST_ZONE:
        return None
    moment = datetime.combine(found[0], found[1], timezone(ahead)).astimezone(zone)
    return moment.date(), moment.time()


def _typed(folded: str, today: date, vocabulary: Vocabulary) -> tuple[date, time | None] | None:
    if not folded:
        return None
    for candidate in (folded, f"in {folded}", f"today {folded}"):  # a bare period or time counts from today
        dates = find_dates(candidate, vocabulary)
        if len(dates) != 1 or dates[0].form is Form.RECURRING:
            continue
        when = dates[0]
        cues = vocabulary.matcher("cues.due", "cues.by", "cues.on", "cues.until", "cues.by_after")
        rest = (candidate[: when.start].strip(), candidate[when.end :].strip())
        day = when.resolve(today, Toward.COMING)
        if day and (day >= today or when.form is not Form.RELATIVE) and all(cues.keys_of(r) for r in rest if r):
            return day, when.clock.value if when.clock else None
    return None
