"""The SDK's own client, talking to `morrow mcp` in a process of its own."""

import json
import os
import sys
from contextlib import contextmanager

from anyio.from_thread import start_blocking_portal
from mcp import Client, StdioServerParameters


class Tools:
    def __init__(self, portal, client):
        self._portal, self._client = portal, client

    def listed(self):
        return {tool.name: tool for tool in self._portal.call(self._client.list_tools).tools}

    def text(self, tool, /, *, fails=False, **arguments):
        result = self._portal.call(self._client.call_tool, tool, arguments)
        assert result.is_error == fails, result.content
        return result.content[0].text

    def call(self, tool, /, **arguments):
        return json.loads(self.text(tool, **arguments))

    def error(self, tool, /, **arguments):
        return self.text(tool, fails=True, **arguments)


@contextmanager
def served(home, *, named=True):
    """Without `named`, the server gets no -w."""
    options = [*(["-w", str(home.root)] if named else []), "--now", home.now]
    server = StdioServerParameters(command=sys.executable, args=["-m", "morrow", *options, "mcp"], env=dict(os.environ))
    with start_blocking_portal() as portal, portal.wrap_async_context_manager(Client(server)) as client:
        yield Tools(portal, client)
