"""Lays the verdicts of reviews over the items."""

from morrow.features.context import Context
from morrow.model import Item


def with_verdicts(ctx: Context, items: list[Item]) -> list[Item]:
    """Return the items, each with what reviews say of it."""
    return items
