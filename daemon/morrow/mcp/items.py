"""Tools for the agenda and its items."""

import re
from typing import Annotated, Literal

from pydantic import Field

from morrow.errors import MorrowError
from morrow.features.agenda import item_json, read_agenda
from morrow.features.answers import dismissing
from morrow.features.answers.answer import answer as act_on_reply
from morrow.features.answers.showing import show_digest
from morrow.features.boot import boot_context
from morrow.features.context import Context
from morrow.features.digest.layout import chat_number
from morrow.features.editing import items
from morrow.features.editing import undo as journal
from morrow.features.place import look_up, look_up_json
from morrow.features.refresh import refresh
from morrow.mcp.tool import Tool
from morrow.model import Kind

_ITEM = "An item's id, or a fragment of its text that matches one item."
_ITEMS = "Ids, or fragments of text that match one item each."
_WHEN = "As the owner said it (fri, 3d, next week, tomorrow 14:30, 下周三) or as 2026-05-20."


def agenda(
    ctx: Context,
    item: Annotated[str | None, Field(description=f"{_ITEM} Or PATH:LINE. Gives that one, with all its lines.")] = None,
    everything: Annotated[bool, Field(description="Add snoozed, stale, done, dropped and dismissed items.")] = False,
    limit: Annotated[int, Field(ge=1, le=1000, description="The most items to list.")] = 50,
) -> object:
    """List the owner's to-dos, deadlines, awaited replies and things to watch, most urgent first, with their ids."""
    if item:
        return look_up_json(look_up(ctx, item))
    found = read_agenda(ctx, everything=everything)
    return {
        "today": found.snapshot.today,
        "items": [item_json(listed) for listed in found.items[:limit]],
        "not_listed": len(found.items[limit:]),
        "problems": found.snapshot.problems[:limit],
    }


def boot(ctx: Context) -> str:
    """Read what a fresh conversation needs: the morning digest, the latest handoff, recent daily notes and memory."""
    return boot_context(ctx, refresh(ctx))


def digest(ctx: Context) -> str:
    """Get today's numbered digest to show to the owner, who can then answer it. Leave its numbers as they are."""
    text = show_digest(ctx, refresh(ctx)).text
    # It is passed on to a chat, which would number a Markdown list anew.
    return re.sub(r"(?m)^(?:<!-- -->\n)?(\d+)\. ", lambda found: f"{chat_number(int(found[1]))} ", text)


def answer(
    ctx: Context,
    text: Annotated[str, Field(description="The owner's own words, unchanged: 1 done, 2 wrong, 3 friday; 1、3完成.")],
) -> object:
    """Pass on the owner's reply to the digest's numbers, and tell them its `summary`. If it is refused, ask them."""
    return act_on_reply(ctx, text).as_json()


def dismiss(
    ctx: Context,
    items: Annotated[list[str] | None, Field(description=_ITEMS)] = None,
    section: Annotated[str | None, Field(description="An item: all under its heading, also in later notes.")] = None,
    file: Annotated[str | None, Field(description="A note's path: all in it, also what is written later.")] = None,
    before: Annotated[str | None, Field(description="A day, such as 2026-05-20: all that was found before it.")] = None,
    lift: Annotated[str | None, Field(description="A dismissed heading or file, to stop dismissing it.")] = None,
) -> object:
    """Record that the owner says these are not items. No note changes. Give one argument, or none to list them."""
    if not (items or section or file or before or lift):
        return dismissing.list_dismissed(ctx).as_json()
    return dismissing.dismiss(ctx, items or (), section=section, file=file, before=before, lift=lift).as_json()


def keep(ctx: Context, items: Annotated[list[str], Field(min_length=1, description=_ITEMS)]) -> object:
    """Record that these items matter to the owner, also if they were dismissed or stale. No note changes."""
    return dismissing.keep(ctx, items).as_json()


def track(
    ctx: Context,
    kind: Annotated[
        Literal["todo", "waiting", "watch"],
        Field(description="todo: the owner owes it. waiting: someone else does. watch: observe or review it later."),
    ],
    text: Annotated[str, Field(description="What it is, in one line and in the owner's language, without the date.")],
    who: Annotated[str | None, Field(description="Who owes it, for `waiting`.")] = None,
    due: Annotated[str | None, Field(description=f"When it is due, expected or to be reviewed. {_WHEN}")] = None,
) -> object:
    """Add a to-do, a promise, an awaited reply or something to watch to MEMORY.md, so that the owner is reminded."""
    return items.track(ctx, Kind(kind), text, who=who, due=due).as_json()


def update_item(
    ctx: Context,
    item: Annotated[str, Field(description=_ITEM)],
    action: Annotated[
        Literal["done", "drop", "postpone", "chase", "snooze", "reopen"],
        Field(
            description="done: finished, or the reply came. drop: given up. postpone: a new date. "
            "chase: the owner asked again. snooze: hide it until a date and change no note. "
            "reopen: a sentence in the notes was wrongly taken to close it."
        ),
    ],
    when: Annotated[
        str | None, Field(description=f"Needed for postpone and snooze. For chase, the reply's new date. {_WHEN}")
    ] = None,
) -> object:
    """Mark one item as done, dropped or chased, or postpone or snooze it. The note is edited where the item stands."""
    if action in ("done", "drop"):
        return (items.finish if action == "done" else items.drop)(ctx, item).as_json()
    if action == "reopen":
        return items.reopen(ctx, item).as_json()
    if action == "chase":
        return items.chase(ctx, item, when).as_json()
    if not when:
        raise MorrowError(f"{action} needs a date. Call it again with `when`, such as fri or 2026-05-20.")
    return (items.postpone if action == "postpone" else items.snooze)(ctx, item, when).as_json()


def undo(
    ctx: Context,
    action: Annotated[
        Literal["undo", "list", "skip", "restore"],
        Field(
            description="undo: morrow's last change. list: what can be undone. skip: keep the last change, "
            "to reach the one before. restore: the lines that `note` lost, whoever removed them."
        ),
    ] = "undo",
    note: Annotated[str | None, Field(description="For restore: a path such as memory/2026-05-16.md.")] = None,
) -> object:
    """Take back morrow's last change to the notes, or bring back lines that a note lost when it was overwritten."""
    if (action == "restore") != bool(note):
        raise MorrowError("`note` and action=restore go together. Call it again with both, or with neither.")
    if note:
        return journal.restore(ctx, note).as_json()
    if action == "undo":
        return journal.undo(ctx).as_json()
    return {"changes": journal.undoable(ctx)} if action == "list" else {"skipped": journal.skip(ctx)}


TOOLS = [
    Tool(agenda, read_only=True),
    Tool(boot, read_only=True),
    Tool(digest, read_only=True),
    Tool(answer, read_only=False),
    Tool(dismiss, read_only=False),
    Tool(keep, read_only=False),
    Tool(track, read_only=False, only_adds=True),
    Tool(update_item, read_only=False),
    Tool(undo, read_only=False),
]
