"""What the owner has kept and dismissed. It is stored among the marks, so that `undo` takes it back with its change."""

import json
import re
import unicodedata
from collections.abc import Iterator, Sequence
from datetime import date
from enum import StrEnum
from typing import NamedTuple

from morrow.masking import mask
from morrow.model import Item, Mention, Role
from morrow.notes.paths import MONTHS, day_of_path
from morrow.store.state import State

_MARKS = ("keep", "dismiss", "dismiss-listed", "dismiss-old", "rule", "lift")
_WORD = re.compile(r"[^\W_]+")
_DIGITS = re.compile(r"\d+")
_MONTH = "(?<![a-z])(?:" + "|".join(f"{name}|{name[:3]}" for name in MONTHS) + ")(?![a-z])"
_DATE_OR_TIME = re.compile(
    rf"""(?<!\d)(?:
        20\d\d(?:[-_./年]\d\d?(?:[-_./月]\d\d?)?|[01]\d[0-3]\d)[日号]?(?:[-_t\ ]\d\d(?:[-_.:]?\d\d){{1,2}})?
      | (?:{_MONTH}[-_.\ ]+\d\d?(?:st|nd|rd|th)? | \d\d?(?:st|nd|rd|th)?[-_\ ]{_MONTH}(?!\ \d\d?(?![\d:])))
        (?:,?[-_\ ]20\d\d)?
      | \d\d?[-_./]\d\d?[-_./]20\d\d | \d\d?/\d\d? | [01]\d-[0-3]\d | \d\d?\ ?月\ ?\d\d?\ ?[日号]?
      | \d\d?(?::\d\d){{0,2}}\ ?[ap]m\b | \d\d?(?::\d\d){{1,2}} | \d\d?[点點](?:\d\d?分?|半)?
    )(?!\d)""",
    re.VERBOSE | re.IGNORECASE,
)


class Scope(StrEnum):
    """What the items that a rule dismisses have in common."""

    WORDS = "words"
    HEADING = "heading"
    FILE = "file"


class Rule(NamedTuple):
    """Dismisses the items that fit it, also in notes that are yet to be written."""

    scope: Scope
    value: str

    def __str__(self) -> str:
        return f"{self.scope}:{self.value}"


class Answer(NamedTuple):
    mark: str
    day: date

    @property
    def keeps(self) -> bool:
        return self.mark == "keep"

    def holds_for(self, item: Item) -> bool:
        """Return whether it still holds for the item that it names."""
        if self.mark == "dismiss-old":  # the owner never read this one, so a new mention brings it back
            return latest_day(item) <= self.day
        # A found item that was dismissed counts again once someone puts it on a list.
        return self.mark != "dismiss" or not item.is_kept


def words_rule(mention: Mention) -> Rule:
    """Return the rule that fits this line wherever it is written again, with any date or punctuation."""
    text = mention.text.replace(mention.due_words, " ") if mention.due_words else mention.text
    return Rule(Scope.WORDS, "".join(_WORD.findall(_plain(text))) or text)


def heading_rule(item: Item, headings: Sequence[str]) -> Rule:
    """Return the rule that fits what stands under some of the item's headings, whatever dates and times they hold.

    It reaches over all dated notes, or over the one lasting note that the item is in.
    """
    place = [] if item.ages else [item.home.path]
    return Rule(Scope.HEADING, " › ".join([*place, *map(heading_name, headings)]))


def heading_name(heading: str) -> str:
    """Return the words of a heading that stay the same from day to day."""
    # A secret is masked first, since it could not be told once its punctuation has gone.
    return " ".join(_WORD.findall(_DATE_OR_TIME.sub(" ", _plain(mask(heading)))))


def file_rule(path: str) -> Rule:
    """Return the rule that fits this note and, if it has a date in its name, its namesakes of other days."""
    undated = _DATE_OR_TIME.sub(lambda found: _DIGITS.sub("#", found[0]), path)
    return Rule(Scope.FILE, undated if day_of_path(path) else path)


def rules_that_fit(item: Item) -> Iterator[Rule]:
    """Yield every rule that would dismiss the item."""
    yield file_rule(item.home.path)
    if not item.is_kept:
        yield from (words_rule(mention) for mention in item.mentions if mention.role is Role.COMMITMENT)
    # A checkbox with a date was written on purpose, even under a heading that is mostly noise.
    headings = () if item.is_kept and item.ages else item.home.section
    for first in range(len(headings)):
        yield from (heading_rule(item, headings[first:last]) for last in range(first + 1, len(headings) + 1))


def latest_day(item: Item) -> date:
    """Return the day of the item's last mention, or its deadline if that is later."""
    return max(item.last_mentioned, item.hard_due or date.min)


def _plain(text: str) -> str:
    # `fold` would load the Chinese character tables at every refresh.
    return unicodedata.normalize("NFKC", text).casefold()


class Answers:
    """All the answers that stand, read with one query."""

    def __init__(self, state: State) -> None:
        self.rules: dict[Rule, Answer] = {}
        self.by_id: dict[str, Answer] = {}
        query = "SELECT id, mark, day FROM marks WHERE mark IN (?, ?, ?, ?, ?, ?) ORDER BY number"
        for id_, mark, day in state.execute(query, _MARKS):
            answer = Answer(mark, date.fromisoformat(day))
            scope, _, value = id_.partition(":")
            if mark == "rule":
                self.rules[Rule(Scope(scope), value)] = answer
            elif mark == "lift":
                self.rules.pop(Rule(Scope(scope), value), None)
            else:
                self.by_id[id_] = answer

    def __bool__(self) -> bool:
        return bool(self.by_id or self.rules)

    def about(self, item: Item) -> Answer | None:
        """Return the latest answer that names the item or, failing that, a rule that fits it."""
        if (named := self.by_id.get(item.id)) and named.holds_for(item):
            return named
        fitting = (self.rules.get(rule) for rule in rules_that_fit(item)) if self.rules else ()
        return next(filter(None, fitting), None)


def count_open(state: State, ids: Sequence[str]) -> int:
    """Return how many of these items are open."""
    among = "id IN (SELECT value FROM json_each(?))"
    query = f"SELECT count(*) FROM items WHERE {among} AND standing IN ('ageing', 'lasting')"
    return int(state.execute(query, [json.dumps(ids)])[0][0])
