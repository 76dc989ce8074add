"""Asks the questions of `morrow setup`, and takes its steps. One that fails does not stop the rest."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from morrow.cli.agents import connect_agent
from morrow.cli.clean_start import clean_start
from morrow.cli.invocation import Invocation
from morrow.cli.output import echo, warn
from morrow.cli.service import install_and_tell
from morrow.config_path import default_config_path
from morrow.errors import MorrowError
from morrow.features.context import Context, configured_workspaces
from morrow.features.publishing import current_digest
from morrow.features.refresh import refresh
from morrow.features.reminders.delivery import send_trial
from morrow.features.review.offer import offer_reviews
from morrow.features.setup.connect import agents_for, make_link
from morrow.features.setup.discovery import (
    claude_memory_folders,
    find_workspaces,
    likely_country,
    likely_zone,
    owner_chat,
    place_for_workspace,
    unread_tasks,
    zone_named,
)
from morrow.features.setup.init import init_workspace
from morrow.features.setup.installation import ignore_digest
from morrow.language import system_language
from morrow.model import Language
from morrow.settings import Settings
from morrow.store.settings_file import save_setting
from morrow.store.workspace import DIGEST_NAME
from morrow.system.agents.agent import Agent
from morrow.system.agents.openclaw import OpenClaw
from morrow.system.git import is_tracked, would_commit
from morrow.translation import tr


def make_workspace(invocation: Invocation, root: Path, language: Language | None) -> None:
    """Add the files that a workspace lacks, and list them."""
    chosen = invocation.settings.language
    root.mkdir(parents=True, exist_ok=True)
    with invocation.open(root) as ctx:
        added = init_workspace(ctx, language or (None if chosen == "auto" else chosen), system_language())
    echo(tr("Added to {root}:", root=root) if added else tr("{root} lacks nothing.", root=root))
    for path in added:
        echo(f"  {path}")
    if added and "AGENTS.md" not in added:
        echo(tr("AGENTS.md stays as you wrote it. `morrow connect` gives your agent the daily habits in any case."))


class Setup:
    """One run of the command. A new step is a method, and a line in `_set_up`."""

    def __init__(self, invocation: Invocation, yes: bool, language: Language | None) -> None:
        self._given, self._yes, self._language = invocation, yes, language
        self._asking = sys.stdin.isatty() and not yes
        self._file = invocation.config or default_config_path()
        self._failed: list[str] = []

    @property
    def _call(self) -> Invocation:
        """Return the invocation with the settings as they are now. A --config yet to be written gives defaults."""
        call = Invocation(self._given.workspace, self._given.config, self._given.now)
        if call.config and not call.config.exists():
            call.config = None
            call.settings = Settings()
        return call

    def run(self) -> None:
        if roots := self._workspaces():
            self._set_up(roots)
        if self._failed:
            raise MorrowError(
                tr("Not set up: {failed}. Mend that, then run `morrow setup` again.", failed=", ".join(self._failed))
            )
        if not (self._yes or self._asking):
            echo("\n" + tr("Nothing was changed. Run `morrow setup` in a terminal, or add --yes."))
        elif roots:
            echo(
                "\n" + tr("Done. `morrow agenda` lists what is owed, and `morrow doctor` checks that everything works.")
            )

    def _set_up(self, roots: list[Path]) -> None:
        agents = agents_for(roots)
        for root in roots:
            with self._step(str(root)):
                with self._call.open(root) as ctx:
                    self._show(ctx)
                    self._tell_of_unread(ctx)
                    clean_start(ctx, self._agree, asking=self._asking)
                self._spare_commits(root)
        with self._step(tr("the settings")):
            self._list(roots)
            self._ask_zone(roots[0])
            self._offer_holidays(roots[0])
        with self._step(tr("the chat")):
            self._offer_chat(agents)
        with self._step(tr("the test notification")):
            self._notify(roots[0])
        # What the settings do not list has to be named.
        named = None if roots[0] in configured_workspaces(self._call.settings) else roots[0]
        with self._step(tr("the service")):
            if self._agree(tr("Install the service, which starts morrow now and at every login")):
                install_and_tell(named, self._call.config, self._call.settings)
        for agent in agents:
            with self._step(agent.name):
                self._connect(agent, self._given.workspace or named)
        with self._step(tr("the reviews")):
            self._offer_reviews(roots[0], agents)

    def _agree(self, change: str) -> bool:
        if self._asking:
            return click.confirm("\n" + tr("{change}?", change=change), default=True)
        would = change[0].lower() + change[1:]
        echo("\n" + tr("{change}.", change=change) if self._yes else "\n" + tr("Would {would}.", would=would))
        return self._yes

    @contextmanager
    def _step(self, name: str) -> Iterator[None]:
        try:
            yield
        except (MorrowError, OSError) as error:
            self._failed.append(name)
            warn(str(error))

    def _workspaces(self) -> list[Path]:
        roots = find_workspaces(self._given.workspace, self._call.settings, Path.cwd())
        if not roots:
            echo(tr("No workspace was found. If you have notes elsewhere, give their folder: morrow -w DIR setup"))
            roots = [place_for_workspace()]
        has_files = any(not path.name.startswith(".") for root in roots if root.exists() for path in root.iterdir())
        if not has_files and self._agree(tr("Make a workspace in {root}", root=roots[0])):
            make_workspace(self._call, roots[0], self._language)
        return [root for root in roots if root.is_dir()]

    def _show(self, ctx: Context) -> None:
        digest = current_digest(ctx, refresh(ctx)).text
        echo("\n" + tr("Today's digest of {root}:", root=ctx.workspace.root) + "\n")
        echo("\n".join(f"    {line}".rstrip() for line in digest.strip().splitlines()))

    def _tell_of_unread(self, ctx: Context) -> None:
        if found := unread_tasks(ctx):
            echo(f"\n{found.message}.\n{found.remedy}")

    def _spare_commits(self, root: Path) -> None:
        file = root / ".gitignore"
        if would_commit(root, DIGEST_NAME) and self._agree(tr("Keep DIGEST.md out of commits, with {file}", file=file)):
            ignore_digest(root)
            if is_tracked(root, DIGEST_NAME):
                echo(tr("It has been committed before, so also run `git rm --cached DIGEST.md` there."))

    def _list(self, roots: list[Path]) -> None:
        settings = self._call.settings
        listed = configured_workspaces(settings) if settings.workspaces else []
        new = [str(root) for root in roots if root not in listed]
        if new and self._agree(tr("Serve {new}, under `workspaces` in {file}", new=", ".join(new), file=self._file)):
            save_setting(self._file, "workspaces", [*settings.workspaces, *new])
        for folder in claude_memory_folders():
            if folder not in (*roots, *listed):
                echo(
                    "\n"
                    + tr(
                        "Claude Code keeps memory in {folder}. To serve it too, run `morrow -w {folder} setup`.",
                        folder=folder,
                    )
                )

    def _ask_zone(self, root: Path) -> None:
        """Ask a server's owner for their time zone, or the morning digest would come at UTC's morning."""
        with self._call.open(root) as ctx:
            if (likely := likely_zone(ctx)) is None:
                return
        echo("\n" + tr("This machine's clock is on UTC, and reminders go by it."))
        if not self._asking:
            echo(tr('If you live elsewhere, set `timezone`, such as "Asia/Shanghai", in {file}.', file=self._file))
            return
        question = tr("Your time zone, such as Europe/Berlin or UTC")
        while typed := click.prompt(question, default=likely, show_default=bool(likely)).strip():
            if zone := zone_named(typed):
                save_setting(self._file, "timezone", zone)
                return
            echo(tr("There is no time zone called {typed!r}.", typed=typed))

    def _offer_holidays(self, root: Path) -> None:
        with self._call.open(root) as ctx:
            country = likely_country(ctx)
        if country and self._agree(tr("Count working days by the public holidays of {country}", country=country)):
            save_setting(self._file, "holidays", country)

    def _offer_reviews(self, root: Path, agents: list[Agent]) -> None:
        """Ask whether a model may read the notes. Only the owner's own yes turns that on, never --yes."""
        with self._call.open(root) as ctx:
            offer = offer_reviews(ctx, agents)
        if offer and not self._asking:
            echo("\n" + tr("Reviews by your own model stay off. To hear of them, run `morrow setup` in a terminal."))
        elif offer:
            echo(f"\n{offer.explanation}")
            for key, value in offer.settings.items() if click.confirm(tr("Turn reviews on?"), default=False) else ():
                save_setting(self._file, key, value)

    def _offer_chat(self, agents: list[Agent]) -> None:
        notify = self._call.settings.notify
        if notify.command or notify.urls:
            return
        if chat := owner_chat(agents):
            agent, channel, target = chat
            if self._agree(
                tr(
                    "Send the morning digest and reminders to {target} on {channel}, through OpenClaw",
                    target=target,
                    channel=channel,
                )
            ):
                save_setting(self._file, "notify.command", agent.sender(channel, target))
            return
        sender = next((agent for agent in agents if isinstance(agent, OpenClaw) and agent.has_program()), None)
        if sender and self._asking and self._agree(tr("Send the morning digest and reminders to your OpenClaw chat")):
            channel = click.prompt(tr("Its channel, such as telegram or feishu")).strip().lower()
            save_setting(
                self._file, "notify.command", sender.sender(channel, click.prompt(tr("Your id there")).strip())
            )
        elif sender and not self._asking:
            echo("\n" + tr("To get the morning digest in your OpenClaw chat, run `morrow setup` in a terminal."))

    def _notify(self, root: Path) -> None:
        if not self._agree(tr("Send a test notification")):
            return
        with self._call.open(root) as ctx:
            attempts = send_trial(ctx, refresh(ctx).say)
        for attempt in attempts:
            outcome = attempt.failure or tr("sent")
            echo(f"  {attempt.route}: {outcome}" + f" ({attempt.detail})" * bool(attempt.detail))
        if all(attempt.failure for attempt in attempts):
            warn(tr("No notification got through. Set `notify.urls` or `notify.command` in {file}.", file=self._file))

    def _connect(self, agent: Agent, named: Path | None) -> None:
        call = self._call
        link = make_link(named, call.config, call.settings)
        if all(agent.status()):
            echo("\n" + tr("{name} is already connected ({folder}).", name=agent.name, folder=agent.folder))
        elif self._agree(
            tr(
                "Connect {name}: add hooks and tools to {files}",
                name=agent.name,
                files=", ".join(map(str, agent.files)),
            )
        ):
            connect_agent(call, agent, link)
