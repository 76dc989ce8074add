"""Lays the owner's answers over the items."""

from collections.abc import Collection
from dataclasses import replace
from datetime import date

from morrow.features.context import Context
from morrow.model import Item
from morrow.store.answers import Answers
from morrow.store.history import History


def with_answers(ctx: Context, items: list[Item]) -> list[Item]:
    """Return the items, marked as kept or dismissed where the owner said so."""
    answers = Answers(ctx.state)
    return [_answered(item, answers) for item in items] if answers else items


def count_dismissed(ctx: Context, but: Collection[str]) -> int:
    """Return how many open items are dismissed, apart from those with these ids."""
    answers, loaded = Answers(ctx.state), set(but)
    if not answers:
        return 0
    others = (item for item in History(ctx.state).items(date.min) if item.id not in loaded)
    return sum(_answered(item, answers).dismissed for item in others if not item.vanished_on)


def _answered(item: Item, answers: Answers) -> Item:
    if item.status.is_closed or (answer := answers.about(item)) is None:
        return item
    if not answer.keeps:
        return replace(item, dismissed=True)
    # To keep an item is a sign of life, and it settles a doubt about whether it has ended.
    doubt = item.seems_done if item.seems_done and item.seems_done.written > answer.day else None
    verdict = item.verdict and replace(item.verdict, ended=False, weight=item.verdict.weight or None)
    last_mentioned = max(item.last_mentioned, answer.day)
    return replace(item, kept_by_owner=True, last_mentioned=last_mentioned, seems_done=doubt, verdict=verdict)
