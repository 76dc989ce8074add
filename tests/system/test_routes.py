import json
import os
import sys

import pytest

from morrow.errors import MorrowError
from morrow.system.routes.command import CommandRoute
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
