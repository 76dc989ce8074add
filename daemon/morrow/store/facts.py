"""Small typed values that the state keeps by name, as JSON.

A fact is declared once, beside the code that writes it. Its name and shape are stored, so a released fact keeps its
name, and gains only fields that have a default.
"""

import json
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, Generic, Self, TypeVar, cast

from pydantic import TypeAdapter, ValidationError

from morrow.model import Problem
from morrow.store.state import State

T = TypeVar("T")


@cache
def adapter(shape: Any) -> TypeAdapter[Any]:
    """Return the converter between a type and its JSON. Each is built once, when it is first needed."""
    return TypeAdapter(shape)


@dataclass(frozen=True)
class Fact(Generic[T]):
    """For example, `ERRORS = Fact("errors", list[Problem])`, and then `ERRORS.get(state) or []`."""

    name: str
    shape: type[T]

    def of(self, subject: str) -> Self:
        """Return the fact of this kind for one subject, such as one agent or one route."""
        return replace(self, name=f"{self.name}:{subject}")

    def get(self, state: State) -> T | None:
        """Return the value, or None if there is none of this shape."""
        for (stored,) in state.execute("SELECT value FROM facts WHERE name = ?", [self.name]):
            try:
                return cast("T", self._adapter().validate_python(json.loads(stored)))
            except ValidationError:
                return None
        return None

    def set(self, state: State, value: T) -> None:
        """Store the value. Storing what is there already takes no write lock."""
        stored = json.dumps(self._adapter().dump_python(value, mode="json"))  # a path may hold any bytes
        if not state.execute("SELECT 1 FROM facts WHERE name = ? AND value = ?", [self.name, stored]):
            state.execute("REPLACE INTO facts VALUES (?, ?)", [self.name, stored])

    def _adapter(self) -> TypeAdapter[Any]:
        return adapter(cast("Any", self.shape))


# What several features need to know of the state itself. The times are Unix times.
ROOT = Fact("root", str)  # where the workspace was
FIRST_SCAN = Fact("first_scan", float)  # by the real clock, since the ages of files are compared with it
REFRESHED = Fact("refreshed", float)  # the latest moment at which the history was brought up to date
DAEMON_ERRORS = Fact("troubles", list[Problem])  # what the daemon could not do; a refresh adds them to its problems
