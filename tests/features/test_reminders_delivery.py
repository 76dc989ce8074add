import json
import threading

import pytest

from morrow.system.routes import configured_routes
from tests.service.rig import Inbox, Rig, doctor


@pytest.fixture
def rig(home):
    home.write("MEMORY.md", "## To do\n- [ ] Pay the glazier 📅 2026-03-02\n")
    return Rig(home)


@pytest.mark.parametrize(
    ("script", "why"),
    [("echo no network >&2; exit 1", "exited with status 1 (no network)"), (None, "cannot be started")],
)
def test_a_failing_notifier_is_shown_and_delivers_once_when_it_recovers(home, rig, tmp_path, script, why):
    sender, received = tmp_path / "sender", tmp_path / "received"

    def install(body):
        sender.write_text(f"#!/bin/sh\n{body}\n")
        sender.chmod(0o700)

    if script:
        install(script)
    home.configure(f"[notify]\ndesktop = false\ncommand = {json.dumps([str(sender), '{job}'])}")
    rig.restart()
    rig.routes = configured_routes(rig.settings.notify)
    rig.at("2026-03-09T09:00")
    rig.after(minutes=1)
    assert why in doctor(home)["command"]["message"]
    assert "not getting through" in home.read("DIGEST.md")

    install(f'echo "$1" >> {received}')
    for _ in range(3):
        rig.after(minutes=5)
    assert received.read_text() == "morning\n"
    assert doctor(home)["command"]["verdict"] == "ok"
    assert "not getting through" not in home.read("DIGEST.md")


def test_a_route_that_raises_is_retried_ever_more_slowly(rig):
    tries = []

    def send(_message):
        tries.append(rig.clock.moment.second)
        raise ZeroDivisionError

    rig.inbox.send = send
    rig.at("2026-03-09T09:00")
    for _ in range(40):
        rig.after(seconds=1)
    assert tries == [0, 5, 15, 35]
    del rig.inbox.send
    assert len(rig.after(minutes=1) + rig.after(minutes=10)) == 1


def test_a_notice_is_given_up_when_it_is_of_no_more_use(rig):
    rig.at("2026-03-09T09:00")
    rig.inbox.broken = True
    rig.at("2026-03-09T17:30")
    rig.inbox.broken = False
    assert rig.at("2026-03-09T21:45") == rig.at("2026-03-10T08:00") == []


def test_when_one_route_takes_it_and_another_fails_nobody_gets_it_twice(home, rig):
    other = Inbox()
    other.name, other.broken = "other", True
    rig.routes.append(other)
    assert rig.jobs_at("2026-03-09T09:00") == ["morning"]
    other.broken = False
    assert rig.after(minutes=10) == other.messages == []
    assert home.problems() == []


def test_a_hung_route_holds_up_neither_scans_nor_other_routes_and_is_not_asked_twice(home, rig):
    hung, released, taken = Inbox(), threading.Event(), threading.Event()
    hung.name, hung.send = "hung", lambda _message: released.wait(60)
    rig.at("2026-03-09T09:00")
    rig.routes.insert(0, hung)
    rig.inbox.send = lambda _message: taken.set()
    rig.clock.moment = rig.clock.moment.replace(hour=18)
    (notice,) = rig.steward.visit(rig.situation).to_send
    assert rig.steward.visit(rig.situation).to_send == []
    delivery = threading.Thread(target=rig.send, args=[notice])
    delivery.start()
    assert taken.wait(30)
    home.replace("MEMORY.md", "glazier", "glazier in full")
    assert rig.steward.visit(rig.situation).to_send == []
    assert "in full" in home.read("DIGEST.md")
    released.set()
    delivery.join()


def test_a_notice_whose_delivery_cannot_be_recorded_is_not_sent_over_and_over(home, rig):
    rig.at("2026-03-09T09:00")
    with home.context() as ctx:
        ctx.state.execute("CREATE TRIGGER full BEFORE DELETE ON outbox BEGIN SELECT raise(FAIL, 'disk full'); END")
    assert rig.jobs_at("2026-03-09T17:30") == ["evening"]
    assert rig.after(minutes=10) == []
