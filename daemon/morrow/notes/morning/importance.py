"""Judges what sort of thing a line tells of and how much it matters, and finds the troubles that no list holds."""

import re
from collections.abc import Iterator

from morrow.model import Kind, Mention, Nature, NoteKind, Role, Span
from morrow.notes.headings import Meaning, read_title
from morrow.notes.items.context import Reading
from morrow.notes.markdown.block_index import is_readable
from morrow.notes.markdown.outline import Block, Outline
from morrow.notes.text.clauses import clauses
from morrow.notes.text.folding import fold
from morrow.notes.text.vocabulary import Vocabulary

_MONEY = re.compile(r"[$€£¥] ?\d|\d ?(?:[万元块]|usd|eur|rmb)")
_LONG_LINE = 160
_CLOSING_LINES = 30
_MANY_SECTIONS = 3
_DEEPEST = 3  # headings above a line, the note's title among them
_NEAR = 8  # characters between a Chinese word of need and what is needed
_NO_NEWS = (Meaning.REFERENCE, Meaning.PROCEDURE)
_TROUBLE = ("broken", "failure", "lasting", "mended", "general", "need", "by_hand")


def _cues(text: str, vocabulary: Vocabulary, *lists: str) -> set[str]:
    """Return the names of those lists of `morning.toml` that have a word in the folded text."""
    matcher = vocabulary.matcher(*(f"morning.{name}" for name in lists))
    return {key.removeprefix("morning.") for hit in matcher.finditer(text) for key in hit.keys}


def _trouble_in(text: str, vocabulary: Vocabulary) -> Nature | None:
    """Return whether folded text says that something needs the owner or is broken."""
    cues = _cues(text, vocabulary, *_TROUBLE)
    if {"need", "by_hand"} <= cues and any(_needs_a_person(clause, vocabulary) for clause in clauses(text)):
        return Nature.NEEDS_OWNER
    is_lasting = {"failure", "lasting"} <= cues and any(
        _cues(clause, vocabulary, "failure", "lasting", "none") == {"failure", "lasting"} for clause in clauses(text)
    )
    return Nature.BROKEN if is_lasting or "broken" in cues else None


def _needs_a_person(clause: str, vocabulary: Vocabulary) -> bool:
    need = vocabulary.matcher("morning.need", "morning.no_need").search(clause)
    if need is None or "morning.no_need" in need.keys or _cues(clause, vocabulary, "hedges"):
        return False
    around = clause if need.word.isascii() else clause[need.end : need.end + _NEAR]
    return vocabulary.matcher("morning.by_hand").search(around) is not None


def nature_of(mention: Mention, ask: str, vocabulary: Vocabulary) -> Nature:
    """Return what sort of thing an open line tells of. `ask` is the part of it that says what is wanted."""
    if mention.kind is not Kind.TODO or mention.nature is not Nature.TASK:
        return mention.nature
    text = fold(ask)
    # In a lasting list only the heading can make an event, since a wrong guess would let a deadline pass unseen.
    is_event = _cues(text if mention.dated else fold("".join(mention.section[-1:])), vocabulary, "events")
    if is_event and mention.due and not mention.boxed and not _cues(fold(mention.raw), vocabulary, "preparing"):
        return Nature.EVENT
    return _trouble_in(text, vocabulary) or Nature.TASK


def weight_of(mention: Mention, ask: str, nature: Nature, vocabulary: Vocabulary) -> int:
    """Return 0 for the agent's upkeep and loose ideas, 2 where a person, money or a day depends on it, and else 1."""
    if nature in (Nature.NEEDS_OWNER, Nature.EVENT) or mention.who:
        return 2
    line = fold(mention.raw)
    text = fold(ask) if len(line) > _LONG_LINE else line  # the story around a long line's ask says nothing of it
    cues = _cues(text, vocabulary, "weighty", "minor", "checking", "automatic")
    if "weighty" not in cues:
        cues |= _cues(fold("".join(mention.section[-1:])), vocabulary, "weighty", "minor")
    has_day = mention.due is not None and not mention.soft
    is_routine_look = "checking" in cues and ("automatic" in cues or (mention.kind is Kind.WATCH and not has_day))
    if is_routine_look and not (has_day and any(map(str.isdigit, mention.due_words))):
        return 0
    if not has_day and ("minor" in cues or (mention.priority or 0) > 1):
        return 0
    if _MONEY.search(text) or (has_day and not mention.dated):
        return 2
    # A day that no word makes a deadline is only a plan, and nobody is waiting for it.
    is_binding = not has_day or mention.boxed or _cues(line, vocabulary, "preparing")
    return 2 if "weighty" in cues and is_binding else 1


def sureness_of(block: Block, later_sections: int, later_lines: int, vocabulary: Vocabulary) -> int:
    """Return how likely it is, from -2 to 2, that a line of a day's note was still open when the day ended.

    An agent logs as it goes, so what stands early in a long note has mostly been dealt with, and what it lists at the
    end has not. Details deep inside a report are seldom anybody's task.
    """
    is_closing = later_sections == 0 or later_lines < _CLOSING_LINES
    is_listed_open = bool(_cues(fold("".join(block.headings[-1:])), vocabulary, "left_open"))
    is_early = later_sections >= _MANY_SECTIONS and not is_closing
    is_detail = len(block.headings) > _DEEPEST or block.indent > 0 or bool(block.cells)
    return is_closing + is_listed_open - is_early - is_detail


def find_troubles(outline: Outline, mentions: list[Mention], reading: Reading) -> Iterator[Mention]:
    """Yield a mention for each line of a day's note that leaves something broken or in need of the owner."""
    if reading.kind is not NoteKind.DAILY or reading.day is None:
        return
    vocabulary = reading.vocabulary
    stated = {mention.line for mention in mentions if mention.role is Role.COMMITMENT}
    found: dict[Block | None, tuple[Block, Nature]] = {}  # a section has one fault at most, which a later line can mend
    for block in filter(is_readable, outline.blocks):
        if block.is_title or block.cells or block.box is not None or _lies_within(block, stated):
            continue
        text = fold(block.body)
        cues = _cues(text, vocabulary, *_TROUBLE)
        if "mended" in cues:
            found.pop(block.section, None)
        elif cues and "general" not in cues and (nature := _trouble_in(text, vocabulary)):
            is_history = _cues(fold(" ".join(block.headings[-2:])), vocabulary, "mended", "general", "mending")
            if not (
                is_history or any(read_title(fold(title), vocabulary).meaning in _NO_NEWS for title in block.headings)
            ):
                found.setdefault(block.section if nature is Nature.BROKEN else block, (block, nature))
    for block, nature in found.values():
        whole = Span(block.line, block.start, len(block.visible))
        yield Mention(
            path=reading.path,
            line=block.line,
            raw=block.raw,
            text=block.plain,
            written=reading.day,
            dated=True,
            section=block.headings,
            list_line=block.list_line,
            matter=f"{reading.path}:{block.list_line or block.line}",
            nature=nature,
            reasons=("it says that something is broken" if nature is Nature.BROKEN else "it needs a person to act",),
            spans={"body": whole, "tail": whole._replace(start=whole.end)},
        )


def _lies_within(block: Block | None, lines: set[int]) -> bool:
    while block and block.line not in lines:
        block = block.parent
    return block is not None
