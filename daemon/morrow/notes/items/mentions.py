"""Resolves the dates of what was read, and makes the mention."""

from datetime import date, time, timedelta

from morrow.model import Kind, Mention, NoteKind, Problem, Role, Span
from morrow.notes.dates import Form, Toward, leading_time
from morrow.notes.items.date_cuts import keep_needed_dates
from morrow.notes.items.deadlines import read_placed_date
from morrow.notes.items.facts import Certainty, Dated, Facts
from morrow.notes.items.fields import tail_of
from morrow.notes.items.phrase import WORD, Phrase
from morrow.notes.items.placeholders import is_unfilled
from morrow.notes.items.scope import Scope

_UNDATED_NOTES = (NoteKind.MEMORY, NoteKind.TASKS, NoteKind.PROJECT)


def anchor_of(phrase: Phrase, facts: Facts, scope: Scope) -> date:
    """The day on which the line was written."""
    return scope.day or phrase.reading.written((facts.due.phrase if facts.due else phrase).block.raw)


def make_mention(
    phrase: Phrase, facts: Facts, scope: Scope, *, role: Role = Role.COMMITMENT, text: str | None = None
) -> Mention | None:
    """`text` is for a line that is about its heading. None when no words are left, as in a placeholder."""
    block, reading = phrase.block, phrase.reading
    if text is None and (not WORD.search(phrase.remainder()) or is_unfilled(phrase)):
        return None
    since, written = _since_and_anchor(phrase, facts, scope)
    due, due_time = (None, None) if role is Role.REPORT else _deadline(phrase, facts, scope, written, role)
    if due is None and facts.period and facts.kind is Kind.WATCH:
        due = facts.period.after(since or written)
    dated_by = facts.due if due else None
    keep_needed_dates(phrase)
    return Mention(
        path=reading.path,
        line=block.line,
        raw=block.raw,
        text=text or phrase.wording(),
        written=written,
        role=role,
        kind=facts.kind or Kind.TODO,
        mark=facts.mark,
        who=(facts.who or scope.who) if facts.kind is Kind.WAITING or role is not Role.COMMITMENT else None,
        since=since,
        due=due,
        due_time=due_time,
        due_words=dated_by.words if dated_by else "",
        soft=dated_by is not None and dated_by is scope.due and dated_by.certainty is Certainty.PLACED,
        dated=not scope.tracking and (scope.day is not None or reading.kind not in _UNDATED_NOTES),
        section=block.headings,
        list_line=block.list_line,
        priority=scope.priority if facts.priority is None else facts.priority,
        recurrence=facts.recurrence,
        boxed=block.box is not None or phrase.has_keyword,
        reasons=tuple(dict.fromkeys(facts.reasons)),
        spans=_spans(phrase, facts),
    )


def _since_and_anchor(phrase: Phrase, facts: Facts, scope: Scope) -> tuple[date | None, date]:
    stated, today = facts.since, phrase.reading.today
    if stated and stated.when.form is Form.FULL and (since := _resolve(stated, today)) and since <= today:
        return since, scope.day or since
    anchor = anchor_of(phrase, facts, scope)
    if stated is None or stated.when.form is Form.FULL:
        return None, anchor
    since = _resolve(stated, anchor, Toward.PAST if stated.when.form is Form.RELATIVE else Toward.NEAREST)
    if since and since > today:
        since = stated.when.resolve(min(anchor, today), Toward.PAST)
    if since is None or since > today:
        return None, anchor
    # "Sent yesterday" would creep back a day at each reading if it became its own anchor.
    return since, anchor if scope.day or stated.when.form is Form.RELATIVE else since


def _deadline(phrase: Phrase, facts: Facts, scope: Scope, anchor: date, role: Role) -> tuple[date | None, time | None]:
    if facts.due is None and facts.period is None:
        read_placed_date(phrase, facts, anchor, has_day=scope.due is not None)
    if facts.due is None and facts.period is None and scope.due and role is Role.COMMITMENT:
        facts.due = scope.due
    if facts.due is None or (due := _resolve(facts.due, _week_meant(facts.due, scope, anchor))) is None:
        return None, None
    source, when = facts.due.phrase, facts.due.when
    facts.reasons.append(f'"{facts.due.words}" on line {source.block.line} dates it, as written on {anchor}')
    if when.clock:
        facts.spans["due_time"] = source.span(when.clock.start, when.clock.end)
        return due, when.clock.value
    if facts.due is scope.due and (clock := leading_time(phrase.text, phrase.reading.vocabulary)):
        facts.spans["due_time"] = phrase.span(clock.start, clock.end)
        return due, clock.value
    return due, None


def _week_meant(due: Dated, scope: Scope, anchor: date) -> date:
    """Under `Next week`, a bare `Wednesday` counts from that week's Monday."""
    is_in_week = scope.due is not None and "week" in scope.due.when.parts and list(due.when.parts) == ["weekday"]
    week_end = scope.due.when.resolve(anchor) if scope.due and is_in_week else None
    return max(anchor, week_end - timedelta(week_end.weekday())) if week_end else anchor


def _resolve(dated: Dated, anchor: date, toward: Toward = Toward.NEAREST) -> date | None:
    day = dated.when.resolve(anchor, toward)
    if day is None:
        reading = dated.phrase.reading
        message = f'"{dated.words}" is not a date that exists, so the item is read without it. Correct the date.'
        reading.problems.append(Problem("impossible-date", reading.path, dated.phrase.block.line, message))
    return day


def _spans(phrase: Phrase, facts: Facts) -> dict[str, Span]:
    block, left, tail = phrase.block, phrase.remainder(), tail_of(phrase)
    first, last = WORD.search(left), WORD.search(left[::-1])
    start, end = (first.start(), len(left) - last.start()) if first and last else (0, tail)
    spans = {
        **facts.spans,
        "text": phrase.span(start, end + left.startswith((")", "]", "?"), end)),
        "body": phrase.span(0, tail),
        "tail": phrase.span(tail, tail),
    }
    if block.box is not None:
        spans["box"] = Span(block.line, block.box_at, block.box_at + len(block.box))
    for name, dated in (("due", facts.due), ("since", facts.since)):
        if dated:
            spans[name] = dated.phrase.span(*dated.when.words)
    return spans
