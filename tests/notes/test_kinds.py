from datetime import date

import pytest

from morrow.notes.paths import daily_path, day_of_path, is_conflict_copy, kind_of_path, pattern_of_daily, skips_folder

KINDS = {
    "memory": ["MEMORY.md"],
    "daily": ["memory/2026-03-10.md", "memory/archive/2026/20260310.md", "2026-03-10.md", "journal/2026/03/10.md"],
    "topic": ["memory/2026-03-10-task-queue-fix.md", "memory/people/ines.md"],
    "tasks": ["TODO.md", "memory/待辦清單.md", "tasks/todo.md", "memory/todo-2026-03-10.md"],
    "project": ["memory/projects/kitchen.md", "Projects/Garden.md"],
    "handoff": ["memory/handoff-2026-03-10-1830.md"],
    "lessons": ["memory/lessons/learned.md", ".learnings/ERRORS.md"],
    "profile": ["SOUL.md", "AGENTS.md"],
    "generated": ["memory/news-2026-03-10.md", "memory/dreaming/rem/2026-03-10.md", "DREAMS.md"],
    None: ["DIGEST.md", "docs/todo.md", "projects/a/b/c.md", "TASK_TEMPLATE.md", "memory/a.txt", "skills/a/TODO.md"],
}


@pytest.mark.parametrize(("kind", "path"), [(kind, path) for kind, paths in KINDS.items() for path in paths])
def test_kind_of_path(kind, path):
    assert kind_of_path(path) == kind


def test_other_peoples_folders_are_skipped():
    assert all(map(skips_folder, ["skills", "a/node_modules", ".git", "tax_env", ".venv"]))
    assert not any(map(skips_folder, ["memory", "memory/archive", ".learnings"]))


def test_day_of_path():
    assert day_of_path("memory/2026年3月9日.md") == day_of_path("memory/call-2026_03_09.md") == date(2026, 3, 9)
    assert day_of_path("memory/2026-02-30.md") is day_of_path("memory/2026-03.md") is None


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("2026-03-10.sync-conflict-20260310-101500-ABCDEFG.md", True),
        ("MEMORY (Ana's conflicted copy 2026-03-10).md", True),
        ("2026-03-10_conflict-20260310-101500.md", True),
        ("2026-03-10 2.md", True),
        ("2026-03-10 (冲突 2026-03-10 10.15).md", True),
        ("2026-03-10-conflict-resolution.md", False),
        ("2026-03-10.md", False),
    ],
)
def test_conflict_copies(name, expected):
    assert is_conflict_copy(f"memory/{name}") is expected


@pytest.mark.parametrize(
    ("path", "day", "later"),
    [
        ("memory/2026-03-03.md", "03-03", "memory/2027-04-02.md"),
        ("memory/20260303.md", "03-03", "memory/20270402.md"),
        ("memory/2026/202603/20260327.md", "03-27", "memory/2027/202704/20270402.md"),
        ("memory/2026-03/2026-03-03.md", "03-03", "memory/2027-04/2027-04-02.md"),
        ("journal/2026/03/03.md", "03-03", "journal/2027/04/02.md"),
        ("journals/2026_11_11.md", "11-11", "journals/2027_04_02.md"),
        ("journal/2026/03-Mar/27-Fri.md", "03-27", "journal/2027/04-Apr/02-Fri.md"),
        ("journal/2026/05-May/05-Tue.md", "05-05", "journal/2027/04-Apr/02-Fri.md"),
        ("journal/2026/March/3.md", "03-03", "journal/2027/April/2.md"),
        ("journal/2026/03-March/2026-03-26-Thursday.md", "03-26", "journal/2027/04-April/2027-04-02-Friday.md"),
        ("journals/Mar 27th, 2026.md", "03-27", "journals/Apr 2nd, 2027.md"),
        ("daily/Thursday, March 5, 2026.md", "03-05", "daily/Friday, April 2, 2027.md"),
        ("daily/05 March 2026.md", "03-05", "daily/02 April 2027.md"),
        ("日记/2026年3月9日.md", "03-09", "日记/2027年4月2日.md"),
        ("日记/2026年/3月/9日.md", "03-09", "日记/2027年/4月/2日.md"),
        ("日记/2026-03-09 周一.md", "03-09", "日记/2027-04-02 周五.md"),
    ],
)
def test_a_daily_note_is_read_by_its_name_and_the_next_is_named_alike(path, day, later):
    assert (kind_of_path(path), day_of_path(path)) == ("daily", date.fromisoformat(f"2026-{day}"))
    assert daily_path(pattern_of_daily(path, day_of_path(path)), date(2027, 4, 2)) == later
