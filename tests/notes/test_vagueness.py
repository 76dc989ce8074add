import pytest

from morrow.notes.text.vocabulary import load_vocabulary
from morrow.notes.vagueness import is_vague_status, is_vague_step

VOCABULARY = load_vocabulary()


@pytest.mark.parametrize(
    ("judge", "vague", "telling"),
    [
        (
            is_vague_step,
            "后续再优化一下|继续推进项目|Work on it more",
            "继续优化路由脚本|Review PR 12|Follow up with Dana",
        ),
        (
            is_vague_status,
            "正在推进|目前一切顺利，继续推进|All is well|🟢 On track",
            "进行中|On track for June|Blocked",
        ),
    ],
)
def test_a_line_is_vague_when_it_would_fit_any_task(judge, vague, telling):
    assert [text for text in f"{vague}|{telling}".split("|") if judge(text, VOCABULARY)] == vague.split("|")
