"""The message catalogue: everything morrow says in the owner's language.

`say("digest.title", day=...)` fills in `title` from `data/messages/<language>/digest.toml`. A message that depends on
`count` is a table with `one` and `other`. Values are inserted as text: braces in a note are never read as fields.
"""

import tomllib
from dataclasses import dataclass
from datetime import date
from functools import cache
from pathlib import Path
from typing import Any

from morrow.model import Language

MESSAGES = Path(__file__).parent / "data" / "messages"


@cache
def _topic(language: Language, name: str) -> dict[str, Any]:
    return tomllib.loads((MESSAGES / language / f"{name}.toml").read_text(encoding="utf-8"))


@dataclass(frozen=True)
class Wording:
    language: Language

    def __call__(self, key: str, /, **values: object) -> str:
        topic, _, name = key.partition(".")
        message = _topic(self.language, topic)[name]
        if isinstance(message, dict):
            message = message["one" if values["count"] == 1 else "other"]
        return str(message).format(**values)

    def weekday(self, day: date) -> str:
        return self("calendar.weekdays").split()[day.weekday()]

    def day(self, day: date, today: date) -> str:
        """A short date that no reader can take for another: `May 15` or `05-15`, with the year if it is far off."""
        if abs((day - today).days) > 150:
            return day.isoformat()
        return self("calendar.day", date=day, month=self("calendar.months").split()[day.month - 1])
