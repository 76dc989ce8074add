"""Checks whether morrow can work, and gives the remedy where not.

A new check is a function in `WORKSPACE_CHECKS`.
"""

from collections.abc import Callable, Iterator
from pathlib import Path

from morrow.clock import Clock
from morrow.config_path import default_config_path
from morrow.errors import MorrowError
from morrow.features.context import Context
from morrow.features.doctor import checks, connections
from morrow.features.doctor.finding import Finding, Verdict
from morrow.features.setup.installation import workspaces_to_serve
from morrow.settings import Settings
from morrow.translation import tr

WORKSPACE_CHECKS: list[Callable[[Context], Iterator[Finding]]] = [
    checks.notes,
    checks.unread,
    checks.digest,
    checks.git,
    checks.state,
    checks.served,
    checks.jobs,
    checks.routes,
    checks.outbox,
    connections.connections,
    connections.reviews,
]


def examine(named: Path | None, config: Path | None, load: Callable[[], tuple[Settings, Clock]]) -> Iterator[Finding]:
    """Yield every finding. `load` is called here, because broken settings are a finding too."""
    yield from checks.service()
    try:
        settings, clock = load()
    except MorrowError as error:
        yield Finding(Verdict.FAIL, "settings", str(error))
        return
    path = config or default_config_path()
    yield Finding(
        Verdict.OK, "settings", str(path) if path.exists() else tr("the defaults; there is no {path}", path=path)
    )
    yield from checks.vocabulary(settings)
    yield from checks.holds(settings, clock)
    yield from checks.holidays(settings, clock)
    for root in workspaces_to_serve(named, settings):
        try:
            with Context.open(root, settings, clock) as ctx:
                for check in WORKSPACE_CHECKS:
                    yield from check(ctx)
        except MorrowError as error:
            yield Finding(Verdict.FAIL, "workspace", str(error))
