"""What the daemon could not do. A refresh adds these to its problems, so that agenda and digest show them."""

from dataclasses import asdict

from morrow.model import Problem
from morrow.store.state import State

BROKEN_SETTINGS = "settings"
DIGEST_UNWRITTEN = "digest-unwritten"
UNDELIVERED = "undelivered"


def troubles(state: State) -> list[Problem]:
    return [Problem(**fields) for fields in state.recall("troubles") or []]


def set_trouble(state: State, code: str, message: str | None) -> None:
    """None clears it. The message holds no time or count, or the digest would be rewritten for each."""
    wanted = [Problem(code, None, None, message)] if message else []
    if [trouble for trouble in troubles(state) if trouble.code == code] == wanted:
        return
    with state.transaction():
        others = [trouble for trouble in troubles(state) if trouble.code != code]
        state.remember("troubles", [asdict(trouble) for trouble in others + wanted])
