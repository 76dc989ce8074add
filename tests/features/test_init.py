import pytest

from morrow.features.lessons.check import cached_lessons


@pytest.mark.parametrize(("language", "heading"), [("en", "### Waiting for"), ("zh", "### 待对方回复")])
def test_a_fresh_workspace_owes_nothing_and_is_ready_for_use(home, language, heading):
    home.root.rmdir()
    home.run("init", "--language", language)
    assert home.json("agenda", "--all") == {"items": [], "problems": []}
    with home.context() as ctx:
        assert cached_lessons(ctx, ctx.workspace.list_notes().notes) == []
    assert ("晨间摘要" in home.run("digest")) == (language == "zh")
    assert "lacks nothing" in home.run("init")

    headings = home.read("MEMORY.md").count("\n#")
    for kind, text in (("todo", "Pay the rent"), ("watch", "Shelf sales"), ("waiting", "kiln quote")):
        home.run("track", kind, text, "--due", "fri")
    assert "kiln quote" in home.read("MEMORY.md").partition(heading)[2].partition("###")[0]
    assert home.read("MEMORY.md").count("\n#") == headings
    home.run("log", "fired the kiln")
    assert "fired the kiln" in home.read("memory/daily/2026-03-10.md")

    for name, path in (
        ("daily", "daily/2026-03-09"),
        ("project", "projects/a"),
        ("handoff", "handoff-2026-03-09-1000"),
    ):
        home.write(f"memory/{path}.md", home.read(f"templates/{name}.md"))
    assert len(home.items("--all")) == 3


def test_an_existing_workspace_keeps_its_files_folders_and_language(home, tmp_path):
    home.write("memory.md", "# 记忆\n\n仓库每天早上九点开门，晚上六点关门，周末不发货。\n")
    home.write("memory/2026-03-09.md", "今天盘点了仓库里所有的包装箱，数量都对得上。\n")
    home.write(".learnings/LEARNINGS.md", "# 教训\n")
    home.write("SOUL.md", "")
    (home.root / "USER.md").symlink_to(tmp_path / "elsewhere.md")
    before = home.files()
    home.run("init")
    added = {"AGENTS.md", "templates/daily.md", "templates/project.md", "templates/handoff.md"}
    assert {path: data for path, data in home.files().items() if path not in added} == before
    assert "今天的日志 `memory/YYYY-MM-DD.md`" in home.read("AGENTS.md")
    assert ".learnings/LEARNINGS.md" in home.read("AGENTS.md")
    assert not (home.root / "memory/daily").exists()
    home.run("undo")
    assert home.files() == before
