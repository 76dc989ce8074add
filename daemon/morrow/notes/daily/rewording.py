"""Words the prompt that asks a model to reword the owner's lines, and checks its answer."""

import re
from collections.abc import Sequence
from dataclasses import replace

from morrow.notes.daily.entries import Entry
from morrow.notes.dates import find_dates
from morrow.notes.text.folding import fold
from morrow.notes.text.similarity import Gists
from morrow.notes.text.vocabulary import Vocabulary
from morrow.translation import tr
from morrow.wording import Wording

_ANSWER = re.compile(r"(?m)^[ *]*(\d{1,3})[.)、．][* ]*(\S.*)$")
_FIELD = re.compile(r"(?i)\s*[|｜]\s*\**(context|impact|背景|影响)\**\s*[:：]\**\s*")
_FIELD_NAMES = {"context": "context", "背景": "context", "impact": "impact", "影响": "impact"}
_DIGITS = re.compile(r"\d+(?:[.,]\d+)*|(?:[二两三四五六七八九十][十百千万亿]*|一[十百千万亿]+)+")
_LEAST_KEPT = 0.6
_LONGEST_DETAIL = 200


class AnswerError(Exception):
    """Says why the answer is not used, in words that hold nothing of it."""


def prompt_for(entries: Sequence[Entry], memory: Sequence[str], say: Wording) -> str:
    lines = "\n".join(f"{number}. {entry.text}" for number, entry in enumerate(entries, 1))
    recalled = [say("daily.prompt_memory", lines="\n".join(f"- {line}" for line in memory))] if memory else []
    return "\n".join([say("daily.prompt", lines=lines), *recalled])


def reworded(
    entries: Sequence[Entry], memory: Sequence[str], answer: str, say: Wording, vocabulary: Vocabulary
) -> list[Entry]:
    """Return the entries in the answer's words. Raises AnswerError if a line is lost, or a number or date is new.

    Background and impact may take their numbers and dates from any of the lines, or from `memory`.
    """
    # A program that echoes its prompt, or thinks aloud, gives its answer last.
    lines = {int(number): line.strip() for number, line in _ANSWER.findall(answer)}
    gists, result = Gists(vocabulary), []
    given = set[str]().union(*(_figures(text, vocabulary) for text in (*memory, *(each.text for each in entries))))
    for number, entry in enumerate(entries, 1):
        text, *fields = _FIELD.split(lines.get(number, ""))
        own, kept = _figures(entry.text, vocabulary), _figures(text, vocabulary)
        if kept - own or _figures(" ; ".join(fields), vocabulary) - given:
            raise AnswerError(tr("it brought a number or date of its own into line {number}", number=number))
        is_turned = _denies(entry.text, vocabulary) != _denies(text, vocabulary)
        if own - kept or is_turned or (text != entry.text and gists(entry.text).share_in(gists(text)) < _LEAST_KEPT):
            raise AnswerError(tr("it lost line {number}, or part of it", number=number))
        details = [
            say(f"daily.inferred_{_FIELD_NAMES[name.lower()]}", text=value)
            for name, value in zip(fields[::2], fields[1::2], strict=True)
            if 1 < len(value.strip(" .…-<>")) <= _LONGEST_DETAIL
            and not vocabulary.matcher("cues.nothing").keys_of(fold(value))
        ]
        result.append(replace(entry, text=text, details=tuple(details)))
    return result


def _figures(text: str, vocabulary: Vocabulary) -> set[str]:
    folded = fold(text)
    dates = {folded[slice(*when.words)] for when in find_dates(folded, vocabulary) if not when.is_today}
    return {
        *_DIGITS.findall(folded),
        *dates,
        *(hit.word for hit in vocabulary.matcher("rewording.figures").finditer(folded)),
    }


def _denies(text: str, vocabulary: Vocabulary) -> bool:
    return vocabulary.matcher("rewording.denials").search(fold(text)) is not None
