"""What a script or habit repeats, as opposed to what someone carries from day to day until it is done."""

import zlib
from collections import Counter, defaultdict
from itertools import pairwise

from morrow.model import Kind, Mark, Mention, Role
from morrow.notes.text.folding import fold
from morrow.notes.text.vocabulary import Vocabulary
from morrow.notes.threads.thread import Trace

_DAYS_OF_SAME_BLOCK = 3
_DAYS_OF_SAME_LINE = 7
_LONGEST_CARRIED = 5


def blocks_of(mentions: list[Mention], vocabulary: Vocabulary) -> dict[int, str]:
    """A fingerprint for each list that a script could have written, by the line on which it starts."""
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
    """A short list that is largely waits, and errands that are done once."""
    if len(entries) > _LONGEST_CARRIED:
        return False
    verbs, once = vocabulary.matcher("matching.errands", "matching.rounds"), 0
    for entry in entries:
        keys = [hit.keys for hit in verbs.finditer(fold(entry.text))]
        once += entry.kind is Kind.WAITING or (bool(keys) and not any("matching.rounds" in each for each in keys))
    return once >= len(entries) / 2


def is_routine(traces: list[Trace], home: Trace) -> bool:
    deadlines = {trace.hard_due for trace in traces if trace.hard_due}
    is_wait = home.mention.kind is Kind.WAITING
    if home.is_home or len(deadlines) == 1 or (is_wait and any(trace.mention.who for trace in traces)):
        return False
    states = [trace for trace in traces if trace.mention.role is not Role.CHASE]
    if any(not before.is_open and after.is_open for before, after in pairwise(states)):
        return True
    opened = [trace for trace in states if trace.is_open]
    blocks = Counter(
        block for block, _ in {(trace.block, trace.first_day) for trace in opened} if block and not is_wait
    )
    lines = Counter(raw for raw, _ in {(trace.mention.raw, trace.first_day) for trace in opened})
    return (
        max(blocks.values(), default=0) >= _DAYS_OF_SAME_BLOCK or max(lines.values(), default=0) >= _DAYS_OF_SAME_LINE
    )
