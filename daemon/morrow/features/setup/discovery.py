"""Finds a newcomer's workspaces, the notes in them that morrow does not read, and their agent's chat."""

import importlib.util
import json
import re
import zoneinfo
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from morrow.errors import MorrowError
from morrow.features.context import Context, configured_workspaces
from morrow.features.refresh import refresh
from morrow.model import Mark, NoteKind
from morrow.notes.reader import read_note
from morrow.settings import Settings
from morrow.system.agents.coding import ClaudeCode
from morrow.system.agents.openclaw import OpenClaw
from morrow.system.agents.openclaw_profile import all_profiles
from morrow.translation import tr
from morrow.workdays import checked_country

MOST_FILES_COUNTED = 5000
_PLACES_NAMED = 5
_OPEN_TASK = re.compile(r"\[[ /]\]|- (?:TODO|DOING|NOW|LATER) ")


class UnreadTasks(NamedTuple):
    message: str
    remedy: str


def find_workspaces(named: Path | None, settings: Settings, current: Path) -> list[Path]:
    """Return the owner's own choice, or else OpenClaw's workspaces, the current folder and Claude Code's memory."""
    if named or settings.workspaces:
        return [named.expanduser().resolve()] if named else configured_workspaces(settings)
    of_agents = (root for profile in all_profiles() for root in profile.workspaces())
    is_here = any((current / mark).exists() for mark in ("MEMORY.md", ".obsidian", "logseq/config.edn"))
    found = [*of_agents, *[current.resolve()] * is_here, *claude_memory_folders()]
    return [root for root in dict.fromkeys(found) if root.is_dir()]


def claude_memory_folders() -> list[Path]:
    """Return the folders in which Claude Code keeps its own memory of a project."""
    return sorted(index.parent.resolve() for index in ClaudeCode().folder.glob("projects/*/memory/MEMORY.md"))


def unread_tasks(ctx: Context) -> UnreadTasks | None:
    """Count the open tasks with a date in the Markdown files that are not read, and say how to include them."""
    workspace, today = ctx.workspace, ctx.clock.now().date()
    counts = Counter[str]()
    for path in workspace.list_notes().unread[:MOST_FILES_COUNTED]:
        if _OPEN_TASK.search(text := workspace.text(path)):
            _, mentions = read_note(
                path,
                text,
                kind=NoteKind.TOPIC,
                vocabulary=ctx.vocabulary,
                today=today,
                written=lambda _: today,
            )
            dated = (m for m in mentions if m.mark is Mark.OPEN and m.due and "due" in m.spans and not m.soft)
            counts.update(path for m in dated if m.spans["due"].line >= m.line and _OPEN_TASK.search(m.raw))
    if not counts:
        return None
    tops = Counter(path.partition("/")[0] for path in counts.elements())
    places = [place for place, _ in (counts if len(counts) <= _PLACES_NAMED else tops).most_common()]
    places = [re.sub(r"[\[*?]", r"[\g<0>]", place) for place in places] if len(places) <= 3 * _PLACES_NAMED else ["*"]
    include, first = json.dumps([*ctx.settings.include, *places], ensure_ascii=False), counts.most_common(1)[0][0]
    tasks = counts.total()
    return UnreadTasks(
        tr("{tasks} dated tasks lie in files that are not read, such as {first}", tasks=tasks, first=first)
        if tasks > 1
        else tr("1 dated task lies in {first}, which is not read", first=first),
        tr("To read them, set `include = {include}` in the settings. `exclude` stops this message.", include=include),
    )


def likely_zone(ctx: Context) -> str | None:
    """Return None unless the machine runs on UTC and no zone is set. Then return the zone to suggest, if any."""
    if "timezone" in ctx.settings.model_fields_set or ctx.clock.now().tzname() != "UTC":
        return None
    say = refresh(ctx).say
    return "Asia/Shanghai" if say.language == "zh" and not say.traditional else ""


def zone_named(words: str) -> str | None:
    """Return the time zone that has this name or city, in any letter case."""
    wanted = "/" + words.strip().lower().replace(" ", "_")
    return min(
        (zone for zone in zoneinfo.available_timezones() if f"/{zone.lower()}".endswith(wanted)), key=len, default=None
    )


def likely_country(ctx: Context) -> str | None:
    """Return the country to suggest for `holidays`, unless the owner has set that.

    It is the time zone's. A server's zone is often UTC, and there Chinese notes suggest China.
    """
    if "holidays" in ctx.settings.model_fields_set:
        return None
    zone = re.escape(str(ctx.clock.now().tzinfo))
    if listed := re.search(rf"(?m)^([A-Z]{{2}})\t\S+\t{zone}(?!\S)", _zone_table()):
        with suppress(ValueError):
            return checked_country(listed[1])
    say = refresh(ctx).say
    return "CN" if say.language == "zh" and not say.traditional else None


def _zone_table() -> str:
    """Return the time zone database's list of zones by country. Windows has it only in the `tzdata` package."""
    packaged = importlib.util.find_spec("tzdata")
    folders = [*zoneinfo.TZPATH, *(f"{at}/zoneinfo" for at in (packaged and packaged.submodule_search_locations) or ())]
    tables = (Path(folder, "zone.tab") for folder in folders)
    return next((table.read_text(encoding="utf-8") for table in tables if table.exists()), "")


def place_for_workspace() -> Path:
    """Return where a new workspace should go."""
    openclaw = OpenClaw()
    return openclaw.profile.workspaces()[0] if openclaw.is_present() else Path.home().resolve() / "agent-notes"


def owner_chat(agents: Sequence[object]) -> tuple[OpenClaw, str, str] | None:
    """Return an OpenClaw that can send, with the channel and the one person that it talks to there."""
    for agent in agents:
        with suppress(MorrowError, OSError):  # connecting it tells of a config that cannot be read
            if isinstance(agent, OpenClaw) and agent.has_program() and (chat := agent.profile.owner_chat()):
                return agent, *chat
    return None
