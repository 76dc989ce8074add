"""Notifications on the desktop: notify-send on Linux, where plyer hides failures, and plyer elsewhere."""

import sys
import threading
from concurrent.futures import Future

from morrow.system.routes.route import Message, Route, RouteError

TIME_LIMIT_SECONDS = 10


def desktop_route() -> Route:
    if sys.platform == "linux":
        from morrow.system.routes.notify_send import NotifySendRoute

        return NotifySendRoute(TIME_LIMIT_SECONDS)
    return PlyerRoute()


class PlyerRoute:
    name = "desktop"
    # macOS gives no notification centre to a program outside an app bundle, and plyer then raises AttributeError.
    remedy = (
        "macOS takes notifications only from a framework build of Python, such as Homebrew's or python.org's. "
        "Install morrow with one and allow its notifications, or set `notify.command` and `notify.desktop = false`."
    )
    expendable = True

    def check(self) -> None:
        """plyer tells nothing until it is asked to send."""

    def send(self, message: Message) -> None:
        shown: Future[None] = Future()
        # plyer has no time limit, so a call that hangs is left behind in its thread.
        threading.Thread(target=_show, args=(message, shown), daemon=True).start()
        try:
            shown.result(TIME_LIMIT_SECONDS)
        except TimeoutError:
            raise RouteError(f"the desktop did not answer within {TIME_LIMIT_SECONDS} s") from None


def _show(message: Message, shown: Future[None]) -> None:
    try:
        from plyer import notification

        notification.notify(title=message.title, message=message.body, app_name="morrow")
    except Exception as error:  # noqa: BLE001 - each of plyer's back ends has errors of its own
        shown.set_exception(RouteError(f"plyer raised {type(error).__name__}", str(error)))
    else:
        shown.set_result(None)
