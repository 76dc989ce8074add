"""Says which lines of a note are read at all."""

from morrow.notes.markdown.markup import AUDIT_MARK
from morrow.notes.markdown.outline import Block

LONGEST_LINE = 2000  # a longer line is pasted data, not a commitment


def is_audit_line(block: Block) -> bool:
    return block.raw.rstrip().endswith(AUDIT_MARK)


def is_readable(block: Block) -> bool:
    return len(block.visible) <= LONGEST_LINE and not is_audit_line(block)
