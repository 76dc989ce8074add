"""Reads what the notes say of their owner, and who and what comes up in the most notes."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from morrow.language import HAN
from morrow.notes.headings import bare
from morrow.notes.markdown.markup import plain
from morrow.notes.markdown.outline import Block, Outline
from morrow.notes.records.parts import LONGEST_LINE, is_placeholder
from morrow.notes.records.projects import NAME_END
from morrow.notes.text.blanking import without
from morrow.notes.text.folding import fold
from morrow.notes.text.lexicon import Matcher
from morrow.notes.text.names import chinese_names, is_a_person
from morrow.notes.text.vocabulary import Vocabulary

Trait = Literal["profile", "preferences", "learnings"]

# What an unfilled template leaves: a hint in italics, or a label with nothing or a hint after it.
_HINT = re.compile(r"([_*])(?![_*]).*\1|.*[:：][*\s]*(?:[_*]?[(（\[][^()（）\[\]]*[)）\]][_*]?)?")
MOST_NAMES = 8
_CAPITALISED = re.compile(r"(?<![\w./-])[A-Z][a-z]{2,}(?![\w/-]|\.\w)")
_PROPER = re.compile(r"(?<![A-Za-z0-9_./#-])[A-Z][A-Za-z0-9]{2,}(?: [A-Z][A-Za-z0-9]+){0,2}(?![A-Za-z0-9_/-]|\.\w)")
_HAN = re.compile(rf"[{HAN}]{{3,}}")
_LONGEST_TERM = 10
_NEARLY_AS_OFTEN = 0.7
_WIDEST_LINE = 400


class Remark(NamedTuple):
    trait: Trait
    text: str
    line: int


def remarks_in(outline: Outline, names: Collection[str], vocabulary: Vocabulary, *, home: str) -> Iterator[Remark]:
    """Yield what a note says of the owner.

    `home` is "profile" for USER.md and "memory" for MEMORY.md. Elsewhere only a stated preference counts.
    """
    for block in outline.blocks:
        text = _text(block)
        is_labelled_heading = block.is_title and home == "profile" and ":" in fold(text) and block.level > 1
        if (block.is_title and not is_labelled_heading) or is_placeholder(text) or _HINT.fullmatch(block.body[:400]):
            continue
        if vocabulary.matcher("about.boilerplate").search(fold(text)) or block.box is not None:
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
    """Return whether the title is one such as "About Dana", "User profile" or "老板信息"."""
    rest = without(vocabulary.matcher("about.profile"), title)
    return rest != title and rest.strip(" '") in names


def _states_preference(text: str, names: Collection[str], vocabulary: Vocabulary, *, is_profile: bool) -> bool:
    folded = fold(text)
    for hit in vocabulary.matcher("about.prefers").finditer(folded):
        subject = re.split(r"[^\w' ]", folded[max(hit.start - 40, 0) : hit.start])[-1].strip()
        if is_profile or any(f" {subject}".endswith(f" {name}") for name in names):
            return not folded.rstrip().endswith("?")
    return False


@dataclass(frozen=True)
class Regular:
    name: str
    notes: int
    path: str  # of its latest mention
    line: int


Lines = Mapping[str, list[tuple[int, str]]]  # by path, the oldest note first


def lines_in(outline: Outline, vocabulary: Vocabulary) -> list[tuple[int, str]]:
    """Return the note's lines with their numbers, less the headings that every day's note has."""
    usual = vocabulary.matcher("sections")
    said = ((block, block.plain[:_WIDEST_LINE]) for block in outline.blocks if "<!--" not in block.raw)
    return [(block.line, text) for block, text in said if not (block.is_title and usual.search(fold(text)))]


def people_in(notes: Lines, vocabulary: Vocabulary) -> set[str]:
    """Return those who said or were asked something, and Chinese names with their title."""
    before, after = (vocabulary.matcher(f"about.{side}_person") for side in ("before", "after"))
    usual, found = _usual_words(notes), set[str]()
    for text in (text for lines in notes.values() for _, text in lines):
        folded = fold(text)
        found.update(chinese_names(text, vocabulary))
        follows_cue = {hit.end + 1 for hit in before.finditer(folded)}
        for name in _CAPITALISED.finditer(text):
            if (name.start() in follows_cue or after.match(folded, name.end() + 1)) and name[0].lower() not in usual:
                found.add(name[0])
    return {name for name in found if not _generic(vocabulary).keys_of(fold(name))}


def listed_people(outline: Outline, vocabulary: Vocabulary) -> set[str]:
    """Return the names that open the entries under a heading such as "People"."""
    lists, found = vocabulary.matcher("about.people_heading"), set()
    for block in outline.blocks:
        if block.section and block.parent is block.section and lists.search(fold(block.section.plain)):
            text = plain(block.cells[0].text) if block.cells else block.plain
            name = NAME_END.split(text)[0].strip()
            if titled := chinese_names(name, vocabulary):
                found.add(titled[0])
            elif is_a_persons_name(name, vocabulary) and not block.is_title:
                found.add(name)
    return found


def is_a_persons_name(name: str, vocabulary: Vocabulary) -> bool:
    """Return whether the name has the form of a person's, rather than a firm's or a weekday's."""
    return is_a_person(name, vocabulary) and not _generic(vocabulary).keys_of(fold(name))


def subjects_in(notes: Lines, vocabulary: Vocabulary) -> set[str]:
    """Return proper names, and the longest Chinese phrases that several notes share."""
    usual, spellings, counts = _usual_words(notes), dict[str, str](), Counter[str]()
    for lines in notes.values():
        own = {fold(term): term for _, text in lines for term in _terms(text, usual, _generic(vocabulary))}
        spellings |= own
        counts.update(own.keys())
    common = [term for term, count in counts.most_common(300) if count > 1]
    longer = {term: [other for other in common if term in other != term] for term in common}
    whole = (term for term in common if all(counts[other] < _NEARLY_AS_OFTEN * counts[term] for other in longer[term]))
    return {spellings[term] for term in whole if term.isascii() or len(term) < _LONGEST_TERM}  # longer ones are cut


def most_named(names: Iterable[str], notes: Lines, but: Collection[str] = ()) -> list[Regular]:
    """Return the names that the most notes have, `but` for some folded ones. Of two that overlap, one is listed."""
    spellings = {fold(name): name for name in sorted(names) if name.strip() and fold(name) not in but}
    texts = {path: "\n".join(text for _, text in lines) for path, lines in notes.items()}
    folded = {path: fold(text) for path, text in texts.items()}
    found = []
    for key, name in spellings.items():
        # "Studio" is a name where it has its capital; Chinese is one name in either script.
        pattern = re.compile(rf"{re.escape(name)}(?![a-z0-9])" if name.isascii() else re.escape(key))
        within = texts if name.isascii() else folded
        if paths := [path for path, text in within.items() if pattern.search(text)]:
            row = within[paths[-1]].count("\n", 0, max(hit.start() for hit in pattern.finditer(within[paths[-1]])))
            found.append(Regular(name, len(paths), paths[-1], notes[paths[-1]][row][0]))
    chosen: list[Regular] = []
    for one in sorted(found, key=lambda one: (-one.notes, -len(one.name), one.name)):
        if len(chosen) < MOST_NAMES and not any(one.name in other.name or other.name in one.name for other in chosen):
            chosen.append(one)
    return chosen


def _generic(vocabulary: Vocabulary) -> Matcher:
    return vocabulary.matcher("about.generic", "search.stop", "records.common", "owner.titles")


def _usual_words(notes: Lines) -> set[str]:
    """Return the words that are written in lower case somewhere, and so are no names."""
    texts = (text for lines in notes.values() for _, text in lines)
    return {word for text in texts for word in re.findall(r"(?<![\w./@-])[a-z]{3,}(?![\w/-]|\.\w)", text)}


def _terms(text: str, usual: set[str], generic: Matcher) -> Iterator[str]:
    for name in _PROPER.finditer(text):
        words = name[0].lower().split()
        if len(words) > 1 and words[0].endswith("ed") and not text[: name.start()].rstrip()[-1:].isalnum():
            yield name[0].partition(" ")[2]  # "Called FreightCo"
            continue
        starts_sentence = name[0].istitle() and not text[: name.start()].rstrip()[-1:].isalnum()
        is_abbreviation = name[0].isupper() and name[0].isalpha()
        if not (starts_sentence or is_abbreviation or usual.issuperset(words) or generic.keys_of(words[0])):
            yield name[0]
    if text.isascii():
        return
    for run in (text[found.start() : found.end()] for found in _HAN.finditer(without(generic, fold(text)))):
        sizes = range(3, min(len(run), _LONGEST_TERM) + 1)
        yield from (run[at : at + size] for size in sizes for at in range(len(run) - size + 1))
