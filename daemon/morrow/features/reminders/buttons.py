"""What the buttons of notifications do. A new one is an entry in `HANDLERS`, and a `Button` in some `Words`."""

from collections.abc import Callable
from dataclasses import replace
from datetime import timedelta

from morrow.errors import MorrowError
from morrow.features.agenda import find_item
from morrow.features.answers.dismissing import dismiss
from morrow.features.context import Context
from morrow.features.daily.wrapup import draft_day, save_day
from morrow.features.editing import items
from morrow.features.refresh import refresh
from morrow.features.reminders.schedule import wall
from morrow.features.report import write_report
from morrow.model import Kind
from morrow.store.outbox import Button, Notice, Outbox
from morrow.system.opener import open_on_desktop


def _ask_again(ctx: Context, notice: Notice, minutes: str) -> None:
    now, delay = ctx.clock.now(), timedelta(minutes=int(minutes))
    again = replace(notice, expires=max(notice.expires, wall(now) + 2 * delay))
    Outbox(ctx.state).post(again, now, delay.total_seconds())


def _tomorrow(ctx: Context, _notice: Notice, item: str) -> None:
    """Move the owner's own deadline to tomorrow. Another person's promise is not theirs to move, so snooze that."""
    is_own = find_item(refresh(ctx), item).kind is not Kind.WAITING
    (items.postpone if is_own else items.snooze)(ctx, item, "1d")


def _open_report(ctx: Context, _notice: Notice, _argument: str) -> None:
    open_on_desktop(write_report(ctx, refresh(ctx, everything=True)))


HANDLERS: dict[str, Callable[[Context, Notice, str], object]] = {
    "ask-again": _ask_again,
    "done": lambda ctx, _notice, item: items.finish(ctx, item),
    "tomorrow": _tomorrow,
    "dismiss": lambda ctx, _notice, ids: dismiss(ctx, ids.split()),
    "open-report": _open_report,
    "save-draft": lambda ctx, _notice, day: save_day(ctx, draft_day(ctx, when=day)),
}


def press(ctx: Context, notice: Notice, button: Button) -> None:
    """Do what the button says. If that fails, send a notification of why, since there is no terminal to say it on."""
    try:
        HANDLERS[button.action](ctx, notice, button.argument)
    except MorrowError as error:
        now = ctx.clock.now()
        refusal = Notice(
            workspace=notice.workspace,
            key=f"refused:{notice.key}",
            job="scan",
            title=notice.title,
            body=str(error),
            expires=wall(now) + timedelta(hours=1),
        )
        Outbox(ctx.state).post(refusal, now)
        raise
