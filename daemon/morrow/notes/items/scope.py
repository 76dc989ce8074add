"""Works out what a heading, label or grouping entry hands down to the lines under it."""

from dataclasses import dataclass, replace
from datetime import date

from morrow.model import Kind, NoteKind
from morrow.notes.dates import Form, Toward, last_of_range
from morrow.notes.headings import Meaning, Title, ends_in
from morrow.notes.items.context import Line
from morrow.notes.markdown.outline import Block, Shape
from morrow.notes.sentences.clauses import is_english_order, is_order
from morrow.notes.sentences.deadlines import read_cued_dates
from morrow.notes.sentences.facts import Certainty, Dated, Facts
from morrow.notes.sentences.fields import read_priority
from morrow.notes.sentences.marks import is_still_open
from morrow.notes.sentences.phrase import is_a
from morrow.notes.sentences.waits import read_wait
from morrow.notes.text import english

KINDS = {Meaning.TODO: Kind.TODO, Meaning.WAITING: Kind.WAITING, Meaning.WATCH: Kind.WATCH}
_HANDED_DOWN = (*KINDS, Meaning.DONE, Meaning.DROPPED, Meaning.PROCEDURE, Meaning.STATUS_LOG)
_OPENING = 200  # characters of an entry that show whether its list is a plan


@dataclass(frozen=True, slots=True)
class Scope:
    meaning: Meaning = Meaning.OTHER
    title: str = ""  # the heading that gave the meaning
    day: date | None = None  # when the lines were written
    due: Dated | None = None
    tracking: bool = False
    priority: int | None = None
    who: str | None = None
    shallow: bool = False  # subheadings do not inherit the meaning
    implied: bool = False  # a plan for a coming day, which holds its background as well as its tasks
    topic: Block | None = None  # a heading that is one piece of work: only the entries that ask something are items
    underway: bool = False  # "In progress", which also heads lists of services that run
    schedule: bool = False  # "Key dates": a line with a coming day is an item

    @property
    def kind(self) -> Kind | None:
        """What each entry here is, if it is an item by its place alone."""
        return KINDS.get(self.meaning)


def enter(outer: Scope, phrase: Line, title: Title) -> Scope:
    """Return the scope under a heading, label or grouping entry."""
    if outer.meaning is Meaning.REFERENCE:
        return outer
    facts = Facts()
    read_priority(phrase, facts)
    read_cued_dates(phrase, facts)
    is_list = title.meaning in KINDS or outer.kind is not None
    due = facts.due if facts.due and not facts.review else _coming_day(phrase, outer, title, is_list=is_list)
    meaning = _meaning(outer, phrase, title, due)
    if due is None and meaning is Meaning.TODO and not is_list:  # "Today's tasks" has turned out to be a plan
        due = _coming_day(phrase, outer, title, is_list=True)
    due = due and _spelled_out(due, outer.day)
    if title.meaning is Meaning.OTHER and _opens_with_wait(phrase, facts):
        meaning = Meaning.WAITING
    inherits = meaning is outer.meaning and title.meaning is not meaning
    is_implied = title.meaning in (Meaning.PLAN, Meaning.GROUP) and phrase.reading.kind is not NoteKind.TASKS
    is_a_topic = title.is_a_pending_subject or (is_implied and not outer.kind and title.has_own_words)
    return replace(
        outer,
        meaning=meaning,
        title=outer.title if inherits else phrase.block.path[-1] if phrase.block.path else phrase.block.plain,
        day=(None if due else _day_written(phrase, title)) or outer.day,
        due=due or outer.due,
        tracking=outer.tracking or title.meaning is Meaning.TRACKING,
        priority=outer.priority if facts.priority is None else facts.priority,
        who=facts.who or outer.who,
        implied=meaning is Meaning.TODO and (outer.implied if outer.kind else is_implied),
        topic=outer.topic if inherits else phrase.block if is_a_topic and meaning is Meaning.TODO else None,
        underway=title.meaning is Meaning.UNDERWAY,
        schedule=title.names_a_schedule or (outer.schedule and title.meaning is Meaning.GROUP),
        shallow=title.is_mixed or title.meaning is Meaning.METHOD or (phrase.block.level == 1 and not outer.kind),
    )


def _meaning(outer: Scope, phrase: Line, title: Title, due: Dated | None) -> Meaning:
    meaning, note = title.meaning, phrase.reading.kind
    if phrase.block.level == 1 and meaning not in KINDS and note is not NoteKind.TOPIC and phrase.block.line < 9:
        return outer.meaning  # the note's own title
    if meaning is Meaning.UNDERWAY and outer.meaning is Meaning.STATUS_LOG:
        return outer.meaning
    if meaning in (Meaning.UNDERWAY, Meaning.TRACKING, Meaning.METHOD):
        return meaning_in(note, meaning)
    if meaning is Meaning.REMARKS and outer.meaning in (Meaning.PROCEDURE, Meaning.STATUS_LOG) and not outer.shallow:
        return outer.meaning
    if meaning not in (Meaning.PLAN, Meaning.GROUP, Meaning.OTHER):
        return meaning
    if outer.meaning not in (*KINDS, Meaning.PROCEDURE) and is_a_plan(title, due, phrase, outer.meaning):
        return Meaning.TODO
    if meaning is Meaning.OTHER and (outer.shallow or (outer.kind and starts_afresh(phrase))):
        return Meaning.OTHER
    return outer.meaning if outer.meaning in _HANDED_DOWN else Meaning.OTHER


def meaning_in(note: NoteKind, meaning: Meaning) -> Meaning:
    """Return what a meaning comes to in this kind of note: `In progress` is a list in a daily note only."""
    if meaning is Meaning.UNDERWAY:
        return Meaning.STATUS_LOG if note in (NoteKind.PROJECT, NoteKind.HANDOFF) else Meaning.TODO
    if meaning is Meaning.TRACKING:
        return Meaning.TODO if note in (NoteKind.MEMORY, NoteKind.TASKS) else Meaning.OTHER
    if meaning is Meaning.METHOD:
        return Meaning.OTHER if note is NoteKind.TASKS else Meaning.PROCEDURE
    return meaning


def starts_afresh(title: Line) -> bool:
    """Return whether the title leaves the to-do section above, which has already given its own list.

    A label does. So does a subheading in a daily note, since the day's later entries are simply added to its end.
    """
    block = title.block
    if block.parent is None or not block.is_title or block.parent.children[0].shape is not Shape.ENTRY:
        return False
    return block.shape is Shape.LABEL or title.reading.day is not None


def _opens_with_wait(phrase: Line, facts: Facts) -> bool:
    wait = read_wait(phrase, facts, in_prose=True)
    opens = wait is not None and phrase.begins_at(wait.start)
    return opens and is_a(wait, "wait", "wait_if_reply", "need") and bool(phrase.block.children)


def is_a_plan(title: Title, due: Dated | None, phrase: Line, outer: Meaning) -> bool:
    """Return whether a heading such as `Tasks`, `P0` or `This week` heads things to do, and no account of the day."""
    note = phrase.reading.kind
    if phrase.reading.is_document or title.meaning not in (Meaning.PLAN, Meaning.GROUP):
        return False
    if title.meaning is Meaning.PLAN and (due is not None or note is NoteKind.TASKS):
        return True
    if phrase.search("grammar.soon") and not title.has_own_words:
        return True
    if due and (due.when.form is Form.RELATIVE or due.when.is_coming or due.certainty > Certainty.PLACED):
        return True
    is_named = title.is_a_rank or (outer is Meaning.OTHER and _is_the_days(title, phrase))
    may_order = title.meaning is Meaning.PLAN or phrase.dates or phrase.search("headings.priority")
    is_now = outer is Meaning.OTHER and may_order and all(when.kinds & {"today", "this"} for when in phrase.dates)
    if note is not NoteKind.DAILY or outer in (Meaning.DONE, Meaning.DROPPED) or not (is_named or is_now):
        return False
    blocks = phrase.block.children
    lines = [Line(block, phrase.reading, end=block.start + _OPENING) for block in blocks if block.shape is Shape.ENTRY]
    if 2 * sum(map(_is_ordered, lines)) > len(blocks):
        return not any(map(_recounts, lines)) or is_named
    return is_named and len(lines) == len(blocks) and 3 * sum(map(_recounts, lines)) <= len(lines)


def _is_the_days(title: Title, phrase: Line) -> bool:
    """Return whether the heading names the day's work: `Tasks`, `Today's plan`, `今日测试计划`."""
    is_dated_plan = title.meaning is Meaning.PLAN and bool(phrase.dates)
    is_intended = is_dated_plan and ends_in(phrase.text, phrase.vocabulary, "headings.intended")
    return (title.names_tasks or is_intended) and all(when.is_today for when in phrase.dates)


def _is_ordered(line: Line) -> bool:
    """Return whether an English entry is an order, also after a label: `Logo: pick a font`."""
    label = line.clauses[0] if line.clauses else None
    return is_english_order(line) or (label is not None and label.closer == ":" and is_english_order(line, label.end))


def _recounts(line: Line) -> bool:
    """Return whether an entry tells how something went: `Fixed the pump`, `早报推送成功`, but not `确认推送成功`."""
    outcome = line.search("grammar.outcomes")
    went = outcome is not None and line.ends_clause(outcome.end) and not (is_order(line) or line.find("checks"))
    is_told = went or english.opens_in_the_past(line.text) or (line.find("did") and not _is_ordered(line))
    return bool(line.find("status") or (is_told and not is_still_open(line)))


def _coming_day(phrase: Line, outer: Scope, title: Title, *, is_list: bool) -> Dated | None:
    """Return a day still to come in a heading over things to do: `Tomorrow`, `明日优先任务（2026-03-11）`."""
    if not is_list and title.meaning not in (Meaning.PLAN, Meaning.GROUP):
        return None
    anchor = outer.day or phrase.reading.today
    for when in phrase.dates:
        if phrase.search("grammar.soon") and list(when.parts) == ["weekday"]:
            return Dated(phrase, when.as_coming(), Certainty.PLACED)
        day = when.resolve(anchor)
        if not day or when.form in (Form.DOUBTFUL, Form.RECURRING) or is_a(phrase.cue_before(when.start), "not_due"):
            continue
        if when.form is not Form.RELATIVE:
            is_ahead = (is_list or phrase.is_dated) and (day > anchor or (day == anchor and when.is_coming))
        elif is_list or phrase.reading.kind is NoteKind.TASKS:
            is_ahead = day >= anchor
        else:  # "Tuesday" and "This week" also head accounts of what happened
            is_ahead = when.is_coming or (day > anchor and title.meaning is Meaning.PLAN)
        if is_ahead:
            return Dated(phrase, when, Certainty.PLACED)
    return None


def _spelled_out(due: Dated, written: date | None) -> Dated:
    """Prefer the date in `Tomorrow (2026-03-11)` to the word, and the last day of `Next week (Mar 16-20)`."""
    phrase = due.phrase
    if due.certainty is Certainty.PLACED and (last := last_of_range(phrase.text, phrase.vocabulary)):
        return replace(due, when=last)
    if written is None or due.when.form is not Form.RELATIVE or due.when.parts.keys() & {"week", "month"}:
        return due
    for when in phrase.dates:
        clause = phrase.clause_at(when.start)
        is_alone = (clause.start, clause.end) == (when.start, when.end) and not when.clock
        day = when.resolve(written) if is_alone and when.form in (Form.FULL, Form.MONTH_DAY, Form.FIGURES) else None
        if day and (day > written or (day == written and due.when.is_coming)):
            return replace(due, when=when)
    return due


def _day_written(phrase: Line, title: Title) -> date | None:
    """Return the day on which a heading says that its lines were written, unless the note's name says so."""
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
