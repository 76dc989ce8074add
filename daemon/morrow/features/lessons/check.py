"""Warns before a rule is broken or a mistake is repeated.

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
from morrow.store.cache import Cache, fingerprint

if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence

    from morrow.features.context import Context
    from morrow.model import Note
    from morrow.settings import Settings
    from morrow.store.workspace import Listed, Workspace

MOST_WARNINGS = 3
_WIDEST_FIELD = 300
_KINDS = ("lessons", "memory", "profile", "tasks", "project", "topic", "daily")
_REVIEW_STAMP = "reviewed"  # `store.reviews.STAMP_NAME`, whose module is too slow to load for each message
MOST_NOTES = 60  # of the undated notes, and again of the latest dated ones, besides the lessons and MEMORY.md


class _Prepared(NamedTuple):
    lessons: list[Lesson]
    include: list[str]
    exclude: list[str]


class Check(NamedTuple):
    lessons: list[Lesson]

    def as_json(self) -> dict[str, object]:
        return {"lessons": [lesson_json(lesson) for lesson in self.lessons]}

    def lines(self, most: int | None = None) -> list[str]:
        """Return each lesson in its own language, masked."""
        return [line for lesson in self.lessons[:most] for line in _told(lesson)]


def lesson_json(lesson: Lesson) -> dict[str, object]:
    fields = lesson._asdict()
    del fields["cues"]
    return {"date": fields.pop("day"), **fields}


def check_text(ctx: Context, text: str) -> Check:
    """Return the lessons and rules that the text touches, read with the owner's own settings."""
    reader = _Reader(ctx.workspace, ctx.settings.extra_words, "warnings")
    lessons = reader.read(_sources(ctx.workspace.list_notes().notes))
    return _check([*_reviewed(ctx), *lessons], text, ctx.clock.now().date() if ctx.clock.pinned else None)


def check_quickly(root: Path, text: str, until: date | None = None, config: Path | None = None) -> Check:
    """Do as `check_text`, but load the settings only to fill the cache. Lessons after `until` are left out."""
    root, config = root.expanduser().resolve(), (config or default_config_path()).absolute()
    variables = sorted(item for item in os.environ.items() if item[0].startswith("MORROW_"))
    cache = Cache[_Prepared](root, "check", config, variables)
    if (prepared := cache.load()) is None:
        prepared, files = _prepare(root, _settings(config) if config.exists() or variables else None)
        cache.save(prepared, [config, *files])
    found = _check(prepared.lessons, text, until)
    if found.lessons:
        from morrow.store.workspace import Workspace

        Workspace(root, prepared.include, prepared.exclude).list_notes()  # masking learns the secrets from a listing
    return found


def warning_for(root: Path, message: str, config: Path | None = None) -> str:
    """Return what an agent is shown beside a message: masked, and empty when no lesson applies."""
    found = check_quickly(root, message, config=config)
    if not found.lessons:
        return ""
    from morrow.wording import Wording

    say = Wording("zh" if _is_chinese(found.lessons[0]) else "en")
    return "\n".join([say("recall.warning"), *found.lines(MOST_WARNINGS)])


def cached_lessons(ctx: Context, notes: Mapping[str, Note | Listed]) -> list[Lesson]:
    """Return the lessons of the lessons files and of MEMORY.md, without the rules that `check` finds elsewhere."""
    paths = [path for path in _sources(notes) if notes[path].kind in ("lessons", "memory")]
    return _Reader(ctx.workspace, ctx.settings.extra_words, "lessons", with_rules=False).read(paths)


def _sources(notes: Mapping[str, Note | Listed]) -> list[str]:
    """Return the notes that may hold a warning, the most authoritative first."""
    from morrow.notes.paths import day_of_path, in_archive
    from morrow.notes.records.lessons import MEMORY_ARCHIVE

    own = [path for kind in _KINDS for path in sorted(notes) if notes[path].kind == kind]
    always = [path for path in own if notes[path].kind in _KINDS[:2]]
    always += sorted(filter(MEMORY_ARCHIVE.fullmatch, notes), reverse=True)
    days = {path: day_of_path(path) for path in own if notes[path].kind not in _KINDS[:2]}
    lasting = [path for path, day in days.items() if not day and not in_archive(path)]
    dated = sorted(((day, path) for path, day in days.items() if day), reverse=True)
    return [*always, *lasting[:MOST_NOTES], *(path for _, path in dated[:MOST_NOTES])]


class _Reader:
    """Reads notes for lessons and rules. It parses only those that changed since its cache was filled."""

    def __init__(
        self, workspace: Workspace, words: Mapping[str, Sequence[str]], name: str, *, with_rules: bool = True
    ) -> None:
        self._workspace, self._words, self._with_rules = workspace, words, with_rules
        self._cache = Cache[dict[str, list[Lesson]]](workspace.root, name, words)

    def read(self, paths: list[str]) -> list[Lesson]:
        known, now = self._cache.load() or {}, {}
        for path in paths:
            text = self._workspace.text(path)
            key = fingerprint(path, text)
            now[key] = known[key] if key in known else self._parse(path, text)
        if now.keys() != known.keys():
            self._cache.save(now)
        return [lesson for lessons in now.values() for lesson in lessons]

    def _parse(self, path: str, text: str) -> list[Lesson]:
        from morrow.clock import SystemClock
        from morrow.model import NoteKind
        from morrow.notes.records.lessons import read_lessons, read_warnings
        from morrow.notes.text.vocabulary import load_vocabulary

        read, kind = (
            read_warnings if self._with_rules else read_lessons,
            self._workspace.kind_of(path) or NoteKind.TOPIC,
        )
        return read(
            path, text, kind=kind, vocabulary=load_vocabulary(self._words), today=SystemClock(None).now().date()
        )


def _reviewed(ctx: Context) -> list[Lesson]:
    """Return the rules and lessons that reviews found. Both their triggers and their words bring them up."""
    from morrow.features.refresh.verdicts import memory_verdicts
    from morrow.notes.records.lesson_triggers import CueMaker
    from morrow.store.reviews import checksum

    found = [it for it in memory_verdicts(ctx) if it.kind in ("rule", "lesson") or it.triggers]
    # The last refresh may be older than an edit, and a rule that was deleted warns no more.
    found = [it for it in found if it.cited[0].checksum in map(checksum, ctx.workspace.text(it.path).splitlines())]
    make = CueMaker(ctx.vocabulary)
    return [
        Lesson(it.text, it.day, it.reason, "", it.triggers, it.text, it.path, it.line, cues)
        for it in reversed(found)
        for cues in [make.reviewed(it.triggers, it.text, it.reason)]
        if ctx.workspace.kind_of(it.path)
    ]


def _settings(config: Path) -> Settings | None:
    """Return the settings. Broken ones silence no warning, unless they may be keeping a note private."""
    from morrow.settings import load_settings

    try:
        return load_settings(config if config.exists() else None)
    except MorrowError:
        if "MORROW_EXCLUDE" in os.environ or (config.exists() and b"exclude" in config.read_bytes()):
            raise
        return None


def _prepare(root: Path, settings: Settings | None) -> tuple[_Prepared, list[str | Path]]:
    """Return what the hook needs, and the files and folders whose change would outdate it."""
    from morrow.store.folders import state_folder
    from morrow.store.workspace import Workspace

    include, exclude, words = (settings.include, settings.exclude, settings.extra_words) if settings else ([], [], {})
    workspace = Workspace(root, include, exclude)
    listing = workspace.list_notes()
    paths = _sources(listing.notes)
    lessons = _Reader(workspace, words, "warnings").read(paths)
    files: list[str | Path] = [it for it in listing.folders if not it or workspace.kind_of(f"{it}/lessons.md")]
    if (stamp := state_folder(root) / _REVIEW_STAMP).exists():
        from morrow.clock import SystemClock
        from morrow.features.context import Context
        from morrow.settings import Settings

        with Context.open(root, settings or Settings.model_construct(), SystemClock(None)) as ctx:
            lessons = [*_reviewed(ctx), *lessons]
    return _Prepared(lessons, include, exclude), [stamp, *files, *paths]


def _check(lessons: list[Lesson], text: str, until: date | None) -> Check:
    """Return each touched lesson once. Of those that their words can bring up, only the closest few are told."""
    known = [lesson for lesson in lessons if not (until and lesson.day and lesson.day > until)]
    found: list[Lesson] = []
    for lesson in touched(known, text):
        is_told = any(it.title == lesson.title or (it.path, it.line) == (lesson.path, lesson.line) for it in found)
        if not is_told and (not lesson.cues.topics or len(found) < MOST_WARNINGS):
            found.append(lesson)
    return Check(found)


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
