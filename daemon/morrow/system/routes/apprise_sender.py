"""The program that `UrlRoute` runs. It prints the cause of a failure, and leaves apprise's own words on stderr."""

import json
import logging
import sys
from contextlib import suppress
from typing import Any
from unittest.mock import patch

import apprise
import requests

# These services refuse with HTTP 200 and a code in the body, which apprise does not read.
_FEISHU = ("feishu://", "lark://", "https://open.feishu.cn/", "https://open.larksuite.com/")


def failure(url: str, message: dict[str, str] | None) -> str:
    """Send the message, and return why that failed, or "" if all went well. Without one, only check the URL."""
    services = apprise.Apprise()
    if not services.add(url):
        return "apprise does not understand the URL"
    if message is None:
        return ""
    refusals: list[str] = []
    send = requests.Session.send

    def send_and_look(*arguments: Any, **options: Any) -> requests.Response:
        response = send(*arguments, **options)
        refusals.extend(filter(None, [_refusal(url, response)]))
        return response

    with patch.object(requests.Session, "send", send_and_look):
        # As TEXT it is escaped for the services that take HTML or Markdown.
        taken = services.notify(message["body"], message["title"], body_format=apprise.NotifyFormat.TEXT)
    sys.stderr.write("".join(f"{refusal}\n" for refusal in refusals))
    return "the service refused it" if refusals else "" if taken else "the service did not take it"


def _refusal(url: str, response: requests.Response) -> str:
    """Return the code and the words with which DingTalk, WeCom or Feishu has refused, or "" if it has not."""
    code, words = ("code", "msg") if url.startswith(_FEISHU) else ("errcode", "errmsg")
    with suppress(ValueError, TypeError, KeyError):
        reply = response.json()
        return f"{code} {reply[code]}: {reply.get(words, '')}" if int(reply[code]) else ""
    return ""


if __name__ == "__main__":
    logging.basicConfig(format="%(message)s", level=logging.WARNING)
    cause = failure(**json.load(sys.stdin))
    sys.stdout.write(cause)
    sys.exit(bool(cause))
