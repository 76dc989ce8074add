"""Finds the diary entries in a MEMORY.md: accounts of one day's doings, which belong in a daily note.

What is found gets archived, so doubt speaks for keeping: a decision, a rule, a fact about someone or an open task
protects the entry that holds it.
"""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date

from morrow.notes.dates import Form, Toward, find_dates
from morrow.notes.headings import Meaning, read_title
from morrow.notes.markdown.markup import plain
from morrow.notes.markdown.outline import Block, Outline, Shape, read_outline
from morrow.notes.text.clauses import without_brackets
from morrow.notes.text.english import is_past, words_of
from morrow.notes.text.folding import fold
from morrow.notes.text.vocabulary import Vocabulary

_LONGEST = 2000  # characters of a line that are read
_OPEN_LISTS = (Meaning.TODO, Meaning.WAITING, Meaning.WATCH, Meaning.TRACKING, Meaning.UNDERWAY)
_EXACT = (Form.FULL, Form.MONTH_DAY, Form.FIGURES)
_LETTER = re.compile(r"[^\W\d_]")
_DIGIT = re.compile(r"[\d一二三四五六七八九十]")
# An address, a port, a cron schedule or a setting with its value.
_SETTING = re.compile(
    r"(?<![\d.v])\d{1,3}(?:\.\d{1,3}){3}(?![\d.])"
    r"|(?:localhost:|(?i:\bports?\b|端口)\W{0,5})\d{2,5}"
    r"|[\d*] \* (?:\* [\d*]|\d+ \*)"
    r'|`[\w.]+ ?= ?"[^"`]+"`'
)
_LINK_ONLY = re.compile(r"\.md\b|\[\[")


@dataclass(frozen=True, slots=True)
class DiaryEntry:
    line: int
    last: int  # inclusive. A section's heading and code blocks are in the range, the blank lines after it are not
    day: date | None  # None for "Today I…"
    title: str  # its first line, without markup


def diary_entries(text: str, *, vocabulary: Vocabulary, today: date) -> list[DiaryEntry]:
    """Return the diary entries in the note's order, none inside another."""
    outline = read_outline(text)
    finder = _Finder(outline, vocabulary, today)
    return list(finder.among([block for block in outline.blocks if block.parent is None], in_log=False))


def has_settings(lines: Iterable[str]) -> bool:
    """Return whether the lines tell where, when or how something runs, which holds long after the day of writing."""
    return any(_SETTING.search(line[:_LONGEST]) for line in lines)


class _Finder:
    def __init__(self, outline: Outline, vocabulary: Vocabulary, today: date) -> None:
        self._outline, self._vocabulary, self._today = outline, vocabulary, today
        self._words = {block: fold(plain(block.body[:_LONGEST])) for block in outline.blocks}

    def among(self, blocks: list[Block], *, in_log: bool) -> Iterator[DiaryEntry]:
        """Yield the diary entries among the blocks. `in_log` says that they stand under a heading such as "History"."""
        lines = [block for block in blocks if not block.is_title and block.shape is not Shape.ROW]
        found = {block: list(self._line(block, in_log=in_log)) for block in lines}
        # A list of dated facts is no diary, though a few of them tell what happened.
        is_diary = in_log or 2 * sum(map(len, found.values())) >= sum(self._date_in(block)[1] for block in lines)
        for block in blocks:
            if block.is_title:
                yield from self._section(block, in_log=in_log)
            elif is_diary:
                yield from found.get(block, ())

    def _section(self, title: Block, *, in_log: bool) -> Iterator[DiaryEntry]:
        own, leads, rest = self._date_in(title)
        names_the_note = title is self._outline.blocks[0] and title.level == 1 and not leads
        if names_the_note:
            yield from self.among(title.children, in_log=False)
            return
        if self._lasts(title) or (own and own > self._today):
            return
        is_log, subject = self._has(rest, "log"), without_brackets(rest)
        is_day = own is not None and (is_log or not _LETTER.search(subject) or (leads and in_log))
        is_report = own is not None and self._has(subject, "work")
        lines = [block for block in title.descendants() if not block.is_title]
        is_told = 2 * sum(self._happened(self._words[line]) for line in lines) >= len(lines)
        if lines and (is_day or is_report or (leads and is_told)) and not self._is_protected(title):
            yield DiaryEntry(title.line, self._end(title), own, title.plain)
        elif not own:  # a dated section goes whole or not at all
            yield from self.among(title.children, in_log=in_log or is_log)

    def _line(self, block: Block, *, in_log: bool) -> Iterator[DiaryEntry]:
        words = self._words[block]
        own, leads, rest = self._date_in(block)
        if own and leads:
            is_pointer = block.last == block.line and _LINK_ONLY.search(block.body) and not self._happened(rest)
            is_diary = own <= self._today and (self._happened(rest) or (in_log and not is_pointer))
        else:
            opens = self._vocabulary.matcher("diary.that_day").match(words) is not None
            is_diary = opens and self._happened(words)
        if is_diary and not self._is_protected(block):
            yield DiaryEntry(block.line, block.last, own if leads else None, plain(block.body[:_LONGEST]))

    def _date_in(self, block: Block) -> tuple[date | None, bool, str]:
        """Return its first exact date, whether the line opens with it, and the line without its dates."""
        words = self._words[block]
        head = words[: 200 if block.is_title else 40]
        found = find_dates(head, self._vocabulary) if _DIGIT.search(head) else []
        when = next((when for when in found if when.form in _EXACT), None)
        if when is None:
            return None, False, words
        # "3/4 of the budget" is no date, and "05-08: …" is one.
        is_set_off = when.form is not Form.FIGURES or words[when.end :].lstrip()[:1] in ":-—–|)]】(周星"
        leads = not any(map(str.isalnum, words[: when.start]))
        for other in found:
            words = words[: other.start] + " " * (other.end - other.start) + words[other.end :]
        day = when.resolve(self._today, Toward.NEAREST) if is_set_off else None
        return day, leads and day is not None, words

    def _has(self, words: str, name: str) -> bool:
        return self._vocabulary.matcher(f"diary.{name}").search(words) is not None

    def _happened(self, words: str) -> bool:
        return self._has(words, "happened") or any(map(is_past, words_of(words)))

    def _lasts(self, title: Block) -> bool:
        words = self._words[title]
        return self._has(words, "lasting") or read_title(words, self._vocabulary).meaning in _OPEN_LISTS

    def _is_protected(self, block: Block) -> bool:
        last = self._end(block) if block.is_title else block.last
        return has_settings(self._outline.lines[block.line - 1 : last]) or any(
            inner.box in (" ", "", "/", "☐", "□", "⬜")
            or self._has(self._words[inner], "binding")
            or (inner.is_title and self._lasts(inner))
            for inner in (block, *block.descendants())
        )

    def _end(self, title: Block) -> int:
        """Return the section's last line.

        One that ends in code, which the outline lacks, runs on to the closing fence.
        """
        lines = self._outline.lines
        following = bisect_right(self._outline.blocks, title.last, key=lambda block: block.line)
        end = self._outline.blocks[following].line - 1 if following < len(self._outline.blocks) else len(lines)
        fences = [row for row in range(title.last, end) if lines[row].lstrip().startswith(("```", "~~~"))]
        return fences[-1] + 1 if fences and len(fences) % 2 == 0 else title.last
