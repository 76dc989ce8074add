"""What a fresh conversation needs, within a budget."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime, time, timedelta
from enum import IntEnum
from itertools import accumulate, pairwise, takewhile
from pathlib import Path
from typing import NamedTuple

from morrow.errors import MorrowError
from morrow.features.context import Context
from morrow.features.publishing import current_digest, publish_digest
from morrow.features.refresh import refresh
from morrow.masking import mask, printable
from morrow.model import NoteKind
from morrow.notes.text.folding import fold
from morrow.notes.text.vocabulary import Vocabulary
from morrow.store.facts import Fact
from morrow.store.moments import last_moment, record_moment
from morrow.store.snapshot import Snapshot
from morrow.store.workspace import DIGEST_NAME
from morrow.system.agents import receipts_folder
from morrow.wording import Wording, shorten

BUDGET = 6000
_FIRST_SHARE = 6  # each part keeps this fraction of the budget before the next one is shortened
_LEAST_EXCERPT = 150  # anything shorter is a title and no more
_PLACES_NAMED = 8
_LINE_WIDTH = 200
_LONG_WEEKEND = 4  # days; with no note of yesterday, the latest within them stands in
_LONGEST_KEPT = timedelta(hours=1)
_EARLIER_BOOT = Fact("booted", datetime)  # where states of format 3 have it

_TITLE = re.compile(r"#.*|.{1,80}[:：][* ]*")
_BARS = re.compile(r"[=＝﹦⁼₌═](?:[\u200b-\u200f\u2060\ufeff]*[=＝﹦⁼₌═]){2,}")


class Hold(IntEnum):
    """How firmly a part keeps its room. The first gives way first."""

    YESTERDAY = 0
    TODAY = 1
    MEMORY = 2
    SOUL = 3
    USER = 4
    HANDOFF = 5
    STEPS = 6


@dataclass(frozen=True)
class Part:
    """One note, or an excerpt of it, under a title."""

    hold: Hold
    path: str
    title: str
    lines: list[str]
    cut: bool = False
    rules: frozenset[int] = frozenset()  # the positions of the lines that are kept before any other

    @property
    def is_cut_at_one_place(self) -> bool:
        return self.hold > Hold.TODAY and not self.rules

    @property
    def text(self) -> str:
        body = "\n".join(self.lines).strip("\n")
        return f"{_frame(self.title)}\n{_without_frames(body)}" if body else ""


class Boot(NamedTuple):
    """An agent's boot text, and what it depends on besides the settings and the state."""

    text: str
    made: datetime
    until: datetime | None  # when time alone may change it; None if it must not be kept at all
    files: list[str | Path]


def boot_context(
    ctx: Context, snapshot: Snapshot, budget: int = BUDGET, *, lasting_files: bool = True, brief: str = ""
) -> str:
    """Return the digest and the notes to boot with, masked.

    Without `lasting_files`, SOUL.md, USER.md and MEMORY.md are left to an agent that loads them itself.
    """
    digest = _without_frames(mask(current_digest(ctx, snapshot).text).rstrip())
    parts = [part for part in _parts(ctx, snapshot, lasting_files) if part.text]
    return fit("\n\n".join(filter(None, [brief, digest])), parts, budget, snapshot.say)


def boot_agent(ctx: Context, agent: str) -> Boot:
    """Return the standing brief with the boot context. It also writes the digest, for a boot that runs out of time."""
    snapshot, root = refresh(ctx), ctx.workspace.root
    if snapshot.recorded:
        record_moment(ctx.state.folder, f"booted-{agent}", snapshot.now.timestamp())
        with suppress(MorrowError):
            publish_digest(ctx, snapshot)
    say = snapshot.say
    review = [say("brief.review")] if ctx.settings.assistant.review else []
    brief = "\n".join([say("brief.text", root=root), *review, "", say("brief.source", root=root)])
    text = boot_context(ctx, snapshot, lasting_files=agent != "openclaw", brief=brief)
    listing = ctx.workspace.list_notes()
    unread = [problem.path for problem in listing.problems if problem.path]
    files: list[str | Path] = [
        *listing.notes,
        *listing.folders,
        *listing.sources,
        *unread,
        DIGEST_NAME,
        receipts_folder(),
    ]
    is_final = not (snapshot.unsettled or snapshot.outdated)
    return Boot(text, snapshot.now, _next_change(ctx, snapshot.now) if is_final else None, files)


def _next_change(ctx: Context, now: datetime) -> datetime:
    """Return when the digest may next change with the clock alone: in the evening, or at midnight."""
    evening = datetime.combine(now.date(), ctx.settings.schedule.evening or time(), now.tzinfo)
    midnight = datetime.combine(now.date() + timedelta(1), time(), now.tzinfo)
    return min(moment for moment in (evening, midnight, now + _LONGEST_KEPT) if moment > now)


def prepare_first_boot(ctx: Context) -> bool:
    """Read the workspace, which may take longer than a hook waits, and return whether that wrote the digest."""
    snapshot = refresh(ctx)
    with suppress(MorrowError):  # `doctor` tells of a digest that cannot be written
        return snapshot.recorded and publish_digest(ctx, snapshot)
    return False


def last_boot(ctx: Context, agent: str) -> datetime | None:
    """Return when the agent's hook last ran."""
    if moment := last_moment(ctx.state.folder, f"booted-{agent}"):
        return datetime.fromtimestamp(moment, ctx.clock.now().tzinfo)
    return _EARLIER_BOOT.of(agent).get(ctx.state)


def fit(head: str, parts: list[Part], budget: int, say: Wording) -> str:
    """Return the head and the parts within a budget. Every part is shortened before any is left out.

    The head is never cut, so only a budget that is too small for it is exceeded.
    """
    fitted = list(parts)
    order = sorted(range(len(parts)), key=lambda number: parts[number].hold)
    for least in (max(budget // _FIRST_SHARE, 2 * _LEAST_EXCERPT), 2 * _LEAST_EXCERPT, 0):
        for number in order:
            if len(text := _joined(head, fitted, say)) <= budget:
                return text
            whole = parts[number]
            if len(whole.text) <= least:
                continue
            # An excerpt of one line shows how much room the title and the foot's mention take.
            fitted[number] = replace(whole, lines=["…"], cut=True)
            room = budget - len(_joined(head, fitted, say)) - len(str(len(whole.lines)))
            lines = _excerpt(whole, max(room, least))
            if lines == whole.lines:
                fitted[number] = whole
            else:
                fitted[number] = replace(whole, lines=lines if sum(map(len, lines)) >= _LEAST_EXCERPT else [], cut=True)
    return _joined(head, fitted, say)


def _excerpt(part: Part, room: int) -> list[str]:
    """Return a part's rules and first lines, or the first of each section in a daily note, whose end matters too."""
    if part.is_cut_at_one_place:
        lines = part.lines[: _count_within(part.lines, room)]
        fences = [number for number, line in enumerate(lines) if line.lstrip().startswith("```")]
        lines = lines[: fences[-1]] if len(fences) % 2 else lines
        while lines and lines != part.lines and (not lines[-1].strip(" -") or _TITLE.fullmatch(lines[-1])):
            lines.pop()
        return lines
    ranked, depth, seen = [], 0, set[str]()
    for number, line in enumerate(part.lines):
        if line.strip(" -") and (line not in seen or line.startswith("#")) and not line.lstrip().startswith("```"):
            seen.add(line)
            depth = 0 if line.startswith("#") else depth + (not _TITLE.fullmatch(line))
            rank = number not in part.rules if part.rules else max(depth, 1)
            ranked.append((rank, number, line[: _LINE_WIDTH - 1] + "…" if len(line) > _LINE_WIDTH else line))
    ranked.sort()
    chosen = sorted(ranked[: _count_within([line for *_, line in ranked], room)], key=lambda entry: entry[1])
    # A title stays only with the line that follows it.
    kept: list[str] = []
    wanted = {number for _, number, _ in chosen}
    following = dict(pairwise(sorted(number for _, number, _ in ranked)))
    for _, number, line in reversed(chosen):
        if _TITLE.fullmatch(line) and not (kept if line.startswith("#") else following.get(number) in wanted):
            wanted.remove(number)
        else:
            kept.append(line)
    return kept[::-1]


def _rule_lines(lines: list[str], vocabulary: Vocabulary) -> frozenset[int]:
    """Return the positions of the standing rules, each with its heading."""
    rules, found, heading = vocabulary.matcher("consolidation.rules"), set[int](), 0
    for number, line in enumerate(lines):
        if line.startswith("#"):
            heading = number
        elif line.strip() and rules.search(fold(f"{lines[heading][:_LINE_WIDTH]} {line[:_LINE_WIDTH]}")):
            found |= {heading, number}
    return frozenset(found)


def _count_within(lines: list[str], room: int) -> int:
    sizes = accumulate(len(_without_frames(line)) + 1 for line in lines)
    return sum(1 for _ in takewhile(lambda used: used <= room, sizes))


def _joined(head: str, parts: list[Part], say: Wording) -> str:
    places = {part.path: _missing(part, say) for part in parts if part.cut and part.hold is not Hold.STEPS}
    named = [*places.values()][:_PLACES_NAMED] + ["…"] * (len(places) > _PLACES_NAMED)
    foot = _frame(say("boot.left_out", places=say("item.comma").join(named))) if places else ""
    return "\n\n".join(filter(None, [head, *(part.text for part in parts), foot]))


def _missing(part: Part, say: Wording) -> str:
    if not part.lines:
        return part.path
    return say("boot.rest" if part.is_cut_at_one_place else "boot.part", path=part.path, line=len(part.lines) + 1)


def _frame(title: str) -> str:
    """Return a line of morrow's own, which stands between the notes."""
    return f"=== {_without_frames(' '.join(title.split()))} ==="


def _without_frames(text: str) -> str:
    """Return note text in which no line can pass for one of morrow's own, since those alone have runs of three `=`."""
    return _BARS.sub("==", text)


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
    if handoff := snapshot.latest_handoff:
        yield part(Hold.HANDOFF, handoff.path, "handoff")
        yield Part(Hold.STEPS, handoff.path, say("boot.steps"), _unfinished_steps(snapshot, handoff.path))
    if lasting_files and snapshot.memory:
        memory = part(Hold.MEMORY, snapshot.memory.path)
        yield replace(memory, rules=_rule_lines(memory.lines, ctx.vocabulary))


def _masked_lines(text: str) -> list[str]:
    return printable(mask(re.sub(r"\r\n?", "\n", text))).removesuffix("\n").split("\n")


def _unfinished_steps(snapshot: Snapshot, path: str) -> list[str]:
    """Return a handoff's steps as they stand today. A later note may have finished one that it still shows as open."""
    steps = {mention.line: item for item in snapshot.live_items for mention in item.mentions if mention.path == path}
    return [f"- {shorten(item.text, _LINE_WIDTH)} ({item.id})" for _, item in sorted(steps.items())]
