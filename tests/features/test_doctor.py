import subprocess

import pytest

from morrow.store.folders import state_home
from morrow.system.instance import Instance
from morrow.system.routes import configured_routes
from tests.service.rig import Rig, doctor


@pytest.fixture
def running(home):
    home.write("MEMORY.md", "## To do\n- [ ] Pay the glazier 📅 2026-03-02\n")
    instance = Instance(state_home())
    with instance.held():
        instance.publish([home.root])
        yield instance


def test_a_headless_machine_with_a_working_command_is_healthy(home, running):
    home.configure('notify.command = ["true"]')
    rig = Rig(home)
    rig.routes = configured_routes(rig.settings.notify)
    rig.at("2026-03-10T09:00")
    findings = doctor(home)
    assert (findings["desktop"]["verdict"], findings["command"]["verdict"]) == ("note", "ok")
    assert findings["morning"]["message"] == "last ran Tue 2026-03-10 09:00; next Wed 2026-03-11 08:30"
    assert findings["evening"]["message"] == "has not run yet; next Tue 2026-03-10 17:30"
    assert findings["weekly"]["message"] == "has not run yet; next Fri 2026-03-13 18:00"
    assert "last ran Tue 2026-03-10 09:00" in home.run("doctor")


@pytest.mark.parametrize(
    ("settings", "subject", "words"),
    [
        ("", "desktop", "notify.command"),
        ('notify.command = ["no-such-sender"]', "command", "no-such-sender is not found"),
        ('schedule.morning = "late"', "settings", "schedule.morning"),
        ('schedule.morning = "23:00"', "morning", "schedule.quiet"),
        ('exclude = ["*"]', "workspace", "has no notes"),
    ],
)
def test_each_failure_is_named_with_its_remedy(home, running, settings, subject, words):
    home.configure(settings)
    finding = doctor(home)[subject]
    assert finding["verdict"] == "FAIL"
    assert words in f"{finding['message']} {finding['remedy']}"


def test_a_stopped_daemon_and_a_missing_workspace_are_both_told(home):
    home.root.rmdir()
    findings = doctor(home)
    assert "morrow service install" in findings["service"]["remedy"]
    assert "no workspace" in findings["workspace"]["message"]


def test_a_workspace_that_the_daemon_does_not_serve(home, running):
    running.publish([])
    assert "does not serve" in doctor(home)["service"]["message"]


def test_a_pause_moves_the_next_runs(home, running):
    home.run("pause", "2026-03-12")
    findings = doctor(home)
    assert "2026-03-12" in findings["pause"]["message"]
    assert findings["morning"]["message"].endswith("next Thu 2026-03-12 08:30")


def test_a_test_notification_shows_that_a_mended_route_works(home, running, tmp_path):
    home.configure('notify.command = ["false"]')
    home.run("doctor", "--notify", status=1)
    assert "status 1" in doctor(home)["command"]["message"]
    home.configure(f'notify.command = ["touch", "{tmp_path}/{{job}}"]')
    home.run("doctor", "--notify")
    assert (tmp_path / "test").exists()
    assert home.problems() == []


def test_dated_tasks_in_unread_files_are_counted_until_the_remedy_is_followed(home, running):
    home.write("plans/[new] shed.md", "- [ ] Order tiles 📅 2026-03-12\n- [ ] Sweep\n- [x] Measure 📅 2026-03-01\n")
    home.write("garden.md", "- [ ] Order bulbs by 2026-03-20\n```\n- [ ] Sample 📅 2026-03-12\n```\n")
    home.write("skills/a/steps.md", "- [ ] Not mine 📅 2026-03-12\n")
    found = doctor(home)["unread"]
    assert found["message"].startswith("2 dated tasks lie in files that are not read")
    assert found["message"] in home.run("setup")
    home.configure(found["remedy"].split("`")[1])
    assert "unread" not in doctor(home)
    assert {"Order tiles", "Order bulbs"} < {item["text"] for item in home.items()}


def test_a_digest_that_git_tracks_is_named_with_the_remedy(home, running):
    home.run("digest", "--write")
    subprocess.run(["git", "init", "-q"], cwd=home.root, check=True)
    assert "git" not in doctor(home)
    subprocess.run(["git", "add", "."], cwd=home.root, check=True)
    subprocess.run(doctor(home)["git"]["remedy"].split("`")[1].split(), cwd=home.root, check=True)
    assert "git" not in doctor(home)
