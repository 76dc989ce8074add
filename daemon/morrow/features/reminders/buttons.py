"""What buttons do. A new one is an entry in `HANDLERS`, and a `Button` in the plan that offers it."""

from collections.abc import Callable
from dataclasses import replace
from datetime import timedelta

from morrow.features.context import Context
from morrow.features.reminders.schedule import wall
from morrow.store.outbox import Button, Notice, Outbox


def _ask_again(ctx: Context, notice: Notice, minutes: str) -> None:
    now, delay = ctx.clock.now(), timedelta(minutes=int(minutes))
    again = replace(notice, expires=max(notice.expires, wall(now) + 2 * delay))
    Outbox(ctx.state).post(again, now, delay.total_seconds())


HANDLERS: dict[str, Callable[[Context, Notice, str], object]] = {
    "ask-again": _ask_again,
}


def press(ctx: Context, notice: Notice, button: Button) -> None:
    HANDLERS[button.action](ctx, notice, button.argument)
