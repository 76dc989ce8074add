"""The checks of notification routes. They send nothing: they go by each route's last attempt."""

from collections.abc import Iterator
from datetime import datetime

from morrow.errors import MorrowError
from morrow.features.context import Context
from morrow.features.doctor.checks import when
from morrow.features.doctor.finding import Finding, Verdict
from morrow.features.reminders.delivery import last_attempt
from morrow.store.outbox import Outbox
from morrow.system.routes import configured_routes
from morrow.system.routes.route import Route


def routes(ctx: Context) -> Iterator[Finding]:
    states = [(route, *_state(ctx, route)) for route in configured_routes(ctx.settings.notify)]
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


def _state(ctx: Context, route: Route) -> tuple[bool, str]:
    """The daemon's experience comes first: its session may have a desktop that this terminal lacks."""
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
