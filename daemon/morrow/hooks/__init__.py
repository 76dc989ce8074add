"""What an agent's hooks run. They come with every message, so heavy modules are imported only where needed."""

import json
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from morrow.platform import run_in_time

if TYPE_CHECKING:
    from morrow.features.context import Context

Opener = Callable[[], "Context"]

WAIT_SECONDS = 1.8  # with start-up, an answer within 2 s
_CONTEXT_EVENTS = {"boot": "SessionStart", "prompt": "UserPromptSubmit"}


def read_payload(data: bytes) -> dict[str, Any]:
    with suppress(ValueError):
        if isinstance(payload := json.loads(data), dict):
            return payload
    return {}


def workspace_for(payload: dict[str, Any], workspaces: Sequence[Path], folders: Sequence[Path]) -> Path | None:
    """The workspace that a coding agent was started in, else the first if it is in one of `folders`."""
    if payload.get("agent_id"):  # a sub-agent
        return None
    current = Path(payload.get("cwd") or Path.cwd()).resolve()
    around = [root for root in workspaces if current.is_relative_to(root)]
    is_invited = any(current.is_relative_to(folder) for folder in folders)
    return max(around, key=lambda root: len(root.parts), default=workspaces[0] if is_invited else None)


def answer(
    agent: str, event: str, payload: dict[str, Any], root: Path, config: Path | None, open_context: Opener
) -> str:
    """What the hook prints, in the agent's own form. Often nothing."""
    text = None
    if event == "prompt":
        text = _in_time(lambda: _warning(root, payload["prompt"], config))
    elif event == "handoff":
        _in_time(lambda: _hand_off(open_context))
    elif event == "boot":
        text = _in_time(lambda: _boot(agent, open_context, cleared=payload.get("source") == "clear")) or _stored(root)
    if not text or agent == "openclaw":
        return text or ""
    output = {"hookEventName": _CONTEXT_EVENTS[event], "additionalContext": text}
    return json.dumps({"hookSpecificOutput": output}, ensure_ascii=False)


def _in_time(work: Callable[[], str]) -> str | None:
    return run_in_time(work, WAIT_SECONDS)


def _warning(root: Path, message: str, config: Path | None) -> str:
    from morrow.features.lessons.check import warning_for

    return warning_for(root, message, config)


def _hand_off(open_context: Opener) -> str:
    from morrow.errors import MorrowError
    from morrow.features.daily.handoff import save_mechanical_handoff

    with suppress(MorrowError), open_context() as ctx:
        save_mechanical_handoff(ctx)
    return ""


def _boot(agent: str, open_context: Opener, *, cleared: bool) -> str:
    from morrow.features.boot import boot_agent

    if cleared:
        _hand_off(open_context)
    with open_context() as ctx:
        return boot_agent(ctx, agent)


def _stored(root: Path) -> str:
    from morrow.hooks.fallback import stored_context

    return stored_context(root)
