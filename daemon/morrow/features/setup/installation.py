"""Prepares the machine for the daemon: installs it as a service, and keeps its digest out of git."""

from pathlib import Path

from morrow.errors import MorrowError
from morrow.features.context import configured_workspaces
from morrow.files import contents
from morrow.settings import Settings
from morrow.store.folders import state_home
from morrow.store.workspace import DIGEST_NAME, Workspace
from morrow.system.instance import Instance
from morrow.system.managers import service_manager
from morrow.system.managers.manager import Manager, daemon_launch
from morrow.translation import tr


def workspaces_to_serve(named: Path | None, settings: Settings) -> list[Path]:
    return [named.expanduser().resolve()] if named else configured_workspaces(settings)


def require_something_to_serve(named: Path | None, settings: Settings) -> None:
    """Raise an error if the workspace is missing, unless it is a configured one, whose disk may come later."""
    if named or not settings.workspaces:
        Workspace(workspaces_to_serve(named, settings)[0]).require()


def install_service(named: Path | None, config: Path | None, settings: Settings) -> Manager:
    require_something_to_serve(named, settings)
    manager, running = service_manager(), Instance(state_home()).running()
    if running and not manager.is_active():
        raise MorrowError(
            tr("morrow is already running as process {pid}. Stop it, then install the service.", pid=running.pid)
        )
    manager.install(daemon_launch(named, config))
    return manager


def ignore_digest(root: Path) -> None:
    """Add DIGEST.md, which changes daily, to the workspace's `.gitignore`."""
    file = root / ".gitignore"
    before = contents(file) or b""
    end = b"\r\n" if b"\r\n" in before else b"\n"
    with file.open("ab") as ignored:
        ignored.write(end * (before[-1:] not in (b"", b"\n")) + f"/{DIGEST_NAME}".encode() + end)
