"""What the later part of a day's note takes back. An agent logs as it goes, and restates its plans each time."""

from bisect import bisect_right
from collections import defaultdict
from dataclasses import replace
from functools import cached_property

from morrow.model import Kind, Mark, Mention, Role
from morrow.notes.headings import read_title
from morrow.notes.items.context import Reading
from morrow.notes.markdown.outline import Outline
from morrow.notes.text.folding import fold
from morrow.notes.text.similarity import Gists, Index, restatement

_FEWEST_LISTS_OF_A_LOG = 6
_LEAST_REPEATED = 1 / 4  # low, since the finished entries of a list are seldom said again
_OPENING = 60
_REACH = 80  # lines; a decision further down is likely about something else


def revise(mentions: list[Mention], outline: Outline, reading: Reading) -> list[Mention]:
    if reading.day is None:
        return mentions
    left_behind = _left_behind(mentions, reading)
    rulings = _Rulings(outline, reading)
    # As a report it stays the same line to the history, which would otherwise count it as lost.
    return [
        replace(mention, role=Role.REPORT)
        if mention.line in left_behind and mention.mark is Mark.OPEN
        else rulings.answer(mention)
        for mention in mentions
    ]


def _left_behind(mentions: list[Mention], reading: Reading) -> set[int]:
    """In a note of many lists, the entries that a later version of their list no longer has.

    A checkbox, a deadline or a wait is never left behind, nor is the last list of the day's own tasks.
    Closed entries count like open ones, so that marking one changes nothing for the others.
    """
    lists = defaultdict[int, list[Mention]](list)
    for mention in mentions:
        is_listed = mention.role is Role.COMMITMENT and mention.list_line
        if is_listed and mention.kind is not Kind.WAITING and "box" not in mention.spans:
            lists[mention.list_line].append(mention)
    several = [entries for entries in lists.values() if len(entries) > 1]
    if len(several) < _FEWEST_LISTS_OF_A_LOG:
        return set()
    gists, later, lines = Gists(reading.vocabulary), Index[str](), set[int]()
    last_under = {entries[0].section[-1:]: entries for entries in several}
    for entries in reversed(several):
        heading = entries[0].section[-1:]
        is_the_days = last_under[heading] is entries and any(_names_tasks(words, reading) for words in heading)
        unrepeated = [
            entry
            for entry in entries
            if not any(restatement(gists(entry.text), gists(text)) for text in later.candidates(gists(entry.text)))
        ]
        if not is_the_days and len(entries) - len(unrepeated) >= len(entries) * _LEAST_REPEATED:
            lines.update(entry.line for entry in unrepeated if entry.due is None or entry.due == reading.day)
        for entry in entries:
            later.add(gists(entry.text), entry.text)
    return lines


def _names_tasks(heading: str, reading: Reading) -> bool:
    return read_title(fold(heading), reading.vocabulary).names_tasks


class _Rulings:
    """`Awaiting the user's decision` is over once a later line begins `User chose …`."""

    def __init__(self, outline: Outline, reading: Reading) -> None:
        self._outline, self._vocabulary = outline, reading.vocabulary

    @cached_property
    def _lines_by(self) -> dict[str, list[int]]:
        """The lines on which each person decides something."""
        verbs, lines = self._vocabulary.matcher("grammar.ruled"), defaultdict[str, list[int]](list)
        for block in self._outline.blocks:
            opening = fold(block.body[:_OPENING])
            if block.box is None and (verb := verbs.search(opening)):
                lines[_letters(opening[: verb.start])].append(block.line)
        return lines

    def answer(self, wait: Mention) -> Mention:
        if wait.kind is not Kind.WAITING or wait.mark is not Mark.OPEN or not wait.who or "box" in wait.spans:
            return wait
        if not self._vocabulary.matcher("cues.ruling").search(fold(wait.raw)):
            return wait
        lines = self._lines_by.get(_letters(fold(wait.who)), [])
        at = bisect_right(lines, wait.line)
        if at == len(lines) or (line := lines[at]) > wait.line + _REACH:
            return wait
        return replace(wait, mark=Mark.DONE, reasons=(*wait.reasons, f"line {line} gives the decision"))


def _letters(words: str) -> str:
    return "".join(filter(str.isalpha, words))
