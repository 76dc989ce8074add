"""The message catalogue: everything morrow says in the owner's language.

`say("digest.title", day=...)` fills in `title` from `data/messages/<language>/digest.toml`. A message that depends on
`count` is a table with `one` and `other`. Values are inserted as text: braces in a note are never read as fields.
"""

import re
import tomllib
from dataclasses import dataclass
from datetime import date
from functools import cache
from itertools import accumulate, takewhile
from pathlib import Path
from string import Formatter
from typing import Any

from morrow.language import HAN, to_traditional
from morrow.masking import mask
from morrow.model import Language

MESSAGES = Path(__file__).parent / "data" / "messages"
_LONGEST_SECRET = 500
_SCRIPTS_MEET = re.compile(f"[{HAN}][A-Za-z0-9]|[A-Za-z0-9][{HAN}]")


@cache
def _topic(language: Language, name: str, *, traditional: bool = False) -> dict[str, Any]:
    text = (MESSAGES / language / f"{name}.toml").read_text(encoding="utf-8")
    return tomllib.loads(to_traditional(text) if traditional else text)


def _fill(message: str, values: dict[str, object]) -> str:
    """Fill in the fields, with a space wherever a Chinese character meets a Latin letter or a digit."""
    filled = ""
    for literal, name, spec, _ in Formatter().parse(message):
        for piece in (literal, format(Formatter().get_field(name, (), values)[0], spec or "") if name else ""):
            filled += f" {piece}" if _SCRIPTS_MEET.fullmatch(filled[-1:] + piece[:1]) else piece
    return filled


def shorten(text: str, width: int) -> str:
    """Return note text on one line, masked, and cut to a width in which a Chinese character counts twice."""
    text = " ".join(mask(text[: width + _LONGEST_SECRET]).split())
    widths = accumulate(2 if character > "\u2e7f" else 1 for character in text)
    fitting = sum(1 for _ in takewhile(lambda used: used <= width, widths))
    if fitting == len(text):
        return text
    cut = text[: fitting - 1]
    last_space = cut.rfind(" ", max(0, len(cut) - 15))
    return (cut[:last_space] if last_space > 0 else cut).rstrip(" ,;:，；：、(（-—") + "…"


@dataclass(frozen=True)
class Wording:
    language: Language
    traditional: bool = False  # Chinese is written in traditional characters

    def __call__(self, key: str, /, **values: object) -> str:
        topic, _, name = key.partition(".")
        message = _topic(self.language, topic, traditional=self.traditional)[name]
        if isinstance(message, dict):
            message = message["one" if values["count"] == 1 else "other"]
        return _fill(str(message), values)

    def knows(self, key: str) -> bool:
        topic, _, name = key.partition(".")
        return name in _topic(self.language, topic, traditional=self.traditional)

    def near_day(self, day: date, today: date) -> str:
        """Return `tomorrow` or `后天` where the language has a word for the day, and otherwise its date."""
        key = f"calendar.{(day - today).days}"
        return self(key) if self.knows(key) else self.day(day, today)

    def weekday(self, day: date) -> str:
        return self("calendar.weekdays").split()[day.weekday()]

    def day(self, day: date, today: date) -> str:
        """Return a short date that no reader can mistake: `May 15` or `05-15`, with the year if it is far off."""
        if abs((day - today).days) > 150:
            return day.isoformat()
        return self("calendar.day", date=day, month=self("calendar.months").split()[day.month - 1])
