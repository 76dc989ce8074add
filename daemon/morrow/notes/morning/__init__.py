"""Prepares the mentions of a note for the digest: what each is called and how much it matters, and what is broken.

It runs once when a note is read, so that the digest itself needs no grammar.
"""

from bisect import bisect
from dataclasses import replace
from datetime import timedelta

from morrow.model import Mark, Mention, NoteKind, Role
from morrow.notes.items.context import Reading
from morrow.notes.markdown.outline import Outline
from morrow.notes.morning.importance import find_troubles, nature_of, sureness_of, weight_of
from morrow.notes.morning.titles import Subjects, ask_of, joined, says_something, with_its_deed
from morrow.notes.text.similarity import Gist, Gists, Index

_TOLD_DAYS = 45  # no digest tells of a note that is older, unless it has a later deadline, so the work is spared


def for_the_morning(mentions: list[Mention], outline: Outline, reading: Reading) -> list[Mention]:
    """Return the mentions and the note's troubles, each open one with its title, matter, nature and weight."""
    long_ago = reading.today - timedelta(_TOLD_DAYS)
    if all(day < long_ago for day in (reading.day or reading.today, *(each.due for each in mentions if each.due))):
        return mentions
    vocabulary, subjects = reading.vocabulary, Subjects(outline, reading.kind, reading.vocabulary)
    blocks = {block.line: block for block in outline.blocks}
    sections = [block.line for block in outline.blocks if block.level in (1, 2)]

    def described(mention: Mention) -> Mention:
        if mention.role is not Role.COMMITMENT or mention.mark is not Mark.OPEN or mention.line not in blocks:
            return mention
        ask = ask_of(mention, blocks[mention.line], vocabulary)
        above, matter = subjects.of(blocks[mention.line], ask, is_days_plan=mention.soft)
        matter = reading.path if reading.kind is NoteKind.HANDOFF else matter
        title = joined(above, with_its_deed(ask, blocks[mention.line], vocabulary), vocabulary)
        nature = nature_of(mention, ask, vocabulary)
        is_telling = mention.boxed or mention.who or says_something(title, vocabulary)
        weight = weight_of(mention, ask, nature, vocabulary) if is_telling else 0
        later = len(sections) - bisect(sections, mention.line), len(outline.lines) - mention.line
        sureness = sureness_of(blocks[mention.line], *later, vocabulary) if reading.day else 0
        return replace(
            mention,
            title="" if title == mention.text else title,
            matter=matter or mention.matter,
            nature=nature,
            weight=weight,
            sureness=sureness,
        )

    troubles = find_troubles(outline, mentions, reading)
    in_order = sorted([*mentions, *troubles], key=lambda mention: mention.line)
    return _with_shared_matters([described(mention) for mention in in_order], Gists(vocabulary))


def _with_shared_matters(mentions: list[Mention], gists: Gists) -> list[Mention]:
    """Give one matter to the open lines of a day's note that speak of one thing from different lists."""
    index: Index[int] = Index()
    for number, mention in enumerate(mentions):
        if mention.role is not Role.COMMITMENT or mention.mark is not Mark.OPEN or not mention.dated:
            continue
        gist = gists(mention.title or mention.text)
        for earlier in index.candidates(gist):
            other = mentions[earlier]
            if other.list_line != mention.list_line and _overlap(gist, gists(other.title or other.text)):
                mentions[earlier] = replace(other, matter=other.matter or f"{other.path}:{other.line}")
                mentions[number] = replace(mention, matter=mentions[earlier].matter)
                break
        index.add(gist, number)
    return mentions


def _overlap(one: Gist, other: Gist) -> bool:
    shared = len(one.terms & other.terms)
    return shared >= 2 and shared >= 0.3 * min(len(one.terms), len(other.terms))
