"""What only Windows does. `tests/wine/run` runs these on Linux."""

import json
import os
import shutil
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from morrow.files import replace_file
from morrow.store.displaced import Displaced
from morrow.store.folders import state_home
from morrow.store.held_file import hold
from morrow.system.instance import Instance
from morrow.system.managers import task_scheduler
from morrow.system.managers.manager import daemon_launch, morrow_command
from morrow.system.programs import ProgramError, run_program
from tests.e2e.process import text_of, until

pytestmark = pytest.mark.skipif(sys.platform != "win32", reason="needs Windows")

HOSTILE = '周岚 " & echo planted > planted.txt & %PATH% ^'


def test_the_state_is_in_the_scratch_home(tmp_path):
    assert state_home().is_relative_to(tmp_path)


def test_a_held_note_can_be_read_but_not_written(home, tmp_path):
    note = home.write("待办.md", "a\n")
    with hold(note, Displaced(tmp_path)) as file:
        with pytest.raises(PermissionError):
            note.open("a")
        file.write(b"b\r\n\x1a\n")
        assert note.read_bytes() == b"b\r\n\x1a\n"


def test_a_file_is_replaced_once_its_reader_lets_go(tmp_path):
    file = tmp_path / "card"
    file.write_bytes(b"old")
    threading.Timer(0.2, file.open().close).start()
    replace_file(file, b"new")
    assert file.read_bytes() == b"new"


def test_npms_launcher_is_bypassed_and_the_words_arrive_whole(tmp_path, monkeypatch):
    (tmp_path / "agent.cmd").write_text('@ECHO off\r\n"%_prog%"  "%dp0%\\node_modules\\agent.mjs" %*\r\n')
    (tmp_path / "node_modules").mkdir()
    (tmp_path / "node_modules/agent.mjs").write_text("import json, sys; print(json.dumps(sys.argv[1:]))")
    shutil.copy(getattr(sys, "_base_executable", sys.executable), tmp_path / "node.exe")  # Python stands in for Node
    monkeypatch.setenv("PYTHONHOME", sys.base_prefix)
    monkeypatch.setenv("PATH", os.pathsep.join([str(tmp_path), sys.base_prefix, os.environ["PATH"]]))
    assert json.loads(run_program(["agent", HOSTILE], 60).output) == [HOSTILE]


def test_another_batch_file_gets_no_note_text(tmp_path):
    (tmp_path / "send.bat").write_text("@echo %1\r\n")
    with pytest.raises(ProgramError, match="batch file"):
        run_program([str(tmp_path / "send.bat"), HOSTILE], 60)


def test_a_program_that_hangs_is_ended():
    with pytest.raises(ProgramError, match="did not finish"):
        run_program([sys.executable, "-c", "import time; time.sleep(600)"], 1)


def test_chinese_goes_through_paths_and_pipes_with_no_variable_set(tmp_path):
    root = tmp_path / "周岚的笔记"
    root.mkdir()
    (root / "MEMORY.md").write_text("# 记忆\n", encoding="utf-8")

    def morrow(*arguments, given=b""):
        return subprocess.run(morrow_command("-w", str(root), *arguments), input=given, capture_output=True, check=True)

    payload = json.dumps({"cwd": str(root)}, ensure_ascii=False).encode()
    morrow("track", "todo", "续签仓库租约", "--due", "today")
    assert "续签仓库租约" in morrow("agenda").stdout.decode()
    assert "续签仓库租约" in morrow("search", "-", given="仓库\n".encode()).stdout.decode()
    assert b"\r\r" not in morrow("agenda", "--ics").stdout
    assert any("续签仓库租约" in morrow("hook", "codex", "boot", given=payload).stdout.decode() for _ in range(10))


@pytest.mark.parametrize(
    ("agent", "name", "original"),
    [
        ("claude-code", ".claude/settings.json", '{\r\n  "note": "周岚"\r\n}\r\n'),
        ("codex", ".codex/config.toml", '# 周岚\r\nmodel = "m"\r\n'),
        ("openclaw", ".openclaw/openclaw.json", '{\r\n  "note": "周岚"\r\n}\r\n'),
    ],
    ids=["claude-code", "codex", "openclaw"],
)
def test_connecting_and_removing_gives_the_agents_settings_back(home, monkeypatch, agent, name, original):
    monkeypatch.setenv("PATH", sys.base_prefix)  # no real agent is started
    file = Path.home() / name
    file.parent.mkdir()
    file.write_bytes(original.encode())
    assert f"{agent} is connected" in home.run("connect", agent)
    assert b"morrow" in file.read_bytes()
    assert "already connected" in home.run("connect", agent)
    home.run("connect", agent, "--remove")
    assert file.read_bytes() == original.encode()


@pytest.mark.skipif("WINEPREFIX" not in os.environ, reason="it changes the user's Run key")
def test_without_the_right_to_make_a_task_the_run_key_starts_a_daemon_that_logs_and_stops(home, monkeypatch):
    def denied(*_):
        raise ProgramError("Access is denied")

    monkeypatch.setattr(task_scheduler, "require", denied)
    monkeypatch.setattr(task_scheduler, "answer", lambda *_: "")
    home.configure("notify.desktop = false")
    manager = task_scheduler.TaskScheduler()
    try:
        manager.install(daemon_launch(home.root, None))
        assert until(lambda: Instance(state_home()).running())
        assert "not restarted" in manager.advice()
        until(lambda: "scanned" in text_of(state_home() / "morrow.log"))
    finally:
        assert manager.uninstall()
    assert (Instance(state_home()).running(), manager.advice()) == (None, None)
