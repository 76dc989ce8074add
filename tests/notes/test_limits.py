from hypothesis import given, settings
from hypothesis import strategies as st

from morrow.notes.markdown.outline import split_lines
from tests.notes.reading import DAILY, mentions, open_items

WORDS = """| ( ) [ ] ** ~~ ` : ： ， ✅ ❌ 📅 ⏳ 🔁 <!-- --> P0 3/18 02-30 9999-12-31 14:30 0 明天 下周 两周 前 截止
待办 等待 待 确认 状态 已催 观察 Ann due by review sent Status TODO will in days gate
hasn't also 一直没 need to asked said 说 让 call — . @ (@ @{ } 2026-03-20 [scheduled:: DEADLINE: < > 🛫 DONE Pending"""
LINES = ["\n", "\n- ", "\n  - ", "\n- [ ] ", "\n## ", "\n### ", "\n| Task | Due | Status |\n|-|-|-|\n|", "\n```", "\r"]
PIECES = [*LINES, *WORDS.split(), " ", " ", "waiting on "]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=40), st.sampled_from([DAILY, "TODO.md", "memory/projects/a.md"]))
def test_any_note_is_read_and_its_spans_lie_in_their_lines(pieces, path):
    text = "".join(pieces)
    lines = split_lines(text)
    for mention in mentions(text, path):
        assert mention.text
        assert mention.raw == lines[mention.line - 1]
        assert all(0 <= span.start <= span.end <= len(lines[span.line - 1]) for span in mention.spans.values())


def test_a_huge_line_does_not_hide_the_next():
    assert [item.text for item in open_items("- [ ] " + "*a [(" * 200_000 + "\n- [ ] Oil the gate")] == ["Oil the gate"]


def test_deep_nesting():
    assert len(open_items("".join(f"{' ' * depth}- [ ] Step {depth}\n" for depth in range(1000)))) == 1000
