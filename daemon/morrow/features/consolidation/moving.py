"""Moves lines from one note to the end of another, with the headings that give them their sense."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from itertools import dropwhile

from morrow.notes.edits.page import Page
from morrow.notes.edits.sections import add_block
from morrow.notes.markdown.outline import Block, Shape

_NO_TEXT = " \t-*_"


def extents(page: Page) -> dict[Block, range]:
    """Return the lines of each block with all that it holds.

    Code goes with the line above, and a header with its table.
    """
    blocks, size = page.outline.blocks, len(page.lines)
    starts = [block.list_line if block.cells and block.line == block.list_line + 2 else block.line for block in blocks]
    own_ends = {block.line: _own_lines(block)[-1] for block in blocks}
    ends = dict(zip((block.line for block in blocks), [*starts[1:], size + 1], strict=False))
    found = {}
    for block, start in zip(blocks, starts, strict=True):
        # Comments and rules that follow belong to what comes next.
        rest = range(ends[block.last] - 1, block.last, -1)
        end = next((line for line in rest if _is_text(page.line(line))), own_ends[block.last])
        found[block] = range(start, end + 1)
    return found


def _own_lines(block: Block) -> range:
    is_underlined = block.shape is Shape.HEADING and not block.visible[: block.start].strip()
    return range(block.line, block.line + 1 + is_underlined)


def _is_text(line: str) -> bool:
    return bool(line.strip(_NO_TEXT)) and not line.lstrip().startswith("<!--")


def above(blocks: Iterable[Block]) -> set[int]:
    """Return the lines of the headings, entries and table headers that the blocks stand under."""
    lines = set[int]()
    for block in blocks:
        lines.update((block.list_line, block.list_line + 1) if block.cells else ())
        parent = block.parent
        while parent and parent.line not in lines:
            lines.update(_own_lines(parent))
            parent = parent.parent
    return lines


def excerpt(page: Page, lines: Collection[int]) -> list[str]:
    """Return the lines under their headings, but for the note's title."""
    blocks = page.outline.blocks
    context = above(block for block in blocks if block.line in lines) - {it.line for it in blocks[:1] if it.level == 1}
    chosen = sorted({*lines, *context})
    taken: list[str] = []
    for previous, number in zip([0, *chosen], chosen, strict=False):
        is_apart = taken and previous < number - 1 and not page.line(number - 1).strip()
        taken += [*[""] * bool(is_apart and taken[-1].strip()), page.line(number)]
    return taken


def emptied(page: Page, lines: Collection[int]) -> set[int]:
    """Return the subheadings that nothing would be left under."""
    return {
        block.line
        for block in page.outline.blocks
        if block.shape is Shape.HEADING and block.level > 2 and block.children
        if all(inner.line in lines for inner in block.descendants())
    }


def without(page: Page, lines: Collection[int]) -> Page:
    """Return the page without the lines, and without the blank lines and rules that would then stand twice."""
    kept: list[str] = []
    is_cut = False
    for number, line in enumerate(page.lines, 1):
        if number in lines:
            is_cut = True
        elif line.strip(_NO_TEXT + "\r\n") or not is_cut:
            kept.append(line)
            is_cut = False
        elif line.strip() not in _trailing(kept):
            kept.append(line)
    while is_cut and kept and not kept[-1].strip():
        kept.pop()
    return Page("".join(kept))


def _trailing(lines: list[str]) -> list[str]:
    """Return the last line, and the one before if that is blank."""
    last = [line.strip() for line in lines[-2:]]
    return last if last[-1:] == [""] else last[-1:]


def appended(page: Page, title: str, lines: list[str]) -> Page:
    """Return the page with the lines added.

    Lines join the heading that the page already has for them. New headings follow those that they stood under.
    """
    page = page if page.text.strip() else Page(f"# {title}\n")
    is_open = sum(line.lstrip().startswith("```") for line in lines) % 2
    new = Page("\n".join(["# _", "", *lines, *["```"] * is_open, ""]))
    ends = {path: _last_said(page, span) for path, span, _ in _sections(page)}
    additions = defaultdict[tuple[int, int, bool], list[str]](list)
    for path, span, body in _sections(new):
        if path in ends:
            said = dropwhile(lambda line: not line.strip(), map(new.line, range(body, _last_said(new, span) + 1)))
            additions[ends[path], -len(path), False] += said
        else:
            known = next(path[:size] for size in reversed(range(len(path))) if path[:size] in ends)
            after = max(end for other, end in ends.items() if other[: len(known)] == known)
            additions[after, -len(known), True] += map(new.line, span)
    for (after, _, _), added in sorted(additions.items(), reverse=True):
        while added and not added[-1].strip():
            added.pop()
        if added and added[0].startswith("- ") and page.line(after).lstrip().startswith("- "):
            page = page.insert(after, added)
        elif added:
            page = add_block(page, after, added)
    return page


def _sections(page: Page) -> Iterator[tuple[tuple[str, ...], range, int]]:
    """Yield each section as the headings down to it, its lines, and the first line below its own heading."""
    blocks = page.outline.blocks
    headings = [it for it in blocks if it.shape is Shape.HEADING and not (it is blocks[0] and it.level == 1)]
    starts = [*(heading.line for heading in headings), len(page.lines) + 1]
    yield (), range(1, starts[0]), 2
    chain: list[Block] = []
    for heading, end in zip(headings, starts[1:], strict=True):
        chain = [*(outer for outer in chain if outer.level < heading.level), heading]
        yield tuple(it.raw.strip() for it in chain), range(heading.line, end), _own_lines(heading).stop


def _last_said(page: Page, lines: range) -> int:
    return next((line for line in reversed(lines) if page.line(line).strip()), lines.start - 1)
