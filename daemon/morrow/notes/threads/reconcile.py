"""Brings the threads up to date with the notes that changed.

A note's new lines are first paired with its old ones, which they continue. `linking` places the rest.
"""

import zlib
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, field, replace
from datetime import date

from morrow.model import Kind, Mark, Mention, NoteKind, Role
from morrow.notes.text.clauses import first_clause
from morrow.notes.text.folding import fold
from morrow.notes.text.similarity import Alike, Gists, Index, similarity
from morrow.notes.text.vocabulary import Vocabulary
from morrow.notes.threads.linking import Linker
from morrow.notes.threads.summary import summarise
from morrow.notes.threads.thread import Cause, PastState, Thread, Trace, as_chase, subject

RETURN_DAYS = 14  # a line that is back within this time is the same line
_LONGEST_CARRIED = 5

Pair = tuple[Trace, Trace]


@dataclass(frozen=True)
class Reread:
    """A note's mentions as they are now; none, if it is gone."""

    kind: NoteKind = NoteKind.TOPIC
    mentions: list[Mention] = field(default_factory=list)
    guessed: bool = False  # its undated lines are older than the first scan, and only the file's age dates them
    cause: Cause = Cause.EDIT


@dataclass(frozen=True)
class Reconciled:
    threads: list[Thread]  # those that changed, new ones included
    loose: list[Trace]  # reports that still belong to no thread


def reconcile(
    notes: dict[str, Reread],
    threads: list[Thread],
    loose: list[Trace],
    *,
    ids: set[str],
    today: date,
    number: int,
    vocabulary: Vocabulary,
) -> Reconciled:
    """Update `threads` in place. `ids` are those in use, and `number` is greater than at any earlier refresh."""
    gists = Gists(vocabulary)
    owners = {
        trace: thread
        for thread in threads
        for trace in thread.traces
        if ((today - trace.gone).days <= RETURN_DAYS if trace.gone else trace.mention.path in notes)
    }
    old = sorted(owners, key=lambda trace: (trace.gone is not None, trace.mention.path, trace.mention.line))
    new = [trace for note in notes.values() for trace in _traces(note, number, vocabulary)]
    found = _pair_traces(old, new, gists, owners) if old else []
    # A finished line that was cleared away is not continued by a new, open line that merely has the same words.
    found = [(before, after) for before, after in found if before.is_open or not (before.gone and after.is_open)]
    pairs = [pair for pair in found if not _was_merged(*pair, owners[pair[0]], notes)]
    for trace, successor in pairs:
        _follow(trace, successor, today, notes[successor.mention.path].cause)
    paired = {trace for pair in pairs for trace in pair}
    changed = {owners[trace]: None for trace in old if trace in paired or not trace.gone}
    for trace in old:
        if trace not in paired and not trace.gone:
            trace.gone = today
            if not trace.commits or notes[trace.mention.path].cause is not Cause.EDIT:
                owners[trace].traces.remove(trace)

    for thread in threads:
        if any(hint.mention.path in notes for hint in thread.hints):
            thread.hints = [hint for hint in thread.hints if hint.mention.path not in notes]
            changed[thread] = None

    unplaced = [trace for trace in new if trace not in paired]
    # A report that is read again is no later than it was, so it closes nothing that was written since.
    known = {(trace.mention.path, trace.mention.raw): trace for trace in loose}
    for trace in unplaced:
        if not trace.commits:
            first = known.get((trace.mention.path, trace.mention.raw), trace)
            trace.seen, trace.guessed = first.seen, first.guessed
    retried = {trace for trace in loose if trace.mention.path not in notes}
    linker = Linker((thread for thread in threads if thread.traces), ids, vocabulary, gists)
    still_loose, grown = [], set[Thread]()
    continued = {trace for trace, _ in pairs if not trace.is_open}
    for trace in sorted([*unplaced, *retried, *continued], key=lambda trace: trace.order):
        # An old report has met the old lines already, and an edit elsewhere must not change what came of that.
        among = grown if trace in retried else None
        if trace not in continued:
            if joined := linker.place(trace, among):
                changed[joined] = None
                grown.add(joined)
            else:
                still_loose.append(trace)
        changed |= dict.fromkeys(linker.hint(trace, among))
    return Reconciled(list(changed), still_loose)


def _was_merged(trace: Trace, successor: Trace, thread: Thread, notes: dict[str, Reread]) -> bool:
    """Return whether an earlier version of morrow joined this checkbox to one that is another item."""
    if notes[successor.mention.path].cause is not Cause.READER:
        return False
    lasting = [each for each in thread.traces if "box" in each.mention.spans and each.is_lasting and not each.gone]
    return trace in lasting and trace is not lasting[-1]


def _traces(note: Reread, number: int, vocabulary: Vocabulary) -> list[Trace]:
    blocks, reminder = _blocks_of(note.mentions, vocabulary), vocabulary.matcher("matching.reminders")
    moved = vocabulary.matcher("cues.moved", "matching.anew", "matching.delays")
    delayed = vocabulary.matcher("matching.delays")
    return [
        Trace(
            mention=mention,
            place=note.kind,
            first_day=mention.written,
            day=mention.written,
            seen=number,
            guessed=note.guessed and not mention.dated and mention.since is None,
            moves=mention.due is not None and moved.search(fold(mention.raw)) is not None,
            delays=delayed.search(fold(mention.raw)) is not None,
            reminds=mention.dated and not mention.boxed and bool(reminder.search(fold(first_clause(mention.text)))),
            block=blocks.get(mention.list_line, ""),
        )
        for mention in note.mentions
    ]


def _blocks_of(mentions: list[Mention], vocabulary: Vocabulary) -> dict[int, str]:
    """Return a fingerprint for each list that a script could have written, by the line on which it starts."""
    lists = defaultdict[int, list[Mention]](list)
    for mention in mentions:
        if mention.role is Role.COMMITMENT and mention.mark is Mark.OPEN and mention.list_line:
            lists[mention.list_line].append(mention)
    return {
        line: f"{zlib.crc32(repr([entry.text for entry in entries]).encode()):x}"
        for line, entries in lists.items()
        if len(entries) > 1 and not _is_carried(entries, vocabulary)
    }


def _is_carried(entries: list[Mention], vocabulary: Vocabulary) -> bool:
    """Return whether the list is short, and largely holds waits and errands that are done once."""
    if len(entries) > _LONGEST_CARRIED:
        return False
    verbs, once = vocabulary.matcher("matching.errands", "matching.rounds"), 0
    for entry in entries:
        keys = [hit.keys for hit in verbs.finditer(fold(entry.text))]
        once += entry.kind is Kind.WAITING or (bool(keys) and not any("matching.rounds" in each for each in keys))
    return once >= len(entries) / 2


def _pair_traces(old: list[Trace], new: list[Trace], gists: Gists, owners: dict[Trace, Thread]) -> list[Pair]:
    """Pair old lines with the new ones that continue them, the surest first."""

    def words(mention: Mention) -> str:
        return gists(subject(mention)).key

    pairs: list[Pair] = []
    for key, in_order in (
        (lambda mention: (mention.path, mention.section, mention.role, words(mention)), True),
        (lambda mention: (mention.path, mention.section, mention.raw), False),
        (lambda mention: mention.raw.strip(), False),
        (lambda mention: (mention.path, words(mention), mention.due), False),
        (lambda mention: (mention.path, words(mention)), False),
        (lambda mention: (words(mention), mention.role, mention.mark), False),
    ):
        found = list(_pair_equal(old, new, key, in_order, owners))
        paired = {trace for pair in found for trace in pair}
        old, new = ([trace for trace in traces if trace not in paired] for traces in (old, new))
        pairs += found
    return pairs + _pair_reworded(old, new, gists)


def _pair_equal(
    old: list[Trace], new: list[Trace], key: Callable[[Mention], Hashable], in_order: bool, owners: dict[Trace, Thread]
) -> Iterator[Pair]:
    groups: defaultdict[Hashable, tuple[list[Trace], list[Trace]]] = defaultdict(lambda: ([], []))
    for side, traces in enumerate((old, new)):
        for trace in traces:
            groups[key(trace.mention)][side].append(trace)
    for before, after in groups.values():
        if not in_order and 0 < len(after) < len(before):
            # Of twins, the one that was cleared away is the finished one.
            is_over = {trace: not (item := summarise(owners[trace])) or item.status.is_closed for trace in before}
            before.sort(key=lambda trace: (trace.gone is not None, is_over[trace]))
        if not in_order or _kept_their_places(before, after):
            yield from zip(before, after, strict=False)


def _kept_their_places(before: list[Trace], after: list[Trace]) -> bool:
    """Return whether lines of the same words can be paired in order: none was added, removed or merely moved."""
    lines, now = [trace.mention.raw for trace in before], [trace.mention.raw for trace in after]
    return len(lines) == len(now) and (lines == now or sorted(lines) != sorted(now))


def _pair_reworded(old: list[Trace], new: list[Trace], gists: Gists) -> list[Pair]:
    index: Index[Trace] = Index()
    for trace in old:
        if trace.commits and not trace.gone:
            index.add(gists(subject(trace.mention)), trace)
    scored = [
        (score, before, after)
        for after in (new if old else ())
        for before in index.candidates(gists(subject(after.mention)))
        if before.mention.path == after.mention.path
        if (score := similarity(gists(subject(before.mention)), gists(subject(after.mention)), Alike.EDITED))
        if after.commits or score >= 0.8
    ]
    pairs, taken = [], set[Trace]()
    for _, before, after in sorted(scored, key=lambda entry: -entry[0]):
        if taken.isdisjoint((before, after)):
            taken.update((before, after))
            pairs.append((before, after))
    return pairs


def _follow(trace: Trace, successor: Trace, today: date, cause: Cause) -> None:
    """Bring a trace up to date."""
    before, after = trace.mention, successor.mention
    if before.role is Role.CHASE and successor.reminds:
        after = as_chase(after)
    if successor.is_archived and before.raw.strip() == after.raw.strip():
        # The archive's headings may close it, but it is the line that it was.
        mark = after.mark if trace.is_open else before.mark
        after = replace(after, role=before.role, kind=before.kind, text=before.text, who=before.who, mark=mark)
        after = replace(after, since=before.since, due=before.due, due_words=before.due_words, written=before.written)
    if cause is not Cause.READER and (before.due, before.mark) != (after.due, after.mark):
        if trace.earlier and cause is Cause.UNDO:
            undone = trace.earlier.pop()
            trace.day, trace.seen, trace.guessed = undone.day, undone.seen, undone.guessed
        else:
            trace.earlier.append(PastState(before.due, before.mark, trace.day, trace.seen, trace.guessed))
            trace.day, trace.seen, trace.guessed = today, successor.seen, False
    elif not trace.earlier and after.dated and before.written != after.written:
        trace.day = successor.day
    # A commitment that was rewritten as news of its end is still that commitment.
    trace.mention = replace(after, role=before.role) if trace.commits and not successor.is_open else after
    trace.place, trace.block, trace.gone = successor.place, successor.block, None
    trace.moves, trace.delays = successor.moves, successor.delays
