from datetime import date

import pytest

from morrow.workdays import WorkingDays
from tests.features.test_other_tools import enter
from tests.service.rig import doctor


def test_holidays_are_free_and_make_up_days_are_not():
    china = WorkingDays(country="CN")
    assert china.after(date(2026, 9, 30)) == date(2026, 10, 8)
    assert china.after(date(2026, 10, 8), 2) == date(2026, 10, 10)  # a Saturday
    assert WorkingDays().after(date(2026, 10, 8), 2) == date(2026, 10, 12)
    assert not WorkingDays(country="DE-BY").includes(date(2026, 1, 6))
    assert WorkingDays(country="DE").includes(date(2026, 1, 6))


@pytest.mark.parametrize(("setting", "status"), [("", "overdue"), ("cn", "open")])
def test_a_holiday_does_not_count_in_a_wait(home, setting, status):
    enter(home, "golden-week-counted-as-working-days")
    home.configure(f'holidays = "{setting}"')
    assert [item["status"] for item in home.items()] == [status]


def test_after_the_holiday_is_the_first_working_day(home):
    enter(home, "after-the-holiday-has-no-date")
    assert [(item["due"], item["status"]) for item in home.items()] == [("2026-10-08", "today")] * 2


@pytest.mark.parametrize(
    ("country", "written", "line", "due"),
    [
        ("US", "2026-12-22", "Call the bank after the holiday", "2026-12-28"),
        ("", "2026-12-22", "Call the bank after the holiday", None),
        ("CN", "2026-02-10", "春节后给房东打款", "2026-02-24"),
        ("US", "2026-04-28", "五一後給房東打款", "2026-05-06"),
        ("CN", "2026-09-29", "节后给房东打款", "2026-10-08"),
        ("CN", "2026-09-29", "确认细节后给房东打款", None),
        ("CN", "2026-09-29", "3个工作日内给房东打款", "2026-10-09"),
    ],
)
def test_dates_that_depend_on_holidays(home, country, written, line, due):
    home.now = f"{written}T18:00"
    home.configure(f'holidays = "{country}"')
    home.write(f"memory/{written}.md", f"- [ ] {line}\n")
    assert [item["due"] for item in home.items()] == [due]


def test_an_unknown_country_is_refused(home):
    home.configure('holidays = "Atlantis"')
    assert '"CN"' in home.run("agenda", status=1)


@pytest.mark.parametrize(("now", "verdict"), [("2026-03-10T09:00", "ok"), ("2060-03-10T09:00", "note")])
def test_doctor_says_when_the_calendar_runs_out(home, now, verdict):
    home.now = now
    home.configure('holidays = "CN"')
    assert doctor(home)["holidays"]["verdict"] == verdict


@pytest.mark.parametrize(
    ("settings", "note", "country"),
    [
        ('timezone = "Europe/Berlin"', "- Call the bank today", "DE"),
        ("", "- 明天给银行回电话", "CN"),
        ('holidays = ""', "- 明天给银行回电话", None),
        ("", "- Call the bank today", None),
    ],
)
def test_setup_suggests_the_country(home, settings, note, country):
    home.configure(settings)
    home.write("MEMORY.md", note)
    suggested = [line[-3:-1] for line in home.run("setup").splitlines() if "public holidays" in line]
    assert suggested == ([country] if country else [])
