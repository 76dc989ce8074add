"""The form of a review's answer, and finding it in a reply as models give it."""

import json
import re
from contextlib import suppress
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator
from pydantic_core import from_json

from morrow.errors import MorrowError
from morrow.store.reviews import MatterType, MemoryKind

MOST_REPLY_CHARS = 200_000
MOST_ENTRIES = 200
_MOST_CITED = 60
_OPENING = re.compile(r'\{\s*+(?:"\w+": ?"[^"]{0,2000}+",\s*+){0,3}?"(?:review|matters|memory|last_line)"')
_LAST_COMMA = re.compile(r",(?=\s*+[\]}])")
_OPENINGS_TRIED = 20


class AnswerError(MorrowError):
    """The reply cannot be used at all. The message is a fixed English text, which is stored for `doctor`."""


def _listed(value: object) -> list[object]:
    return value if isinstance(value, list) else [value]


def line_numbers(value: object) -> list[object]:
    """Return the numbers that a model wrote as one number, a list, or ranges such as "12-14"."""
    numbers: list[object] = []
    for part in _listed(value)[: _MOST_CITED + 1]:
        span = re.fullmatch(r"(\d{1,5}) ?[-–] ?(\d{1,5})", part) if isinstance(part, str) else None
        numbers += range(int(span[1]), int(span[2]) + 1)[: _MOST_CITED + 1] if span else [part]
    return numbers


def _keyword(value: object) -> object:
    return re.sub(r"[ _]", "-", value.strip().lower()) if isinstance(value, str) else value


_Text = Annotated[str, Field(max_length=600)]


class _Entry(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True, str_strip_whitespace=True, frozen=True)

    lines: Annotated[list[int], BeforeValidator(line_numbers), Field(min_length=1, max_length=_MOST_CITED)]

    @model_validator(mode="before")
    @classmethod
    def _without_empty_fields(cls, given: Any) -> Any:
        """Models write null or "" for a field that they were told to leave out."""
        return {k: v for k, v in given.items() if v not in (None, "")} if isinstance(given, dict) else given


class MatterEntry(_Entry):
    """What the model says of one matter."""

    id: _Text = ""
    title: _Text = ""
    weight: Annotated[int, Field(ge=0, le=2)] | None = None
    type: Annotated[MatterType | Literal[""], BeforeValidator(_keyword)] = ""
    who: _Text = ""
    when: _Text = ""
    same: Annotated[list[_Text], BeforeValidator(_listed), Field(max_length=_MOST_CITED)] = []
    ended: bool = False


class MemoryEntry(_Entry):
    """Something that the model finds worth remembering."""

    kind: Annotated[MemoryKind, BeforeValidator(_keyword)]
    text: _Text
    reason: _Text = ""
    triggers: Annotated[list[str], BeforeValidator(_listed)] = []
    replaces: int | None = None


class Answer(NamedTuple):
    """A reply's JSON object. Its entries are still unchecked, so that a bad one costs only itself."""

    code: str
    matters: list[object]
    memory: list[object]
    last_line: str  # empty if the reply was cut off


def read_answer(reply: str, code: str) -> Answer:
    """Return the answer in a reply, which may be fenced, follow a remark, or be cut off. Raises AnswerError."""
    if len(reply) > MOST_REPLY_CHARS:
        raise AnswerError("The reply has over 200,000 characters, far more than an answer takes.")
    # A model that thinks aloud, or a program that echoes its prompt, gives the answer last.
    starts = [found.start() for found in _OPENING.finditer(reply)][-_OPENINGS_TRIED:]
    answers = [answer for start in starts if (answer := _answer_at(reply[start:]))]
    if not answers:
        raise AnswerError("The reply holds no JSON answer. The model may have refused.")
    answer = next((answer for answer in reversed(answers) if answer.code == code), None)
    if answer is None:
        raise AnswerError("The reply answers another prompt than the latest: its `review` code differs.")
    if len(answer.matters) + len(answer.memory) > MOST_ENTRIES:
        raise AnswerError("The reply has over 200 entries, far more than an answer takes.")
    return answer


def _answer_at(text: str) -> Answer | None:
    found: Any = None
    with suppress(ValueError, RecursionError):
        found = json.JSONDecoder(strict=False).raw_decode(_LAST_COMMA.sub("", text))[0]
    if found is None:
        found = _whole_entries(text)
    if not (isinstance(found, dict) and "review" in found and isinstance(found.get("matters"), list)):
        return None
    memory = found["memory"] if isinstance(found.get("memory"), list) else []
    return Answer(str(found["review"]).strip(), found["matters"], memory, str(found.get("last_line", "")).strip())


def _whole_entries(text: str) -> object:
    """Return what comes before the end of the last whole entry of an object that is cut off or broken."""
    for end in [found.end() for found in re.finditer(r"\}", text)][MOST_ENTRIES::-1]:
        with suppress(ValueError):
            return from_json(text[:end].encode(errors="replace"), allow_partial=True)
    return None
