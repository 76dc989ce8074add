"""Defines what a note says that memory may want, and the filters that keep out noise and what memory has already."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import date
from enum import StrEnum

from morrow.masking import mask
from morrow.notes.markdown.markup import plain
from morrow.notes.markdown.outline import Block, Outline, Shape
from morrow.notes.text.folding import fold
from morrow.notes.text.similarity import LONGEST_COMPARED, Alike, Gist, Gists, Index, similarity
from morrow.notes.text.vocabulary import Vocabulary
from morrow.wording import Wording

_FIELDS = ("party", "decision", "reason", "impact", "cause", "fix", "situation", "advice", "triggers", "subject")
_BETWEEN_FIELDS = re.compile(r"\s*[|｜\n]\s*(?=([^|｜\n:：]{1,20})[:：])")
LONGEST = 320  # characters of one statement or field; memory takes conclusions
_CODE = re.compile(
    r"""=>|&&|\|\||[=!]==?\ |[{}]\s*;?$|\);|\w\([^()]*\)\s*[{:]$|</?[a-z]+[^<>]*>.*</|\{["']\w+["']:|\ --?[a-z]+\ ['"]
    | ^(?:\$\ |\#!|(?:def|class|function)\ \w+\(|import\ [\w.]+$|from\ \S+\ import)
    | ^(?:(?:const|let|var)\ \w+\ ?=|[\w.]+\ ?=\ ?\S)
    | ^(?:git|npm|pnpm|pip|sudo|curl|docker|cd|rm)\ [-\w./~]+(?:\ [-\w./~:=]+)*$ | ^SELECT\ .*\ FROM
    | Traceback\ \( | File\ "[^"]+",\ line | ^\w+(?:Error|Exception): | \[(?:INFO|WARN|WARNING|ERROR|DEBUG)\]
    | ^[\[\d:.,TZ\ \]-]*(?:INFO|WARN|ERROR|DEBUG)\b | ^\[?\d{4}-\d\d-\d\d[T\ ]\d\d:\d\d:\d\d
    | ^(?=\w*\d)[0-9a-f]{7,40}\b | \[score=\d""",
    re.VERBOSE,
)
_CODE_SPAN = re.compile(r"`[^`]*`")
_ADDRESS = re.compile(r"\S*[/\\]\S*[/\\.]\S*", re.ASCII)
_MOSTLY_CODE = 0.7
_LONGEST_PASSAGE = 250  # terms; a longer one has most words by chance
_MOSTLY = 0.6
_MANY_WORDS = 6


class FindingKind(StrEnum):
    DECISION = "decision"
    CHANGE = "change"  # a changed plan: kept only if it reverses a decision
    AGREEMENT = "agreement"
    FIX = "fix"  # a problem with its remedy
    PROBLEM = "problem"
    LESSON = "lesson"
    PROGRESS = "progress"


@dataclass(frozen=True)
class Source:
    path: str
    line: int
    text: str

    def __str__(self) -> str:
        return f"{self.path}:{self.line}"


@dataclass(frozen=True)
class Finding:
    kind: FindingKind
    text: str
    day: date
    sources: tuple[Source, ...]
    fields: dict[str, str] = field(default_factory=dict)  # some of `_FIELDS`, none empty
    review: date | None = None
    is_listed: bool = False  # it stands in the day's own list of its kind, so no review hides it

    def labelled(self, say: Wording, *names: str) -> list[str]:
        """Return a line such as `Reason: cost` for each of the named fields that it has."""
        return [say(f"consolidation.{name}_label") + self.fields[name] for name in names if name in self.fields]

    def wording(self, say: Wording) -> str:
        """Return all that it says on one line, which `reworded` reads."""
        return " | ".join([self.text, *self.labelled(say, *_FIELDS)])

    def reworded(self, wording: str) -> "Finding":
        names = {
            say(f"consolidation.{name}_label").rstrip(":： ").lower(): name
            for say in (Wording("en"), Wording("zh"))
            for name in _FIELDS
        }
        fields = {"party": self.fields.get("party", "")}  # it says where the entry is filed
        for border in reversed(list(_BETWEEN_FIELDS.finditer(wording))):
            if name := names.get(border[1].strip().lower()):
                fields[name] = " ".join(wording[border.end(1) + 1 :].split())
                wording = wording[: border.start()]
        return replace(self, text=" ".join(wording.split()), fields={name: it for name, it in fields.items() if it})


class PromotionFilter:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary, self.gists = vocabulary, Gists(vocabulary)
        self._dangling = tuple(f" {it}" if it.isascii() else it for it in vocabulary.words("consolidation.dangling"))

    def says(self, text: str, *lists: str) -> bool:
        """Return whether it has a word of one of the lists. A bare name is a list in `consolidation.toml`."""
        names = (name if "." in name else f"consolidation.{name}" for name in lists)
        return self.vocabulary.matcher(*names).search(fold(text[:2000])) is not None

    def opens_with(self, text: str, name: str) -> bool:
        return self.vocabulary.matcher(f"consolidation.{name}").match(fold(text[:100])) is not None

    def is_prose(self, text: str) -> bool:
        """Return whether the text is short, and is neither code nor a secret. That is enough for a field."""
        return 0 < len(text) <= LONGEST and mask(text) == text and not _CODE.search(text) and "\ufffd" not in text

    def is_statement(self, text: str, least_weight: float = 2) -> bool:
        if (
            not self.is_prose(text)
            or text.endswith(("?", "？"))
            or self.gists(_ADDRESS.sub(" ", text)).weight < least_weight
        ):
            return False
        if fold(text).count(")") > fold(text).count("(") or text[0] in ",;，；" or fold(text).endswith(self._dangling):
            return False  # it was cut out of something longer
        return not (self.says(text, "trifles") or self.opens_with(text, "empty_openings"))

    def is_own_words(self, block: Block) -> bool:
        """Return whether the writer says it, rather than a script, a quotation or a listing."""
        if block.quoted or mask(block.raw[:2000]) != block.raw[:2000]:
            return False
        if sum(map(len, _CODE_SPAN.findall(block.body))) > _MOSTLY_CODE * len(block.body):
            return False
        outermost = block
        while outermost.parent and not outermost.parent.is_title:
            outermost = outermost.parent
        if any(self.opens_with(line.plain, "machine_openings") for line in (block, outermost)):
            return False
        return not any(self.says(title, "machine_headings", "headings.generated") for title in block.headings)


def with_its_code(text: str, block: Block) -> str:
    """Return the text with the backticks put back around code whose stars or underscores would be read as emphasis."""
    spans = (span for it in (block, *block.descendants()) for span in _CODE_SPAN.findall(it.body))
    for span in dict.fromkeys(spans):
        # Whether `__` is emphasis depends on a space further on.
        if plain(f"{span[1:-1]} x") != plain(f"{span} x"):
            text = text.replace(span[1:-1], span, 1)
    return text


class Known:
    def __init__(self, outlines: Iterable[Outline], gists: Gists) -> None:
        self._gists = gists
        self._lines = Index[Gist]()
        self._passages = defaultdict[str, list[frozenset[str]]](list)
        for outline in outlines:
            self._read(outline)

    def _read(self, outline: Outline) -> None:
        records = defaultdict[Block | None, set[str]](set)
        for block in outline.blocks:
            self.add(text := block.plain[:LONGEST_COMPARED])
            # The entries of a list are about different things; the lines under a title about one.
            is_apart = block.is_title or (block.shape is Shape.ENTRY and block.parent is block.section)
            records[block if is_apart else block.parent] |= self._gists(text).terms
        # What OpenClaw promoted is hidden from the outline, but the agent reads it.
        for above, line in zip(outline.lines, outline.lines[1:], strict=False):
            if "openclaw-memory-promotion" in above:
                self.add(line.partition(" [score=")[0].partition(" Source: ")[0])
        for terms in (frozenset(terms) for terms in records.values() if len(terms) <= _LONGEST_PASSAGE):
            for term in terms:
                self._passages[term].append(terms)

    def add(self, text: str) -> None:
        gist = self._gists(text)
        self._lines.add(gist, gist)

    def says(self, text: str) -> bool:
        """Return whether a line says all of it, and perhaps more."""
        gist = self._gists(text)
        return any(similarity(gist, line, Alike.WITHIN) for line in self._lines.candidates(gist))

    def covers(self, text: str) -> bool:
        """Return whether a passage tells the same in other words. This is too lenient for what one word can reverse."""
        gist = self._gists(text)
        if self.says(text):
            return True
        rarest = sorted((term for term in gist.terms if term in self._passages), key=lambda t: len(self._passages[t]))
        passages = (passage for term in rarest[:6] for passage in self._passages[term][-16:])
        return len(gist.terms) >= 5 and any(
            (gist.numbers <= passage and shared >= _MOSTLY * len(gist.terms))
            # A short passage may be the gist of a longer telling.
            or (shared >= _MANY_WORDS and shared >= _MOSTLY * len(passage))
            for passage in passages
            for shared in [len(gist.terms & passage)]
        )
