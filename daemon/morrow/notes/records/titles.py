"""What a title says besides its words: its date, and the kind of list that it heads."""

import re
from dataclasses import dataclass
from datetime import date
from functools import lru_cache

from morrow.notes.dates import DateOrder, Form, Toward, find_dates
from morrow.notes.text.folding import fold
from morrow.notes.text.vocabulary import Vocabulary

_MAY_BE_DATED = re.compile(r"^\W*(?:\d|[a-z]{3,9}\.? \d)|[(\[【][^()]{0,20}\d|20\d\d[-/.年]\d| 20\d\d\b")
_MONTH = re.compile(r"\W*(20\d\d)[-/.年 ]+(0?[1-9]|1[0-2])(?![\d-])")
_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_PIECES = re.compile(r" [-—–] |[:—]")
_ORNAMENT = re.compile(r"^(?:[^\w\[(（【“\"'「《$./~]+|\d{1,2}[.、)](?!\d)|\[[A-Z]{2,5}-[\d-]+\])+")
_LETTER = re.compile(r"[^\W\d_]")
_GOES_ON = re.compile(r" (?:from|for|on) .*| ?(?:&|and|/) ?\w+\W*|[与和及]\w\w\W*")
_BRACKETS = ("[]", "()", "【】")


def bare(text: str) -> str:
    """Without the emoji, number or tag in front, and the mark at its end."""
    return _ORNAMENT.sub("", text).rstrip(" .。:：,，;；-—–✅")


@dataclass(frozen=True)
class Dating:
    """Reads the dates that records carry. A record is never from the future."""

    vocabulary: Vocabulary
    anchor: date  # the note's day, else today
    date_order: DateOrder = "mdy"

    def first(self, text: str, toward: Toward = Toward.PAST) -> date | None:
        found = find_dates(fold(text), self.vocabulary, self.date_order)
        return found[0].resolve(self.anchor, toward) if found else None

    def stamp(self, text: str) -> tuple[date | None, str]:
        """The date in front of a title or in brackets, and the title without it."""
        folded = fold(text)
        if not _MAY_BE_DATED.search(folded):
            return None, bare(text)
        for when in find_dates(folded, self.vocabulary, self.date_order):
            start, end = when.start, when.end
            enclosed = folded[start - 1 : start] + folded[end : end + 1] in _BRACKETS
            leads = not any(map(str.isalnum, folded[:start]))
            set_off = when.form is Form.FULL or folded[end:].lstrip()[:1] in ":-—–|"
            is_exact = when.form in (Form.FULL, Form.MONTH_DAY, Form.FIGURES)
            if is_exact and (enclosed or (leads and set_off)):
                rest = f"{text[: start - enclosed].rstrip()} {text[end + enclosed :].lstrip()}"
                return when.resolve(self.anchor, Toward.PAST), bare(rest.strip())
            if when.form is Form.FULL and folded[:start].rstrip()[-1:] in "(-—–":
                return when.resolve(self.anchor), bare(text)
        return None, bare(text)

    def under(self, headings: tuple[str, ...]) -> "tuple[date | None, Dating]":
        """The day that the nearest dated heading gives, and how dates read below a heading such as `2026-05`."""
        for heading in reversed(headings):
            if day := self.stamp(heading)[0]:
                return day, Dating(self.vocabulary, day, self.date_order)
            if month := _MONTH.match(heading):
                return None, Dating(self.vocabulary, date(int(month[1]), 12, 31), self.date_order)
        return None, self


@lru_cache(maxsize=4096)
def heads(title: str, name: str, vocabulary: Vocabulary) -> bool:
    """Whether the title, or a piece of it, ends in a word of the list `records.<name>`, or nearly so."""
    for piece in _PIECES.split(_ASIDE.sub("", fold(title[:200]))):
        for hit in vocabulary.matcher(f"records.{name}").finditer(piece):
            if not _LETTER.search(piece, hit.end) or _GOES_ON.fullmatch(piece, hit.end):
                return True
    return False


@lru_cache(maxsize=4096)
def is_generic(title: str, name: str, vocabulary: Vocabulary) -> bool:
    """Whether it names no subject: "Key decisions" or a month, but not "Hosting decision"."""
    rest = _ASIDE.sub("", fold(title[:200]))
    for hit in vocabulary.matcher(f"records.{name}", "records.heading_filler", "dates").finditer(rest):
        rest = rest[: hit.start] + " " * len(hit.word) + rest[hit.end :]
    return not _LETTER.search(rest)
