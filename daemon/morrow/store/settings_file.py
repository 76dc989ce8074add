"""The settings as a file."""

import json
import textwrap
from collections.abc import Iterator

from pydantic import BaseModel

from morrow.settings import Settings

_PREFACE = """\
# morrow's settings, each with its default. None is required: remove the # before those you change.
# A variable overrides each: MORROW_LANGUAGE for `language`, MORROW_SCHEDULE__MORNING for `morning` under [schedule].
"""


def example_settings() -> str:
    return _PREFACE + "".join(_table(Settings))


def _table(model: type[BaseModel]) -> Iterator[str]:
    for name, field in model.model_fields.items():
        comment = textwrap.fill(field.description or "", 118, initial_indent="## ", subsequent_indent="## ")
        if isinstance(field.annotation, type) and issubclass(field.annotation, BaseModel):
            yield f"\n[{name}]\n"
            yield from _table(field.annotation)
        elif isinstance(field.default, dict):
            yield f"\n[{name}]\n\n{comment}\n"
        else:
            yield f"\n{comment}\n# {name} = {json.dumps(field.default)}\n"
