"""Applies what the later part of a day's note takes back. An agent logs as it goes, and leaves earlier lines alone."""

import re
from bisect import bisect_right
from collections import defaultdict
from dataclasses import replace
from functools import cached_property
from itertools import pairwise, takewhile

from morrow.model import Kind, Mark, Mention, Role
from morrow.notes.headings import read_title
from morrow.notes.items.context import Reading
from morrow.notes.markdown.outline import Outline
from morrow.notes.sentences.marks import TICK
from morrow.notes.text.clauses import first_clause, headline
from morrow.notes.text.folding import fold
from morrow.notes.text.similarity import Alike, Gist, Gists, Index, similarity

_FEWEST_LISTS_OF_A_LOG = 6
_LEAST_REPEATED = 1 / 4  # low, since the finished entries of a list are seldom said again
_MARK = re.compile(f"{TICK.pattern}|~~")
_OPENING = 60
_REACH = 80  # lines; an answer further down is likely about something else


def revise(mentions: list[Mention], outline: Outline, reading: Reading) -> list[Mention]:
    """Return the mentions, with those closed that a later line ends. A checkbox stays as its writer left it."""
    is_loose = [m.role is Role.COMMITMENT and m.mark is Mark.OPEN and not m.boxed for m in mentions]
    if reading.day is None or not any(is_loose):
        return mentions
    later, revised = _LaterLines(mentions, outline, reading), []
    left_behind = _left_behind(mentions, later.gists, reading)
    for mention, may_end in zip(mentions, is_loose, strict=True):
        if may_end and mention.line in left_behind:
            # As a report it stays the same line to the history, which would otherwise count it as lost.
            mention = replace(mention, role=Role.REPORT)
        elif may_end and (ending := later.ending_of(mention)):
            mention = replace(mention, mark=ending[1], reasons=(*mention.reasons, f"line {ending[0]} ends it"))
        revised.append(mention)
    return revised


def _left_behind(mentions: list[Mention], gists: Gists, reading: Reading) -> set[int]:
    """Return the lines of the entries that a later version of their list no longer has, in a note of many lists.

    A checkbox, a deadline or a wait is never left behind, nor is the last list of the day's own tasks.
    Closed entries count like open ones, so that marking one changes nothing for the others.
    """
    lists = defaultdict[int, list[Mention]](list)
    for mention in mentions:
        is_loose = mention.kind is not Kind.WAITING and not mention.boxed
        if is_loose and mention.role is Role.COMMITMENT and mention.list_line:
            lists[mention.list_line].append(mention)
    several = [entries for entries in lists.values() if len(entries) > 1]
    if len(several) < _FEWEST_LISTS_OF_A_LOG:
        return set()
    later, lines = Index[str](), set[int]()
    last_under = {entries[0].section[-1:]: entries for entries in several}
    for entries in reversed(several):
        heading = entries[0].section[-1:]
        names_tasks = any(read_title(fold(words), reading.vocabulary).names_tasks for words in heading)
        own = {entry.line: gists(entry.text) for entry in entries}
        repeated = {
            line
            for line, gist in own.items()
            if any(similarity(gist, gists(text), Alike.RESTATED) for text in later.candidates(gist))
        }
        if not (names_tasks and last_under[heading] is entries) and len(repeated) >= len(entries) * _LEAST_REPEATED:
            lines |= {entry.line for entry in entries if entry.due in (None, reading.day)} - repeated
        for entry in entries:
            later.add(own[entry.line], entry.text)
    return lines


class _LaterLines:
    """Finds the line further down that ends an item: a mark on the same thing, an arrival or a decision."""

    def __init__(self, mentions: list[Mention], outline: Outline, reading: Reading) -> None:
        self._outline, self._vocabulary, self.gists = outline, reading.vocabulary, Gists(reading.vocabulary)
        # Closing an item must change no other, so only reports count.
        self._reports = [each for each in mentions if each.role is Role.REPORT and each.mark is not Mark.OPEN]
        self._marked = [each for each in self._reports if _MARK.search(each.raw) or "status" in each.spans]

    def ending_of(self, item: Mention) -> tuple[int, Mark] | None:
        """Return the number of that line and the mark that it gives."""
        is_for_today = item.due is None or item.due <= item.written
        if is_for_today and self._marked and item.line < self._marked[-1].line:
            gist = self.gists(headline(item.text))
            for other in (self._marked[at] for at in self._index.candidates(gist) if gist.weight >= 2):
                is_later = other.line > item.line and other.list_line != item.list_line
                if is_later and similarity(gist, self.gists(headline(other.text)), Alike.SAME):
                    return other.line, other.mark
        line = self._answer_to(item) if item.kind is Kind.WAITING else None
        return (line, Mark.DONE) if line else None

    @cached_property
    def _index(self) -> Index[int]:
        index = Index[int]()
        for at, report in enumerate(self._marked):
            index.add(self.gists(headline(report.text)), at)
        return index

    def _answer_to(self, wait: Mention) -> int | None:
        """Return the line of `Received the price list` after a wait for it, or of `User chose …` after one for that."""
        cues, text = self._vocabulary.matcher("cues.wait", "cues.wait_if_reply"), fold(wait.text)
        awaited = first_clause(text[cue.end :]) if (cue := cues.search(text)) else text
        at = bisect_right(self._reports, wait.line, key=lambda report: report.line)
        for report in takewhile(lambda report: report.line <= wait.line + _REACH, self._reports[at : at + _REACH]):
            has_come = self._vocabulary.matcher("cues.answered").search(fold(report.text))
            if has_come and _is_named(self.gists(awaited), self.gists(report.text)):
                return report.line
        if not wait.who or wait.due or not self._vocabulary.matcher("cues.ruling").search(fold(wait.raw)):
            return None
        lines = self._rulings.get(_letters(fold(wait.who)), [])
        at = bisect_right(lines, wait.line)
        return lines[at] if at < len(lines) and lines[at] <= wait.line + _REACH else None

    @cached_property
    def _rulings(self) -> dict[str, list[int]]:
        """The lines on which each person decides something."""
        verbs, lines = self._vocabulary.matcher("grammar.ruled"), defaultdict[str, list[int]](list)
        for block in self._outline.blocks:
            opening = fold(block.body[:_OPENING])
            if block.box is None and (verb := verbs.search(opening)):
                lines[_letters(opening[: verb.start])].append(block.line)
        return lines


def _is_named(awaited: Gist, report: Gist) -> bool:
    """Return whether a report names what was awaited, or all things of its kind: `all three price lists`."""
    pairs = {pair for pair in pairwise(awaited.units) if all(map(str.isascii, pair))}
    is_among_all = "all" in report.key.split() and not pairs.isdisjoint(pairwise(report.units))
    return is_among_all or (awaited.weight >= 2 and bool(similarity(awaited, report, Alike.WITHIN)))


def _letters(words: str) -> str:
    return "".join(filter(str.isalpha, words))
