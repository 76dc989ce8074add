"""Takes words out of a text while the rest keeps its place."""

from collections.abc import Iterable

from morrow.notes.text.lexicon import Matcher


def blank(text: str, spans: Iterable[tuple[int, int]], filler: str = " ") -> str:
    """Return the text at the same length, with `filler` for each character of the spans."""
    characters = list(text)
    for start, end in spans:
        characters[start:end] = filler * (end - start)
    return "".join(characters)


def without(words: Matcher, folded: str, filler: str = " ") -> str:
    """Blank out the matcher's words. A Latin word beside a digit is part of a name, as in S3 or T01, and stays."""
    spans = [
        (start, end)
        for start, end, word, _ in words.finditer(folded)
        if not (word.isascii() and (folded[start - 1 : start].isdigit() or folded[end : end + 1].isdigit()))
    ]
    return blank(folded, spans, filler)
