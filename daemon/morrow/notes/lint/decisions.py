"""A decision that nobody will be able to reconsider, because its reason is not written."""

import re
from collections.abc import Iterator
from pathlib import PurePosixPath

from morrow.model import Note, NoteKind
from morrow.notes.lint.rule import Finding, Gravity, Notebook, rule
from morrow.notes.markdown.outline import Block, Shape, read_outline
from morrow.notes.records.decisions import Decision, read_decisions
from morrow.notes.records.titles import bare, heads, is_generic
from morrow.notes.text.folding import fold
from morrow.notes.text.vocabulary import Vocabulary

_HEADING = "decisions_heading"
_LONGEST_BARE = 160  # bytes; a longer account explains itself
_GLOSS = re.compile(r"\w\W{0,3}(?:[—–→]|->| - )\W{0,3}\w|\([^()]{12,}\)|\([^()\x00-\x7f]{4}[^()]*\)")


@rule("decision-without-reason", Gravity.UNTIDY)
def decision_without_reason(book: Notebook) -> Iterator[Finding]:
    """A project's or a handoff's list of decisions has no place for reasons, and is not asked for them.

    One that several notes tell of is judged once, where it is kept.
    """
    vocabulary = book.vocabulary
    logs = [note for note in book.of_kind(NoteKind.TOPIC) if _is_log(note, vocabulary) and not book.is_shelved(note)]
    judged = set[str]()
    for note in [*book.of_kind(NoteKind.MEMORY), *logs, *book.recent_dailies]:
        text = book.text(note.path)
        found = read_decisions(note.path, text, vocabulary=vocabulary, today=book.today, date_order=book.date_order)
        unexplained = [one for one in found if not one.superseded_by and not _is_explained(one, vocabulary)]
        unexplained = [one for one in unexplained if fold(one.title) not in judged]
        judged.update(fold(one.title) for one in found)
        blocks = {block.line: block for block in read_outline(text).blocks} if unexplained else {}
        for decision in unexplained:
            if note.kind is NoteKind.TOPIC or _stands_alone(blocks[decision.line], vocabulary):
                yield Finding(note.path, decision.line, {"text": decision.title})


def _is_log(note: Note, vocabulary: Vocabulary) -> bool:
    names = PurePosixPath(note.path).with_suffix("").parts[-2:]
    return any(heads(name.replace("-", " "), _HEADING, vocabulary) for name in names)


def _is_explained(decision: Decision, vocabulary: Vocabulary) -> bool:
    """Any word of explanation will do, and so will lines below it that are no fields."""
    said = fold(f"{decision.title} {decision.text}")
    has_details = decision.last > decision.line and not (decision.text or decision.impact or decision.status)
    is_long = len(said.encode()) > _LONGEST_BARE
    has_cue = vocabulary.matcher("quality.explains").search(said) or _GLOSS.search(said)
    return bool(decision.reason or has_details or is_long or has_cue)


def _stands_alone(block: Block, vocabulary: Vocabulary) -> bool:
    """In a section about one subject, the rest of that section tells how the decision came about."""
    outermost, title = None, block.section
    while title:
        if title.shape is Shape.LABEL or title.level > 1:
            outermost = title
        title = title.section
    if outermost is None:
        return True
    name = bare(outermost.path[-1])
    is_plain_list = outermost is block.section and bool(vocabulary.matcher("sections").keys_of(fold(name)))
    return is_plain_list or is_generic(name, _HEADING, vocabulary)
