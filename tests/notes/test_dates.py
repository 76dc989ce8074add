from datetime import date, time
from zoneinfo import ZoneInfo

import pytest

from morrow.notes.dates import parse_when
from morrow.notes.text.vocabulary import load_vocabulary
from tests.notes.reading import TODAY, VOCABULARY


@pytest.mark.parametrize(
    ("typed", "day"),
    [
        ("fri", "2026-03-13"),
        ("Tuesday", "2026-03-17"),
        ("EOD Thursday", "2026-03-12"),
        ("EOD on Thursday", "2026-03-12"),
        ("Thursday by close of business", "2026-03-12"),
        ("3月12日下班前", "2026-03-12"),
        ("3d", "2026-03-13"),
        ("+2w", "2026-03-24"),
        ("4 business days", "2026-03-16"),
        ("next week", "2026-03-20"),
        ("end of month", "2026-03-31"),
        ("Friday, March 20", "2026-03-20"),
        ("by Mar 18th, 2025", "2025-03-18"),
        ("Mar 12-16", "2026-03-12"),
        ("12-16 March 2027", "2027-03-12"),
        ("4月12-16日", "2026-04-12"),
        ("mid-March", "2026-03-15"),
        ("mid March", "2026-03-15"),
        ("the middle of February", "2027-02-15"),
        ("mid-March 2027", "2027-03-15"),
        ("3月中旬", "2026-03-15"),
        ("十二月中旬", "2026-12-15"),
        ("2027年3月中旬", "2027-03-15"),
        ("18 March", "2026-03-18"),
        ("3/4", "2027-03-04"),
        ("Feb 29", "2028-02-29"),
        ("２０２６－０５－２０", "2026-05-20"),
        ("下周三", "2026-03-18"),
        ("下個禮拜五", "2026-03-20"),
        ("五月二十日", "2026-05-20"),
        ("2026年5月20日", "2026-05-20"),
        ("三天后", "2026-03-13"),
        ("5号", "2026-04-05"),
    ],
)
def test_typed_days(typed, day):
    assert parse_when(typed, TODAY, VOCABULARY) == (date.fromisoformat(day), None)


@pytest.mark.parametrize(
    ("typed", "day", "at"),
    [
        ("tomorrow 14:30", 11, time(14, 30)),
        ("2026-03-20T09:05", 20, time(9, 5)),
        ("3pm fri", 13, time(15)),
        ("明天下午3点半", 11, time(15, 30)),
        ("今晚8点", 10, time(20)),
        ("今晚20:00", 10, time(20)),
        ("14:30", 10, time(14, 30)),
    ],
)
def test_typed_times(typed, day, at):
    assert parse_when(typed, TODAY, VOCABULARY) == (date(2026, 3, day), at)


@pytest.mark.parametrize("typed", ["", "banana", "02-30", "yesterday", "every monday", "fri or sat", "fri 25:00", "3"])
def test_what_is_not_one_coming_date(typed):
    assert parse_when(typed, TODAY, VOCABULARY) is None


def test_this_week_ends_on_friday_or_at_the_weekend_on_sunday():
    assert parse_when("本周", TODAY, VOCABULARY)[0] == date(2026, 3, 13)
    assert parse_when("this week", date(2026, 3, 14), VOCABULARY)[0] == date(2026, 3, 15)


def test_day_first():
    assert parse_when("3/4", TODAY, load_vocabulary(date_order="dmy"))[0] == date(2026, 4, 3)


@pytest.mark.parametrize(
    ("typed", "day", "at"),
    [
        ("2026-06-05T17:00Z", 6, time(1)),
        ("2026-06-05T17:00:00.000Z", 6, time(1)),
        ("2026-06-05T17:00:00+08:00", 5, time(17)),
        ("2026-06-05T09:00-0430", 5, time(21, 30)),
        ("June 5 5pm UTC+2", 5, time(23)),
    ],
)
def test_a_time_of_another_zone_becomes_the_owners(typed, day, at):
    assert parse_when(typed, TODAY, VOCABULARY, zone=ZoneInfo("Asia/Shanghai")) == (date(2026, 6, day), at)
    assert parse_when(typed, TODAY, VOCABULARY) is None


@pytest.mark.parametrize("typed", ["2026-06-05T17:00+99:00", "2026-06-05 UTC", "17:00-18:00"])
def test_what_is_no_time_of_another_zone(typed):
    assert parse_when(typed, TODAY, VOCABULARY, zone=ZoneInfo("Asia/Shanghai")) is None
