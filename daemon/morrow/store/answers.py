"""What the owner has kept and dismissed. It is stored among the marks, so that `undo` takes it back with its change."""

import re
import unicodedata
from collections.abc import Iterator
from datetime import date
from enum import StrEnum
from typing import NamedTuple

from morrow.model import Item, Mention, Role
from morrow.store.state import State

HEADING_SEPARATOR = " › "
_WORD = re.compile(r"[^\W_]+")
_WORD_WITHOUT_DIGITS = re.compile(r"[^\W\d_]+")
_DIGITS = re.compile(r"\d+")


class Scope(StrEnum):
    """What the found items that a rule dismisses have in common."""

    WORDS = "words"
    HEADING = "heading"
    FILE = "file"
    BEFORE = "before"


class Rule(NamedTuple):
    """Dismisses the found items that fit it, also in notes that are yet to be written."""

    scope: Scope
    value: str

    def __str__(self) -> str:
        return f"{self.scope}:{self.value}"


class Answer(NamedTuple):
    number: int  # a later answer has a higher one, and outranks the earlier
    keeps: bool
    day: date


def words_rule(mention: Mention) -> Rule:
    """Return the rule that fits this line wherever it is written again, with any date or punctuation."""
    text = mention.text.replace(mention.due_words, " ") if mention.due_words else mention.text
    return Rule(Scope.WORDS, "".join(_WORD.findall(_plain(text))) or text)


def heading_rule(headings: tuple[str, ...]) -> Rule:
    """Return the rule that fits what stands under these nested headings, whatever dates and times they hold."""
    names = (" ".join(_WORD_WITHOUT_DIGITS.findall(_plain(heading))) for heading in headings)
    return Rule(Scope.HEADING, HEADING_SEPARATOR.join(names))


def file_rule(path: str) -> Rule:
    """Return the rule that fits this note and its namesakes of other days."""
    return Rule(Scope.FILE, _DIGITS.sub("#", path))


def latest_day(item: Item) -> date:
    """Return the day that a rule of `Scope.BEFORE` goes by: that of its last mention, or its deadline if later."""
    return max(item.last_mentioned, item.due if item.due and not item.soft else date.min)


def _plain(text: str) -> str:
    # `fold` would load the Chinese character tables at every refresh.
    return unicodedata.normalize("NFKC", text).casefold()


class Answers:
    """All the answers that stand, read with one query."""

    def __init__(self, state: State) -> None:
        self.rules: dict[Rule, Answer] = {}
        self._by_id: dict[tuple[str, bool], Answer] = {}  # by id, and by whether the item is on a list
        query = "SELECT number, id, mark, day FROM marks WHERE mark IN (?, ?, ?, ?, ?) ORDER BY number"
        for number, id_, mark, day in state.execute(query, ["keep", "dismiss", "dismiss-listed", "rule", "lift"]):
            answer = Answer(number, mark == "keep", date.fromisoformat(day))
            scope, _, value = id_.partition(":")
            if mark == "rule":
                self.rules[Rule(Scope(scope), value)] = answer
            elif mark == "lift":
                self.rules.pop(Rule(Scope(scope), value), None)
            else:
                self._by_id[id_, False] = answer
                # A found item that was dismissed counts again once someone puts it on a list.
                if mark != "dismiss":
                    self._by_id[id_, True] = answer
        self._days = [(rule.value, answer) for rule, answer in self.rules.items() if rule.scope is Scope.BEFORE]

    def __bool__(self) -> bool:
        return bool(self._by_id or self.rules)

    def about(self, item: Item) -> Answer | None:
        """Return the latest answer that names the item or, failing that, a rule that fits it."""
        is_listed = item.is_kept
        named = self._by_id.get((item.id, is_listed))
        if named or is_listed or not self.rules:
            return named
        fitting = [self.rules[rule] for rule in _rules_that_would_fit(item) if rule in self.rules]
        fitting += [answer for day, answer in self._days if latest_day(item).isoformat() < day]
        return max(fitting, default=None)


def _rules_that_would_fit(item: Item) -> Iterator[Rule]:
    yield from (words_rule(mention) for mention in item.mentions if mention.role is Role.COMMITMENT)
    yield file_rule(item.home.path)
    headings = item.home.section
    for first in range(len(headings)):
        yield from (heading_rule(headings[first:last]) for last in range(first + 1, len(headings) + 1))
