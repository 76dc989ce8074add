import io
import os
import plistlib
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import xmlschema

from morrow.errors import MorrowError
from morrow.system.managers.launchd import Launchd
from morrow.system.managers.manager import Launch, daemon_launch, morrow_command
from morrow.system.managers.systemd import Systemd
from morrow.system.managers.task_scheduler import TaskScheduler

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="launchd is not Windows's")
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
    assert kept.read_text(encoding="utf-8") == Systemd().render(launch)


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


@posix_only
def test_the_launchd_agent_runs_this_installation_with_its_settings(monkeypatch):
    monkeypatch.setenv("MORROW_LANGUAGE", "zh")
    monkeypatch.setenv("TZ", "Asia/Shanghai")
    agent = plistlib.loads(Launchd().render(daemon_launch(None, Path("/notes/R&D.toml"))).encode())
    assert agent["ProgramArguments"] == [sys.executable, "-P", "-m", "morrow", "--config", "/notes/R&D.toml", "run"]
    assert agent["EnvironmentVariables"]["MORROW_LANGUAGE"] == "zh"
    assert agent["EnvironmentVariables"]["TZ"] == "Asia/Shanghai"
    assert agent["KeepAlive"] == {"SuccessfulExit": False}


@pytest.fixture
def launchctl(tmp_path, monkeypatch):
    """Stands in for launchd. Someone is logged in unless `nobody` exists, and `loaded` is the agent's state."""
    program = tmp_path / "launchctl"
    program.write_text(f"""#!/bin/sh
cd {tmp_path}
case "$1 $2" in
  "print gui/"*/morrow) [ -e loaded ] && echo "state = running" ;;
  "print gui/"*) [ ! -e nobody ] && echo "type = login" ;;
  bootstrap*) [ ! -e loaded ] && touch loaded ;;
  bootout*) rm loaded ;;
esac
""")
    program.chmod(0o700)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    return tmp_path


@posix_only
def test_the_launchd_agent_is_installed_twice_and_removed(launchctl):
    for _ in range(2):
        Launchd().install(daemon_launch(None, None))
        assert Launchd().is_active()
    assert Launchd().uninstall()
    assert not (Launchd().is_active() or Launchd().path.exists())


@posix_only
def test_over_ssh_the_launchd_agent_waits_for_a_login(launchctl):
    (launchctl / "nobody").touch()
    with pytest.raises(MorrowError, match="starts only at the next login"):
        Launchd().install(daemon_launch(None, None))
    assert Launchd().path.exists()


def test_under_wsl_the_unit_may_start_windows_programs(monkeypatch):
    monkeypatch.setenv("WSL_DISTRO_NAME", "Debian")
    assert "AF_NETLINK AF_VSOCK" in Systemd().render(daemon_launch(None, None))


def test_the_logon_task_follows_microsofts_schema(monkeypatch):
    monkeypatch.setenv("USERNAME", "周岚")
    monkeypatch.setenv("USERDOMAIN", "R&D")
    schema = xmlschema.XMLSchema(Path(__file__).with_name("task.xsd"))
    task = schema.to_dict(io.BytesIO(TaskScheduler().task()))  # which raises an error for an invalid one
    assert task["Principals"]["Principal"]["UserId"] == "R&D\\周岚"
    assert task["Settings"]["ExecutionTimeLimit"] == "PT0S"


def test_the_logon_tasks_script_runs_morrow_with_its_variables_and_words(home, tmp_path):
    script, command = tmp_path / "service.pyw", morrow_command("-w", str(home.root / "100% 笔记 '&'"), "run")
    script.write_text(TaskScheduler().render(Launch(command, {"MORROW_SOON_DAYS": "never"})), encoding="ascii")
    assert b"soon_days" in subprocess.run([sys.executable, script], capture_output=True).stderr.lower()
    script.write_text(TaskScheduler().render(Launch(command, {})), encoding="ascii")
    assert "100% 笔记 '&'".encode() in subprocess.run([sys.executable, script], capture_output=True).stderr
