"""Matches the patterns of `forms.py` against a row of tokens."""

from collections.abc import Mapping
from functools import cached_property
from itertools import product
from typing import Generic, NamedTuple, TypeVar

from morrow.notes.dates.forms import Parts
from morrow.notes.dates.tokens import Token

Meaning = TypeVar("Meaning")


class Found(NamedTuple, Generic[Meaning]):
    meaning: Meaning
    parts: Parts
    after: int  # the index of the first token that is not part of it


class Patterns(Generic[Meaning]):
    def __init__(self, patterns: Mapping[str, Meaning]) -> None:
        self._patterns = patterns

    @cached_property
    def _by_first_kind(self) -> dict[str, list[tuple[list[str], Meaning]]]:
        index: dict[str, list[tuple[list[str], Meaning]]] = {}
        for pattern, meaning in self._patterns.items():
            choices = [(kind[:-1], "") if kind.endswith("?") else (kind,) for kind in pattern.split()]
            for choice in product(*choices):
                kinds = [kind for kind in choice if kind]
                index.setdefault(kinds[0], []).append((kinds, meaning))
        return index

    @cached_property
    def first_kinds(self) -> frozenset[str]:
        return frozenset(self._by_first_kind)

    def match(self, text: str, tokens: list[Token], at: int) -> Found[Meaning] | None:
        """The longest pattern that starts with the token at `at`."""
        best: tuple[list[str], Meaning] | None = None
        for first in sorted(self.first_kinds & tokens[at].kinds) if at < len(tokens) else ():
            for kinds, meaning in self._by_first_kind[first]:
                if (best is None or len(kinds) > len(best[0])) and _fits(text, tokens, at, kinds):
                    best = kinds, meaning
        if best is None:
            return None
        parts: Parts = {}
        for offset, kind in enumerate(best[0]):
            parts[kind + "2" if kind in parts else kind] = tokens[at + offset]
        return Found(best[1], parts, at + len(best[0]))


def _fits(text: str, tokens: list[Token], at: int, kinds: list[str]) -> bool:
    if at + len(kinds) > len(tokens):
        return False
    for index, kind in enumerate(kinds[1:], at + 1):
        if kind not in tokens[index].kinds:
            return False
        between = " ," if kind == "year_number" else " ." if "month_name" in tokens[index - 1].kinds else " "
        if text[tokens[index - 1].end : tokens[index].start].strip(between):
            return False
    return True
