"""A line that tells of asking someone, and of when they will answer: `已催数据组，说周五给`."""

import re
from datetime import date

from morrow.model import Kind
from morrow.notes.dates import DateOrder, find_dates
from morrow.notes.edits.tracking import NewItem
from morrow.notes.folding import fold
from morrow.notes.vocabulary import Vocabulary

_CLAUSE_END = re.compile(r"[,;。(—]|\. | - |$")
_LONGEST_NAME = 24


def awaited_reply(text: str, day: date, vocabulary: Vocabulary, order: DateOrder) -> NewItem | None:
    folded = fold(text)
    asked = vocabulary.matcher("sorting.asks").search(folded)
    promise = vocabulary.matcher("sorting.promises").search(folded, asked.start) if asked else None
    if asked is None or promise is None:
        return None
    dates = [(when, due) for when in find_dates(folded, vocabulary, order) if (due := when.resolve(day))]
    coming = [(when, due) for when, due in dates if due >= day and when.start > asked.start]
    if not coming:
        return None
    when, due = coming[-1]
    clause_end = next(_CLAUSE_END.finditer(folded, asked.end)).start()
    clause_end = min(clause_end, when.start, promise.start if promise.start > asked.start else clause_end)
    stop = vocabulary.matcher("sorting.after_who").search(folded, asked.end + 1, clause_end)
    who = re.sub(r"(?i)^(?:the|了) ?", "", text[asked.end : stop.start if stop else clause_end].strip()).strip()
    topic = re.sub(r"(?i)\s+by$", "", text[stop.end : clause_end].strip()) if stop else ""
    return NewItem(
        Kind.WAITING,
        topic if len(topic) > 1 else text[:clause_end].strip(),
        who if 0 < len(who) <= _LONGEST_NAME else None,
        due,
        when.clock.value if when.clock else None,
        day,
    )
