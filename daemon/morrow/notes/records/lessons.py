"""Reads lessons: mistakes, what to do next time, and the words that should bring them up."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from itertools import pairwise
from pathlib import PurePosixPath

from morrow.model import NoteKind
from morrow.notes.headings import bare, ends_in
from morrow.notes.markdown.outline import Shape, read_outline
from morrow.notes.paths import day_of_path
from morrow.notes.records.lesson_matching import Lesson
from morrow.notes.records.lesson_triggers import CueMaker, is_lesser, read_rules
from morrow.notes.records.parts import Dating, Part, PartReader, Section, is_placeholder, is_plain, join, merged
from morrow.notes.text.clauses import sentences
from morrow.notes.text.folding import fold
from morrow.notes.text.vocabulary import Vocabulary

# What `consolidate` moves out of MEMORY.md goes on warning from here.
MEMORY_ARCHIVE = re.compile(r"memory/archive/memory-\d{4}\.md")
_FIELDS = ("date", "situation", "lesson", "triggers", "advice")
_TELLING = frozenset(_FIELDS[1:])
_ARROW = re.compile(r"\s*(?:→|->|=>|⇒|➜|➡\ufe0f?)\s*")
_TRIGGER_END = re.compile(r"[,，、;；|｜]| / |(?<=[^\x00-\x7f])[/／ ](?=[^\x00-\x7f])|[\"”」]\s*[\"“「]")
_NUMBERED = re.compile(r"(?i)(?:lesson|教[训訓]) ?\d+ ?[:：.] ?")
_LONGEST_NOTE = 30_000  # characters that are read for warnings; a longer note is a document
_LONGEST_TRIGGER = 7  # words; a longer one tells what set the incident off


def read_lessons(
    path: str, text: str, *, kind: NoteKind, vocabulary: Vocabulary, today: date, only: str | None = None
) -> list[Lesson]:
    """Return all of a lessons file, or of any other note what stands under a heading of lessons or mistakes.

    `only` is "lessons" or "mistakes", for just that kind of heading.
    """
    headings = [f"records.{name}_heading" for name in ([only] if only else ["lessons", "mistakes"])]
    reader = _Reader(path, Dating(vocabulary, day_of_path(path) or today), CueMaker(vocabulary), is_lesser(path, kind))
    sections = PartReader(vocabulary, _FIELDS).sections(read_outline(text))
    if kind is NoteKind.LESSONS and _is_one_lesson(path, sections, vocabulary):
        return list(reader.titled(sections[1], sections[1:]))
    is_list = kind is NoteKind.LESSONS and is_plain(PurePosixPath(path).stem, vocabulary, "records.lessons_heading")
    lessons: list[Lesson] = []
    taken, ends = 0, [section.last for section in sections]
    for at, section in enumerate(sections):
        titles = (*section.above, section.title)
        if section.last <= taken or any(ends_in(title, vocabulary, "records.not_lessons") for title in titles):
            continue
        listed = is_list or any(_lists(titles, name, vocabulary) for name in headings)
        is_templated = not only and section.fields.keys() >= {"lesson", "triggers"}
        if (listed or is_templated or kind is NoteKind.LESSONS) and reader.is_titled(section):
            taken = max(section.last, section.head.block.last if section.head else 0)
            whole = sections[at : bisect_right(ends, taken)]
            own, loose = _with_loose_entries(section) if len(whole) == 1 else (section, Section(section.head))
            lessons += reader.titled(own, [own, *whole[1:]])
            lessons += reader.entries(loose)
        elif listed:
            lessons += reader.entries(section)
    return lessons


def read_warnings(path: str, text: str, *, kind: NoteKind, vocabulary: Vocabulary, today: date) -> list[Lesson]:
    """Return all in a note that a plan can run against: its lessons, bans, standing rules and known problems."""
    kind = NoteKind.MEMORY if MEMORY_ARCHIVE.fullmatch(path) else kind
    text = text if kind in (NoteKind.LESSONS, NoteKind.MEMORY) else text[:_LONGEST_NOTE]
    lessons = read_lessons(path, text, kind=kind, vocabulary=vocabulary, today=today)
    outline, taken = read_outline(text), {lesson.line for lesson in lessons}
    # A lesson with triggers comes up by those alone, so the lines that belong to it are no rules.
    triggered = {lesson.line for lesson in lessons if lesson.triggers}
    taken.update(line for it in outline.blocks if it.line in triggered for line in range(it.line, it.last + 1))
    return [*lessons, *read_rules(path, kind, outline, taken, vocabulary)]


def _with_loose_entries(section: Section) -> tuple[Section, Section]:
    """Split a finished lesson from the bullets that were added after a gap below it, which are lessons of their own."""
    for at, (above, part) in enumerate(pairwise(section.parts), 1):
        is_finished = above.block.shape is Shape.TEXT and not above.block.plain.endswith((":", "："))
        is_apart = is_finished and (above.text or any(above.fields.values())) and part.block.line > above.last + 1
        if is_apart and all(it.block.shape is Shape.ENTRY and _tells_all(it) for it in section.parts[at:]):
            return Section(section.head, section.parts[:at]), Section(section.head, section.parts[at:])
    return section, Section(section.head)


def _tells_all(part: Part) -> bool:
    """Return whether it tells what went wrong and what to do, in two sentences or with an arrow."""
    return not part.fields and bool(_ARROW.search(part.text) or len(sentences(part.text.replace("；", "。"))) > 1)


def _lists(titles: tuple[str, ...], name: str, vocabulary: Vocabulary) -> bool:
    """Return whether the last title heads such a list, or is a category in one."""
    plain = (title for title in titles[-3:-1] if is_plain(title, vocabulary, name))
    return any(ends_in(title, vocabulary, name) for title in (titles[-1], *plain))


def split_triggers(text: str) -> tuple[str, ...]:
    pieces = (piece.strip(" .。\"'“”‘’「」『』[]") for piece in _TRIGGER_END.split(text))
    return tuple(dict.fromkeys(piece for piece in pieces if any(map(str.isalnum, piece))))


def _is_one_lesson(path: str, sections: list[Section], vocabulary: Vocabulary) -> bool:
    """Return whether the file is named and titled after its one lesson."""
    if len(sections) < 2 or not sections[1].head or sections[1].head.block.level != 1:
        return False
    names = (sections[1].title or join(sections[1].head.fields.values()), PurePosixPath(path).stem)
    is_collection = any(ends_in(name, vocabulary, "records.lessons_heading") for name in names)
    marked = [section for section in sections[2:] if section.fields.keys() & {"date", "triggers"}]
    if is_collection or marked:
        is_sole = not is_collection and len(marked) == 1 and "triggers" in marked[0].fields
        return is_sole and _states_the_lesson(marked[0], vocabulary)
    is_prose = len(sections) == 2 and all(part.block.shape is Shape.TEXT for part in sections[1].parts)
    return bool(sections[1].fields.keys() & _TELLING) or (is_prose and not path.startswith("."))


def _states_the_lesson(section: Section, vocabulary: Vocabulary) -> bool:
    return bool(vocabulary.matcher("records.lesson").keys_of(fold(bare(section.title))))


@dataclass(frozen=True)
class _Reader:
    path: str
    dating: Dating
    cues: CueMaker
    in_passing: bool

    def is_titled(self, section: Section) -> bool:
        """Return whether the section is one lesson, rather than a list of them."""
        head, fields = section.head, section.fields
        is_list = not head or (not any(head.fields.values()) and self._is_list_title(section.title))
        has_own = any(map(fields.get, _TELLING))
        is_line = head is not None and head.block.shape is not Shape.HEADING
        is_stamped = head is not None and head.block.level != 1 and self.dating.stamp(section.title)[0] is not None
        is_paragraph = head is not None and (any(head.details) or (is_line and not head.block.is_title))
        is_prose = (
            head is not None and head.block.level > 1 and len(section.parts) == 1 and self._is_prose(section.parts[0])
        )
        return not is_list and (has_own or is_stamped or is_paragraph or is_prose)

    def entries(self, section: Section) -> Iterator[Lesson]:
        introduces = section.head is None or section.head.block.level == 1
        for parts in _entries(section.parts):
            if parts[0].block.box is None and not (introduces and self._is_prose(parts[0]) and len(parts) == 1):
                yield from self._entry(parts, section)

    @staticmethod
    def _is_prose(part: Part) -> bool:
        return part.block.shape is Shape.TEXT and bool(part.text) and not _ARROW.search(part.text)

    def titled(self, section: Section, whole: list[Section]) -> Iterator[Lesson]:
        """Yield the lesson that a title makes with its fields or its paragraph."""
        if head := section.head:
            fields = merged(part for inner in whole for part in inner.parts)
            title = head.text or next(iter(head.fields.values()), "")
            said = join([*head.details, *(part.text for part in section.statements if not part.is_labelled)])
            fields = (head.fields if head.text else {}) | fields
            for inner in whole[1:]:
                if _states_the_lesson(inner, self.dating.vocabulary):
                    fields.setdefault("lesson", join(part.text for part in inner.statements))
            fields.setdefault("situation" if fields.keys() & {"lesson", "advice"} else "lesson", said)
            yield from self._lesson(head, title, fields, section.above)

    def _is_list_title(self, title: str) -> bool:
        vocabulary = self.dating.vocabulary
        day, rest = self.dating.stamp(title)
        is_named = any(
            ends_in(title, vocabulary, name) for name in ("records.lessons_heading", "records.mistakes_heading")
        )
        return (is_named and not day) or is_plain(rest, vocabulary, "records.lessons_heading")

    def _entry(self, parts: list[Part], section: Section) -> Iterator[Lesson]:
        """Yield the lesson of `- what went wrong → what to do`, with any fields below it."""
        part, fields = parts[0], merged(parts)
        title, *advice = _ARROW.split(part.text or fields.get("lesson") or fields.get("situation", ""), maxsplit=1)
        is_aside = part.block.quoted or (part.block.shape is Shape.TEXT and part.block.body.startswith(("*", "_")))
        if fields.keys() & _TELLING or not is_aside:
            fields.setdefault("advice", join(advice or part.details))
            yield from self._lesson(part, title, fields, (*section.above, section.title))

    def _lesson(self, part: Part, title: str, fields: dict[str, str], above: tuple[str, ...]) -> Iterator[Lesson]:
        heading_day, dating = self.dating.under(above)
        day, title = dating.stamp(title)
        situation, lesson, advice = (fields.get(name, "") for name in ("situation", "lesson", "advice"))
        title = title[numbered.end() :] if (numbered := _NUMBERED.match(title)) else title
        if situation and title.isascii() and " " not in title:  # a category, such as "correction"
            title = bare(sentences(situation)[0])
        if is_placeholder(title) or is_plain(title, dating.vocabulary, "records.stage"):
            return
        triggers = split_triggers(fields.get("triggers", ""))
        if any(len(trigger.split()) > _LONGEST_TRIGGER for trigger in triggers):
            triggers = ()
        day = day or dating.first(fields.get("date", "")) or heading_day or day_of_path(self.path)
        cues = self.cues(triggers, [title, lesson or advice], " ".join(above[-1:]), in_passing=self.in_passing)
        yield Lesson(
            title, day, situation, lesson, triggers, advice or lesson or title, self.path, part.block.line, cues
        )


def _entries(parts: list[Part]) -> list[list[Part]]:
    """Return each statement, with the lines of fields that follow it."""
    entries: list[list[Part]] = []
    for part in parts:
        if part.text or not entries or any(part.fields.keys() & other.fields.keys() for other in entries[-1]):
            entries.append([])
        entries[-1].append(part)
    return entries
