"""Notifications through a program of the owner's choice."""

import os
import re
import shutil
from collections.abc import Sequence

from morrow.system.programs import run_program
from morrow.system.routes.route import Message, RouteError
from morrow.translation import tr

TIME_LIMIT_SECONDS = 180  # `openclaw message send` can take over a minute on a busy machine


class CommandRoute:
    name = "command"
    expendable = False

    def __init__(self, command: Sequence[str], seconds: float = TIME_LIMIT_SECONDS) -> None:
        self._program = os.path.expanduser(command[0])  # noqa: PTH111 - a Path would drop the ./ of ./send
        self._arguments = command[1:]
        self._seconds = seconds

    @property
    def remedy(self) -> str:
        return tr("Run `notify.command` by hand; it must exit with status 0 when it has sent the message.")

    def check(self) -> None:
        if not shutil.which(self._program):
            raise RouteError(tr("{program} is not found or not executable", program=self._program))

    def send(self, message: Message) -> None:
        finished = run_program([self._program, *(_fill(word, message) for word in self._arguments)], self._seconds)
        if finished.status:
            raise RouteError(f"{self._program} exited with status {finished.status}", finished.complaint)


def _fill(argument: str, message: Message) -> str:
    """Fill in the fields in one pass, so that a `{job}` in a note stays. Note text never becomes an option."""
    fields = {"title": message.title, "body": message.chat or message.body, "job": message.job}
    filled = re.sub(r"\{(title|body|job)\}", lambda found: fields[found[1]], argument)
    return f" {filled}" if filled.startswith("-") and not argument.startswith("-") else filled
