import json
import sqlite3
from contextlib import closing
from typing import get_args

import pytest

from morrow.cli.recall import KINDS
from morrow.mcp.recall import Kind
from morrow.model import NoteKind
from morrow.store.folders import cache_folder


def hits(home, *arguments):
    return home.json("search", *arguments)["hits"]


def paths(home, *arguments):
    return list(dict.fromkeys(hit["path"] for hit in hits(home, *arguments)))


@pytest.mark.parametrize(
    ("language", "query", "path", "line"),
    [
        ("zh", "为什么选了交叉带？", "memory/daily/2026-05-14.md", 4),
        ("zh", "夜間配送為什麼暫停", "MEMORY.md", 18),
        ("zh", "层高", "memory/daily/2026-05-14.md", 5),
        ("zh", "删除split_orders了吗", "memory/handoff-2026-05-16-1830.md", 19),
        ("en", "Why are we publishing on Thursday?", "memory/2026-09-15.md", 10),
        ("en", "validating", "memory/2026-09-15-feed-chat.md", 5),
    ],
)
def test_a_question_finds_its_passage_first(home, language, query, path, line):
    home.example(language)
    before = home.files()
    first = hits(home, query)[0]
    assert first["path"] == path
    assert first["line"] <= line <= first["end"] < first["line"] + 5
    assert first["text"].split("\n") == home.read(path).split("\n")[first["line"] - 1 : first["end"]]
    assert home.files() == before


def test_a_hit_names_its_heading_and_date(home):
    home.write("memory/archive/2024-01-05.md", "\ufeff# Friday\r\n\r\n## Kiln\r\n- 釉料開裂了\r\n")
    assert home.run("search", "开裂").startswith("memory/archive/2024-01-05.md:4 · 2024-01-05 · Kiln\n")
    assert home.run("search", "zebra") == "Nothing in the notes matches.\n"


@pytest.mark.parametrize(
    "query", ['"kiln', "kiln AND", "NOT kiln", "kiln*", "NEAR(kiln", "words: kiln", "-kiln", "- the kiln", "^kiln'; --"]
)
def test_operators_are_text(home, query):
    home.write("MEMORY.md", "- The kiln is cracked\n")
    assert paths(home, query) == ["MEMORY.md"]


@pytest.mark.parametrize("query", ["", "???", '""', "\0", "🙂"])
def test_a_query_without_words_finds_nothing(home, query):
    home.write("MEMORY.md", "- The kiln is cracked\n")
    assert hits(home, query) == []


def test_a_code_keeps_a_letter_that_is_a_stop_word(home):
    home.write("memory/a.md", "- Backups go to S3\n")
    home.write("memory/b.md", "- 3 backups failed\n")
    assert paths(home, "S3") == ["memory/a.md"]


@pytest.mark.parametrize(
    ("query", "day"),
    [
        ("kiln last week", "2026-03-04"),
        ("kiln yesterday", "2026-03-09"),
        ("the kiln in January", "2026-01-20"),
        ("kiln 一月", "2026-01-20"),
        ("去年三月的 kiln", "2025-03-15"),
        ("kiln 2 months ago", "2026-01-20"),
        ("上周", "2026-03-04"),
    ],
)
def test_a_time_in_the_query_prefers_that_time(home, query, day):
    for written in ("2025-03-15", "2026-01-20", "2026-02-10", "2026-03-04", "2026-03-09"):
        home.write(f"memory/{written}.md", "- Fired the kiln\n")
    assert hits(home, query)[0]["date"] == day


def test_filters(home):
    for path in ("MEMORY.md", "memory/2026-01-20.md", "memory/2026-02-28.md", "memory/2026-04-01.md"):
        home.write(path, "- Fired the kiln\n")
    home.write("memory/2026-03-02-chat.md", "# Session: 2026-03-02 10:00:00\n\nuser: is the kiln hot?\n")
    assert paths(home, "kiln", "--since", "February", "--until", "二月") == ["memory/2026-02-28.md"]
    assert paths(home, "kiln", "--kind", "transcript") == ["memory/2026-03-02-chat.md"]
    assert "memory/2026-04-01.md" not in paths(home, "kiln")  # after --now
    assert len(hits(home, "kiln", "--limit", "2")) == 2
    assert "Swap" in home.run("search", "kiln", "--since", "March", "--until", "January", status=1)
    assert "not one day or period" in home.run("search", "kiln", "--since", "whenever", status=1)
    assert set(KINDS) == set(get_args(Kind)) == set(NoteKind)


def test_the_index_follows_the_notes(home):
    note = home.write("memory/pots.md", "- The kiln is cracked\n")
    assert paths(home, "kiln") == ["memory/pots.md"]
    home.write("memory/pots.md", "- The vase is cracked\n")
    assert (paths(home, "kiln"), paths(home, "vase")) == ([], ["memory/pots.md"])
    note.rename(note.with_name("shelf.md"))
    assert paths(home, "vase") == ["memory/shelf.md"]
    home.configure('exclude = ["memory/shelf.md"]')
    assert paths(home, "vase") == []


@pytest.mark.parametrize("damage", ["junk", "cut", "DROP TABLE lines", "DELETE FROM texts", "PRAGMA user_version = 99"])
def test_a_damaged_index_is_built_again(home, damage):
    home.example("zh")
    right = hits(home, "分拣线")
    index = cache_folder(home.root) / "search.db"
    assert index.stat().st_mode & 0o077 == 0
    if damage in ("junk", "cut"):
        index.write_bytes(b"junk" * 2000 if damage == "junk" else index.read_bytes()[:9000])
    else:
        with closing(sqlite3.connect(index, isolation_level=None)) as connection:
            connection.execute(damage)
    assert hits(home, "分拣线") == right != []


def test_each_piped_line_gets_one_answer(home):
    home.write("MEMORY.md", "- The kiln is cracked\n")
    answers = home.run("search", "-", "--json", input=b"\xef\xbb\xbfkiln\r\n\n\xff\ncracks").splitlines()
    assert [len(json.loads(answer)["hits"]) for answer in answers] == [1, 0, 0, 1]
    assert "Keep it to 4,000" in home.run("search", "-", "--json", input="kiln " * 900, status=1)


def test_secrets_are_hidden_even_when_the_passage_holds_only_a_part(home):
    key = "\n".join(["-----BEGIN PRIVATE KEY-----", *["abcdef"] * 8, "needle", "-----END PRIVATE KEY-----"])
    home.write("MEMORY.md", f"- router password: hunter22\n\n## Key\n{key}\n")
    assert "hunter22" not in home.run("search", "router", "--json")
    (hit,) = hits(home, "needle")
    assert "needle" not in hit["text"]
    assert "abcdef" not in hit["text"]


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("AGENTS.md", "# Protocol\n- Example: supplier quote\n"),
        ("MEMORY.md", "# MEMORY\n\n<!-- Example: supplier quote -->\n"),
    ],
)
def test_a_real_note_comes_before_a_templates_example(home, path, text):
    home.write(path, text)
    home.write(
        "memory/2026-03-02.md", "- Omar rang this morning, and the supplier has at last sent a quote for flour\n"
    )
    assert [hit["path"] for hit in home.json("search", "supplier quote")["hits"]] == ["memory/2026-03-02.md", path]


def test_a_tables_password_is_hidden_without_its_header(home):
    rows = "".join(f"| shop{number} | bob | plum{number}4x |\n" for number in range(8)) + "| kiln | ann | peach55x |\n"
    home.write("MEMORY.md", f"# MEMORY\n\n## Logins\n| Site | User | Password |\n|---|---|---|\n{rows}")
    home.write("memory/2026-03-09.md", "## Decisions\n- Close the depot on Sundays\n")
    shown = home.run("search", "kiln") + home.run("search", "kiln", "--json"), home.run("consolidate")
    assert [("ann" in text, "peach55x" in text) for text in shown] == [(True, False), (False, False)]
    home.write("MEMORY.md", home.read("MEMORY.md") + "\n" + "Kept in the office. " * 20)
    home.configure("memory_chars = 500")
    assert "peach55x" not in home.run("consolidate", "--json") + home.run("consolidate", "--apply")
