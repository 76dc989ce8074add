"""Takes notices from the outbox to the routes.

A notice is offered to every route at once, and is sent as soon as one takes it. Only if none does is it tried again,
so no route ever gets it twice because another failed.
"""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from functools import partial
from typing import NamedTuple

from morrow.errors import MorrowError
from morrow.features.agenda import workspace_name
from morrow.features.answers.showing import record_showing
from morrow.features.context import Context
from morrow.features.reminders.daemon_errors import UNDELIVERED, set_trouble
from morrow.features.reminders.schedule import wall
from morrow.masking import mask, printable
from morrow.store.facts import Fact
from morrow.store.outbox import Button, Notice, Outbox
from morrow.store.state import State
from morrow.system.routes import configured_routes
from morrow.system.routes.route import Message, Route, RouteError
from morrow.wording import Wording

MAX_TITLE_CHARS = 120
MAX_BODY_CHARS = 2000
MAX_DETAIL_CHARS = 300


class Attempt(NamedTuple):
    """One try of one route."""

    route: str
    at: str
    failure: str | None = None
    detail: str = ""  # may hold note text


_ATTEMPT = Fact("route", Attempt)


def last_attempt(state: State, route: Route) -> Attempt | None:
    """Return how the route's last try went."""
    return _ATTEMPT.of(route.name).get(state)


def deliver(
    ctx: Context, notice: Notice, routes: Sequence[Route], on_press: Callable[[Button], object]
) -> list[Attempt]:
    """Offer a notice to all routes, and return how each did. It waits for the slowest, so give it a thread."""
    outbox = Outbox(ctx.state)
    buttons = {button.label: partial(on_press, button) for button in notice.buttons}
    title = f"{notice.title} · {workspace_name(ctx)}" if len(ctx.settings.workspaces) > 1 else notice.title
    told, _, ending = notice.chat.rpartition("\n")  # the last line says how to answer, and is never cut off
    chat = f"{_safe(told, MAX_BODY_CHARS - len(ending) - 1)}\n{ending}" if told else ""
    message = Message(notice.job, _safe(title, MAX_TITLE_CHARS), _safe(notice.body, MAX_BODY_CHARS), buttons, chat)
    at = ctx.clock.now().isoformat(timespec="seconds")
    attempts, taken = [], False
    with ThreadPoolExecutor(len(routes)) as pool:
        for finished in as_completed(pool.submit(_attempt, route, message, at) for route in routes):
            attempts.append(attempt := finished.result())
            if not attempt.failure and not taken:
                taken = True
                outbox.remove(notice.key)
                set_trouble(ctx.state, UNDELIVERED, None)
                if notice.numbers:
                    day = ctx.clock.now().date()
                    record_showing(ctx.state, day, dict(notice.numbers), whole=notice.job == "morning")
            _ATTEMPT.of(attempt.route).set(ctx.state, attempt)
    if not taken and notice.job != "test":  # whoever asked for a test sees how it went
        outbox.retry_later(notice.key, ctx.clock.now())
        set_trouble(ctx.state, UNDELIVERED, "notifications are not getting through; `morrow doctor` says why")
    return attempts


def send_trial(ctx: Context, say: Wording) -> list[Attempt]:
    """Try every route now, whatever the hour. It is not retried."""
    notice = Notice(
        workspace=str(ctx.workspace.root),
        key="test",
        job="test",
        title="morrow",
        body=say("reminders.trial"),
        expires=wall(ctx.clock.now()),
    )
    routes = configured_routes(ctx.settings.notify)
    return deliver(ctx, notice, routes, lambda _button: None) if routes else []


def _attempt(route: Route, message: Message, at: str) -> Attempt:
    try:
        route.send(message)
    except MorrowError as error:
        detail = error.detail if isinstance(error, RouteError) else ""
        return Attempt(route.name, at, str(error), _safe(detail, MAX_DETAIL_CHARS))
    except Exception as error:  # noqa: BLE001 - whatever a route does, the others and the retry go on
        return Attempt(route.name, at, f"it raised {type(error).__name__}", _safe(str(error), MAX_DETAIL_CHARS))
    return Attempt(route.name, at)


def _safe(text: str, limit: int) -> str:
    text = printable(mask(text))
    return text if len(text) <= limit else f"{text[: limit - 1]}…"
