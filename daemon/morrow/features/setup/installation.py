"""Handing the daemon to the system's service manager."""

from pathlib import Path

from morrow.errors import MorrowError
from morrow.features.context import configured_workspaces
from morrow.settings import Settings
from morrow.store.folders import state_home
from morrow.store.workspace import Workspace
from morrow.system.instance import Instance
from morrow.system.managers import service_manager
from morrow.system.managers.manager import Manager, daemon_launch


def workspaces_to_serve(named: Path | None, settings: Settings) -> list[Path]:
    return [named.expanduser().resolve()] if named else configured_workspaces(settings)


def require_something_to_serve(named: Path | None, settings: Settings) -> None:
    """A configured workspace may be on a disk that comes later. Any other that is missing is a mistake."""
    if named or not settings.workspaces:
        Workspace(workspaces_to_serve(named, settings)[0]).require()


def install_service(named: Path | None, config: Path | None, settings: Settings) -> Manager:
    require_something_to_serve(named, settings)
    manager, running = service_manager(), Instance(state_home()).running()
    if running and not manager.is_active():
        raise MorrowError(f"morrow is already running as process {running.pid}. Stop it, then install the service.")
    manager.install(daemon_launch(named, config))
    return manager
