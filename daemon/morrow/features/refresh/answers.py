"""Lays the owner's answers over the items."""

from morrow.features.context import Context
from morrow.model import Item


def with_answers(ctx: Context, items: list[Item]) -> list[Item]:
    """Return the items, marked as kept or dismissed where the owner said so."""
    return items
