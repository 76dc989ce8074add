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
from morrow.notes.text.vocabulary import keys_without_effect, stable_keys
from morrow.settings import Settings
from morrow.store.folders import state_home
from morrow.store.outbox import Outbox
from morrow.store.workspace import DIGEST_NAME
from morrow.system.git import is_tracked
from morrow.system.instance import Instance
from morrow.system.managers import service_manager
from morrow.system.routes import configured_routes
from morrow.system.routes.route import Route
from morrow.translation import tr, translated

LISTED_PROBLEMS = 10
DAYS_OF_NOTICE = 30  # China publishes a year's holidays in the November before


def when(moment: datetime) -> str:
    weekday = tr("Mon Tue Wed Thu Fri Sat Sun").split()[moment.weekday()]
    return f"{weekday} {moment:%Y-%m-%d %H:%M}"


def service() -> Iterator[Finding]:
    manager, running = service_manager(), Instance(state_home()).running()
    installed = manager.path.exists()
    if running and installed and manager.is_active():
        advice = manager.advice()
        yield Finding(
            Verdict.NOTE if advice else Verdict.OK, "service", tr("running as process {pid}", pid=running.pid), advice
        )
    elif running:
        message = tr("running as process {pid}, but not as a service", pid=running.pid)
        yield Finding(Verdict.NOTE, "service", message, tr("To have it start by itself, run `morrow service install`."))
    elif installed:
        remedy = tr("Read `{logs}`, then run `morrow service install` again.", logs=manager.logs)
        yield Finding(Verdict.FAIL, "service", tr("installed as {path}, but not running", path=manager.path), remedy)
    else:
        remedy = tr("Run `morrow service install`, or `morrow run` in a terminal.")
        yield Finding(Verdict.FAIL, "service", tr("not installed and not running"), remedy)


def holds(settings: Settings, clock: Clock) -> Iterator[Finding]:
    now = clock.now()
    yield Finding(Verdict.OK, "clock", tr("{now} in {tzinfo}", now=when(now), tzinfo=now.tzinfo))
    if until := paused_until(now):
        yield Finding(
            Verdict.NOTE,
            "pause",
            tr("notifications wait until {until}", until=when(until)),
            tr("`morrow resume` ends it."),
        )
    elif until := held_until(now, settings):
        yield Finding(Verdict.OK, "quiet", tr("notifications wait until {until}", until=when(until)))


def vocabulary(settings: Settings) -> Iterator[Finding]:
    for key in keys_without_effect(settings.extra_words):
        keys = ", ".join(stable_keys())
        yield Finding(
            Verdict.NOTE,
            "settings",
            tr("vocabulary.{key} no longer has any effect", key=key),
            tr("Remove it, or use one of {keys}.", keys=keys),
        )


def holidays(settings: Settings, clock: Clock) -> Iterator[Finding]:
    if not (country := settings.holidays):
        return
    today = clock.now().date()
    until = settings.working_days.known_until(today)
    if (until - today).days > DAYS_OF_NOTICE:
        yield Finding(
            Verdict.OK, "holidays", tr("those of {country}, known until {until} at least", country=country, until=until)
        )
    else:
        remedy = tr("After that, holidays and make-up days may be missing. Upgrade morrow's `holidays` package.")
        yield Finding(
            Verdict.NOTE,
            "holidays",
            tr("those of {country} are known only until {until}", country=country, until=until),
            remedy,
        )


def notes(ctx: Context) -> Iterator[Finding]:
    snapshot, root = refresh(ctx), ctx.workspace.root
    if snapshot.notes:
        yield Finding(
            Verdict.OK,
            "workspace",
            tr(
                "{root}: {notes} notes, {live_items} open",
                root=root,
                notes=len(snapshot.notes),
                live_items=len(snapshot.live_items),
            ),
        )
    else:
        remedy = tr("Name the folder that holds MEMORY.md and memory/, or list your notes under `include`.")
        yield Finding(Verdict.FAIL, "workspace", tr("{root} has no notes", root=root), remedy)
    problems = [problem for problem in snapshot.problems if problem.path]
    for problem in problems[:LISTED_PROBLEMS]:
        place = f"{problem.path}:{problem.line}" if problem.line else problem.path
        yield Finding(Verdict.NOTE, "note", f"{place}: {problem.message}", tr("Mend it, or list it under `exclude`."))
    if more := len(problems[LISTED_PROBLEMS:]):
        yield Finding(Verdict.NOTE, "note", tr("and {more} more", more=more), tr("See `morrow agenda --json`."))


def unread(ctx: Context) -> Iterator[Finding]:
    if found := unread_tasks(ctx):
        yield Finding(Verdict.NOTE, "unread", found.message, found.remedy)


def git(ctx: Context) -> Iterator[Finding]:
    if is_tracked(ctx.workspace.root, DIGEST_NAME):
        message = tr("DIGEST.md is tracked by git and changes daily, so `git pull` can abort")
        remedy = tr("In the workspace, run `git rm --cached DIGEST.md`, add /DIGEST.md to .gitignore, and commit.")
        yield Finding(Verdict.NOTE, "git", message, remedy)


def digest(ctx: Context) -> Iterator[Finding]:
    path = ctx.workspace.root / DIGEST_NAME
    if failures := [trouble for trouble in troubles(ctx.state) if trouble.code == DIGEST_UNWRITTEN]:
        yield Finding(Verdict.FAIL, "digest", failures[0].message, tr("Mend that, then try `morrow digest --write`."))
    elif not os.access(path.parent, os.W_OK):
        yield Finding(
            Verdict.FAIL,
            "digest",
            tr("{path} cannot be written", path=path),
            tr("Give yourself write access to its folder."),
        )
    elif path.exists():
        yield Finding(Verdict.OK, "digest", str(path))
    else:
        yield Finding(
            Verdict.NOTE, "digest", tr("not written yet"), tr("The daemon writes it, or `morrow digest --write`.")
        )


def state(ctx: Context) -> Iterator[Finding]:
    for kept in ctx.state.set_aside_files():
        remedy = tr("Snoozes and counts began afresh. Delete the file if you do not want to rescue them.")
        yield Finding(Verdict.NOTE, "state", tr("a damaged state file was set aside as {kept}", kept=kept), remedy)
    if old := find_old_state(ctx):
        remedy = tr("To adopt its old state, with ids, snoozes and the undo journal, run `morrow doctor --adopt` here.")
        yield Finding(Verdict.NOTE, "state", tr("morrow knew these notes as {root}", root=old.root), remedy)


def served(ctx: Context) -> Iterator[Finding]:
    running = Instance(state_home()).running()
    if running and str(ctx.workspace.root) not in running.workspaces:
        remedy = tr("List it under `workspaces` in the settings, and start the daemon without -w.")
        yield Finding(Verdict.FAIL, "service", tr("the running daemon does not serve this workspace"), remedy)


def jobs(ctx: Context) -> Iterator[Finding]:
    now = ctx.clock.now()
    last = _last(ctx, "scan")
    yield Finding(Verdict.OK, "scan", tr("{last}; next when a note changes or the day turns", last=last))
    slots = pending_slots(ctx, now)
    for job in TIMED_JOBS:
        yield _timed_job(ctx, job, [slot for slot in slots if slot.job == job], now)


def _timed_job(ctx: Context, job: str, slots: list[Slot], now: datetime) -> Finding:
    last, quiet = _last(ctx, job), ctx.settings.schedule.quiet
    if not slots:
        return Finding(Verdict.OK, job, tr("{last}; turned off", last=last))
    if all(first_free(slot.start, quiet, None) >= slot.end for slot in slots):
        remedy = tr("Change `schedule.{job}` or `schedule.quiet`.", job=job)
        return Finding(Verdict.FAIL, job, tr("{last}; quiet hours hold it until it is of no use", last=last), remedy)
    has_started = last_run(ctx, "scan") is not None
    for slot in slots:
        start = first_free(max(slot.start, wall(now)), quiet, paused_until(now))
        if start < slot.end and (has_started or job == "morning" or slot.start > wall(now)):
            return Finding(
                Verdict.OK,
                job,
                tr("{last}; due now", last=last)
                if start <= wall(now)
                else tr("{last}; next {start}", last=last, start=when(start)),
            )
    return Finding(Verdict.OK, job, tr("{last}; next after the pause", last=last))


def _last(ctx: Context, job: str) -> str:
    moment = last_run(ctx, job)
    return tr("last ran {moment}", moment=when(moment)) if moment else tr("has not run yet")


def routes(ctx: Context) -> Iterator[Finding]:
    states = [(route, *_route_state(ctx, route)) for route in configured_routes(ctx.settings.notify)]
    if not states:
        remedy = tr("To get notifications, set `notify.desktop = true`, `notify.urls` or `notify.command`.")
        yield Finding(Verdict.NOTE, "notify", tr("every route is turned off"), remedy)
    one_works = any(works for _, works, _ in states)
    for route, works, message in states:
        if works:
            yield Finding(Verdict.OK, route.name, message)
        else:
            verdict = Verdict.NOTE if route.expendable and one_works else Verdict.FAIL
            yield Finding(
                verdict, route.name, message, tr("{remedy} Then try `morrow doctor --notify`.", remedy=route.remedy)
            )


def outbox(ctx: Context) -> Iterator[Finding]:
    if configured_routes(ctx.settings.notify) and (waiting := Outbox(ctx.state).waiting(ctx.clock.now())):
        jobs = ", ".join(translated(notice.job) for notice, _ in waiting)
        yield Finding(
            Verdict.NOTE,
            "outbox",
            tr("not sent yet: {jobs}", jobs=jobs),
            tr("The daemon keeps trying while it is of use."),
        )


def _route_state(ctx: Context, route: Route) -> tuple[bool, str]:
    """Return whether the route works, and why. The daemon's last attempt counts first: its session may differ."""
    if attempt := last_attempt(ctx.state, route):
        at = when(datetime.fromisoformat(attempt.at))
        if not attempt.failure:
            return True, tr("last took a notification {at}", at=at)
        return False, tr("failed {at}: {failure}", at=at, failure=attempt.failure) + (
            f" ({attempt.detail})" if attempt.detail else ""
        )
    try:
        route.check()
    except MorrowError as error:
        return False, str(error)
    return True, tr("set up; nothing sent yet")
