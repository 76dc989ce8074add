"""Against a real dunst, on a display and a session bus of the test's own."""

import json
import shutil
import subprocess
import threading
from contextlib import ExitStack

import pytest

from morrow.system.routes import notify_send, toast
from morrow.system.routes.desktop import desktop_route
from morrow.system.routes.route import Message, RouteError
from tests.e2e.process import PATIENCE, daemon, until

PROGRAMS = ("Xvfb", "dbus-daemon", "dunst", "dunstctl", "notify-send")
pytestmark = pytest.mark.skipif(not all(map(shutil.which, PROGRAMS)), reason=f"needs {', '.join(PROGRAMS)}")

# No service folders: the bus must not start a notification server by itself.
BUS = """<busconfig><type>session</type><listen>unix:tmpdir=/tmp</listen><policy context="default">
<allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/></policy></busconfig>"""


@pytest.fixture
def start():
    with ExitStack() as stack:

        def background(*command):
            process = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
            stack.callback(process.terminate)
            return process

        yield background


@pytest.fixture
def bus(start, tmp_path, monkeypatch):
    (tmp_path / "bus.conf").write_text(BUS)
    process = start("dbus-daemon", f"--config-file={tmp_path / 'bus.conf'}", "--print-address")
    monkeypatch.setenv("DBUS_SESSION_BUS_ADDRESS", process.stdout.readline().strip())


@pytest.fixture
def dunst(bus, start, tmp_path, monkeypatch):
    monkeypatch.setenv("DISPLAY", ":" + start("Xvfb", "-displayfd", "1").stdout.readline().strip())
    menu = "dmenu = grep 稍后"  # picks that button from the context menu
    (tmp_path / "dunstrc").write_text(f"[global]\nmarkup = full\nwidth = 600\n{menu}\n[urgency_normal]\ntimeout = 0\n")
    start("dunst", "-config", str(tmp_path / "dunstrc"))
    until(lambda: dunstctl("is-paused") == "false")


def dunstctl(*arguments):
    return subprocess.run(["dunstctl", *arguments], capture_output=True, text=True, timeout=PATIENCE).stdout.strip()


def shown():
    dunstctl("close-all")
    return [(entry["summary"]["data"], entry["body"]["data"]) for entry in json.loads(dunstctl("history"))["data"][0]]


def test_the_daemon_shows_a_chinese_digest(home, tmp_path, dunst):
    home.example("zh")
    with daemon(tmp_path, "-w", home.root, "--now", home.now, LC_ALL="C") as process:
        until(lambda: process.events("notified"))
        ((title, body),) = shown()
    assert "摘要" in title
    assert "包装箱新报价" in body


def test_note_text_stays_text(dunst):
    desktop_route().send(Message("scan", "-u critical", r"- <b>R&D</b> in C:\new"))
    assert shown() == [("-u critical", r"- &lt;b&gt;R&amp;D&lt;/b&gt; in C:\new")]


def test_a_message_with_a_button_is_taken_before_it_is_pressed(dunst):
    pressed = threading.Event()
    desktop_route().send(Message("evening", "日志", "今天", {"稍后": pressed.set}))
    assert not pressed.is_set()
    dunstctl("action", "0")
    assert pressed.wait(PATIENCE)


def test_only_so_many_messages_wait_for_a_press(dunst, monkeypatch):
    monkeypatch.setattr(notify_send, "MAX_WAITING", 2)
    for number in range(4):
        desktop_route().send(Message("scan", f"number {number}", "body", {"Done": print}))
    until(lambda: dunstctl("count", "displayed") == "2")
    dunstctl("close-all")


@pytest.mark.parametrize("buttons", [{}, {"Done": print}])
def test_a_session_with_no_notification_server_is_a_failure(bus, buttons):
    with pytest.raises(RouteError, match="did not take") as failure:
        desktop_route().send(Message("scan", "title", "body", buttons))
    assert "org.freedesktop.Notifications" in failure.value.detail


@pytest.fixture
def toasts():
    """The route of Windows. Its library has a back end for D-Bus too, so all but that back end runs here."""
    pytest.importorskip("desktop_notifier")
    toast._toaster.cache_clear()
    return toast.ToastRoute(PATIENCE)


def test_a_toast_is_shown_and_its_button_works(dunst, toasts):
    pressed = threading.Event()
    toasts.send(Message("evening", "日志", "今天", {"稍后": pressed.set}))
    assert not pressed.is_set()
    dunstctl("context")
    assert pressed.wait(PATIENCE)
    assert shown() == [("日志", "今天")]


def test_a_toast_that_the_desktop_does_not_take_is_a_failure(bus, toasts):
    with pytest.raises(RouteError, match="did not take"):
        toasts.send(Message("scan", "title", "body"))
