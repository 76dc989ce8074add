"""What every action is given."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Self

from morrow.clock import Clock
from morrow.notes.text.vocabulary import Vocabulary, load_vocabulary
from morrow.settings import Settings
from morrow.store.folders import state_folder
from morrow.store.snapshot import Snapshot
from morrow.store.state import State
from morrow.store.workspace import Workspace
from morrow.system.agents.openclaw_profile import default_workspace


@dataclass
class Context:
    """One workspace, for one command, tool call or job, in one thread. `with` closes its state."""

    settings: Settings
    clock: Clock
    workspace: Workspace
    state: State
    # Editing lies below the digest, so `features.opening` passes in what keeps DIGEST.md fresh after an edit.
    after_change: Callable[["Context", Snapshot], object] = lambda _ctx, _snapshot: None

    @classmethod
    def open(cls, root: Path, settings: Settings, clock: Clock) -> Self:
        """Open a workspace for reading. To edit it, use `features.opening.open_context`."""
        workspace = Workspace(root.resolve(), settings.include, settings.exclude)
        workspace.require()
        return cls(settings, clock, workspace, State(state_folder(workspace.root)))

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return load_vocabulary(self.settings.extra_words, self.settings.date_order, self.settings.working_days)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.state.close()


def configured_workspaces(settings: Settings) -> list[Path]:
    """Return the workspaces in the settings, else OpenClaw's."""
    roots = [Path(folder).expanduser() for folder in settings.workspaces] or [default_workspace()]
    return list(dict.fromkeys(root.resolve() for root in roots))


def choose_workspace(named: Path | None, settings: Settings, current: Path) -> Path:
    """Return the one named with `-w`, else the configured one around the current folder, else the first."""
    if named:
        return named.expanduser().resolve()
    roots = configured_workspaces(settings)
    around = [root for root in roots if current.resolve().is_relative_to(root)]
    return max(around, key=lambda root: len(root.parts), default=roots[0])
