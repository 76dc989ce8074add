"""One spelling for text that is compared: lower case, simplified Chinese, ASCII punctuation."""

from collections.abc import Callable
from functools import cache

# OpenCC leaves these alone because their simplified form depends on the word. One spelling on both sides is enough.
_VARIANTS = dict(zip("著覆妳帐祇甚锺", "着复你账只什钟", strict=True))
_PUNCTUATION = dict(zip("\u3000\u00a0\u202f\u2009\t’‘﹕︰〜‐‑−", "     ''::~---", strict=True))
_FULL_WIDTH = range(0xFF01, 0xFF5F)
_HAN = range(0x3400, 0xA000)


@cache
def _simplifier() -> Callable[[str], str]:
    import opencc  # Loaded by the first Chinese character, so that English alone never pays for it.

    convert: Callable[[str], str] = opencc.OpenCC("t2s").convert
    return convert


class _Folds(dict[int, str]):
    """Folds a character whatever stands around it, so a word folds the same alone and inside a sentence."""

    def __missing__(self, code: int) -> str:
        original = chr(code)
        if code in _HAN:
            simplified = _simplifier()(original)
            folded = _VARIANTS.get(simplified, simplified)
        elif code in _FULL_WIDTH:
            folded = chr(code - 0xFEE0).lower()
        else:
            folded = _PUNCTUATION.get(original, original.lower())
        self[code] = folded if len(folded) == 1 else original
        return self[code]


_FOLDS = _Folds()


def fold(text: str) -> str:
    """The same length as `text`, so that a position in one is a position in the other."""
    return text.translate(_FOLDS)
