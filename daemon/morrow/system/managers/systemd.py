"""A systemd user unit, and the daemon's reports to it."""

import os
import re
import socket
from contextlib import suppress

import platformdirs

from morrow.system.managers.manager import Launch, Manager, answer, require
from morrow.translation import tr

UNIT = "morrow.service"

_TEMPLATE = """\
# Written by `morrow service install`. Keep your own changes in `systemctl --user edit morrow`.
[Unit]
Description=morrow: reminders and a digest from your agent's notes
StartLimitIntervalSec=0

[Service]
Type=notify
ExecStart={command}
{environment}SyslogIdentifier=morrow
Restart=on-failure
RestartSec=10
WatchdogSec=120
TimeoutStopSec=75
KillMode=mixed
Nice=5
# A core dump would hold note text.
LimitCORE=0

# The hardening that works in every user unit. Options that need capabilities or a user namespace do not.
NoNewPrivileges=yes
LockPersonality=yes
RestrictNamespaces=yes
RestrictRealtime=yes
RestrictSUIDSGID=yes
RestrictAddressFamilies=AF_UNIX AF_INET AF_INET6 AF_NETLINK{more_families}
SystemCallArchitectures=native

[Install]
WantedBy=default.target
"""


def _quoted(word: str) -> str:
    word = word.replace("%", "%%")
    if re.fullmatch(r"[\w%/.:=@+-]+", word):
        return word
    return '"' + word.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n") + '"'


class Systemd(Manager):
    logs = "journalctl --user -u morrow"

    def __init__(self) -> None:
        self.path = platformdirs.user_config_path() / "systemd" / "user" / UNIT

    def render(self, launch: Launch) -> str:
        program, *arguments = launch.command
        return _TEMPLATE.format(
            # WSL starts a Windows program, such as the one that shows a toast, over this kind of socket.
            more_families=" AF_VSOCK" if "WSL_DISTRO_NAME" in launch.environment else "",
            command=" ".join([_quoted(program), *(_quoted(word.replace("$", "$$")) for word in arguments)]),
            environment="".join(
                f"Environment={_quoted(f'{name}={value}')}\n" for name, value in launch.environment.items()
            ),
        )

    def is_active(self) -> bool:
        return answer("systemctl", "--user", "is-active", UNIT) == "active"

    def advice(self) -> str | None:
        if answer("loginctl", "show-user", str(os.getuid()), "--property=Linger", "--value") == "yes":
            return None
        return tr("It runs only while you are logged in. On a server, run `loginctl enable-linger` to keep it going.")

    def _start(self) -> None:
        require("systemctl", "--user", "daemon-reload")
        require("systemctl", "--user", "enable", UNIT)
        require("systemctl", "--user", "restart", UNIT)

    def _stop(self) -> None:
        require("systemctl", "--user", "disable", "--now", UNIT)
        self.path.unlink()
        require("systemctl", "--user", "daemon-reload")


def tell_systemd(state: str) -> None:
    """Report to systemd as sd_notify(3) does. Nothing happens unless it is listening."""
    if address := os.environ.get("NOTIFY_SOCKET"):
        with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as channel, suppress(OSError):
            channel.settimeout(1)
            channel.sendto(state.encode(), re.sub("^@", "\0", address))


def watchdog_seconds() -> float | None:
    """Return how long systemd waits for a sign of life."""
    microseconds = os.environ.get("WATCHDOG_USEC", "")
    return int(microseconds) / 1e6 if microseconds.isdecimal() and int(microseconds) else None
