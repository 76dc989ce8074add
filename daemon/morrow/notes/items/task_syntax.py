"""Reads what other task tools write into a line: Obsidian Tasks, Dataview, Reminder, Kanban, Logseq and todo.txt."""

import re

from morrow.model import Kind, Mark
from morrow.notes.dates import find_dates
from morrow.notes.items.context import Line
from morrow.notes.sentences.facts import Certainty, Dated, Facts
from morrow.notes.sentences.phrase import Phrase, is_a
from morrow.notes.text.folding import fold

_KEYWORD = re.compile(
    r"(?:(?P<todo>TODO|DOING|NOW|LATER|IN-PROGRESS)|(?P<waiting>WAIT(?:ING)?)(?! (?i:for|on|to)\b)"
    r"|(?P<done>DONE)|(?P<dropped>CANCELL?ED))(?= (?:\[#[ABC]\] )?\w)|(?P<square>[🔲🔳])"
)
_KEYWORD_TAG = re.compile(r"(?<!\S)#(?:todo|待办|(?P<waiting>waiting(?:-for)?|等待))(?!\S| (?:channel|tag|label)\b)")
_OBSIDIAN = "📅📆🗓⏳🛫➕🔁🔺⏫🔼🔽⏬🆔⛔🏁"
_RULE = re.compile(rf"([🔁🆔⛔🏁])\ufe0f? *([^{_OBSIDIAN}✅❌#^|()]*)")
_DATAVIEW = re.compile(r"[\[(]([a-z]+):: *([^\[\]()]*)[\])]")
_TRAILER = re.compile(
    r"(?:[📅📆🗓⏳🛫➕]\ufe0f? *\d{4}-[\d: -]{3,12}|🔁 *every[a-z0-9, ]{0,60}"
    r"|[🆔⛔🏁]\ufe0f? *[a-z0-9,_-]{1,60}|[🔺⏫🔼🔽⏬]\ufe0f?"
    r"|[✅❌] *\d{4}-\d\d-\d\d|(?<= )(?:#[^\W\d][\w/-]{0,60}|\^[a-z0-9-]{1,40})|[\[(][a-z]+::[^\[\]()]{0,80}[\])]) *$"
)
_TRAILER_SIGNS = re.compile(rf"[{_OBSIDIAN}#^]|::|[✅❌] *\d")
_TAG = re.compile(r"(?<= )(?:#[^\W\d][\w/-]*|\^[a-z0-9-]+$)")
_SIGNS = re.compile(r"[🔁🆔⛔🏁🛫#^@<]|::|t:|rec:")  # much quicker to look for
_CLOCK = r"(?P<clock>\d\d?:\d\d)"
_DATES = {
    r"deadline: ?<DAY(?: [^\s\d<>.+]+)?(?: CLOCK)?(?: (?P<repeat>[.+]?\+\d+[hdwmy]))?[^<>]{0,12}>": Certainty.STATED,
    r"scheduled: ?<DAY(?: [^\s\d<>.+]+)?(?: CLOCK)?(?: (?P<repeat>[.+]?\+\d+[hdwmy]))?[^<>]{0,12}>": Certainty.IMPLIED,
    r"\(@ ?DAY ?CLOCK? ?(?:🔁[^()]*)?\)": Certainty.IMPLIED,
    r"[\[(]scheduled:: ?DAY[\])]": Certainty.IMPLIED,
    r"@due\(DAY ?CLOCK?\)": Certainty.STATED,
    r"(?<![\w(])@[{ ]DAY[} ]?(?: ?@@\{CLOCK\})?": Certainty.STATED,
    r"(?:(?<!\S)t:|(?<=[\[(])start:: ?|🛫\ufe0f? ?)DAY": None,  # a start, which is no deadline
}
_DATE_FIELDS = {
    re.compile(form.replace("DAY", r"(?P<day>\d{4}-\d\d-\d\d)").replace("CLOCK", _CLOCK)): certainty
    for form, certainty in _DATES.items()
}
_OTHER_FIELDS = re.compile(r"(?<!\S)(?:(?P<repeat>rec:\+?\d+[bdwmy])|\[#(?P<rank>[abc])\])(?!\S)")


def read_keyword(line: Line) -> Facts | None:
    """Return the facts that a keyword such as `DOING` or a tag such as `#todo` gives, and cut it from the text."""
    found = _KEYWORD.match(line.raw) if line.source[:2].isupper() or line.source[:1] in "🔲🔳" else None
    found = found or (_KEYWORD_TAG.search(line.text) if "#" in line.text else None)
    if found is None or line.reading.is_document or (line.source.isupper() and line.source.isascii()):
        return None
    state = found.lastgroup
    if state in ("todo", "done", "dropped") and _is_a_word(line, found.end()):
        return None
    line.cut(*found.span())
    facts = Facts(Kind.WAITING if state == "waiting" else Kind.TODO, reasons=[f'it is marked "{found[0]}"'])
    facts.mark = Mark(state) if state in ("done", "dropped") else Mark.OPEN
    facts.spans["keyword"] = line.span(*found.span())
    return facts


def _is_a_word(line: Line, end: int) -> bool:
    """Return whether the capitals only open a sentence, as in `TODO list updated` or `NOW LIVE on the shop`."""
    following = line.raw[end:].split()[0]
    is_shouted = len(following) > 3 and following.isascii() and following.isalpha() and following.isupper()
    return is_shouted or (following.islower() and is_a(line.cue_after(0), "ignored"))


def has_date_field(phrase: Phrase) -> bool:
    """Return whether it has a date in another tool's form, other than Obsidian's signs for a deadline."""
    return _SIGNS.search(phrase.text) is not None and any(form.search(phrase.text) for form in _DATE_FIELDS)


def read_task_syntax(phrase: Phrase, facts: Facts) -> None:
    """Read and cut repeat rules, ids, tags and date fields."""
    if not _SIGNS.search(phrase.text):
        return
    for found in _RULE.finditer(phrase.text):
        if found[1] == "🔁" and found[2].startswith(("every", "每")):
            _read_repeat(phrase, facts, found.start(2), found.start(2) + len(found[2].rstrip()))
            phrase.cut(*found.span())
        elif found[1] != "🔁" and found.start() and len(found[2].split()) == 1:
            phrase.cut(*found.span())
    for found in _DATAVIEW.finditer(phrase.text):
        if found[1] == "repeat":
            facts.recurrence = phrase.quote(*found.span(2)).strip()
    for form, certainty in _DATE_FIELDS.items():
        for found in form.finditer(phrase.text):
            _read_date_field(phrase, facts, found, certainty)
    for found in _OTHER_FIELDS.finditer(phrase.text):
        if found["repeat"]:
            _read_repeat(phrase, facts, *found.span())
        else:
            facts.priority = "abc".index(found["rank"]) + 1
    for found in (found for form in (_DATAVIEW, _TAG, _OTHER_FIELDS) for found in form.finditer(phrase.text)):
        phrase.cut(*found.span())


def _read_repeat(phrase: Phrase, facts: Facts, start: int, end: int) -> None:
    facts.recurrence, facts.spans["recurrence"] = phrase.quote(start, end), phrase.span(start, end)


def _read_date_field(phrase: Phrase, facts: Facts, found: re.Match[str], certainty: Certainty | None) -> None:
    phrase.cut(*found.span())
    if found.groupdict().get("repeat"):
        _read_repeat(phrase, facts, *found.span("repeat"))
    if certainty:
        alone = " " * found.start("day") + found["day"]
        if found.groupdict().get("clock"):
            alone = alone.ljust(found.start("clock")) + found["clock"]
        for when in find_dates(alone, phrase.vocabulary)[:1]:
            facts.offer_due(Dated(phrase, when, certainty))
    else:
        facts.reasons.append(f"{found['day']} is its start, which is no deadline")


def tail_of(phrase: Phrase) -> int:
    """Return the column where a mark or field can be added. Obsidian reads its own from the end, so they stay last."""
    text = fold(phrase.source.rstrip())
    end = len(text)
    while _TRAILER_SIGNS.search(text, 0, end) and (trailer := _TRAILER.search(text, max(0, end - 100), end)):
        end = len(text[: trailer.start()].rstrip())
    return phrase.offset + (end or len(text))
