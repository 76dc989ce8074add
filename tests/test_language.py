import plistlib
import sys

import pytest

from morrow.language import has_chinese, is_traditional, system_is_traditional, system_language, to_traditional
from morrow.notes.text.folding import fold
from morrow.wording import MESSAGES, Wording


def test_both_scripts_are_chinese_and_their_neighbours_are_not():
    texts = ["ask 简", "體", "plain", "한국어", "ひらがな", "，。"]
    assert [text for text in texts if has_chinese(text)] == ["ask 简", "體"]


@pytest.mark.parametrize(
    ("overriding", "usual", "language"),
    [("", "zh_TW.UTF-8", "zh"), ("zh_CN.UTF-8", "en_US.UTF-8", "zh"), ("C", "zh_CN.UTF-8", "en"), ("", "", "en")],
)
def test_lc_all_overrides_lang(monkeypatch, overriding, usual, language):
    monkeypatch.setenv("LC_ALL", overriding)
    monkeypatch.setenv("LANG", usual)
    assert system_language() == language


def test_macos_gives_its_language_in_the_preferences(monkeypatch, tmp_path):
    for name in ("LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr("pathlib.Path.home", lambda: tmp_path)
    monkeypatch.setattr(sys, "platform", "darwin")
    assert system_language() == "en"
    file = tmp_path / "Library/Preferences/.GlobalPreferences.plist"
    file.parent.mkdir(parents=True)
    file.write_bytes(plistlib.dumps({"AppleLanguages": ["zh-Hant-TW", "en"]}, fmt=plistlib.FMT_BINARY))
    assert (system_language(), system_is_traditional()) == ("zh", True)


@pytest.mark.parametrize(
    ("text", "expected"),
    [("等待用戶補件，之後再說", True), ("等待用户补件，引自《禮記》", False), ("明天上午", False), ("plain", False)],
)
def test_the_script_is_that_of_most_characters(text, expected):
    assert is_traditional(text) is expected


def test_a_character_is_converted_as_its_word_requires():
    assert to_traditional("重复、恢复、头发、发出 {text}") == "重複、恢復、頭髮、發出 {text}"


def test_note_text_in_a_traditional_message_stays_as_written():
    assert Wording("zh", traditional=True)("daily.added", text="简体的发票").startswith("開始")
    assert "简体的发票" in Wording("zh", traditional=True)("daily.added", text="简体的发票")


@pytest.mark.parametrize("file", sorted((MESSAGES / "zh").glob("*.toml")), ids=lambda file: file.stem)
def test_what_morrow_writes_in_traditional_characters_reads_the_same(file):
    text = file.read_text(encoding="utf-8")
    assert fold(to_traditional(text)) == fold(text)
