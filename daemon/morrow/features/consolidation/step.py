"""The smallest thing that can be accepted or rejected."""

import hashlib
from base64 import b32encode
from collections.abc import Callable
from dataclasses import dataclass

from morrow.features.changes import Draft
from morrow.features.consolidation.proposal import Topic
from morrow.model import Item
from morrow.notes.consolidation.finding import Source
from morrow.wording import shorten

_ID_LENGTH = 6


def key_of(*parts: object) -> str:
    """What an answer is remembered by. It holds none of the note's words."""
    return b32encode(hashlib.sha256(repr(parts).encode(errors="replace")).digest()[:10]).decode().lower()


def id_of(*parts: object) -> str:
    return key_of(*parts)[:_ID_LENGTH]


def sources_of(item: Item) -> tuple[Source, ...]:
    mentions = (item.home, *item.mentions[-1:])
    return tuple(dict.fromkeys(Source(it.path, it.line, shorten(it.raw, 200)) for it in mentions))


@dataclass(frozen=True)
class Step:
    topic: Topic
    key: str
    path: str
    text: str
    sources: tuple[Source, ...]
    write: Callable[[Draft], object]  # finds its place in the draft as it then is
    rewordable: bool = False
    also: tuple[str, ...] = ()  # other keys that its answer settles
    item: Item | None = None  # the stale one that it asks about

    @property
    def id(self) -> str:
        return self.key[:_ID_LENGTH]
