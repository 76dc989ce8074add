"""Reads a project's goal, status and risks, from its own note or from a part of another note."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from itertools import islice
from pathlib import PurePosixPath
from typing import NamedTuple

from morrow.model import Span
from morrow.notes.dates import Form, Toward, find_dates
from morrow.notes.headings import bare, ends_in
from morrow.notes.markdown.markup import blank_markup, plain
from morrow.notes.markdown.outline import Block, Outline, Shape, read_outline
from morrow.notes.records.parts import LONGEST_LINE, Dating, PartReader, is_placeholder, is_plain, join
from morrow.notes.text.folding import fold
from morrow.notes.text.similarity import Gist, Gists, numbers_differ
from morrow.notes.text.vocabulary import Vocabulary

_FIELDS = ("goal", "due", "status", "done", "underway", "not_started", "risks", "aliases")
CODE = re.compile(r"^(?!FY)[A-Za-z]{1,4}\d{2,4}(?![A-Za-z0-9])")  # such as T01, which names it by itself
NAME_END = re.compile(r" [-—–|] |[(（:：]")
_BOLD_LEAD = re.compile(r"[^\w*]{0,6}\*\*([^*]{1,80})\*\*")
_AFTER_LABEL = re.compile(r"[:：]| [-—–] ")
_TAG = re.compile(r"^【([^】]{1,12})】\s*(?=\w)")
_TRACKED = ("records.status", "records.goal", "records.due", "records.status_heading")
_OPENING_LINES = 5
_LONGEST_NAME = 60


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


def read_project(path: str, text: str, *, vocabulary: Vocabulary, today: date) -> Project:
    outline, dating = read_outline(text), Dating(vocabulary, today)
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
    due = Dating(vocabulary, as_of or today).first(join(line.text for line in found["due"]), Toward.NEAREST)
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
    """Return whether a line or heading names the project. A name of several words may lack its last one."""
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
    # "Project: Atlas" and "Project notes - Atlas" are both about Atlas.
    label, *rest = _AFTER_LABEL.split(title, maxsplit=1)
    is_labelled = rest and vocabulary.matcher("headings.project").search(fold(label))
    return rest[0].strip() if is_labelled and is_plain(label, vocabulary, "records.project_parts") else title


def _heading(outline: Outline, name: str, vocabulary: Vocabulary) -> Block | None:
    """Return the heading of that kind, preferring a plain "Status" to "Build status"."""
    key = f"records.{name}_heading"
    found = [block for block in outline.blocks if block.level > 1 and ends_in(block.plain, vocabulary, key)]
    return min(found, key=lambda block: not is_plain(block.plain, vocabulary, key), default=None)


def _labelled(
    outline: Outline, sections: dict[Block | None, str], vocabulary: Vocabulary
) -> Iterator[tuple[str, Line]]:
    """Yield each line that has a field's label, or stands under one."""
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
    """Return the stage of a step. Its own mark counts before the list that it was left in."""
    if name not in ("underway", "not_started"):
        return name
    if block.box in ("x", "X", "☑") or block.body.startswith("✅") or block.body.rstrip().endswith("✅"):
        return "done"
    is_dropped = block.box == "-" or block.body.startswith(("❌", "~~")) or block.body.rstrip().endswith("❌")
    return "other_field" if is_dropped else "underway" if block.box == "/" else name


def _is_latest(title: Block, dating: Dating) -> bool:
    vocabulary = dating.vocabulary
    is_named = ends_in(title.plain, vocabulary, "records.latest_heading") and is_plain(
        title.plain, vocabulary, "records.latest_heading"
    )
    return is_named and _as_of([title], None, dating)[0] is not None


def _as_of(blocks: list[Block], status: Block | None, dating: Dating) -> tuple[date | None, Span | None]:
    """Return the first "as of" or "last updated", or the date in the status's heading."""
    labels = dating.vocabulary.matcher("records.as_of")
    for block in blocks:
        folded = fold(blank_markup(block.visible[:LONGEST_LINE]))
        label = labels.search(folded)
        if label is None and block is not status:
            continue
        for when in find_dates(folded, dating.vocabulary):
            follows = label and when.start >= label.end and not folded[label.end : when.start].strip(" :")
            if (follows or block is status) and when.form not in (Form.RELATIVE, Form.RECURRING):
                return when.resolve(dating.anchor, Toward.PAST), Span(block.line, *when.words)
    return None, None


def _is_only_date(line: Line, at: Span | None, vocabulary: Vocabulary) -> bool:
    return at is not None and line.line == at.line and is_plain(line.text, vocabulary, "records.as_of")


def declared_projects(outline: Outline, vocabulary: Vocabulary, *, in_passing: bool = False) -> dict[str, list[Block]]:
    """Return the parts of a note that describe a project, by its name.

    They are headings such as "Project Atlas" or "项目：分拣线", the entries of a list or table of projects, and
    sections on an undertaking that state its status or goal. In a day's note (`in_passing`) only the first count.
    """
    found = defaultdict(list)
    for block in outline.blocks:
        name = _labelled_name(block, vocabulary) if block.is_title else ""
        if not (name or in_passing or block.cells) and (field := _AFTER_LABEL.split(block.plain, maxsplit=1))[1:]:
            is_field = fold(field[0]).strip() in ("project", "项目", "专案")
            name = NAME_END.split(field[1].strip())[0].strip() if is_field and block.parent is block.section else ""
        if not (name or in_passing):
            is_listed = _is_listed(block, vocabulary) or _is_an_undertaking(block, vocabulary)
            name = _name_in_row(block, vocabulary) or (_short_name(block) if is_listed else "")
        if 1 < len(name) <= _LONGEST_NAME and not is_plain(name, vocabulary, "records.project_parts", "sections"):
            found[name].append(block)
    return found


def headed(outline: Outline, is_named: Callable[[str], bool]) -> list[Block]:
    """Return the outermost headings that name something."""
    found: list[Block] = []
    for block in outline.blocks:
        if block.shape is Shape.HEADING and not (found and block.line <= found[-1].last) and is_named(block.plain):
            found.append(block)
    return found


def read_sections(path: str, outline: Outline, name: str, blocks: Sequence[Block], dating: Dating) -> Project:
    """Return the project that the sections describe. The latest gives the status: its own, or else its first lines."""
    days = {block: dating.stamp(block.plain)[0] for block in blocks}
    latest = max(blocks, key=lambda block: (days[block] or date.min, -block.line))
    whole, project = (_read(path, outline, part, dating) for part in (blocks, [latest]))
    lines = (block for block in (latest, *latest.descendants()) if not block.is_title)
    opening = tuple(Line(block.plain, block.line) for block in islice(lines, _OPENING_LINES))
    called = without_label(name, dating.vocabulary)
    has_status = project.status or project.done or project.underway or project.not_started
    return replace(
        project,
        line=latest.line,
        name=name,
        names=tuple(map(Gists(dating.vocabulary), [called, *CODE.findall(called)])),
        goal=project.goal or whole.goal,
        due=project.due or whole.due,
        risks=whole.risks,
        as_of=project.as_of or days[latest],
        status=project.status if has_status else opening,
    )


def without_label(name: str, vocabulary: Vocabulary) -> str:
    """Return "Atlas" for both "Project Atlas" and "Atlas project"."""
    rest = name
    for hit in reversed(list(vocabulary.matcher("headings.project").finditer(fold(name)))):
        rest = rest[: hit.start] + rest[hit.end :]
    return rest.strip(" :：") or name


def _read(path: str, outline: Outline, blocks: Iterable[Block], dating: Dating) -> Project:
    """Read the blocks as a project. Other lines are left blank, so that these keep their numbers."""
    lines = [""] * len(outline.lines)
    for block in blocks:
        lines[block.line - 1 : block.last] = outline.lines[block.line - 1 : block.last]
    text = "\n".join(lines)
    return read_project(path, text, vocabulary=dating.vocabulary, today=dating.anchor)


def _labelled_name(title: Block, vocabulary: Vocabulary) -> str:
    text = bare(title.plain[:200])
    if tag := _TAG.match(text):
        text = text[tag.end() :]
        if _lists_projects(tag[1], vocabulary):
            return NAME_END.split(text)[0].strip()
    labels = vocabulary.matcher("headings.project")
    first = labels.match(fold(text))
    name = NAME_END.split(text)[0].strip()
    last = any(hit.end == len(name) for hit in labels.finditer(fold(name)))
    if vocabulary.matcher("records.not_projects").search(fold(name)):
        return ""
    is_label = last and is_plain(name, vocabulary, "records.project_parts")
    if is_label and text[len(name) :].lstrip()[:1] in (":", "："):
        return NAME_END.split(text[len(name) :].lstrip(" :："))[0].strip()
    is_called_so = last or (first and first.word.isascii() and name[first.end :].lstrip()[:1].isupper())
    return name if is_called_so and title.shape is Shape.HEADING else ""


def _is_listed(block: Block, vocabulary: Vocabulary) -> bool:
    above = block.parent
    if not (above and above.is_title and _lists_projects(above.plain, vocabulary)):
        return False
    if block.shape is Shape.LABEL and block.plain.endswith((":", "：")):
        return False  # it heads a group of them
    return block.box is None and (block.shape is not Shape.TEXT or bool(_BOLD_LEAD.match(block.body)))


def _name_in_row(row: Block, vocabulary: Vocabulary) -> str:
    """Return the cell under "Project" in a table that also has a column such as "Status" or "Goal"."""
    titles = [fold(bare(plain(cell.text))) for cell in row.header]
    names = [
        cell
        for title, cell in zip(titles, row.cells, strict=False)
        if title in vocabulary.words("records.project_column")
    ]
    # 项目 also heads the left column of any table of facts, which then has only two.
    is_of_projects = len(titles) > 2 and any(map(vocabulary.matcher(*_TRACKED).search, titles))
    return bare(NAME_END.split(plain(names[0].text))[0]) if names and is_of_projects else ""


def _is_an_undertaking(heading: Block, vocabulary: Vocabulary) -> bool:
    if heading.shape is not Shape.HEADING or heading.level != 2:
        return False
    labels = (fold(bare(block.plain[:40])).partition(":")[0] for block in heading.descendants())
    is_named = ends_in(_short_name(heading), vocabulary, "records.undertakings")
    return is_named and any(map(vocabulary.matcher(*_TRACKED).keys_of, labels))


def _lists_projects(title: str, vocabulary: Vocabulary) -> bool:
    return ends_in(title, vocabulary, "records.projects_heading") and is_plain(
        title, vocabulary, "records.project_parts"
    )


def _short_name(block: Block) -> str:
    bold = _BOLD_LEAD.match(block.body)
    text = block.cells[0].text if block.cells else bold[1] if bold else block.body[:200]
    return bare(NAME_END.split(bare(plain(text)))[0])
