"""Makes room in MEMORY.md. Every line that leaves it goes into the archive."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from functools import partial

from morrow.features.changes import Draft
from morrow.features.consolidation.archivable import ArchiveCandidates, Hold, Passage, Rank
from morrow.features.consolidation.findings import Source
from morrow.features.consolidation.inputs import Destinations, PlanInputs
from morrow.features.consolidation.moving import appended, emptied, excerpt, without
from morrow.features.consolidation.proposal import Staying, Step, Topic, key_of
from morrow.notes.edits.merging import hunks
from morrow.notes.edits.page import Page
from morrow.notes.edits.sections import inert
from morrow.notes.lint.memory import LOAD_LIMIT
from morrow.wording import shorten

_WIDEST_CONTENTS = 400
_BETWEEN_NAMES = re.compile(r"[(（][^()（）]*[)）]|【[^【】]*】(?=\w)| [-—–/] ")
_SAFELY_LOADED = LOAD_LIMIT * 9 // 10  # which leaves room for the weeks to come
_WORTH_MOVING = 0.1  # of the budget, where even so the file will not fit


@dataclass(frozen=True)
class Archiver:
    inputs: PlanInputs
    destinations: Destinations

    def steps(self, draft: Draft) -> Iterator[Step]:
        """Yield steps for the draft as the other changes leave it. Write each before asking for the next."""
        if self.inputs.answered.lately(Topic.ARCHIVE, draft.today) or not self.destinations.can_edit(self._archive):
            return
        for topic, rank in ((Topic.REPEATS, Rank.REPEATED), (Topic.DIARY, Rank.DIARY)):
            if found := [it for it in self._passages(draft) if it.rank is rank and not it.hold]:
                yield self._step(draft[self._memory], topic, found)
        page = draft[self._memory]
        # There are two changes, since an owner may well part with the old and keep the rest.
        for topic, passages in _by_topic(self._over_budget(draft)).items():
            yield self._step(page, topic, passages)

    def staying(self, draft: Draft) -> tuple[Staying, ...]:
        """Return what keeps the file over its budget, by reason and with the largest first."""
        page, say = draft[self._memory], draft.say
        if len(page.text) <= self.destinations.budget:
            return ()
        is_refused = self.inputs.answered.lately(Topic.ARCHIVE, draft.today)
        groups = defaultdict[Hold, list[Passage]](list)
        for it in sorted(self._passages(draft), key=lambda it: -len(it.text)):
            other = Hold.REFUSED if is_refused else Hold.IN_USE if self._is_in_use(it) else Hold.NO_GAIN
            groups[it.hold or other].append(it)
        places = _places(self.inputs.draft[self._memory], page)
        found = [
            Staying(
                say(f"consolidation.stays_{hold}"),
                sum(len(it.text) for it in passages),
                tuple(
                    self._source(it, line, places) for it in passages if (line := it.held_at or it.block.line) in places
                ),
            )
            for hold, passages in groups.items()
        ]
        if rest := len(page.text) - sum(it.chars for it in found):
            found.append(Staying(say("consolidation.stays_rest"), rest, ()))
        return tuple(sorted(found, key=lambda it: -it.chars))

    def added(self, draft: Draft) -> int:
        """Return the characters of the lines that the draft has added to MEMORY.md."""
        return sum(map(len, set(draft[self._memory].lines) - set(self.inputs.draft[self._memory].lines)))

    def put_away(self, draft: Draft, lines: set[int], copy: list[str], passages: Collection[Passage] = ()) -> None:
        """Take the lines out of MEMORY.md, and add their `copy` to the archive."""
        draft[self._archive] = appended(draft[self._archive], draft.say("consolidation.archive_title"), copy)
        draft[self._memory] = self._linked(without(draft[self._memory], lines), passages)

    @property
    def _memory(self) -> str:
        return self.destinations.memory

    @property
    def _archive(self) -> str:
        return self.destinations.archive

    def _over_budget(self, draft: Draft) -> list[Passage]:
        """Return as few passages as make the file fit. If none do, return the old ones, or enough for it to load."""
        page, budget = draft[self._memory], self.destinations.budget
        passages = self._passages(draft) if len(page.text) > budget else []
        # An old section on a subject that is in use goes only if the agent does not see all of the file anyway.
        is_cut_off = len(self.inputs.draft[self._memory].text) > LOAD_LIMIT
        in_use = set(filter(self._is_in_use, passages))
        passages = [
            it for it in passages if not it.hold and (it not in in_use or (is_cut_off and it.rank is Rank.DATED))
        ]
        if chosen := self._enough(passages, page, budget):
            return chosen
        old = [passage for passage in passages if passage.rank <= Rank.DATED]
        if is_cut_off and self._size_without(page, old) > max(budget, _SAFELY_LOADED):
            return self._enough(passages, page, max(budget, _SAFELY_LOADED)) or old
        return old if sum(len(passage.text) for passage in old) >= budget * _WORTH_MOVING else []

    def _enough(self, passages: list[Passage], page: Page, limit: int) -> list[Passage]:
        """Return the first passages that bring the page within the limit, or none if all of them do not."""
        size = len(page.text)
        for count, passage in enumerate(passages, 1):
            size -= len(passage.text)
            if size <= limit and self._size_without(page, passages[:count]) <= limit:
                return passages[:count]
        return []

    def _is_in_use(self, passage: Passage) -> bool:
        """Return whether it is configuration, a new section, or on a subject that the last month's notes speak of."""
        if passage.rank is Rank.CONFIGURATION or (passage.rank is Rank.RECENT and passage.is_section):
            return True
        if passage.rank < Rank.DATED or not passage.is_section or passage.is_an_account:
            return False
        names = (self.inputs.filters.gists(name).terms for name in _BETWEEN_NAMES.split(passage.title)[:3])
        named = [terms for terms in names if any(map(str.isalpha, "".join(terms)))]
        return any(len(terms & line) >= 0.75 * len(terms) for terms in named for line in self.inputs.recent_lines)

    def _size_without(self, page: Page, passages: list[Passage]) -> int:
        page = without(page, _lines(page, passages))
        for group in _by_topic(passages).values():
            page = self._linked(page, group)
        return len(page.text)

    def _passages(self, draft: Draft) -> list[Passage]:
        inputs, page = self.inputs, draft[self._memory]
        live = (item for item in draft.snapshot.items if item.status.is_live or item.snoozed_until)
        held = {mention.raw: Hold.OPEN for item in live for mention in item.mentions if mention.path == self._memory}
        # What a proposal adds, it never moves. A new status only marks an old decision as superseded.
        added = {it.raw for it in page.outline.blocks} - set(inputs.draft[self._memory].outline.lines)
        held |= {raw: Hold.NEW for raw in added if not inputs.filters.says(raw, "records.superseded")}
        passages = ArchiveCandidates(page, held, inputs.filters, inputs.writer).passages()
        return [replace(it, hold=it.hold or Hold.REFUSED) if _key(it) in inputs.answered else it for it in passages]

    def _source(self, passage: Passage, line: int, places: dict[int, int]) -> Source:
        """Return a source in the file as it is, before any change."""
        return Source(self._memory, places.get(line, line), shorten(passage.title, 120))

    def _step(self, now: Page, topic: Topic, passages: list[Passage]) -> Step:
        places = _places(self.inputs.draft[self._memory], now)
        sources = tuple(
            self._source(passage, line, places)
            for passage in sorted(passages, key=lambda passage: passage.block.line)
            for line in filter(None, [passage.held_at, passage.block.line])
        )
        keys = tuple(map(_key, passages))
        text = self.inputs.draft.say("consolidation.moves", count=len(keys), chars=sum(len(it.text) for it in passages))
        write = partial(self._move, frozenset((it.rank is Rank.DIARY, _key(it)) for it in passages))
        return Step(topic, key_of(keys), self._memory, text, sources, write, also=keys)

    def _move(self, chosen: Collection[tuple[bool, str]], draft: Draft) -> None:
        page = draft[self._memory]
        passages = [it for it in self._passages(draft) if (it.rank is Rank.DIARY, _key(it)) in chosen and not it.hold]
        if lines := _lines(page, passages):
            self.put_away(draft, lines, excerpt(page, lines), passages)

    def _linked(self, page: Page, passages: Collection[Passage]) -> Page:
        """Add a link that names the subjects of what went, so that the agent knows to look."""
        say = self.inputs.draft.say
        subjects = [shorten(it.title, 50) for it in passages if it.is_section and it.rank > Rank.DIARY]
        if not subjects and self._archive in page.text:
            return page
        contents = shorten(say("consolidation.between").join(subjects), _WIDEST_CONTENTS)
        title = inert(contents) or say("consolidation.older")
        return self.inputs.writer.add_to_list(
            page, "elsewhere", say("consolidation.pointer", title=title, path=self._archive)
        )


def _by_topic(passages: list[Passage]) -> dict[Topic, list[Passage]]:
    old, rest = ([it for it in passages if (it.rank <= Rank.DATED) == is_old] for is_old in (True, False))
    return {topic: group for topic, group in ((Topic.ARCHIVE, old), (Topic.REFERENCE, rest)) if group}


def _key(passage: Passage) -> str:
    return key_of(str(Topic.REPEATS if passage.rank is Rank.REPEATED else Topic.ARCHIVE), passage.title, passage.day)


def _places(before: Page, now: Page) -> dict[int, int]:
    """Return where each unchanged line stood before."""
    old, new = (dict.fromkeys(range(1, len(page.lines) + 1)) for page in (before, now))
    for hunk in hunks(before.outline.lines, now.outline.lines):
        for numbers, start, end in ((old, hunk.start, hunk.end), (new, hunk.new_start, hunk.new_end)):
            for number in range(start + 1, end + 1):
                del numbers[number]
    return dict(zip(new, old, strict=True))


def _lines(page: Page, passages: list[Passage]) -> set[int]:
    lines = {line for passage in passages for line in passage.lines}
    return lines | emptied(page, lines)
