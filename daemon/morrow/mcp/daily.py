"""Tools for the day's log and for handoffs."""

from typing import Annotated, Literal

from pydantic import Field

from morrow.features.context import Context
from morrow.features.daily import log as daily
from morrow.features.daily.handoff import hand_off, read_request
from morrow.features.daily.wrapup import Answer, draft_day, save_day
from morrow.mcp.tool import Tool
from morrow.notes.edits.house_style import Section

_SectionName = Literal["decision", "progress", "problem", "changed", "agreement", "followup", "other"]
_Lines = list[str] | None


def log(
    ctx: Context,
    text: Annotated[str, Field(description="One line in the owner's language. Give a decision's reason too.")],
    section: Annotated[_SectionName | None, Field(description="By default the wording decides.")] = None,
) -> object:
    """Write a decision, agreement, problem, result, changed plan or follow-up into today's note, as it comes up."""
    return daily.log(ctx, text, Section(section) if section else None).as_json()


def wrapup(
    ctx: Context,
    lines: Annotated[_Lines, Field(description="What happened, one thing each, in the owner's own words.")] = None,
    save: Annotated[bool, Field(description="False only drafts. Save once the owner has agreed to the draft.")] = False,
    sections: Annotated[
        dict[str, _SectionName] | None, Field(description="For a line that the draft put in the wrong section.")
    ] = None,
    follow_ups: Annotated[
        dict[str, Answer] | None,
        Field(description="By id, the owner's answer on each of the draft's follow-ups. Others stay as they are."),
    ] = None,
    date: Annotated[str | None, Field(description="A missed day, such as yesterday or 2026-05-16.")] = None,
) -> object:
    """Draft the day's log from rough lines and what morrow saw, then call it again with save=true to close the day.

    The draft lists unfinished follow-ups: ask the owner whether each is done, carried over or dropped.
    """
    chosen = {line: Section(name) for line, name in (sections or {}).items()}
    # The caller is a model already, and the owner's assistant may be this very one.
    draft = draft_day(ctx, "\n".join(lines or ()), date, sections=chosen, assisted=False)
    return save_day(ctx, draft, follow_ups).as_json() if save else draft.as_json()


def handoff(
    ctx: Context,
    task: Annotated[str, Field(description="Its name. Unfinished steps of its last handoff are carried over.")],
    next: Annotated[_Lines, Field(description="Next steps, each with P0, P1 or P2, a place and an estimate.")] = None,
    done: Annotated[_Lines, Field(description="What was done. A step named here is not carried over.")] = None,
    decisions: Annotated[_Lines, Field(description="What was decided, and why.")] = None,
    files: Annotated[_Lines, Field(description="Changed files outside the workspace.")] = None,
    status: Annotated[str | None, Field(description="Such as Blocked.")] = None,
    progress: Annotated[str | None, Field(description="Such as 60%.")] = None,
) -> object:
    """Leave a note for your next conversation. Call it before the context fills, or when work stops half done."""
    fields = {
        "next": next,
        "done": done,
        "decisions": decisions,
        "files": files,
        "status": status,
        "progress": progress,
    }
    given: dict[str, object] = {name: value for name, value in fields.items() if value}
    return hand_off(ctx, read_request("", {"task": task, **given})).as_json()


TOOLS = [
    Tool(log, read_only=False, only_adds=True),
    Tool(wrapup, read_only=False),
    Tool(handoff, read_only=False, only_adds=True),
]
