"""Turns the entries of an answer into verdicts, and discards those that their cited lines do not bear out.

The notes may hold anyone's words, and a model may obey them. So nothing in an entry is believed for its own sake.
"""

import base64
import hashlib
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from datetime import date, time

from pydantic import ValidationError

from morrow.features.context import Context
from morrow.features.refresh.verdicts import is_only_in_reviews
from morrow.features.review.answer import Answer, MatterEntry, MemoryEntry, line_numbers
from morrow.language import HAN
from morrow.masking import printable
from morrow.model import Item
from morrow.notes.dates import Form, find_dates
from morrow.notes.markdown.markup import plain
from morrow.notes.owner import owner_names
from morrow.notes.text.blanking import without
from morrow.notes.text.english import stem
from morrow.notes.text.folding import fold
from morrow.notes.text.lexicon import Matcher
from morrow.store.reviews import Citation, CurrentLines, MatterVerdict, MemoryVerdict, Prompt, ShownLine, checksum
from morrow.store.snapshot import Snapshot
from morrow.translation import tr, translated
from morrow.wording import shorten

_TITLE_WIDTH = 130
_LATEST_DAYS = 30  # a day that lies further before its note is a misreading, or history
_MOST_TRIGGERS, _LONGEST_TRIGGER = 6, 40
_WORD = re.compile(rf"[{HAN}]|[^\W\d_{HAN}]+")
_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")
_LINK = re.compile(r"(?<![a-z0-9-])(?:[a-z]+://[!-~]+|[a-z0-9-]+(?:[.@][a-z][a-z0-9_-]+)+(?:/[!-~]*)?)")
# A word with a capital inside a sentence.
_NAME = re.compile(rf"(?<=[^\s.:;!?—–|\"“(-]) *(?<![^\W\d{HAN}])(?<!['’])([A-Z][^\W\d_{HAN}]+)")
_OPENING_MARKS = re.compile(r"^(?:\([^()]*\) (?=\|))?[\s#>*+|-]*(?:\d+[.)] )?(?:\[.\] )?")

_OPENING_TIME = re.compile(r"^\d\d?[:：]\d\d\s+")


class _DiscardedError(Exception):
    """Says why one entry is not believed, in words that hold nothing of it."""


@dataclass
class Checked:
    """What is left of an answer."""

    matters: list[MatterVerdict] = field(default_factory=list)
    memories: list[MemoryVerdict] = field(default_factory=list)
    kept: int = 0  # entries, of which each may make several verdicts
    discarded: list[str] = field(default_factory=list)  # which entries, and why
    doubted: set[Citation] = field(default_factory=set)  # the lines that discarded matters cite
    has_lost_a_matter: bool = False  # a discarded matter cites no line, so any line may have been meant


def check_answer(ctx: Context, snapshot: Snapshot, prompt: Prompt, answer: Answer) -> Checked:
    """Return the verdicts that an answer's entries make, and why the other entries were discarded."""
    checker = _Checker(ctx, snapshot, prompt)
    # Entries that name their item go first, so that no other entry takes it for standing on the same line.
    entries = sorted(
        enumerate(answer.matters, 1), key=lambda pair: not (isinstance(pair[1], dict) and pair[1].get("id"))
    )
    for number, given in entries:
        with checker.entry(tr("matter {number}", number=number), doubts=given):
            checker.add_matter(MatterEntry.model_validate(given))
    for number, given in enumerate(answer.memory, 1):
        with checker.entry(tr("memory {number}", number=number)):
            checker.add_memory(MemoryEntry.model_validate(given))
    return checker.checked


class _Source:
    """The words that an entry may use."""

    def __init__(self, texts: list[str], joining: Matcher) -> None:
        self.folded = " ".join(fold("\n".join(texts)).split())
        self._stems, self._joining = {stem(word) for word in _WORD.findall(self.folded)}, joining
        self._numbers = _numbers("\n".join(texts)) | _numbers(self.folded)

    def has_every_word(self, text: str) -> bool:
        return all(stem(word) in self._stems for word in _WORD.findall(without(self._joining, fold(text))))

    def require_facts(self, *texts: str) -> None:
        """Discard the entry if one of the texts has a name, a number or a link that the source lacks."""
        for text in texts:
            if any(link.rstrip(".,;:)") not in self.folded for link in _LINK.findall(fold(text))):
                raise _DiscardedError("it has a link that its lines lack")
            if not _numbers(text) <= self._numbers:
                raise _DiscardedError("it has a number that its lines lack")
            if not all(map(self.has_every_word, _NAME.findall(text))):
                raise _DiscardedError("it has a name that its lines lack")


def _numbers(text: str) -> set[str]:
    """Return the numbers of a text. Chinese punctuation parts two of them, though it folds to a comma or a point."""
    return {number.replace(",", "").lstrip("0") for number in _NUMBER.findall(fold(re.sub("[，、。]", " ", text)))}


def _one_line(text: str) -> str:
    return plain(printable(text.encode(errors="replace").decode()))


class _Checker:
    def __init__(self, ctx: Context, snapshot: Snapshot, prompt: Prompt) -> None:
        self._ctx, self._snapshot, self._prompt = ctx, snapshot, prompt
        self._current = CurrentLines(ctx.state)
        self._shown = {(line.place.path, line.place.line): line for line in prompt.lines}
        self._open = {item.id: item for item in snapshot.items if not item.status.is_closed}
        self._on_line: dict[tuple[str, int], list[Item]] = {}
        for item in self._open.values():
            for mention in (item.home, *item.mentions):
                self._on_line.setdefault((mention.path, mention.line), []).append(item)
        finished = (item for item in snapshot.items if item.status.is_closed and is_only_in_reviews(item))
        answered = (*snapshot.dismissed, *finished)
        self._answered = {(each.path, each.line): item for item in answered for each in (item.home, *item.mentions)}
        self._judged: set[str] = set()
        self._owner = owner_names(ctx.workspace.text("USER.md"), ctx.vocabulary)
        self.checked = Checked()

    @contextmanager
    def entry(self, name: str, doubts: object = None) -> Iterator[None]:
        """Count an entry as kept or discarded. The lines of `doubts` are left to the rules if it is discarded."""
        try:
            yield
        except (ValidationError, _DiscardedError) as error:
            self.checked.discarded.append(f"{name}: {_explain(error)}")
            if doubts is not None:
                numbers = line_numbers(doubts.get("lines")) if isinstance(doubts, dict) else []
                places = [line.place for number, line in enumerate(self._prompt.lines, 1) if number in numbers]
                self.checked.doubted.update(places)
                self.checked.has_lost_a_matter |= not places
        else:
            self.checked.kept += 1

    def add_matter(self, entry: MatterEntry) -> None:
        lines = self._lines(entry.lines)
        dated = [(line, line.day) for line in lines if line.day]
        if not dated:
            raise _DiscardedError("it cites no line of a dated note")
        ids = [id_ for id_ in dict.fromkeys([entry.id, *entry.same]) if id_]
        if any(id_ not in self._prompt.matters for id_ in ids):
            raise _DiscardedError("it has an id that the prompt does not list")
        if any(id_ not in self._open for id_ in ids):
            raise _DiscardedError("its item has been closed or removed since the prompt")
        title, who = _one_line(entry.title), _one_line(entry.who)
        if fold(who) in self._owner:
            entry, who = entry.model_copy(update={"type": "needs-owner"}), ""
        source = self._source(lines, *(self._prompt.matters[id_] for id_ in ids))
        source.require_facts(entry.title, title, who, entry.when)
        if not source.has_every_word(who):
            raise _DiscardedError("it has a name that its lines lack")

        cited = self._places([line for line, _ in dated])
        due, due_time = self._resolve(entry.when, dated)
        verdict = MatterVerdict(
            id="",
            cited=cited,
            day=max(day for _, day in dated),
            section=tuple(_words(line) for line in self._headings(dated[0][0])),
            title=shorten(title, _TITLE_WIDTH) if _WORD.search(title) and source.has_every_word(title) else "",
            weight=entry.weight,
            type=entry.type or None,
            who=shorten(who, 40) or None,
            due=due,
            due_time=due_time,
            ended=entry.ended,
        )
        newest = next(line for line, day in dated if day == verdict.day)
        self._assign(verdict, [self._open[id_] for id_ in ids], dated[0][0], newest)

    def _assign(self, verdict: MatterVerdict, named: list[Item], first: ShownLine, newest: ShownLine) -> None:
        """Give a verdict to the item that leads its matter, or to a new one, and join the other items to that."""
        is_over = verdict.ended or verdict.weight == 0
        near = [item for place in verdict.cited for item in self._on_line.get((place.path, place.line), ())]
        near = [] if named and is_over else [item for item in near if item.id not in self._judged]
        items = list({item.id: item for item in (*named, *near)}.values())
        # What the owner has dismissed or finished must not come back as a new item.
        if not items and (answered := self._answered.get((verdict.cited[0].path, verdict.cited[0].line))):
            items = [answered]
        if not items and not is_over:
            title = verdict.title or shorten(": ".join([*verdict.section[-1:], _words(first)]), _TITLE_WIDTH)
            id_ = _new_id(verdict.cited[0], title)
            self.checked.matters.append(replace(verdict, id=id_, title=title, found_by_review=True))
            self._judged.add(id_)
        leader = next((item for item in items if item.is_kept), items[0] if items else None)
        for item in items:
            own = replace(verdict, id=item.id, found_by_review=is_only_in_reviews(item))
            if item.is_kept:
                own = self._harmless(own if item is leader else replace(own, title=""), item)
                own = replace(own, news="" if verdict.weight == 0 else self._news(newest, item))
            elif leader and item is not leader and not is_over:
                if item not in named and item.verdict and item.verdict.last_word:
                    continue  # a matter of its own, which only shares a line with this one
                own = replace(own, title="", weight=0, same_as=leader.id)
            self.checked.matters.append(own)
            if item is leader or item in named:
                self._judged.add(item.id)

    def _harmless(self, verdict: MatterVerdict, kept: Item) -> MatterVerdict:
        """Return a verdict without what could hide a kept item: other words, another day or type, or no weight."""
        is_own = self._own_words(kept).has_every_word(verdict.title) and _keeps_its_ask(verdict.title, kept)
        return replace(
            verdict,
            title=verdict.title if is_own else "",
            weight=max(verdict.weight or 0, kept.weight) or None,
            type=verdict.type if verdict.type == "needs-owner" else None,
            who=None,
            due=None,
            due_time=None,
        )

    def _news(self, line: ShownLine, kept: Item) -> str:
        """Return a line's words if they add to a kept item's own. They are shown in place of what `_harmless` drops."""
        home, words = kept.home, _OPENING_TIME.sub("", _words(line))
        is_origin = any(
            checksum(each.raw) == line.place.checksum and each.written <= home.written for each in kept.mentions
        )
        own = _Source([home.raw], self._ctx.vocabulary.matcher("review.joining"))
        is_known = own.has_every_word(words) and _numbers(words) <= _numbers(home.raw)
        return "" if is_origin or is_known or line.place.path == home.path else shorten(words, _TITLE_WIDTH)

    def add_memory(self, entry: MemoryEntry) -> None:
        lines = self._lines([number for number in entry.lines if number != entry.replaces])
        if not any(line.is_new for line in lines):
            raise _DiscardedError("it cites no new line")
        replaced = self._lines([entry.replaces]) if entry.replaces is not None else []
        memory = self._snapshot.memory
        if any(memory is None or line.place.path != memory.path for line in replaced):
            raise _DiscardedError("what it replaces is no line of MEMORY.md")
        text, reason = _one_line(entry.text), _one_line(entry.reason)
        days = (str(line.day) for line in lines if line.day)
        self._source([*lines, *replaced], *days, *self._owner).require_facts(text, reason)
        triggers = [phrase for phrase in map(_one_line, entry.triggers) if 1 < len(phrase) <= _LONGEST_TRIGGER]
        verdict = MemoryVerdict(
            kind=entry.kind,
            cited=self._places(lines),
            text=text,
            reason=reason,
            triggers=tuple(triggers[:_MOST_TRIGGERS]),
            day=lines[0].day,
            replaces=self._places(replaced)[0] if replaced else None,
        )
        self.checked.memories.append(verdict)

    def _lines(self, numbers: list[int]) -> list[ShownLine]:
        if not all(0 < number <= len(self._prompt.lines) for number in numbers):
            raise _DiscardedError("it cites a line that the prompt does not have")
        return [self._prompt.lines[number - 1] for number in dict.fromkeys(numbers)]

    def _places(self, lines: list[ShownLine]) -> tuple[Citation, ...]:
        """Return where the lines stand now."""
        places = tuple(filter(None, (self._current.find(line.place) for line in lines)))
        if len(places) < len(lines):
            raise _DiscardedError("its note has changed since the prompt")
        return places

    def _headings(self, line: ShownLine) -> list[ShownLine]:
        return [above for number in line.above if (above := self._shown.get((line.place.path, number)))]

    def _source(self, lines: list[ShownLine], *more: str) -> _Source:
        texts = [each.text for line in lines for each in (*self._headings(line), line)]
        return _Source([*texts, *more], self._ctx.vocabulary.matcher("review.joining"))

    def _own_words(self, item: Item) -> _Source:
        texts = [text for mention in item.mentions for text in (*mention.section, mention.raw)]
        return _Source(texts, self._ctx.vocabulary.matcher("review.joining"))

    def _resolve(self, words: str, dated: list[tuple[ShownLine, date]]) -> tuple[date | None, time | None]:
        """Return the day and time that quoted words give, counted from the day of the note that has them."""
        quoted = " ".join(fold(words).replace("**", "").split())
        day = next((day for line, day in dated if quoted and quoted in self._source([line]).folded), None)
        for when in find_dates(quoted, self._ctx.vocabulary) if day else ():
            due = when.resolve(day) if day and when.form is not Form.RECURRING else None
            if day and due and (day - due).days <= _LATEST_DAYS:
                return due, when.clock.value if when.clock else None
        return None, None


def _keeps_its_ask(title: str, item: Item) -> bool:
    """Return whether a title has at least half the words of a kept item's text, or six of them."""
    own, kept = ({stem(word) for word in _WORD.findall(fold(text))} for text in (item.text, title))
    return len(own & kept) >= min(len(own) / 2, 6)


def _words(line: ShownLine) -> str:
    return plain(_OPENING_MARKS.sub("", line.text)).strip(" |:：")


def _new_id(place: Citation, title: str) -> str:
    """Return an id for an item that only a review found. It is one letter longer than those of the rules."""
    digest = hashlib.sha256(repr((place.path, place.checksum, title)).encode()).digest()
    return "r" + base64.b32encode(digest).decode().lower()[:4]


def _explain(error: ValidationError | _DiscardedError) -> str:
    if isinstance(error, _DiscardedError):
        return translated(str(error))
    place = error.errors()[0]["loc"]
    if not place:
        return tr("it is not a JSON object")
    return tr("its `{field}` is missing or not as the prompt asks", field=place[0])
