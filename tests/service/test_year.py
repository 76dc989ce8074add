"""A year of restarts, suspends, crashes, clock steps, travel, pauses and failing routes, under the default schedule.

All the while, an owner uses every feature. The right answer is worked out here from the times at which the daemon
was up, with none of the scheduler's code.
"""

import random
from collections import Counter
from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

from morrow.features.reminders.pause import pause
from tests.service.owner import Owner
from tests.service.rig import Rig

START = datetime(2026, 1, 5, 9, tzinfo=UTC)
ZONES = ["Europe/Berlin", "America/Los_Angeles", "Asia/Shanghai", "Australia/Lord_Howe", "Pacific/Kiritimati"]
ODDS = {
    "nothing": 760,
    "work": 40,
    "restart": 50,
    "suspend": 25,
    "absence": 3,
    "crash": 50,
    "step": 20,
    "travel": 10,
    "route": 40,
    "pause": 2,
}
DEADLINES = {f"permit {number}A": date(2026, 1, 12) + timedelta(days=23 * number) for number in range(1, 15)}


class Crash(BaseException):
    pass


class TreacherousClock:
    """Kills the daemon after so many glances, wherever in its work that is."""

    pinned = False
    moment = START
    glances_left = -1

    def now(self):
        self.glances_left -= 1
        if self.glances_left == 0:
            raise Crash
        return self.moment


def could_run(local):
    day, clock = local.date(), f"{local:%H:%M}"
    if "11:00" <= clock < "20:00":
        yield f"morning:{day}"
    if "17:30" <= clock < "21:30" and day.weekday() < 5:
        yield f"evening:{day}"
    if day.weekday() != 4 or clock >= "18:00":
        yield f"weekly:{day - timedelta(days=(day.weekday() - 4) % 7):%G-W%V}"


class Year:
    def __init__(self, home, seed):
        self.random = random.Random(seed)
        self.rig, self.owner = Rig(home), Owner(home, self.random)
        self.rig.clock = self.clock = TreacherousClock()
        self.instant, self.zone, self.paused_until = START, ZoneInfo(ZONES[0]), date.min
        self.events, self.sent, self.announced = Counter(), Counter(), Counter()
        self.owed, self.allowed, self.heard = set(), set(), set()

    def live(self):
        while self.instant < START + timedelta(days=365):
            self.tick()
            self.instant += timedelta(minutes=self.random.randrange(10, 330))
            self.befall(self.random.choices(*zip(*ODDS.items(), strict=True))[0])

    def befall(self, event):
        self.events[event] += 1
        if event in ("restart", "absence"):
            self.rig.restart()
        hours = {"suspend": (1, 30), "absence": (48, 300), "step": (-9, 5)}.get(event, (0, 0))
        self.instant += timedelta(hours=self.random.uniform(*hours))
        if event == "crash":
            self.clock.glances_left = self.random.randrange(1, 8)
        elif event == "work":
            self.owner.work(self.instant.astimezone(self.zone))
        elif event == "travel":
            self.zone = ZoneInfo(self.random.choice(ZONES))
        elif event == "route":
            self.rig.inbox.broken = not self.rig.inbox.broken and self.random.random() < 0.5
        elif event == "pause" and self.clock.glances_left < 0:
            self.paused_until = self.clock.moment.date() + timedelta(days=6)
            pause(self.paused_until.isoformat(), self.rig.settings, self.clock)

    def tick(self):
        local = self.clock.moment = self.instant.astimezone(self.zone)
        is_free = "07:30" <= f"{local:%H:%M}" < "22:00" and local.date() >= self.paused_until
        if is_free:
            self.allowed.update(could_run(local))
        try:
            for notice in self.rig.steward.visit(self.rig.situation).to_send:
                assert is_free
                self.deliver(notice, local)
        except Crash:
            self.events["crashed"] += 1
            self.rig.restart()
        else:
            if is_free and not self.rig.inbox.broken:
                self.owed.update(could_run(local))

    def deliver(self, notice, local):
        before = len(self.rig.inbox.messages)
        self.rig.send(notice)
        for message in self.rig.inbox.messages[before:]:
            if message.job != "scan":
                self.sent[notice.key] += 1
            for name, due in DEADLINES.items():
                if f" {name}" in message.body and local.date() >= due:
                    self.heard.add(name)
                if f" {name}" in message.body and message.job == "scan":
                    assert local.date() >= due - timedelta(days=1)  # travel can take the date back
                    self.announced[name] += 1


def test_no_job_is_missed_that_could_have_run_and_none_is_doubled(home, monkeypatch):
    permits = "".join(f"- [ ] Renew {name} 📅 {due}\n" for name, due in DEADLINES.items())
    home.write("MEMORY.md", f"## Tracking\n### To do\n- [ ] Pay the glazier 📅 2026-01-02\n{permits}")
    home.write("TODO (conflicted copy).md", "- [ ] Oil the gate\n")  # a problem, so that every morning has news
    monkeypatch.setenv("MORROW_SCHEDULE__MORNING", "11:00")  # late enough to leave a time for alerts
    year = Year(home, seed=2026)
    year.live()

    before_first_start = {"weekly:2026-W01"}
    already_logged = {f"evening:{day}" for day in year.owner.days}
    assert year.owed - before_first_start - already_logged <= year.sent.keys() <= year.allowed - before_first_start
    assert set(year.sent.values()) == set(year.announced.values()) == {1}
    assert year.heard == DEADLINES.keys()
    assert len(year.owed) > 350
    assert all(year.events[event] for event in [*ODDS, "crashed"])
    year.owner.finds_everything()
