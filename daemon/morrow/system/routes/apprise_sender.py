"""The program that `UrlRoute` runs. It prints the cause of a failure, and leaves apprise's own words on stderr."""

import json
import logging
import sys

import apprise


def failure(url: str, message: dict[str, str] | None) -> str:
    """Empty if all went well. Without a message, the URL is only checked."""
    services = apprise.Apprise()
    if not services.add(url):
        return "apprise does not understand the URL"
    # As TEXT it is escaped for the services that take HTML or Markdown.
    if message and not services.notify(message["body"], message["title"], body_format=apprise.NotifyFormat.TEXT):
        return "the service did not take it"
    return ""


if __name__ == "__main__":
    logging.basicConfig(format="%(message)s", level=logging.WARNING)
    cause = failure(**json.load(sys.stdin))
    sys.stdout.write(cause)
    sys.exit(bool(cause))
