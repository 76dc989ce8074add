"""Reads labels within a line, such as `TODO:` and `明天：`, which do for the rest of it what a heading does."""

import re
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from morrow.notes.headings import Meaning, Title, read_title
from morrow.notes.headings.parts import TELLING_WORDS
from morrow.notes.items.context import Line
from morrow.notes.items.placeholders import is_unfilled
from morrow.notes.items.scope import KINDS, Scope, meaning_in
from morrow.notes.sentences.clauses import is_order
from morrow.notes.sentences.phrase import WORD, is_a
from morrow.notes.sentences.tasks import COMING_DAYS
from morrow.notes.text import english
from morrow.notes.text.vocabulary import Vocabulary

_LETTERS = re.compile(r"[^\W_]+")
_TALLY = re.compile(r" *\d+ ?%|(?: *\d+ \w+,){1,9} \d+ \w+$")
_LONGEST_LABEL = 40
_CLOCK = re.compile(r"\d:\d\d")


class Label(NamedTuple):
    title: Title
    start: int
    end: int  # just after its colon


def inline_label(phrase: Line) -> Label | None:
    """Return the label of `Next action: order a chain`. One for things to do may also begin a later sentence."""
    colon = phrase.text.rfind(":")
    if colon < 0 or not _has_label_word(phrase.text[:colon], phrase.vocabulary):
        return None
    for clause in phrase.clauses[:-1]:
        if clause.closer != ":" or clause.bracketed or clause.end - clause.start > _LONGEST_LABEL:
            continue
        title = read_title(phrase.text[clause.start : clause.end], phrase.vocabulary)
        label = Label(title, clause.start, phrase.text.index(":", clause.end) + 1)
        if title.meaning in KINDS and not _counts(phrase, label):
            return label if clause is phrase.clauses[0] or not _is_empty(phrase, label) else None
        if phrase.find_in(clause, "order") and phrase.raw[clause.start : clause.end].isupper():
            return label
        if clause is phrase.clauses[0] and title.meaning not in (*KINDS, Meaning.OTHER):
            return label if title.meaning is Meaning.PLAN or not title.has_own_words else None
    return None


def _is_empty(phrase: Line, label: Label) -> bool:
    return is_unfilled(phrase, label.end) or is_a(phrase.cue_after(label.end), "nothing")


@lru_cache(maxsize=1024)
def _has_label_word(before_colon: str, vocabulary: Vocabulary) -> bool:
    return vocabulary.matcher(*TELLING_WORDS, *COMING_DAYS).search(before_colon) is not None


def cut_empty_label(phrase: Line) -> None:
    """Cut a label such as `Note:` or `动作：`, which says nothing of what the item is."""
    first = phrase.clauses[0] if phrase.clauses else None
    if first is None or first.closer != ":" or not WORD.search(phrase.remainder(first.end)):
        return
    words = " ".join(_LETTERS.findall(phrase.text, first.start, first.end))
    if phrase.vocabulary.matcher("grammar.empty_labels").keys_of(words):
        phrase.cut(0, first.end)


def is_planned(phrase: Line, label: Label) -> bool:
    """Return whether it is `Tomorrow: call the bank` or `Action: revoke the key`, and no forecast or account."""
    if any(when.end <= label.end and when.is_coming for when in phrase.dates):
        return not phrase.find("forecast")
    is_an_action = phrase.find("order", start=label.start, end=label.end) and not label.title.has_own_words
    opening = english.words_of(phrase.text[label.end :])[:3]
    recounts = any(map(english.is_past, opening)) and not is_order(phrase, label.end)
    return bool(is_an_action) and not recounts and not phrase.find("did", "done", start=label.end, end=label.end + 30)


def _counts(phrase: Line, label: Label) -> bool:
    """Return whether only a figure follows: `Pending: 3`, `Open: 3 bugs, 2 questions`, `Next: 14:00 UTC`."""
    first = phrase.text[label.end : phrase.clause_at(label.end + 3).end].strip()
    if not first[:1].isdigit() or phrase.dates:
        return False
    return sum(map(str.isalpha, first.replace("utc", ""))) < 3 or _TALLY.match(phrase.text, label.end) is not None


def after_label(phrase: Line, label: Label, scope: Scope) -> Scope | None:
    """Return the scope of the rest of the line, or None if the label changes nothing."""
    meaning = meaning_in(phrase.reading.kind, label.title.meaning)
    is_quiet = scope.meaning in (Meaning.STATUS_LOG, Meaning.PROCEDURE)
    if meaning in (Meaning.GROUP, Meaning.PLAN):
        meaning = Meaning.TODO if not is_quiet and is_planned(phrase, label) else Meaning.OTHER
    # In a script's log, "Pending: the 14:30 run" is its schedule.
    is_schedule = is_quiet and (label.title.meaning is Meaning.UNDERWAY or _CLOCK.search(phrase.text) is not None)
    is_nobodys = meaning in KINDS and (is_schedule or phrase.reading.is_document)
    if is_nobodys or _notes_a_fact(phrase, label) or meaning in (Meaning.OTHER, Meaning.REMARKS):
        return None
    if meaning in (*KINDS, Meaning.DONE, Meaning.DROPPED):
        cut_label(phrase, label)
    return replace(scope, meaning=meaning, title=phrase.raw[label.start : label.end].strip("*:： "))


def _notes_a_fact(phrase: Line, label: Label) -> bool:
    """Return whether a memo asks for nothing: `Note to self: the side door sticks`, `备忘：侧门冬天会卡`."""
    words, first = phrase.vocabulary, WORD.search(phrase.text, label.end)
    if first is None or not words.matcher("headings.memo").search(phrase.text, label.start, label.end):
        return False
    stating = words.matcher("grammar.stating").search(phrase.text, label.end)
    if stating is None or (stating.word.isascii() and stating.start != first.start()):
        return False
    return not (phrase.dates or phrase.find("need", "will") or is_order(phrase, label.end))


def cut_label(phrase: Line, label: Label) -> bool:
    """Cut the label if nothing is lost with it: it opens the line, and has no date and no words of its own."""
    if label.title.has_own_words or not phrase.begins_at(label.start) or any(w.start < label.end for w in phrase.dates):
        return False
    phrase.cut(0, label.end)
    return True
