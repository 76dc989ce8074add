"""Projects that have no note of their own, but a part of MEMORY.md or of another note."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from datetime import date
from itertools import islice

from morrow.notes.markdown.markup import plain
from morrow.notes.markdown.outline import Block, Outline, Shape
from morrow.notes.records.projects import CODE, NAME_END, Line, Project, read_project
from morrow.notes.records.titles import Dating, bare, heads, is_generic
from morrow.notes.text.folding import fold
from morrow.notes.text.similarity import Gists
from morrow.notes.text.vocabulary import Vocabulary

_BOLD_LEAD = re.compile(r"[^\w*]{0,6}\*\*([^*]{1,80})\*\*")
_TAG = re.compile(r"^【([^】]{1,12})】\s*(?=\w)")
_OPENING_LINES = 5
_LONGEST_NAME = 60


def declared_projects(outline: Outline, vocabulary: Vocabulary) -> dict[str, list[Block]]:
    """By name: headings such as "Project Atlas" or "项目：分拣线", and what a list of projects holds."""
    found = defaultdict(list)
    for block in outline.blocks:
        name = _labelled_name(block, vocabulary) if block.is_title else ""
        name = name or (_short_name(block) if _is_listed(block, vocabulary) else "")
        if 1 < len(name) <= _LONGEST_NAME and not is_generic(name, "project_parts", vocabulary):
            found[name].append(block)
    return found


def headed(outline: Outline, is_named: Callable[[str], bool]) -> list[Block]:
    """The outermost headings that name something."""
    found: list[Block] = []
    for block in outline.blocks:
        if block.shape is Shape.HEADING and not (found and block.line <= found[-1].last) and is_named(block.plain):
            found.append(block)
    return found


def read_sections(path: str, outline: Outline, name: str, blocks: Sequence[Block], dating: Dating) -> Project:
    """The latest of the sections gives the status: its own, or else its first lines."""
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
    """Atlas, for both "Project Atlas" and "Atlas project"."""
    rest = name
    for hit in reversed(list(vocabulary.matcher("headings.project").finditer(fold(name)))):
        rest = rest[: hit.start] + rest[hit.end :]
    return rest.strip(" :：") or name


def _read(path: str, outline: Outline, blocks: Iterable[Block], dating: Dating) -> Project:
    """Other lines are left blank, so that these keep their numbers."""
    lines = [""] * len(outline.lines)
    for block in blocks:
        lines[block.line - 1 : block.last] = outline.lines[block.line - 1 : block.last]
    text = "\n".join(lines)
    return read_project(path, text, vocabulary=dating.vocabulary, today=dating.anchor, date_order=dating.date_order)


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
    is_label = last and is_generic(name, "project_parts", vocabulary)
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


def _lists_projects(title: str, vocabulary: Vocabulary) -> bool:
    return heads(title, "projects_heading", vocabulary) and is_generic(title, "project_parts", vocabulary)


def _short_name(block: Block) -> str:
    bold = _BOLD_LEAD.match(block.body)
    text = block.cells[0].text if block.cells else bold[1] if bold else block.body[:200]
    return bare(NAME_END.split(bare(plain(text)))[0])
