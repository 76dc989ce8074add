"""Tells when one line changes a fact that another states: a price, a time, a day, an amount or who does what."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from morrow.notes.text.blanking import blank, without
from morrow.notes.text.clauses import clause_spans
from morrow.notes.text.folding import fold
from morrow.notes.text.names import is_a_person
from morrow.notes.text.similarity import LONGEST_COMPARED, Gist, Gists
from morrow.notes.text.vocabulary import Vocabulary

_NUMBER = r"\d+(?:,\d{3})*(?:\.\d+)?"
_VALUE = re.compile(
    rf"""(?<![a-z\d.,:-])(?:
      (?P<money>[$€£¥]\ ?{_NUMBER}[km]?(?![a-z\d]) | {_NUMBER}\ ?(?:万元?|元|块|usd|eur|gbp|dollars|euros|pounds))
    | (?P<time>\d\d?:\d\d(?:\ ?[ap]m)? | \d\d?\ ?[ap]m\b
        | (?:[上下中]午|[早晚]上)?[\d一二两三四五六七八九十]{{1,2}}点半?)
    | (?P<day>(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\ \d\d?\b | \d\d?月\d\d?[日号])
    | {_NUMBER}\ ?(?P<unit>%|(?:minute|hour|day|week|month|seat)(?=s?\b)|分钟|小时|天|个月|人)s?
    ) | (?P<weekday>\b(?:mon|tues|wednes|thurs|fri|satur|sun)day(?=s?\b) | (?:周|星期)[一二三四五六日天]
        | \b(?:(?:mon|tue|wed|thu|fri|sat|sun)/)+(?:mon|tue|wed|thu|fri|sat|sun)\b)""",
    re.VERBOSE,
)
# A line that gives both the old words and the new: a quotation, or a name such as a model's or a host's.
_NAME = r"(?=[\w:]{1,40}[\d/.-])[A-Za-z][\w/.:-]{1,80}\w"
_BECOMES = r"(?: to | ?(?:改为|改為|改成|换成|切换[为到]|迁移到) ?)"
_REPLACEMENTS = (
    re.compile(
        r'["“](?P<old>[^"“”]{6,60})["”]\W{1,5}(?:corrected to|changed to|is now|更正为|改为)'
        r' ?["“]?(?P<new>[^"“”(（,，;；。]{2,60})'
    ),
    re.compile(rf"(?:\bfrom |[从從由] ?)(?P<old>{_NAME}){_BECOMES}(?P<new>{_NAME})", re.ASCII),
)
_LATIN_WORD = re.compile(r"\b[A-Z][a-z]+\b")
_LEAST_SHARE = 0.6  # of the old statement's subject, which the new line has to name


class Value(NamedTuple):
    start: int
    end: int
    said: str  # folded and without spaces, for comparing


class Facts:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary, self._gists = vocabulary, Gists(vocabulary)
        self._attributes = vocabulary.matcher("records.attributes")
        self._turns = vocabulary.matcher(
            "records.now_otherwise", "records.role_before", "records.role_after", "records.linking"
        )

    def tells_of_a_change(self, text: str) -> bool:
        """Return whether the line says that something is otherwise from now on, and has a value that could be it."""
        folded, words = fold(text[:LONGEST_COMPARED]), self._vocabulary.matcher
        if not words("records.now_otherwise").search(folded) or folded.endswith("?"):
            return False
        has_value = bool(self.values(text) or self.replacement(text))
        return has_value and not words("consolidation.doubts", "records.only_once").search(folded)

    @staticmethod
    def replacement(text: str) -> tuple[str, str] | None:
        """Return the old words and the new, if the line gives both."""
        found = next(filter(None, (it.search(text[:LONGEST_COMPARED]) for it in _REPLACEMENTS)), None)
        return (found["old"], found["new"].strip(" .")) if found else None

    def corrected(self, old: str, new: str, heading: str = "", *, surely: bool = False) -> str | None:
        """Return `old` with the values that `new` gives in place of its own, or None if `new` changes none of them.

        `new` has to tell of a change, and `heading` is the one that `old` stands under. With `surely`, it has
        to say outright that this value changed, since a line on the same subject often reports a single event.
        """
        if (pair := self.replacement(new)) and (replaced := self._replaced(old, new, heading, *pair)):
            return replaced
        stated, told, said = self.values(old), self.values(new), self.subject(new)
        changes = []
        for kind, values in stated.items():
            known = {value.said for value in values}
            fresh = [value for value in told.get(kind, ()) if value.said not in known]
            named = [value for value in values if any(value.said == other.said for other in told.get(kind, ()))]
            # A line that ends on the old value says that it is the true one: "from $9 to $12".
            if len(fresh) != 1 or len(named or values) != 1 or (named and self._is_former(new, fresh[0], told[kind])):
                continue
            value = (named or values)[0]
            subjects = self._subjects(old, value, heading)
            if surely and not self._says_outright(new, fresh[0], told[kind], value, subjects):
                continue
            if any(self._is_named(subject, said, is_quoted=bool(named)) for subject in subjects):
                changes.append((value, new[fresh[0].start : fresh[0].end]))
        for value, words in sorted(changes, reverse=True):
            old = old[: value.start] + words + old[value.end :]
        return old if changes else None

    def _replaced(self, old: str, new: str, heading: str, before: str, after: str) -> str | None:
        """Return `old` with the new words. A name has to be said of the same thing, while a quotation shows that."""
        found = list(re.finditer(rf"(?a)(?<![\w/.-]){re.escape(before)}(?![\w/-]|\.\w)", old))
        if len(found) != 1 or after in old:
            return None
        own, told = self.subject(f"{heading}, {old[: found[0].start()]}"), self.subject(new.partition(before)[0])
        is_same = " " in before or not own.terms.isdisjoint(told.terms)
        return old[: found[0].start()] + after + old[found[0].end() :] if is_same else None

    def values(self, text: str) -> dict[str, list[Value]]:
        """Return the line's values by their kind. Only two of one kind can replace each other."""
        folded, found = fold(text[:LONGEST_COMPARED]), defaultdict(list)
        for hit in _VALUE.finditer(folded):
            found[hit["unit"] or str(hit.lastgroup)].append(Value(*hit.span(), re.sub("[ ,]|s$", "", hit[0])))
        for start, end in dict.fromkeys(self._people(text, folded)):
            found["person"].append(Value(start, end, folded[start:end]))
        return dict(found)

    def subject(self, text: str) -> Gist:
        """Return what the line is about, apart from its values and its words of change."""
        spans = [value[:2] for values in self.values(text).values() for value in values]
        return self._gists(without(self._turns, blank(fold(text), spans)))

    def _people(self, text: str, folded: str) -> Iterator[tuple[int, int]]:
        """Yield the names that stand beside a word such as "handles" or 负责."""
        for hit in self._vocabulary.matcher("records.role_before", "records.role_after").finditer(folded):
            if "records.role_after" in hit.keys:
                end = len(folded[: hit.start].rstrip().removesuffix(" now").removesuffix(" will"))
                spans = [
                    *(it.span() for it in _LATIN_WORD.finditer(text) if it.end() == end),
                    (end - 2, end),
                    (end - 3, end),
                ]
            else:
                start = len(folded) - len(folded[hit.end :].lstrip(" :*"))
                spans = [
                    *(it.span() for it in [_LATIN_WORD.match(text, start)] if it),
                    (start, start + 2),
                    (start, start + 3),
                ]
            spans = spans[:-2] or [span for span in spans if span[0] >= 0 and not text[slice(*span)].isascii()]
            yield from [span for span in spans if is_a_person(text[slice(*span)], self._vocabulary)][:1]

    def _subjects(self, old: str, value: Value, heading: str) -> list[Gist]:
        """Return what the value may be said of: the words before it, or those up to the end of its clause."""
        end = next((end for _, end in clause_spans(old) if end >= value.end), len(old))
        # "Price: $9" is the price of whatever its heading names.
        above = "" if self.subject(without(self._attributes, fold(old[:end]))).units else heading
        # In a list such as "drafts (Tue/Thu), blog (Wed)", each value has its own subject.
        own = [old[: value.start].rpartition(", ")[2]] * (
            old[: value.start].endswith("(") and ", " in old[: value.start]
        )
        return [self.subject(f"{above}, {said}") for said in (old[: value.start], old[:end], *own)]

    @staticmethod
    def _is_named(subject: Gist, said: Gist, *, is_quoted: bool) -> bool:
        share = subject.share_in(said)
        if subject.terms.isdisjoint(said.terms) or not subject.numbers <= said.bag:
            return False
        is_all = share == 1 and said.share_in(subject) >= 1 / 3
        return share >= 0.4 if is_quoted else is_all or (share >= _LEAST_SHARE and share * subject.weight >= 2)

    def _says_outright(self, new: str, fresh: Value, values: list[Value], old: Value, subjects: list[Gist]) -> bool:
        """Return whether `new` calls the old value the former, or its clause holds only the subject and the change."""
        if named := [value for value in values if value.said == old.said]:
            return self._is_former(new, named[0], values)
        clause = new[: next((end for _, end in clause_spans(new) if end >= fresh.end), len(new))]
        said, turn = self.subject(clause), self._vocabulary.matcher("records.now_otherwise").search(fold(clause))
        # An arrow or "new" stands in every kind of report.
        is_change = turn is not None and turn.word not in ("→", "->", "new")
        return is_change and any(it.share_in(said) == 1 and said.share_in(it) >= _LEAST_SHARE for it in subjects)

    def _is_former(self, new: str, value: Value, values: list[Value]) -> bool:
        """Return whether `new` calls one of its values the former."""
        is_former = fold(new[: value.start]).rstrip().endswith(self._vocabulary.words("records.formerly"))
        return is_former or (value is values[0] and new[value.end :].lstrip(" *").startswith(("→", "->")))
