"""The whole digest: its chosen matters, joined with what the other features add at its foot."""

from morrow.features.context import Context
from morrow.features.digest import Digest, Footer, compose_digest
from morrow.features.footer import UPKEEP, WARNINGS, lines_of
from morrow.store.digest_file import save_digest
from morrow.store.snapshot import Snapshot


def current_digest(ctx: Context, snapshot: Snapshot) -> Digest:
    """Return today's digest with its footer."""
    return compose_digest(ctx, snapshot, Footer(lines_of(WARNINGS, ctx, snapshot), lines_of(UPKEEP, ctx, snapshot)))


def publish_digest(ctx: Context, snapshot: Snapshot, *, insist: bool = False) -> bool:
    """Write DIGEST.md, and return whether it had to change. `insist` replaces what another machine wrote today."""
    return save_digest(ctx.workspace, ctx.state, current_digest(ctx, snapshot).text, snapshot.today, insist=insist)
