import pytest


def test_an_entry_goes_where_the_workspace_keeps_them(home):
    home.example("zh")
    home.run("log", "决定改用顺丰，因为破损率太高")
    assert home.read("memory/daily/2026-05-17.md") == (
        "# 2026-05-17\n\n## 今天做的重要决定\n- 决定改用顺丰，因为破损率太高\n"
    )


def test_the_workspaces_own_headings_and_bullets_are_used(home):
    home.write(
        "memory/day/2026-03-09.md", "# 2026-03-09\n\n## 完成的工作\n* 修好了导出脚本\n\n## 发现的问题\n* 磁盘快满了\n"
    )
    home.run("log", "导入脚本报错，日志丢了一半")
    assert "## 发现的问题\n* 导入脚本报错" in home.read("memory/day/2026-03-10.md")


@pytest.mark.parametrize("name", ["followup", "Follow-up", "follow ups"])
def test_section_overrides_the_wording(home, name):
    home.run("log", "decided to oil the gate", "--section", name)
    assert home.item("gate")["due"] == "2026-03-11"


def test_today_is_the_owners_day(home):
    home.configure('timezone = "Asia/Shanghai"')
    home.now = "2026-04-11T19:53+00:00"
    home.run("log", "fixed the feed")
    assert list(home.files()) == ["memory/2026-04-12.md"]


def test_an_entry_is_not_repeated_and_can_be_undone(home):
    home.run("log", "fixed the feed")
    assert "Already in" in home.run("log", "Fixed the feed.")
    home.run("undo")
    assert home.files() == {}


@pytest.mark.parametrize("text", ["# fixed the\nfeed", "fixed the feed <!-- morrow -->", "```fixed the feed"])
def test_markup_stays_one_entry(home, text):
    home.run("log", text)
    home.run("log", "call the bank", "--section", "followup")
    assert home.read("memory/2026-03-10.md").count("\n- ") == 2
    assert home.item("bank")["status"] == "soon"


@pytest.mark.parametrize("text", [" - ", "x" * 4001])
def test_nothing_and_too_much_are_refused(home, text):
    assert "4,000" in home.run("log", text, status=1)
    assert home.files() == {}
