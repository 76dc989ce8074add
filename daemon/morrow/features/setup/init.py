"""Makes a workspace from morrow's templates. Whatever is there already stays as it is."""

import os
from pathlib import Path

from morrow.features.changes import Draft, apply_plan
from morrow.features.context import Context
from morrow.features.refresh import refresh
from morrow.model import Language, NoteKind
from morrow.notes.edits.change import Change
from morrow.notes.edits.page import Page
from morrow.store.snapshot import Snapshot
from morrow.wording import Wording

_TEMPLATES = Path(__file__).parents[2] / "data" / "templates"
_LESSONS = "memory/lessons/learned.md"
_FILES = {
    "AGENTS.md": "protocol.md",  # under its own name, a coding agent at work on morrow would obey it
    "SOUL.md": "soul.md",
    "USER.md": "user.md",
    "MEMORY.md": "memory.md",
    _LESSONS: "lessons.md",
    **{f"templates/{name}.md": f"{name}.md" for name in ("daily", "project", "handoff")},
}


def init_workspace(ctx: Context, language: Language | None, otherwise: Language) -> list[str]:
    """Add the files and folders that are missing, and return their paths.

    `otherwise` is the language if neither the caller nor the notes give one.
    """
    root, before = ctx.workspace.root, refresh(ctx)
    language = language or (before.language if any(note.language for note in before.notes.values()) else otherwise)
    places = {
        "daily": _folder_of(before, NoteKind.DAILY, "memory/daily"),
        "projects": _folder_of(before, NoteKind.PROJECT, "memory/projects"),
        "lessons": next((note.path for note in before.notes_of(NoteKind.LESSONS)), _LESSONS),
    }

    def plan(draft: Draft) -> Change:
        for path, template in _FILES.items():
            if not _is_taken(root, path) and (path != _LESSONS or places["lessons"] == _LESSONS):
                text = (_TEMPLATES / language / template).read_text(encoding="utf-8")
                draft[path] = Page(text.format(today=draft.today, **places))
        return draft.change(Wording(language)("boot.templates_added"))

    added = [edit.path for edit in apply_plan(ctx, plan).change.edits]
    for folder in (places["daily"], places["projects"]):
        if not _is_taken(root, folder):
            (root / folder).mkdir(parents=True)
            added.append(f"{folder}/")
    return added


def _folder_of(snapshot: Snapshot, kind: NoteKind, usual: str) -> str:
    return next((Path(note.path).parent.as_posix() for note in reversed(snapshot.notes_of(kind))), usual)


def _is_taken(root: Path, path: str) -> bool:
    """Return whether the path exists, in any letter case, or lies behind a link that leads out of the workspace."""
    place = root / path
    if os.path.lexists(place) or not place.resolve().is_relative_to(root):
        return True
    return place.parent.is_dir() and any(other.name.lower() == place.name.lower() for other in place.parent.iterdir())
