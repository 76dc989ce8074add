"""Puts lines under a heading, with the bullets and spacing that the note has."""

import re
from collections.abc import Sequence

from morrow.notes.edits.page import Page
from morrow.notes.markdown.outline import Block, Shape

_RULE_OR_BLANK = re.compile(r"\s*(?:(?:[-*_] *){3,})?")
_EMPTY_BULLET = re.compile(r"[-*+](?: +\[ \])?\s*")


def last_entry(heading: Block) -> Block | None:
    return next((child for child in reversed(heading.children) if child.shape in (Shape.ENTRY, Shape.ROW)), None)


def marker_under(heading: Block | None, default: str) -> str:
    """Return the bullet or number that comes next under a heading, with its indent."""
    entry = last_entry(heading) if heading else None
    if entry is None or entry.shape is Shape.ROW:
        return default
    number = re.match(r"\d+", entry.marker)
    return " " * entry.indent + (f"{int(number[0]) + 1}{entry.marker[number.end() :]}" if number else entry.marker)


def add_under(page: Page, heading: Block, lines: Sequence[str]) -> Page:
    """Add lines at the end of the heading's own list, before any subheading."""
    entry = last_entry(heading)
    if entry and _EMPTY_BULLET.fullmatch(entry.raw) and not entry.children:
        return page.insert(entry.line - 1, lines, replacing=1)
    if entry and (entry.shape is Shape.ROW) == lines[0].startswith("|"):
        return page.insert(_with_indented(page, entry.last), lines)
    titles = (block.line for block in page.outline.blocks if block.is_title and block.line > heading.line)
    after = _before_gap(page, next(titles, len(page.lines) + 1))
    after = max(after, heading.line)
    spaced = after > heading.line or (heading.shape is Shape.HEADING and _sets_headings_apart(page))
    return page.insert(after, [*[""] * spaced, *lines, *[""] * bool(page.line(after + 1).strip())])


def add_section(page: Page, title: str, lines: Sequence[str], *, under: Block | None = None) -> Page:
    """Add the heading `title`, with its #s, at the end of the page or of the section that it goes `under`."""
    after = len(page.lines)
    if under:
        titles = (block for block in page.outline.blocks if block.line > under.last and block.shape is Shape.HEADING)
        after = _before_gap(page, next((block.line for block in titles), after + 1))
    return add_block(page, after, [title, *[""] * _sets_headings_apart(page), *lines])


def add_block(page: Page, after: int, lines: Sequence[str]) -> Page:
    """Add lines that stand apart from what is above and below them."""
    above, below = (bool(page.line(number).strip()) for number in (after, after + 1))
    return page.insert(after, [*[""] * above, *lines, *[""] * below])


def _with_indented(page: Page, last: int) -> int:
    """Return an entry's last line, counting indented code, which is not in the outline."""
    for number in range(last + 1, len(page.lines) + 1):
        if page.line(number)[:1].strip():
            break
        if page.line(number).strip():
            last = number
    return last


def _before_gap(page: Page, number: int) -> int:
    """Return the last line with content above line `number`."""
    return next((above for above in range(number - 1, 0, -1) if not _RULE_OR_BLANK.fullmatch(page.line(above))), 0)


def _sets_headings_apart(page: Page) -> bool:
    """Return whether the page leaves a blank line between a heading and its text."""
    filled = [
        block for block in page.outline.blocks if block.level > 1 and block.shape is Shape.HEADING and block.children
    ]
    return 2 * sum(not page.line(block.line + 1).strip() for block in filled) > len(filled)


_DEFUSED = {"|": "\\|", "%%": "% %"}


def inert(text: str) -> str:
    """Return someone's words as one entry's text, of which no line break, heading, box, field or comment comes."""
    text = re.sub(r"^(?:[-*+] +|\[[ xX/-]?\] *)+", "", " ".join(text.replace("\0", " ").split()))
    # A command in backticks has to stay as it is.
    text = re.sub(r"`[^`]+`|(?<!\\)\||%%", lambda found: _DEFUSED.get(found[0], found[0]), text)
    text = text.replace("<!--", "<\\!--")
    return re.sub(r"^(?=[#>]|```|~~~)", r"\\", text.encode(errors="replace").decode())
