"""Reads all that a phrase states about its item: fields, dates, priority, waits and marks."""

import re

from morrow.model import Kind
from morrow.notes.items.blocked_on import read_holdup
from morrow.notes.items.deadlines import read_cued_dates, read_day_sent, read_period
from morrow.notes.items.facts import Facts
from morrow.notes.items.marks import read_marks, read_status
from morrow.notes.items.phrase import WORD, Phrase, is_a
from morrow.notes.items.waits import name_at, read_wait
from morrow.notes.text.lexicon import Hit
from morrow.notes.text.names import is_a_name, unless_a_product

_FIELDS = ("status", "who", "field", "due", "expected", "review", "since", "period")
_COLON = re.compile(r" *::? *")
_VALUE_END = re.compile(r"\||$")
_BRACKET_END = re.compile(r"[|)\]]|$")
_PRIORITY = re.compile(r"p(?<![a-z0-9]p)([0-3])(?![a-z0-9]|[-.]\d)|[🔺🔴⏫🟠🔼🟡🔽🟢⏬]")
_PRIORITY_SIGNS = {"🔺": 0, "🔴": 0, "⏫": 1, "🟠": 1, "🔼": 2, "🟡": 2, "🔽": 3, "🟢": 3, "⏬": 4}
_OBSIDIAN = "📅📆🗓⏳🛫➕🔁🔺⏫🔼🔽⏬🆔⛔🏁"
_RULE = re.compile(rf"([🔁🆔⛔🏁])\ufe0f? *([^{_OBSIDIAN}✅❌#^|(]*)")
_OBSIDIAN_SIGNS = re.compile("[🔁🆔⛔🏁#^]|::")
_DATAVIEW = re.compile(r"[\[(]([a-z]+):: *([^\[\]()]*)[\])]")
_TRAILER = re.compile(
    r"(?:[📅📆🗓⏳🛫➕]\ufe0f? *\d{4}-[\d: -]{3,12}|🔁 *every[a-z0-9, ]{0,60}"
    r"|[🆔⛔🏁]\ufe0f? *[a-z0-9,_-]{1,60}|[🔺⏫🔼🔽⏬]\ufe0f?"
    r"|[✅❌] *\d{4}-\d\d-\d\d|(?<= )(?:#[^\W\d][\w/-]{0,60}|\^[a-z0-9-]{1,40})|[\[(][a-z]+::[^\[\]()]{0,80}[\])]) *$"
)
_TRAILER_SIGNS = re.compile(rf"[{_OBSIDIAN}#^]|::|[✅❌] *\d")
_TAG = re.compile(r"(?<= )(?:#[^\W\d][\w/-]*|\^[a-z0-9-]+$)")
_WHO_FIRST = re.compile(r"[^\w\[［【]{0,6}[\[［【]([^\[\]［］【】]{1,30})[\]］】](?![(\]])")


def read_phrase(phrase: Phrase, facts: Facts, *, in_prose: bool = False) -> None:
    if _OBSIDIAN_SIGNS.search(phrase.text):
        _read_obsidian(phrase, facts)
    read_priority(phrase, facts)
    read_cued_dates(phrase, facts)
    read_period(phrase, facts)
    _read_named_fields(phrase, facts)
    if facts.kind is not Kind.WATCH and not facts.state_words:
        read_wait(phrase, facts, in_prose=in_prose)
        read_holdup(phrase, facts)
    if facts.kind is Kind.WAITING:
        read_day_sent(phrase, facts)
        _read_who_in_brackets(phrase, facts)
        _read_who_in_waiting_list(phrase, facts)
        if not in_prose:  # there, "no reply yet" is all that makes the text a wait
            cut_reply_clauses(phrase)
    if facts.kind is Kind.WATCH or facts.period:
        _cut_watch_clause(phrase)
    read_marks(phrase, facts)


def opening_field(phrase: Phrase) -> Hit | None:
    """The field that the phrase begins with, when it is about the line or heading above it."""
    cue = phrase.cues[0] if phrase.cues else None
    if cue is None or not is_a(cue, *_FIELDS, "by") or WORD.search(phrase.text, 0, cue.start):
        return None
    if _COLON.match(phrase.text, cue.end):
        return cue
    dated = is_a(cue, "due", "expected", "review") and phrase.dates and phrase.cue_before(phrase.dates[0].start) == cue
    return cue if dated and phrase.dates[0].end >= phrase.clauses[0].end else None


def tail_of(phrase: Phrase) -> int:
    """Where a mark or field can be added: Obsidian reads its own from the end of the line, so they stay last."""
    end = len(phrase.raw.rstrip())
    text = phrase.raw.lower() if len(phrase.raw.lower()) == len(phrase.raw) else phrase.raw
    while _TRAILER_SIGNS.search(text, 0, end) and (trailer := _TRAILER.search(text, max(0, end - 100), end)):
        end = len(text[: trailer.start()].rstrip())
    return end or len(phrase.raw.rstrip())


def read_priority(phrase: Phrase, facts: Facts) -> None:
    for found in list(_PRIORITY.finditer(phrase.text))[:2]:
        clause = phrase.clause_at(found.start())
        if not found[1]:
            facts.priority = _PRIORITY_SIGNS[found[0]]
        elif phrase.begins_at(found.start()) or (clause.start, clause.end) == found.span():
            facts.priority = int(found[1])
            phrase.cut(*found.span())


def _read_obsidian(phrase: Phrase, facts: Facts) -> None:
    for found in _RULE.finditer(phrase.text):
        if found[1] == "🔁" and found[2].startswith(("every", "每")):
            facts.recurrence = phrase.raw[slice(*found.span(2))].strip()
            facts.spans["recurrence"] = phrase.span(found.start(2), found.start(2) + len(facts.recurrence))
            phrase.cut(*found.span())
        elif found[1] != "🔁" and found.start() and len(found[2].split()) == 1:
            phrase.cut(*found.span())
    for found in _DATAVIEW.finditer(phrase.text):
        if found[1] == "repeat":
            facts.recurrence = phrase.raw[slice(*found.span(2))].strip()
        phrase.cut(*found.span())
    for found in _TAG.finditer(phrase.text):
        phrase.cut(*found.span())


def _read_named_fields(phrase: Phrase, facts: Facts) -> None:
    """`Status: …` and its like. A value runs to the next field, a `|`, or the end of its brackets."""
    named = [(cue, colon) for cue in phrase.each(*_FIELDS) if (colon := _COLON.match(phrase.text, cue.end))]
    named = [(cue, colon) for cue, colon in named if _starts_field(phrase, cue)]
    for index, (cue, colon) in enumerate(named):
        limit = named[index + 1][0].start if index + 1 < len(named) else len(phrase.text)
        closer = (_BRACKET_END if phrase.clause_at(cue.start).bracketed else _VALUE_END).search(
            phrase.text, colon.end(), limit
        )
        start = colon.end()
        end = start + len(phrase.text[start : closer.start() if closer else limit].rstrip(" ,;("))
        if is_a(cue, "status"):
            read_status_value(phrase, start, end, facts)
        elif is_a(cue, "who"):
            facts.kind, facts.who = Kind.WAITING, facts.who or _short(phrase.wording(start, end))
        opens = not WORD.search(phrase.text, 0, cue.start)
        if not opens or (is_a(cue, "status", "field") and limit < len(phrase.text)):
            phrase.cut(cue.start, end)


def _starts_field(phrase: Phrase, cue: Hit) -> bool:
    """Not `Check the order status: …`, where the word only ends a longer phrase."""
    before = phrase.remainder(phrase.clause_at(cue.start).start, cue.start)
    return not WORD.search(before) or (not cue.word.isascii() and before.endswith(" "))


def _short(who: str) -> str | None:
    return who if 0 < len(who.split()) <= 3 and len(who) <= 30 else None


def read_status_value(phrase: Phrase, start: int, end: int, facts: Facts) -> None:
    facts.spans["status"] = phrase.span(start, end)
    if facts.kind is not Kind.WATCH and (wait := read_wait(phrase, facts, start=start)):
        clause = phrase.clause_at(wait.start)
        facts.state_words = phrase.wording(max(start, clause.start), clause.end).rstrip("✅❌ ")
    read_status(phrase, start, end, facts)


def _read_who_in_brackets(phrase: Phrase, facts: Facts) -> None:
    who = _WHO_FIRST.match(phrase.raw)
    if who and phrase.remainder(*who.span(1)).strip() and not (facts.who and facts.who.isascii() and who[1].isupper()):
        facts.who = who[1].strip()
        phrase.cut(who.start(1) - 1, who.end())


def _read_who_in_waiting_list(phrase: Phrase, facts: Facts) -> None:
    """`Omar: cover art` and `Reply from Omar`, where the heading has said that they are awaited."""
    if facts.who or phrase.find("wait", "no_reply") or phrase.block.marker == "" or not phrase.clauses:
        return
    first = phrase.clauses[0]
    name = phrase.raw[first.start : first.end]
    if first.closer in (":", "—", " - ") and is_a_name(name) and WORD.search(phrase.remainder(first.end)):
        if not phrase.cues_in(first.start, first.end) and unless_a_product(name, phrase.reading.vocabulary):
            facts.who = name
            phrase.cut(0, first.end)
    elif (source := phrase.text.find(" from ")) >= 0:
        facts.who = unless_a_product(name_at(phrase, source + len(" from ")), phrase.reading.vocabulary)


def cut_reply_clauses(phrase: Phrase) -> None:
    """What is left of `预计本周回复，尚未收到` says nothing new."""
    for cue in phrase.each("reply", "no_reply"):
        clause = phrase.clause_at(cue.start)
        if not phrase.begins_at(cue.start) and phrase.remainder(clause.start, clause.end).strip(" ✅❌") == cue.word:
            phrase.cut(cue.start, cue.end)


def _cut_watch_clause(phrase: Phrase) -> None:
    """In `小林的工作量：持续观察，上周正常` only the first clause names the thing."""
    for cue in phrase.each("watch", "keep_watching"):
        clause = phrase.clause_at(cue.start)
        if not phrase.begins_at(clause.start) and phrase.remainder(clause.start, clause.end).strip(" ✅❌") == cue.word:
            phrase.cut(clause.start, len(phrase.text))
            return
