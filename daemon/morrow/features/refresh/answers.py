"""Lays the owner's answers over the items."""

from collections.abc import Collection
from dataclasses import replace
from datetime import date

from morrow.features.context import Context
from morrow.model import Item
from morrow.store.answers import Answers, count_open
from morrow.store.cache import Cache
from morrow.store.history import History


def with_answers(ctx: Context, items: list[Item]) -> list[Item]:
    """Return the items, marked as kept or dismissed where the owner said so."""
    answers = Answers(ctx.state)
    return [_answered(item, answers) for item in items] if answers else items


def count_dismissed(ctx: Context, but: Collection[str]) -> int:
    """Return how many open items are dismissed, apart from those with these ids."""
    if not (answers := Answers(ctx.state)):
        return 0

    def dismissed() -> set[str]:
        return {item.id for item in History(ctx.state).items(date.min) if _answered(item, answers).dismissed}

    # The others are long stale, and seldom change. Loading them all is worth doing only once a day.
    cache = Cache[set[str]](ctx.workspace.root, "dismissed", ctx.clock.now().date(), answers.by_id, answers.rules)
    return count_open(ctx.state, [*cache.get(dismissed).difference(but)])


def _answered(item: Item, answers: Answers) -> Item:
    if item.status.is_closed or (answer := answers.about(item)) is None:
        return item
    if not answer.keeps:
        return replace(item, dismissed=True)
    verdict = item.verdict and replace(item.verdict, ended=False, weight=item.verdict.weight or None)
    last_mentioned = max(item.last_mentioned, answer.day)
    return replace(item, kept_by_owner=True, last_mentioned=last_mentioned, verdict=verdict)
