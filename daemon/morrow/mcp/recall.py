"""Defines the tools that bring back what the notes say, and the one that records a lesson."""

from typing import Annotated, Literal

from pydantic import Field

from morrow.errors import MorrowError
from morrow.features import search as finding
from morrow.features.about import portray
from morrow.features.context import Context
from morrow.features.decisions import list_decisions
from morrow.features.lessons.check import check_text
from morrow.features.lessons.record import record_lesson
from morrow.features.projects import find_project, list_projects
from morrow.mcp.tool import Tool

Kind = Literal[
    "daily", "memory", "project", "lessons", "handoff", "tasks", "topic", "profile", "transcript", "generated"
]
MOST_DECISIONS = 50  # the latest


def search(
    ctx: Context,
    query: Annotated[str, Field(description="A question or a few words. It may name a time: last week, 三月.")],
    limit: Annotated[int, Field(ge=1, le=1000, description="The most passages.")] = 10,
    since: Annotated[str | None, Field(description="Only notes dated from then on: 2026-03-01, March.")] = None,
    until: Annotated[str | None, Field(description="Only notes dated up to then.")] = None,
    kind: Annotated[Kind | None, Field(description="Only notes of this kind.")] = None,
) -> object:
    """Find the few lines that answer a question in all the owner's notes, old ones and chats included, best first."""
    return finding.search(ctx, query, finding.Scope.read(ctx, limit, since, until, [kind] if kind else [])).as_json()


def recall(
    ctx: Context,
    what: Annotated[
        Literal["project", "decisions", "about", "check"],
        Field(
            description="project: how one stands, or all of them. decisions: what was decided, when and why. "
            "about: what the notes say of the owner. check: the rules and past lessons that a plan touches."
        ),
    ],
    text: Annotated[
        str, Field(description="The project's name, the decisions' subject, or the plan to check. Needed for check.")
    ] = "",
) -> object:
    """Look up a project's status, past decisions or the owner's profile, or check a plan against past mistakes."""
    if what == "check":
        if not text.strip():
            raise MorrowError("check needs the plan. Call it again with `text`.")
        return check_text(ctx, text).as_json()
    if what == "decisions":
        found = list_decisions(ctx, text)
        latest = [entry.as_json() for entry in found[-MOST_DECISIONS:]]
        return {"decisions": latest, "not_listed": len(found) - len(latest)}
    if what == "about":
        return portray(ctx)
    if text.strip():
        return find_project(ctx, text.strip()).as_json()
    return {"projects": [status.brief_json() for status in list_projects(ctx)]}


def lesson(
    ctx: Context,
    title: Annotated[str, Field(description="What went wrong, in a few words and in the owner's language.")],
    triggers: Annotated[list[str], Field(description="Short phrases that someone about to repeat it would say.")],
    situation: Annotated[str, Field(description="What happened.")] = "",
    lesson: Annotated[str, Field(description="What it taught.")] = "",
    advice: Annotated[str, Field(description="What to do next time.")] = "",
    category: Annotated[str, Field(description="The heading to put it under.")] = "",
) -> object:
    """Record a mistake and its lesson, so that a later message with one of its triggers brings a warning."""
    parts = {"situation": situation, "lesson": lesson, "advice": advice, "category": category}
    return record_lesson(ctx, title, triggers, **parts).as_json()


TOOLS = [Tool(search, read_only=True), Tool(recall, read_only=True), Tool(lesson, read_only=False, only_adds=True)]
