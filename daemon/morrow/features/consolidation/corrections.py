"""Proposes to correct the lines of MEMORY.md that a later note, or another of its own lines, makes untrue."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from functools import partial
from itertools import chain

from morrow.features.changes import Draft
from morrow.features.consolidation.findings import LONGEST, Source
from morrow.features.consolidation.inputs import Destinations, PlanInputs
from morrow.features.consolidation.moving import appended, excerpt, without
from morrow.features.consolidation.proposal import Step, Topic, key_of
from morrow.notes.edits.sections import inert
from morrow.notes.headings import is_generic
from morrow.notes.markdown.block_index import is_readable
from morrow.notes.markdown.outline import Block
from morrow.notes.records.corrections import Facts
from morrow.notes.records.parts import Dating
from morrow.notes.text.blanking import blank
from morrow.notes.text.folding import fold
from morrow.notes.text.similarity import Index
from morrow.wording import shorten

_Correction = tuple[Block, Source, str]  # the line, what speaks against it, and its new words; none takes it out


def correction_steps(inputs: PlanInputs, destinations: Destinations) -> Iterator[Step]:
    """Yield a step for each untrue line, with both lines as its sources. The old words go to the archive."""
    memory, finder = destinations.memory, _Finder(inputs, destinations.memory)
    # The last word on a line counts: a later note's over an earlier one's, and a review's over the rules'.
    found = {it[0]: it for it in chain(finder.both_ways(), finder.changed(), finder.reviewed())}
    for block, against, words in found.values():
        key = key_of(str(Topic.CORRECTIONS), block.raw, words)
        words = inert(wording) if (wording := inputs.answered.wordings.get(key)) else words
        sources = (Source(memory, block.line, shorten(block.plain, 200)), against)
        write = partial(_correct, destinations.corrected, block, words)
        yield Step(Topic.CORRECTIONS, key, memory, words or against.text, sources, write, rewordable=True)


def _correct(archive: str, block: Block, words: str, draft: Draft) -> None:
    memory = draft.memory_path
    if (line := draft.line_now(memory, block.line)) is None:
        return
    draft[archive] = appended(draft[archive], draft.say("consolidation.archive_title"), excerpt(draft[memory], {line}))
    if words:
        draft[memory] = draft[memory].insert(line - 1, [block.raw[: block.start] + words], replacing=1)
    else:
        draft[memory] = without(draft[memory], {line})


class _Finder:
    def __init__(self, inputs: PlanInputs, memory: str) -> None:
        self._inputs, self._memory, self._vocabulary = inputs, memory, inputs.filters.vocabulary
        self._facts, self._dating = Facts(self._vocabulary), Dating(self._vocabulary, inputs.draft.today)
        # An item's date is moved by `postpone`, and a dated record tells what was true on its day.
        items = {it.line for item in inputs.draft.snapshot.items for it in item.mentions if it.path == memory}
        blocks = inputs.draft[memory].outline.blocks
        self._lines = [
            it for it in blocks if not it.is_title and it.line not in items and it.raw.rstrip() == it.visible
        ]
        self._statements = [it for it in self._lines if len(it.body) <= LONGEST and not self._is_a_record(it)]

    def changed(self) -> Iterator[_Correction]:
        """Yield what the period's notes change, the oldest first."""
        facts, index, inputs = self._facts, Index[Block](), self._inputs
        for block in self._statements:
            if facts.values(block.body):
                index.add(facts.subject(f"{block.body} {self._subject(block)}"), block)
        latest: dict[Block, str] = {}
        for note in inputs.notes_between(inputs.since, inputs.draft.today):
            for told in inputs.draft[note.path].outline.blocks:
                if told.box in (" ", "") or not (is_readable(told) and facts.tells_of_a_change(told.plain)):
                    continue
                near = index.candidates(facts.subject(told.plain))
                if pair := facts.replacement(told.plain):
                    near += [it for it in self._statements if pair[0] in it.body and it not in near]
                for block in near if inputs.filters.is_own_words(told) else []:
                    words = facts.corrected(
                        latest.get(block, block.body), told.plain, self._subject(block), surely=True
                    )
                    # A line that gives the old words too is the later one, even on the same day.
                    written, day = self._day(block) or date.min, note.day or date.min
                    if words and (written < day or (pair and written == day)):
                        latest[block] = words
                        yield block, Source(note.path, told.line, shorten(told.plain, 200)), words

    def reviewed(self) -> Iterator[_Correction]:
        lines = {block.line: block for block in self._lines if not block.cells}
        for verdict in self._inputs.verdicts:
            old = verdict.replaces
            if old and old.path == self._memory and (block := lines.get(old.line)) and verdict.kind == "fact":
                words = self._facts.corrected(block.body, verdict.text) or inert(verdict.text)
                yield block, self._inputs.sources_of(verdict)[0], words

    def both_ways(self) -> Iterator[_Correction]:
        """Yield the earlier of two lines that differ only in a value, or in that one forbids what the other asks."""
        facts, turns = self._facts, self._vocabulary.matcher("records.bans", "records.demands")
        alike = defaultdict[tuple[str, ...], list[Block]](list)
        for block in self._statements:
            if not block.cells and block.parent is block.section and not block.children:
                subject = facts.subject(blank(block.plain, (hit[:2] for hit in turns.finditer(fold(block.plain)))))
                alike[subject.units if subject.weight >= 2 else ()].append(block)
        for pair in (blocks for units, blocks in alike.items() if units and len(blocks) == 2):
            first, second = sorted(pair, key=lambda block: self._day(block) or date.min)
            if self._share_a_subject(first, second) and self._disagree(first, second):
                yield first, Source(self._memory, second.line, shorten(second.plain, 200)), ""

    def _disagree(self, one: Block, other: Block) -> bool:
        bans = self._vocabulary.matcher("records.bans")
        if bool(bans.search(fold(one.plain))) != bool(bans.search(fold(other.plain))):
            # A cross, or a heading such as "Never do", forbids a line that has no such word itself.
            lists = self._vocabulary.matcher("records.bans", "records.bans_heading", "records.mistakes_heading")
            bare = other if bans.search(fold(one.plain)) else one
            return not any(lists.search(fold(it)) or set(it) & set("❌✗🚫⛔") for it in (bare.raw, *bare.headings))
        # Without a later date, another value is as likely a second run of a job, or that of another subject.
        if self._day(one) == self._day(other):
            return False
        own, theirs = (
            {kind: [it.said for it in values] for kind, values in self._facts.values(block.plain).items()}
            for block in (one, other)
        )
        # Two that differ in their day and also in their hour are two rows of a timetable.
        return own.keys() == theirs.keys() and sum(own[kind] != theirs[kind] for kind in own) == 1

    def _share_a_subject(self, one: Block, other: Block) -> bool:
        """Return False under headings such as "Supplier A" and "Supplier B", where both lines may be true."""
        if one.section is other.section or not (one.section and other.section):
            return True
        own, theirs = (self._inputs.filters.gists(self._subject(it)).terms for it in (one, other))
        return max(one.section.level, other.section.level) <= 2 and own.isdisjoint(theirs)

    def _subject(self, block: Block) -> str:
        heading = block.parent.plain if block.parent and block.parent.level != 1 else ""
        return "" if is_generic(heading, self._vocabulary, "consolidation.present_headings") else heading

    def _day(self, block: Block) -> date | None:
        return self._dating.stamp(block.plain)[0] or self._dating.under(block.headings)[0]

    def _is_a_record(self, block: Block) -> bool:
        return any(
            text.lstrip("[【(")[:1].isdigit() and self._dating.stamp(text)[0] for text in (block.plain, *block.headings)
        )
