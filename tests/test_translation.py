import ast
import inspect
import json
import tomllib
from pathlib import Path
from string import Formatter

import pytest
from click.testing import CliRunner

import morrow
from morrow.cli import PURPOSES, main
from morrow.language import has_chinese
from morrow.settings import setting_fields
from morrow.translation import CATALOGUE, chinese

SOURCES = sorted(Path(morrow.__file__).parent.rglob("*.py"))


def one_line(text):
    return " ".join(text.split())


def marked_texts():
    """The first argument of every `tr(...)`, which has to be a literal."""
    for source in SOURCES:
        for node in ast.walk(ast.parse(source.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "id", None) == "tr":
                assert isinstance(node.args[0], ast.Constant), f"{source}:{node.lineno}"
                yield one_line(node.args[0].value)


def help_texts(command=main):
    texts = [inspect.cleandoc(command.help or "").partition("\f")[0], command.epilog]
    texts += [command.get_short_help_str(64)] * (command is not main)
    texts += [getattr(option, "help", None) for option in command.params if not getattr(option, "hidden", False)]
    yield from (one_line(text) for text in texts if text)
    for inner in getattr(command, "commands", {}).values():
        yield from help_texts(inner)


def test_every_text_of_the_terminal_has_its_chinese():
    assert (
        sorted(
            {*marked_texts(), *help_texts(), *PURPOSES, *(field.description for _, field in setting_fields())}
            - chinese().keys()
        )
        == []
    )


def test_the_catalogue_has_no_text_that_is_never_shown():
    clicks = tomllib.loads("".join((CATALOGUE / name).read_text("utf-8") for name in ("click.toml", "reasons.toml")))
    trees = (ast.parse(source.read_text(encoding="utf-8")) for source in SOURCES)
    constants = (node.value for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Constant))
    literals = {one_line(value) for value in constants if isinstance(value, str)}
    assert sorted(chinese().keys() - {*literals, *help_texts(), *clicks}) == []


def test_a_translation_has_the_fields_of_its_english():
    def fields(text):
        return {name for _, name, _, _ in Formatter().parse(text) if name}

    assert [english for english, text in chinese().items() if fields(english) != fields(text)] == []


@pytest.mark.parametrize(
    ("setting", "system", "is_chinese"),
    [("zh", "en_GB.UTF-8", True), ("auto", "zh_TW.UTF-8", True), ("en", "zh_CN.UTF-8", False), ("auto", "C", False)],
)
def test_help_and_usage_errors_follow_the_setting_and_else_the_system(home, monkeypatch, setting, system, is_chinese):
    home.configure(f'language = "{setting}"')
    monkeypatch.setenv("LANG", system)
    assert has_chinese(home.run("--help")) is is_chinese
    assert has_chinese(home.run("agenda", "--bogus", status=2)) is is_chinese


def test_json_is_the_same_in_both_languages(home, monkeypatch):
    home.example("en")
    home.write("memory/2026-09-14.md", "- [ ] Ring the vet 📅 2026-02-30\n")
    printed = []
    for system in ("C", "zh_CN.UTF-8"):
        monkeypatch.setenv("LANG", system)
        printed.append([json.loads(home.run(command, "--json")) for command in ("agenda", "lint")])
    assert printed[0] == printed[1]
    assert printed[0][0]["problems"]


def test_show_and_doctor_speak_chinese(home):
    home.configure('language = "zh"')
    home.write("memory/2026-03-09.md", "## 待办\n- 明天给房东回电话\n")
    shown = home.run("show", "房东")
    assert "它在“待办”之下" in shown and "日期来自第 2 行的“明天”，按写于 2026-03-09 推算" in shown
    checked = CliRunner().invoke(main, ["-w", str(home.root), "doctor"]).stdout
    assert "晚间提醒" in checked and "evening" not in checked


@pytest.mark.parametrize(
    ("text", "words"),
    [('timezone = "北京"', "北京时间"), ("holidays = “CN”", "第 1 行"), ("soon_days = -1", "≥ 0 的数")],
)
def test_errors_in_the_settings_are_in_chinese(home, monkeypatch, text, words):
    monkeypatch.setenv("LANG", "zh_CN.UTF-8")
    home.configure(text)
    assert words in home.run("agenda", status=1)
