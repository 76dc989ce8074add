"""Commands that run the daemon and look after it."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

from morrow.cli.output import echo, echo_json, json_option
from morrow.errors import MorrowError
from morrow.translation import keep_english, tr, translated

if TYPE_CHECKING:
    from collections.abc import Iterable
    from pathlib import Path

    from morrow.cli.invocation import Invocation
    from morrow.features.doctor.finding import Finding
    from morrow.model import Language
    from morrow.settings import Settings


@click.command(epilog="Example: morrow -w ~/notes run")
@click.pass_obj
def run(invocation: Invocation) -> None:
    """Watch the notes, keep the digest fresh and send reminders.

    Serves the workspace given with -w, else every configured one, until it is stopped with Ctrl-C or SIGTERM.
    """
    from morrow.service.daemon import serve

    keep_english()
    if status := serve(invocation.workspace, invocation.config, invocation.clock.now() if invocation.now else None):
        raise SystemExit(status)


@click.command(epilog="Example: morrow pause 2w")
@click.argument("when", nargs=-1, required=True, metavar="WHEN")
@click.pass_obj
def pause(invocation: Invocation, when: tuple[str, ...]) -> None:
    """Hold all notifications until WHEN.

    WHEN is the day on which they start again: 3d, mon, 2026-05-20, 下周一. The digest is still kept fresh.
    """
    from morrow.features.reminders.pause import pause

    until = pause(" ".join(when), invocation.settings, invocation.clock)
    echo(
        tr(
            "Notifications are paused until {until:%a %Y-%m-%d %H:%M}. `morrow resume` ends the pause sooner.",
            until=until,
        )
    )


@click.command(epilog="Example: morrow resume")
@click.pass_obj
def resume(invocation: Invocation) -> None:
    """End a pause."""
    from morrow.features.reminders.pause import resume

    echo(tr("Notifications are on again.") if resume(invocation.clock) else tr("Notifications were not paused."))


@click.group(epilog="Example: morrow service install")
def service() -> None:
    """Install, uninstall or look at the background service."""


@service.command()
@click.pass_obj
def install(invocation: Invocation) -> None:
    """Start morrow now and at every login. It keeps the -w and --config given here."""
    install_and_tell(invocation.workspace, invocation.config, invocation.settings)


def install_and_tell(named: Path | None, config: Path | None, settings: Settings) -> None:
    from morrow.features.setup.installation import install_service

    manager = install_service(named, config, settings)
    echo(tr("Installed {path} and started it. Its log: {logs}", path=manager.path, logs=manager.logs))
    if advice := manager.advice():
        echo(advice)


@service.command()
def uninstall() -> None:
    """Stop the service and remove it. Notes, settings and state stay."""
    from morrow.system.managers import service_manager

    manager = service_manager()
    echo(
        tr("Stopped the service and removed {path}.", path=manager.path)
        if manager.uninstall()
        else tr("The service is not installed.")
    )


@service.command()
def status() -> None:
    """Tell whether the daemon is running. The exit status is 1 if it is not."""
    from morrow.features.doctor import checks

    _report(checks.service(), as_json=False)


@click.command(epilog="Example: morrow doctor --notify")
@click.option("--adopt", is_flag=True, help="Take over the history of the place that the workspace came from.")
@click.option("--notify", is_flag=True, help="First send a test notification through every route.")
@json_option
@click.pass_obj
def doctor(invocation: Invocation, adopt: bool, notify: bool, as_json: bool) -> None:
    """Check that everything works, and say how to mend what does not."""
    from morrow.features.doctor import examine
    from morrow.features.refresh import refresh
    from morrow.features.reminders.delivery import send_trial
    from morrow.features.setup.moved_workspace import adopt_old_state

    if adopt:
        old = adopt_old_state(invocation.context)
        if as_json:
            echo_json({"adopted": old})
        else:
            echo(tr("Adopted the history of {old}.", old=old))
        return
    if notify:
        send_trial(invocation.context, refresh(invocation.context).say)
    _report(examine(invocation.workspace, invocation.config, lambda: (invocation.settings, invocation.clock)), as_json)


@click.command(epilog="Example: morrow demo --language zh")
@click.option("--language", type=click.Choice(["en", "zh"]), help="The default is that of your terminal.")
@click.pass_obj
def demo(invocation: Invocation, language: Language | None) -> None:
    """See the daemon at work on a temporary sample workspace."""
    from morrow.features.setup.demo import demonstrate
    from morrow.language import system_language

    if not language:
        chosen = invocation.settings.language
        language = chosen if chosen != "auto" else system_language()
    for step in demonstrate(language, invocation.clock.now()):
        click.secho(f"▶ {step.caption}\n", bold=True)
        echo("".join(f"    {line}".rstrip() + "\n" for line in step.text.strip().splitlines()))


def _report(found: Iterable[Finding], as_json: bool) -> None:
    from morrow.features.doctor.finding import Verdict

    findings = list(found)
    if as_json:
        echo_json({"checks": findings})
    for finding in [] if as_json else findings:
        verdict = {Verdict.OK: tr("ok"), Verdict.NOTE: tr("note"), Verdict.FAIL: tr("FAIL")}[finding.verdict]
        echo(f"{_padded(verdict, 5)} {_padded(translated(finding.subject), 11)} {finding.message}")
        if finding.remedy:
            echo(f"{'':17} {finding.remedy}")
    if failures := [finding for finding in findings if finding.verdict is Verdict.FAIL]:
        first = failures[0]
        raise MorrowError(
            tr(
                "{subject}: {message}. {remedy}",
                subject=translated(first.subject),
                message=first.message.rstrip(".。"),
                remedy=first.remedy or "",
            ).strip()
        )


def _padded(text: str, columns: int) -> str:
    from morrow.language import is_han

    return text.ljust(columns - sum(map(is_han, text)))  # a Chinese character takes two columns


COMMANDS = [run, pause, resume, service, doctor, demo]
