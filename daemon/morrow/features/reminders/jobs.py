"""Runs the four jobs, which turn a fresh snapshot into notices in the outbox.

A notice and its ledger entry are written in one transaction, so a crash neither loses nor doubles a job. While
notifications are held back nothing is worded: what is still of use when the hold ends is said as it stands then.
"""

import hashlib
from collections.abc import Callable, Iterable
from dataclasses import replace
from datetime import datetime, timedelta

from morrow.features.context import Context
from morrow.features.digest.choice import choose
from morrow.features.reminders.alerts import Alarm, matters_to_announce, plan_alarms, word_alert, word_losses
from morrow.features.reminders.daily_log import word_evening
from morrow.features.reminders.pause import held_until
from morrow.features.reminders.prompts import Words, word_morning, word_weekly
from morrow.features.reminders.schedule import Slot, end_of, slots_ahead, wall
from morrow.model import Problem
from morrow.store.ledger import Ledger
from morrow.store.outbox import Notice, Outbox
from morrow.store.snapshot import Snapshot

LOSS_CODES = ("items-lost", "note-overwritten", "edit-erased")
_LAST_SCAN = "scan:last"
_DIGEST_IS_NEAR = timedelta(hours=2)  # an alert in this time would only be repeated by the digest

# Each words its job's notification, or returns None if there is nothing to say.
TIMED_JOBS: dict[str, Callable[[Context, Snapshot], Words | None]] = {
    "morning": word_morning,
    "evening": word_evening,
    "weekly": word_weekly,
}


def pending_slots(ctx: Context, now: datetime) -> list[Slot]:
    """Return the open and coming slots whose job has not run, earliest first."""
    ledger = Ledger(ctx.state, ctx.clock)
    slots = slots_ahead(wall(now), ctx.settings)
    return [slot for slot in slots if slot.key not in ledger and _waived(slot) not in ledger]


def last_run(ctx: Context, job: str) -> datetime | None:
    """Return when the job last ran."""
    return Ledger(ctx.state, ctx.clock).latest(f"{job}:")


def run_jobs(ctx: Context, snapshot: Snapshot) -> list[Notice]:
    """Post what is due, and return it."""
    # While another process holds the notes, reminders go out from the last snapshot, and their numbers must hold.
    return _Round(ctx, replace(snapshot, recorded=snapshot.recorded or not ctx.clock.pinned)).run()


def next_alarm(ctx: Context, snapshot: Snapshot) -> datetime | None:
    """Return when an item with a time of day next needs a look, by the wall clock."""
    now = wall(snapshot.now)
    alarms = plan_alarms(snapshot.items, now, ctx.settings.schedule.quiet)
    moments = (moment for alarm in alarms for moment in (alarm.start, alarm.deadline) if moment)
    return min((moment for moment in moments if moment > now), default=None)


def _waived(slot: Slot) -> str:
    return f"waived:{slot.job}:{slot.start.isoformat()}"


def _loss_key(loss: Problem) -> str:
    return f"loss:{hashlib.sha256(repr(loss).encode()).hexdigest()[:16]}"


class _Round:
    """One run of the jobs over one snapshot."""

    def __init__(self, ctx: Context, snapshot: Snapshot) -> None:
        self.ctx, self.snapshot, self.now = ctx, snapshot, wall(snapshot.now)
        self.ledger, self.outbox = Ledger(ctx.state, ctx.clock), Outbox(ctx.state)
        self.held = held_until(snapshot.now, ctx.settings) is not None
        alarms = plan_alarms(snapshot.items, self.now, ctx.settings.schedule.quiet)
        self.alarms = [alarm for alarm in alarms if alarm.start <= self.now]
        self.losses = {_loss_key(problem): problem for problem in snapshot.problems if problem.code in LOSS_CODES}
        self.posted: list[Notice] = []

    def run(self) -> list[Notice]:
        with self.ctx.state.transaction():
            is_first = self.ledger.is_empty()
            self._tidy()
            self.ledger.forget(_LAST_SCAN)
            self.ledger.record([_LAST_SCAN])
            if is_first:
                self._first_start()
        if not self.held:
            for slot in self._open_slots():
                self._run_slot(slot)
            with self.ctx.state.transaction():
                self._announce_items()
                self._announce_losses()
        return self.posted

    def _tidy(self) -> None:
        """Withdraw the waiting notices that are of no more use."""
        current = {alarm.key for alarm in self.alarms} | self.losses.keys()
        for notice, _ in self.outbox.waiting(self.snapshot.now):
            overtaken = notice.job == "scan" and notice.covers and current.isdisjoint(notice.covers)
            answered = notice.job == "evening" and self.snapshot.today in self.snapshot.wrapped_up
            too_early = notice.job in TIMED_JOBS and notice.key not in self.ledger  # the clock was ahead
            if overtaken or answered or too_early or notice.expires <= self.now:
                self.outbox.remove(notice.key)
                for key in notice.covers:  # the owner never heard of these
                    self.ledger.forget(key)
        self.ledger.prune(current)

    def _first_start(self) -> None:
        """Send the digest at once, as today's, and catch up nothing else."""
        self.ledger.record(_waived(slot) for slot in self._open_slots() if slot.job != "morning")
        self.ledger.record(alarm.key for alarm in self._unannounced() if not self._is_ahead(alarm))
        if self.ctx.settings.schedule.morning is not None and not self.held:
            key = f"morning:{self.now.date()}"
            if words := word_morning(self.ctx, self.snapshot):
                self._post("morning", key, words, end_of(self.now.date()))
                self.ledger.record([key])

    def _open_slots(self) -> list[Slot]:
        return [slot for slot in pending_slots(self.ctx, self.snapshot.now) if slot.start <= self.now]

    def _unannounced(self) -> list[Alarm]:
        return [alarm for alarm in self.alarms if alarm.key not in self.ledger]

    def _is_ahead(self, alarm: Alarm) -> bool:
        return alarm.deadline is not None and alarm.deadline > self.now

    def _run_slot(self, slot: Slot) -> None:
        if slot.job == "weekly" and any(problem.code == "busy" for problem in self.snapshot.problems):
            return  # it needs the notes, and has all week
        # Outside the transaction: a job that edits notes must have its journal on disk first.
        words = TIMED_JOBS[slot.job](self.ctx, self.snapshot)
        told = self._told_by_the_digest() if slot.job == "morning" else []
        with self.ctx.state.transaction():
            self.ledger.record([slot.key])
            if words:
                self._post(slot.job, slot.key, words, slot.end, told)

    def _told_by_the_digest(self) -> list[str]:
        """Return the keys of the alarms that would only repeat the digest. It leaves out what is long late."""
        resting = {item.id for item in choose(self.snapshot, self.ctx.settings).resting}
        return [alarm.key for alarm in self._unannounced() if not (self._is_ahead(alarm) or alarm.item.id in resting)]

    def _is_digest_near(self) -> bool:
        slots = pending_slots(self.ctx, self.snapshot.now)
        return any(slot.job == "morning" and self.now < slot.start <= self.now + _DIGEST_IS_NEAR for slot in slots)

    def _announce_items(self) -> None:
        alarms = self._unannounced()
        if alarms and self._is_digest_near():
            alarms = [alarm for alarm in alarms if self._is_ahead(alarm)]
        matters = matters_to_announce(alarms, self.snapshot, self.ctx.settings) if alarms else []
        told = {item.id for matter in matters for item in matter.items}
        if keys := [alarm.key for alarm in alarms if alarm.item.id in told]:
            self._post("scan", keys[0], word_alert(self.ctx, matters, self.snapshot), end_of(self.now.date()), keys)

    def _announce_losses(self) -> None:
        if keys := [key for key in self.losses if key not in self.ledger]:
            words = word_losses([self.losses[key] for key in keys], self.snapshot)
            self._post("scan", keys[0], words, end_of(self.now.date()), keys)

    def _post(self, job: str, key: str, words: Words, expires: datetime, covers: Iterable[str] = ()) -> None:
        root = str(self.ctx.workspace.root)
        notice = Notice(workspace=root, key=key, job=job, expires=expires, covers=tuple(covers), **words._asdict())
        self.outbox.post(notice, self.snapshot.now)
        self.ledger.record(notice.covers)
        self.posted.append(notice)
