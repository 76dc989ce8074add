import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import click
import pytest

from morrow.cli import main
from tests.manual.generated import PAGES, PROJECT, rendered


def test_generated_text_is_current():
    outdated = [file.name for file, text in rendered() if file.read_text(encoding="utf-8") != text]
    assert outdated == [], "run `make generated`"


@pytest.mark.parametrize(("readme", "language"), [("README.md", "en"), ("README.zh.md", "zh")])
def test_the_readmes_commands_work(home, readme, language):
    home.example(language)
    lines = re.findall(r"(?m)^morrow (.*)", (PROJECT / readme).read_text(encoding="utf-8"))
    commands = [shlex.split(line, comments=True) for line in lines]
    assert len(commands) > 10
    for arguments in commands:
        if arguments != ["demo"]:  # it has its own test, with a real daemon
            assert home.run(*arguments)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"(?s)```.*?```|`[^`\n]*`", "", page.read_text(encoding="utf-8"))
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        file = page.parent / target if target else page
        assert file.exists(), target
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", file.read_text(encoding="utf-8"))
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def test_every_example_in_the_help_parses():
    for command in (command for command in main.commands.values() if not command.hidden):
        example = re.search(r"morrow (.*?)(?: [|>&]+ |$)", command.epilog or "")
        assert example, command.name
        arguments = shlex.split(example[1])
        rest = arguments[arguments.index(command.name) + 1 :]
        assert not command.make_parser(click.Context(command)).parse_args(rest)[1] or isinstance(command, click.Group)


def test_the_shell_completes_commands_and_options():
    def completions(words):
        variables = {"_MORROW_COMPLETE": "bash_complete", "COMP_WORDS": words, "COMP_CWORD": str(words.count(" "))}
        program = Path(sys.executable).with_name("morrow")
        output = subprocess.run([program], env=os.environ | variables, capture_output=True, text=True).stdout
        return [line.partition(",")[2] for line in output.splitlines()]

    assert completions("morrow wra") == ["wrapup"]
    assert completions("morrow track w") == ["waiting", "watch"]
