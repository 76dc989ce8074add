"""The daemon's work on one workspace. It has no threads or timers, so a test can run it through a simulated year."""

import errno
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import date, datetime
from pathlib import Path

from morrow.clock import Clock
from morrow.errors import MorrowError
from morrow.features.context import Context
from morrow.features.opening import open_context
from morrow.features.publishing import publish_digest
from morrow.features.refresh import refresh
from morrow.features.reminders.buttons import press
from morrow.features.reminders.daemon_errors import (
    BROKEN_SETTINGS,
    DIGEST_UNWRITTEN,
    UNDELIVERED,
    set_trouble,
    troubles,
)
from morrow.features.reminders.daily_log import count_entries
from morrow.features.reminders.delivery import deliver
from morrow.features.reminders.jobs import next_alarm, pending_slots, run_jobs
from morrow.features.reminders.pause import held_until
from morrow.features.reminders.schedule import end_of, wall
from morrow.features.review.schedule import claim_review, next_review
from morrow.language import system_language
from morrow.platform import user_folder
from morrow.service.logs import Failures, describe_error, log
from morrow.settings import Settings
from morrow.store.displaced import Displaced
from morrow.store.locks import BusyError
from morrow.store.outbox import Button, Notice, Outbox
from morrow.store.snapshot import Snapshot
from morrow.store.state import UnusableStateError
from morrow.store.workspace import DIGEST_NAME, Listing, stamp_of
from morrow.system.routes.route import Message, Route
from morrow.wording import Wording

SETTLE_SECONDS = 0.5


@dataclass(frozen=True)
class RuntimeConfig:
    """What holds for all workspaces until the settings change."""

    settings: Settings
    clock: Clock
    routes: Sequence[Route]
    settings_error: str | None = None


@dataclass
class PassResult:
    """What one pass over a workspace leaves for the daemon to do."""

    folders: list[Path] = field(default_factory=list)  # to watch
    to_send: list[Notice] = field(default_factory=list)  # each is to be given to `send`
    warning: Message | None = None  # for `warn`: the state cannot be written, so nothing else can be sent
    review_is_due: bool = False
    scanned: bool = False
    return_in: float | None = None  # seconds until something is due


class WorkspaceJobs:
    """Scans one workspace, runs its jobs and sends its notices. No error in these stops the daemon."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self._failures = Failures("workspace", workspace=str(root))
        self._scan_failures = Failures("scan", workspace=str(root))
        self._scanned: object = None  # all that the last scan depended on
        self._digest_stamp: str | None = None
        self._last_look: datetime | None = None
        self._alarm: datetime | None = None
        self._unsettled = False
        self._sending: set[Notice] = set()
        self._say: Wording | None = None
        self._warned_on: date | None = None

    def visit(self, config: RuntimeConfig) -> PassResult:
        """Scan if there is a reason to, run the jobs that are due, and hand over the notices that are ready."""
        visit = PassResult()
        with self._failures.survived(), self._warning_of_state(visit, config), self._open(config) as ctx:
            listing = ctx.workspace.list_notes()
            visit.folders = [self.root / folder for folder in listing.folders]
            set_trouble(ctx.state, BROKEN_SETTINGS, config.settings_error)
            if not config.routes:
                set_trouble(ctx.state, UNDELIVERED, None)
            now = ctx.clock.now()
            hold = held_until(now, ctx.settings)
            with self._scan_failures.survived(), self._warning_of_state(visit, config):
                visit.scanned = self._scan_if_needed(ctx, listing, now, held=hold is not None)
            visit.review_is_due = claim_review(ctx)
            waits = self._waits(ctx, now, hold)
            if config.routes and not hold:
                waits += self._collect(ctx, visit.to_send)
            visit.return_in = min(waits)
        return visit

    def warn(self, message: Message, config: RuntimeConfig) -> None:
        """Send a warning straight through the routes. If none takes it, the next pass brings it again."""
        is_taken = False
        for route in config.routes:
            with Failures("delivery", workspace=str(self.root), job=message.job, route=route.name).survived():
                route.send(message)
                is_taken = True
        if not is_taken:
            self._warned_on = None

    def send(self, notice: Notice, config: RuntimeConfig, on_press: Callable[[Button], object]) -> None:
        """Deliver a notice from the outbox. It takes as long as the slowest route."""
        fields = {"workspace": str(self.root), "job": notice.job}
        with Failures("delivery", **fields).survived():
            try:
                ctx = self._open(config)
            except MorrowError:
                self._sending.discard(notice)
                raise
            with ctx:
                attempts = deliver(ctx, notice, config.routes, on_press)
            # Not reached if the outcome could not be stored, as on a full disk: it would be sent over and over.
            self._sending.discard(notice)
            for attempt in attempts:
                if attempt.failure:
                    log.warning("route_failed", **fields, route=attempt.route, error=attempt.failure)
                else:
                    log.info("notified", **fields, route=attempt.route)

    def press(self, notice: Notice, button: Button, config: RuntimeConfig) -> None:
        """Do what a notification's button says."""
        fields = {"workspace": str(self.root), "action": button.action}
        try:
            with self._open(config) as ctx:
                press(ctx, notice, button)
        except MorrowError:  # it may quote the item
            log.warning("button_refused", **fields)
        else:
            log.info("button_pressed", **fields)
        self._scanned = None

    def _open(self, config: RuntimeConfig) -> Context:
        return open_context(self.root, config.settings, config.clock)

    @contextmanager
    def _warning_of_state(self, visit: PassResult, config: RuntimeConfig) -> Iterator[None]:
        """Turn an error that keeps the state from being written into a warning, at most once a day."""
        try:
            yield
        except (UnusableStateError, BusyError, OSError) as error:
            now = config.clock.now()
            stops_all = not isinstance(error, OSError) or error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EROFS)
            if stops_all and self._warned_on != now.date() and not held_until(now, config.settings):
                language = config.settings.language
                say = self._say or Wording(system_language() if language == "auto" else language)
                cause = "problems.stopped_busy" if isinstance(error, BusyError) else "problems.stopped_disk"
                body = say(cause, folder=user_folder("state"))
                visit.warning, self._warned_on = Message("problem", say("problems.stopped_title"), body), now.date()
            raise

    def _scan_if_needed(self, ctx: Context, listing: Listing, now: datetime, *, held: bool) -> bool:
        inputs = (listing, ctx.settings, now.date(), now.utcoffset(), held, troubles(ctx.state))
        job_is_due = not held and any(slot.start <= wall(now) for slot in pending_slots(ctx, now))
        alarm_rings = self._alarm is not None and self._alarm <= wall(now)
        changed = inputs != self._scanned or self._stamp_digest() != self._digest_stamp
        needed = changed or job_is_due or alarm_rings or self._unsettled or bool(Displaced(ctx.state.folder))
        if needed:
            self._scanned, self._unsettled = None, False
            self._scanned = None if self._scan(ctx, listing).outdated else inputs
        self._last_look = now
        return needed

    def _scan(self, ctx: Context, listing: Listing) -> Snapshot:
        snapshot = refresh(ctx)
        self._say = snapshot.say
        written = self._write_digest(ctx, snapshot)
        count_entries(ctx.state, snapshot, listing, self._last_look)
        posted = [notice.job for notice in run_jobs(ctx, snapshot)]
        if "weekly" in posted:  # it has left a proposal for the digest to mention
            written |= self._write_digest(ctx, refresh(ctx))
        self._alarm, self._unsettled = next_alarm(ctx, snapshot), snapshot.unsettled
        counts = {"notes": len(snapshot.notes), "items": len(snapshot.live_items), "problems": len(snapshot.problems)}
        log.info("scanned", workspace=str(self.root), **counts, digest_written=written, posted=posted)
        return snapshot

    def _write_digest(self, ctx: Context, snapshot: Snapshot) -> bool:
        try:
            written = publish_digest(ctx, snapshot)
        except (UnusableStateError, BusyError):
            raise
        except (MorrowError, OSError) as error:
            cause = describe_error(error)["error"]
            log.error("digest_failed", workspace=str(self.root), error=cause)
            set_trouble(ctx.state, DIGEST_UNWRITTEN, f"{DIGEST_NAME} is not kept fresh: {cause}")
            return False
        finally:
            self._digest_stamp = self._stamp_digest()
        self._digest_stamp = self._digest_stamp or "deleted at once"
        set_trouble(ctx.state, DIGEST_UNWRITTEN, None)
        return written

    def _stamp_digest(self) -> str | None:
        """Return the stamp of DIGEST.md, which shows that it was deleted or that a command such as a snooze ran."""
        try:
            return stamp_of((self.root / DIGEST_NAME).stat())
        except OSError:
            return None

    def _waits(self, ctx: Context, now: datetime, hold: datetime | None) -> list[float]:
        moments = [end_of(now.date()), hold, self._alarm, next_review(ctx)]
        moments += [slot.start for slot in pending_slots(ctx, now)]
        waits = [(moment - wall(now)).total_seconds() for moment in moments if moment and moment > wall(now)]
        return [*waits, SETTLE_SECONDS] if self._unsettled else waits

    def _collect(self, ctx: Context, to_send: list[Notice]) -> list[float]:
        """Take the notices that are ready, and return the waits of the others."""
        now, waits = ctx.clock.now(), []
        sending = set(self._sending)  # before the outbox is read, or one that is taken in between would go twice
        for notice, seconds in Outbox(ctx.state).waiting(now):
            if notice in sending or notice.expires <= wall(now):
                continue
            if seconds:
                waits.append(seconds)
            else:
                self._sending.add(notice)
                to_send.append(notice)
        return waits
