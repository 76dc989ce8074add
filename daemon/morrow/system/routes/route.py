"""What a notification route is given, and what it promises."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Protocol

from morrow.errors import MorrowError


@dataclass(frozen=True)
class Message:
    job: str
    title: str
    body: str
    buttons: Mapping[str, Callable[[], object]] = field(default_factory=dict)  # a label, and what pressing it does
    chat: str = ""  # the body for the routes that are not the desktop, if it differs


class RouteError(MorrowError):
    """A route has failed. `detail` is another program's words, and is never logged: it may repeat the message."""

    def __init__(self, cause: str, detail: str = "") -> None:
        super().__init__(cause)
        self.detail = detail


class Route(Protocol):
    name: str
    expendable: bool  # on by default, so its failure is no fault while another route works

    @property
    def remedy(self) -> str:
        """What the owner can do when it fails, in the terminal's language."""

    def check(self) -> None:
        """Raise MorrowError if it plainly cannot work. Nothing is sent."""

    def send(self, message: Message) -> None:
        """Return once the message is taken, or raise MorrowError. Either happens within a time limit."""
