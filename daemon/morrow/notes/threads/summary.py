"""What a thread comes to, whatever day it is."""

from datetime import date, timedelta
from itertools import pairwise

from morrow.model import Item, Kind, Mark, Role, Status
from morrow.notes.threads.routine import is_routine
from morrow.notes.threads.thread import FIRST_REFRESH, LINK_DAYS, Thread, Trace

MENTIONS_KEPT = 12
_LAPSED = timedelta(LINK_DAYS)
_STATUS = {Mark.OPEN: Status.OPEN, Mark.DONE: Status.DONE, Mark.DROPPED: Status.DROPPED}


def summarise(thread: Thread) -> Item | None:
    """Its status is only open, done or dropped: `status.judge` knows the day. None if nothing is left of it."""
    every = sorted(filter(thread.heeds, thread.traces), key=lambda trace: trace.order)
    commitments = [trace for trace in every if trace.commits and not trace.gone]
    vanished_on = None if commitments else max((trace.gone for trace in every if trace.gone), default=None)
    commitments = commitments or [trace for trace in every if trace.commits]
    if not commitments:
        return None
    # A finished line that was tidied away still closes the older mentions.
    traces = [trace for trace in every if vanished_on or not (trace.gone and trace.is_open)]
    last = next(trace for trace in reversed(traces) if trace.mention.role is not Role.CHASE)
    home = next((trace for trace in reversed(commitments) if trace.is_home), commitments[-1])
    kind = next((trace.mention.kind for trace in reversed(commitments) if trace.is_open), home.mention.kind)
    if home.is_home and kind is Kind.TODO:
        kind = home.mention.kind
    dated_by = _dated_by(traces, home)
    routine = is_routine(traces, home)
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
        postponed=0 if routine or kind is Kind.WAITING else _postponements(commitments),
        chases=tuple(sorted({trace.day for trace in traces if trace.mention.role is Role.CHASE})),
        routine=routine,
        added_on=every[0].first_day if every[0].first_seen > FIRST_REFRESH else None,
        moved_on=max((t.day for t in commitments if t.earlier and t.earlier[-1].due != t.mention.due), default=None),
        closed_on=last.day if not last.is_open and (last.mention.dated or last.seen > FIRST_REFRESH) else None,
        vanished_on=vanished_on,
    )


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
    known = [trace.first_day for trace in commitments if trace.mention.dated or kind is Kind.WAITING]
    return stated or min(known, default=None)


def _postponements(commitments: list[Trace]) -> int:
    """Being listed for tomorrow moves no real deadline, so soft dates count only where there is none."""
    counted = commitments
    if any(trace.hard_due for trace in commitments):
        first_hard = min(trace.order for trace in commitments if trace.hard_due)
        counted = [trace for trace in commitments if trace.hard_due or trace.order < first_hard]
    dues = [(state.order, state.due) for trace in counted for state in trace.earlier]
    dues += [(trace.order[:2], trace.mention.due) for trace in counted]
    moves = [due for _, due in sorted(dues, key=lambda entry: entry[0]) if due]
    return sum(after > before for before, after in pairwise(moves))
