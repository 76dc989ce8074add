"""Remembers when the lines of an undated note were written, so that "tomorrow" does not creep forward."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from datetime import date

from morrow.model import Mention
from morrow.notes.markdown.outline import split_lines
from morrow.notes.text.similarity import Alike, Gists, similarity
from morrow.notes.threads.thread import Anchor

_DAYS_KEPT_WHEN_GONE = 2  # enough for a clumsy save; after that the same words are a new promise
_MOST_COMPARED = 200


class Anchors:
    """Dates the lines of one note. A line keeps its day while it is moved, or reworded around the same date."""

    def __init__(
        self,
        known: dict[str, Anchor],
        elsewhere: dict[str, Anchor],
        text: str,
        new_lines: Callable[[], date],
        gists: Gists,
    ) -> None:
        self._known = known
        self._gists = gists
        self._elsewhere = elsewhere
        self._new_lines = new_lines
        self._lines = split_lines(text)
        present = set(self._lines) if known else ()
        replaced = (line for line, anchor in known.items() if anchor.date_words and not anchor.gone)
        self._replaced = [line for line in replaced if line not in present][:_MOST_COMPARED]
        self._given: dict[str, Anchor] = {}

    def written(self, line: str) -> date:
        if line not in self._given:
            anchor = self._known.get(line) or self._elsewhere.get(line) or self._reworded(line)
            is_lapsed = anchor and anchor.gone and (self._new_lines() - anchor.gone).days > _DAYS_KEPT_WHEN_GONE
            self._given[line] = Anchor(anchor.day if anchor and not is_lapsed else self._new_lines())
        return self._given[line].day

    def to_keep(self, mentions: Iterable[Mention], today: date) -> dict[str, Anchor]:
        kept = {
            line: replace(anchor, gone=anchor.gone or today)
            for line, anchor in self._known.items()
            if (today - (anchor.gone or today)).days <= _DAYS_KEPT_WHEN_GONE
        }
        kept |= self._given
        for mention in mentions:
            line = self._lines[mention.spans["due"].line - 1] if "due" in mention.spans else mention.raw
            if line in self._given:
                kept[line] = replace(self._given[line], date_words=mention.due_words)
        return kept

    def _reworded(self, line: str) -> Anchor | None:
        for old in self._replaced:
            words = self._known[old].date_words
            before, after = (self._gists(each.replace(words, " ")) for each in (old, line))
            if words in line and similarity(before, after, Alike.EDITED):
                return self._known[old]
        return None
