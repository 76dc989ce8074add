"""Holds the rules of `morrow lint`.

To add one, write a function under `@rule` in one of these modules, and its wording in `data/messages/*/lint.toml`:
what is wrong under its code, and what to do under `CODE.remedy`. Give it a row in `docs/lint.md`. The command, the
setting, the tool and the digest follow by themselves.
"""

from morrow.notes.lint import habits, memory, projects, secrets
from morrow.notes.lint.rule import RULES, Finding, Notebook, Rule, Severity

__all__ = [
    "RULES",
    "Finding",
    "Notebook",
    "Rule",
    "Severity",
    "habits",
    "memory",
    "projects",
    "secrets",
]
