"""The refresh: what it costs when nothing changed, and what it makes of git and of notes dated ahead."""

import shutil
import subprocess
import sys

import pytest

from morrow.features.agenda import read_agenda

CHORES = "- [ ] Oil the gate\n- [ ] Ring the vet\n- [ ] Post the parcel\n- [ ] Sweep the chimney\n- [ ] Buy salt\n"
DAILY = "memory/2026-03-10.md"
HEAVY = ("morrow.notes.items", "morrow.notes.reader", "morrow.store.writer", "filelock")


def modules_loaded(home, *arguments):
    script = (
        "import sys; from morrow.cli import main; main(standalone_mode=False); print(*sys.modules, file=sys.stderr)"
    )
    command = [sys.executable, "-c", script, "-w", home.root, "--now", home.now, *arguments]
    return subprocess.run(command, input=b"", capture_output=True, check=True).stderr.decode().split()


@pytest.mark.parametrize("command", [["agenda"], ["agenda", "--json"], ["digest"], ["boot"]], ids=" ".join)
def test_when_nothing_changed_reading_loads_no_grammar_and_no_lock(home, command):
    home.example("zh")
    home.write("memory/huge.md", b"x" * 5_000_001)
    assert set(HEAVY) <= set(modules_loaded(home, *command))
    home.run(*command)
    assert [name for name in modules_loaded(home, *command) if name.startswith(HEAVY)] == []


def test_the_boot_hook_answers_from_the_cache_until_something_changes(home):
    def boot():
        return (
            any(
                "pydantic" not in modules_loaded(home, "hook", "openclaw", "boot") and "glazier" in (said := hook())
                for _ in range(8)
            )
            and said
        )

    def hook():
        return home.run("hook", "openclaw", "boot")

    home.write("TODO.md", "- [ ] Pay the glazier 📅 2026-03-10\n- [ ] Ring the vet 📅 2026-03-10\n")
    assert "Ring the vet" in boot()
    home.run("snooze", "vet", "3d")
    assert "Ring the vet" not in hook()
    boot()
    home.write(DAILY, "The kiln is hot.\n")
    assert "The kiln is hot" in hook()
    boot()
    home.configure('language = "zh"')
    assert "摘要" in hook()


def test_a_daily_note_dated_ahead_is_read_on_the_real_clock_only(home):
    home.write("memory/2026-03-12.md", "- [ ] Collect the passport\n- [ ] Pay rent 📅 2026-03-10\n")
    assert home.items() == []
    with home.context() as ctx:
        found = [(item.text, item.status, str(item.due)) for item in read_agenda(ctx).items]
    assert found == [("Pay rent", "today", "2026-03-10"), ("Collect the passport", "soon", "2026-03-12")]
    assert home.items() == []


def test_both_sides_of_a_merge_conflict_are_read_and_it_is_a_problem(home):
    conflict = "<<<<<<< HEAD\n- [ ] Oil the gate\n=======\n- [ ] Ring the vet\n>>>>>>> other\n"
    home.write("MEMORY.md", f"## To do\n{conflict}".replace("\n", "\r\n"))
    home.write(DAILY, f"Git printed this:\n```\n{conflict}```\n")
    assert {item["text"] for item in home.items()} == {"Oil the gate", "Ring the vet"}
    assert [(it["code"], it["path"], it["line"]) for it in home.problems()] == [("conflict-markers", "MEMORY.md", 2)]


@pytest.fixture
def git(home):
    def run(*arguments):
        who = ["-c", "user.name=Owner", "-c", "user.email=owner@example.org"]
        subprocess.run(["git", *who, "-C", home.root, *arguments], check=True, capture_output=True)
        for note in home.root.rglob("*.md"):
            home._age(note)
        return [problem["code"] for problem in home.problems()]

    if not shutil.which("git"):
        pytest.skip("needs git")
    home.write(".gitignore", "DIGEST.md\n")
    home.write("TODO.md", "- [ ] Pay the glazier 📅 2026-03-11\n")
    run("init", "--initial-branch", "old")
    run("add", ".")
    run("commit", "-m", "Start")
    return run


def test_checking_out_another_branch_and_back_is_no_problem(home, git):
    git("checkout", "-b", "new")
    home.run("postpone", "glazier", "2026-03-20")
    git("add", ".")
    git("commit", "-m", "Postpone")
    for branch in ["old", "new"] * 3:
        assert git("checkout", branch) == []
    assert home.item("glazier")["postponed"] == 1


@pytest.mark.parametrize(
    ("command", "problems"),
    [
        (["stash", "--include-untracked"], []),
        (["checkout", "."], ["items-lost"]),
        (["clean", "-fd"], ["note-overwritten"]),
    ],
)
def test_a_stash_is_no_loss_but_throwing_work_away_is(home, git, command, problems):
    home.write("TODO.md", home.read("TODO.md") + CHORES)
    home.write(DAILY, "".join(f"The {thing} is green.\n" for thing in ("gate", "door", "shed", "barn", "fence")))
    home.items()
    assert git(*command) == problems


def test_an_erased_edit_is_no_problem_once_it_is_back(home):
    before = home.write("TODO.md", "- [ ] Pay the glazier 📅 2026-03-11\n").read_bytes()
    home.run("postpone", "glazier", "2026-03-20")
    after = home.read("TODO.md")
    home.write("TODO.md", before)
    assert [problem["code"] for problem in home.problems()] == ["edit-erased"]
    home.write("TODO.md", after)
    assert home.problems() == []
