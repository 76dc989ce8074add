"""The tool with which the agent itself answers a review."""

import json
from typing import Annotated, Any

from pydantic import Field

from morrow.features.context import Context
from morrow.features.review.actions import review_prompt, take_answer
from morrow.mcp.tool import Tool


def review(
    ctx: Context,
    answer: Annotated[
        dict[str, Any] | str | None, Field(description="The JSON object that the prompt asks for.")
    ] = None,
) -> object:
    """Read the notes' new lines for the morning digest: call it bare for the prompt, then again with your answer."""
    if not answer:
        prompt = review_prompt(ctx)
        return f"{prompt}\nPass it to this tool as `answer`." if prompt else "Nothing is new since the last review."
    return take_answer(ctx, answer if isinstance(answer, str) else json.dumps(answer, ensure_ascii=False))


TOOLS = [Tool(review, read_only=False, only_adds=True)]
