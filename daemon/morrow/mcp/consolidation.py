"""Tools for the weekly proposal."""

from typing import Annotated

from pydantic import Field

from morrow.errors import MorrowError
from morrow.features.consolidation import answers
from morrow.features.consolidation.proposal import Proposal
from morrow.features.context import Context
from morrow.masking import mask
from morrow.mcp.tool import Tool

_LONGEST_DIFF = 4000  # an archive's diff would fill the agent's context with what is to leave it
_IDS = "Ids of changes or of their entries; `all` stands for the rest."
Since = Annotated[str | None, Field(description="Read the notes from this day on, such as 2026-05-01. Seldom needed.")]


def proposal(ctx: Context, since: Since = None) -> object:
    """Read what morrow proposes to keep in MEMORY.md, projects and lessons from the latest notes. Changes nothing."""
    return _shown(answers.read_proposal(ctx, answers.read_since(ctx, since)))


def answer_proposal(
    ctx: Context,
    reword: Annotated[
        dict[str, str] | None, Field(description="New `text` by entry id. Alone, it only returns the new proposal.")
    ] = None,
    apply: Annotated[list[str] | None, Field(description=f"What the owner agreed to. {_IDS}")] = None,
    reject: Annotated[list[str] | None, Field(description="What the owner never wants proposed again.")] = None,
    keep: Annotated[list[str] | None, Field(description="Stale entries to track. Applying one drops it.")] = None,
    since: Since = None,
) -> object:
    """Reword entries of the proposal, or pass on the owner's answer to it. Ask the owner before applying."""
    if not (reword or apply or reject or keep):
        raise MorrowError("There is no answer in this call. Give `reword`, `apply`, `reject` or `keep`.")
    day = answers.read_since(ctx, since)
    reworded = [answers.reword(ctx, entry, wording, day) for entry, wording in (reword or {}).items()]
    if not (apply or reject or keep):
        return _shown(reworded[-1])
    outcome = answers.answer(ctx, answers.Answers(apply or (), reject or (), keep or ()), day)
    edits = [{"path": edit.path, "diff": _cut(edit.diff)} for edit in outcome.change.edits]
    return outcome.as_json() | {"edits": edits}


def _shown(found: Proposal) -> dict[str, object]:
    changes = [change.as_json() | {"diff": _cut(change.diff)} for change in found.changes]
    for change in changes:
        del change["sources"]  # each entry has its own
    return found.as_json() | {"changes": changes}


def _cut(diff: str) -> str:
    diff = mask(diff)
    return diff if len(diff) <= _LONGEST_DIFF else f"{diff[:_LONGEST_DIFF]}\n… `morrow consolidate --json` has the rest"


TOOLS = [Tool(proposal, read_only=True), Tool(answer_proposal, read_only=False)]
