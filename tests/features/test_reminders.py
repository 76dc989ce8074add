"""The four jobs. 2026-03-09 is a Monday."""

import os
from datetime import UTC, datetime

import pytest

from tests.service.rig import Rig

LATE = "- [ ] Pay the glazier 📅 2026-03-08\n"


def tracking(home, *lines):
    home.write("MEMORY.md", "# Memory\n\n## Tracking\n\n### To do\n" + "".join(lines))


def started(home, *lines, settings="", zone="UTC"):
    """First started on Monday at nine."""
    home.configure(settings)
    tracking(home, LATE, *lines)
    rig = Rig(home, zone)
    rig.at("2026-03-09T09:00")
    return rig


def only_scans(home, *lines):
    return started(home, *lines, settings='[schedule]\nmorning = ""\nevening = ""\nweekly = ""')


def test_the_first_start_sends_the_digest_at_once_and_catches_up_nothing_else(home):
    tracking(home, LATE)
    rig = Rig(home)
    (message,) = rig.at("2026-03-13T21:00")
    assert message.job == "morning"
    assert "Pay the glazier" in message.body
    assert "Pay the glazier" in home.read("DIGEST.md")
    assert rig.at("2026-03-13T21:01") == []
    assert rig.jobs_at("2026-03-14T08:30") == ["morning"]


def test_a_first_start_before_the_morning_job_is_that_days_digest(home):
    tracking(home, LATE)
    rig = Rig(home)
    assert rig.jobs_at("2026-03-09T08:00") == ["morning"]
    assert rig.at("2026-03-09T08:30") == []


def test_no_digest_is_sent_when_it_has_nothing_to_say(home):
    home.write("MEMORY.md", "# Memory\n")
    rig = Rig(home)
    assert rig.at("2026-03-09T09:00") == rig.at("2026-03-10T08:30") == []
    assert (home.root / "DIGEST.md").exists()


def test_stopped_across_the_morning_job_gives_one_digest(home):
    rig = started(home)
    assert rig.at("2026-03-10T08:29") == []
    assert rig.visit.return_in == 60
    rig.restart()
    assert rig.jobs_at("2026-03-10T08:31") == ["morning"]
    rig.restart()
    assert rig.at("2026-03-10T08:32") == []


@pytest.mark.parametrize("quiet", ["22:00-07:30", ""])
def test_three_days_away_and_back_at_night_brings_no_burst(home, quiet):
    rig = started(home, settings=f'schedule.quiet = "{quiet}"')
    rig.restart()
    assert rig.at("2026-03-12T22:10") == rig.at("2026-03-13T07:30") == []
    assert rig.jobs_at("2026-03-13T08:30") == ["morning"]


def test_three_weeks_away_brings_one_digest_and_one_weekly(home):
    rig = started(home, "- [ ] Order the shutters 📅 2026-03-25\n")
    assert sorted(rig.jobs_at("2026-03-30T11:00")) == ["morning", "weekly"]
    assert rig.at("2026-03-30T11:01") == []


def test_the_clock_jumping_over_the_night_gives_one_digest(home):
    rig = started(home)
    rig.at("2026-03-09T23:00")
    assert rig.jobs_at("2026-03-10T09:00") == ["morning"]
    assert rig.at("2026-03-10T08:00") == rig.at("2026-03-10T08:45") == []


def test_a_job_in_the_hour_that_daylight_saving_skips_still_runs(home):
    rig = started(home, settings='[schedule]\nmorning = "02:30"\nquiet = ""\nweekly = ""', zone="Europe/Berlin")
    tracking(home, "- [ ] Order the shutters 📅 2026-03-30\n")
    assert rig.at("2026-03-29T01:59") == []
    assert rig.jobs_at("2026-03-29T03:00") == ["morning"]


def test_the_digest_turns_with_the_day(home):
    rig = started(home)
    rig.at("2026-03-09T23:59:50")
    assert rig.visit.return_in == 10
    rig.after(seconds=10)
    assert "2026-03-10" in home.read("DIGEST.md")


def test_an_overdue_item_is_announced_once_through_twenty_scans_and_a_restart(home):
    rig = only_scans(home)
    for scan in range(20):
        tracking(home, LATE, "- [ ] Return the ladder 📅 2026-03-06\n", "\n" * scan)
        if scan == 10:
            rig.restart()
        rig.after(minutes=10)
    (message,) = rig.inbox.messages
    assert "Return the ladder" in message.body
    assert "glazier" not in message.body


def test_items_that_fall_due_together_are_announced_together_after_the_quiet_hours(home):
    rig = only_scans(home, "- [ ] Return the ladder 📅 2026-03-10\n", "- [ ] Order shutters 📅 2026-03-10\n")
    assert rig.at("2026-03-10T00:01") == []
    (message,) = rig.at("2026-03-10T07:30")
    assert "ladder" in message.body
    assert "shutters" in message.body
    assert rig.at("2026-03-11T09:00") == []


@pytest.mark.parametrize(
    ("due", "too_early", "announced"),
    [
        ("2026-03-10 14:30", "2026-03-10T13:29", "2026-03-10T13:30"),
        ("2026-03-10 08:00", "2026-03-10T07:00", "2026-03-10T07:30"),
        ("2026-03-10 06:00", "2026-03-09T20:59", "2026-03-09T21:00"),
    ],
)
def test_an_item_with_a_time_is_announced_before_it(home, due, too_early, announced):
    rig = only_scans(home, f"- [ ] Call the surveyor | due: {due}\n")
    assert rig.at(too_early) == []
    (message,) = rig.at(announced)
    assert "surveyor" in message.body
    assert rig.at("2026-03-10T15:00") == []


def test_a_postponed_item_is_announced_again_at_its_new_date(home):
    rig = only_scans(home, "- [ ] Return the ladder 📅 2026-03-10\n")
    assert rig.jobs_at("2026-03-10T09:00") == ["scan"]
    home.replace("MEMORY.md", "2026-03-10", "2026-03-12")
    assert rig.at("2026-03-10T10:00") == rig.at("2026-03-11T09:00") == []
    assert rig.jobs_at("2026-03-12T09:00") == ["scan"]


def test_a_snoozed_item_comes_back_when_the_snooze_ends(home):
    rig = only_scans(home)
    with home.context() as ctx:
        snooze = [home.item("glazier")["id"], "snooze", "2026-03-11"]
        ctx.state.execute("INSERT INTO marks (id, mark, day) VALUES (?, ?, ?)", snooze)
    assert rig.at("2026-03-10T09:00") == []
    assert "glazier" in rig.at("2026-03-11T09:00")[0].body


def test_a_follow_up_gets_no_notification_of_its_own(home):
    rig = only_scans(home)
    home.write("memory/2026-03-09.md", "## Follow up tomorrow\n- Confirm the skip delivery\n")
    assert rig.at("2026-03-09T18:00") == rig.at("2026-03-10T09:00") == []
    assert "skip delivery" in home.read("DIGEST.md")


def test_a_note_that_loses_its_items_is_reported_once(home):
    home.write("memory/2026-03-09.md", "- [ ] Order tiles\n- [ ] Ring the council\n- [ ] Measure the hall\n")
    rig = only_scans(home)
    home.write("memory/2026-03-09.md", "Sunny.\n")
    (message,) = rig.after(minutes=1)
    assert "memory/2026-03-09.md" in message.body
    assert rig.after(days=1) == []


def test_an_item_finished_while_the_route_is_down_is_not_announced(home):
    rig = only_scans(home, "- [ ] Return the ladder 📅 2026-03-10\n")
    rig.inbox.broken = True
    rig.at("2026-03-10T09:00")
    home.replace("MEMORY.md", "[ ] Return", "[x] Return")
    rig.inbox.broken = False
    assert rig.after(hours=1) == []


def test_an_item_that_never_got_through_is_announced_afresh_the_next_day(home):
    rig = only_scans(home, "- [ ] Return the ladder 📅 2026-03-10\n")
    rig.inbox.broken = True
    rig.at("2026-03-10T09:00")
    rig.inbox.broken = False
    assert rig.jobs_at("2026-03-11T09:00") == ["scan"]


@pytest.mark.parametrize(("written", "jobs"), [("14:00", ["evening"]), ("15:00", [])])
@pytest.mark.parametrize("watching", [True, False])
def test_the_evening_prompt_stays_away_after_a_recent_entry(home, written, jobs, watching):
    rig = started(home)
    note = home.write("memory/2026-03-09.md", "- Agreed the window sizes with the joiner\n")
    os.utime(note, (datetime.fromisoformat(f"2026-03-09T{written}").replace(tzinfo=UTC).timestamp(),) * 2)
    if watching:
        rig.at(f"2026-03-09T{written}")
        home.write("memory/2026-03-09.md", "- Agreed the window sizes with the joiner.\n")  # saved, nothing gained
        rig.at("2026-03-09T17:00")
    else:
        rig.restart()
    assert rig.jobs_at("2026-03-09T17:30") == jobs
    assert rig.at("2026-03-09T19:00") == []


def test_the_evening_prompt_can_be_asked_again(home):
    rig = started(home)
    (message,) = rig.at("2026-03-09T17:30")
    message.buttons["Ask in 30 minutes"]()
    assert rig.at("2026-03-09T17:59") == []
    assert rig.jobs_at("2026-03-09T18:00") == ["evening"]


def test_the_weekly_prompt_counts_dailies_stale_items_and_the_size_of_memory(home):
    home.write("memory/2026-02-02.md", "- [ ] Sand the banister\n")
    for day in ("06", "07", "09"):
        home.write(f"memory/2026-03-{day}.md", "- Painted\n")
    rig = started(home, settings='[schedule]\nmorning = ""\nevening = ""')
    (message,) = rig.at("2026-03-13T18:00")
    assert message.body.splitlines() == [
        "2 daily notes in the last 7 days.",
        "1 stale item to keep or drop: morrow agenda --all",
        f"MEMORY.md has {len(home.read('MEMORY.md'))} of its 10,000 characters.",
        "1 change to memory awaits your answer: morrow consolidate --review",
        "The week on one page: morrow report",
    ]
    assert "morrow " not in message.chat
    assert "1 change to memory awaits your answer\n" in message.chat


def test_prompts_are_in_the_language_of_the_workspace(home):
    home.example("zh")
    rig = Rig(home)
    rig.at("2026-05-17T09:00")
    titles = {message.job: message.title for message in rig.at("2026-05-22T18:00")}
    assert (titles["evening"], titles["weekly"]) == ("该写今天的日志了", "该做每周回顾了")


def test_a_pause_holds_notifications_but_not_the_digest_file(home):
    rig = started(home)
    assert "Thu 2026-03-12 00:00" in home.run("pause", "thu")
    assert rig.at("2026-03-09T17:30") == rig.at("2026-03-11T09:00") == []
    assert "2026-03-11" in home.read("DIGEST.md")
    assert rig.jobs_at("2026-03-12T08:30") == ["morning"]


def test_resume_ends_a_pause(home):
    rig = started(home)
    home.run("pause", "下周一")
    assert rig.at("2026-03-10T09:00") == []
    assert "on again" in home.run("resume")
    assert rig.jobs_at("2026-03-10T09:01") == ["morning"]


@pytest.mark.parametrize(("when", "cause"), [("whenever", "Cannot read"), ("2026-01-01", "has passed")])
def test_a_pause_needs_a_coming_date(home, when, cause):
    assert cause in home.run("pause", when, status=1)


def test_a_secret_never_reaches_a_notification(home):
    rig = only_scans(home)
    tracking(home, LATE, "- [ ] Change the router password: Tr0ub4dor&3 📅 2026-03-09\n")
    (message,) = rig.after(minutes=1)
    assert "router" in message.body
    assert "Tr0ub4dor" not in message.body


def test_someone_elses_digest_is_kept_and_stops_nothing(home):
    home.write("DIGEST.md", "My own digest\n")
    rig = started(home)
    assert [message.job for message in rig.inbox.messages] == ["morning"]
    assert home.read("DIGEST.md") == "My own digest\n"
    assert "digest-unwritten" in [problem["code"] for problem in home.problems()]


@pytest.mark.parametrize(("language", "ending"), [("en", "1 done, 2 wrong, 3 friday"), ("zh", "1完成 2不是 3改到周五")])
def test_in_a_chat_the_digest_ends_with_how_to_answer_and_names_no_command(home, language, ending):
    home.example(language)
    home.write("memory/2026-01-05.md", "- [ ] Sand the banister\n")
    (message,) = Rig(home).at(home.now)
    assert "morrow agenda" in message.body and "morrow " not in message.chat
    assert message.chat.replace(" ", "").endswith(ending.replace(" ", ""))


def test_upkeep_is_in_the_notification_only_when_it_is_new(home):
    rig = started(home, settings='schedule.evening = ""')
    home.write("memory/2026-01-05.md", "- [ ] Sand the banister\n")
    assert "gone stale" in rig.at("2026-03-10T08:30")[0].body
    assert "gone stale" not in rig.at("2026-03-11T08:30")[0].body
    assert "gone stale" in home.read("DIGEST.md")


def test_what_the_digest_leaves_out_gets_no_alert_either(home):
    rig = only_scans(home, "- [ ] Return the ladder 📅 2026-03-10\n")
    home.run("dismiss", "ladder")
    home.write("memory/2026-03-02.md", "## To do\n- Sand the banister by 2026-03-03\n")
    assert rig.at("2026-03-10T09:00") == []
    assert home.item("banister")["status"] == "overdue"


def test_a_clock_that_is_a_month_ahead_for_a_moment_costs_no_reminder(home):
    rig = started(home, "- [ ] Call the surveyor | due: 2026-03-12 15:00\n", "- [ ] Pay the rent 📅 2026-04-08\n")
    rig.at("2026-04-08T09:00")
    assert rig.at("2026-03-09T09:00:04") == []
    rig.at("2026-03-12T09:00")
    assert "surveyor" in rig.at("2026-03-12T14:00")[0].body
    assert "morning" in rig.jobs_at("2026-04-08T08:30")


def test_a_clock_that_is_a_month_behind_for_a_moment_doubles_no_reminder(home):
    rig = started(home, "- [ ] Return the ladder 📅 2026-03-09\n", settings='schedule.weekly = ""')
    assert rig.at("2026-02-07T09:00") == rig.at("2026-03-09T09:00:04") == rig.at("2026-03-09T11:00") == []


def test_a_listed_item_that_fell_due_long_ago_while_morrow_was_off_is_still_announced(home):
    rig = only_scans(home, "- [ ] Order the shutters 📅 2026-03-20\n")
    assert "shutters" in rig.at("2026-03-30T11:00")[0].body


def test_two_workspaces_of_one_name_are_told_apart(home, tmp_path):
    (tmp_path / "work" / "workspace").mkdir(parents=True)
    rig = started(home, settings=f'workspaces = ["{home.root}", "{tmp_path}/work/workspace"]')
    assert rig.inbox.messages[0].title.endswith(f" · {home.root.parent.name}/workspace")


@pytest.mark.parametrize(("day", "is_prompted"), [("2026-10-01", False), ("2026-10-09", True), ("2026-10-10", True)])
def test_the_evening_prompt_follows_holidays_and_make_up_days(home, day, is_prompted):
    rig = started(home, settings='holidays = "CN"')
    assert ("evening" in rig.jobs_at(f"{day}T17:30")) is is_prompted


@pytest.mark.parametrize("moment", ["07:30", "08:29:55"])
def test_no_alert_goes_out_shortly_before_the_digest_that_would_repeat_it(home, moment):
    rig = started(home, "- [ ] Renew the domain 📅 2026-03-10\n")
    assert rig.at(f"2026-03-10T{moment}") == []
    (message,) = rig.at("2026-03-10T08:30")
    assert "Renew the domain" in message.body
    assert rig.at("2026-03-10T09:00") == []


def test_what_is_due_at_an_hour_does_not_wait_for_the_digest(home):
    rig = started(home, "- [ ] Ring the vet | Due: 2026-03-10 08:45\n")
    assert rig.jobs_at("2026-03-10T07:45") == ["scan"]


def test_a_notification_never_says_that_notifications_do_not_get_through(home):
    tracking(home, LATE)
    rig = Rig(home)
    rig.inbox.broken = True
    rig.at("2026-03-09T09:00")
    assert [problem["code"] for problem in home.problems()] == ["undelivered"]
    rig.inbox.broken = False
    assert not any("getting through" in message.body for message in rig.at("2026-03-10T08:30"))
