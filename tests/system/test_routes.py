import json
import os
import platform
import sys
from xml.etree import ElementTree

import pytest

from morrow.errors import MorrowError
from morrow.system.routes.command import CommandRoute
from morrow.system.routes.desktop import desktop_route
from morrow.system.routes.notify_send import NotifySendRoute
from morrow.system.routes.route import Message


def test_note_text_reaches_a_command_as_plain_arguments(tmp_path):
    keep = "import json, sys; json.dump(sys.argv[2:], open(sys.argv[1], 'w'))"
    command = [sys.executable, "-c", keep, str(tmp_path / "got"), "{title}", '{"text": {body}}', "--job={job}"]
    CommandRoute(command).send(Message("scan", "--help", "$(date) `id` {job}\n第二行"))
    assert json.loads((tmp_path / "got").read_text()) == [
        " --help",
        '{"text": $(date) `id` {job}\n第二行}',
        "--job=scan",
    ]


def test_a_command_that_hangs_is_ended():
    with pytest.raises(MorrowError, match="did not finish"):
        CommandRoute(["sleep", "600"], seconds=0.1).send(Message("scan", "title", "body"))


@pytest.fixture
def fake_notify_send(tmp_path, monkeypatch):
    def install(script):
        (tmp_path / "notify-send").write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / "notify-send").chmod(0o700)

    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setenv("XDG_RUNTIME_DIR", str(tmp_path))
    return install


def test_an_old_notify_send_is_given_neither_id_nor_buttons(tmp_path, fake_notify_send):
    fake_notify_send(f'echo "$@" > {tmp_path}/got')
    NotifySendRoute(10).send(Message("scan", "title", "body", {"Done": print}))
    assert (tmp_path / "got").read_text() == "--app-name=morrow -- title body\n"


def test_a_desktop_that_never_answers_is_a_failure(fake_notify_send):
    fake_notify_send('[ "$1" = --help ] && echo --print-id || exec sleep 600')
    with pytest.raises(MorrowError):
        NotifySendRoute(0.5).send(Message("scan", "title", "body"))


@pytest.fixture
def fake_program(tmp_path, monkeypatch):
    """Installs a program that keeps its arguments and its input, and returns a function that reads them."""

    def install(name, status=0):
        keep = f"json.dump([sys.argv[1:], sys.stdin.read()], open({str(tmp_path / 'got')!r}, 'w'))"
        (tmp_path / name).write_text(f"#!{sys.executable}\nimport json, sys\n{keep}\nsys.exit({status})\n")
        (tmp_path / name).chmod(0o700)
        return lambda: json.loads((tmp_path / "got").read_text())

    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    return install


AWKWARD = Message("scan", '-e "交房租"', "$(date) <b>R&D</b> it's\n第二行 🎂")


def test_on_macos_note_text_reaches_applescript_as_arguments(fake_program, monkeypatch):
    got = fake_program("osascript")
    monkeypatch.setattr(sys, "platform", "darwin")
    route = desktop_route()
    monkeypatch.setattr(sys, "platform", "linux")
    route.send(AWKWARD)
    *script, first, title, body = got()[0]
    assert (first, title, body) == ("morrow", AWKWARD.title, AWKWARD.body)
    assert "交房租" not in "".join(script)
    fake_program("osascript", status=1)
    with pytest.raises(MorrowError, match="status 1"):
        route.send(AWKWARD)


def test_under_wsl_note_text_reaches_powershell_as_data(fake_program, monkeypatch):
    got = fake_program("powershell.exe")
    monkeypatch.setattr(platform, "release", lambda: "5.15.167.4-microsoft-standard-WSL2")
    desktop_route().send(AWKWARD)
    arguments, given = got()
    assert given.isascii() and "date" not in "".join(arguments)
    assert [text.text for text in ElementTree.fromstring(given).iter("text")] == [AWKWARD.title, AWKWARD.body]
