"""Checks the service, the workspace, the jobs and the notification routes. No check sends anything."""

import os
from collections.abc import Iterator
from datetime import datetime

from morrow.clock import Clock
from morrow.errors import MorrowError
from morrow.features.context import Context
from morrow.features.doctor.finding import Finding, Verdict
from morrow.features.refresh import refresh
from morrow.features.reminders.daemon_errors import DIGEST_UNWRITTEN, troubles
from morrow.features.reminders.delivery import last_attempt
from morrow.features.reminders.jobs import TIMED_JOBS, last_run, pending_slots
from morrow.features.reminders.pause import held_until, paused_until
from morrow.features.reminders.schedule import Slot, first_free, wall
from morrow.features.setup.discovery import unread_tasks
from morrow.features.setup.moved_workspace import find_old_state
from morrow.settings import Settings
from morrow.store.folders import state_home
from morrow.store.outbox import Outbox
from morrow.store.workspace import DIGEST_NAME
from morrow.system.git import is_tracked
from morrow.system.instance import Instance
from morrow.system.managers import service_manager
from morrow.system.routes import configured_routes
from morrow.system.routes.route import Route

LISTED_PROBLEMS = 10


def when(moment: datetime) -> str:
    return f"{moment:%a %Y-%m-%d %H:%M}"


def service() -> Iterator[Finding]:
    manager, running = service_manager(), Instance(state_home()).running()
    installed = manager.path.exists()
    if running and installed and manager.is_active():
        advice = manager.advice()
        yield Finding(Verdict.NOTE if advice else Verdict.OK, "service", f"running as process {running.pid}", advice)
    elif running:
        message = f"running as process {running.pid}, but not as a service"
        yield Finding(Verdict.NOTE, "service", message, "To have it start by itself, run `morrow service install`.")
    elif installed:
        remedy = f"Read `{manager.logs}`, then run `morrow service install` again."
        yield Finding(Verdict.FAIL, "service", f"installed as {manager.path}, but not running", remedy)
    else:
        remedy = "Run `morrow service install`, or `morrow run` in a terminal."
        yield Finding(Verdict.FAIL, "service", "not installed and not running", remedy)


def holds(settings: Settings, clock: Clock) -> Iterator[Finding]:
    now = clock.now()
    yield Finding(Verdict.OK, "clock", f"{when(now)} in {now.tzinfo}")
    if until := paused_until(now):
        yield Finding(Verdict.NOTE, "pause", f"notifications wait until {when(until)}", "`morrow resume` ends it.")
    elif until := held_until(now, settings):
        yield Finding(Verdict.OK, "quiet", f"notifications wait until {when(until)}")


def notes(ctx: Context) -> Iterator[Finding]:
    snapshot, root = refresh(ctx), ctx.workspace.root
    if snapshot.notes:
        yield Finding(Verdict.OK, "workspace", f"{root}: {len(snapshot.notes)} notes, {len(snapshot.live_items)} open")
    else:
        remedy = "Name the folder that holds MEMORY.md and memory/, or list your notes under `include`."
        yield Finding(Verdict.FAIL, "workspace", f"{root} has no notes", remedy)
    problems = [problem for problem in snapshot.problems if problem.path]
    for problem in problems[:LISTED_PROBLEMS]:
        place = f"{problem.path}:{problem.line}" if problem.line else problem.path
        yield Finding(Verdict.NOTE, "note", f"{place}: {problem.message}", "Mend it, or list it under `exclude`.")
    if len(problems) > LISTED_PROBLEMS:
        yield Finding(
            Verdict.NOTE, "note", f"and {len(problems) - LISTED_PROBLEMS} more", "See `morrow agenda --json`."
        )


def unread(ctx: Context) -> Iterator[Finding]:
    if found := unread_tasks(ctx):
        yield Finding(Verdict.NOTE, "unread", found.message, found.remedy)


def git(ctx: Context) -> Iterator[Finding]:
    if is_tracked(ctx.workspace.root, DIGEST_NAME):
        message = f"{DIGEST_NAME} is tracked by git and changes daily, so `git pull` can abort"
        remedy = f"In the workspace, run `git rm --cached {DIGEST_NAME}`, add /{DIGEST_NAME} to .gitignore, and commit."
        yield Finding(Verdict.NOTE, "git", message, remedy)


def digest(ctx: Context) -> Iterator[Finding]:
    path = ctx.workspace.root / DIGEST_NAME
    if failures := [trouble for trouble in troubles(ctx.state) if trouble.code == DIGEST_UNWRITTEN]:
        yield Finding(Verdict.FAIL, "digest", failures[0].message, "Mend that, then try `morrow digest --write`.")
    elif not os.access(path.parent, os.W_OK):
        yield Finding(Verdict.FAIL, "digest", f"{path} cannot be written", "Give yourself write access to its folder.")
    elif path.exists():
        yield Finding(Verdict.OK, "digest", str(path))
    else:
        yield Finding(Verdict.NOTE, "digest", "not written yet", "The daemon writes it, or `morrow digest --write`.")


def state(ctx: Context) -> Iterator[Finding]:
    for kept in ctx.state.set_aside_files():
        remedy = "Snoozes and counts began afresh. Delete the file if you do not want to rescue them."
        yield Finding(Verdict.NOTE, "state", f"a damaged state file was set aside as {kept}", remedy)
    if old := find_old_state(ctx):
        remedy = "To adopt its old state, with ids, snoozes and the undo journal, run `morrow doctor --adopt` here."
        yield Finding(Verdict.NOTE, "state", f"morrow knew these notes as {old.root}", remedy)


def served(ctx: Context) -> Iterator[Finding]:
    running = Instance(state_home()).running()
    if running and str(ctx.workspace.root) not in running.workspaces:
        remedy = "List it under `workspaces` in the settings, and start the daemon without -w."
        yield Finding(Verdict.FAIL, "service", "the running daemon does not serve this workspace", remedy)


def jobs(ctx: Context) -> Iterator[Finding]:
    now = ctx.clock.now()
    yield Finding(Verdict.OK, "scan", f"{_last(ctx, 'scan')}; next when a note changes or the day turns")
    slots = pending_slots(ctx, now)
    for job in TIMED_JOBS:
        yield _timed_job(ctx, job, [slot for slot in slots if slot.job == job], now)


def _timed_job(ctx: Context, job: str, slots: list[Slot], now: datetime) -> Finding:
    last, quiet = _last(ctx, job), ctx.settings.schedule.quiet
    if not slots:
        return Finding(Verdict.OK, job, f"{last}; turned off")
    if all(first_free(slot.start, quiet, None) >= slot.end for slot in slots):
        remedy = f"Change `schedule.{job}` or `schedule.quiet`."
        return Finding(Verdict.FAIL, job, f"{last}; quiet hours hold it until it is of no use", remedy)
    has_started = last_run(ctx, "scan") is not None
    for slot in slots:
        start = first_free(max(slot.start, wall(now)), quiet, paused_until(now))
        if start < slot.end and (has_started or job == "morning" or slot.start > wall(now)):
            return Finding(Verdict.OK, job, f"{last}; " + ("due now" if start <= wall(now) else f"next {when(start)}"))
    return Finding(Verdict.OK, job, f"{last}; next after the pause")


def _last(ctx: Context, job: str) -> str:
    moment = last_run(ctx, job)
    return f"last ran {when(moment)}" if moment else "has not run yet"


def routes(ctx: Context) -> Iterator[Finding]:
    states = [(route, *_route_state(ctx, route)) for route in configured_routes(ctx.settings.notify)]
    if not states:
        remedy = "To get notifications, set `notify.desktop = true`, `notify.urls` or `notify.command`."
        yield Finding(Verdict.NOTE, "notify", "every route is turned off", remedy)
    one_works = any(works for _, works, _ in states)
    for route, works, message in states:
        if works:
            yield Finding(Verdict.OK, route.name, message)
        else:
            verdict = Verdict.NOTE if route.expendable and one_works else Verdict.FAIL
            yield Finding(verdict, route.name, message, f"{route.remedy} Then try `morrow doctor --notify`.")


def outbox(ctx: Context) -> Iterator[Finding]:
    if configured_routes(ctx.settings.notify) and (waiting := Outbox(ctx.state).waiting(ctx.clock.now())):
        jobs = ", ".join(notice.job for notice, _ in waiting)
        yield Finding(Verdict.NOTE, "outbox", f"not sent yet: {jobs}", "The daemon keeps trying while it is of use.")


def _route_state(ctx: Context, route: Route) -> tuple[bool, str]:
    """Return whether the route works, and why. The daemon's last attempt counts first: its session may differ."""
    if attempt := last_attempt(ctx.state, route):
        at = when(datetime.fromisoformat(attempt.at))
        if not attempt.failure:
            return True, f"last took a notification {at}"
        return False, f"failed {at}: {attempt.failure}" + (f" ({attempt.detail})" if attempt.detail else "")
    try:
        route.check()
    except MorrowError as error:
        return False, str(error)
    return True, "set up; nothing sent yet"
