"""What memory says already."""

from collections import defaultdict
from collections.abc import Iterable

from morrow.notes.markdown.outline import Block, Outline, Shape
from morrow.notes.text.similarity import LONGEST_COMPARED, Gist, Gists, Index, likeness

_LONGEST_PASSAGE = 250  # terms; a longer one has most words by chance
_MOSTLY = 0.65


class Known:
    def __init__(self, outlines: Iterable[Outline], gists: Gists) -> None:
        self._gists = gists
        self._lines = Index[Gist]()
        self._passages = defaultdict[str, list[frozenset[str]]](list)
        for outline in outlines:
            self._read(outline)

    def _read(self, outline: Outline) -> None:
        records = defaultdict[Block | None, set[str]](set)
        for block in outline.blocks:
            self.add(text := block.plain[:LONGEST_COMPARED])
            # The entries of a list are about different things; the lines under a title about one.
            is_apart = block.is_title or (block.shape is Shape.ENTRY and block.parent is block.section)
            records[block if is_apart else block.parent] |= self._gists(text).terms
        # What OpenClaw promoted is hidden from the outline, but the agent reads it.
        for above, line in zip(outline.lines, outline.lines[1:], strict=False):
            if "openclaw-memory-promotion" in above:
                self.add(line.partition(" [score=")[0].partition(" Source: ")[0])
        for terms in (frozenset(terms) for terms in records.values() if len(terms) <= _LONGEST_PASSAGE):
            for term in terms:
                self._passages[term].append(terms)

    def add(self, text: str) -> None:
        gist = self._gists(text)
        self._lines.add(gist, gist)

    def says(self, text: str) -> bool:
        """Whether a line says all of it, and perhaps more."""
        gist = self._gists(text)
        return any(
            gist.numbers <= line.bag and gist.share_in(line) >= 0.85 and self._is_alike(gist, line)
            for line in self._lines.candidates(gist)
        )

    @staticmethod
    def _is_alike(gist: Gist, line: Gist) -> bool:
        return " ".join(gist.units) in " ".join(line.units) or likeness(gist, line, least_share=0.1) > 0

    def covers(self, text: str) -> bool:
        """Whether a passage tells the same in other words. Too lenient for what one word can turn around."""
        gist = self._gists(text)
        if self.says(text):
            return True
        rarest = sorted((term for term in gist.terms if term in self._passages), key=lambda t: len(self._passages[t]))
        passages = (passage for term in rarest[:6] for passage in self._passages[term][-16:])
        return len(gist.terms) >= 5 and any(
            gist.numbers <= passage and len(gist.terms & passage) >= _MOSTLY * len(gist.terms) for passage in passages
        )
