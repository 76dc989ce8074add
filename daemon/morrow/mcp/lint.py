"""Defines the tool that checks the notes."""

from typing import Annotated

from pydantic import Field

from morrow.features.context import Context
from morrow.features.lint import check
from morrow.features.refresh import refresh
from morrow.mcp.tool import Tool


def lint(
    ctx: Context, limit: Annotated[int, Field(ge=1, le=1000, description="The most findings to list.")] = 30
) -> object:
    """List what to mend in the notes (size, stale or vague lines, secrets), gravest first, with line and remedy."""
    problems = check.lint(ctx, refresh(ctx)).problems
    return {"problems": problems[:limit], "not_listed": len(problems[limit:])}


TOOLS = [Tool(lint, read_only=True)]
