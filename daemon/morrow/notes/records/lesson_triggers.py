"""Turns a lesson's triggers, or its own words if it has none, into what `touching` looks for."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby

from morrow.notes.records.lesson_matching import UNIT, Cues, Forms, is_wide
from morrow.notes.text.blanking import without
from morrow.notes.text.folding import fold
from morrow.notes.text.similarity import Gists
from morrow.notes.text.vocabulary import Vocabulary

_CLAUSE_END = re.compile(r"[,;!?。—–→]|[.:](?:\s|$)|:(?=[^\x00-\x7f])| - ")
_ASIDE = re.compile(r"\([^()]*\)")
_ENDINGS = ("", "e", "s", "es", "ed", "ing")
_COMMON_WEIGHT = 0.5


class CueMaker:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._stem = Gists(vocabulary).stem
        self._irregular = [group.split() for group in vocabulary.words("matching.forms")]
        self._optional = frozenset(vocabulary.words("records.optional"))
        self._stop = vocabulary.matcher("search.stop")
        self._omits = vocabulary.matcher("records.omits")
        self._common = frozenset(map(self._stem, vocabulary.words("records.common")))

    def __call__(self, triggers: Sequence[str], statements: Iterable[str]) -> Cues:
        if triggers:
            return Cues(phrases=[phrase for trigger in triggers for phrase in self._phrases(trigger) if phrase])
        # Later clauses tell what came of it, such as "and we lost four hours", which is no warning sign.
        clauses = [_CLAUSE_END.split(_ASIDE.sub(" ", fold(text)))[0] for text in statements]
        # Whoever is about to "promise dates without writing them down" says only the first half.
        clauses += [clause[: hit.start] for clause in clauses[:1] if (hit := self._omits.search(clause))]
        return Cues(topics=[topic for clause in dict.fromkeys(clauses) if (topic := self._topic(clause))])

    def _phrases(self, trigger: str) -> list[list[Forms]]:
        """As written, and without its small words."""
        units = [unit for unit in UNIT.findall(fold(trigger)) if unit.isalnum()]
        needed = [unit for unit in units if unit not in self._optional]
        enough = sum(0.5 if is_wide(unit) else 1 for unit in needed) >= 2
        return [list(map(self._forms, words)) for words in ([units, needed] if enough and needed != units else [units])]

    def _topic(self, clause: str) -> list[tuple[Forms, float]]:
        clause = without(self._stop, clause, ",")
        words: list[tuple[Forms, float]] = []
        for wide, units in groupby(UNIT.findall(clause), lambda unit: is_wide(unit) and unit.isalnum()):
            if wide:
                words += self._characters("".join(units))
            else:
                words += [(self._forms(unit), self._weight(unit)) for unit in units if unit.isalnum()]
        return list(dict.fromkeys(words))

    def _characters(self, run: str) -> list[tuple[Forms, float]]:
        """A character counts where the text has it beside the same neighbour."""
        pairs = [run[at : at + 2] for at in range(len(run) - 1)]
        around = [tuple(pairs[max(at - 1, 0) : at + 1]) for at in range(len(run))]
        return [(forms, min(map(self._weight, forms)) / 2) for forms in around if forms]

    def _weight(self, word: str) -> float:
        return _COMMON_WEIGHT if self._stem(word) in self._common or word.isdigit() else 1.0

    def _forms(self, word: str) -> Forms:
        """The word, then its inflections."""
        if len(word) < 2 or not (word.isascii() and word.isalpha()):
            return (word,)
        stem = self._stem(word)
        bases = (stem, stem + stem[-1], stem[:-1] + "y")
        forms = {base + ending for base in bases for ending in _ENDINGS if self._stem(base + ending) == stem}
        forms.update(*(group for group in self._irregular if self._stem(group[0]) == stem))
        if word in (stem, f"{stem}e"):  # "plan" is not "plane"
            forms -= {stem, f"{stem}e"} if word == stem else {stem, f"{stem}s"}
        return (word, *sorted(forms - {word}))
