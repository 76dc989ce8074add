import pytest

from morrow.notes.markdown.markup import plain
from morrow.notes.markdown.outline import read_outline, split_lines


def shapes(text):
    return [(block.shape.value, block.plain) for block in read_outline(text).blocks]


def test_lines_split_only_at_line_ends():
    assert split_lines("a\r\nb\rc\x0cd\u2028e\n") == ["a", "b", "c\x0cd\u2028e"]


def test_loose_markdown_is_read_as_it_was_meant():
    assert shapes("##待办\n-交费\n1、取件\n**下一步：**\n• [ ] 寄信") == [
        ("heading", "待办"),
        ("entry", "交费"),
        ("entry", "取件"),
        ("label", "下一步："),
        ("entry", "寄信"),
    ]


def test_blocks_know_their_extent_and_headings():
    outline = read_outline("Day\n===\n**Yard:**\n1. Gate\n  - oil\n  more\n2. Fence\n\nAfter")
    _, _, gate, oil, more, fence, after = outline.blocks
    assert (gate.line, gate.last, gate.children, gate.headings) == (4, 6, [oil, more], ("Day", "Yard"))
    assert (fence.list_line, after.headings) == (4, ("Day",))
    assert outline.lines[gate.line - 1 : gate.last] == ["1. Gate", "  - oil", "  more"]


def test_a_table_straight_after_a_bullet_has_cells_with_positions():
    row = read_outline("- a\n| Task | Due |\n|--|--|\n| 交费 | 3/4 |").blocks[-1]
    assert [cell.text for cell in row.header] == ["Task", "Due"]
    assert [row.raw[cell.start : cell.end] for cell in row.cells] == ["交费", "3/4"]


@pytest.mark.parametrize(
    "hidden",
    [
        "---\ntags:\n  - a\n---",
        "```\n- a\n```",
        "  ~~~sh\n# a\n  ~~~",
        "```\n- never closed",
        "<!--\n- a\n-->",
        "<!-- openclaw-memory-promotion:k -->\n- a [score=0.9]",
    ],
)
def test_what_is_left_out(hidden):
    assert shapes(f"{hidden}\n\n## Kept") == [("heading", "Kept")]


def test_rules_in_mid_note_are_not_front_matter():
    assert shapes("# A\n\n---\nkey: value\n\n---\n") == [("heading", "A"), ("text", "key: value")]


def test_marks_inside_code_are_no_emphasis():
    assert plain("**Never** run `rm **/*.md` here") == "Never run rm **/*.md here"
