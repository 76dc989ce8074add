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


def test_finishing_what_the_note_lists_is_news(home):
    home.write("memory/2026-03-10.md", "## Next steps\n- [ ] Deploy billing v2\n")
    home.run("log", "Deploy billing v2 ✅")
    assert "- Deploy billing v2 ✅" in home.read("memory/2026-03-10.md")


def test_a_pasted_bullet_and_a_command_stay_as_they_are(home):
    home.run("log", "- fixed it with `ps aux | grep x` and `printf 5%%`")
    assert "\n- fixed it with `ps aux | grep x` and `printf 5%%`\n" in home.read("memory/2026-03-10.md")


def test_a_new_note_is_as_private_as_memory(home):
    home.write("MEMORY.md", "# Memory\n").chmod(0o600)
    home.run("log", "fixed the feed")
    assert (home.root / "memory/2026-03-10.md").stat().st_mode & 0o777 == 0o600
