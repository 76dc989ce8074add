"""Finds the lines of a note that are code, tables, rules and headings, and hides those that are not its words.

Notes are not strict Markdown, so pyromark is given a normalised copy: one line for each line of the note, flush left,
with loose headings and bullets spelled properly.
"""

import re
from bisect import bisect_right
from dataclasses import dataclass, field
from itertools import accumulate

import pyromark

QUOTE = re.compile(r"[ \t]{0,8}(?:>[ \t]?){1,8}")
HEADING = re.compile(r"(#{1,6}|＃{1,6})(?:[ \t\u3000\u00a0]+|$|(?<=##)(?!#)|(?=[^\x00-\x7f]|\d{4}-))")
BULLET = re.compile(
    r"""(?: [-*+](?=\s|$) | -(?=[^\x00-\x7f]|\[|[A-Z][a-z]|\*\*) | [*+](?=\[.\]) | [•·●▪◦‣・－–]
          | \d{1,3}[.)](?=\s|$|[^\x00-\x7f]|\*\*|\[|[A-Z][a-z]) | \d{1,3}[、）．] | [(（]\d{1,2}[)）]
          | [①-⑳] | \d\ufe0f?\u20e3 | (?=[☐☑☒□⬜✅]|\[[ xX]\]\s)
        )\s*""",
    re.VERBOSE,
)
_RULE = re.compile(r"[-*_=—]\s?[-*_=—]\s?[-*_=—][-*_=—\s]*+$")
_FENCE = re.compile(r"`{3,}+(?=[^`]*+$)|~{3,}+(?=[^~]*+$)")
_DELIMITER_ROW = re.compile(r"[-:|｜ \t]+$")
_YAML_KEY = re.compile(r"[\w\"' -]{1,60}[:：]")
_GENERATED = re.compile(r"<!--\s*openclaw:[\w:-]{1,80}:(start|end)\s*-->")
_PROMOTED = re.compile(r"\s*<!--\s*openclaw-memory-promotion:")
_TEMPLATE = re.compile(r"\s*(?:- )?template:: \S")  # a Logseq block that is only copied from
_MOST_UNCLOSED_FENCES = 4


@dataclass(slots=True)
class Layout:
    """It tells what each line of a note is. Lines are counted from 0 here."""

    visible: list[str]  # each line, with spaces over comments, and empty if it is code, front matter or generated
    rules: set[int] = field(default_factory=set)
    underlined: dict[int, int] = field(default_factory=dict)  # the level of each heading that is written so
    tables: dict[int, int] = field(default_factory=dict)  # each row's header row; the delimiter row is hidden


def read_layout(lines: list[str]) -> Layout:
    layout = Layout(visible=lines.copy())
    visible = layout.visible
    if visible and visible[0].startswith("\ufeff"):
        visible[0] = " " + visible[0][1:]
    _hide(visible, 0, _front_matter_length(visible))
    bodies = [_flush_left(line) for line in visible]
    normalised = [_normalise(bodies, row) for row in range(len(bodies))]
    layout.rules = {row for row, line in enumerate(normalised) if line == "***"}
    for _ in range(_MOST_UNCLOSED_FENCES):
        blocks = _leaf_blocks(normalised)
        if not _close_open_fence(blocks, normalised, bodies, visible):
            break
    for name, first, last in blocks:
        _record(layout, name, first, last, normalised)
    _hide_generated(visible)
    _hide_comments(visible, "<!--", "-->")
    _hide_comments(visible, "%%", "%%")
    _hide_templates(visible)
    return layout


def _hide(visible: list[str], first: int, end: int) -> None:
    visible[first:end] = [""] * (end - first)


def _front_matter_length(lines: list[str]) -> int:
    first = next((row for row, line in enumerate(lines) if line.strip()), len(lines))
    if first + 1 >= len(lines) or lines[first].strip() != "---" or not _YAML_KEY.match(lines[first + 1]):
        return 0
    if lines[first + 1].startswith("- "):
        return 0
    return next((row + 1 for row in range(first + 1, len(lines)) if lines[row].strip() in ("---", "...")), 0)


def _flush_left(line: str) -> str:
    quote = ">" in line and QUOTE.match(line)
    return (line[quote.end() :] if quote else line).strip()


def _normalise(bodies: list[str], row: int) -> str:
    """Return ASCII that pyromark takes for what the writer meant. A line that it need not see is blank."""
    body = bodies[row]
    if not body:
        return ""
    if fence := _FENCE.match(body):
        return fence[0] + ("x" if body != fence[0] else "")
    if _RULE.match(body):
        return body[0] * 3 if body[0] in "-=" and _is_title(bodies, row - 1) else "***"
    if "|" in body and "-" in body and _DELIMITER_ROW.match(body):
        return "|-|"
    if bullet := BULLET.match(body):
        fence = _FENCE.match(body, bullet.end())
        return fence[0] + "x" if fence else ""
    if HEADING.match(body):
        return ""
    return "|x|" if "|" in body else "x" if _is_title(bodies, row) else ""


def _is_title(bodies: list[str], row: int) -> bool:
    """Return whether dashes below would underline this line, rather than rule off a paragraph."""
    if row < 0 or (row and bodies[row - 1]):
        return False
    body = bodies[row]
    return 0 < len(body) <= 40 and body[0].isalnum() and not any(mark in body for mark in ".。,，:：|、")


def _leaf_blocks(normalised: list[str]) -> list[tuple[str, int, int]]:
    if not any(line[:1] in ("`", "~", "|", "-", "=") for line in normalised):
        return []
    starts = [0, *accumulate(len(line) + 1 for line in normalised)]
    text, blocks = "\n".join(normalised) + "\n", []
    for event, where in pyromark.events_with_range(text, options=pyromark.Options.ENABLE_TABLES):
        tag = event.get("Start") if isinstance(event, dict) else None
        if isinstance(tag, dict):
            first, last = (bisect_right(starts, offset) - 1 for offset in (where["start"], where["end"] - 1))
            blocks.append((next(iter(tag)), first, last))
    return blocks


def _close_open_fence(
    blocks: list[tuple[str, int, int]], normalised: list[str], bodies: list[str], visible: list[str]
) -> bool:
    """End a fence that was never closed at the next section, instead of letting it swallow the note."""
    if not blocks or blocks[-1][0] != "CodeBlock":
        return False
    _, first, last = blocks[-1]
    if last > first and normalised[last].startswith(normalised[first].rstrip("x")) and "x" not in normalised[last]:
        return False
    sections = (row for row in range(first + 2, last + 1) if bodies[row].startswith("##") and not bodies[row - 1])
    end = next(sections, last + 1)
    _hide(normalised, first, end)
    _hide(visible, first, end)
    return True


def _record(layout: Layout, name: str, first: int, last: int, normalised: list[str]) -> None:
    if name == "CodeBlock":
        _hide(layout.visible, first, last + 1)
        layout.rules.difference_update(range(first, last + 1))
    elif name == "Table":
        layout.tables.update((row, first) for row in range(first, last + 1) if normalised[row] == "|x|")
        layout.visible[first + 1] = ""
    elif name == "Heading" and last > first:
        layout.underlined[last - 1] = 1 if normalised[last] == "===" else 2
        layout.visible[last] = ""


def _hide_generated(visible: list[str]) -> None:
    """Hide what OpenClaw generates between, or just below, its marker comments."""
    first: int | None = None
    for row in [row for row, line in enumerate(visible) if "openclaw" in line]:
        if marker := _GENERATED.search(visible[row]):
            if marker[1] == "end" and first is not None:
                _hide(visible, first, row)
            first = row if marker[1] == "start" else None
        elif _PROMOTED.match(visible[row]) and row + 1 < len(visible):
            visible[row + 1] = ""


def _hide_comments(visible: list[str], opener: str, closer: str) -> None:
    """Put spaces over comments. Only one that begins a line, and is closed somewhere, goes on to further lines."""
    last_close = max((row for row, line in enumerate(visible) if closer in line), default=-1)
    inside = False
    for row in range(last_close + 1):
        line, at = visible[row], 0
        parts: list[str] = []
        while (start := at if inside else line.find(opener, at)) >= 0:
            end = line.find(closer, start + (0 if inside else 2))
            if end < 0:
                inside = inside or (not line[:start].strip() and row < last_close)
                line = line[:at] if inside else line
                break
            is_code = not inside and line.count("`", at, start) % 2
            parts.append(line[at : end + len(closer)] if is_code else line[at:start].ljust(end + len(closer) - at))
            at, inside = end + len(closer), False
        visible[row] = "".join(parts) + line[at:]


def _hide_templates(visible: list[str]) -> None:
    """Hide each Logseq block that has the property `template::`, with all that it holds."""
    for row in [row for row, line in enumerate(visible) if "template::" in line]:
        if _TEMPLATE.match(visible[row]):
            first = next(
                (above for above in range(row, -1, -1) if "::" not in visible[above] or "- " in visible[above]), 0
            )
            outer = re.compile(rf"\s{{0,{len(visible[first]) - len(visible[first].lstrip())}}}- ")
            below = (below for below in range(row + 1, len(visible)) if outer.match(visible[below]))
            _hide(visible, first, next(below, len(visible)))
