"""Brings the threads up to date with the notes that changed."""

from dataclasses import dataclass, field
from datetime import date

from morrow.model import Mention, NoteKind
from morrow.notes.text.folding import fold
from morrow.notes.text.similarity import Gists
from morrow.notes.text.vocabulary import Vocabulary
from morrow.notes.threads.linking import Linker
from morrow.notes.threads.pairing import follow, pair_traces
from morrow.notes.threads.routine import blocks_of
from morrow.notes.threads.summary import summarise
from morrow.notes.threads.thread import Cause, Thread, Trace

RETURN_DAYS = 14  # a line that is back within this time is the same line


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
    """Changes `threads` in place. `ids` are those in use, and `number` is greater than at any earlier refresh."""
    gists = Gists(vocabulary)
    owners = {
        trace: thread
        for thread in threads
        for trace in thread.traces
        if ((today - trace.gone).days <= RETURN_DAYS if trace.gone else trace.mention.path in notes)
    }
    old = sorted(owners, key=lambda trace: (trace.gone is not None, trace.mention.path, trace.mention.line))
    new = [trace for note in notes.values() for trace in _traces(note, number, vocabulary)]
    found = pair_traces(old, new, gists, lambda trace: _is_closed(owners[trace])) if old else []
    pairs = [pair for pair in found if _can_be_same(*pair)]
    for trace, successor in pairs:
        follow(trace, successor, today, notes[successor.mention.path].cause)
    paired = {trace for pair in pairs for trace in pair}
    changed = {owners[trace]: None for trace in old if trace in paired or not trace.gone}
    for trace in old:
        if trace not in paired and not trace.gone:
            trace.gone = today
            if not trace.commits or notes[trace.mention.path].cause is not Cause.EDIT:
                owners[trace].traces.remove(trace)

    unplaced = [trace for trace in new if trace not in paired]
    # A report that is read again is no later than it was, so it closes nothing that was written since.
    first_seen = {(trace.mention.path, trace.mention.raw): trace.seen for trace in loose}
    for trace in unplaced:
        if not trace.commits:
            trace.seen = first_seen.get((trace.mention.path, trace.mention.raw), trace.seen)
    retried = {trace for trace in loose if trace.mention.path not in notes}
    linker = Linker((thread for thread in threads if thread.traces), ids, vocabulary, gists)
    still_loose, grown = [], set[Thread]()
    for trace in sorted([*unplaced, *retried], key=lambda trace: trace.order):
        # An old report has met the old lines already, and an edit elsewhere must not change what came of that.
        if thread := linker.place(trace, among=grown if trace in retried else None):
            changed[thread] = None
            grown.add(thread)
        else:
            still_loose.append(trace)
    return Reconciled(list(changed), still_loose)


def _is_closed(thread: Thread) -> bool:
    item = summarise(thread)
    return item is None or item.status.is_closed


def _can_be_same(trace: Trace, successor: Trace) -> bool:
    """The line of a finished item that was cleared away is not what a new, open line of the same words continues."""
    return not (trace.gone and not trace.is_open and successor.is_open)


def _traces(note: Reread, number: int, vocabulary: Vocabulary) -> list[Trace]:
    blocks, moved = blocks_of(note.mentions, vocabulary), vocabulary.matcher("cues.moved", "matching.anew")
    return [
        Trace(
            mention=mention,
            place=note.kind,
            first_day=mention.written,
            day=mention.written,
            seen=number,
            guessed=note.guessed and not mention.dated and mention.since is None,
            moves=mention.due is not None and moved.search(fold(mention.raw)) is not None,
            block=blocks.get(mention.list_line, ""),
        )
        for mention in note.mentions
    ]
