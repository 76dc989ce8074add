"""Chooses the desktop's route, and holds those that are one call of a system program: macOS, and Windows from WSL."""

import platform
import shutil
import sys
from xml.sax.saxutils import escape

from morrow.system.programs import run_program
from morrow.system.routes.route import Message, Route, RouteError
from morrow.translation import tr

TIME_LIMIT_SECONDS = 10
_POWERSHELL_SECONDS = 30  # it is slow to start
_POWERSHELL = "/mnt/c/Windows/System32/WindowsPowerShell/v1.0/powershell.exe"  # a service's PATH lacks it

# Both scripts are fixed. Note text reaches them as data, and is never part of them.
_APPLESCRIPT = ("on run argv", "display notification (item 3 of argv) with title (item 2 of argv)", "end run")
_SHOW_TOAST = (
    "$ErrorActionPreference = 'Stop'",
    "$text = -join @($input)",
    "$null = [Windows.UI.Notifications.ToastNotificationManager, Windows.UI.Notifications, ContentType=WindowsRuntime]",
    "$null = [Windows.Data.Xml.Dom.XmlDocument, Windows.Data.Xml.Dom, ContentType=WindowsRuntime]",
    "$xml = New-Object Windows.Data.Xml.Dom.XmlDocument",
    "$xml.LoadXml($text)",
    # Windows shows toasts only for a program that it knows, so they go under PowerShell's own id.
    r"$id = '{1AC14E77-02E7-4E5D-B744-2EB1AE5198B7}\WindowsPowerShell\v1.0\powershell.exe'",
    "$toast = [Windows.UI.Notifications.ToastNotification]::new($xml)",
    "[Windows.UI.Notifications.ToastNotificationManager]::CreateToastNotifier($id).Show($toast)",
)


def desktop_route() -> Route:
    """Return the route to this system's desktop."""
    system = sys.platform  # by this name, mypy checks every branch
    if system == "darwin":
        return AppleScriptRoute()
    if system == "win32":
        from morrow.system.routes.toast import ToastRoute

        return ToastRoute(TIME_LIMIT_SECONDS)
    is_wsl = "microsoft" in platform.release().lower()
    if is_wsl and (powershell := shutil.which("powershell.exe") or shutil.which(_POWERSHELL)):
        return WslRoute(powershell)
    from morrow.system.routes.notify_send import NotifySendRoute

    return NotifySendRoute(TIME_LIMIT_SECONDS)


class AppleScriptRoute:
    """macOS gives its notification centre only to app bundles, but `osascript` serves any Python. It has no buttons."""

    name = "desktop"
    expendable = True

    @property
    def remedy(self) -> str:
        return tr("Log in to the Mac's desktop, and allow Script Editor under System Settings, Notifications.")

    def check(self) -> None:
        if not shutil.which("osascript"):
            raise RouteError(tr("{program} is not installed", program="osascript"))

    def send(self, message: Message) -> None:
        script = [word for line in _APPLESCRIPT for word in ("-e", line)]
        # The first argument ends the options, so that a title may begin with a dash.
        finished = run_program(["osascript", *script, "morrow", message.title, message.body], TIME_LIMIT_SECONDS)
        if finished.status:
            raise RouteError(f"osascript exited with status {finished.status}", finished.complaint)


class WslRoute:
    """A toast on the Windows desktop, through the PowerShell that comes with Windows. It has no buttons."""

    name = "desktop"
    expendable = True

    def __init__(self, powershell: str) -> None:
        self._powershell = powershell

    @property
    def remedy(self) -> str:
        return tr("Leave `interop` on in /etc/wsl.conf, and allow Windows PowerShell's notifications in Windows.")

    def check(self) -> None:
        """PowerShell was found when this route was chosen."""

    def send(self, message: Message) -> None:
        texts = "".join(f"<text>{escape(text, {chr(10): '&#10;'})}</text>" for text in (message.title, message.body))
        toast = f"<toast><visual><binding template='ToastGeneric'>{texts}</binding></visual></toast>"
        command = [self._powershell, "-NoProfile", "-NonInteractive", "-Command", "; ".join(_SHOW_TOAST)]
        # As ASCII it reads the same in every code page.
        finished = run_program(command, _POWERSHELL_SECONDS, given=toast.encode("ascii", "xmlcharrefreplace").decode())
        if finished.status:
            raise RouteError(f"PowerShell exited with status {finished.status}", finished.errors.strip())
