"""What a fresh conversation needs, within a budget."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from enum import IntEnum
from itertools import accumulate, takewhile

from morrow.errors import MorrowError
from morrow.features.context import Context
from morrow.features.daily.handoff import latest_handoff
from morrow.features.publishing import current_digest, publish_digest
from morrow.features.refresh import refresh
from morrow.masking import mask, printable
from morrow.model import NoteKind
from morrow.notes.markdown.outline import split_lines
from morrow.store.facts import Fact
from morrow.store.snapshot import Snapshot
from morrow.wording import Wording, shorten

BOOTED = Fact("booted", datetime)
BUDGET = 6000
_LEAST_EXCERPT = 150  # anything shorter is a title and no more
_PLACES_NAMED = 8
_STEP_WIDTH = 200
_LONG_WEEKEND = 4  # days; with no note of yesterday, the latest within them stands in


class Hold(IntEnum):
    """The first gives way first."""

    YESTERDAY = 0
    TODAY = 1
    MEMORY = 2
    SOUL = 3
    USER = 4
    HANDOFF = 5
    STEPS = 6


@dataclass(frozen=True)
class Part:
    hold: Hold
    path: str
    title: str
    lines: list[str]
    cut: bool = False

    @property
    def text(self) -> str:
        body = "\n".join(self.lines).strip("\n")
        return f"=== {self.title} ===\n{body}" if body else ""


def boot_context(
    ctx: Context, snapshot: Snapshot, budget: int = BUDGET, *, lasting_files: bool = True, brief: str = ""
) -> str:
    """Masked. Without `lasting_files`, SOUL.md, USER.md and MEMORY.md are left to an agent that loads them itself."""
    head = "\n\n".join(filter(None, [brief, mask(current_digest(ctx, snapshot).text).rstrip()]))
    parts = [part for part in _parts(ctx, snapshot, lasting_files) if part.text]
    return fit(head, parts, budget, snapshot.say)


def boot_agent(ctx: Context, agent: str) -> str:
    """With the standing brief. It leaves a digest behind, for a later boot that runs out of time."""
    snapshot = refresh(ctx)
    if snapshot.recorded:
        BOOTED.of(agent).set(ctx.state, snapshot.now)
        with suppress(MorrowError):
            publish_digest(ctx, snapshot)
    say, root = snapshot.say, ctx.workspace.root
    review = [say("brief.review")] if ctx.settings.assistant.review else []
    brief = "\n".join([say("brief.text", root=root), *review, "", say("brief.source", root=root)])
    return boot_context(ctx, snapshot, lasting_files=agent != "openclaw", brief=brief)


def prepare_first_boot(ctx: Context) -> bool:
    """The first reading of a workspace may take longer than a hook waits. Whether it wrote the digest."""
    snapshot = refresh(ctx)
    with suppress(MorrowError):  # `doctor` tells of a digest that cannot be written
        return snapshot.recorded and publish_digest(ctx, snapshot)
    return False


def last_boot(ctx: Context, agent: str) -> datetime | None:
    return BOOTED.of(agent).get(ctx.state)


def fit(head: str, parts: list[Part], budget: int, say: Wording) -> str:
    """The head is never cut, so only a budget that is too small for it is exceeded."""
    parts = list(parts)
    for number in sorted(range(len(parts)), key=lambda number: parts[number].hold):
        if len(_joined(head, parts, say)) <= budget:
            break
        whole = parts[number]
        parts[number] = replace(whole, lines=[], cut=True)
        # The title comes back with an excerpt, and the foot then names a line.
        frame = len(f"\n\n=== {whole.title} ===\n") + len(say("boot.rest", path="", line=len(whole.lines)))
        excerpt = _first_lines(whole.lines, budget - len(_joined(head, parts, say)) - frame)
        if sum(map(len, excerpt)) >= _LEAST_EXCERPT:
            parts[number] = replace(whole, lines=excerpt, cut=True)
    return _joined(head, parts, say)


def _first_lines(lines: list[str], room: int) -> list[str]:
    return lines[: sum(1 for _ in takewhile(lambda used: used <= room, accumulate(len(line) + 1 for line in lines)))]


def _joined(head: str, parts: list[Part], say: Wording) -> str:
    places = {
        part.path: say("boot.rest", path=part.path, line=len(part.lines) + 1) if part.lines else part.path
        for part in parts
        if part.cut and part.hold is not Hold.STEPS
    }
    named = [*places.values()][:_PLACES_NAMED] + ["…"] * (len(places) > _PLACES_NAMED)
    foot = say("boot.left_out", places=say("item.comma").join(named)) if places else ""
    return "\n\n".join(filter(None, [head, *(part.text for part in parts), foot]))


def _parts(ctx: Context, snapshot: Snapshot, lasting_files: bool) -> Iterator[Part]:
    say = snapshot.say

    def part(hold: Hold, path: str, label: str = "") -> Part:
        title = say(f"boot.{label}", path=path) if label else path
        return Part(hold, path, title, _masked_lines(ctx.workspace.text(path)))

    if lasting_files:
        for hold in (Hold.SOUL, Hold.USER):
            yield from (part(hold, path) for path in snapshot.notes if path.upper() == f"{hold.name}.MD")
    ages = {note.path: (snapshot.today - note.day).days for note in snapshot.notes_of(NoteKind.DAILY) if note.day}
    yield from (part(Hold.TODAY, path, "today") for path, age in ages.items() if age == 0)
    last = min((age for age in ages.values() if 0 < age <= _LONG_WEEKEND), default=None)
    label = "yesterday" if last == 1 else "earlier"
    yield from (part(Hold.YESTERDAY, path, label) for path, age in ages.items() if age == last)
    if handoff := latest_handoff(snapshot):
        yield part(Hold.HANDOFF, handoff.path, "handoff")
        yield Part(Hold.STEPS, handoff.path, say("boot.steps"), _unfinished_steps(snapshot, handoff.path))
    if lasting_files and snapshot.memory:
        yield part(Hold.MEMORY, snapshot.memory.path)


def _masked_lines(text: str) -> list[str]:
    return split_lines(printable(mask(re.sub(r"\r\n?", "\n", text))))


def _unfinished_steps(snapshot: Snapshot, path: str) -> list[str]:
    """As they stand today: a later note may have finished a step that the handoff still shows as open."""
    steps = {mention.line: item for item in snapshot.live_items for mention in item.mentions if mention.path == path}
    return [f"- {shorten(item.text, _STEP_WIDTH)} ({item.id})" for _, item in sorted(steps.items())]
