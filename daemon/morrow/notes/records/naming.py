"""Whether a few words that someone typed are found in a text."""

import re

from morrow.notes.search.passages import UNSPACED
from morrow.notes.text.blanking import without
from morrow.notes.text.folding import fold
from morrow.notes.text.similarity import Gists
from morrow.notes.text.vocabulary import Vocabulary

_WORD = re.compile(r"[^\W_]+")


class Wanted:
    """The words of a name or a question, less those in the lists `ignoring`."""

    def __init__(self, text: str, vocabulary: Vocabulary, *ignoring: str) -> None:
        self._stem = Gists(vocabulary).stem
        whole = fold(text)
        telling = without(vocabulary.matcher("search.stop", *ignoring), whole)
        self.is_vague = not _WORD.search(telling)
        self.text = text[len(telling) - len(telling.lstrip(" ?")) : len(telling.rstrip(" ?"))]  # as typed
        pieces = UNSPACED.split(whole if self.is_vague else telling)
        self._words = {self._stem(word) for piece in pieces[::2] for word in _WORD.findall(piece)}
        runs = [run for run in pieces[1::2] if len(run) > 1] or ([] if self._words else pieces[1::2])
        # A character counts where the text has it beside the same neighbour.
        self._characters = [
            {run[max(at - 1, 0) : at + 1] if at else run[:2], run[at : at + 2] if at < len(run) - 1 else run[-2:]}
            for run in runs
            for at in range(len(run))
        ]

    def share_in(self, text: str) -> float:
        """From 0 for none of them to 1 for all."""
        folded = fold(text)
        stems = set(map(self._stem, _WORD.findall(UNSPACED.sub(" ", folded)))) if self._words else set()
        characters = sum(any(pair in folded for pair in pairs) for pairs in self._characters)
        return (2 * len(self._words & stems) + characters) / (2 * len(self._words) + len(self._characters) or 1)
