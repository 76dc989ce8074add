"""Whether a line that sounds like an end says that the thing is still to do."""

import re

from morrow.model import Mark, Mention
from morrow.notes.dates import find_dates
from morrow.notes.items.phrase import PAST_TENSE
from morrow.notes.text.folding import fold
from morrow.notes.text.similarity import LONGEST_COMPARED
from morrow.notes.text.vocabulary import Vocabulary

_POSSESSOR = re.compile(r"\b([a-z]+)['’]s\b")
_MINE = re.compile(r"\b(?:my|our)\b")


class Doubts:
    """A word of the item's own raises none: `Fixed the failed login` finishes `Fix the failed login`."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary

    def in_line(self, report: Mention, item: str) -> bool:
        """Denied, asked about, undone, partly done or only promised, wherever the line says so."""
        line = fold(report.raw[:LONGEST_COMPARED]).replace("’", "'")
        if report.mark is Mark.DROPPED:
            return self._has("matching.questions", line, item)
        if self._has("matching.questions", line, item) or self._has("matching.setbacks", line, item):
            return True
        return self._has("matching.hearsay", line, item) and self._coming_day(report, line) is not None

    def in_clause(self, report: Mention, clause: str, item: str) -> bool:
        """Meant or merely begun, in the very clause that names it: `该交电费了`, `明天就到了`."""
        if report.mark is Mark.DROPPED:
            return False
        if self._has("matching.intentions", clause, item):
            return True
        end = self._coming_day(report, clause) if "了" in clause else None
        return end is not None and "了" in clause[end:] and not clause.startswith("的", end)

    def is_anothers(self, clause: str, item: str) -> bool:
        """`Bob renewed his passport` and `paid Bob's rent`, where the item names no Bob."""
        if (owner := _POSSESSOR.search(clause)) and owner[1] not in item and _MINE.search(item):
            return True
        theirs = self._vocabulary.matcher("matching.theirs").search(clause)
        if theirs is None or theirs.word in item.split():
            return False
        # The subject stands before the verb in English, and before 把 in Chinese.
        doer = clause[: theirs.start].split()[:-1] if theirs.word.isascii() else [clause[: theirs.start].rstrip("把")]
        is_the_owner = self._vocabulary.matcher("matching.owner").match(" ".join(doer)) is not None
        return any(doer) and not is_the_owner and doer[-1] not in item and not PAST_TENSE.match(doer[0])

    def _has(self, key: str, text: str, item: str) -> bool:
        hits = self._vocabulary.matcher(key, "matching.harmless").finditer(text)
        return any(key in hit.keys and hit.word not in item for hit in hits)

    def _coming_day(self, report: Mention, text: str) -> int | None:
        """Where the first one ends."""
        days = ((when.end, when.resolve(report.written)) for when in find_dates(text, self._vocabulary))
        return next((end for end, day in days if day and day > report.written), None)
