"""Notifications to chat and mail, through apprise."""

import json
import re
import sys
from importlib.util import find_spec
from pathlib import Path

from morrow.system.programs import run_program
from morrow.system.routes.route import Message, RouteError
from morrow.translation import tr

TIME_LIMIT_SECONDS = 60
_SENDER = Path(__file__).with_name("apprise_sender.py")


class UrlRoute:
    """One URL. It holds a token, so it is named by its place in the list and travels on stdin."""

    expendable = False

    def __init__(self, number: int, url: str, seconds: float = TIME_LIMIT_SECONDS) -> None:
        self.name = f"url {number}"
        self._number, self._url, self._seconds = number, url.strip(), seconds

    @property
    def remedy(self) -> str:
        return tr("Check entry {number} of `notify.urls` against apprise's page for that service.", number=self._number)

    def check(self) -> None:
        self._run(None)

    def send(self, message: Message) -> None:
        self._run({"title": message.title, "body": message.chat or message.body or message.title})

    def _run(self, message: dict[str, str] | None) -> None:
        if not find_spec("apprise"):
            raise RouteError(tr("apprise is not installed: install morrow with its extra, as morrow[chat]"))
        request = json.dumps({"url": self._url, "message": message})
        # In a process of its own, apprise can be ended when it hangs and adds nothing to the daemon's size.
        finished = run_program([sys.executable, "-P", "-X", "utf8", str(_SENDER)], self._seconds, given=request)
        if finished.status:
            raise RouteError(finished.output.strip() or "apprise failed", self._without_url(finished.errors))

    def _without_url(self, text: str) -> str:
        _scheme, *parts = re.findall(r"[\w.~%+-]+", self._url) or [""]
        for part in sorted((part for part in parts if len(part) > 3), key=len, reverse=True):
            text = text.replace(part, "…")
        return " ".join(text.split())
