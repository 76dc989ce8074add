"""Which section a rough line belongs in. Its words vote, and the order of `_TELLING` breaks a tie."""

import re
from collections import defaultdict
from datetime import date

from morrow.notes.dates import find_dates
from morrow.notes.folding import fold
from morrow.notes.house_style import Section
from morrow.notes.vocabulary import Vocabulary

# What one telling word is worth. "Agreed to move it" is an agreement before it is a change, and "fixed the bug" is
# progress before it is a problem.
_TELLING = {
    Section.AGREEMENT: 4.4,
    Section.CHANGED: 4.2,
    Section.DECISION: 4.0,
    Section.PROGRESS: 3.2,
    Section.PROBLEM: 3.0,
    Section.FOLLOWUP: 3.0,
    Section.OTHER: 3.0,
}
_HINT = 0.8
_REPEATED = 0.5  # of its worth, for each further word of one list
_OPENING = 1.0
_BY_GRAMMAR = 2.0
_PAST_TENSE = re.compile(r"\W*(?:(?:i|we|just|finally) )*[a-z-]{2,}[^e]ed\b")


def sort_line(text: str, today: date, vocabulary: Vocabulary) -> Section:
    folded = fold(text)
    label, colon, _ = folded.partition(":")
    named = vocabulary.matcher("sections").keys_of(label.strip()) if colon else frozenset()
    for section in Section:
        if f"sections.{section}" in named:
            return section
    votes = _votes_of_words(folded, vocabulary)
    order = vocabulary.matcher("sorting.orders").match(folded)
    if order and not folded.startswith(("了", "过", "好", "完", " with ", " is ", " was "), order.end):
        votes[Section.FOLLOWUP] += _BY_GRAMMAR + _OPENING
    elif _PAST_TENSE.match(folded):
        votes[Section.PROGRESS] += _BY_GRAMMAR
    if any((when.resolve(today) or today) > today for when in find_dates(folded, vocabulary)):
        votes[Section.FOLLOWUP] += _HINT * 1.5
    return max(_TELLING, key=lambda section: votes[section]) if any(votes.values()) else Section.OTHER


def _votes_of_words(folded: str, vocabulary: Vocabulary) -> defaultdict[Section, float]:
    lists = {f"sorting.{section}{kind}": (section, kind) for section in Section for kind in ("", "_hint")}
    votes, heard = defaultdict[Section, float](float), set[str]()
    for hit in vocabulary.matcher(*lists).finditer(folded):
        for key in hit.keys:
            section, is_hint = lists[key]
            worth = _HINT if is_hint else _TELLING[section] * (_REPEATED if key in heard else 1)
            votes[section] += worth + _OPENING * (hit.start == 0)
            heard.add(key)
    return votes
