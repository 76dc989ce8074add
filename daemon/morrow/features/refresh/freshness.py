"""Tells, without reading a note's meaning, whether the history is up to date with the notes and with the clock."""

from datetime import date, datetime

from morrow.features.context import Context
from morrow.model import Problem
from morrow.notes.paths import day_of_path
from morrow.store.cache import code_has_changed, fingerprint
from morrow.store.displaced import Displaced
from morrow.store.facts import REFRESHED, Fact
from morrow.store.history import History
from morrow.store.journal import Journal
from morrow.store.moments import last_moment, record_moment
from morrow.store.workspace import Listing, unreadable

RECONCILED = Fact("reconciled", int)  # how many refreshes have changed the history
READER = Fact("reader", str)  # the fingerprint of the code and the settings that read the notes
REOPENED = Fact("reopened", dict[str, int])  # how many `reopen` marks each thread has taken in

_LAST_LOOK = "last-look"


def unchanged_problems(ctx: Context, listing: Listing, today: date) -> list[Problem] | None:
    """Return the problems of the files if the history already holds all that can be read, and None if it does not."""
    if RECONCILED.get(ctx.state) is None or new_reader(ctx) or Journal(ctx.state).entries("pending"):
        return None
    if Displaced(ctx.state.folder):
        return None
    differing, removed = compare(ctx, listing, History(ctx.state).stamps(), today)
    if removed or reopenings(ctx) != (REOPENED.get(ctx.state) or {}):
        return None
    problems = [*listing.problems]
    for path in differing:
        try:
            ctx.workspace.read(path)
        except OSError as error:
            problems.append(unreadable(path, error))
        else:
            return None
    return problems


def compare(ctx: Context, listing: Listing, stamps: dict[str, str | None], today: date) -> tuple[list[str], list[str]]:
    """Return the notes that have to be read, and those that are gone. With `--now`, later notes are not read."""
    differing = [path for path, listed in listing.notes.items() if stamps.get(path) != listed.stamp]
    if ctx.clock.pinned:
        differing = [path for path in differing if (day_of_path(path) or today) <= today]
    return differing, sorted(path for path in stamps.keys() - listing.notes.keys() if not listing.may_hold(path))


def reopenings(ctx: Context) -> dict[str, int]:
    """Return how often the owner has reopened each item."""
    return {id_: len(days) for id_, days in History(ctx.state).marks("reopen").items()}


def new_reader(ctx: Context) -> str | None:
    """Return the reader's fingerprint if the notes were read by other code or with other settings.

    A process that has outlived an upgrade, such as an MCP server, leaves the newer reading alone.
    """
    settings, known = ctx.settings, READER.get(ctx.state)
    own = fingerprint(sorted(settings.extra_words.items()), settings.date_order, settings.working_days)
    return own if known != own and not (known and code_has_changed()) else None


def is_another_time(ctx: Context, now: datetime) -> bool:
    """Return whether `--now` lies after the real clock, or before the last refresh."""
    if not ctx.clock.pinned:
        return False
    last_look = last_moment(ctx.state.folder, _LAST_LOOK) or REFRESHED.get(ctx.state) or 0
    return now > datetime.now(now.tzinfo) or now.timestamp() < last_look


def record_look(ctx: Context, now: datetime) -> None:
    """Note the time of a refresh, whether or not it changed the history."""
    record_moment(ctx.state.folder, _LAST_LOOK, now.timestamp())
