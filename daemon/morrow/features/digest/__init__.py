"""The morning digest: DIGEST.md for the agent, and the same in plain words for a notification.

`choice` picks the matters, `lines` words them, `numbers` numbers them and `layout` prints them.
"""

from dataclasses import replace
from typing import NamedTuple

from morrow.features.context import Context
from morrow.features.digest.choice import choose
from morrow.features.digest.layout import Digest, Line
from morrow.features.digest.lines import describe_matter, describe_problems
from morrow.features.digest.numbers import give_numbers, keep_numbers, numbered_on
from morrow.features.digest.remarks import find_remarks
from morrow.store.digest_file import MARKER_CHARS
from morrow.store.snapshot import Snapshot
from morrow.system.agents import tools_are_connected

__all__ = ["Digest", "Footer", "compose_digest"]

_UPKEEP_CHARS = 200


class Footer(NamedTuple):
    """What other features add at the digest's foot, the most important first."""

    warnings: list[str]  # each has a line
    upkeep: list[str]  # these share one line


def compose_digest(ctx: Context, snapshot: Snapshot, footer: Footer) -> Digest:
    """Return today's digest, cut to `digest_chars`. The numbers that it shows stand for the rest of the day."""
    settings, say = ctx.settings, snapshot.say
    choice = choose(snapshot, settings)
    remarks = find_remarks(ctx, snapshot, [matter.item for matter in choice.told])
    texts = {matter.item.id: describe_matter(matter, snapshot, remarks.get(matter.item.id)) for matter in choice.told}
    given = numbered_on(ctx.state, snapshot.today)
    digest = Digest(
        say=say,
        title=say("digest.title", date=snapshot.today.isoformat(), weekday=say.weekday(snapshot.today)),
        lines=[],
        counted=0,
        problems=describe_problems(snapshot, settings),
        warnings=footer.warnings,
        upkeep=_one_line(footer.upkeep),
        for_agent=say("digest.tools") if tools_are_connected() else "",
    )
    while True:
        numbered = zip(give_numbers(choice.told, given), choice.told, strict=True)
        lines = [Line(number, matter, texts[matter.item.id]) for number, matter in numbered]
        digest = replace(digest, lines=lines, counted=choice.counted)
        if len(digest.text) <= settings.digest_chars - MARKER_CHARS:
            break
        if shorter := _with_less_at_foot(digest):
            digest = shorter
        elif choice.told:
            choice = choose(snapshot, settings, most=len(choice.told) - 1)
        else:
            digest = replace(digest, problems=[say("digest.more_problems", count=len(snapshot.problems))])
            break
    keep_numbers(ctx.state, snapshot, {line.number: line.matter for line in digest.lines})
    return digest


def _one_line(upkeep: list[str]) -> str:
    line = "".join(upkeep[:1])
    for part in upkeep[1:]:
        if len(line) + len(part) <= _UPKEEP_CHARS:
            line = f"{line} {part}"
    return line


def _with_less_at_foot(digest: Digest) -> Digest | None:
    """Return the digest without its least important unnumbered line, or None if only one problem is left of those."""
    if digest.for_agent or digest.upkeep:
        return replace(digest, for_agent="", upkeep=digest.upkeep if digest.for_agent else "")
    if len(digest.problems) > 1:
        return replace(digest, problems=[*digest.problems[:-2], digest.say("digest.other_problems")])
    return replace(digest, warnings=digest.warnings[:-1]) if digest.warnings else None
