from datetime import date

import pytest

from morrow.notes.paths import day_of_path, is_conflict_copy, kind_of_path, skips_folder

KINDS = {
    "memory": ["MEMORY.md"],
    "daily": ["memory/2026-03-10.md", "memory/archive/2026/20260310.md", "2026-03-10.md", "journal/2026/03/10.md"],
    "topic": ["memory/2026-03-10-task-queue-fix.md", "memory/people/ines.md"],
    "tasks": ["TODO.md", "memory/待辦清單.md", "tasks/todo.md", "memory/todo-2026-03-10.md"],
    "project": ["memory/projects/kitchen.md"],
    "handoff": ["memory/handoff-2026-03-10-1830.md"],
    "lessons": ["memory/lessons/learned.md", ".learnings/ERRORS.md"],
    "profile": ["SOUL.md", "AGENTS.md"],
    "generated": ["memory/news-2026-03-10.md", "memory/dreaming/rem/2026-03-10.md", "DREAMS.md"],
    None: ["DIGEST.md", "docs/todo.md", "projects/app/TODO.md", "TASK_TEMPLATE.md", "memory/a.txt", "skills/a/TODO.md"],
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
