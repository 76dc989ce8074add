"""Goes down a note's outline and decides, line by line, which form of item to read."""

from dataclasses import replace

from morrow.model import Kind, Mark, Mention, NoteKind, Role
from morrow.notes.grammar import items, prose
from morrow.notes.grammar.facts import Facts
from morrow.notes.grammar.fields import opening_field
from morrow.notes.grammar.headings import NUMBERING, Meaning, Title, read_title
from morrow.notes.grammar.marks import read_marks
from morrow.notes.grammar.mentions import make_mention
from morrow.notes.grammar.phrase import Phrase, is_a
from morrow.notes.grammar.reading import Reading
from morrow.notes.grammar.scope import KINDS, Scope, enter
from morrow.notes.grammar.tables import read_row
from morrow.notes.grammar.titles import is_basics, project_name, subject_of
from morrow.notes.outline import Block, Outline, Shape

AUDIT_MARK = "<!-- morrow -->"
LONGEST_LINE = 2000


def is_audit_line(block: Block) -> bool:
    return block.raw.rstrip().endswith(AUDIT_MARK)


def find_mentions(outline: Outline, reading: Reading) -> list[Mention]:
    return _Walk(outline, reading).mentions()


class _Walk:
    def __init__(self, outline: Outline, reading: Reading) -> None:
        self._outline, self._reading = outline, reading
        self._blocks = [
            block for block in outline.blocks if len(block.visible) <= LONGEST_LINE and not is_audit_line(block)
        ]
        self._readable = set(self._blocks)
        self._phrases: dict[Block, Phrase] = {}
        self._taken: set[Block] = set()  # lines already read as part of another
        self._listing = {block.parent for block in self._blocks if block.shape is not Shape.TEXT}
        self._over_boxes: set[Block | None] = set()
        for block in reversed(outline.blocks):
            if block.box is not None or block in self._over_boxes:
                self._over_boxes.add(block.parent)
        # A task file with no checkboxes is a plain list of things to do.
        is_list = reading.kind is NoteKind.TASKS and None not in self._over_boxes
        self._root = Scope(Meaning.TODO if is_list else Meaning.OTHER, reading.path, day=reading.day)
        self._scopes: dict[Block | None, Scope] = {None: self._root}

    def mentions(self) -> list[Mention]:
        found = []
        for block in self._outline.blocks:
            scope = self._scopes[block] = self._scopes[block.parent]
            if block in self._readable and block not in self._taken and scope.meaning is not Meaning.REFERENCE:
                found.append(self._read(block, scope))
        return [mention for mention in found if mention and mention.text]

    def _phrase(self, block: Block) -> Phrase:
        if block not in self._phrases:
            self._phrases[block] = Phrase(block, self._reading)
        return self._phrases[block]

    def _details(self, block: Block) -> list[Phrase]:
        lines = [
            line for child in block.children for line in (child.children if child.shape is Shape.LABEL else [child])
        ]
        wanted = (Shape.ENTRY, Shape.TEXT)
        return [
            self._phrase(line) for line in lines if line.shape in wanted and line.box is None and line in self._readable
        ]

    def _read(self, block: Block, scope: Scope) -> Mention | None:
        if block.is_title:
            return self._read_title(self._phrase(block), scope)
        if block.shape is Shape.ROW:
            is_list = scope.meaning not in (Meaning.PROCEDURE, Meaning.STATUS_LOG, Meaning.DETAIL)
            row = read_row(block, self._reading, scope) if is_list else None
            if row and scope.meaning is Meaning.DONE:
                row[1].close(Mark.DONE, f'it stands under "{scope.title}"')
            return make_mention(*row, scope) if row else None
        if block.box is not None:
            if scope.meaning is Meaning.PROCEDURE:
                return None
            return self._item(self._phrase(block), scope, scope.kind or Kind.TODO, "it has a checkbox")
        if scope.meaning is Meaning.DETAIL or not block.body:
            return None
        return self._read_line(self._phrase(block), scope)

    def _item(self, phrase: Phrase, scope: Scope, kind: Kind, reason: str) -> Mention | None:
        label = prose.inline_label(phrase)
        if label and label[0] in KINDS and phrase.begins_at(label[1].start) and _is_only_a_label(phrase, label[1].end):
            kind = kind if label[0] is Meaning.TODO else KINDS[label[0]]
            phrase.cut(0, label[1].end + 1)
        self._scopes[phrase.block] = replace(scope, meaning=Meaning.DETAIL)
        return items.listed_item(phrase, self._details(phrase.block), scope, kind, reason)

    def _read_title(self, phrase: Phrase, scope: Scope) -> Mention | None:
        block = phrase.block
        title = read_title(phrase.text, self._reading.vocabulary)
        if scope.meaning is Meaning.DETAIL and title.meaning is not Meaning.PROCEDURE and block.shape is Shape.LABEL:
            return None
        if scope.kind and not scope.mixed and self._is_item_heading(phrase, title):
            return self._item(phrase, scope, scope.kind, f'it is a heading under "{scope.title}"')
        if self._states_itself_open(phrase, title) and scope.meaning is not Meaning.PROCEDURE:
            mention = items.sentence(Phrase(block, self._reading), [], scope)
            if mention and mention.role is Role.COMMITMENT:
                self._scopes[block] = replace(scope, meaning=Meaning.DETAIL)
                return self._item(phrase, scope, mention.kind, mention.reasons[0])
        inner = self._scopes[block] = enter(scope, phrase, title)
        if title.meaning in (*KINDS, Meaning.GROUP) or title.parts[:1] == (Meaning.DONE,):
            return None
        facts = Facts()
        read_marks(phrase, facts)
        if facts.mark is Mark.OPEN:
            return None
        self._scopes[block] = replace(inner, meaning=Meaning.REMARKS)
        return make_mention(phrase, facts, scope, role=Role.REPORT, text=subject_of(phrase))

    def _is_item_heading(self, phrase: Phrase, title: Title) -> bool:
        """Under a to-do heading, a subheading is an item unless it only groups a list of them."""
        block = phrase.block
        if block.level == 1 or not title.parts or not _names_a_subject(title) or block in self._over_boxes:
            return False
        if not block.children:
            return block.shape is Shape.HEADING or not phrase.text.rstrip().endswith(":")
        has_fields = any(opening_field(detail) for detail in self._details(block))
        opens_with_text = block.shape is Shape.HEADING and block.children[0].shape is Shape.TEXT
        return bool(NUMBERING.match(phrase.text)) or has_fields or opens_with_text

    def _states_itself_open(self, phrase: Phrase, title: Title) -> bool:
        """`Broken gutter (still pending)`: a subject first, and then how it stands."""
        if phrase.block in self._over_boxes or not phrase.find("open", "to_be", "wait", "wait_if_reply", "due"):
            return False
        return len(title.parts) > 1 and _names_a_subject(title) and phrase.block.level > 1

    def _read_line(self, phrase: Phrase, scope: Scope) -> Mention | None:
        block = phrase.block
        if block.children and (group := self._as_group(phrase, scope)):
            self._scopes[block] = group
            return None
        if opening_field(phrase) and block.parent is block.section and not (scope.kind and _has_subject(phrase)):
            return self._read_fields(block.section, phrase, scope)
        label = prose.inline_label(phrase)
        if scope.kind and self._is_listed(block) and not (label and label[0] in (Meaning.PROCEDURE, Meaning.REFERENCE)):
            return self._item(phrase, scope, scope.kind, f'it stands under "{scope.title}"')
        if scope.meaning is Meaning.PROCEDURE:
            return None
        if label:
            scope = self._after_label(phrase, label[0], label[1].end, scope)
            if scope.kind:
                return self._item(
                    phrase, scope, scope.kind, f'it is labelled "{phrase.raw[label[1].start : label[1].end]}"'
                )
            if scope.meaning in (Meaning.PROCEDURE, Meaning.REFERENCE):
                return None
        mention = items.sentence(phrase, self._details(block), scope)
        if mention and (mention.role is Role.COMMITMENT or scope.meaning is Meaning.DONE):
            self._scopes[block] = replace(scope, meaning=Meaning.DETAIL)
        return mention

    def _after_label(self, phrase: Phrase, meaning: Meaning, end: int, scope: Scope) -> Scope:
        """A label gives the rest of its own line the meaning that a heading gives a section."""
        if meaning is Meaning.UNDERWAY:
            meaning = Meaning.STATUS_LOG if self._reading.kind in (NoteKind.PROJECT, NoteKind.HANDOFF) else Meaning.TODO
        elif meaning in (Meaning.GROUP, Meaning.PLAN):
            coming = any(when.end <= end and when.kinds & {"tomorrow", "in_two_days", "next"} for when in phrase.dates)
            meaning = Meaning.TODO if coming else Meaning.OTHER
        if meaning in (Meaning.OTHER, Meaning.TRACKING) or scope.meaning is Meaning.STATUS_LOG:
            return replace(scope, meaning=Meaning.OTHER) if scope.kind else scope
        if meaning in (*KINDS, Meaning.DONE, Meaning.DROPPED) and _is_only_a_label(phrase, end):
            phrase.cut(0, end + 1)
        return replace(scope, meaning=meaning, title=phrase.raw[:end].strip("* "))

    def _is_listed(self, block: Block) -> bool:
        """A paragraph under a to-do heading is an item only where the section has no list."""
        if block.shape is Shape.ENTRY:
            return True
        is_aside = block.quoted or block.body.startswith(("_", "(", "（")) or (block.body[0] == "*" != block.body[1:2])
        return (
            not is_aside and block.parent not in self._listing and block.section is not None and block.section.level > 1
        )

    def _as_group(self, phrase: Phrase, scope: Scope) -> Scope | None:
        """An entry such as `- Tomorrow:` or `- **P0**` is a heading for the entries under it."""
        title = read_title(phrase.text, self._reading.vocabulary)
        is_label = phrase.text.rstrip().endswith(":")
        if scope.kind:
            has_boxes = any(child.box is not None for child in phrase.block.children)
            is_group = has_boxes or not {Meaning.OTHER, Meaning.PLAN, Meaning.REMARKS, Meaning.PROCEDURE} & set(
                title.parts
            )
            is_group |= is_label and len(title.parts) == 1 and title.meaning is not Meaning.OTHER
        else:
            is_group = (
                title.meaning is not Meaning.OTHER and (is_label or len(title.parts) == 1) and len(phrase.text) < 60
            )
            is_group &= title.meaning not in (Meaning.REMARKS, Meaning.STATUS_LOG) and not opening_field(phrase)
        return enter(scope, phrase, title) if is_group else None

    def _read_fields(self, title: Block | None, first: Phrase, scope: Scope) -> Mention | None:
        siblings = [child for child in title.children if child.box is None and child in self._readable] if title else []
        lines = (self._phrase(child) for child in siblings if child.shape in (Shape.ENTRY, Shape.TEXT))
        fields = [line for line in lines if line.block.line >= first.block.line and opening_field(line)] or [first]
        self._taken.update(field.block for field in fields)
        if self._reading.kind is NoteKind.PROJECT and (title is None or is_basics(self._phrase(title))):
            return items.titled_item(project_name(self._outline, self._reading), fields, scope, is_project=True)
        while title and not _names_a_subject(read_title(self._phrase(title).text, self._reading.vocabulary)):
            title = title.section
        return items.titled_item(subject_of(Phrase(title, self._reading)) if title else "", fields, scope)


def _names_a_subject(title: Title) -> bool:
    first = next((part for part in title.parts if part is not Meaning.GROUP), None)
    return first is Meaning.OTHER or (
        first in (Meaning.PLAN, Meaning.REMARKS, Meaning.PROCEDURE) and title.has_own_words
    )


def _has_subject(phrase: Phrase) -> bool:
    """`Waiting on: the quote` and `Review: the draft` are items, not fields."""
    cue = opening_field(phrase)
    return is_a(cue, "who") or (is_a(cue, "review", "due", "by") and len(phrase.clauses) > 1 + len(phrase.dates))


def _is_only_a_label(phrase: Phrase, end: int) -> bool:
    """Whether nothing is lost by cutting it: no date, and no words of its own."""
    if any(when.start < end for when in phrase.dates):
        return False
    return not read_title(phrase.text[:end], phrase.reading.vocabulary).has_own_words
