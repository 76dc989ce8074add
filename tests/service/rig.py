"""The daemon's jobs on a real workspace, with a clock that the test moves and a route that keeps its messages."""

import json
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from click.testing import CliRunner

from morrow.cli import main
from morrow.service.workspace_jobs import RuntimeConfig, WorkspaceJobs
from morrow.settings import load_settings
from morrow.system.routes.route import RouteError
from tests.support import FakeClock


class Inbox:
    name, remedy, expendable = "inbox", "", False

    def __init__(self):
        self.messages = []
        self.broken = False

    def check(self):
        pass

    def send(self, message):
        if self.broken:
            raise RouteError("it is broken")
        self.messages.append(message)


class Rig:
    def __init__(self, home, zone="UTC"):
        self.home = home
        self.zone = ZoneInfo(zone)
        self.clock = FakeClock(None)
        self.inbox = Inbox()
        self.routes = [self.inbox]
        self.restart()

    def restart(self):
        self.steward = WorkspaceJobs(self.home.root)
        self.settings = load_settings()

    @property
    def situation(self):
        return RuntimeConfig(self.settings, self.clock, self.routes)

    def at(self, moment):
        """Make a pass at that local time, and return the messages that arrived."""
        self.clock.moment = datetime.fromisoformat(moment).replace(tzinfo=self.zone)
        self.home.now = moment
        return self.tick()

    def jobs_at(self, moment):
        return [message.job for message in self.at(moment)]

    def after(self, **span):
        return self.at((self.clock.moment + timedelta(**span)).replace(tzinfo=None).isoformat())

    def tick(self):
        before = len(self.inbox.messages)
        self.visit = self.steward.visit(self.situation)
        for notice in self.visit.to_send:
            self.send(notice)
        return self.inbox.messages[before:]

    def send(self, notice):
        self.steward.send(notice, self.situation, lambda button: self.steward.press(notice, button, self.situation))


def doctor(home):
    """Return the last finding on each subject."""
    result = CliRunner().invoke(main, ["-w", str(home.root), "--now", home.now, "doctor", "--json"])
    findings = json.loads(result.stdout)["checks"]
    assert result.exit_code == any(finding["verdict"] == "FAIL" for finding in findings)
    return {finding["subject"]: finding for finding in findings}
