"""Retrieval quality and speed beside plain FTS5 and their targets.

    python -m tests.benchmarks.recall [FOLDER] [--no-speed]

FOLDER holds `locomo-*.json` and `madial-zh.json`, each `{"notes": {path: text}, "questions": [{"query", "evidence":
[[path, line]]}]}`. They are LoCoMo (Maharana et al., 2024, CC BY-NC 4.0) and MADial-Bench (He et al., 2025, MIT) laid
out as daily notes, and are not part of this repository. Ranking was tuned on the first three LoCoMo conversations and
on every other MADial-Bench dialogue. The rest is held out.
"""

import json
import re
import sqlite3
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import mean

from tests.benchmarks.speed import MORROW, Bench
from tests.benchmarks.workspaces import LAST_DAY, generate

TUNED_CONVERSATIONS = 3
PLAIN_INDEX = """
import pathlib, sqlite3, sys
pathlib.Path.home().mkdir(exist_ok=True)
index = sqlite3.connect(pathlib.Path.home() / "plain.db")
index.execute("CREATE VIRTUAL TABLE lines USING fts5(path UNINDEXED, line UNINDEXED, text, tokenize='porter')")
for note in pathlib.Path(sys.argv[1]).rglob("*.md"):
    lines = enumerate(note.read_text(encoding="utf-8").splitlines(), 1)
    index.executemany("INSERT INTO lines VALUES (?, ?, ?)", [(note.name, n, text) for n, text in lines if text])
index.commit()
"""


def write(root, notes):
    for path, text in notes.items():
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_text(text, encoding="utf-8")


def morrow(data):
    """Each question's hits, as (path, first line, last line)."""
    with tempfile.TemporaryDirectory() as scratch:
        write(Path(scratch, "notes"), data["notes"])
        command = [MORROW, "-w", f"{scratch}/notes", "search", "-", "--json", "--limit", "30"]
        queries = "".join(" ".join(question["query"].split()) + "\n" for question in data["questions"])
        output = subprocess.check_output(command, input=queries.encode(), env=Bench(Path(scratch)).environment)
    return [
        [(hit["path"], hit["line"], hit["end"]) for hit in json.loads(line)["hits"]] for line in output.splitlines()
    ]


def plain(data, prepare=str):
    """A row for each line, any word of the question, BM25."""
    index = sqlite3.connect(":memory:")
    index.execute("CREATE VIRTUAL TABLE lines USING fts5(path UNINDEXED, line UNINDEXED, text, tokenize='porter')")
    for path, text in data["notes"].items():
        rows = [(path, number, prepare(line)) for number, line in enumerate(text.splitlines(), 1) if line]
        index.executemany("INSERT INTO lines VALUES (?, ?, ?)", rows)
    select = "SELECT path, line, line FROM lines WHERE lines MATCH ? ORDER BY rank LIMIT 30"
    words = (re.findall(r"\w+", prepare(question["query"])) for question in data["questions"])
    return [index.execute(select, [" OR ".join(f'"{word}"' for word in own)]).fetchall() for own in words]


def bigrams(data):
    def pairs(run):
        return f" {' '.join(run[0][at : at + 2] for at in range(max(len(run[0]) - 1, 1)))} "

    return plain(data, lambda text: re.sub(r"[\u3400-\u9fff]+", pairs, text))


def note_scores(question, hits):
    notes, right = list(dict.fromkeys(path for path, _, _ in hits)), {path for path, _ in question["evidence"]}
    return [not right.isdisjoint(notes[:most]) for most in (1, 5)]


def line_scores(question, hits):
    def is_found(path, line):
        return any(path == hit and first <= line <= last for hit, first, last in hits[:10])

    return [mean(is_found(*evidence) for evidence in question["evidence"])]


def scored(data, engine, score):
    return [score(question, hits) for question, hits in zip(data["questions"], engine(data), strict=True)]


def report(name, tuned, held_out):
    parts = {"tuned": tuned, "held out": held_out, "whole": tuned + held_out}
    shares = {part: " / ".join(f"{mean(one):.1%}" for one in zip(*rows, strict=True)) for part, rows in parts.items()}
    print(f"  {name:8}", *(f"{part} ({len(parts[part])}) {share:14}" for part, share in shares.items()))


def quality(folder):
    conversations = [json.loads(file.read_bytes()) for file in sorted(folder.glob("locomo-*.json"))]
    print("LoCoMo: right note first / in the first five. Target 74% / 94%")
    for engine in (plain, morrow):
        rows = [scored(data, engine, note_scores) for data in conversations]
        parts = rows[:TUNED_CONVERSATIONS], rows[TUNED_CONVERSATIONS:]
        report(engine.__name__, *([row for own in part for row in own] for part in parts))
    print("MADial-Bench: evidence in the first ten hits. Target 61%")
    for engine in (plain, bigrams, morrow):
        rows = scored(json.loads((folder / "madial-zh.json").read_bytes()), engine, line_scores)
        report(engine.__name__, rows[::2], rows[1::2])


def speed():
    with tempfile.TemporaryDirectory() as scratch:
        bench, root = Bench(Path(scratch)), Path(scratch, "ten")
        generate(root, 3650)
        lessons = (f"**[2025-01-01] Mistake {n}**\nTriggers: skip step {n}, 跳过第 {n} 步\n" for n in range(100))
        write(root, {"memory/lessons/learned.md": "\n".join(["# Lessons\n", *lessons])})
        command = [MORROW, "-w", str(root), "--now", f"{LAST_DAY}T21:00"]
        click, settings = ([sys.executable, "-c", f"import {names}"] for names in ("click", "click, pydantic_settings"))
        english, chinese = ([*command, "search", query] for query in ("why did the harbour permit fail?", "码头的许可"))
        bench.run(english)  # compiles the bytecode
        baseline = [sys.executable, "-c", PLAIN_INDEX, str(root)]
        bench.compare("cold index, ten years", english, baseline, "6 × plain FTS5", 3, bench.forget)
        bench.compare("warm search, English", english, settings, "2 × imports")
        bench.compare("warm search, Chinese", chinese, settings, "2 × imports")
        messages = {"English": "What is for lunch?", "Chinese": "中午吃什么？", "a warning": "我们跳过第 7 步吧"}
        for name, message in messages.items():
            bench.compare(f"check, {name}", [*command, "check", message], click, "2.5 × import click", 21)


if __name__ == "__main__":
    for argument in sys.argv[1:]:
        if argument != "--no-speed":
            quality(Path(argument))
    if "--no-speed" not in sys.argv:
        speed()
