"""What `setup` says when it offers reviews, and the settings that turn them on."""

from collections.abc import Sequence
from statistics import median
from typing import NamedTuple

from morrow.features.context import Context
from morrow.features.refresh import refresh
from morrow.features.review.prompt import MOST_CHARS, estimate_tokens
from morrow.model import NoteKind
from morrow.store.versions import Versions
from morrow.system.agents.agent import Agent
from morrow.system.assistant import has_model, recipient
from morrow.translation import tr

_NOTES_MEASURED = 14
_OTHER_TOKENS = 400  # the open matters and the line numbers
_USUAL_NOTE_TOKENS = 800


class Offer(NamedTuple):
    """The words of the offer, and the settings to save if the owner takes it."""

    explanation: str
    settings: dict[str, bool | str]


def offer_reviews(ctx: Context, agents: Sequence[Agent]) -> Offer | None:
    """Return the offer, by the configured model or else one of `agents`. None if the owner has already chosen."""
    assistant = ctx.settings.assistant
    if "review" in assistant.model_fields_set:
        return None
    settings: dict[str, bool | str] = {"assistant.review": True}
    if not has_model(assistant) and (agent := next((each for each in agents if each.has_program()), None)):
        settings["assistant.agent"] = agent.name
        assistant = assistant.model_copy(update={"agent": agent.name})
    explanation = tr(
        "A model reads notes far better than rules do. Once a day morrow can send {recipient} the new lines of your "
        "dated notes, MEMORY.md, lessons and profile files, and the titles of what is open. Secrets that it recognises "
        "are masked. That is about {tokens:,} tokens a day, and up to {most:,} characters a day while it catches up. "
        "The model edits nothing. assistant.review = false stops the reviews and sets their verdicts aside, but "
        "cannot recall what was sent.",
        recipient=recipient(assistant),
        tokens=_daily_tokens(ctx),
        most=MOST_CHARS,
    )
    if "assistant.agent" in settings:
        explanation += "\n" + tr(
            "This also sets assistant.agent, so `morrow wrapup` sends its lines to that model until you remove it."
        )
    return Offer(explanation, settings)


def _daily_tokens(ctx: Context) -> int:
    """Return the size of a usual prompt, going by the latest daily notes."""
    snapshot, versions = refresh(ctx), Versions(ctx.state)
    notes = snapshot.notes_of(NoteKind.DAILY)[-_NOTES_MEASURED:]
    sizes = [estimate_tokens((versions.latest(note.path) or "")[:MOST_CHARS]) for note in notes]
    instructions = estimate_tokens(snapshot.say("review.instructions", today="", code=""))
    return round(int(median(sizes or [_USUAL_NOTE_TOKENS])) + instructions + _OTHER_TOKENS, -2)
