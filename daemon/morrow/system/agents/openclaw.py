"""OpenClaw: one plugin holds all the hooks, and one change to the config enables it and the tool server."""

import json
import shutil
import tempfile
from pathlib import Path

from morrow.errors import MorrowError
from morrow.files import contents, replace_file
from morrow.system.agents.agent import SERVER, Agent, Link, Status, Step
from morrow.system.agents.files import Table, list_at, lookup, read_json, with_value, write_json
from morrow.system.agents.openclaw_profile import Profile, current_profile
from morrow.system.programs import ProgramError
from morrow.translation import tr

_PLUGIN = Path(__file__).parents[2] / "data" / "agents" / "openclaw"
_ENTRY = ("plugins", "entries", "morrow")
_PATHS = ("plugins", "load", "paths")
_ALLOW = ("plugins", "allow")
_SERVER = ("mcp", "servers", SERVER)
_SWITCHES = (("plugins", "enabled"), ("hooks", "internal", "enabled"), (*_ENTRY, "enabled"))


class OpenClaw(Agent):
    """One profile of OpenClaw."""

    name = program = "openclaw"
    first_boot = "Write to the agent in a direct chat. If this stays, run `openclaw gateway restart`."

    def __init__(self, profile: Profile | None = None) -> None:
        self.profile = profile or current_profile()
        self.folder, self._file = self.profile.folder, self.profile.config_file
        self.files = (self._file,)
        self._plugin = self.folder / "morrow-plugin"

    def status(self) -> Status:
        config = self.profile.config()
        is_loaded = str(self._plugin) in list_at(self._file, config, *_PATHS) and (self._plugin / "index.js").exists()
        return Status(is_loaded and not _switched_off(config), lookup(config, *_SERVER) is not None)

    def steps(self, link: Link | None) -> list[Step]:
        config = self.profile.config()
        wanted = self._configured(config, link)
        steps = [self._config_step(config, wanted, tr("Add") if link else tr("Remove"))] if wanted != config else []
        if link is None:
            removal = Step(
                tr("Remove the plugin in {folder}", folder=self._plugin), lambda: shutil.rmtree(self._plugin)
            )
            return [*steps, removal] if self._plugin.exists() else steps
        files = self._plugin_files(link)
        if any(contents(path) != data for path, data in files.items()):
            description = tr("Write morrow's plugin to {folder}", folder=self._plugin)
            steps.insert(0, Step(description, lambda: _write(files)))
        return steps

    def advice(self, link: Link) -> list[str]:
        notes = [
            tr("The default agent gets the notes in {root}.", root=root) for root in self._stand_ins(link).values()
        ]
        off = [
            tr("The hooks will not run while `{key}` is false.", key=key)
            for key in _switched_off(self.profile.config())
        ]
        return [*notes, *off, tr("Direct chats get the notes; groups, cron runs and sub-agents do not.")]

    def ask(self, prompt: str, model: str, seconds: float) -> str:
        # `infer` is a bare completion. `openclaw agent` would be a turn, with tools, hooks and a transcript.
        options = ["--local", "--json", "--agent", self.profile.default_agent(), *(["--model", model] if model else [])]
        printed = self.run(
            "infer", "model", "run", *options, f"--prompt={prompt}", variables=self._variables(), seconds=seconds
        )
        try:
            return "".join(output["text"] for output in json.loads(printed)["outputs"])
        except (ValueError, KeyError, TypeError):
            raise ProgramError("`openclaw infer model run` printed no reply. Upgrade OpenClaw.") from None

    def workspaces(self, link: Link) -> list[Path]:
        stand_ins = self._stand_ins(link)
        return [Path(stand_ins.get(str(root), root)) for root in self.profile.workspaces()]

    def sender(self, channel: str, target: str) -> list[str]:
        """Return a `notify.command` that posts in a chat, with no model call."""
        profile = ["--profile", self.profile.name] if self.profile.name else []
        send = ["message", "send", "--channel", channel, "--target", target, "--message", "{title}\n{body}"]
        return [self.program, *profile, *send]

    def _stand_ins(self, link: Link) -> dict[str, str]:
        """Map the default agent's workspace to the one that the owner named, if OpenClaw does not know that one."""
        own, chosen = self.profile.workspaces(), link.workspaces[0]
        return {str(own[0]): str(chosen)} if link.named and chosen not in own else {}

    def _plugin_files(self, link: Link) -> dict[Path, bytes]:
        launch = json.dumps({"command": link.command, "standIns": self._stand_ins(link)}).encode()
        return {
            self._plugin / file.name: file.read_bytes().replace(b"__LAUNCH__", launch) for file in _PLUGIN.iterdir()
        }

    def _configured(self, config: Table, link: Link | None) -> Table:
        changes: dict[tuple[str, ...], object] = {_ENTRY: None, _SERVER: None}
        for keys, ours in ((_PATHS, str(self._plugin)), (_ALLOW, "morrow")):
            listed = list_at(self._file, config, *keys)
            if not link:
                changes[keys] = [entry for entry in listed if entry != ours]
            elif ours not in listed and (listed or keys is _PATHS):  # an allowlist of one would shut the others out
                changes[keys] = [*listed, ours]
        if link:
            program, *arguments = link.server(pinned=bool(self._stand_ins(link)))
            changes[_ENTRY] = {"enabled": True, "hooks": {"allowConversationAccess": True}}
            changes[_SERVER] = (lookup(config, *_SERVER) or {}) | {"command": program, "args": arguments}
        for place, value in changes.items():
            config = with_value(self._file, config, place, value)
        return config

    def _config_step(self, config: Table, wanted: Table, verb: str) -> Step:
        description = tr("{verb} the plugin and the tool server `morrow` in {file}", verb=verb, file=self._file)
        if "$include" in config or any("$include" in json.dumps(config.get(key)) for key in ("plugins", "mcp")):
            raise MorrowError(
                tr(
                    "{file} may take `plugins` or `mcp` from an $include, which morrow does not follow. "
                    "Move those two into the file itself, then try again.",
                    file=self._file,
                )
            )
        if self.has_program():
            how = tr(", with `{command}`", command="openclaw config patch")
            how += tr(", which drops the file's comments") if self._is_json5() else ""
            return Step(description + how, lambda: self._patch(_patch(config, wanted)))
        if self._is_json5():
            raise MorrowError(
                tr("{file} is JSON5, which only `openclaw` can edit. Put it on the PATH.", file=self._file)
            )
        return Step(description, lambda: write_json(self._file, wanted))

    def _is_json5(self) -> bool:
        try:
            read_json(self._file)
        except MorrowError:
            return True
        return False

    def _patch(self, patch: Table) -> None:
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, "patch.json")
            file.write_text(json.dumps(patch), encoding="utf-8")
            self.run("config", "patch", "--file", str(file), variables=self._variables())

    def _variables(self) -> dict[str, str]:
        return {"OPENCLAW_STATE_DIR": str(self.folder), "OPENCLAW_CONFIG_PATH": str(self._file)}


def _write(files: dict[Path, bytes]) -> None:
    for path, data in files.items():
        replace_file(path, data)


def _switched_off(config: Table) -> list[str]:
    return [".".join(keys) for keys in _SWITCHES if lookup(config, *keys) is False]


def _patch(old: Table, new: Table) -> Table:
    """Return the JSON merge patch from one table to another. In it, null removes a key."""
    changed = {key: new.get(key) for key in old | new if old.get(key) != new.get(key)}
    return {
        key: _patch(old[key], value) if isinstance(value, dict) and isinstance(old.get(key), dict) else value
        for key, value in changed.items()
    }
