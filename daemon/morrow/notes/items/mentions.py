"""Resolves the dates of what was read, and makes the mention."""

from datetime import date, time, timedelta

from morrow.model import Kind, Mark, Mention, NoteKind, Problem, Role, Span
from morrow.notes.dates import RANGE, Form, Toward, leading_time
from morrow.notes.items.context import Line
from morrow.notes.items.placeholders import is_unfilled
from morrow.notes.items.scope import Scope
from morrow.notes.items.task_syntax import tail_of
from morrow.notes.sentences.deadlines import coming_date, keep_needed_dates, take_date
from morrow.notes.sentences.facts import Certainty, Dated, Facts
from morrow.notes.sentences.phrase import WORD

_UNDATED_NOTES = (NoteKind.MEMORY, NoteKind.TASKS, NoteKind.PROJECT)


def anchor_of(phrase: Line, facts: Facts, scope: Scope) -> date:
    """Return the day on which the line with the item's date was written."""
    dated = facts.due.phrase if facts.due and isinstance(facts.due.phrase, Line) else phrase
    return scope.day or phrase.reading.written(dated.block.raw)


def make_mention(
    phrase: Line, facts: Facts, scope: Scope, *, role: Role = Role.COMMITMENT, text: str | None = None
) -> Mention | None:
    """Return the mention, or None if no words are left. `text` is for a line that is about its heading."""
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
        boxed=block.box is not None or "keyword" in facts.spans,
        reasons=tuple(dict.fromkeys(facts.reasons)),
        spans=_spans(phrase, facts),
    )


def _since_and_anchor(phrase: Line, facts: Facts, scope: Scope) -> tuple[date | None, date]:
    stated, today = facts.since, phrase.reading.today
    if stated and stated.when.form is Form.FULL and (since := _resolve(phrase, stated, today)) and since <= today:
        return since, scope.day or since
    anchor = anchor_of(phrase, facts, scope)
    if stated is None or stated.when.form is Form.FULL:
        return None, anchor
    since = _resolve(phrase, stated, anchor, Toward.PAST if stated.when.form is Form.RELATIVE else Toward.NEAREST)
    if since and since > today:
        since = stated.when.resolve(min(anchor, today), Toward.PAST)
    if since is None or since > today:
        return None, anchor
    # "Sent yesterday" would creep back a day at each reading if it became its own anchor.
    return since, anchor if scope.day or stated.when.form is Form.RELATIVE else since


def _deadline(phrase: Line, facts: Facts, scope: Scope, anchor: date, role: Role) -> tuple[date | None, time | None]:
    if facts.due is None and facts.period is None:
        if role is Role.COMMITMENT and phrase.box is None:
            _read_range(phrase, facts, anchor)
        if facts.due is None and (coming := coming_date(phrase, facts, anchor, has_day=scope.due is not None)):
            take_date(phrase, facts, coming)
        # "Tomorrow" is the writer's plan, and does not say when somebody else will answer.
        is_theirs = facts.who and scope.kind is Kind.TODO and scope.due and scope.due.certainty is Certainty.PLACED
        facts.due = facts.due or (scope.due if role is Role.COMMITMENT and not is_theirs else None)
    if facts.due is None or (due := _resolve(phrase, facts.due, _week_meant(facts.due, scope, anchor))) is None:
        return None, None
    source, clock = facts.due.phrase, facts.due.when.clock
    facts.reasons.append(f'"{facts.due.words}" on line {source.line} dates it, as written on {anchor}')
    if clock is None and facts.due is scope.due:
        source, clock = phrase, leading_time(phrase.text, phrase.vocabulary)
    if clock:
        facts.spans["due_time"] = source.span(clock.start, clock.end)
    return due, clock.value if clock else None


def _read_range(phrase: Line, facts: Facts, anchor: date) -> None:
    """Date an entry that opens with `June 21 to June 24` by its first day, and close it once the last has passed."""
    if len(phrase.dates) < 2 or not phrase.begins_at(phrase.dates[0].start):
        return
    first, last = phrase.dates[:2]
    if RANGE.fullmatch(phrase.text, first.end, last.start) and (end := last.resolve(anchor)):
        facts.offer_due(Dated(phrase, first, Certainty.PLACED))
        phrase.cut(first.start, last.end)
        if end < anchor and last.form is Form.FULL:
            facts.close(Mark.DONE, "its days had passed")


def _week_meant(due: Dated, scope: Scope, anchor: date) -> date:
    """Return the day to count from: under `Next week`, a bare `Wednesday` counts from that week's Monday."""
    is_in_week = scope.due is not None and "week" in scope.due.when.parts and list(due.when.parts) == ["weekday"]
    week_end = scope.due.when.resolve(anchor) if scope.due and is_in_week else None
    return max(anchor, week_end - timedelta(week_end.weekday())) if week_end else anchor


def _resolve(phrase: Line, dated: Dated, anchor: date, toward: Toward = Toward.NEAREST) -> date | None:
    day = dated.when.resolve(anchor, toward)
    if day is None:
        message = f'"{dated.words}" is not a date that exists, so the item is read without it. Correct the date.'
        phrase.reading.problems.append(Problem("impossible-date", phrase.reading.path, dated.phrase.line, message))
    return day


def _spans(phrase: Line, facts: Facts) -> dict[str, Span]:
    block, tail = phrase.block, tail_of(phrase)
    spans = {**facts.spans, "body": Span(block.line, phrase.offset, tail), "tail": Span(block.line, tail, tail)}
    if block.box is not None:
        spans["box"] = Span(block.line, block.box_at, block.box_at + len(block.box))
    for name, dated in (("due", facts.due), ("since", facts.since)):
        if dated:
            spans[name] = dated.phrase.span(*dated.when.words)
    return spans
