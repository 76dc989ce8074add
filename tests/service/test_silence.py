"""What happens when the state cannot be written, or another process holds it."""

import os
import sqlite3
import threading
from contextlib import closing, contextmanager

import pytest

from morrow.features import refresh
from morrow.service.footprint import CPU_SHARE, CpuAllowance
from morrow.store import locks, state
from morrow.store.folders import state_folder
from tests.service.rig import Rig

TODO = "- [ ] Pay the glazier 📅 2026-03-10\n"


@pytest.fixture(autouse=True)
def short_waits(monkeypatch):
    monkeypatch.setattr(locks, "WAIT_SECONDS", 0.05)
    monkeypatch.setattr(refresh, "READER_WAIT_SECONDS", 0.05)


@contextmanager
def held_by_another(root):
    """Hold the write lock and the database, as a process does that is suspended while it stores a scan."""
    held, released = threading.Event(), threading.Event()

    def hold():
        with locks.write_lock(state_folder(root)), closing(sqlite3.connect(state_folder(root) / "state.db")) as db:
            db.execute("BEGIN IMMEDIATE")
            held.set()
            released.wait()

    thread = threading.Thread(target=hold)
    thread.start()
    held.wait(20)
    try:
        yield
    finally:
        released.set()
        thread.join()


def test_readers_answer_from_the_last_snapshot_and_writers_name_the_process(home):
    home.write("TODO.md", TODO)
    home.run("digest")
    with held_by_another(home.root):
        assert home.problems() == []
        home.write("TODO.md", f"{TODO}- [ ] Return the ladder\n")
        assert [item["text"] for item in home.items()] == ["Pay the glazier"]
        (problem,) = home.problems()
        assert f"process {os.getpid()}" in problem["message"]
        assert "Pay the glazier" in home.run("digest")
        assert f"process {os.getpid()}" in home.run("done", "glazier", status=1)
    assert (len(home.items()), home.problems()) == (2, [])


def warnings(rig, *moments):
    for moment in moments:
        rig.at(moment)
        if rig.visit.warning:
            rig.steward.warn(rig.visit.warning, rig.situation)
    return [message.body for message in rig.inbox.messages if message.job == "problem"]


def test_one_notification_says_that_the_disk_is_full_and_reminders_resume(home, monkeypatch):
    def full(path):
        connection = connect(path)
        connection.execute("PRAGMA max_page_count = 1")  # SQLite then refuses to grow, as on a full disk
        return connection

    home.write("TODO.md", TODO)
    rig, connect = Rig(home), state.connect
    rig.at("2026-03-09T09:00")
    home.write("memory/2026-03-09.md", os.urandom(40_000).hex(" ", 8))
    with monkeypatch.context() as patch:
        patch.setattr(state, "connect", full)
        (said,) = warnings(rig, "2026-03-10T09:00", "2026-03-10T09:01", "2026-03-10T12:00")
    assert "is full" in said
    assert "morning" in rig.jobs_at("2026-03-10T12:01")


def test_one_notification_says_that_another_process_holds_the_database(home):
    home.write("TODO.md", TODO)
    rig = Rig(home)
    rig.at("2026-03-09T09:00")
    with held_by_another(home.root):
        (said,) = warnings(rig, "2026-03-10T09:00", "2026-03-10T09:01")
    assert "suspended" in said


@pytest.mark.parametrize(("cost", "is_prompt"), [(0.05, True), (1.6, False)])
def test_a_note_that_is_saved_every_three_seconds_takes_only_a_share_of_a_core(cost, is_prompt):
    now = spent = longest_rest = 0
    allowance = CpuAllowance(lambda: now, lambda: spent)
    while now < 600:
        longest_rest = max(longest_rest, allowance.rest())
        now += max(3, allowance.rest())
        with allowance.spending():
            spent += cost
    assert spent / now < CPU_SHARE * 1.2
    assert (longest_rest == 0) is is_prompt
