"""A line of the notes, with its source."""

import datetime
from dataclasses import dataclass


@dataclass(frozen=True)
class Quote:
    text: str
    path: str
    line: int
    date: datetime.date | None = None
