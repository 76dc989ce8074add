"""Writes a review's prompt: the instructions, the open matters, and the numbered lines that no review has read."""

import math
import zlib
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import replace
from datetime import date, timedelta
from itertools import groupby

from morrow.features.context import Context
from morrow.features.refresh.verdicts import followed_matters
from morrow.language import is_han
from morrow.masking import HIDDEN, mask, printable, secret_spans
from morrow.model import MECHANICAL, Item, Nature, Note, NoteKind
from morrow.notes.markdown.markup import AUDIT_MARK
from morrow.notes.markdown.outline import Block, Shape, read_outline, split_lines
from morrow.notes.paths import in_archive
from morrow.notes.text.folding import fold
from morrow.notes.text.similarity import Gists
from morrow.store.reviews import (
    ASKED_AGAIN,
    MEMORIES,
    Citation,
    CurrentLines,
    Prompt,
    ReviewedLines,
    ShownLine,
    checksum,
)
from morrow.store.snapshot import Snapshot, by_age
from morrow.wording import shorten

MOST_CHARS = 24_000
WINDOW_DAYS = 14
_LONGEST_LINE = 1000
_MATTERS_CHARS = 3000
_KNOWN_CHARS = 1000
_NUMBER_CHARS = 6  # a line's number, the space after it and the line's end
_SHARED_RARE_TERMS = 3
_DATED_KINDS = (NoteKind.DAILY, NoteKind.TOPIC, NoteKind.HANDOFF)


def write_prompt(ctx: Context, snapshot: Snapshot) -> tuple[str, Prompt] | None:
    """Return the prompt's text and what is needed to check its answer, or None if every line has been read."""
    say, today, notes = snapshot.say, snapshot.today, _Notes(ctx, snapshot)
    matters = _open_matters(snapshot, notes, _MATTERS_CHARS)
    frame = [say(f"review.{key}") for key in ("open_matters", "new_lines", "lasting_lines", "known_lines", "closing")]
    frame += [say("review.instructions", today=_named_day(today, snapshot), code="0" * 8), *matters.values()]
    room = MOST_CHARS - _KNOWN_CHARS - sum(len(part) + 2 for part in frame)

    recent, room = notes.unread_lines(_recent_notes(snapshot), room)
    lasting, _ = notes.unread_lines(_lasting_notes(ctx, snapshot), room)
    if not (recent or lasting):
        return None
    known = notes.bearing_on(recent, but={line.place for line in lasting})
    # The model is to judge a line that it sees for the first time by itself, unaware of what the rules made of it.
    first_seen = {(line.place.path, line.place.checksum) for line in recent if line.is_new} - notes.asked_before
    reserved = sum(len(line) + 2 for line in matters.values())
    matters = _open_matters(snapshot, notes, reserved, but=first_seen) if recent else {}
    lines = [*recent, *lasting, *known]
    code = f"{zlib.crc32(repr((today, [line.place for line in lines])).encode()):08x}"

    parts = [say("review.instructions", today=_named_day(today, snapshot), code=code)]
    parts += ["\n".join([say("review.open_matters"), *matters.values()])] if matters else []
    first = 1
    for key, group in (("new_lines", recent), ("lasting_lines", lasting), ("known_lines", known)):
        parts += ["\n".join([say(f"review.{key}"), *_numbered(group, first, snapshot)])] if group else []
        first += len(group)
    text = "\n\n".join([*parts, say("review.closing")])
    return text, Prompt(code=code, lines=lines, matters=matters, chars=len(text), tokens=estimate_tokens(text))


def estimate_tokens(text: str) -> int:
    """Return about how many tokens a text takes: one for a Chinese character, and one for 3.3 of any other."""
    chinese = sum(map(is_han, text))
    return chinese + math.ceil((len(text) - chinese) / 3.3)


def _named_day(day: date, snapshot: Snapshot) -> str:
    return f"{day} {snapshot.say.weekday(day)}"


def _recent_notes(snapshot: Snapshot) -> list[Note]:
    """Return the dated notes of the last two weeks, newest first."""
    since = snapshot.today - timedelta(WINDOW_DAYS)
    dated = (note for note in snapshot.notes.values() if note.kind in _DATED_KINDS and (note.day or date.min) >= since)
    return sorted((note for note in dated if not note.path.endswith(MECHANICAL)), key=by_age, reverse=True)


def _lasting_notes(ctx: Context, snapshot: Snapshot) -> list[Note]:
    """Return the notes that hold rules. The lessons come last, since a log of errors can fill many prompts."""
    names = ctx.vocabulary.matcher("consolidation.standing_headings", "records.rules_heading")
    topics = (note for note in snapshot.notes_of(NoteKind.TOPIC) if not (note.day or in_archive(note.path)))
    rules = [note for note in topics if names.search(fold(note.path.rpartition("/")[2].replace("_", " ")))]
    memory, profiles, lessons = map(snapshot.notes_of, (NoteKind.MEMORY, NoteKind.PROFILE, NoteKind.LESSONS))
    return [*memory, *profiles, *rules, *lessons]


def _numbered(lines: list[ShownLine], first: int, snapshot: Snapshot) -> Iterator[str]:
    for (path, day), group in groupby(enumerate(lines, first), key=lambda pair: (pair[1].place.path, pair[1].day)):
        yield _note_heading(path, day, snapshot)
        yield from (f"{number} {line.text}" for number, line in group)


def _note_heading(path: str, day: date | None, snapshot: Snapshot) -> str:
    name = shorten(printable(path), 120)
    return f"=== {name} ({snapshot.say.weekday(day)}) ===" if day else f"=== {name} ==="


def _open_matters(
    snapshot: Snapshot, notes: "_Notes", room: int, but: Collection[tuple[str, int]] = ()
) -> dict[str, str]:
    """Return a line for each matter that new lines may continue or end, by id, as many as there is room for.

    A found item that no review has judged is left out if `but` has the path and checksum of its line.
    """
    recent = {note.path for note in _recent_notes(snapshot)}

    def is_listed(item: Item) -> bool:
        has_passed = item.nature is Nature.EVENT and (item.due or date.max) < snapshot.today - timedelta(1)
        if item.dismissed or has_passed or (item.verdict and item.verdict.ended):
            return False
        if item.is_kept or item.verdict:
            return item.is_kept or item.weight > 0
        return (item.home.path, checksum(item.home.raw)) not in but

    def rank(item: Item) -> tuple[bool, int]:
        is_unread = item.home.path in recent and not notes.reviewed.holds(item.home.path, item.home.raw)
        distance = min(abs((snapshot.today - day).days) for day in (item.last_mentioned, item.due) if day)
        return is_unread and not (item.is_kept or item.verdict), distance - 3 * item.weight

    listed = {}
    for item in sorted(filter(is_listed, snapshot.live_items), key=rank):
        title = f"{item.who}: {item.title}" if item.who and item.who not in item.title else item.title
        due = [snapshot.say("review.due", day=f"{item.hard_due:%m-%d}")] if item.hard_due else []
        line = " | ".join([item.id, printable(shorten(title, 100)), f"{item.last_mentioned:%m-%d}", *due])
        if (room := room - len(line) - 2) < 0:
            break
        listed[item.id] = line
    return listed


def _lapsed_lines(ctx: Context, snapshot: Snapshot, lines: CurrentLines) -> set[tuple[str, int]]:
    """Return the paths and checksums of the lines that are to be read again, since a verdict on them has lapsed."""
    closed = {item.id for item in snapshot.items if item.status.is_closed}
    matters = [stored for stored, verdict in followed_matters(ctx, lines) if not (verdict or stored.id in closed)]
    memories = [each for each in MEMORIES.get(ctx.state) or () if not lines.follow(each)]
    cited = [*(each.cited for each in matters), *(each.cited for each in memories)]
    return {(citation.path, citation.checksum) for citations in cited for citation in citations}


class _Notes:
    """Chooses the lines of the notes that a prompt shows."""

    def __init__(self, ctx: Context, snapshot: Snapshot) -> None:
        self._ctx, self._snapshot = ctx, snapshot
        self._current, self.reviewed = CurrentLines(ctx.state), ReviewedLines(ctx.state)
        self._lapsed = _lapsed_lines(ctx, snapshot, self._current)
        self.asked_before = self._lapsed | {(each.path, each.checksum) for each in ASKED_AGAIN.get(ctx.state) or ()}

    def unread_lines(self, notes: list[Note], room: int) -> tuple[list[ShownLine], int]:
        """Return the notes' unread lines with their headings, as many as fit, and the room that is left."""
        chosen: list[ShownLine] = []
        for note in notes:
            if room <= 0:
                break
            lines, shown = self._lines(note), set[int]()
            heading_chars = len(_note_heading(note.path, note.day, self._snapshot)) + 1
            for line in (line for line in lines.values() if line.is_new):
                added = [lines[number] for number in (*line.above, line.place.line) if number not in shown]
                room -= sum(len(each.text) + _NUMBER_CHARS for each in added) + (0 if shown else heading_chars)
                if room < 0:
                    break
                chosen += added
                shown.update(each.place.line for each in added)
        return chosen, room

    def bearing_on(self, recent: list[ShownLine], but: set[Citation]) -> list[ShownLine]:
        """Return the few lines of MEMORY.md that share the most rare words with one of the recent lines."""
        if not (recent and self._snapshot.memory):
            return []
        gists = Gists(self._ctx.vocabulary)
        known = [line for line in self._lines(self._snapshot.memory).values() if line.place not in but]
        uses = Counter(term for line in known for term in gists(line.text).terms)
        new = [terms for line in recent if (terms := {term for term in gists(line.text).terms if 0 < uses[term] <= 2})]

        def shared(line: ShownLine) -> int:
            return max((len(terms & gists(line.text).terms) for terms in new), default=0)

        chosen, room = [], _KNOWN_CHARS - len(_note_heading(self._snapshot.memory.path, None, self._snapshot)) - 1
        for count, line in sorted(((shared(line), line) for line in known), key=lambda pair: -pair[0]):
            if count >= _SHARED_RARE_TERMS and len(line.text) + _NUMBER_CHARS <= room:
                room -= len(line.text) + _NUMBER_CHARS
                chosen.append(replace(line, is_new=False))
        return sorted(chosen, key=lambda line: line.place.line)

    def _lines(self, note: Note) -> dict[int, ShownLine]:
        """Return the lines of a note that say something, by number. Code and morrow's own lines are left out."""
        written = self._current.of(note.path)
        read, lines = self.reviewed.of(note.path).copy(), {}
        for block in read_outline(_masked("\n".join(written))).blocks:
            if block.raw.rstrip().endswith(AUDIT_MARK) or not any(map(str.isalnum, block.visible)):
                continue
            place = Citation(note.path, block.line, checksum(written[block.line - 1]))
            read[place.checksum] -= 1
            lines[block.line] = ShownLine(
                place=place,
                text=_shown(block),
                above=tuple(number for number in _above(block) if number in lines),
                day=note.day if note.kind in _DATED_KINDS else None,
                is_new=read[place.checksum] < 0 or (note.path, place.checksum) in self._lapsed,
            )
        return lines


def _masked(text: str) -> str:
    """Return a note with its secrets hidden and every line in its place, also where a key spans several lines."""
    pieces, position = [], 0
    for start, end in secret_spans(text):
        pieces += [text[position:start], HIDDEN, "\n" * (len(split_lines(f"{text[start:end]} ")) - 1)]
        position = end
    return "".join(pieces) + text[position:]


def _above(block: Block) -> list[int]:
    """Return the lines of the headings, labels and list entries that hold a line, outermost first."""
    numbers = []
    while block.parent:
        block = block.parent
        numbers.append(block.line)
    return numbers[::-1]


def _shown(block: Block) -> str:
    """Return a line without what costs tokens and says nothing. A table's first row brings the table's header."""
    words = " ".join(printable(mask(block.visible[: 2 * _LONGEST_LINE])).split()).replace("**", "")
    if block.shape is Shape.ROW and block.line == block.list_line + 2:
        words = f"({' | '.join(cell.text.strip() for cell in block.header)[:200]}) {words}"
    return " " * min(block.indent // 2, 3) + printable(words)[:_LONGEST_LINE]
