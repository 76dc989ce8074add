"""Goes down a note's outline and decides, line by line, which form of item to read."""

from dataclasses import replace

from morrow.model import Kind, Mark, Mention, NoteKind, Problem, Role
from morrow.notes.headings import Meaning
from morrow.notes.items import forms, prose
from morrow.notes.items.chases import chase_in
from morrow.notes.items.context import Reading
from morrow.notes.items.facts import Facts
from morrow.notes.items.fields import opening_field
from morrow.notes.items.keywords import read_keyword
from morrow.notes.items.labels import after_label, cut_label, inline_label
from morrow.notes.items.marks import read_marks
from morrow.notes.items.mentions import make_mention
from morrow.notes.items.phrase import Phrase
from morrow.notes.items.placeholders import is_unfilled
from morrow.notes.items.places import could_be_item, has_subject, is_group, is_listed, is_only_advice
from morrow.notes.items.revisions import revise
from morrow.notes.items.scope import KINDS, Scope, enter
from morrow.notes.items.subheadings import (
    count_words,
    decision_in,
    is_item_heading,
    is_todo_with_subject,
    tells_of_past,
)
from morrow.notes.items.tables import read_row
from morrow.notes.items.titles import cut_time_stamps, is_basics, project_name, subject_of
from morrow.notes.markdown.block_index import LONGEST_LINE, Survey, is_readable
from morrow.notes.markdown.outline import Block, Outline, Shape

_NOT_ITEMS = (Meaning.PROCEDURE, Meaning.METHOD, Meaning.REFERENCE, Meaning.REMARKS)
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
            elif len(block.visible) > LONGEST_LINE and could_be_item(block, scope, self._reading):
                message = f"This line has more than {LONGEST_LINE:,} characters, so it is not read. Shorten it."
                self._reading.problems.append(Problem("long-line", self._reading.path, block.line, message))
        mentions = [mention for mention in found if mention and mention.text]
        return revise(mentions, self._outline, self._reading)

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
        label = inline_label(phrase)
        if label and label.title.meaning in KINDS and cut_label(phrase, label) and kind is Kind.TODO:
            kind = KINDS[label.title.meaning]
        self._scopes[phrase.block] = replace(scope, meaning=Meaning.DETAIL)
        return forms.listed_item(phrase, self._survey.details(phrase.block), scope, kind, reason)

    def _read_checkbox(self, phrase: Phrase, scope: Scope) -> Mention | None:
        is_nobodys = scope.meaning is Meaning.PROCEDURE or (self._reading.is_document and not scope.kind)
        if is_nobodys and not phrase.find("due") and "📅" not in phrase.text:
            return None
        return self._item(phrase, scope, scope.kind or Kind.TODO, "it has a checkbox")

    def _read_title(self, phrase: Phrase, scope: Scope) -> Mention | None:
        block, title = phrase.block, self._survey.title(phrase.block)
        if scope.meaning is Meaning.DETAIL and block.shape is Shape.LABEL:
            return None
        if (
            block.level > 1
            and (scope.kind or len(title.parts) > 1)
            and title.names_a_subject
            and not self._survey.holds_boxes(block)
        ):
            if scope.kind and not scope.shallow and is_item_heading(phrase, scope, self._survey):
                return self._item(phrase, scope, scope.kind, f'it is a heading under "{scope.title}"')
            if len(title.parts) > 1 and (stated := forms.stated_in_heading(phrase, scope)):
                cut_time_stamps(phrase)
                return self._item(phrase, scope, *stated)
        if kind := decision_in(phrase, self._survey):
            return self._read_decision(phrase, scope, kind)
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
        return mention and replace(mention, text=forms.joined(mention.text, choices))

    def _read_line(self, phrase: Phrase, scope: Scope) -> Mention | None:
        block = phrase.block
        if scope.meaning not in (Meaning.PROCEDURE, Meaning.DONE) and (marked := read_keyword(phrase)):
            return self._item(phrase, scope, *marked)
        if not (block.children or scope.kind or _may_matter(phrase, scope)):
            return None
        if block.children and is_group(phrase, scope, self._survey):
            self._scopes[block] = enter(scope, phrase, self._survey.title(block))
            return None
        if opening_field(phrase) and block.parent is block.section and not has_subject(phrase):
            return self._read_fields(phrase, scope)
        label = inline_label(phrase)
        if label and label.title.meaning in (*_NOT_ITEMS, Meaning.DONE) and scope.kind:
            scope = replace(scope, meaning=Meaning.OTHER)
        if scope.kind and is_listed(block, scope, self._survey) and not is_only_advice(phrase):
            return self._item(phrase, scope, scope.kind, f'it stands under "{scope.title}"')
        if label and (labelled := after_label(phrase, label, scope)):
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
        mention = forms.sentence(phrase, self._survey.fields(block), scope)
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
        return replace(mention, text=forms.joined(subject_of(Phrase(title, self._reading)), mention.text))

    def _read_fields(self, first: Phrase, scope: Scope) -> Mention | None:
        title = first.block.section
        fields = [line for line in self._survey.fields(title) if not has_subject(line)] if title else [first]
        self._taken.update(field.block for field in fields)
        fields = [field for field in fields if not is_unfilled(field)]
        if self._reading.kind is NoteKind.PROJECT and (title is None or is_basics(self._survey.phrase(title))):
            return forms.project_deadline(project_name(self._outline, self._reading), fields, scope)
        while title and not self._survey.title(title).names_a_subject:
            title = title.section
        if title and is_unfilled(self._survey.phrase(title)):
            return None
        subject = subject_of(Phrase(title, self._reading)) if title and is_readable(title) else ""
        return forms.titled_item(subject, fields, scope)


def _may_matter(phrase: Phrase, scope: Scope) -> bool:
    """False for most narrative, which saves reading it any further."""
    return ":" in phrase.text or scope.meaning in (Meaning.DONE, Meaning.DROPPED) or prose.says_anything(phrase)
