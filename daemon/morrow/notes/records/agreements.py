"""Reads what was agreed, and with whom."""

import re
from dataclasses import dataclass
from datetime import date

from morrow.notes.dates import Toward
from morrow.notes.headings import bare, ends_in
from morrow.notes.markdown.outline import Shape, read_outline
from morrow.notes.paths import day_of_path
from morrow.notes.records.parts import Dating, PartReader, is_plain
from morrow.notes.text.folding import fold
from morrow.notes.text.vocabulary import Vocabulary

_HEADING = "records.agreements_heading"
_BRACKETED = re.compile(r"[\[【]([^\[\]【】]{1,30})[\]】][:： ]*(.+)")
_NAME_END = re.compile(r":|,| [-—–] | (?=(?:that|to|on) )")
_LEADS_IN = re.compile(r"^(?:that|to|on) ")
_NAME = r"[A-Z][a-z]+(?: [A-Z][a-z]+)?"
_MET = re.compile(
    rf"(?:Met|Called|Spoke|Talked)(?: with| to)? ({_NAME})[^.]{{0,40}}?(?: and|,|;)(?: we)?"
    rf"|({_NAME}) and I|({_NAME} and {_NAME})"
)
_LONGEST_NAME = 30


@dataclass(frozen=True, kw_only=True)
class Agreement:
    text: str
    group: str  # the heading that says with whom, as written; empty under a plain one
    day: date | None
    review: date | None
    path: str
    line: int
    last: int


def read_agreements(path: str, text: str, *, vocabulary: Vocabulary, today: date) -> list[Agreement]:
    dating = Dating(vocabulary, day_of_path(path) or today)
    return [
        Agreement(
            text=part.text,
            group="" if is_plain(section.title, vocabulary, _HEADING) else section.title,
            day=dating.first(part.fields.get("agreed", "")) or dating.stamp(part.text)[0] or day_of_path(path),
            review=dating.first(part.fields.get("review", ""), Toward.NEAREST),
            path=path,
            line=part.block.line,
            last=part.last,
        )
        for section in PartReader(vocabulary, ("agreed", "review")).sections(read_outline(text))
        if any(ends_in(title, vocabulary, _HEADING) for title in (*section.above[-1:], section.title))
        for part in section.statements
        if part.block.shape is Shape.ENTRY
    ]


def split_party(text: str, vocabulary: Vocabulary) -> tuple[str, str]:
    """Return the party, if the line opens with one, and what was agreed."""
    if bracketed := _BRACKETED.fullmatch(text):
        return bracketed[1], bracketed[2]
    return agreed_in(text, vocabulary) or _after_with(text, vocabulary) or _before_colon(text) or ("", text)


def agreed_in(text: str, vocabulary: Vocabulary) -> tuple[str, str] | None:
    """Return the party and what was agreed, from `Agreed with Dana that …` or `跟财务说好了，…`."""
    text = bare(text)
    folded = fold(text)
    verb = vocabulary.matcher("consolidation.agreed").search(folded)
    if verb is None or vocabulary.matcher("consolidation.not_yet").search(folded, 0, verb.start):
        return None
    if verb.word.isascii():
        before, after = text[: verb.start].strip(), text[verb.end :].lstrip()
        is_own = not before or fold(before).split()[-1] in ("we", "i", "and", "also")
        if is_own and (found := _after_with(after, vocabulary)):
            return found
        met = _MET.fullmatch(before)
        return (met[met.lastindex or 0], _LEADS_IN.sub("", after)) if met and not after.startswith("with ") else None
    joined = vocabulary.matcher("consolidation.with").search(folded, 0, min(verb.start, 5))
    party, said = text[joined.end : verb.start].strip() if joined else "", text[verb.end :].lstrip("了，,：: ")
    is_name = 0 < len(party) <= _LONGEST_NAME // 2 and not _NAME_END.search(fold(party))
    return (party, said) if is_name and not said.startswith("的") else None


def party_of_heading(title: str, vocabulary: Vocabulary) -> str:
    """Return the party of a heading such as `和客服团队的共识` or `Agreements with Dana`."""
    title = bare(title)
    for hit in reversed(list(vocabulary.matcher("records.agreements_heading").finditer(fold(title)))):
        title = title[: hit.start] + title[hit.end :]
    title = title.strip(" :：的").removesuffix("达成")
    joined = vocabulary.matcher("consolidation.with").match(fold(title))
    return title[joined.end if joined else 0 :].strip()


def _after_with(text: str, vocabulary: Vocabulary) -> tuple[str, str] | None:
    folded = fold(text)
    joined = vocabulary.matcher("consolidation.with").match(folded)
    end = _NAME_END.search(folded, joined.end, joined.end + _LONGEST_NAME + 6) if joined else None
    if joined is None or end is None:
        return None
    said = _LEADS_IN.sub("", text[end.end() :].strip())
    return party_of_heading(text[: end.start()], vocabulary), said


def _before_colon(text: str) -> tuple[str, str] | None:
    """Split `Finance: …` into party and text. Chinese names its party with 和, and puts subjects before a colon."""
    name, colon, said = text.partition(": ")
    return (name, said) if colon and name.isascii() and name.istitle() and len(name.split()) <= 2 else None
