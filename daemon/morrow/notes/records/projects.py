"""A project's note: its goal, its status and how old that is, and its risks."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date
from pathlib import PurePosixPath
from typing import NamedTuple

from morrow.model import Span
from morrow.notes.dates import DateOrder, Form, Toward, find_dates
from morrow.notes.markdown.markup import blank_markup
from morrow.notes.markdown.outline import Block, Outline, Shape, read_outline
from morrow.notes.records.parts import LONGEST_LINE, PartReader, is_placeholder, join
from morrow.notes.records.titles import Dating, bare, heads, is_generic
from morrow.notes.text.folding import fold
from morrow.notes.text.similarity import Gist, Gists, numbers_differ
from morrow.notes.text.vocabulary import Vocabulary

_FIELDS = ("goal", "due", "status", "done", "underway", "not_started", "risks", "aliases")
CODE = re.compile(r"^(?!FY)[A-Za-z]{1,4}\d{2,4}(?![A-Za-z0-9])")  # such as T01, which names it by itself
NAME_END = re.compile(r" [-—–|] |[(（:：]")


class Line(NamedTuple):
    text: str
    line: int


@dataclass(frozen=True, kw_only=True)
class Project:
    path: str
    line: int = 1
    name: str
    goal: str
    due: date | None
    status_heading: Block | None
    latest_heading: Block | None  # over the dated news that consolidation adds
    as_of: date | None
    as_of_at: Span | None  # where that date is written
    status: tuple[Line, ...]  # what the status says besides the three lists below
    done: tuple[Line, ...]
    underway: tuple[Line, ...]
    not_started: tuple[Line, ...]
    risks: tuple[Line, ...]
    decisions_heading: Block | None
    names: tuple[Gist, ...] = field(compare=False, repr=False)  # its title, its file's name and its aliases


def read_project(
    path: str, text: str, *, vocabulary: Vocabulary, today: date, date_order: DateOrder = "mdy"
) -> Project:
    outline, dating = read_outline(text), Dating(vocabulary, today, date_order)
    status_heading, risks_heading = (_heading(outline, name, vocabulary) for name in ("status", "risks"))
    own = [status_heading, *status_heading.descendants()] if status_heading else []
    latest = next((it for it in outline.blocks if it.is_title and _is_latest(it, dating)), None)
    first, first_at = _as_of([it for it in (*own, *outline.blocks) if it is not latest], status_heading, dating)
    newest, newest_at = _as_of([latest] if latest else [], None, dating)
    as_of, as_of_at = (newest, newest_at) if newest and newest >= (first or date.min) else (first, first_at)
    sections = {status_heading: "status", latest: "status", risks_heading: "risks"}
    found: dict[str, list[Line]] = {name: [] for name in (*_FIELDS, "other_field")}
    for name, line in _labelled(outline, sections, vocabulary):
        found[name].append(line)
    title, stem = _title(outline, vocabulary), PurePosixPath(path).stem
    aliases = [alias for line in found["aliases"] for alias in re.split("[,，、]", line.text)]
    names = [NAME_END.split(title)[0], re.sub("[-_]", " ", stem), *aliases, *CODE.findall(title)]
    due = Dating(vocabulary, as_of or today, date_order).first(join(line.text for line in found["due"]), Toward.NEAREST)
    return Project(
        path=path,
        name=title or stem,
        goal=join(line.text for line in found["goal"][:3]),
        due=due,
        status_heading=status_heading,
        latest_heading=latest,
        as_of=as_of,
        as_of_at=as_of_at,
        status=tuple(line for line in found["status"] if not _is_only_date(line, first_at, vocabulary)),
        done=tuple(found["done"]),
        underway=tuple(found["underway"]),
        not_started=tuple(found["not_started"]),
        risks=tuple(found["risks"]),
        decisions_heading=_heading(outline, "decisions", vocabulary),
        names=tuple(gist for gist in map(Gists(vocabulary), names) if gist.terms),
    )


def is_about(project: Project, text: str, gists: Gists) -> bool:
    """Whether a line or heading names the project. A name of several words may lack its last one."""
    said = gists(text)
    return any(_names(name, said) for name in project.names)


def _names(name: Gist, said: Gist) -> bool:
    if not name.terms & said.terms or numbers_differ(name, said) or not name.numbers <= said.bag:
        return False
    is_chinese = not name.units[0].isascii() and len(name.units[0]) == 1
    least = max(3, len(name.units) - 2) if is_chinese else max(2, len(name.units) - 1)
    return f" {' '.join(name.units[:least])} " in f" {' '.join(said.units)} "


def _title(outline: Outline, vocabulary: Vocabulary) -> str:
    first = next((block for block in outline.blocks[:10] if block.level == 1), None)
    title = bare(first.plain) if first else ""
    label, colon, _ = fold(title).partition(":")
    is_labelled = colon and vocabulary.matcher("headings.project").keys_of(label.strip())
    return title[len(label) + 1 :].strip() if is_labelled else title


def _heading(outline: Outline, name: str, vocabulary: Vocabulary) -> Block | None:
    """A plain "Status" before "Build status"."""
    key = f"{name}_heading"
    found = [block for block in outline.blocks if block.level > 1 and heads(block.plain, key, vocabulary)]
    return min(found, key=lambda block: not is_generic(block.plain, key, vocabulary), default=None)


def _labelled(
    outline: Outline, sections: dict[Block | None, str], vocabulary: Vocabulary
) -> Iterator[tuple[str, Line]]:
    """Each line that has a field's label, or stands under one."""
    reader = PartReader(vocabulary, _FIELDS)
    under = {block: name for block, name in sections.items() if block}
    for block in outline.blocks:
        text = block.plain[:LONGEST_LINE]
        lead, fields = reader.split(f"{bare(text)}:" if block.is_title and ":" not in fold(text) else text)
        outer = under.get(block.parent) if block.parent else None
        if block.shape is Shape.ROW and len(block.cells) == 2:
            lead, fields = reader.split(": ".join(blank_markup(cell.text).strip() for cell in block.cells))
        if name := fields[-1][0] if fields and not fields[-1][1] and not lead else outer:
            under.setdefault(block, name)
        if outer and lead and not block.is_title:
            fields.insert(0, (outer, lead))
        for name, value in fields:
            if not is_placeholder(value):
                yield _stage(block, name) if len(fields) == 1 else name, Line(value, block.line)


def _stage(block: Block, name: str) -> str:
    """A step's own mark counts before the list that it was left in."""
    if name not in ("underway", "not_started"):
        return name
    if block.box in ("x", "X", "☑") or block.body.startswith("✅") or block.body.rstrip().endswith("✅"):
        return "done"
    is_dropped = block.box == "-" or block.body.startswith(("❌", "~~")) or block.body.rstrip().endswith("❌")
    return "other_field" if is_dropped else "underway" if block.box == "/" else name


def _is_latest(title: Block, dating: Dating) -> bool:
    vocabulary = dating.vocabulary
    is_named = heads(title.plain, "latest_heading", vocabulary) and is_generic(
        title.plain, "latest_heading", vocabulary
    )
    return is_named and _as_of([title], None, dating)[0] is not None


def _as_of(blocks: list[Block], status: Block | None, dating: Dating) -> tuple[date | None, Span | None]:
    """The first "as of" or "last updated", or the date in the status's heading."""
    labels = dating.vocabulary.matcher("records.as_of")
    for block in blocks:
        folded = fold(blank_markup(block.visible[:LONGEST_LINE]))
        label = labels.search(folded)
        if label is None and block is not status:
            continue
        for when in find_dates(folded, dating.vocabulary, dating.date_order):
            follows = label and when.start >= label.end and not folded[label.end : when.start].strip(" :")
            if (follows or block is status) and when.form not in (Form.RELATIVE, Form.RECURRING):
                return when.resolve(dating.anchor, Toward.PAST), Span(block.line, *when.words)
    return None, None


def _is_only_date(line: Line, at: Span | None, vocabulary: Vocabulary) -> bool:
    return at is not None and line.line == at.line and is_generic(line.text, "as_of", vocabulary)
