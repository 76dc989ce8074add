"""What an agent boots with. OpenClaw asks on every turn, so while nothing changes the answer comes from the cache."""

from __future__ import annotations

import os
import re
import time
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from morrow.config_path import default_config_path
from morrow.store.cache import Cache
from morrow.store.folders import state_folder
from morrow.store.moments import record_moment

if TYPE_CHECKING:
    from datetime import datetime

    from morrow.features.context import Context


class BootText:
    """The text for one agent. It holds until a note, the settings or the state changes, or its time runs out."""

    def __init__(self, agent: str, root: Path, config: Path | None, now: datetime | None) -> None:
        self._agent, self._root, self._now = agent, root, now
        self._config = (config or default_config_path()).absolute()
        self._state = state_folder(root)
        variables = sorted(item for item in os.environ.items() if item[0].startswith(("MORROW_", "LANG", "LC_")))
        # What is written to the database stays in this file while another process has it open.
        recent_writes = self._state / "state.db-wal"
        inputs = [self._config, variables, now, time.strftime("%z"), _size(recent_writes)]
        self._cache = Cache[tuple[float, float, str]](root, f"boot-{agent}", inputs)

    def cached(self) -> str | None:
        """Return the text if it still holds. That loads neither the settings nor the state."""
        start, end, text = self._cache.load() or (0, 0, "")
        if not text or not (self._now or start <= time.time() < end):
            return None
        if not self._now:
            record_moment(self._state, f"booted-{self._agent}", time.time())
        return text

    def fresh(self, open_context: Callable[[], Context]) -> str:
        """Return the text as the notes stand now, and keep it for the next turn."""
        from morrow.features.boot import boot_agent

        with open_context() as ctx:
            boot = boot_agent(ctx, self._agent)
        if boot.until:
            files: list[str | Path] = [*boot.files, self._config, self._state / "state.db"]
            self._cache.save((boot.made.timestamp(), boot.until.timestamp(), boot.text), files)
        return boot.text


def _size(file: Path) -> int:
    try:
        return file.stat().st_size
    except OSError:
        return 0


def stored_context(root: Path) -> str:
    """Return the standing brief and the last digest that was written, for when the notes cannot be read in time."""
    from morrow.language import has_chinese, is_traditional
    from morrow.masking import mask, printable
    from morrow.store.digest_file import stored_digest
    from morrow.store.workspace import Workspace
    from morrow.wording import Wording

    digest = printable(mask(stored_digest(Workspace(root)) or ""))
    title = digest.partition("\n")[0]
    say = Wording("zh" if has_chinese(title) else "en", is_traditional(title))
    day = re.search(r"\d{4}-\d\d-\d\d", title)
    stored = [say("boot.stored", day=day[0]), digest.rstrip()] if day else [say("boot.unavailable")]
    return "\n\n".join([say("brief.text", root=root), say("brief.source", root=root), *stored])
