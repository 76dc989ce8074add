"""Notices on their way to the owner."""

import json
from dataclasses import asdict, dataclass
from datetime import datetime
from typing import NamedTuple

from morrow.store.facts import adapter
from morrow.store.state import State

FIRST_RETRY_SECONDS = 5
LONGEST_RETRY_SECONDS = 300


class Button(NamedTuple):
    action: str  # its entry in the table of button handlers
    argument: str
    label: str


@dataclass(frozen=True, kw_only=True)
class Notice:
    """Something to tell the owner."""

    workspace: str
    key: str
    job: str
    title: str
    body: str
    chat: str = ""  # the body for a chat, if it differs
    expires: datetime  # by the wall clock, wherever the owner is by then: it has no zone
    buttons: tuple[Button, ...] = ()
    covers: tuple[str, ...] = ()  # the ledger keys of the items and losses that it tells of
    numbers: tuple[tuple[int, str], ...] = ()  # the digest's numbers that it shows, each with its item's id


class Waiting(NamedTuple):
    notice: Notice
    seconds: float  # until its next try; 0 if that is now


def _decode(text: str) -> Notice:
    notice: Notice = adapter(Notice).validate_python(json.loads(text))
    return notice


class Outbox:
    def __init__(self, state: State) -> None:
        self._state = state

    def post(self, notice: Notice, now: datetime, delay_seconds: float = 0) -> None:
        """Add a notice, in place of any that has its key."""
        row = [notice.key, json.dumps(asdict(notice), default=datetime.isoformat), now.timestamp(), delay_seconds]
        self._state.execute("REPLACE INTO outbox (key, notice, since, wait) VALUES (?, ?, ?, ?)", row)

    def waiting(self, now: datetime) -> list[Waiting]:
        """Return the notices, oldest first. A clock that was set back makes nothing wait longer."""
        moment = now.timestamp()
        return [
            Waiting(_decode(notice), max(0, since + wait - moment) if since <= moment else 0)
            for notice, since, wait in self._state.execute("SELECT notice, since, wait FROM outbox ORDER BY rowid")
        ]

    def retry_later(self, key: str, now: datetime) -> None:
        """Count a failure. The wait doubles with each."""
        self._state.execute(
            "UPDATE outbox SET since = ?, wait = min(?, ? << min(failures, 20)), failures = failures + 1 WHERE key = ?",
            [now.timestamp(), LONGEST_RETRY_SECONDS, FIRST_RETRY_SECONDS, key],
        )

    def remove(self, key: str) -> None:
        self._state.execute("DELETE FROM outbox WHERE key = ?", [key])
