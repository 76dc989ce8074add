"""Decisions and reasons in running text."""

import re

from morrow.notes.records.titles import bare
from morrow.notes.text.folding import fold
from morrow.notes.text.vocabulary import Vocabulary

_SENTENCE = re.compile(r"(?:[^。!?！？.]|\.(?!\s|$))+[?？]?")
_CLAUSE_START = re.compile(r"[,;:—–()→]| - ")
_NAME = re.compile(r"\b[A-Z][a-z]+(?![a-z])|[小老][\u3400-\u9fff]|[\u3400-\u9fff](?:总|總|经理|經理)")
_COMPANY = re.compile(r"^\W*[和跟与與].{1,8}(?:商量|讨论|討論|开会|開會|沟通|溝通)[后後]?")
_MAKES_A_NOUN = tuple("的性权因前后时着于")  # 决定性, 决定权, 决定前…


def decided_in(text: str, vocabulary: Vocabulary) -> str | None:
    """The first sentence in which somebody decided something."""
    cues = vocabulary.matcher("records.decided")
    if not cues.search(fold(text)):
        return None
    for sentence in _SENTENCE.findall(text):
        folded = fold(sentence)
        hit = cues.search(folded)
        if hit is None or folded.endswith("?") or vocabulary.matcher("records.hedges").search(folded, 0, hit.start):
            continue
        clause = max((found.end() for found in _CLAUSE_START.finditer(folded, 0, hit.start)), default=0)
        what = folded[hit.end :].strip()
        is_open = vocabulary.matcher("records.not_decided").search(_CLAUSE_START.split(what)[0])
        if is_open or len(what) < 3 or what.startswith(_MAKES_A_NOUN):
            continue
        if hit.word.isascii() or _is_somebody(sentence[clause : hit.start], vocabulary):
            return str(sentence.strip())
    return None


def _is_somebody(subject: str, vocabulary: Vocabulary) -> bool:
    """决定 also means "determines", and then a thing stands before it."""
    rest = fold(_NAME.sub("", _COMPANY.sub("", subject)))
    named = sum(len(hit.word) for hit in vocabulary.matcher("records.deciders").finditer(rest))
    return named >= sum(map(str.isalpha, rest))


def split_reason(text: str, vocabulary: Vocabulary) -> tuple[str, str]:
    """The statement, and its "because" clause."""
    folded = fold(text)
    hit = vocabulary.matcher("records.because").search(folded)
    if hit is None:
        return text, ""
    before, after = bare(text[: hit.start].rstrip("(（ ")), text[hit.end :].strip(" .。)）")
    if before:
        return before, after
    comma = folded.find(",", hit.end)
    return (bare(text[comma + 1 :]), text[hit.end : comma].strip()) if comma > 0 else (text, "")
