"""What an agent's hooks run. They come with every message, so heavy modules are imported only where needed."""

import json
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from morrow.platform import run_in_time

if TYPE_CHECKING:
    from morrow.features.context import Context

Opener = Callable[[], "Context"]

WAIT_SECONDS = 1.8  # with start-up, an answer within 2 s
_CONTEXT_EVENTS = {"boot": "SessionStart", "prompt": "UserPromptSubmit"}


def read_payload(data: bytes) -> dict[str, Any]:
    """Return the JSON object that the agent passed, or an empty one."""
    with suppress(ValueError):
        if isinstance(payload := json.loads(data), dict):
            return payload
    return {}


def workspace_for(payload: dict[str, Any], workspaces: Sequence[Path], folders: Sequence[Path]) -> Path | None:
    """Return the workspace that a coding agent was started in, else the first if it is in one of `folders`."""
    if payload.get("agent_id"):  # a sub-agent
        return None
    current = Path(payload.get("cwd") or Path.cwd()).resolve()
    around = [root for root in workspaces if current.is_relative_to(root)]
    is_invited = any(current.is_relative_to(folder) for folder in folders)
    return max(around, key=lambda root: len(root.parts), default=workspaces[0] if is_invited else None)


def answer(
    agent: str,
    event: str,
    payload: dict[str, Any],
    root: Path,
    config: Path | None,
    open_context: Opener,
    now: datetime | None = None,
) -> str:
    """Return what the hook prints, in the agent's own form. That is often nothing."""
    text = None
    in_time = partial(run_in_time, seconds=WAIT_SECONDS, given=json.dumps(payload))
    if event == "prompt":
        text = in_time(lambda: _warning(root, payload["prompt"], config))
    elif event == "handoff":
        in_time(lambda: _hand_off(open_context))
    elif event == "boot" and root.is_dir():
        text = _boot(agent, root, config, open_context, now, in_time, cleared=payload.get("source") == "clear")
    if not text or agent == "openclaw":
        return text or ""
    output = {"hookEventName": _CONTEXT_EVENTS[event], "additionalContext": text}
    return json.dumps({"hookSpecificOutput": output}, ensure_ascii=False)


def _warning(root: Path, message: str, config: Path | None) -> str:
    from morrow.features.lessons.check import warning_for

    return warning_for(root, message, config)


def _hand_off(open_context: Opener) -> str:
    from morrow.errors import MorrowError
    from morrow.features.daily.handoff import save_mechanical_handoff

    with suppress(MorrowError), open_context() as ctx:
        save_mechanical_handoff(ctx)
    return ""


def _boot(
    agent: str,
    root: Path,
    config: Path | None,
    open_context: Opener,
    now: datetime | None,
    in_time: Callable[[Callable[[], str]], str | None],
    *,
    cleared: bool,
) -> str:
    from morrow.hooks.boot import BootText, stored_context

    def read_notes(text: BootText) -> str:
        if cleared:
            _hand_off(open_context)
        return text.fresh(open_context)

    with suppress(OSError):  # a state folder that cannot be made
        text = BootText(agent, root, config, now)
        if found := (not cleared and text.cached()) or in_time(lambda: read_notes(text)):
            return found
    return stored_context(root)
