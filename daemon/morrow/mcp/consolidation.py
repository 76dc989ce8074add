"""Defines the tools for the weekly proposal."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from morrow.errors import MorrowError
from morrow.features.consolidation import answers
from morrow.features.consolidation.proposal import Proposal, ProposedChange
from morrow.features.context import Context
from morrow.masking import mask
from morrow.mcp.tool import Tool

_LONGEST_DIFF = 1000  # an archive's diff would fill the agent's context with what is to leave it
_LONGEST_ASKED_FOR = 30_000
_MOST_SOURCES = 5
_IDS = "Ids of changes or of their entries; `all` stands for the rest."
Since = Annotated[str | None, Field(description="Read the notes from this day on, such as 2026-05-01. Seldom needed.")]


def proposal(
    ctx: Context,
    change: Annotated[str | None, Field(description="The id of one change, to read it in full.")] = None,
    since: Since = None,
) -> object:
    """Read what morrow proposes to keep in MEMORY.md, projects and lessons from the latest notes. Changes nothing."""
    found = answers.read_proposal(ctx, answers.read_since(ctx, since))
    if change is None:
        return _shown(found, map(_briefly, found.changes))
    if chosen := _having(found, [change]):
        return _shown(found, map(_in_full, chosen))
    raise MorrowError(
        f"The proposal has no change {change!r}. Call `proposal` with no `change` to see it as it is now."
    )


def answer_proposal(
    ctx: Context,
    reword: Annotated[
        dict[str, str] | None, Field(description="New `text` by entry id. Alone, it only returns their changes.")
    ] = None,
    apply: Annotated[list[str] | None, Field(description=f"What the owner agreed to. {_IDS}")] = None,
    reject: Annotated[list[str] | None, Field(description="What the owner never wants proposed again.")] = None,
    keep: Annotated[list[str] | None, Field(description="Stale entries to track. Applying one by id drops it.")] = None,
    since: Since = None,
) -> object:
    """Reword entries of the proposal, or pass on the owner's answer to it. Ask the owner before applying."""
    if not (reword or apply or reject or keep):
        raise MorrowError("There is no answer in this call. Give `reword`, `apply`, `reject` or `keep`.")
    day = answers.read_since(ctx, since)
    reworded = [answers.reword(ctx, entry, wording, day) for entry, wording in (reword or {}).items()]
    if not (apply or reject or keep):
        return _shown(reworded[-1], map(_briefly, _having(reworded[-1], reword or ())))
    outcome = answers.answer(ctx, answers.Answers(apply or (), reject or (), keep or ()), day)
    edits = [{"path": edit.path, "diff": _cut(edit.diff, _LONGEST_DIFF)} for edit in outcome.change.edits]
    return outcome.as_json() | {"edits": edits}


def _having(found: Proposal, ids: Iterable[str]) -> list[ProposedChange]:
    wanted = {name.strip().lower() for name in ids}
    return [it for it in found.changes if wanted & {it.id, *(entry.id for entry in it.entries)}]


def _shown(found: Proposal, changes: Iterable[dict[str, object]]) -> dict[str, object]:
    """Return the proposal with these changes. Their sources are left out, since each entry has its own."""
    shown = [{name: value for name, value in change.items() if name != "sources"} for change in changes]
    staying = [replace(part, sources=part.sources[:_MOST_SOURCES]) for part in found.staying]
    return found.as_json() | {"changes": shown, "staying": staying}


def _briefly(change: ProposedChange) -> dict[str, object]:
    entries = [replace(entry, sources=entry.sources[:_MOST_SOURCES]) for entry in change.entries]
    diff = _cut(change.diff, _LONGEST_DIFF, f" `proposal` with change={change.id} has the rest")
    return change.as_json() | {"entries": entries, "diff": diff}


def _in_full(change: ProposedChange) -> dict[str, object]:
    """Return the change with its whole diff. What goes to the archive is shown once, as it leaves."""
    diff = change.edits[0].diff if change.topic.makes_room else change.diff
    return change.as_json() | {"diff": _cut(diff, _LONGEST_ASKED_FOR)}


def _cut(diff: str, longest: int, hint: str = "") -> str:
    diff = mask(diff)
    return diff if len(diff) <= longest else f"{diff[:longest]}\n…{hint}"


TOOLS = [Tool(proposal, read_only=True), Tool(answer_proposal, read_only=False)]
