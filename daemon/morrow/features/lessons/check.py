"""Warning before a mistake is repeated.

Hooks call this on every message. While the notes with lessons stay as they are it reads only a cache, so whatever
reading the notes needs is imported late.
"""

from __future__ import annotations

import os
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from morrow.config_path import default_config_path
from morrow.errors import MorrowError
from morrow.notes.records.lesson_matching import Lesson, is_wide, touched
from morrow.store.lesson_cache import LessonCache

if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence

    from morrow.features.context import Context
    from morrow.model import Note
    from morrow.notes.text.vocabulary import Vocabulary
    from morrow.store.workspace import Listed, Workspace

MOST_WARNINGS = 3
_WIDEST_FIELD = 300
_VARIABLES = ("MORROW_INCLUDE", "MORROW_EXCLUDE")


class Check(NamedTuple):
    lessons: list[Lesson]

    def as_json(self) -> dict[str, object]:
        return {"lessons": [lesson_json(lesson) for lesson in self.lessons]}

    def lines(self, most: int | None = None) -> list[str]:
        """Each lesson in its own language, masked."""
        return [line for lesson in self.lessons[:most] for line in _told(lesson)]


def lesson_json(lesson: Lesson) -> dict[str, object]:
    fields = lesson._asdict()
    del fields["cues"]
    return {"date": fields.pop("day"), **fields}


def check_text(ctx: Context, text: str) -> Check:
    today = ctx.clock.now().date()
    return _check(cached_lessons(ctx, ctx.workspace.list_notes().notes), text, today if ctx.clock.pinned else None)


def check_quickly(root: Path, text: str, until: date | None = None, config: Path | None = None) -> Check:
    """Like `check_text`, but the settings are loaded only to fill the cache. Lessons after `until` are left out."""
    config = (config or default_config_path()).absolute()
    variables = [f"{name}={os.environ[name]}" for name in _VARIABLES if name in os.environ]
    key = [str(config), str(config.stat().st_ctime_ns)] if config.exists() else []
    cache = LessonCache(root.expanduser().resolve(), "quick", "\n".join([*key, *variables]))
    if (lessons := cache.load()) is None:
        lessons = _read_into(cache, *(_owners_view(config) if key or variables else ()))
    return _check(lessons, text, until)


def warning_for(root: Path, message: str, config: Path | None = None) -> str:
    """What an agent is shown beside a message: masked, and empty when no lesson applies."""
    found = check_quickly(root, message, config=config)
    if not found.lessons:
        return ""
    from morrow.wording import Wording

    say = Wording("zh" if _is_chinese(found.lessons[0]) else "en")
    return "\n".join([say("recall.warning"), *found.lines(MOST_WARNINGS)])


def cached_lessons(ctx: Context, notes: Mapping[str, Note | Listed]) -> list[Lesson]:
    """Those of the lessons files and of MEMORY.md."""
    paths = _sources(notes)
    cache = LessonCache(ctx.workspace.root, "listed", "\n".join([ctx.vocabulary.fingerprint, *paths]))
    if (lessons := cache.load()) is None:
        lessons = _read(ctx.workspace, paths, ctx.vocabulary, ctx.clock.now().date())
        cache.save(paths, lessons)
    return lessons


def _sources(notes: Mapping[str, Note | Listed]) -> list[str]:
    return [path for kind in ("lessons", "memory") for path in sorted(notes) if notes[path].kind == kind]


def _read(workspace: Workspace, paths: list[str], vocabulary: Vocabulary, today: date | None) -> list[Lesson]:
    from morrow.clock import SystemClock
    from morrow.notes.records.lessons import read_lessons

    today = today or SystemClock(None).now().date()
    return [
        lesson
        for path in paths
        if (kind := workspace.kind_of(path))
        for lesson in read_lessons(path, workspace.text(path), kind=kind, vocabulary=vocabulary, today=today)
    ]


def _owners_view(config: Path) -> tuple[list[str], list[str]]:
    """What the settings include and exclude. Broken ones silence no warning, unless they may keep a note private."""
    from morrow.settings import load_settings

    try:
        settings = load_settings(config if config.exists() else None)
    except MorrowError:
        if "MORROW_EXCLUDE" in os.environ or (config.exists() and b"exclude" in config.read_bytes()):
            raise
        return [], []
    return settings.include, settings.exclude


def _read_into(cache: LessonCache, include: Sequence[str] = (), exclude: Sequence[str] = ()) -> list[Lesson]:
    from morrow.notes.text.vocabulary import load_vocabulary
    from morrow.store.workspace import Workspace

    workspace = Workspace(cache.root, include, exclude)
    listing = workspace.list_notes()
    paths = _sources(listing.notes)
    folders = [folder for folder in listing.folders if not folder or workspace.kind_of(f"{folder}/lessons.md")]
    lessons = _read(workspace, paths, load_vocabulary(), None)
    cache.save([*folders, *paths], lessons)
    return lessons


def _check(lessons: list[Lesson], text: str, until: date | None) -> Check:
    known = (lesson for lesson in lessons if not (until and lesson.day and lesson.day > until))
    found: dict[str, Lesson] = {}
    for lesson in touched(known, text):
        found.setdefault(lesson.title, lesson)
    return Check(list(found.values()))


def _is_chinese(lesson: Lesson) -> bool:
    return any(is_wide(character) and character.isalpha() for character in lesson.title + lesson.advice)


def _told(lesson: Lesson) -> list[str]:
    from morrow.masking import printable
    from morrow.wording import Wording, shorten

    say = Wording("zh" if _is_chinese(lesson) else "en")
    stamp = f"[{lesson.day}] " if lesson.day else ""
    lines = [f"- {stamp}{shorten(lesson.title, _WIDEST_FIELD)} ({lesson.path}:{lesson.line})"]
    said = {"", lesson.title}
    for name, value in (("situation", lesson.situation), ("lesson", lesson.lesson), ("advice", lesson.advice)):
        if value not in said:
            lines.append(f"  {say(f'recall.{name}_label')}{shorten(value, _WIDEST_FIELD)}")
        said.add(value)
    return list(map(printable, lines))
