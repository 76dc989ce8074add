"""Cuts text into sentences and clauses. It takes text as written or folded, and keeps every position."""

import re
from collections.abc import Iterator

# A full stop ends a sentence only before a space, and not after a list number or a common abbreviation.
_FULL_STOP = r"\.(?=\s|$)(?<!^\d\.)(?<!\s\d\.)(?<!\b[ei]\.[ge]\.)(?<!\b(?:vs|dr|mr|ms)\.)(?<!\b(?:mrs|etc)\.)"
_SENTENCE_END = re.compile(rf"(?i)(?:[。！？!?]|{_FULL_STOP})+|(?=\n)")
# The comma of 1,200 and the colon of 15:30 or https:// are no breaks.
_CLAUSE_END = re.compile(
    rf"(?i)[。！？!?;；|｜()（）\[\]【】—–→\n，]|,(?!\d{{3}})|[:：](?!//)(?:(?!\d)|(?<!\d.))| (?:--?|->) |{_FULL_STOP}"
)
_BRACKETED = re.compile(r"[(（][^()（）]*[)）]")
_AFTER_A_DASH = re.compile(r"(?:—|→| - ).*")


def sentence_spans(text: str) -> Iterator[tuple[int, int]]:
    """Yield the start and end of each sentence, with its closing mark."""
    start = 0
    for end in (*(found.end() for found in _SENTENCE_END.finditer(text)), len(text)):
        yield from _trimmed(text, start, end)
        start = end


def clause_spans(text: str) -> Iterator[tuple[int, int]]:
    """Yield the start and end of each clause, without its punctuation. What stands in brackets is a clause too."""
    start = 0
    for found in _CLAUSE_END.finditer(text):
        yield from _trimmed(text, start, found.start())
        start = found.end()
    yield from _trimmed(text, start, len(text))


def sentences(text: str) -> list[str]:
    return [text[start:end] for start, end in sentence_spans(text)]


def clauses(text: str) -> list[str]:
    return [text[start:end] for start, end in clause_spans(text)]


def first_clause(text: str) -> str:
    return next((text[start:end] for start, end in clause_spans(text)), "")


def without_brackets(text: str) -> str:
    return _BRACKETED.sub(" ", text)


def headline(text: str) -> str:
    """Return the line without its remarks, which stand in brackets or after a dash."""
    return _AFTER_A_DASH.sub(" ", without_brackets(text))


def _trimmed(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    part = text[start:end]
    if words := part.strip():
        start += len(part) - len(part.lstrip())
        yield start, start + len(words)
