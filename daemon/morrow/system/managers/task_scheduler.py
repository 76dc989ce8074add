"""A logon task, on Windows. Where a policy forbids tasks, the user's Run key starts the daemon instead."""

import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from xml.sax.saxutils import escape

from morrow.platform import user_folder
from morrow.system.instance import Instance
from morrow.system.managers.manager import Launch, Manager, answer, require
from morrow.system.programs import ProgramError
from morrow.translation import tr

NAME = "morrow"
STOP_SECONDS = 30
_RUN_KEY = r"Software\Microsoft\Windows\CurrentVersion\Run"

# A task cannot set variables, so it runs this script. No shell reads any of it.
_SCRIPT = """\
# Written by `morrow service install`.
import os, sys
os.environ.update({environment!a})
sys.argv[1:] = {arguments!a}
from morrow.__main__ import main
main()
"""

# Windows restarts only a task that failed to start. The second trigger brings back a daemon that has exited.
_TASK = """\
<?xml version="1.0" encoding="UTF-16"?>
<Task version="1.3" xmlns="http://schemas.microsoft.com/windows/2004/02/mit/task">
  <RegistrationInfo>
    <Description>morrow: reminders and a digest from your agent's notes</Description>
  </RegistrationInfo>
  <Triggers>
    <LogonTrigger><UserId>{user}</UserId></LogonTrigger>
    <TimeTrigger>
      <StartBoundary>2020-01-01T00:00:00</StartBoundary>
      <Repetition><Interval>PT5M</Interval></Repetition>
    </TimeTrigger>
  </Triggers>
  <Principals>
    <Principal id="Owner">
      <UserId>{user}</UserId>
      <LogonType>InteractiveToken</LogonType>
      <RunLevel>LeastPrivilege</RunLevel>
    </Principal>
  </Principals>
  <Settings>
    <MultipleInstancesPolicy>IgnoreNew</MultipleInstancesPolicy>
    <DisallowStartIfOnBatteries>false</DisallowStartIfOnBatteries>
    <StopIfGoingOnBatteries>false</StopIfGoingOnBatteries>
    <ExecutionTimeLimit>PT0S</ExecutionTimeLimit>
    <RestartOnFailure><Interval>PT1M</Interval><Count>3</Count></RestartOnFailure>
  </Settings>
  <Actions Context="Owner">
    <Exec>
      <Command>{program}</Command>
      <Arguments>{arguments}</Arguments>
    </Exec>
  </Actions>
</Task>
"""


class TaskScheduler(Manager):
    def __init__(self) -> None:
        folder = user_folder("state")
        self.path = folder / "service.pyw"
        self.logs = f'notepad "{folder / "morrow.log"}"'
        self._instance = Instance(folder)
        self._command = [str(Path(sys.executable).with_name("pythonw.exe")), "-P", str(self.path)]  # it has no window

    def render(self, launch: Launch) -> str:
        arguments = list(launch.command[launch.command.index("-m") + 2 :])
        return _SCRIPT.format(environment=dict(launch.environment), arguments=arguments)

    def task(self) -> bytes:
        """Return the task's XML, in the UTF-16 that `schtasks` wants."""
        user = "\\".join(filter(None, [os.environ.get("USERDOMAIN"), os.environ.get("USERNAME")]))
        program, arguments = f'"{self._command[0]}"', subprocess.list2cmdline(self._command[1:])
        return _TASK.format(user=escape(user), program=escape(program), arguments=escape(arguments)).encode("utf-16")

    def is_active(self) -> bool:
        return self.path.exists() and self._instance.running() is not None

    def advice(self) -> str | None:
        if _run_key() is None:
            return None
        return tr("Windows refused a scheduled task, so morrow starts at logon but is not restarted if it exits.")

    def _start(self) -> None:
        self._stop()
        file = self.path.with_name("task.xml")
        file.write_bytes(self.task())
        try:
            require("schtasks", "/Create", "/F", "/TN", NAME, "/XML", str(file))
        except ProgramError:
            self._start_by_run_key()
        else:
            require("schtasks", "/Run", "/TN", NAME)
        finally:
            file.unlink()

    def _stop(self) -> None:
        answer("schtasks", "/Delete", "/F", "/TN", NAME)  # it fails if there is none
        _set_run_key(None)
        if not self._instance.ask_to_stop(STOP_SECONDS):
            raise ProgramError(tr("the daemon did not stop within {seconds} s", seconds=STOP_SECONDS))

    def _start_by_run_key(self) -> None:
        _set_run_key(subprocess.list2cmdline(self._command))
        if sys.platform == "win32":
            os.startfile(self._command[0], arguments=subprocess.list2cmdline(self._command[1:]))


def _run_key() -> str | None:
    if sys.platform == "win32":
        import winreg

        with suppress(FileNotFoundError), winreg.OpenKey(winreg.HKEY_CURRENT_USER, _RUN_KEY) as key:
            return str(winreg.QueryValueEx(key, NAME)[0])
    return None


def _set_run_key(command: str | None) -> None:
    if sys.platform == "win32":
        import winreg

        with suppress(FileNotFoundError), winreg.CreateKey(winreg.HKEY_CURRENT_USER, _RUN_KEY) as key:
            if command:
                winreg.SetValueEx(key, NAME, 0, winreg.REG_SZ, command)
            else:
                winreg.DeleteValue(key, NAME)
