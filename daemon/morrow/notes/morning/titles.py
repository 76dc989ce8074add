"""Makes a title that can be understood without the note, from a line's subject and its ask."""

import re
from collections import Counter, defaultdict
from functools import cached_property, lru_cache
from itertools import islice

from morrow.language import has_chinese
from morrow.masking import mask
from morrow.model import Mention, NoteKind
from morrow.notes.dates import find_dates
from morrow.notes.headings import NUMBERING, read_title
from morrow.notes.markdown.outline import Block, Outline, Shape
from morrow.notes.text.blanking import blank, without
from morrow.notes.text.clauses import clause_spans, sentence_spans, without_brackets
from morrow.notes.text.folding import fold
from morrow.notes.text.similarity import Gists
from morrow.notes.text.vocabulary import Vocabulary

_ASK_WIDTH = 90
_LONGEST_ASK = 130  # for one that makes no sense without the clause before it
_SUBJECT_WIDTH = 50
_PATH_WIDTH = 64  # of a topic and its subheading together
_SHORT_ASK = 40  # with fewer columns than this, an ask can hardly be understood alone
_BARE = 20  # and with fewer than this it is hardly more than a name
_LINES_BELOW = 12
_LONGEST_READ = 1000
_CLOCK = r"~?\d{1,2}[:：]\d\d(?::\d\d)?(?: ?[APap][Mm])?"
_STAMP = rf"(?:\d{{4}}-\d\d-\d\d|{_CLOCK}(?: ?[-–~] ?{_CLOCK})?)(?: (?:[A-Z]{{2,4}}\b|[A-Z]\w+/\w+))?"
_STAMPS = re.compile(_STAMP)
_OPENING_STAMPS = re.compile(rf"^(?:[\[【(（]?{_STAMP}[\]】)）]? ?)+(?:[:：—–]|- )\s*")
_ADDRESS = re.compile(r"(?:https?://|(?<![\w/])[A-Z]:\\|~/)[^\s)）,，]{25,}|\b[0-9a-f]{8}(?:-[0-9a-f]{4,12}){4}\b")
_PICTURES = re.compile("[\U0001f000-\U0001faff\u2190-\u2191\u2300-\u2bff\ufe0f\u20e3]")
_TAG = re.compile(r"^\s*(?:[A-Z_]+\.md\b|\[\w{1,6}\]|\d\d?(?:\.\d\d?)+ )")
_EDGES = " \t:：;；,，、.。-—–|·*#"
_PART_END = re.compile(r" [-—–|] |——|[:：]")
_LABEL = re.compile(r"(?:^|(?<=: )|(?<=：))([^\W\d][^:：\d]{1,30})(?:: |：)")
_LETTERS = re.compile(r"[^\W\d_]")
_OF_ALL_THINGS = (NoteKind.MEMORY, NoteKind.TASKS, NoteKind.HANDOFF)
_ASKING = ("morning.asking", "morning.need", "morning.broken")


def ask_of(mention: Mention, block: Block, vocabulary: Vocabulary) -> str:
    """Return the part of a line that says what is wanted, without time stamps and, if it is long, without its story."""
    # Masked first, because the words that are left out may be a password's label.
    text = mask(_completed(mention, block, vocabulary)[:_LONGEST_READ])
    text = _without_empty_labels(_tidy(_PICTURES.sub("", _OPENING_STAMPS.sub("", text))) or text, vocabulary)
    for shorten in (lambda long: _ADDRESS.sub("…", long), without_brackets):
        if _width(text) > _ASK_WIDTH and _width(shorter := _tidy(shorten(text))) > _BARE:
            text = shorter
    if _width(text) <= _ASK_WIDTH:
        return text
    # A log entry tells its story first, so the ask is looked for from the end.
    cues = [hit.start for hit in vocabulary.matcher(*_ASKING).finditer(fold(text))][::-1]
    spans = list(sentence_spans(text))
    start, end = next(((start, end) for start, end in spans[::-1] if any(start <= at < end for at in cues)), spans[0])
    ask = _clauses_around(text[start:end], next((at - start for at in cues if start <= at < end), 0), vocabulary)
    opening = text[slice(*next(clause_spans(text), (0, 0)))]
    is_label = text[len(opening) :].startswith((":", "：")) or _width(ask) < _SHORT_ASK
    return _with_colon(opening, ask) if is_label and opening not in ask and _width(opening) < _SUBJECT_WIDTH else ask


def _without_empty_labels(text: str, vocabulary: Vocabulary) -> str:
    """Return `Shop: waiting for the logo` for `Shop: Status: waiting for the logo`."""

    def kept(label: re.Match[str]) -> str:
        words = fold(label[1])
        is_empty = not (_has_own_words(words, vocabulary) or find_dates(words, vocabulary))
        return "" if is_empty and _has_own_words(fold(text[label.end() :]), vocabulary) else label[0]

    return _LABEL.sub(kept, text)


def _completed(mention: Mention, block: Block, vocabulary: Vocabulary) -> str:
    """Return an item's text. After a mere heading or name comes the line under it that asks for something."""
    gists = _gists(vocabulary)
    if gists(mention.text).share_in(gists(block.plain)) < 0.5 and not block.cells:  # a field, named for its heading
        has_ask = len(_LETTERS.findall(block.plain.replace(mention.due_words, "").partition(":")[2])) > 8
        is_asking = has_ask or (not mention.due and vocabulary.matcher(*_ASKING).search(fold(block.plain)))
        name = _subject_in(mention.text, vocabulary) or mention.text.strip("()（）")
        return _with_colon(name, block.plain) if is_asking else mention.text
    if not block.is_title and _width(mention.text) >= _BARE:
        return mention.text
    lines = (line for line in islice(block.descendants(), _LINES_BELOW) if not (line.is_title or line.cells))
    fields = {span.line for span in mention.spans.values()}  # such as the line that gives its deadline
    below = (line.plain for line in lines if line.line not in fields)
    ask = next((line for line in below if vocabulary.matcher(*_ASKING).search(fold(line))), "")
    if ask and ask not in mention.text:
        return _with_colon(_subject_in(mention.text, vocabulary) or mention.text, ask)
    return block.plain if block.is_title and _width(mention.text) < _BARE else mention.text


def _clauses_around(sentence: str, at: int, vocabulary: Vocabulary) -> str:
    """Return the clause at a position, and as many whole clauses before and then after it as there is room for."""
    spans = list(clause_spans(sentence)) or [(0, len(sentence))]
    start, end = next((span for span in spans if at < span[1]), spans[-1])
    for before, _ in reversed(spans):
        follows_on = vocabulary.matcher("morning.following").match(fold(sentence[start:end]).lstrip()) is not None
        if before < start and _width(sentence[before:end]) <= (_LONGEST_ASK if follows_on else _ASK_WIDTH):
            start = before
    for _, after in spans:
        if after > end and (_width(sentence[start:after]) <= _ASK_WIDTH or _width(sentence[start:end]) < _SHORT_ASK):
            end = after
    return _tidy(sentence[start:end])


def joined(subjects: list[str], ask: str, vocabulary: Vocabulary) -> str:
    """Return the ask after those of its subjects that it does not name itself."""
    gists = _gists(vocabulary)
    is_bare = _width(ask) < _BARE and not _has_own_words(fold(ask), vocabulary)
    if subjects and (is_bare or ask in subjects[-1]):
        return " / ".join(subjects)
    lacking = [subject for subject in subjects if gists(subject).share_in(gists(ask)) < 0.5]
    return _with_colon(" / ".join(lacking), ask) if lacking else ask


def with_its_deed(ask: str, block: Block, vocabulary: Vocabulary) -> str:
    """Return a bare topic with the words of its label or list that say what is to be done: `保存目录（待确认）`."""
    for label in (block.plain[:3], *block.headings[-1:]):
        deed = vocabulary.matcher("morning.deeds_due").search(fold(label))
        if deed and not vocabulary.matcher(*_ASKING, "cues.work").search(fold(ask)):
            return f"{ask}（{label[deed.start : deed.end]}）"
    return ask


def says_something(title: str, vocabulary: Vocabulary) -> bool:
    """Return whether a title has words of its own, and is not only a time, an address or the name of a list."""
    return _has_own_words(fold(_ADDRESS.sub("", title)), vocabulary)


def _width(text: str) -> int:
    """Return the columns that a text takes, in which a Chinese character counts twice."""
    return len(text) + sum(character > "\u2e7f" for character in text)


def _with_colon(subject: str, ask: str) -> str:
    return f"{subject}：{ask}" if has_chinese(subject + ask) else f"{subject}: {ask}"


def _tidy(text: str) -> str:
    return re.sub(r"[(（]\W*[)）]| (?=[ ,.;，。；])", "", " ".join(text.split())).strip(_EDGES)


@lru_cache(maxsize=1)
def _gists(vocabulary: Vocabulary) -> Gists:
    return Gists(vocabulary)


class Subjects:
    """Finds what the lines of one note are about."""

    def __init__(self, outline: Outline, kind: NoteKind, vocabulary: Vocabulary) -> None:
        self._outline, self._vocabulary, self._gists = outline, vocabulary, Gists(vocabulary)
        # These are about everything, whatever their first heading says.
        self._title = outline.blocks[0] if outline.blocks and kind in _OF_ALL_THINGS else None

    def of(self, block: Block, ask: str, *, is_days_plan: bool) -> tuple[list[str], str]:
        """Return the subjects of a line, the widest first, and the name of its matter. Both may be empty.

        The subject is the nearest heading, label or entry above it that names one, after the topic whose subheading
        that is. A line in a closing list such as "Next steps" belongs to the section whose words it takes up.
        """
        named = self._named_above(block)
        # A label is mostly a field, so a heading comes first.
        nearest = min(named, key=lambda above: (above.level == 1, above.shape is Shape.LABEL), default=None)
        if nearest and nearest.level != 1:
            subjects = self._with_its_topic(nearest, named)
            # The plan for tomorrow is put at the end of the note, whatever the last section was about.
            is_stray = is_days_plan and self._gists(ask).terms.isdisjoint(self._gists(" ".join(subjects)).terms)
            if not (is_stray and _width(ask) >= _SHORT_ASK):
                return subjects, fold(self._name(nearest))
        if taken_up := self._taken_up(ask):
            return [self._name(taken_up)], fold(self._name(taken_up))
        # A note's own title covers all its lists, which are still different matters.
        title = self._name(nearest) if nearest and nearest.level == 1 else ""
        return ([title], f"{fold(title)} {block.list_line}") if title else ([], "")

    def _with_its_topic(self, nearest: Block, named: list[Block]) -> list[str]:
        """Return a subheading's name after that of its section, unless one of the two is enough."""
        section = next((above for above in named[::-1] if above.shape is Shape.HEADING and above.level > 1), nearest)
        topic, own = self._name(section), self._name(nearest)
        if own in topic:
            return [topic]
        has_a_name = has_chinese(own) and re.search("[A-Za-z]{2}", own)
        # The sections of a note about everything are only categories.
        return [own] if has_a_name or self._title or _width(topic + own) > _PATH_WIDTH else [topic, own]

    def _named_above(self, block: Block) -> list[Block]:
        """Return the lines above that name a subject, the nearest first."""
        named, above = [], block.parent
        while above:
            named += [above] if self._name(above) else []
            above = above.parent
        return named

    def _name(self, block: Block) -> str:
        if block.shape is Shape.TEXT or (block is self._title and block.level == 1):
            return ""
        return _subject_in(block.plain[:200], self._vocabulary)

    def _taken_up(self, ask: str) -> Block | None:
        named = (self._sections_by_term.get(term, ()) for term in self._gists(ask).terms)
        votes = Counter(section for sections in named if len(sections) == 1 for section in sections)
        best = max(votes, key=lambda section: (votes[section], -section.line), default=None)
        return best if best and votes[best] >= max(2, len(self._gists(self._name(best)).terms) / 4) else None

    @cached_property
    def _sections_by_term(self) -> dict[str, set[Block]]:
        """The headings that name a subject, by their words."""
        sections = defaultdict[str, set[Block]](set)
        for block in self._outline.blocks:
            if block.shape is Shape.HEADING and block.level > 1 and (name := self._name(block)):
                for term in self._gists(name).terms:
                    sections[term].add(block)
        return sections


@lru_cache(maxsize=4096)
def _subject_in(heading: str, vocabulary: Vocabulary) -> str:
    """Return the thing that a heading names, without number, stamps and remarks. Empty if it names none."""
    numbering = NUMBERING.match(heading)
    text = _STAMPS.sub("", _PICTURES.sub("", without_brackets(mask(heading[numbering.end() if numbering else 0 :]))))
    text = _TAG.sub("", text)
    parts = [part for part in map(_tidy, _PART_END.split(text)) if _has_own_words(fold(part), vocabulary)]
    is_a_sitting = vocabulary.matcher("morning.sittings").search
    parts = [_without_outcome(part, vocabulary) for part in parts if not is_a_sitting(fold(part))]
    both = " ".join(parts[:2])
    subject = both if _width(both) <= _SUBJECT_WIDTH else "".join(parts[:1])
    return subject if _width(subject) <= _SUBJECT_WIDTH + 10 else ""


def _without_outcome(part: str, vocabulary: Vocabulary) -> str:
    """Return `Shop page` for `Shop page built and deployed`, since what is left to do of it is no finished thing."""
    outcome = vocabulary.matcher("morning.outcomes").search(fold(part))
    rest = _tidy(part[: outcome.start]) if outcome else ""
    rest = re.sub(r" (?:and|&|is|are)$", "", rest)
    return rest if _has_own_words(fold(rest), vocabulary) else part


def _has_own_words(part: str, vocabulary: Vocabulary) -> bool:
    part = blank(part, ((when.start, when.end) for when in find_dates(part, vocabulary)))
    rest = without(vocabulary.matcher("morning.empty"), part)
    return (
        len(_LETTERS.findall(rest)) > 1
        and read_title(rest.strip(), vocabulary).has_own_words
        and read_title(part.strip(), vocabulary).has_own_words
    )
