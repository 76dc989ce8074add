"""Finds vocabulary words in folded text: whole words in English, substrings in Chinese, the longest first."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

_TOKEN = re.compile(r"[a-z]+|\S")
_LETTERS = frozenset("abcdefghijklmnopqrstuvwxyz")
# An accented letter goes on with its word: there is no "no" in "Noël".
_ACCENTED = {chr(code) for code in (*range(0xDF, 0x250), *range(0x300, 0x370), *range(0x1E00, 0x1F00))} - {"÷"}
_JOINERS = _LETTERS | _ACCENTED | {"_"}


class Hit(NamedTuple):
    start: int
    end: int
    word: str
    keys: frozenset[str]  # the lists that hold the word


class Matcher:
    """Several lists matched together. A longer word hides the words inside it: `due to` is never `due`."""

    def __init__(self, lists: Mapping[str, Iterable[str]]) -> None:
        self._keys: dict[str, frozenset[str]] = {}
        lengths: dict[str, set[int]] = {}
        openings: dict[str, set[str]] = {}  # how the words with one first token go on: a quick way to rule them out
        for key, words in lists.items():
            only = frozenset([key])
            for word in words:
                self._keys[word] = self._keys[word] | only if word in self._keys else only
                if first := _TOKEN.match(word):
                    lengths.setdefault(first[0], set()).add(len(word))
                    openings.setdefault(first[0], set()).add(word[: first.end() + 2])
        self._lengths = {first: sorted(sizes, reverse=True) for first, sizes in lengths.items()}
        self._openings = {first: tuple(starts) for first, starts in openings.items()}
        # Lets the regular expression engine pass over the characters that begin no word.
        others = re.escape("".join(first for first in lengths if first[0] not in _LETTERS))
        self._starts = re.compile(f"[a-z]+|[{others}]" if others else "[a-z]+")

    def finditer(self, text: str, start: int = 0, end: int | None = None) -> Iterator[Hit]:
        """Yield every word from left to right, none overlapping."""
        end = len(text) if end is None else end
        openings = self._openings
        for token in self._starts.finditer(text, start, end):
            if (begins := openings.get(token[0])) is None or (at := token.start()) < start:
                continue
            if text.startswith(begins, at) and (hit := self._longest(text, token, end)):
                start = hit.end
                yield hit

    def search(self, text: str, start: int = 0, end: int | None = None) -> Hit | None:
        return next(self.finditer(text, start, end), None)

    def match(self, text: str, start: int = 0) -> Hit | None:
        """Return the word that begins exactly at `start`."""
        token = _TOKEN.match(text, start)
        return self._longest(text, token, len(text)) if token and token[0] in self._lengths else None

    def keys_of(self, word: str) -> frozenset[str]:
        """Return the lists that hold exactly this word."""
        return self._keys.get(word, frozenset())

    def _longest(self, text: str, token: re.Match[str], limit: int) -> Hit | None:
        start, keys = token.start(), self._keys
        if start and text[start] in _LETTERS and text[start - 1] in _JOINERS:
            return None
        for length in self._lengths[token[0]]:
            if (word := text[start : (end := start + length)]) not in keys:
                continue
            if end <= limit and not (word[-1] in _LETTERS and text[end : end + 1] in _JOINERS):
                return Hit(start, end, word, keys[word])
        return None
