"""Something that a note says, and that memory may want."""

import re
from dataclasses import dataclass, field, replace
from datetime import date
from enum import StrEnum

from morrow.wording import Wording

_FIELDS = ("party", "decision", "reason", "impact", "cause", "fix", "situation", "advice", "triggers", "subject")
_BETWEEN_FIELDS = re.compile(r"\s*[|｜\n]\s*(?=([^|｜\n:：]{1,20})[:：])")


class Matter(StrEnum):
    DECISION = "decision"
    CHANGE = "change"  # a changed plan: kept only if it reverses a decision
    AGREEMENT = "agreement"
    FIX = "fix"  # a problem with its remedy
    PROBLEM = "problem"
    LESSON = "lesson"
    PROGRESS = "progress"


@dataclass(frozen=True)
class Source:
    path: str
    line: int
    text: str

    def __str__(self) -> str:
        return f"{self.path}:{self.line}"


@dataclass(frozen=True)
class Finding:
    matter: Matter
    text: str
    day: date
    sources: tuple[Source, ...]
    fields: dict[str, str] = field(default_factory=dict)  # some of `_FIELDS`, none empty
    review: date | None = None

    def labelled(self, say: Wording, *names: str) -> list[str]:
        """`Reason: cost`, for each of the fields that it has."""
        return [say(f"consolidation.{name}_label") + self.fields[name] for name in names if name in self.fields]

    def wording(self, say: Wording) -> str:
        """All that it says on one line, which `reworded` reads."""
        return " | ".join([self.text, *self.labelled(say, *_FIELDS)])

    def reworded(self, wording: str) -> "Finding":
        names = {
            say(f"consolidation.{name}_label").rstrip(":： ").lower(): name
            for say in (Wording("en"), Wording("zh"))
            for name in _FIELDS
        }
        fields = {"party": self.fields.get("party", "")}  # it says where the entry is filed
        for border in reversed(list(_BETWEEN_FIELDS.finditer(wording))):
            if name := names.get(border[1].strip().lower()):
                fields[name] = " ".join(wording[border.end(1) + 1 :].split())
                wording = wording[: border.start()]
        return replace(self, text=" ".join(wording.split()), fields={name: it for name, it in fields.items() if it})
