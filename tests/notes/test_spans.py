"""What an edit does with a mention's spans is read back as the same item."""

from datetime import date

import pytest

from morrow.model import Mark
from tests.notes.reading import DAILY, commitments

TABLE = "| Task | Due | Status |\n|---|---|---|\n"
FORMS = [
    (DAILY, "- [ ] Oil the gate"),
    (DAILY, "- [ ] Oil the gate 🔼 🔁 every week 📅 2026-03-20 #yard ^a1"),
    (DAILY, "## Next steps\n1. **Oil the gate** by Friday."),
    (DAILY, "## 待办\n- 给大门上油（截止 3月18日）"),
    (DAILY, "## 明天需要跟进的事\n- 给大门上油"),
    (DAILY, "## Pending\n- Oil the gate\n  - Due: Mar 18"),
    (DAILY, "- Posted the form, waiting on Ines for the receipt"),
    (DAILY, "Still waiting on Ines for the receipt."),
    (DAILY, "- 表格已寄出，等周岚回复"),
    (DAILY, "- **TODO:** Oil the gate"),
    (DAILY, "- 软管开裂，待更换"),
    (DAILY, "- Gate repair still pending"),
    (DAILY, "- Need to oil the gate"),
    (DAILY, "- Tax return is due April 15"),
    (DAILY, "- 明天要交报销单"),
    (DAILY, "- Monitoring egg counts until Mar 24"),
    (DAILY, "## Fence permit\n- **Status:** Waiting for council approval"),
    (DAILY, "## 大门维修（待处理）\n铰链生锈了"),
    ("TODO.md", "## 待处理\n### 1. 续签租约 ⏰ 2026-03-19 截止\n**说明**：涨价了"),
    ("TODO.md", "## 待处理\n### 1. 续签租约\n**状态**：等待孟青提供合同"),
    ("TODO.md", TABLE + "| Oil the gate | 3/20 | In progress |"),
    ("TODO.md", TABLE + "| Oil the gate |  | Waiting on Ines |"),
    ("MEMORY.md", "### 待对方回复\n- [法务] 合同意见 | 发出：03-05 | 预计：03-20"),
    ("MEMORY.md", "### 待对方回复\n- [法务] 合同意见，发出时间：03-09，预计本周回复，尚未收到"),
    ("MEMORY.md", "### 待我处理\n- 预算底稿 | 截止：03-25 | 状态：未开始"),
    ("MEMORY.md", "### 待我处理\n- 和小林的一对一：尚未安排"),
    ("MEMORY.md", "### 待观察\n- 故障率 | 开始观察：03-01 | 观察周期：两周"),
    ("MEMORY.md", "### 待观察\n- 小林的工作量：持续观察，上周正常"),
    ("MEMORY.md", "## 关键共识\n- 退货由仓库垫付\n  达成时间：2026-02-20\n  有效期/回顾时间：2026-03-20"),
    ("memory/projects/a.md", "# 项目：分拣线\n## 基本信息\n启动时间：2026-02-01 目标：降低错分 截止：2026-06-30"),
    ("memory/projects/a.md", "# Project: Kitchen\n## Basics\nDue: 2026-06-30\nOwner: me"),
]


def only(path, text):
    (mention,) = commitments(text, path)
    return mention


def put(text, span, words):
    lines = text.split("\n")
    line = lines[span.line - 1]
    lines[span.line - 1] = line[: span.start] + words + line[span.end :]
    return "\n".join(lines)


def at(text, span):
    return text.split("\n")[span.line - 1][span.start : span.end]


@pytest.mark.parametrize(("sign", "mark"), [(" ✅", Mark.DONE), (" ✅ 2026-03-10", Mark.DONE), (" ❌", Mark.DROPPED)])
@pytest.mark.parametrize(("path", "text"), FORMS)
def test_a_sign_at_the_tail_closes_it(path, text, sign, mark):
    before = only(path, text)
    after = only(path, put(text, before.spans["tail"], sign))
    assert (before.mark, after.mark, after.text) == (Mark.OPEN, mark, before.text)


@pytest.mark.parametrize(("path", "text"), FORMS)
def test_striking_the_body_closes_it(path, text):
    before = only(path, text)
    body = before.spans["body"]
    after = only(path, put(text, body, f"~~{at(text, body)}~~"))
    assert (after.mark, after.text) == (Mark.DONE, before.text)


@pytest.mark.parametrize("field", [" (due 2026-05-20)", "（截止 05-20）", " | 预计：05-20"])
@pytest.mark.parametrize(("path", "text"), FORMS)
def test_it_takes_a_new_date(path, text, field):
    before = only(path, text)
    own = before.spans.get("due_cell") or (None if before.soft else before.spans.get("due"))
    after = only(path, put(text, own, "2026-05-20") if own else put(text, before.spans["tail"], field))
    assert (after.due, after.text, after.kind) == (date(2026, 5, 20), before.text, before.kind)


def test_spans_point_at_the_fields():
    text = "- [/] P1 Draft the report, due Mar 18 at 2:30pm | Status: half way #work"
    spans = only(DAILY, text).spans
    assert {name: at(text, spans[name]) for name in ("box", "due", "due_time")} == {
        "box": "/",
        "due": "Mar 18",
        "due_time": "2:30pm",
    }
    assert at(text, spans["status"]).startswith("half way")
    assert text[spans["tail"].start :] == " #work"
