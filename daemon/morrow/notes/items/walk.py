"""Goes down a note's outline and decides, line by line, which form of item to read."""

import re
from bisect import bisect_left, bisect_right
from dataclasses import replace
from datetime import date

from morrow.model import Kind, Mark, Mention, NoteKind, Problem, Role
from morrow.notes.dates import Form
from morrow.notes.headings import Meaning
from morrow.notes.items import forms
from morrow.notes.items.context import Line, Reading, Survey
from morrow.notes.items.entries import could_be_item, has_subject, is_group, is_listed
from morrow.notes.items.labels import after_label, cut_label, inline_label
from morrow.notes.items.mentions import make_mention
from morrow.notes.items.note_kind import WITHOUT_ITEMS, reading_of
from morrow.notes.items.placeholders import is_unfilled
from morrow.notes.items.revisions import revise
from morrow.notes.items.scope import KINDS, Scope, enter
from morrow.notes.items.subheadings import (
    count_words,
    cut_time_stamps,
    decision_in,
    is_item_heading,
    is_todo_with_subject,
    project_name,
    subject_of,
    tells_of_past,
)
from morrow.notes.items.tables import read_row
from morrow.notes.items.task_syntax import has_date_field, read_keyword
from morrow.notes.markdown.block_index import LONGEST_LINE, is_audit_line, is_readable
from morrow.notes.markdown.outline import Block, Outline, Shape, read_outline
from morrow.notes.sentences.facts import Facts
from morrow.notes.sentences.fields import opening_field
from morrow.notes.sentences.marks import read_marks
from morrow.notes.sentences.statement import read_report, says_anything
from morrow.notes.sentences.waits import chase_in
from morrow.notes.text.vocabulary import Vocabulary
from morrow.translation import tr

_NOT_ITEMS = (Meaning.PROCEDURE, Meaning.METHOD, Meaning.REFERENCE, Meaning.REMARKS)
_MOST_CHOICES = 4
_STAMP = re.compile(r"(\[)?(\d{4}-\d\d-\d\d)(?:[ t]\d\d?:\d\d(?::\d\d)?)?(?(1)\]|(?: ?[:—]| - ))")


def find_mentions(outline: Outline, reading: Reading) -> list[Mention]:
    return revise(_Walk(outline, reading).mentions(), outline, reading)


def why_not(path: str, text: str, line: int, *, kind: NoteKind, vocabulary: Vocabulary, today: date) -> str | None:
    """Return why a line of a note gives no mention. None means that it gives one."""
    outline = read_outline(text)
    reading = reading_of(path, outline, kind, vocabulary, today, lambda _: today)
    block = next((block for block in outline.blocks if block.line == line), None)
    if reading.kind in WITHOUT_ITEMS:
        return tr(
            "It stands in a note that holds no items: a profile, lessons, a transcript or the output of a script."
        )
    if block is None:
        return tr("It is blank, or stands in code, front matter, a comment, a template or a generated block.")
    if is_audit_line(block):
        return tr("It is morrow's own record of an edit.")
    if not is_readable(block):
        return tr("It has more than {most:,} characters.", most=LONGEST_LINE)
    walk = _Walk(outline, reading)
    return None if any(mention.line == line for mention in walk.mentions()) else walk.reason_against(block)


class _Walk:
    def __init__(self, outline: Outline, reading: Reading) -> None:
        self._outline, self._reading, self._survey = outline, reading, Survey(outline, reading)
        self._taken: set[Block] = set()  # lines already read as part of another
        self._topics: list[tuple[Block, Scope]] = []  # headings that are one piece of work, with their own scopes
        # A task file with no checkboxes is a plain list of things to do.
        is_list = reading.kind is NoteKind.TASKS and not self._survey.holds_boxes(None)
        root = Scope(Meaning.TODO if is_list else Meaning.OTHER, reading.path, day=reading.day)
        self._scopes: dict[Block | None, Scope] = {None: root}  # what each block hands down

    def mentions(self) -> list[Mention]:
        found = []
        for block in self._outline.blocks:
            scope = self._scopes[block] = self._scopes[block.parent]
            if len(block.visible) > LONGEST_LINE and could_be_item(block, scope, self._reading):
                message = f"This line has more than {LONGEST_LINE:,} characters, so it is not read. Shorten it."
                self._reading.problems.append(Problem("long-line", self._reading.path, block.line, message))
            elif is_readable(block) and block not in self._taken and (mention := self._read(block, scope)):
                found += [mention, *self._chase_in(mention, block)] if mention.text else []
        lines = sorted(mention.line for mention in found if mention.role is Role.COMMITMENT)
        topics = (self._read_topic(block, scope, lines) for block, scope in self._topics)
        return sorted([*found, *filter(None, topics)], key=lambda mention: mention.line)

    def reason_against(self, block: Block) -> str:
        """Return why a block gave no mention. Call it after `mentions`."""
        scope = self._scopes[block.parent]
        if reason := self._disowned(self._survey.line(block), scope):
            return tr("{reason} A checkbox with a date would be an item there.", reason=reason)
        if block.box is not None:
            return tr("It has no words of its own: it is empty or a placeholder, or says that there is nothing to do.")
        if block in self._taken or scope.meaning is Meaning.DETAIL:
            return tr("It is a field or detail of the line or heading above it.")
        return tr("It states nothing to do, await or watch. With a checkbox it would be an item.")

    def _disowned(self, line: Line, scope: Scope) -> str | None:
        """Return why nobody owes even a checkbox in this place, unless it has a date."""
        if scope.meaning is Meaning.PROCEDURE:
            reason = tr('It stands under "{title}", which reads as a checklist or a set of rules.', title=scope.title)
        elif scope.meaning is Meaning.REFERENCE:
            reason = tr('It stands under "{title}", which reads as a template or an example.', title=scope.title)
        elif self._reading.is_document and not scope.kind:
            reason = tr("It stands in a plan, guide or study, outside any to-do section.")
        else:
            return None
        trial, facts = Line(line.block, self._reading), Facts()
        for part in (trial, *filter(has_date_field, self._survey.details(line.block))):
            forms.read_line(part, facts)
        is_dated = has_date_field(line) or (facts.due and (facts.has_deadline or facts.due.when.form is Form.FULL))
        return None if is_dated and line.box is not None else reason

    def _read(self, block: Block, scope: Scope) -> Mention | None:
        if block.box is not None:
            line = self._survey.line(block)
            return None if self._disowned(line, scope) else self._item(line, scope, scope.kind, "it has a checkbox")
        if scope.meaning is Meaning.REFERENCE:
            return None
        if block.is_title:
            return self._read_title(self._survey.line(block), scope)
        if block.shape is Shape.ROW:
            return read_row(block, self._reading, scope)
        is_detail = scope.meaning is Meaning.DETAIL
        if not block.body or block.raw.startswith("assistant:") or (is_detail and not block.body[:3].isupper()):
            return None
        line = self._survey.line(block)
        if scope.meaning is not Meaning.PROCEDURE and (facts := read_keyword(line)):
            return self._listed(line, scope, facts)
        return None if is_detail else self._read_line(line, self._stamped(line, scope))

    def _item(self, line: Line, scope: Scope, kind: Kind | None, reason: str) -> Mention | None:
        return self._listed(line, scope, Facts(kind or Kind.TODO, reasons=[reason]))

    def _listed(self, line: Line, scope: Scope, facts: Facts) -> Mention | None:
        label, details = inline_label(line), self._survey.details(line.block)
        if label and label.title.meaning in KINDS and cut_label(line, label) and facts.kind is Kind.TODO:
            facts.kind = KINDS[label.title.meaning]
        is_nobodys = scope.meaning in (Meaning.PROCEDURE, Meaning.REFERENCE)
        self._scopes[line.block] = scope if is_nobodys else replace(scope, meaning=Meaning.DETAIL)
        self._taken.update(detail.block for detail in details if detail.block.parent is line.block.parent)
        return forms.listed_item(line, details, scope, facts)

    def _chase_in(self, wait: Mention, block: Block) -> list[Mention]:
        """Return the chase that `Chased Priya, still waiting on the contract` tells of beside its wait."""
        is_open = wait.kind is Kind.WAITING and wait.role is Role.COMMITMENT and wait.mark is Mark.OPEN
        chase = chase_in(self._survey.line(block)) if is_open and wait.dated and wait.line == block.line else None
        return [replace(wait, role=Role.CHASE, reasons=(f'it says "{chase.word}"',))] if chase else []

    def _read_title(self, line: Line, scope: Scope) -> Mention | None:
        block, title = line.block, self._survey.title(line.block)
        if scope.meaning is Meaning.DETAIL and block.shape is Shape.LABEL:
            return None
        may_be_item = block.level > 1 and (scope.kind or len(title.parts) > 1)
        if may_be_item and title.names_a_subject and not self._survey.holds_boxes(block):
            if scope.kind and not scope.shallow and is_item_heading(line, scope, self._survey):
                return self._item(line, scope, scope.kind, f'it is a heading under "{scope.title}"')
            if len(title.parts) > 1 and (stated := forms.stated_in_heading(line, scope)):
                cut_time_stamps(line)
                return self._item(line, scope, stated, "its heading says that it is unfinished")
        if kind := decision_in(line, self._survey):
            mention = self._item(line, scope, kind, "the choices of a decision stand under it")
            entries = [entry.wording() for entry in self._survey.details(block) if entry.block.shape is Shape.ENTRY]
            return mention and replace(mention, text=forms.joined(mention.text, " / ".join(entries[:_MOST_CHOICES])))
        if is_todo_with_subject(line, self._survey):
            return self._item(line, scope, Kind.TODO, "its heading says so")
        inner = self._scopes[block] = enter(scope, line, title)
        facts = Facts()
        if says_anything(line) and title.names_a_subject:
            read_marks(line, facts)
            if line.is_dated and block.level > 1 and not inner.kind:
                read_report(line, facts)
        is_closed = facts.mark is not Mark.OPEN
        if (scope.kind and title.meaning not in KINDS and tells_of_past(line)) or (inner.kind and is_closed):
            self._scopes[block] = replace(inner, meaning=Meaning.REMARKS)
        elif inner.topic is block:
            self._topics.append((block, inner))
        elif not is_closed and not inner.kind and title.names_a_subject and forms.is_an_event(line, scope):
            return forms.listed_item(line, [], scope, Facts(Kind.TODO, reasons=["its heading names a coming event"]))
        return make_mention(line, facts, scope, role=Role.REPORT, text=subject_of(line)) if is_closed else None

    def _read_topic(self, block: Block, scope: Scope, item_lines: list[int]) -> Mention | None:
        """Return a heading that is one piece of work as the item, if none of the lines under it is one."""
        line = Line(block, self._reading)
        has_items = bisect_left(item_lines, block.line) < bisect_right(item_lines, block.last)
        is_to_come = not scope.implied or (line.dates and not any(when.is_today for when in line.dates))
        if has_items or block.level == 1 or not is_to_come:
            return None
        cut_time_stamps(line)
        if label := inline_label(line):
            cut_label(line, label)
        return forms.listed_item(line, [], scope, Facts(Kind.TODO, reasons=["its heading says that it is to come"]))

    def _stamped(self, line: Line, scope: Scope) -> Scope:
        """Return the scope for a line of a history, which opens with the day on which it was written."""
        stamp = None if scope.kind or scope.schedule or scope.tracking else _STAMP.match(line.text)
        day = line.dates[0].resolve(self._reading.today) if stamp and line.dates else None
        if stamp is None or day is None or day > (self._reading.day or self._reading.today):
            return scope
        line.cut(*stamp.span())
        return scope if self._reading.day else replace(scope, day=day)

    def _read_line(self, line: Line, scope: Scope) -> Mention | None:
        block, is_finished = line.block, scope.meaning in (Meaning.DONE, Meaning.DROPPED)
        is_telling = says_anything(line)
        if not (block.children or scope.kind or scope.schedule or is_finished or ":" in line.text or is_telling):
            return None
        if block.children and is_group(line, scope, self._survey):
            self._scopes[block] = enter(scope, line, self._survey.title(block))
            return None
        if opening_field(line) and block.parent is block.section and not has_subject(line):
            return self._read_fields(line, scope)
        label = inline_label(line)
        if label and label.title.meaning in (*_NOT_ITEMS, Meaning.DONE) and scope.kind:
            scope = replace(scope, meaning=Meaning.OTHER)
        if scope.kind and is_listed(line, scope, self._survey):
            return self._item(line, scope, scope.kind, f'it stands under "{scope.title}"')
        if scope.schedule and forms.is_to_come(line, scope):
            return self._with_subject(self._item(line, scope, Kind.TODO, "it names a coming day in a schedule"), block)
        if label and (labelled := after_label(line, label, scope)):
            scope = labelled
            if scope.kind:
                mention = self._item(line, scope, scope.kind, f'it is labelled "{scope.title}"')
                return self._with_subject(mention, block) if mention and mention.kind is Kind.WAITING else mention
        # A heading such as "Pricing strategy" may head steps, or the day's news of that topic.
        is_news = scope.shallow and self._reading.kind is NoteKind.DAILY and not block.marker[:1].isdigit()
        is_a_step = scope.meaning is Meaning.PROCEDURE and not (is_news and line.find("to_be"))
        if is_a_step or scope.meaning is Meaning.REFERENCE:
            return None
        fields = self._survey.fields(block) if block.children or is_telling else []
        is_finished = scope.meaning in (Meaning.DONE, Meaning.DROPPED)
        mention = forms.sentence(line, fields, scope) if is_finished or fields or is_telling else None
        if mention and (mention.role is Role.COMMITMENT or scope.meaning is Meaning.DONE):
            self._scopes[block] = replace(scope, meaning=Meaning.DETAIL)
            self._taken.update(field.block for field in fields)
        return self._with_subject(mention, block)

    def _with_subject(self, mention: Mention | None, block: Block) -> Mention | None:
        """Put the heading before a text such as `等他回复`, which says little by itself."""
        line = self._survey.line(block)
        if not mention or mention.role is not Role.COMMITMENT or mention.who or line.find("moved"):
            return mention
        subject = self._subject_above(block.section, highest=2) if count_words(mention.text.lower()) <= 3 else ""
        slot = line.search("grammar.slots") if mention.due and line.remainder().rstrip().endswith(":") else None
        own = "" if slot and len(slot.word) == len(mention.text) else mention.text  # a bare `Date:`
        return replace(mention, text=block.plain if slot and not subject else forms.joined(subject, own))

    def _subject_above(self, title: Block | None, highest: int = 1) -> str:
        """Return the nearest heading that names a subject, from this one up to the level `highest`."""
        while title and not self._survey.title(title).names_a_subject:
            title = title.section
        is_named = title and title.level >= highest and is_readable(title) and not is_unfilled(self._survey.line(title))
        return subject_of(Line(title, self._reading)) if title and is_named else ""

    def _read_fields(self, first: Line, scope: Scope) -> Mention | None:
        title = first.block.section
        fields = [line for line in self._survey.fields(title) if not has_subject(line)] if title else [first]
        fields = [line for line in fields if line.block not in self._taken]
        self._taken.update(line.block for line in fields)
        fields = [line for line in fields if not is_unfilled(line)]
        is_basics = title is None or title.section is None or self._survey.line(title).search("headings.basics")
        if self._reading.kind is NoteKind.PROJECT and is_basics:
            return forms.titled_item(project_name(self._outline, self._reading), fields, scope, is_a_project=True)
        return forms.titled_item(self._subject_above(title), fields, scope)
