"""Sums a thread up as an item: its text, dates and counts, which do not depend on the day."""

from collections import Counter
from datetime import date, timedelta
from itertools import pairwise

from morrow.model import Item, Kind, Mark, Mention, Nature, Role, Status
from morrow.notes.threads.thread import FIRST_REFRESH, LINK_DAYS, Thread, Trace

MENTIONS_KEPT = 12
_DAYS_OF_SAME_BLOCK = 3
_DAYS_OF_SAME_LINE = 7
_LAPSED = timedelta(LINK_DAYS)
_STATUS = {Mark.OPEN: Status.OPEN, Mark.DONE: Status.DONE, Mark.DROPPED: Status.DROPPED}


def summarise(thread: Thread) -> Item | None:
    """Return the item, or None if nothing is left of it. It is open, done or dropped until `status.judge` dates it."""
    every = sorted(filter(thread.heeds, thread.traces), key=lambda trace: trace.order)
    commitments = [trace for trace in every if trace.commits and not trace.gone]
    vanished_on = None if commitments else max((trace.gone for trace in every if trace.gone), default=None)
    commitments = commitments or [trace for trace in every if trace.commits]
    if not commitments:
        return None
    # A finished line that was tidied away still closes the older mentions.
    traces = [trace for trace in every if vanished_on or not (trace.gone and trace.is_open)]
    last = next(trace for trace in reversed(traces) if not trace.is_news)
    home = next((trace for trace in reversed(commitments) if trace.is_home), commitments[-1])
    kind = next((trace.mention.kind for trace in reversed(commitments) if trace.is_open), home.mention.kind)
    if home.is_home and kind is Kind.TODO:
        kind = home.mention.kind
    dated_by = _dated_by(traces, home)
    routine = _is_routine(traces, home)
    # Logseq's repeats, such as `.+1w`, move their date in place each time that they are done.
    moves_itself = routine or (home.mention.recurrence or "").startswith(("+", ".+"))
    return Item(
        id=thread.id,
        kind=kind,
        status=_STATUS[last.mention.mark],
        text=home.mention.text,
        who=next((trace.mention.who for trace in (home, *reversed(commitments)) if trace.mention.who), None),
        since=_since(kind, commitments),
        due=dated_by.mention.due if dated_by else None,
        due_time=dated_by.mention.due_time if dated_by else None,
        soft=bool(dated_by and dated_by.mention.soft),
        home=home.mention,
        dated_by=dated_by.mention if dated_by else None,
        mentions=tuple(trace.mention for trace in traces[-MENTIONS_KEPT:] if vanished_on or not trace.gone),
        last_mentioned=max([trace.day for trace in traces] + [each.day for each in thread.reopenings]),
        ages=all(trace.mention.dated for trace in commitments),
        postponed=0 if moves_itself or kind is Kind.WAITING else _postponements(commitments, traces),
        chases=tuple(sorted({trace.day for trace in traces if trace.mention.role is Role.CHASE})),
        routine=routine,
        added_on=every[0].first_day if every[0].first_seen > FIRST_REFRESH else None,
        moved_on=max((t.day for t in commitments if t.earlier and t.earlier[-1].due != t.mention.due), default=None),
        closed_on=last.day if not last.is_open and (last.mention.dated or last.seen > FIRST_REFRESH) else None,
        vanished_on=vanished_on,
        seems_done=_possible_end(thread, traces) if last.is_open else None,
    )


def _possible_end(thread: Thread, traces: list[Trace]) -> Mention | None:
    """Return the latest line that may have ended the thread, unless a line since has shown it open."""
    hint = max(filter(thread.heeds, thread.hints), key=lambda trace: trace.order, default=None)
    return hint.mention if hint and hint.order > traces[-1].order else None


def _dated_by(traces: list[Trace], home: Trace) -> Trace | None:
    dated = [trace for trace in traces if trace.mention.due and trace.mention.role is not Role.REPORT]
    if home.is_home and not home.guessed:
        # What is taken up again long after its day starts without that day.
        dated = [
            trace
            for trace in dated
            if trace is home or max(trace.day, trace.mention.due or trace.day) + _LAPSED >= home.first_day
        ]
    last = next((trace for trace in reversed(dated) if trace.hard_due), dated[-1] if dated else None)
    if last and home.is_home and home.guessed and home.hard_due and not last.moves:
        # Nothing tells which was written first, and deadlines mostly move later.
        return home if home.hard_due > (last.mention.due or date.min) else last
    return last


def _since(kind: Kind, commitments: list[Trace]) -> date | None:
    stated = next((trace.mention.since for trace in reversed(commitments) if trace.mention.since), None)
    # A wait that was listed before morrow came is of unknown age. Without a day of its own it must still turn late.
    timed = [each for each in commitments if each.mention.dated or each.first_seen > FIRST_REFRESH or not each.hard_due]
    known = [trace.first_day for trace in timed if trace.mention.dated or kind is Kind.WAITING]
    return stated or min(known, default=None)


def _postponements(commitments: list[Trace], traces: list[Trace]) -> int:
    """Count the later days that it was moved to, and the delays that were told without a day.

    A day counts once, so that switching between two versions of a note adds nothing. Being listed for tomorrow moves
    no real deadline, so soft dates count only where there is none.
    """
    first_hard = min((trace.order for trace in commitments if trace.hard_due), default=None)
    counted = [trace for trace in commitments if trace.hard_due or not first_hard or trace.order < first_hard]
    states = [(state.order, state.due, False) for trace in counted for state in trace.earlier]
    states += [(trace.order[:2], trace.mention.due, trace.delays and not trace.earlier) for trace in counted]
    dues = [(due, is_told) for _, due, is_told in sorted(states, key=lambda state: state[0]) if due]
    later = {after for (before, _), (after, _) in pairwise(dues) if after > before}
    later |= {due for due, is_told in dues[:1] if is_told}
    told_on = {trace.day for trace in traces if trace.delays and trace.is_news}
    return len(later) + len(told_on - {trace.day for trace in commitments if trace.mention.due in later})


def _is_routine(traces: list[Trace], home: Trace) -> bool:
    """Return whether a script or habit repeats it. What someone carries along until it is done is no routine."""
    deadlines = {trace.hard_due for trace in traces if trace.hard_due}
    is_wait = home.mention.kind is Kind.WAITING
    if home.mention.nature in (Nature.BROKEN, Nature.NEEDS_OWNER):
        return False
    if home.is_home or len(deadlines) == 1 or (is_wait and any(trace.mention.who for trace in traces)):
        return False
    states = [trace for trace in traces if not trace.is_news]
    if any(not before.is_open and after.is_open for before, after in pairwise(states)):
        return True
    opened = [trace for trace in states if trace.is_open]
    blocks = Counter(
        block for block, _ in {(trace.block, trace.first_day) for trace in opened} if block and not is_wait
    )
    lines = Counter(raw for raw, _ in {(trace.mention.raw, trace.first_day) for trace in opened})
    return (
        max(blocks.values(), default=0) >= _DAYS_OF_SAME_BLOCK or max(lines.values(), default=0) >= _DAYS_OF_SAME_LINE
    )
