"""What a note says of the owner: who they are, what they prefer and what they have learned."""

import re
from collections.abc import Collection, Iterator
from typing import Literal, NamedTuple

from morrow.notes.markdown.markup import plain
from morrow.notes.markdown.outline import Block, Outline
from morrow.notes.records.parts import LONGEST_LINE, is_placeholder
from morrow.notes.records.titles import bare
from morrow.notes.text.blanking import without
from morrow.notes.text.folding import fold
from morrow.notes.text.vocabulary import Vocabulary

Trait = Literal["profile", "preferences", "learnings"]

# What an unfilled template leaves: a hint in italics, or a label with nothing or a hint after it.
_HINT = re.compile(r"([_*])(?![_*]).*\1|.*[:：][*\s]*(?:[_*]?[(（\[][^()（）\[\]]*[)）\]][_*]?)?")


class Remark(NamedTuple):
    trait: Trait
    text: str
    line: int


def remarks_in(outline: Outline, names: Collection[str], vocabulary: Vocabulary, *, home: str) -> Iterator[Remark]:
    """`home` is "profile" for USER.md and "memory" for MEMORY.md. Elsewhere only a stated preference counts."""
    for block in outline.blocks:
        text = _text(block)
        is_labelled_heading = block.is_title and home == "profile" and ":" in fold(text) and block.level > 1
        if (block.is_title and not is_labelled_heading) or is_placeholder(text) or _HINT.fullmatch(block.body[:400]):
            continue
        if vocabulary.matcher("about.boilerplate").search(fold(text)):
            continue
        trait = _by_heading(block, text, names, vocabulary, is_profile=home == "profile") if home else None
        if block.headings and vocabulary.matcher("about.stated_preferences").search(fold(block.headings[-1])):
            trait = "preferences"
        if trait in (None, "profile") and _states_preference(text, names, vocabulary, is_profile=home == "profile"):
            trait = "preferences"
        if trait:
            yield Remark(trait, text, block.line)


def _text(block: Block) -> str:
    return ": ".join(plain(cell.text) for cell in block.cells) if block.cells else plain(block.body[:LONGEST_LINE])


def _by_heading(
    block: Block, text: str, names: Collection[str], vocabulary: Vocabulary, *, is_profile: bool
) -> Trait | None:
    label, colon, _ = fold(text).partition(":")
    titles = [fold(bare(title)) for title in block.headings[block.headings[:1] == _note_title(block) :]]
    lists = vocabulary.matcher("about.preferences", "about.learnings", "about.not_learnings")
    for title in reversed([*titles, label] if colon and is_profile and len(label) < 30 else titles):
        keys = {key for hit in lists.finditer(title) for key in hit.keys}
        if keys:
            return (
                None if "about.not_learnings" in keys else "preferences" if "about.preferences" in keys else "learnings"
            )
    return "profile" if is_profile or any(_is_about_owner(title, names, vocabulary) for title in titles[-2:]) else None


def _note_title(block: Block) -> tuple[str, ...]:
    while block.section:
        block = block.section
    return block.path if block.level == 1 else ()


def _is_about_owner(title: str, names: Collection[str], vocabulary: Vocabulary) -> bool:
    """As in "About Dana", "User profile" and "老板信息"."""
    rest = without(vocabulary.matcher("about.profile"), title)
    return rest != title and rest.strip(" '") in names


def _states_preference(text: str, names: Collection[str], vocabulary: Vocabulary, *, is_profile: bool) -> bool:
    folded = fold(text)
    for hit in vocabulary.matcher("about.prefers").finditer(folded):
        subject = re.split(r"[^\w' ]", folded[max(hit.start - 40, 0) : hit.start])[-1].strip()
        if is_profile or any(f" {subject}".endswith(f" {name}") for name in names):
            return not folded.rstrip().endswith("?")
    return False
