import os
import re
from datetime import date, datetime, timedelta

import pytest

from morrow.features.publishing import publish_digest
from morrow.features.refresh import refresh
from morrow.mcp import AREAS
from morrow.system.agents import receipts_folder
from tests.service.rig import Rig


def test_the_chinese_example(home):
    home.example("zh")
    lines = home.run("digest").splitlines()
    for expected in [
        ("采购周经理", "包装箱新报价", "已等 6 天", "预计 05-15", "MEMORY.md:36", home.item("包装箱")["id"]),
        ("仓库老马", "已等 5 天", "MEMORY.md:37"),
        ("后天截止", "评审材料", "还差成本测算", "MEMORY.md:42"),
        ("1. 确认备用承运商", "memory/daily/2026-05-16.md:11"),
        ("新打包机", "05-15"),
        ("先行垫付", "MEMORY.md:28"),
        ("路由脚本重构", "60%", "split_orders.py", "memory/handoff-2026-05-16-1830.md"),
    ]:
        assert any(all(part in line for part in expected) for line in lines), expected
    assert not [line for line in lines if any(word in line for word in ("法务", "预算底稿", "证书", "牛肉面"))]


@pytest.mark.parametrize("budget", [300, 2000])
def test_200_overdue_items_fit_and_the_living_lead(home, budget):
    home.configure(f"digest_chars = {budget}")
    old = "".join(f"- [ ] Chore {number} 📅 {date(2025, 1, 1) + timedelta(number)}\n" for number in range(200))
    home.write("TODO.md", old + "- [ ] File the return 📅 2026-03-09\n- [ ] Ring the vet 📅 2026-03-10\n")
    home.run("digest", "--write")
    text = home.read("DIGEST.md")
    lines = [line for line in text.splitlines() if line[:1].isdigit() and " · " in line]
    assert len(text) <= budget
    assert "Ring the vet" in lines[0]
    assert "File the return" in lines[1]
    assert len(lines) <= 7
    assert f"{202 - len(lines)} more in `morrow agenda`." in text


def test_what_the_agent_awaits_from_its_owner_is_on_you(home):
    home.write("USER.md", "- **Name:** Noor Haddad\n\n## Family\n- Name: Caspar\n")
    waits = [("Noor", "budget"), ("user", "logo"), ("Caspar", "survey")]
    home.write("memory/2026-03-02.md", "".join(f"- Waiting on {who} to approve the {what}\n" for who, what in waits))
    home.now = "2026-03-03T09:00"
    assert [line["section"] for line in home.json("digest")["lines"]] == ["needs_you", "needs_you", "waiting"]


def test_a_different_undated_item_each_day(home):
    chores = ("Oil the gate", "Ring the vet", "Buy salt")
    saved = datetime(2026, 3, 9, 12).timestamp()
    os.utime(home.write("TODO.md", "".join(f"- [ ] {chore}\n" for chore in chores)), (saved, saved))
    shown = []
    for day in (11, 12, 13):
        home.now = f"2026-03-{day}T09:00"
        shown += [chore for chore in chores if chore in home.run("digest")]
    assert sorted(shown) == sorted(chores)


def test_the_file_is_rewritten_only_when_its_text_changes(home):
    home.example("en")
    home.run("digest", "--write")
    before = (home.root / "DIGEST.md").stat()
    home.now = "2026-09-16T16:45"
    home.write("memory/2026-09-16.md", "- Tidied the studio\n")
    home.run("digest", "--write")
    after = (home.root / "DIGEST.md").stat()
    assert (after.st_ino, after.st_mtime_ns) == (before.st_ino, before.st_mtime_ns)
    assert "DIGEST.md" not in {item["path"] for item in home.items()}


def test_someone_elses_digest_is_never_replaced(home):
    home.write("DIGEST.md", "# My reading digest\n")
    assert "not morrow's" in home.run("digest", "--write", status=1)
    assert home.read("DIGEST.md") == "# My reading digest\n"


def test_two_machines_do_not_take_turns(home, monkeypatch, tmp_path):
    def scan(language):
        monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / language))
        monkeypatch.setenv("MORROW_LANGUAGE", language)
        with home.context() as ctx:
            return publish_digest(ctx, refresh(ctx))

    home.example("en")
    assert [scan(language) for language in ("en", "zh") * 3] == [True, True, False, False, False, False]
    home.replace("MEMORY.md", "[ ] Renew", "[x] Renew")
    assert scan("en")


def test_connected_tools_are_named_to_the_agent_only(home):
    home.example("en")
    assert "update_item" not in home.run("digest")
    receipts_folder().mkdir(parents=True)
    (receipts_folder() / "openclaw.json").write_text("{}")
    named = re.search(r"connected: (.*) and more", home.run("digest"))[1].split(", ")
    assert set(named) < {tool.function.__name__ for area in AREAS for tool in area.TOOLS}
    (morning,) = Rig(home).at(home.now)
    assert "update_item" not in morning.body


def test_a_failing_footer_line_is_named_and_silences_nothing(home, monkeypatch):
    def broken(_ctx, _snapshot):
        raise IndexError

    home.example("en")
    monkeypatch.setattr("morrow.features.publishing.UPKEEP", [broken])
    digest = home.run("digest")
    assert "broken failed with IndexError" in digest
    assert "sponsor contract" in digest
