"""Links between notes that lead nowhere."""

import posixpath
import re
from collections.abc import Iterator
from urllib.parse import unquote

from morrow.model import Note, NoteKind
from morrow.notes.lint.rule import Finding, Gravity, Notebook, rule
from morrow.notes.markdown.blocks import read_layout
from morrow.notes.markdown.outline import split_lines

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


@rule("dead-link", Gravity.UNTIDY)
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
    """From the note or from the root: writers mean either. What lies outside the workspace is not judged."""
    folder = posixpath.dirname(note.path)
    places = [
        posixpath.normpath(posixpath.join(start, name)) for start in (folder, "") for name in (target, unquote(target))
    ]
    return target.startswith(("/", "~")) or places[0].startswith("../") or any(map(book.exists, places))
