"""Which of a note's new lines are its old ones, edited or moved."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from dataclasses import replace
from datetime import date

from morrow.model import Mention
from morrow.notes.text.similarity import Gists, Index, rewording
from morrow.notes.threads.thread import Cause, Earlier, Trace, subject

Pair = tuple[Trace, Trace]


def pair_traces(old: list[Trace], new: list[Trace], gists: Gists, is_closed: Callable[[Trace], bool]) -> list[Pair]:
    """The surest pairs first, each pass taking from what the last one left. `is_closed` speaks of a line's item."""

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
        found = list(_pair_equal(old, new, key, in_order, is_closed))
        paired = {trace for pair in found for trace in pair}
        old, new = ([trace for trace in traces if trace not in paired] for traces in (old, new))
        pairs += found
    return pairs + _pair_reworded(old, new, gists)


def _pair_equal(
    old: list[Trace],
    new: list[Trace],
    key: Callable[[Mention], Hashable],
    in_order: bool,
    is_closed: Callable[[Trace], bool],
) -> Iterator[Pair]:
    groups: defaultdict[Hashable, tuple[list[Trace], list[Trace]]] = defaultdict(lambda: ([], []))
    for side, traces in enumerate((old, new)):
        for trace in traces:
            groups[key(trace.mention)][side].append(trace)
    for before, after in groups.values():
        if not in_order and 0 < len(after) < len(before):
            # Of twins, the one that was cleared away is the finished one.
            before.sort(key=lambda trace: (trace.gone is not None, is_closed(trace)))
        if not in_order or _kept_their_places(before, after):
            yield from zip(before, after, strict=False)


def _kept_their_places(before: list[Trace], after: list[Trace]) -> bool:
    """Twins have only their order to tell them apart, unless one was added, removed or merely moved."""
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
        if (score := rewording(gists(subject(before.mention)), gists(subject(after.mention))))
        if after.commits or score >= 0.8
    ]
    pairs, taken = [], set[Trace]()
    for _, before, after in sorted(scored, key=lambda entry: -entry[0]):
        if taken.isdisjoint((before, after)):
            taken.update((before, after))
            pairs.append((before, after))
    return pairs


def follow(trace: Trace, successor: Trace, today: date, cause: Cause) -> None:
    """Bring a trace up to date."""
    before, after = trace.mention, successor.mention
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
            trace.earlier.append(Earlier(before.due, before.mark, trace.day, trace.seen, trace.guessed))
            trace.day, trace.seen, trace.guessed = today, successor.seen, False
    elif not trace.earlier and after.dated and before.written != after.written:
        trace.day = successor.day
    # A commitment that was rewritten as news of its end is still that commitment.
    trace.mention = replace(after, role=before.role) if trace.commits and not successor.is_open else after
    trace.place, trace.block, trace.moves, trace.gone = successor.place, successor.block, successor.moves, None
