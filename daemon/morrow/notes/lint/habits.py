"""Lint rules for ways of writing that leave a later reader with too little, or too much."""

import posixpath
import re
from collections.abc import Iterator
from pathlib import PurePosixPath
from urllib.parse import unquote

from morrow.model import Note, NoteKind
from morrow.notes.daily.sorting import sort_line
from morrow.notes.edits.house_style import Section
from morrow.notes.headings import bare, ends_in, is_generic
from morrow.notes.lint.rule import Finding, Notebook, Severity, rule
from morrow.notes.markdown.block_index import is_readable
from morrow.notes.markdown.blocks import read_layout
from morrow.notes.markdown.outline import Block, Shape, read_outline, split_lines
from morrow.notes.records.decisions import Decision, read_decisions
from morrow.notes.records.lessons import read_lessons
from morrow.notes.records.parts import is_plain
from morrow.notes.text.blanking import without
from morrow.notes.text.folding import fold
from morrow.notes.text.similarity import Gists
from morrow.notes.text.vocabulary import Vocabulary
from morrow.notes.vagueness import is_vague_step

_WORTH_RECORDING = (Section.DECISION, Section.AGREEMENT, Section.CHANGED, Section.PROBLEM)
_LONGEST_CHATTER = 4  # words besides those of mood or routine; a longer line has something else to say too
_ENOUGH_TO_WARN = 5  # words; a lesson with so many comes up by them, and needs no triggers
_TECHNICAL = re.compile(r"[`=_/\\{}<>→\"“「]|\d{3}|\d ?%")
_HEADING = "records.decisions_heading"
_LONGEST_BARE = 160  # bytes; a longer account explains itself
_GLOSS = re.compile(r"\w\W{0,3}(?:[—–→]|->| - )\W{0,3}\w|\([^()]{12,}\)|\([^()\x00-\x7f]{4}[^()]*\)")
_CODE = re.compile(r"`[^`]*`")
_LINK = re.compile(
    r"(?:\]\(|^ {0,3}\[[^\[\]^]{1,80}\]: )<?(?P<target>[^()<>#?:\n]{1,300}\.(?:md|markdown))(?=[#?>)\s]|$)",
    re.IGNORECASE,
)
_WIKI = re.compile(r"\[\[(?P<page>[^\s\[\]|#^:\"'$,][^\[\]|#^:\"$,]{0,200}?)\\?(?:[|#][^\[\]]{0,200})?\]\](?!\()")
_POINTER = re.compile(r"(?<![\w/.~\[(-])memory/[^\s`*<>{}()\[\]|，。；：、（）]{1,200}\.md\b")
_PATTERN = re.compile(r"(?i)yyyy|mm-dd|xxx|[*<{$]|\.\.\.")
_REPLY_TAG = re.compile(r"reply_to|audio_as_voice|tts\b")  # OpenClaw's own use of double brackets
_WRITTEN_BY_HAND = frozenset(NoteKind) - {NoteKind.TRANSCRIPT, NoteKind.GENERATED}


@rule("vague-step", Severity.UNTIDY)
def vague_step(book: Notebook) -> Iterator[Finding]:
    for item in book.items:
        if not item.routine and not item.who and is_vague_step(item.text, book.vocabulary):
            lines = split_lines(book.text(item.home.path))[item.home.line - 1 : item.home.line + 1]
            if len(lines) < 2 or _indent(lines[1]) <= _indent(lines[0]):  # else the lines below spell it out
                yield Finding(item.home.path, item.home.line, {"text": item.text})


@rule("lesson-without-triggers", Severity.UNTIDY)
def lesson_without_triggers(book: Notebook) -> Iterator[Finding]:
    gists = Gists(book.vocabulary)
    for note in book.of_kind(NoteKind.LESSONS):
        text = "" if book.is_shelved(note) else book.text(note.path)
        lessons = read_lessons(note.path, text, kind=note.kind, vocabulary=book.vocabulary, today=book.today)
        silent = (it for it in lessons if not it.triggers and gists(f"{it.title} {it.advice}").weight < _ENOUGH_TO_WARN)
        yield from (Finding(it.path, it.line, {"text": it.title}) for it in silent)


@rule("mood-or-routine", Severity.UNTIDY)
def mood_or_routine(book: Notebook) -> Iterator[Finding]:
    gists, chatter = Gists(book.vocabulary), book.vocabulary.matcher("quality.chatter")
    items = {(mention.path, mention.line) for item in book.items for mention in item.mentions}
    for note in book.recent_dailies:
        for block in read_outline(book.text(note.path)).blocks:
            is_chatter = (note.path, block.line) not in items and _is_chatter(block, book)
            if is_chatter and gists(without(chatter, fold(block.plain))).weight <= _LONGEST_CHATTER:
                yield Finding(note.path, block.line, {"text": block.plain})


def _is_chatter(block: Block, book: Notebook) -> bool:
    stands_alone = not (block.is_title or block.children or block.cells or block.quoted or block.box is not None)
    if not stands_alone or not is_readable(block) or _TECHNICAL.search(block.body):
        return False
    # Under a subject's heading, or below another entry, it is that subject's news: a story, a diet, someone's mood.
    heading = block.headings[-1] if block.section and block.section.level > 1 else ""
    if block.parent is not block.section or not is_generic(
        heading, book.vocabulary, "sections", "consolidation.general_headings"
    ):
        return False
    hits = book.vocabulary.matcher("quality.chatter", "quality.not_chatter").finditer(fold(block.plain))
    if {key for hit in hits for key in hit.keys} != {"quality.chatter"}:
        return False
    return sort_line(block.plain, book.today, book.vocabulary) not in _WORTH_RECORDING


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip()) if line.strip() else 0


@rule("decision-without-reason", Severity.UNTIDY)
def decision_without_reason(book: Notebook) -> Iterator[Finding]:
    """Find decisions that give no reason.

    A project's or a handoff's list of decisions has no place for reasons, and is not asked for them.

    One that several notes tell of is judged once, where it is kept.
    """
    vocabulary = book.vocabulary
    logs = [note for note in book.of_kind(NoteKind.TOPIC) if _is_log(note, vocabulary) and not book.is_shelved(note)]
    judged = set[str]()
    for note in [*book.of_kind(NoteKind.MEMORY), *logs, *book.recent_dailies]:
        text = book.text(note.path)
        found = read_decisions(note.path, text, vocabulary=vocabulary, today=book.today)
        unexplained = [one for one in found if not one.superseded_by and not _is_explained(one, vocabulary)]
        unexplained = [one for one in unexplained if fold(one.title) not in judged]
        judged.update(fold(one.title) for one in found)
        blocks = {block.line: block for block in read_outline(text).blocks} if unexplained else {}
        titles = (fold(bare(it.plain)) for it in blocks.values() if it.level == 2 and note.day)
        if any(map(vocabulary.matcher("records.reason").keys_of, titles)):
            continue  # the day's reasons have a section of their own
        for decision in unexplained:
            if note.kind is NoteKind.TOPIC or _stands_alone(blocks[decision.line], vocabulary):
                yield Finding(note.path, decision.line, {"text": decision.title})


def _is_log(note: Note, vocabulary: Vocabulary) -> bool:
    names = PurePosixPath(note.path).with_suffix("").parts[-2:]
    return any(ends_in(name.replace("-", " "), vocabulary, _HEADING) for name in names)


def _is_explained(decision: Decision, vocabulary: Vocabulary) -> bool:
    """Return whether it has any word of explanation, or lines below it that are no fields."""
    said = fold(f"{decision.title} {decision.text}")
    has_details = decision.last > decision.line and not (decision.text or decision.impact or decision.status)
    is_long = len(said.encode()) > _LONGEST_BARE
    has_cue = vocabulary.matcher("quality.explains").search(said) or _GLOSS.search(said)
    return bool(decision.reason or has_details or is_long or has_cue)


def _stands_alone(block: Block, vocabulary: Vocabulary) -> bool:
    """Return False in a section about one subject, where the rest of the section tells how the decision came about."""
    outermost, title = None, block.section
    while title:
        if title.shape is Shape.LABEL or title.level > 1:
            outermost = title
        title = title.section
    if outermost is None:
        return True
    name = bare(outermost.path[-1])
    is_plain_list = outermost is block.section and bool(vocabulary.matcher("sections").keys_of(fold(name)))
    return is_plain_list or is_plain(name, vocabulary, _HEADING)


@rule("dead-link", Severity.UNTIDY)
def dead_link(book: Notebook) -> Iterator[Finding]:
    for note in book.of_kind(*_WRITTEN_BY_HAND):
        text = book.text(note.path)
        if "[[" in text or ".md" in text.lower() or ".markdown" in text:
            for line, visible in enumerate(read_layout(split_lines(text)).visible, 1):
                for target in dict.fromkeys(_dead(visible, note, book)):
                    yield Finding(note.path, line, {"target": target})


def _dead(line: str, note: Note, book: Notebook) -> Iterator[str]:
    prose = _CODE.sub("", line)
    paths = [found["target"] for found in _LINK.finditer(prose)]
    if note.kind is NoteKind.MEMORY:  # as an index, it names the files that the agent is to open
        paths += _POINTER.findall(line)
    for path in paths:
        if not _PATTERN.search(path) and not _leads_somewhere(path, note, book):
            yield path
    for found in _WIKI.finditer(prose):
        page = found["page"].strip()
        if not _PATTERN.search(page) and not _REPLY_TAG.match(page) and not book.has_page(posixpath.basename(page)):
            yield page


def _leads_somewhere(target: str, note: Note, book: Notebook) -> bool:
    """Return whether the target exists, from the note or from the root.

    What lies outside the workspace is not judged.
    """
    folder = posixpath.dirname(note.path)
    places = [
        posixpath.normpath(posixpath.join(start, name)) for start in (folder, "") for name in (target, unquote(target))
    ]
    return target.startswith(("/", "~")) or places[0].startswith("../") or any(map(book.exists, places))
