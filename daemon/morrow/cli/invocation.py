"""The global options, and the context they lead to."""

from __future__ import annotations

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from datetime import datetime

    from morrow.clock import Clock
    from morrow.features.context import Context
    from morrow.settings import Settings


class Invocation:
    """What `@click.pass_obj` hands to a command. Nothing is loaded until the command asks for it."""

    def __init__(self, workspace: Path | None, config: Path | None, now: datetime | None) -> None:
        self.workspace = workspace
        self.config = config
        self.now = now

    @cached_property
    def settings(self) -> Settings:
        from morrow.settings import load_settings

        return load_settings(self.config)

    @cached_property
    def clock(self) -> Clock:
        from morrow.clock import PinnedClock, SystemClock, owner_zone

        if self.now is None:
            return SystemClock(self.settings.timezone)
        zone = owner_zone(self.settings.timezone)
        return PinnedClock(self.now.astimezone(zone) if self.now.tzinfo else self.now.replace(tzinfo=zone))

    @cached_property
    def root(self) -> Path:
        from morrow.features.context import choose_workspace

        return choose_workspace(self.workspace, self.settings, Path.cwd())

    @cached_property
    def context(self) -> Context:
        return click.get_current_context().with_resource(self.open(self.root))

    def open(self, root: Path) -> Context:
        """Open any workspace with these options. The caller closes it."""
        from morrow.features.opening import open_context

        return open_context(root, self.settings, self.clock)
