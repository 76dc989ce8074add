"""Loads heading names and cue words, which are data.

The list `headings.todo` is `todo` in `data/vocabulary/en/headings.toml` and in `zh/headings.toml`, followed by the
owner's additions. A topic's files are read when one of its lists is first asked for.
"""

import re
import tomllib
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, Literal

from morrow.errors import MorrowError
from morrow.notes.text.folding import fold, normalise
from morrow.notes.text.lexicon import Matcher
from morrow.translation import tr
from morrow.workdays import WorkingDays

DateOrder = Literal["mdy", "dmy"]

VOCABULARY = Path(__file__).parents[2] / "data" / "vocabulary"
_MAY_VARY = re.compile("['没未]|cannot")


@cache
def _topic(topic: str) -> dict[str, list[str]]:
    lists: dict[str, list[str]] = {}
    for file in sorted(VOCABULARY.glob(f"*/{topic}.toml")):
        for name, words in tomllib.loads(file.read_text(encoding="utf-8")).items():
            lists.setdefault(f"{topic}.{name}", []).extend(words)
    return lists


def _in_both_forms(words: tuple[str, ...]) -> list[str]:
    return [*words, *(normalise(word).text for word in words if _MAY_VARY.search(word))]


class Vocabulary:
    """How the owner writes: the words of every list, whether 3/4 is in March, and which day "after the holiday" is."""

    def __init__(self, extra: Mapping[str, Sequence[str]], date_order: DateOrder, working_days: WorkingDays) -> None:
        self.date_order, self.working_days = date_order, working_days
        self._extra = {key: [word.strip() for word in words if word.strip()] for key, words in extra.items()}
        self._words: dict[str, tuple[str, ...]] = {}
        self._matchers: dict[tuple[str, ...], Matcher] = {}

    def words(self, key: str) -> tuple[str, ...]:
        """Return one list, folded, with both languages together."""
        if key not in self._words:
            words = [*_topic(key.partition(".")[0])[key], *self._extra.get(key, ())]
            self._words[key] = tuple(dict.fromkeys(map(fold, words)))
        return self._words[key]

    def matcher(self, *names: str) -> Matcher:
        """Return what finds the lists' words in folded or normalised text. A topic stands for all its lists."""
        if names not in self._matchers:
            keys = [key for name in names for key in ([name] if "." in name else _topic(name))]
            self._matchers[names] = Matcher({key: _in_both_forms(self.words(key)) for key in keys})
        return self._matchers[names]


def load_vocabulary(
    extra: Mapping[str, Sequence[str]] | None = None,
    date_order: DateOrder = "mdy",
    working_days: WorkingDays | None = None,
) -> Vocabulary:
    """Return the shipped words with the owner's `extra` ones. Raises MorrowError for a key that never existed."""
    lists: dict[str, tuple[str, ...]] = {}
    for key, words in (extra or {}).items():
        topic, _, name = key.partition(".")
        if current := _current_key(key):
            lists[current] = (*lists.get(current, ()), *words)
        elif name not in _keys()["accepted"].get(topic, "").split():
            raise MorrowError(
                tr(
                    "The vocabulary has no list called {key!r}. Use one of: {keys}.",
                    key=key,
                    keys=", ".join(stable_keys()),
                )
            )
    return _shared(tuple(lists.items()), date_order, working_days or WorkingDays())


def stable_keys() -> list[str]:
    """Return the keys that the manual offers to owners."""
    return list(_keys()["stable"])


def keys_without_effect(extra: Iterable[str]) -> list[str]:
    """Return those of the owner's keys whose list is gone. They still load, and `doctor` names them."""
    return [key for key in extra if _current_key(key) is None]


@cache
def _keys() -> dict[str, Any]:
    return tomllib.loads((VOCABULARY / "keys.toml").read_text(encoding="utf-8"))


def _current_key(key: str) -> str | None:
    current: str = _keys()["renamed"].get(key, key)
    topic = current.partition(".")[0]
    return current if topic.isidentifier() and current in _topic(topic) else None


@lru_cache(maxsize=4)
def _shared(
    extra: tuple[tuple[str, tuple[str, ...]], ...], date_order: DateOrder, working_days: WorkingDays
) -> Vocabulary:
    """Share one object, since the readers' caches hold on to it and one for each tool call would never be freed."""
    return Vocabulary(dict(extra), date_order, working_days)
