"""Which files are read: vaults, `projects/`, and what MEMORY.md links to."""

import json

import pytest

TASK = "- [ ] Order the bulbs 📅 2026-03-09\n"


def read_places(home, paths):
    """Give each note a task of its own, and return the notes whose task is on the agenda."""
    for number, path in enumerate(paths):
        home.write(path, f"- [ ] Order batch {number + 100} 📅 2026-03-{number + 10}\n")
    return {item["path"] for item in home.items("--all")}


def test_an_obsidian_vault_is_read_whole_without_its_templates(home):
    home.write(".obsidian/templates.json", json.dumps({"folder": "Meta/Blanks/"}))
    home.write(".obsidian/daily-notes.json", json.dumps({"template": "Meta/Day"}))
    home.write(".obsidian/plugins/templater-obsidian/data.json", "{not json")
    home.configure('exclude = ["Private"]')
    notes = {"Garden.md", "Areas/Build/Shed.md", "Notes/Weekly report.md", "Meta/Blanks old/a.md"}
    others = ["Meta/Blanks/a.md", "Meta/Day.md", "Templates/a.md", ".trash/a.md", "skills/a/b.md", "Private/a.md"]
    assert read_places(home, [*notes, *others]) == notes


def test_a_logseq_graph_is_read_without_its_backups(home):
    home.write("logseq/config.edn", '{;; :hidden ["pages"]\n :hidden ["/old" "pages/b.md"]}')
    notes = {"pages/Garden.md", "journals/2026_03_09.md"}
    assert read_places(home, [*notes, "logseq/bak/pages/Garden.md", "old/a.md", "pages/b.md"]) == notes


def test_projects_are_read_unless_they_are_code(home):
    home.write("projects/app/package.json", "{}")
    notes = {"projects/garden.md", "projects/shed/plan.md"}
    assert read_places(home, [*notes, "projects/app/TODO.md", "projects/shed/docs/api.md"]) == notes


def test_notes_that_memory_links_to_are_read_while_it_does(home, tmp_path):
    (tmp_path / "beyond.md").write_text(TASK)
    links = (
        "[a](permit.md) [b](./docs/hive%20plan.md#top) [[Van|the van]] `ops/till.md` [c](../beyond.md) `skills/a.md`"
    )
    home.write("MEMORY.md", f"# Index\n{links}\n")
    notes = {"permit.md", "docs/hive plan.md", "things/van.md", "ops/till.md"}
    assert read_places(home, [*notes, "docs/other.md", "docs/permit.md", "skills/a.md"]) == notes
    home.write("MEMORY.md", "# Index\n[a](permit.md)\n")
    assert [item["path"] for item in home.items()] == ["permit.md"]
    assert home.problems() == []


@pytest.mark.parametrize(
    ("file", "text", "daily"),
    [
        (
            ".obsidian/daily-notes.json",
            '{"folder": "My days", "format": "YYYY/MM-MMM/DD-ddd"}',
            "My days/2026/03-Mar/10-Tue.md",
        ),
        (".obsidian/daily-notes.json", '{"folder": "../out"}', "memory/2026-03-10.md"),
        (".obsidian/daily-notes.json", '{"format": "DD.MM.YY"}', "memory/2026-03-10.md"),
        ("logseq/config.edn", "{}", "journals/2026_03_10.md"),
    ],
)
def test_the_first_daily_note_goes_where_the_app_keeps_them(home, file, text, daily):
    home.write(file, text)
    home.run("log", "fixed the pump")
    home.run("log", "fixed the gate")
    assert "pump" in home.read(daily) and "gate" in home.read(daily)


def test_beyond_the_limit_the_oldest_notes_are_left_out_and_that_is_said(home, monkeypatch):
    monkeypatch.setattr("morrow.store.workspace.MAX_NOTES", 2)
    kept = {"TODO.md", "memory/2026-03-09.md"}
    assert read_places(home, [*kept, "memory/2026-03-07.md", "memory/2026-03-08.md"]) == kept
    assert [(found["code"], found["path"]) for found in home.problems()] == [("too-many-files", "memory/2026-03-08.md")]
