import re
from datetime import time

import pytest

from morrow.errors import MorrowError
from morrow.settings import Settings, load_settings
from morrow.store.settings_file import example_settings, save_setting


def load(tmp_path, text, encoding="utf-8"):
    (tmp_path / "config.toml").write_bytes(text.encode(encoding))
    return load_settings(tmp_path / "config.toml")


def test_the_example_with_every_line_switched_on_gives_the_defaults(tmp_path):
    switched_on = re.sub(r"(?m)^# (?!vocabulary)(?=[\w.]+ = )", "", example_settings())
    assert '\nschedule.morning = "08:30"' in switched_on
    assert load(tmp_path, switched_on) == Settings()


@pytest.mark.parametrize("written", ['"7:05"', '"07:05:00"', '"7：05"', "07:05:00", '" 7:05 AM"', '"7.05"'])
def test_times_as_people_write_them(tmp_path, written):
    assert load(tmp_path, f"[schedule]\nmorning = {written}").schedule.morning == time(7, 5)


@pytest.mark.parametrize("written", ["sun 20:00", "Sunday, 8:00pm", "周日 20:00", "星期天20：00"])
def test_weekly_times_as_people_write_them(tmp_path, written):
    assert load(tmp_path, f'[schedule]\nweekly = "{written}"').schedule.weekly == (6, time(20))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows(tmp_path, encoding):
    settings = load(tmp_path, 'Language = "ZH"\r\nworkspaces = ["~/笔记"]\r\n', encoding)
    assert (settings.language, settings.workspaces) == ("zh", ["~/笔记"])


def test_variables_override_single_keys_of_the_file(tmp_path, monkeypatch):
    monkeypatch.setenv("MORROW_SCHEDULE__MORNING", "")
    monkeypatch.setenv("MORROW_SCHEDULE__WORKING_DAYS", '["sat"]')
    monkeypatch.setenv("MORROW_NOTIFY__COMMAND", '["send", "{body}"]')
    monkeypatch.setenv("MORROW_WORKSPACES", "/notes")
    settings = load(tmp_path, '[schedule]\nmorning = "06:00"\nevening = "19:00"')
    assert (settings.schedule.morning, settings.schedule.evening) == (None, time(19))
    assert settings.schedule.working_days == [5]
    assert (settings.notify.command, settings.workspaces) == (["send", "{body}"], ["/notes"])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('[schedule]\nmorning = "25:00"', r'schedule\.morning.*"08:30"'),
        ('[schedule]\nmoring = "08:00"', r"no setting schedule\.moring.*morning, evening"),
        ('[schedule]\nworking_days = ["funday"]', r"schedule\.working_days.*mon, tue"),
        ('language = "fr"', r"language.*'auto', 'zh', 'en'"),
        ('timezone = "Mars/Olympus"', r"timezone.*Asia/Shanghai"),
        ('[notify]\ncommand = "send --token hunter2"', r"notify\.command.*a list"),
        ('[vocabulary]\nholidays = "US"', r"\[vocabulary\] holidays is in the wrong place.*`holidays = …`, at the top"),
        ("[lint]\nnotify.desktop = false", r"`notify\.desktop = …`, at the top"),
        ('morning = "07:00"', r"`schedule\.morning = …`"),
        ("[notify]\n[lint]\n[notify]\n", r"Line 3.*under the first \[notify\]"),
        ("notify.desktop = false\n[notify]\n", r"Line 2.*with `notify\.` before each"),
        ('holidays = "CN"\nholidays = "US"', r"Line 2.*sets holidays a second time"),
        ("digest_items = 99", "a number ≤ 50"),
        ('digest_items = "many"', "a whole number"),
        ("schedule = 5", "it is a table"),
        ("language = “zh”", r"not valid TOML.*line 1.*straight quotes"),
    ],
)
def test_a_wrong_setting_names_the_key_and_what_it_accepts(tmp_path, text, expected):
    with pytest.raises(MorrowError, match=expected) as raised:
        load(tmp_path, text)
    assert "hunter2" not in str(raised.value)
    assert "\n" not in str(raised.value)


def test_a_named_file_has_to_exist(tmp_path):
    with pytest.raises(MorrowError, match="Cannot read the settings"):
        load_settings(tmp_path / "absent.toml")


def test_keys_and_tables_can_be_appended_to_the_file_that_setup_writes(tmp_path):
    file = tmp_path / "config.toml"
    save_setting(file, "workspaces", ["/notes"])
    save_setting(file, "notify.command", ["send"])
    save_setting(file, "notify.command", ["post"])
    added = 'holidays = "US"\nnotify.desktop = false\n[schedule]\nmorning = "07:00"\n[assistant]\nreview = true\n'
    load(tmp_path, file.read_text() + added)
    save_setting(file, "assistant.agent", "codex")
    settings = load_settings(file)
    assert (settings.workspaces, settings.notify.command, settings.holidays) == (["/notes"], ["post"], "US")
    assert (settings.schedule.morning, settings.assistant.review, settings.assistant.agent) == (time(7), True, "codex")
