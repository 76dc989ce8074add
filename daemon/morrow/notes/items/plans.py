"""Whether a heading such as `Tasks`, `P0` or `This week` stands over things to do, or over an account of the day."""

from collections.abc import Iterator

from morrow.model import NoteKind
from morrow.notes.dates import Form
from morrow.notes.headings import Meaning, Title
from morrow.notes.items.facts import Certainty, Dated
from morrow.notes.items.imperatives import is_imperative
from morrow.notes.items.phrase import PAST_TENSE, Phrase
from morrow.notes.markdown.outline import Shape

_OPENING = 200


def is_a_plan(title: Title, due: Dated | None, phrase: Phrase, outer: Meaning) -> bool:
    note = phrase.reading.kind
    if phrase.reading.is_document or title.meaning not in (Meaning.PLAN, Meaning.GROUP):
        return False
    if title.meaning is Meaning.PLAN and (due is not None or note is NoteKind.TASKS):
        return True
    if is_soon(phrase) and not title.has_own_words:
        return True
    if due and (due.when.form is Form.RELATIVE or due.when.is_coming or due.certainty > Certainty.PLACED):
        return True
    if note is not NoteKind.DAILY or outer in (Meaning.DONE, Meaning.DROPPED):
        return False
    is_named = title.is_a_rank or (
        outer is Meaning.OTHER and (_is_the_days(title, phrase) or _heads_orders(title, phrase))
    )
    return is_named and not _recounts(phrase)


def is_soon(title: Phrase) -> bool:
    """`🔜 Monday`."""
    return any(sign in title.text for sign in title.reading.vocabulary.words("grammar.soon"))


def _is_the_days(title: Title, phrase: Phrase) -> bool:
    """`Tasks`, `Today's plan`."""
    is_named = title.names_tasks or (
        _says(phrase, "headings.intended") and bool(phrase.dates) and not title.has_own_words
    )
    return is_named and all(when.is_today for when in phrase.dates)


def _heads_orders(title: Title, phrase: Phrase) -> bool:
    """Under `Urgent` or `This week`, only the list's wording tells. Chinese words an order and an account alike."""
    lines = (line for line in _openings(phrase) if line.text[:3].isascii())
    is_now = [bool(when.kinds & {"today", "this"}) for when in phrase.dates]
    if not all(is_now) or not (is_now or _says(phrase, "headings.priority", "headings.plan")) or title.has_own_words:
        return False
    return 2 * sum(map(is_imperative, lines)) > len(phrase.block.children)


def _says(phrase: Phrase, *lists: str) -> bool:
    return phrase.reading.vocabulary.matcher(*lists).search(phrase.text) is not None


def _recounts(title: Phrase) -> bool:
    """A plan is a plain list, and none of it is in the past."""
    if any(entry.shape is not Shape.ENTRY for entry in title.block.children):
        return True
    return any(PAST_TENSE.match(line.text) or line.find("did", "status") or _went(line) for line in _openings(title))


def _went(line: Phrase) -> bool:
    """`早报推送成功，共 12 条`, but not `确认推送成功`."""
    outcome = line.reading.vocabulary.matcher("grammar.outcomes").search(line.text)
    is_told = outcome is not None and outcome.end == line.clause_at(outcome.start).end
    return is_told and not (is_imperative(line) or line.find("checks"))


def _openings(title: Phrase) -> Iterator[Phrase]:
    return (Phrase(entry, title.reading, end=entry.start + _OPENING) for entry in title.block.children)
