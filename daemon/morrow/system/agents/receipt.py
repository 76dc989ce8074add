"""What a connection changed, so that removing it gives the owner's files back byte for byte."""

import hashlib
import json
import os
from collections.abc import Iterator
from contextlib import contextmanager

from morrow.files import contents, replace_file
from morrow.system.agents import receipts_folder
from morrow.system.agents.agent import Agent, Link
from morrow.system.agents.files import Table, read_json


class Receipt:
    def __init__(self, agent: Agent) -> None:
        self._agent = agent
        place = hashlib.sha256(os.fsencode(agent.folder)).hexdigest()[:10]
        self._path = receipts_folder() / f"{agent.name}-{place}.json"

    def command(self) -> list[str]:
        """The one that the agent was given. Empty if it is not connected."""
        return list(read_json(self._path).get("command", []))

    @contextmanager
    def connecting(self, link: Link) -> Iterator[None]:
        originals = self._originals() if any(self._agent.status()) else self._files()
        try:
            yield
        finally:
            if any(self._agent.status()):
                receipt = {"command": link.command, "originals": originals, "connected": self._checksums()}
                replace_file(self._path, json.dumps(receipt).encode())

    @contextmanager
    def removing(self) -> Iterator[None]:
        originals = self._originals()
        yield
        for path in self._agent.files:
            if str(path) in originals:
                original = originals[str(path)]
                replace_file(path, None if original is None else bytes.fromhex(original))
        self._path.unlink(missing_ok=True)

    def _files(self) -> Table:
        return {str(path): None if (data := contents(path)) is None else data.hex() for path in self._agent.files}

    def _checksums(self) -> Table:
        return {path: hashlib.sha256(str(data).encode()).hexdigest() for path, data in self._files().items()}

    def _originals(self) -> Table:
        """Of the files that nobody has changed since."""
        receipt, now = read_json(self._path), self._checksums()
        kept = receipt.get("originals", {})
        return {path: kept[path] for path in now if path in kept and receipt["connected"][path] == now[path]}
