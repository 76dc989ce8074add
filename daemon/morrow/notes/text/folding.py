"""Gives text one spelling before it is read or compared."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from morrow.language import is_han, simplified
from morrow.notes.text.lexicon import Matcher

# OpenCC leaves these alone because their simplified form depends on the word. One spelling on both sides is enough.
_VARIANTS = dict(zip("著覆妳帐祇甚锺", "着复你账只什钟", strict=True))
_PUNCTUATION = dict(zip("\u3000\u00a0\u202f\u2009\t’‘﹕︰〜‐‑−", "     ''::~---", strict=True))
_FULL_WIDTH = range(0xFF01, 0xFF5F)

_SPELLED_OUT = {"won't": "will not", "can't": "can not", "cannot": "can not", "shan't": "shall not", "let's": "let us"}
_SPELLED_OUT |= {"n't": " not", "'ll": " will", "'ve": " have", "'re": " are", "'m": " am"}
_MAY_VARY = re.compile("['没未\u200b\u2060\ufeff]|  |cannot")  # much quicker to look for
_VARYING = re.compile(
    r"(?=[ 'clnsw一仍依至迟始暂尚还\u200b\u2060\ufeff])(?:"
    r"\b(?:won't|can't|cannot|shan't|let's)\b|(?<=[a-z])(?:n't|'ll|'ve|'re|'m)\b"
    r"|(?P<not_yet>(?:一直|仍然?|依然|至今|迟迟|始终|暂时?|尚|还是?)+都?(?:没有?|未))"
    r"|(?P<spaces> {2,})|[\u200b\u2060\ufeff])"
)


class _Folds(dict[int, str]):
    """Folds a character whatever stands around it, so a word folds the same alone and inside a sentence."""

    def __missing__(self, code: int) -> str:
        original = chr(code)
        if is_han(original):
            folded = _VARIANTS.get(plain := simplified(original), plain)
        elif code in _FULL_WIDTH:
            folded = chr(code - 0xFEE0).lower()
        else:
            folded = _PUNCTUATION.get(original, original.lower())
        self[code] = folded if len(folded) == 1 else original
        return self[code]


_FOLDS = _Folds()


def fold(text: str) -> str:
    """Return the text in lower case and simplified Chinese, with ASCII punctuation. Every position stays the same."""
    return text.lower().replace("\t", " ") if text.isascii() else text.translate(_FOLDS)


class Normalised(NamedTuple):
    text: str
    origins: Sequence[int]  # for each position in `text`, and for its end, the position in the original

    def original_span(self, start: int, end: int) -> tuple[int, int]:
        return self.origins[start], self.origins[end]


def normalise(text: str, drop: Matcher | None = None) -> Normalised:
    """Fold a sentence, and give its varying forms one wording, so that a rule needs to know only that one.

    Contractions are spelled out (`has not`, `can not`, `will not`), 一直没有 and 尚未 become 还没, and spaces are
    single. Then the words of `drop`, such as adverbs, are left out.
    """
    result = Normalised(fold(text), range(len(text) + 1))
    if _MAY_VARY.search(result.text):
        result = _rewritten(result, [(*found.span(), _plain_form(found)) for found in _VARYING.finditer(result.text)])
    if drop is None:
        return result
    hits = drop.finditer(result.text)
    return _rewritten(result, [(hit.start, hit.end + result.text.startswith(" ", hit.end), "") for hit in hits])


def _plain_form(found: re.Match[str]) -> str:
    return "还没" if found["not_yet"] else " " if found["spaces"] else _SPELLED_OUT.get(found[0], "")


def _rewritten(before: Normalised, edits: list[tuple[int, int, str]]) -> Normalised:
    if not edits:
        return before
    pieces, origins, at = [], list[int](), 0
    for start, end, words in edits:
        pieces += [before.text[at:start], words]
        origins += [*before.origins[at:start], *[before.origins[start]] * len(words)]
        at = end
    return Normalised("".join([*pieces, before.text[at:]]), [*origins, *before.origins[at:]])
