"""Finds lines that will tell a later reader nothing."""

from morrow.notes.text.blanking import blank
from morrow.notes.text.folding import fold
from morrow.notes.text.similarity import Gist, Gists
from morrow.notes.text.vocabulary import Vocabulary

_LONGEST = 400
_LONGEST_SUBJECT = 3  # words


def is_vague_step(text: str, vocabulary: Vocabulary) -> bool:
    """Return whether nothing is left once the words that fit any task are gone, as in `继续优化` or `keep
    improving`.
    """
    rest = _besides(text, "quality.vague_step", "quality.step_filler", vocabulary)
    return rest is not None and rest.weight < 1


def is_vague_status(text: str, vocabulary: Vocabulary) -> bool:
    """Return whether it is a verdict with no figure and at most a subject, as `进展顺利` or `the move is on track`
    is.
    """
    rest = _besides(text, "quality.vague_status", "quality.status_filler", vocabulary)
    if rest is None or any(map(str.isdigit, "".join(rest.units))):
        return False
    is_one_clause = not any(mark in fold(text).strip(" .。!") for mark in ",;(—")
    return rest.weight < 1 or (is_one_clause and rest.weight <= _LONGEST_SUBJECT and _ends_vaguely(text, vocabulary))


def _ends_vaguely(text: str, vocabulary: Vocabulary) -> bool:
    folded = fold(text[:_LONGEST])
    hits = vocabulary.matcher("quality.vague_status").finditer(folded)
    return any(not any(map(str.isalnum, folded[hit.end :])) and _is_phrase(hit.word) for hit in hits)


def _is_phrase(word: str) -> bool:
    """Return whether it is more than one word. One word can be a fact: "the boiler is fine", "备份正常"."""
    return " " in word or (not word.isascii() and len(word) > 2)


def _besides(text: str, telling: str, filler: str, vocabulary: Vocabulary) -> Gist | None:
    """Return what the text says apart from the words of both lists, or None if it has no `telling` word."""
    folded = fold(text[:_LONGEST])
    hits = list(vocabulary.matcher(telling, filler).finditer(folded))
    if not any(telling in hit.keys for hit in hits):
        return None
    return Gists(vocabulary)(blank(folded, (hit[:2] for hit in hits)))
