import os
import plistlib
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from morrow.system.managers.launchd import Launchd
from morrow.system.managers.manager import Launch, daemon_launch
from morrow.system.managers.systemd import Systemd

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="systemd is Linux's")


@pytest.fixture
def systemctl(tmp_path, monkeypatch):
    """Stands in for systemd, keeps the calls, and fails once `broken` exists."""
    folder = tmp_path / "bin"
    folder.mkdir()
    for name in ("systemctl", "loginctl"):
        fail = f'[ -e {folder}/broken ] && echo "Failed to connect to bus" >&2 && exit 1'
        (folder / name).write_text(f'#!/bin/sh\n{fail}\necho "$@" >> {folder}/{name}.calls\n')
        (folder / name).chmod(0o700)
    monkeypatch.setenv("PATH", f"{folder}{os.pathsep}{os.environ['PATH']}")
    return folder


def test_the_unit_in_the_repository_is_what_install_writes():
    kept = Path(__file__).parents[2] / "systemd" / "morrow.service"
    launch = Launch(["/usr/bin/python3", "-P", "-m", "morrow", "run"], {"PATH": "/usr/local/bin:/usr/bin:/bin"})
    assert kept.read_text() == Systemd().render(launch)


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="needs systemd-analyze")
def test_systemd_accepts_the_unit_whatever_the_folder_is_called(tmp_path):
    unit = tmp_path / "morrow.service"
    unit.write_text(Systemd().render(daemon_launch(Path('/notes/my "100%" $HOME 笔记'), None)))
    assert r'--workspace "/notes/my \"100%%\" $$HOME 笔记" run' in unit.read_text()
    command = ["systemd-analyze", "--user", "verify", "--recursive-errors=no", str(unit)]
    result = subprocess.run(
        command, capture_output=True, text=True, env=os.environ | {"XDG_RUNTIME_DIR": str(tmp_path)}
    )
    assert result.returncode == 0
    assert "morrow.service" not in result.stderr


@linux_only
def test_install_and_uninstall(home, systemctl):
    assert "loginctl enable-linger" in home.run("service", "install")
    assert f"--workspace {home.root} run" in Systemd().path.read_text()
    assert "--user enable morrow.service\n--user restart morrow.service" in (systemctl / "systemctl.calls").read_text()
    assert "but not running" in home.run("service", "status", status=1)
    home.run("service", "uninstall")
    assert "--user disable --now morrow.service" in (systemctl / "systemctl.calls").read_text()
    assert not Systemd().path.exists()
    assert "not installed" in home.run("service", "uninstall")


@linux_only
def test_without_a_user_manager_install_says_why_and_uninstall_still_cleans_up(home, systemctl):
    (systemctl / "broken").touch()
    assert "Failed to connect to bus" in home.run("service", "install", status=1)
    home.run("service", "uninstall")
    assert not Systemd().path.exists()


def test_the_launchd_agent_runs_this_installation_with_its_settings(monkeypatch):
    monkeypatch.setenv("MORROW_LANGUAGE", "zh")
    monkeypatch.setenv("TZ", "Asia/Shanghai")
    agent = plistlib.loads(Launchd().render(daemon_launch(None, Path("/notes/R&D.toml"))).encode())
    assert agent["ProgramArguments"] == [sys.executable, "-P", "-m", "morrow", "--config", "/notes/R&D.toml", "run"]
    assert agent["EnvironmentVariables"]["MORROW_LANGUAGE"] == "zh"
    assert agent["EnvironmentVariables"]["TZ"] == "Asia/Shanghai"
    assert agent["KeepAlive"] == {"SuccessfulExit": False}
