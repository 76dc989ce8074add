"""Reads what a note is as a whole: its true kind, its language, and a handoff's task."""

import re
from collections.abc import Callable
from datetime import date

from morrow.language import HAN
from morrow.model import Handoff, Language, NoteKind
from morrow.notes.dates import Form, find_dates
from morrow.notes.headings import read_title
from morrow.notes.items.context import Reading
from morrow.notes.markdown.outline import Outline
from morrow.notes.paths import day_of_path
from morrow.notes.text.folding import fold
from morrow.notes.text.vocabulary import Vocabulary

WITHOUT_ITEMS = (NoteKind.PROFILE, NoteKind.LESSONS, NoteKind.TRANSCRIPT, NoteKind.GENERATED)

_CHINESE = re.compile(f"[{HAN}]")
_ENGLISH = re.compile(r"(?<![\w/.-])[A-Za-z]{2,}(?![\w/-])")
_SAMPLE = 1000
_FEWEST_WORDS = 4  # a title such as "MEMORY" or "TODO" is English in any workspace
_OPENING_BLOCKS = 4
_FEWEST_TURNS = 4
_MOST_LINES_OF_A_MEMO = 50


def reading_of(
    path: str, outline: Outline, kind: NoteKind, vocabulary: Vocabulary, today: date, written: Callable[[str], date]
) -> Reading:
    """Return how to read a note whose path gives it this kind."""
    kind = kind_by_content(kind, outline, vocabulary)
    # Beside the memory folder, `projects/` mostly holds what was written for a project, and not how it stands.
    is_a_paper = kind is NoteKind.PROJECT and path.count("/") == 1 and is_long(outline)
    kind = NoteKind.TOPIC if is_a_paper else kind
    document = is_a_paper or is_document(path, kind, outline, vocabulary)
    return Reading(
        path=path,
        kind=kind,
        day=day_of_path(path),
        vocabulary=vocabulary,
        today=today,
        written=written,
        is_document=document,
        is_study=document and is_long(outline),
    )


def kind_by_content(kind: NoteKind, outline: Outline, vocabulary: Vocabulary) -> NoteKind:
    """Return the note's kind, unless its opening shows it to be a transcript or a script's output."""
    if kind not in (NoteKind.DAILY, NoteKind.TOPIC) or not outline.blocks:
        return kind
    if any(block.box == " " and "📅" in block.body for block in outline.blocks):
        return kind  # whoever began the note, somebody keeps tasks in it
    opening = [fold(block.body[:200]).strip("*_ ") for block in outline.blocks[:_OPENING_BLOCKS]]
    # People also title their own daily notes "Session: …". A transcript goes on with a time stamp, or has turns.
    is_titled = vocabulary.matcher("headings.transcript").match(opening[0]) is not None
    if is_titled and (kind is NoteKind.TOPIC or opening[0].count(":") > 2 or _has_turns(outline, vocabulary, 1)):
        return NoteKind.TRANSCRIPT
    if kind is NoteKind.TOPIC and _has_turns(outline, vocabulary, _FEWEST_TURNS):
        return NoteKind.TRANSCRIPT
    # A script may start a daily note that people then write in, so only its title can disown it.
    lines = opening if kind is NoteKind.TOPIC else opening[:1] if outline.blocks[0].level == 1 else []
    generated = vocabulary.matcher("headings.generated")
    return NoteKind.GENERATED if any(generated.search(line) for line in lines) else kind


def is_long(outline: Outline) -> bool:
    return len(outline.blocks) > _MOST_LINES_OF_A_MEMO


def is_document(path: str, kind: NoteKind, outline: Outline, vocabulary: Vocabulary) -> bool:
    """Return whether a note on one topic is a plan, guide or study. One whose name starts with its day is not."""
    name = path.rpartition("/")[2]
    if kind is NoteKind.TASKS:
        return "/" in path and is_long(outline) and _names_one_undertaking(fold(name), vocabulary)
    if kind is not NoteKind.TOPIC or name[:1].isdigit():
        return False
    title = outline.blocks[0].body[:200] if outline.blocks and outline.blocks[0].is_title else ""
    return vocabulary.matcher("headings.document").search(fold(f"{name} {title}").replace("_", " ")) is not None


def _names_one_undertaking(name: str, vocabulary: Vocabulary) -> bool:
    """Return whether it plans one piece of work, like `next-week-tasks-shop-launch.md` but not `home-tasks.md`."""
    words = name.replace("-", " ").replace("_", " ")
    is_timed = any(when.form is Form.RELATIVE for when in find_dates(words, vocabulary))
    is_plan = is_timed or vocabulary.matcher("headings.document").search(words) is not None
    return is_plan and read_title(words.rpartition(".")[0], vocabulary).has_own_words


def _has_turns(outline: Outline, vocabulary: Vocabulary, fewest: int) -> bool:
    speakers = vocabulary.matcher("headings.speaker")
    starts = (fold(block.body[:16]).partition(":") for block in outline.blocks if not block.marker)
    turns = [name.strip("* ") for name, colon, _ in starts if colon and speakers.keys_of(name.strip("* "))]
    return len(turns) >= fewest and len(set(turns)) >= min(fewest, 2)


def language_of(outline: Outline) -> Language | None:
    """Return the note's language. Chinese notes are full of English terms, and seldom the other way round."""
    sample = " ".join(block.body[:200] for block in outline.blocks[:40])[:_SAMPLE]
    chinese, english = len(_CHINESE.findall(sample)), len(_ENGLISH.findall(sample))
    if chinese > max(english, 1):
        return "zh"
    return "en" if english >= _FEWEST_WORDS else None


def handoff_of(outline: Outline, vocabulary: Vocabulary, fallback: str) -> Handoff:
    """Return a handoff's `Task name:` and `Progress:` fields, or else the first line under `Current Task`."""
    names = vocabulary.matcher("headings.task_name", "headings.progress")
    found: dict[str, str] = {}
    under_heading = None
    for block in outline.blocks:
        words = block.plain[:300]
        label, colon, _ = fold(words).partition(":")
        keys = names.keys_of("".join(char for char in label if char.isalnum() or char == " ").strip())
        for key in keys if colon and (value := words[len(label) + 1 :].strip()) else ():
            found.setdefault(key, value)
        if block.is_title and "headings.task_name" in keys and block.children:
            under_heading = under_heading or block.children[0].plain[:300]
    return Handoff(found.get("headings.task_name") or under_heading or fallback, found.get("headings.progress"))
