"""Distilling the notes into memory: a proposal, and the owner's answer to it.

The digest reaches `awaiting` through this package, so the planners are imported late.
"""

from datetime import date

from morrow.features.consolidation.proposal import Proposal, ProposedChange
from morrow.features.context import Context
from morrow.store.snapshot import Snapshot

__all__ = ["Proposal", "ProposedChange", "propose"]


def propose(ctx: Context, snapshot: Snapshot, since: date | None = None) -> Proposal:
    """No note changes. Stale and finished items are asked about only if the snapshot has `everything`."""
    from morrow.features.consolidation.planning import plan

    return plan(ctx, snapshot, since).proposal
