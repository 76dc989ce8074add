"""Lines that will tell a later reader nothing."""

from morrow.notes.folding import fold
from morrow.notes.matching import Gists
from morrow.notes.vocabulary import Vocabulary


def is_vague_step(text: str, vocabulary: Vocabulary) -> bool:
    """`继续优化`, `keep improving`: nothing is left once the words that fit any task are gone."""
    return _says_only(text, "quality.vague_step", vocabulary)


def is_vague_status(text: str, vocabulary: Vocabulary) -> bool:
    """`进展顺利`, `on track`."""
    return _says_only(text, "quality.vague_status", vocabulary)


def _says_only(text: str, key: str, vocabulary: Vocabulary) -> bool:
    folded = fold(text[:400])
    hits = list(vocabulary.matcher(key).finditer(folded))
    for hit in hits:
        folded = folded[: hit.start] + " " * (hit.end - hit.start) + folded[hit.end :]
    return bool(hits) and Gists(vocabulary)(folded).weight < 1
