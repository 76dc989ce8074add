"""What the daemon could not do. A refresh adds these to its problems, so that agenda and digest show them."""

from morrow.model import Problem
from morrow.store.facts import DAEMON_ERRORS
from morrow.store.state import State

BROKEN_SETTINGS = "settings"
DIGEST_UNWRITTEN = "digest-unwritten"
UNDELIVERED = "undelivered"


def troubles(state: State) -> list[Problem]:
    """Return the daemon's present errors."""
    return DAEMON_ERRORS.get(state) or []


def set_trouble(state: State, code: str, message: str | None) -> None:
    """Record an error, or clear it with None. A time or count in the message would have the digest rewritten."""
    wanted = [Problem(code, None, None, message)] if message else []
    if [trouble for trouble in troubles(state) if trouble.code == code] == wanted:
        return
    with state.transaction():
        others = [trouble for trouble in troubles(state) if trouble.code != code]
        DAEMON_ERRORS.set(state, others + wanted)
