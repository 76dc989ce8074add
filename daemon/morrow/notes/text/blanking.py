"""Taking words out of a text while the rest keeps its place."""

from morrow.notes.text.lexicon import Matcher


def without(words: Matcher, folded: str, filler: str = " ") -> str:
    """A Latin word beside a digit is part of a name, as in S3 or T01, and stays."""
    characters = list(folded)
    for hit in words.finditer(folded):
        beside = folded[hit.start - 1 : hit.start] + folded[hit.end : hit.end + 1]
        if not (hit.word.isascii() and any(map(str.isdigit, beside))):
            characters[hit.start : hit.end] = filler * len(hit.word)
    return "".join(characters)
