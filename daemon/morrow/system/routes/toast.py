"""The Windows desktop: toasts with buttons through desktop-notifier, or plyer's balloon where there are no toasts."""

import asyncio
import logging
import threading
import uuid
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from functools import cache

from morrow.system.routes.route import Message, RouteError
from morrow.translation import tr

MAX_WAITING = 8
_BALLOON_TITLE, _BALLOON_BODY = 63, 255  # in UTF-16 units; plyer fails on more
_BALLOON_FAILS_WITHIN = 2  # seconds


class ToastRoute:
    name = "desktop"
    expendable = True

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds

    @property
    def remedy(self) -> str:
        return tr("Allow morrow under Settings, System, Notifications.")

    def check(self) -> None:
        """Windows tells nothing until it is asked to show one."""

    def send(self, message: Message) -> None:
        if (toaster := _toaster()) is None:
            _show_balloon(message)
            return
        try:
            asyncio.run_coroutine_threadsafe(toaster.show(message), toaster.loop).result(self._seconds)
        except TimeoutError:
            raise RouteError(f"the desktop did not answer within {self._seconds:g} s") from None


class _Toaster:
    """One for the process. The library hears of presses only in a running event loop, so that has a thread."""

    def __init__(self) -> None:
        from desktop_notifier import DesktopNotifier

        logging.getLogger("desktop_notifier").setLevel(logging.CRITICAL)  # it would log the notes' text
        self._notifier = DesktopNotifier("morrow", app_icon=None)
        # Not on each button: the library forgets those when the toast slides into the notification centre.
        self._notifier.on_button_pressed = self._on_press
        self._waiting: dict[str, dict[str, Callable[[], object]]] = {}  # the oldest first
        self.loop = asyncio.new_event_loop()
        threading.Thread(target=self.loop.run_forever, daemon=True).start()

    async def show(self, message: Message) -> None:
        from desktop_notifier import Button, Notification

        if not await self._notifier.has_authorisation():
            raise RouteError("notifications are turned off")
        taken = asyncio.Event()  # the library raises nothing when it fails
        buttons = {Button(label): handler for label, handler in message.buttons.items()}
        tag = uuid.uuid4().hex[:16]
        toast = Notification(message.title, message.body, buttons=(*buttons,), on_dispatched=taken.set, identifier=tag)
        await self._notifier.send_notification(toast)
        if not taken.is_set():
            raise RouteError("the desktop did not take the notification")
        if buttons:
            self._waiting[tag] = {button.identifier: handler for button, handler in buttons.items()}
        for oldest in list(self._waiting)[:-MAX_WAITING]:
            del self._waiting[oldest]
            await self._notifier.clear(oldest)

    def _on_press(self, tag: str, button: str) -> None:
        if handler := self._waiting.pop(tag, {}).get(button):
            threading.Thread(target=handler, daemon=True).start()


@cache
def _toaster() -> _Toaster | None:
    """Return None where Windows has no toasts, as on Server Core and under Wine."""
    try:
        return _Toaster()
    except (ImportError, OSError, RuntimeError):
        return None


def _show_balloon(message: Message) -> None:
    """Show a balloon by the clock. plyer's `notify` would lose a failure in a thread, so its inner call is used."""
    from plyer.platforms.win.libs.balloontip import balloon_tip

    title, body = (
        text.encode("utf-16-le")[: 2 * units].decode("utf-16-le", "ignore")
        for text, units in ((message.title, _BALLOON_TITLE), (message.body, _BALLOON_BODY))
    )
    pool = ThreadPoolExecutor(1)
    shown = pool.submit(balloon_tip, title=title, message=body, app_name="morrow")
    pool.shutdown(wait=False)
    # It fails at once, or else sleeps while the balloon is up.
    if wait([shown], _BALLOON_FAILS_WITHIN).done and (error := shown.exception()):
        raise RouteError("the desktop did not take the notification", str(error))
