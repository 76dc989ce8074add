import pytest

from morrow.language import has_chinese, system_language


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
