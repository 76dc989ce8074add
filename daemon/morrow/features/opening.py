"""Opens a workspace for the CLI, the MCP server and the daemon, with the features joined together."""

from dataclasses import replace
from pathlib import Path

from morrow.clock import Clock
from morrow.features.context import Context
from morrow.settings import Settings
from morrow.store.snapshot import Snapshot


def open_context(root: Path, settings: Settings, clock: Clock) -> Context:
    """Return a context in which every edit is followed by a fresh DIGEST.md."""
    return replace(Context.open(root, settings, clock), after_change=_publish)


def _publish(ctx: Context, snapshot: Snapshot) -> None:
    from morrow.features.publishing import publish_digest  # only a command that edits pays for loading it

    publish_digest(ctx, snapshot, insist=True)
