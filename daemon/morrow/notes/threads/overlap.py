"""Counts the rare things that a line shares with an item, in whatever order: names, figures and other words."""

import re
from collections import defaultdict
from datetime import date
from functools import cache

from morrow.language import HAN, is_han
from morrow.notes.text.blanking import without
from morrow.notes.text.folding import fold
from morrow.notes.text.names import LOWER, UPPER, chinese_names
from morrow.notes.text.similarity import LONGEST_COMPARED, Gist, Gists
from morrow.notes.text.vocabulary import Vocabulary
from morrow.notes.threads.thread import LINK_DAYS

_COMMON = 8  # a term that this many lines of a month have does not tell which item is meant
_DOMAIN = r"[a-z0-9.-]+\.(?:com|org|net|io|dev|app|ai|co|cn|tw|de|uk)\b"
_FIGURE = re.compile(rf"(?<![a-z0-9.,:@/-])(?:{_DOMAIN}|(?!20\d\d\b)\d[\d,]*\d\d(?![.:]?\d))")
_NAME = re.compile(rf"[{UPPER}][{LOWER}]+|^[{HAN}]{{2,6}}(?=[（：])|[{HAN}](?:总|经理|老师)")
_VERBS = [f"matching.{key}" for key in ("deeds", "outcomes", "answers", "arrivals", "repairs", "troubles", "replies")]


class Overlaps:
    def __init__(self, vocabulary: Vocabulary, gists: Gists) -> None:
        self._vocabulary, self._gists, self.names = vocabulary, gists, cache(self._names)
        self._topic = cache(lambda text: gists(without(vocabulary.matcher(*_VERBS), fold(text[:LONGEST_COMPARED]))))
        self._uses, self._today = defaultdict[str, list[date]](list), date.min

    def count(self, line: Gist, day: date) -> None:
        """Note the terms of a new item or a report, which makes them less rare."""
        self._today = max(self._today, day)
        for term in line.terms:
            self._uses[term].append(day)

    def _names(self, text: str, who: str | None = None) -> frozenset[str]:
        """Return the terms of the line's proper names. The verb that opens it is none."""
        text, verbs = text[:LONGEST_COMPARED], self._vocabulary.words("grammar.imperatives")
        cues = self._vocabulary.matcher("cues")
        found = [name for name in _NAME.findall(text) if fold(name) not in verbs and not cues.keys_of(fold(name))]
        return self._gists(", ".join([*found, who or "", *chinese_names(text, self._vocabulary)])).terms

    def things(self, item: str, who: str | None, line: str) -> tuple[bool, int, float]:
        """Return whether they share a name, and how many figures (sums, long numbers, domains) and other words."""
        shared = self._topic(f"{who or ''} {item}").terms & self._topic(line).terms
        rare = {
            t for t in shared if sum((self._today - d).days <= LINK_DAYS for d in self._uses[t][-_COMMON:]) < _COMMON
        }
        figures = [self._gists(each).terms for each in set(_FIGURE.findall(fold(item[:LONGEST_COMPARED])))]
        words = rare.difference(self.names(item, who), *figures)
        weight = Gist("", tuple(unit for word in words for unit in (word if is_han(word[0]) else [word]))).weight
        return bool(rare & self.names(item, who)), sum(each <= shared and bool(each & rare) for each in figures), weight

    def is_telling(self, item: str, who: str | None, line: str) -> bool:
        """Return whether they share two things, not both mere words. A client and all its people are one thing."""
        (has_name, figures, words), topic, said = self.things(item, who, line), self._topic(item), self._topic(line)
        is_much = topic.share_in(said) >= 0.25 or said.share_in(topic) >= 0.75
        return (has_name and figures > 0) or (is_much and (has_name or figures > 0) and figures + words + has_name >= 2)
