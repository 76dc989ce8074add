from datetime import date

import pytest

from morrow.notes.diary import diary_entries
from morrow.notes.text.vocabulary import load_vocabulary

VOCABULARY = load_vocabulary()


def entries(text):
    return diary_entries(f"# Memory\n{text}", vocabulary=VOCABULARY, today=date(2026, 5, 17))


def ranges(text):
    return [(entry.line - 1, entry.last - 1) for entry in entries(text)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("## 2026-05-10\n- Fixed the gate\n- Lunch with Ana\n\n## Tools\n- a saw", [(1, 3)]),
        ("## 2026-05-10 (Sunday)\nA slow day.", [(1, 2)]),
        ("### 5月10日 周日\r\n- 上午开会\r\n- 下午盘点", [(1, 3)]),
        ("**2026-05-10**\n- Fixed the gate", [(1, 2)]),
        ("## Session notes, May 10\n- Gate hinges", [(1, 2)]),
        ("## 2026-05-10: The gate\n- Painted it\n- Oiled the hinges", [(1, 3)]),
        ("## 【网站修复】页脚链接 (2026-05-10)\n### 原因\n路径有误\n```\nls\n```\n\n---\n## 别的\n- 一", [(1, 6)]),
        ("## 更新歷史\n- 2026-05-09: 新的門\n  - 兩個鉸鏈\n- 2026-05-10: 油漆", [(2, 3), (4, 4)]),
        ("## Garden\n- Beds face south\n- 05-10: planted beans", [(3, 3)]),
        ("- 今天和老王开会，聊了两小时\n- Yesterday I fixed the gate", [(1, 1), (2, 2)]),
    ],
)
def test_finds_the_account_of_a_day(text, expected):
    assert ranges(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "## Decisions\n### 2026-05-10\n- Moved to the small van",
        "**[2026-05-08] 先改分拣线**\n决定：预算先投分拣线\n理由：退货多了",
        "## 我学到了什么\n- 2026-05-10：压测救了我们",
        "## History\n- 2026-05-10: decided to sell the van",
        "## 2026-05-10\n- Ana said she prefers mornings",
        "## Deploy rules fixed (2026-05-10)\n- Tested builds only",
        "## Server (2026-05-10)\n- Installed in the loft\n- Named Otto",
        "## Important dates\n- 2020-05-10: moved in",
        "## Waiting for\n- 2026-05-10: asked Chen for the quote",
        "## Events\n- 2026-06-01: village fair\n- May 30: market",
        "## Daily notes\n- 2026-05-10: [[memory/2026-05-10]]",
        "- 3/4 of the beds are planted",
        "## Promoted From Short-Term Memory (2026-05-10)\n- 2026-05-09: fixed the gate",
        "## 2026-05-10",
        "## 2026-05-10\n- Fixed the gate\n- Never leave it open\n- [ ] Buy paint",
    ],
)
def test_keeps_what_lasts(text):
    assert ranges(text) == []
