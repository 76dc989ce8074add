"""What a heading, label or grouping entry hands down to the lines under it."""

from dataclasses import dataclass, replace
from datetime import date

from morrow.model import Kind, NoteKind
from morrow.notes.dates import Form, Toward
from morrow.notes.grammar.deadlines import read_cued_dates
from morrow.notes.grammar.facts import Certainty, Dated, Facts
from morrow.notes.grammar.fields import read_priority
from morrow.notes.grammar.headings import Meaning, Title
from morrow.notes.grammar.phrase import Phrase, is_a
from morrow.notes.grammar.waits import read_wait

KINDS = {Meaning.TODO: Kind.TODO, Meaning.WAITING: Kind.WAITING, Meaning.WATCH: Kind.WATCH}
_HANDED_DOWN = (*KINDS, Meaning.DONE, Meaning.DROPPED, Meaning.PROCEDURE, Meaning.STATUS_LOG)


@dataclass(frozen=True, slots=True)
class Scope:
    meaning: Meaning = Meaning.OTHER
    title: str = ""  # the heading that gave the meaning
    day: date | None = None  # when the lines were written
    due: Dated | None = None
    tracking: bool = False
    priority: int | None = None
    who: str | None = None
    mixed: bool = False

    @property
    def kind(self) -> Kind | None:
        """What each entry here is, if it is an item by its place alone."""
        return KINDS.get(self.meaning)


def enter(outer: Scope, phrase: Phrase, title: Title) -> Scope:
    """The scope under a heading, label or grouping entry."""
    if outer.meaning is Meaning.REFERENCE:
        return outer
    facts = Facts()
    read_priority(phrase, facts)
    read_cued_dates(phrase, facts)
    due = facts.due or _coming_day(phrase, outer, title)
    meaning = _meaning(outer, phrase, title, due)
    if meaning not in KINDS and title.meaning is Meaning.OTHER and _opens_with_wait(phrase, facts):
        meaning = Meaning.WAITING
    inherits = meaning is outer.meaning and title.meaning is not meaning
    return replace(
        outer,
        meaning=meaning,
        title=outer.title if inherits else phrase.block.plain.rstrip(":： "),
        day=(None if due else _day_written(phrase, title)) or outer.day,
        due=due or outer.due,
        tracking=outer.tracking or title.meaning is Meaning.TRACKING,
        priority=outer.priority if facts.priority is None else facts.priority,
        who=facts.who or outer.who,
        mixed=title.is_mixed or (title.meaning is Meaning.TODO and phrase.block.level == 1 and outer.day is not None),
    )


def _meaning(outer: Scope, phrase: Phrase, title: Title, due: Dated | None) -> Meaning:
    meaning, note = title.meaning, phrase.reading.kind
    if phrase.block.level == 1 and meaning not in KINDS and note is not NoteKind.TOPIC and phrase.block.line < 9:
        return outer.meaning  # the note's own title
    if meaning is Meaning.UNDERWAY:
        return Meaning.STATUS_LOG if note in (NoteKind.PROJECT, NoteKind.HANDOFF) else Meaning.TODO
    if meaning is Meaning.TRACKING:
        return Meaning.TODO if note in (NoteKind.MEMORY, NoteKind.TASKS) else Meaning.OTHER
    if meaning in (Meaning.PLAN, Meaning.GROUP) and due and outer.meaning not in (*KINDS, Meaning.PROCEDURE):
        return Meaning.TODO
    if meaning is Meaning.PLAN and note is NoteKind.TASKS and outer.meaning is Meaning.OTHER:
        return Meaning.TODO
    if meaning is Meaning.REMARKS and outer.meaning in (Meaning.PROCEDURE, Meaning.STATUS_LOG):
        return outer.meaning
    if meaning in (Meaning.PLAN, Meaning.GROUP, Meaning.OTHER):
        return outer.meaning if outer.meaning in _HANDED_DOWN and not outer.mixed else Meaning.OTHER
    return meaning


def _opens_with_wait(phrase: Phrase, facts: Facts) -> bool:
    wait = read_wait(phrase, facts, in_prose=True)
    return wait is not None and is_a(wait, "wait") and phrase.begins_at(wait.start) and bool(phrase.block.children)


def _coming_day(phrase: Phrase, outer: Scope, title: Title) -> Dated | None:
    """`Tomorrow`, `明日优先任务（2026-03-11）`: a day after the note's own, in a heading over things to do."""
    lists_items = title.meaning in (*KINDS, Meaning.PLAN, Meaning.GROUP)
    if not (lists_items or (outer.kind and title.meaning is Meaning.OTHER)):
        return None
    anchor = outer.day or phrase.reading.today
    for when in phrase.dates:
        day = when.resolve(anchor)
        if (
            day is None
            or when.form in (Form.DOUBTFUL, Form.RECURRING)
            or is_a(phrase.cue_before(when.start), "not_due")
        ):
            continue
        if when.form is Form.RELATIVE:
            is_list = title.meaning in KINDS or outer.kind or phrase.reading.kind is NoteKind.TASKS
            looks_back = when.parts.keys() & {"weekday", "week"} and "next" not in when.kinds
            coming = day >= anchor if is_list else day > anchor and not (looks_back and title.meaning is Meaning.GROUP)
        else:
            coming = day > anchor and (outer.day is not None or title.meaning in KINDS or outer.kind is not None)
        if coming:
            return Dated(phrase, when, Certainty.PLACED)
    return None


def _day_written(phrase: Phrase, title: Title) -> date | None:
    """A heading's date says when the lines under it were written, unless the note's own name already does."""
    reading = phrase.reading
    if not any(map(str.isdigit, phrase.text)):
        return None
    if phrase.block.level == 1 and reading.kind in (NoteKind.MEMORY, NoteKind.TASKS, NoteKind.PROJECT):
        if title.meaning is not Meaning.GROUP:
            return None
    elif reading.day and title.meaning is not Meaning.GROUP:
        return None
    for when in phrase.dates:
        stands_out = phrase.begins_at(when.start) or phrase.clause_at(when.start).bracketed
        if when.form is Form.FULL or (when.form in (Form.MONTH_DAY, Form.FIGURES) and stands_out):
            day = when.resolve(reading.day or reading.today, Toward.NEAREST if reading.day else Toward.PAST)
            if day and (reading.day or day) <= day <= reading.today:
                return day
    return None
