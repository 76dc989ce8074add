"""Goes down a note's outline and decides, line by line, which form of item to read."""

import re
from dataclasses import replace

from morrow.model import Kind, Mark, Mention, NoteKind, Problem, Role
from morrow.notes.grammar import items, prose
from morrow.notes.grammar.chases import chase_in
from morrow.notes.grammar.facts import Facts
from morrow.notes.grammar.fields import opening_field
from morrow.notes.grammar.headings import Meaning
from morrow.notes.grammar.marks import read_marks
from morrow.notes.grammar.mentions import make_mention
from morrow.notes.grammar.phrase import Phrase, is_a
from morrow.notes.grammar.reading import Reading
from morrow.notes.grammar.revisions import revise
from morrow.notes.grammar.scope import KINDS, Scope, enter, meaning_in
from morrow.notes.grammar.subheadings import (
    count_words,
    is_item_heading,
    is_todo_with_subject,
    lists_choices,
    tells_of_past,
)
from morrow.notes.grammar.survey import LONGEST_LINE, Survey, is_audit_line, is_readable
from morrow.notes.grammar.tables import read_row
from morrow.notes.grammar.titles import cut_time_stamps, is_basics, project_name, subject_of
from morrow.notes.outline import Block, Outline, Shape

_NOT_ITEMS = (Meaning.PROCEDURE, Meaning.METHOD, Meaning.REFERENCE, Meaning.REMARKS)
_CLOCK = re.compile(r"\d:\d\d")
_LONGEST_GROUP = 60
_MOST_CHOICES = 4


def find_mentions(outline: Outline, reading: Reading) -> list[Mention]:
    return _Walk(outline, reading).mentions()


class _Walk:
    def __init__(self, outline: Outline, reading: Reading) -> None:
        self._outline, self._reading, self._survey = outline, reading, Survey(outline, reading)
        self._taken: set[Block] = set()  # lines already read as part of another
        # A task file with no checkboxes is a plain list of things to do.
        is_list = reading.kind is NoteKind.TASKS and not self._survey.holds_boxes(None)
        root = Scope(Meaning.TODO if is_list else Meaning.OTHER, reading.path, day=reading.day)
        self._scopes: dict[Block | None, Scope] = {None: root}  # what each block hands down

    def mentions(self) -> list[Mention]:
        found = []
        for block in self._outline.blocks:
            scope = self._scopes[block] = self._scopes[block.parent]
            if is_readable(block) and block not in self._taken and scope.meaning is not Meaning.REFERENCE:
                mention = self._read(block, scope)
                found.append(mention)
                if mention and mention.kind is Kind.WAITING and mention.line == block.line:
                    found.append(chase_in(mention, self._survey.phrase(block)))
            elif len(block.visible) > LONGEST_LINE and self._could_be_item(block, scope):
                message = f"This line has more than {LONGEST_LINE:,} characters, so it is not read. Shorten it."
                self._reading.problems.append(Problem("long-line", self._reading.path, block.line, message))
        mentions = [mention for mention in found if mention and mention.text]
        return revise(mentions, self._outline, self._reading)

    def _could_be_item(self, block: Block, scope: Scope) -> bool:
        """Going by its place and its opening. Long prose and pasted data are passed over in silence."""
        if scope.meaning in (Meaning.REFERENCE, Meaning.PROCEDURE) or is_audit_line(block):
            return False
        if block.box is not None:
            return not block.box.strip()
        if scope.kind and block.shape in (Shape.ENTRY, Shape.ROW):
            return True
        label = prose.inline_label(Phrase(block, self._reading, end=block.start + _LONGEST_GROUP))
        return label is not None and label.title.meaning in KINDS

    def _read(self, block: Block, scope: Scope) -> Mention | None:
        if block.is_title:
            return self._read_title(self._survey.phrase(block), scope)
        if block.shape is Shape.ROW:
            row = read_row(block, self._reading, scope)
            return make_mention(*row, scope) if row else None
        if block.box is not None:
            return self._read_checkbox(self._survey.phrase(block), scope)
        if scope.meaning is Meaning.DETAIL or not block.body:
            return None
        return self._read_line(self._survey.phrase(block), scope)

    def _item(self, phrase: Phrase, scope: Scope, kind: Kind, reason: str) -> Mention | None:
        label = prose.inline_label(phrase)
        if label and label.title.meaning in KINDS and _cut_label(phrase, label) and kind is Kind.TODO:
            kind = KINDS[label.title.meaning]
        self._scopes[phrase.block] = replace(scope, meaning=Meaning.DETAIL)
        return items.listed_item(phrase, self._survey.details(phrase.block), scope, kind, reason)

    def _read_checkbox(self, phrase: Phrase, scope: Scope) -> Mention | None:
        is_nobodys = scope.meaning is Meaning.PROCEDURE or (self._reading.is_document and not scope.kind)
        if is_nobodys and not phrase.find("due") and "📅" not in phrase.text:
            return None
        return self._item(phrase, scope, scope.kind or Kind.TODO, "it has a checkbox")

    def _read_title(self, phrase: Phrase, scope: Scope) -> Mention | None:
        block, title = phrase.block, self._survey.title(phrase.block)
        if scope.meaning is Meaning.DETAIL and block.shape is Shape.LABEL:
            return None
        if block.level > 1 and title.names_a_subject and not self._survey.holds_boxes(block):
            if scope.kind and not scope.shallow and is_item_heading(phrase, scope, self._survey):
                return self._item(phrase, scope, scope.kind, f'it is a heading under "{scope.title}"')
            if len(title.parts) > 1 and (stated := items.stated_in_heading(phrase, scope)):
                cut_time_stamps(phrase)
                return self._item(phrase, scope, *stated)
        if title.meaning in (Meaning.TODO, Meaning.WAITING) and lists_choices(phrase, self._survey):
            return self._read_decision(phrase, scope, KINDS[title.meaning])
        if is_todo_with_subject(phrase, self._survey):
            return self._item(phrase, scope, Kind.TODO, "its heading says so")
        inner = self._scopes[block] = enter(scope, phrase, title)
        if scope.kind and title.meaning not in KINDS and tells_of_past(phrase):
            self._scopes[block] = replace(inner, meaning=Meaning.REMARKS)
        if not (prose.says_anything(phrase) and title.names_a_subject):
            return None
        facts = Facts()
        read_marks(phrase, facts)
        if facts.mark is Mark.OPEN:
            return None
        if inner.kind:
            self._scopes[block] = replace(inner, meaning=Meaning.REMARKS)
        return make_mention(phrase, facts, scope, role=Role.REPORT, text=subject_of(phrase))

    def _read_decision(self, title: Phrase, scope: Scope, kind: Kind) -> Mention | None:
        mention = self._item(title, scope, kind, "the choices of a decision stand under it")
        entries = [line for line in self._survey.details(title.block) if line.block.shape is Shape.ENTRY]
        choices = " / ".join(entry.wording() for entry in entries[:_MOST_CHOICES])
        return mention and replace(mention, text=items.joined(mention.text, choices))

    def _read_line(self, phrase: Phrase, scope: Scope) -> Mention | None:
        block = phrase.block
        if not (block.children or scope.kind or _may_matter(phrase, scope)):
            return None
        if block.children and self._is_group(phrase, scope):
            self._scopes[block] = enter(scope, phrase, self._survey.title(block))
            return None
        if opening_field(phrase) and block.parent is block.section and not _has_subject(phrase):
            return self._read_fields(phrase, scope)
        label = prose.inline_label(phrase)
        if label and label.title.meaning in (*_NOT_ITEMS, Meaning.DONE) and scope.kind:
            scope = replace(scope, meaning=Meaning.OTHER)
        if scope.kind and self._is_listed(block, scope) and not self._is_only_advice(phrase):
            return self._item(phrase, scope, scope.kind, f'it stands under "{scope.title}"')
        if label and (labelled := _after_label(phrase, label, scope)):
            scope = labelled
            if scope.kind:
                mention = self._item(phrase, scope, scope.kind, f'it is labelled "{scope.title}"')
                return self._with_subject(mention, block) if mention and mention.kind is Kind.WAITING else mention
        # A heading such as "Pricing strategy" may head steps, or the day's news of that topic.
        is_news = scope.shallow and self._reading.kind is NoteKind.DAILY and not block.marker[:1].isdigit()
        if scope.meaning is Meaning.REFERENCE or (
            scope.meaning is Meaning.PROCEDURE and not (is_news and phrase.find("to_be"))
        ):
            return None
        mention = items.sentence(phrase, self._survey.fields(block), scope)
        if mention and (mention.role is Role.COMMITMENT or scope.meaning is Meaning.DONE):
            self._scopes[block] = replace(scope, meaning=Meaning.DETAIL)
        return mention and self._with_subject(mention, block)

    def _with_subject(self, mention: Mention, block: Block) -> Mention:
        """`等他回复` says little away from the heading that it stands under."""
        title = block.section
        if mention.role is not Role.COMMITMENT or mention.who or count_words(mention.text.lower()) > 3:
            return mention
        if title is None or title.level == 1 or not is_readable(title) or not self._survey.title(title).names_a_subject:
            return mention
        return replace(mention, text=items.joined(subject_of(Phrase(title, self._reading)), mention.text))

    def _is_only_advice(self, phrase: Phrase) -> bool:
        """The next steps of a long study are what its writer recommends, until they get a checkbox or a deadline."""
        return self._reading.is_study and not phrase.find("due")

    def _is_listed(self, block: Block, scope: Scope) -> bool:
        """A paragraph under a to-do heading is an item only where the section has no list."""
        if block.shape is Shape.ENTRY:
            return True
        title = block.section
        if title and title.path[-1] != scope.title and (scope.implied or self._survey.title(title).names_a_subject):
            return False
        is_aside = block.quoted or block.body.startswith(("_", "(", "（", "*"))
        is_below_title = block.section is None or block.section.level == 1
        return self._survey.holds_only_text(block.parent) and not is_aside and not is_below_title

    def _is_group(self, phrase: Phrase, scope: Scope) -> bool:
        """An entry such as `- Tomorrow:` or `- **P0**` is a heading for the entries under it."""
        if scope.kind and any(child.box is not None for child in phrase.block.children):
            return phrase.block.body.rstrip(":： ").endswith("**") or phrase.text.rstrip().endswith(":")
        if len(phrase.text) > _LONGEST_GROUP or (opening_field(phrase) and not phrase.find("who")):
            return False
        title = self._survey.title(phrase.block)
        if title.meaning is Meaning.OTHER or (title.meaning is Meaning.REMARKS and not scope.kind):
            return False
        is_label = phrase.text.rstrip().endswith(":") and not (scope.kind and title.names_a_subject)
        return is_label or not title.has_own_words

    def _read_fields(self, first: Phrase, scope: Scope) -> Mention | None:
        title = first.block.section
        fields = [line for line in self._survey.fields(title) if not _has_subject(line)] if title else [first]
        self._taken.update(field.block for field in fields)
        if self._reading.kind is NoteKind.PROJECT and (title is None or is_basics(self._survey.phrase(title))):
            return items.project_deadline(project_name(self._outline, self._reading), fields, scope)
        while title and not self._survey.title(title).names_a_subject:
            title = title.section
        subject = subject_of(Phrase(title, self._reading)) if title and is_readable(title) else ""
        return items.titled_item(subject, fields, scope)


def _may_matter(phrase: Phrase, scope: Scope) -> bool:
    """False for most narrative, which saves reading it any further."""
    return ":" in phrase.text or scope.meaning in (Meaning.DONE, Meaning.DROPPED) or prose.says_anything(phrase)


def _has_subject(phrase: Phrase) -> bool:
    """`Waiting on: the quote` and `Due Friday: the report` are items, not fields of their heading."""
    cue = opening_field(phrase)
    return is_a(cue, "who") or (is_a(cue, "review", "due", "by") and not items.is_only_a_date(phrase))


def _after_label(phrase: Phrase, label: prose.Label, scope: Scope) -> Scope | None:
    """A label gives the rest of its own line the meaning that a heading gives a section."""
    meaning = meaning_in(phrase.reading.kind, label.title.meaning)
    is_quiet = scope.meaning in (Meaning.STATUS_LOG, Meaning.PROCEDURE)
    if meaning in (Meaning.GROUP, Meaning.PLAN):
        meaning = Meaning.TODO if not is_quiet and prose.is_planned(phrase, label) else Meaning.OTHER
    # In a script's log, "Pending: the 14:30 run" is its schedule.
    is_schedule = is_quiet and (label.title.meaning is Meaning.UNDERWAY or _CLOCK.search(phrase.text) is not None)
    is_nobodys = meaning in KINDS and (is_schedule or phrase.reading.is_document)
    if is_nobodys or meaning in (Meaning.OTHER, Meaning.REMARKS):
        return None
    if meaning in (*KINDS, Meaning.DONE, Meaning.DROPPED):
        _cut_label(phrase, label)
    return replace(scope, meaning=meaning, title=phrase.raw[label.start : label.end].strip("*:： "))


def _cut_label(phrase: Phrase, label: prose.Label) -> bool:
    """Only when nothing is lost with it: it opens the line, and has no date and no words of its own."""
    if label.title.has_own_words or not phrase.begins_at(label.start) or any(w.start < label.end for w in phrase.dates):
        return False
    phrase.cut(0, label.end)
    return True
