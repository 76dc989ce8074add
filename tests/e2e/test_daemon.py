import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import time

import pytest

from morrow.store.cache import PACKAGE
from morrow.store.folders import state_home
from morrow.system.instance import Instance
from morrow.system.managers.manager import morrow_command
from tests.e2e.process import PATIENCE, daemon, text_of, until

MEMORY = "## To do\n- [ ] Pay the glazier 📅 2026-03-12\n"
RECEIVER = "import sys, time; file = open(sys.argv[1], 'a'); print(sys.argv[2], file=file, flush=True); "
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs what only POSIX has")
FRIDAY = ("--now", "2026-03-13T09:00")


@pytest.fixture
def received(tmp_path):
    return tmp_path / "received"


@pytest.fixture
def configure(home, received):
    def write(more="", script="", workspaces=(home.root,)):
        command = json.dumps([sys.executable, "-c", RECEIVER + script, str(received), "{job}", "{body}"])
        folders = json.dumps([str(folder) for folder in workspaces])
        home.configure(f"workspaces = {folders}\nnotify.desktop = false\nnotify.command = {command}\n{more}")

    home.write("MEMORY.md", MEMORY)
    write()
    return write


def digest_says(root, words):
    return until(lambda: words in text_of(root / "DIGEST.md"))


def test_all_four_jobs_fire_and_the_log_holds_no_note_text(home, tmp_path, configure, received):
    configure('schedule = { evening = "09:00:03", weekly = "fri 09:00:04" }')
    with daemon(tmp_path, *FRIDAY) as process:
        until(lambda: text_of(received))
        home.write("MEMORY.md", f"{MEMORY}- [ ] Return the ladder 📅 2026-03-13\n")
        until(lambda: len(text_of(received).split()) == 4)
    assert sorted(text_of(received).split()) == ["evening", "morning", "scan", "weekly"]
    assert process.popen.returncode == 0
    assert process.events("stopped")
    assert "glazier" not in text_of(process.log)


def test_the_digest_follows_every_kind_of_save_and_reading_sets_off_nothing(home, tmp_path, configure):
    with daemon(tmp_path, *FRIDAY) as process:
        digest_says(home.root, "glazier")
        (home.root / "MEMORY.md").write_text(f"{MEMORY}- [ ] Return the ladder 📅 2026-03-13\n", "utf-8")
        digest_says(home.root, "ladder")
        (home.root / "draft").write_text(f"{MEMORY}- [ ] Order the shutters 📅 2026-03-13\n", "utf-8")
        (home.root / "draft").replace(home.root / "MEMORY.md")
        digest_says(home.root, "shutters")
        home.write("memory/daily/2026-03-13.md", "- [ ] Ring the council 📅 2026-03-13\n")
        digest_says(home.root, "council")
        (home.root / "DIGEST.md").unlink()
        digest_says(home.root, "council")

        time.sleep(1)
        scans, written = len(process.events("scanned")), (home.root / "DIGEST.md").stat().st_mtime_ns
        assert home.files()
        time.sleep(1)
        assert (len(process.events("scanned")), (home.root / "DIGEST.md").stat().st_mtime_ns) == (scans, written)


def test_settings_are_reloaded_and_a_broken_file_keeps_the_old_ones(home, tmp_path, configure):
    second = shutil.copytree(home.root, tmp_path / "second")
    with daemon(tmp_path, *FRIDAY) as process:
        digest_says(home.root, "Friday")
        configure('language = "zh"', workspaces=[home.root, second])
        digest_says(home.root, "周五")
        digest_says(second, "周五")
        configure('language = "klingon"')
        digest_says(second, "设置文件有误")
        assert "周五" in home.read("DIGEST.md")
        assert "The setting language is wrong" in process.events("settings_rejected")[0]["error"]
        configure()
        digest_says(home.root, "Friday")
        assert "morrow doctor" not in home.read("DIGEST.md")


def test_a_workspace_that_vanishes_and_returns_is_picked_up_again(home, tmp_path, configure):
    with daemon(tmp_path, *FRIDAY) as process:
        digest_says(home.root, "glazier")
        shutil.rmtree(home.root)
        until(lambda: process.events("workspace_failed"))
        home.write("MEMORY.md", f"{MEMORY}- [ ] Return the ladder 📅 2026-03-13\n")
        digest_says(home.root, "ladder")
        home.replace("MEMORY.md", "ladder", "ladder and trestles")
        digest_says(home.root, "trestles")


def test_one_instance_runs_at_a_time_and_a_killed_one_leaves_no_lock(home, tmp_path, configure, received):
    with daemon(tmp_path, *FRIDAY) as process:
        until(lambda: process.events("notified"))
        second = subprocess.run(morrow_command("run"), capture_output=True, text=True, timeout=PATIENCE)
        assert second.returncode == 1
        assert f"already running as process {process.popen.pid}" in second.stderr
        assert str(process.popen.pid) in home.run("service", "status")
        process.popen.kill()
    assert "not running" in home.run("service", "status", status=1)
    with daemon(tmp_path, *FRIDAY) as process:
        assert until(lambda: process.events("scanned"))[0]["posted"] == []
    assert text_of(received) == "morning\n"


def test_a_hung_route_blocks_neither_the_digest_nor_the_shutdown(home, tmp_path, configure, received):
    configure(script="print(ascii(sys.argv[3]), file=sys.stderr, flush=True); time.sleep(600)")
    with daemon(tmp_path, *FRIDAY) as process:
        until(lambda: text_of(received))
        home.replace("MEMORY.md", "glazier", "glazier in full")
        digest_says(home.root, "in full")
    assert process.popen.returncode == 0
    assert process.events("route_failed")
    assert "glazier" not in text_of(process.log)


@posix_only
def test_systemd_hears_of_readiness_life_and_stopping(tmp_path, configure, monkeypatch):
    monkeypatch.chdir(tmp_path)  # a socket's path has to be short
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind("notify")
        systemd.settimeout(PATIENCE)
        with daemon(tmp_path, NOTIFY_SOCKET="notify", WATCHDOG_USEC="600000"):
            until(lambda: systemd.recv(64) == b"READY=1")
            assert [systemd.recv(64) for _ in range(2)] == [b"WATCHDOG=1"] * 2
        until(lambda: systemd.recv(64) == b"STOPPING=1")


def test_a_mistyped_workspace_is_refused(tmp_path):
    result = subprocess.run(morrow_command("-w", str(tmp_path / "typo"), "run"), capture_output=True, timeout=PATIENCE)
    assert result.returncode == 1
    assert b"There is no workspace" in result.stderr


@pytest.mark.parametrize("harm", ["upgraded", pytest.param("moved", marks=posix_only)])
def test_it_exits_with_a_failure_when_its_code_is_changed_under_it(home, tmp_path, configure, harm):
    package = shutil.copytree(PACKAGE, tmp_path / "installed/morrow")
    with daemon(tmp_path, *FRIDAY, PYTHONPATH=str(package.parent)) as process:
        digest_says(home.root, "glazier")
        if harm == "moved":
            package.parent.rename(tmp_path / "elsewhere")
        else:
            (package / "__init__.py").write_text('"""A later version."""\n')
        home.replace("MEMORY.md", "glazier", "glazier in full")
        assert process.popen.wait(PATIENCE) == 1
    assert "upgraded, moved or removed" in process.events("stopping")[0]["error"]


@posix_only
def test_it_stays_the_only_daemon_when_its_state_folder_is_deleted(home, tmp_path, configure):
    with daemon(tmp_path, *FRIDAY) as process:
        until(lambda: process.events("notified"))
        state_home().rename(tmp_path / "deleted")
        assert until(lambda: (found := Instance(state_home()).running()) and found.pid) == process.popen.pid
        second = subprocess.run(morrow_command("run"), capture_output=True, text=True, timeout=PATIENCE)
        assert "already running" in second.stderr


@posix_only
def test_it_goes_on_reminding_while_a_command_is_suspended_in_a_scan(home, tmp_path, configure, received):
    home.items()
    home.write("memory/2026-03-12.md", "- [ ] Return the ladder\n")
    suspending = (
        "import os, signal; from morrow.cli import main; from morrow.features.refresh import scan; "
        "scan.read_note = lambda *_, **__: os.kill(os.getpid(), signal.SIGSTOP); main()"
    )
    with subprocess.Popen([sys.executable, "-c", suspending, *FRIDAY, "agenda"]) as command:
        try:
            assert os.WSTOPSIG(os.waitpid(command.pid, os.WUNTRACED)[1]) == signal.SIGSTOP
            with daemon(tmp_path, *FRIDAY) as process:
                until(lambda: "morning" in text_of(received))
            assert process.popen.returncode == 0
        finally:
            command.kill()


def test_a_slow_model_does_not_delay_the_digest(home, tmp_path, configure, received):
    asked = tmp_path / "asked"
    model = json.dumps([sys.executable, "-c", "import sys, time; open(sys.argv[1], 'w'); time.sleep(20)", str(asked)])
    configure(f"assistant = {{ review = true, command = {model} }}")
    home.write("memory/2026-03-12.md", "- Asked Noor for the plans of the shed\n")
    with daemon(tmp_path, *FRIDAY) as process:
        until(asked.exists)
        until(lambda: "morning" in text_of(received))
        assert not process.events("reviewed") + process.events("review_failed")
    assert process.popen.returncode == 0
