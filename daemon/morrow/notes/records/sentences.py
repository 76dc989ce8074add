"""Finds decisions and reasons in running text."""

import re

from morrow.notes.headings import bare
from morrow.notes.text.clauses import clause_spans, first_clause, sentences
from morrow.notes.text.folding import fold
from morrow.notes.text.names import LATIN_NAME, chinese_names
from morrow.notes.text.vocabulary import Vocabulary

_COMPANY = re.compile(r"^\W*[和跟与與].{1,8}(?:商量|讨论|討論|开会|開會|沟通|溝通)[后後]?")
_MAKES_A_NOUN = tuple("的性权因前后时着于")  # 决定性, 决定权, 决定前…


def decided_in(text: str, vocabulary: Vocabulary) -> str | None:
    """Return the first sentence in which somebody decided something."""
    cues = vocabulary.matcher("records.decided")
    if not cues.search(fold(text)):
        return None
    for sentence in sentences(text):
        folded = fold(sentence)
        hit = cues.search(folded)
        if hit is None or folded.endswith("?") or vocabulary.matcher("records.hedges").search(folded, 0, hit.start):
            continue
        clause = max((start for start, _ in clause_spans(folded) if start <= hit.start), default=0)
        what = folded[hit.end :].strip()
        is_open = vocabulary.matcher("records.not_decided").search(first_clause(what))
        if is_open or len(what) < 3 or what.startswith(_MAKES_A_NOUN):
            continue
        if hit.word.isascii() or _is_somebody(sentence[clause : hit.start], vocabulary):
            return sentence.rstrip(".。!！")
    return None


def _is_somebody(subject: str, vocabulary: Vocabulary) -> bool:
    """Return whether the subject is a person. 决定 also means "determines", and then a thing stands before it."""
    rest = LATIN_NAME.sub("", _COMPANY.sub("", subject))
    for name in chinese_names(rest, vocabulary):
        rest = rest.replace(name, "")
    rest = fold(rest)
    named = sum(len(hit.word) for hit in vocabulary.matcher("records.deciders").finditer(rest))
    return named >= sum(map(str.isalpha, rest))


def split_reason(text: str, vocabulary: Vocabulary) -> tuple[str, str]:
    """Return the statement, and its "because" clause."""
    folded = fold(text)
    hit = vocabulary.matcher("records.because").search(folded)
    if hit is None:
        return text, ""
    before, after = bare(text[: hit.start].rstrip("(（ ")), text[hit.end :].strip(" .。)）")
    if before:
        return before, after
    comma = folded.find(",", hit.end)
    return (bare(text[comma + 1 :]), text[hit.end : comma].strip()) if comma > 0 else (text, "")
