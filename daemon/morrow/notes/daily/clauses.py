"""A rough line cut into clauses, each with its cue words and its share of the line's point."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

from morrow.language import HAN
from morrow.notes.dates import Form, Toward, find_dates
from morrow.notes.edits.house_style import Section
from morrow.notes.text.clauses import clauses
from morrow.notes.text.lexicon import Hit
from morrow.notes.text.vocabulary import Vocabulary

# Stand for any coming day and any number, here and in the vocabulary's frames.
DATE = "<date>"
NUMBER = "<n>"

_FIGURES = re.compile(r"(?<![a-z\d])\d+(?:[.,:]\d+)*")
_PAUSE = re.compile(f"(?<=[{HAN}]) (?=[{HAN}])")  # in rough Chinese, a space stands for a comma
_LISTS = (
    *(f"sorting.{section}{kind}" for section in Section for kind in ("", "_hint")),
    *(f"sorting.{name}" for name in ("negations", "completions", "repairs", "questions", "neutral")),
)

# People put the point first, unless a `but` takes it back. A reason is never the point.
_LATER = 0.7
_CONTRAST = 1.2
_REASON = 0.4


@dataclass(frozen=True, slots=True)
class Clause:
    text: str
    hits: tuple[Hit, ...]
    share: float

    @property
    def is_completed(self) -> bool:
        """It has a particle such as 了, alone or as the end of a longer cue."""
        return self.has("completions") or any(
            hit.word.endswith("了") and "sorting.neutral" not in hit.keys for hit in self.hits
        )

    def has(self, name: str) -> bool:
        return any(f"sorting.{name}" in hit.keys for hit in self.hits)


def clauses_of(line: str, vocabulary: Vocabulary) -> Iterator[Clause]:
    share = 1.0
    for text, own_share in _parts(line, vocabulary):
        yield Clause(text, tuple(vocabulary.matcher(*_LISTS).finditer(text)), own_share or share)
        share = share if own_share else _LATER


def generalised(folded: str, today: date, vocabulary: Vocabulary) -> str:
    """With `DATE` for each day that is still to come and `NUMBER` for each number."""
    pieces, at = [], 0
    for when in find_dates(folded, vocabulary):
        start, end = when.words
        if when.form in (Form.RECURRING, Form.DOUBTFUL) or folded.startswith("'s", end):
            continue
        is_coming = (when.resolve(today, Toward.COMING) or today) > today
        if is_coming and folded[start:end] not in vocabulary.words("sorting.present"):
            pieces += [folded[at:start], DATE]
            at = end
    return _FIGURES.sub(NUMBER, "".join([*pieces, folded[at:]]))


def _parts(line: str, vocabulary: Vocabulary) -> Iterator[tuple[str, float | None]]:
    joints = vocabulary.matcher("sorting.contrasts", "sorting.reasons")
    for part in clauses(_PAUSE.sub(",", line)):
        at, share = 0, None
        for joint in joints.finditer(part):
            if text := part[at : joint.start].strip():
                yield text, share
            at, share = joint.end, _CONTRAST if "sorting.contrasts" in joint.keys else _REASON
        if text := part[at:].strip():
            yield text, share
