"""Fuzzes the date and item readers: `python tests/benchmarks/fuzz.py -max_total_time=180`.

It needs atheris, which the project does not install. Options go to libFuzzer, which saves an input that fails.
"""

import sys
from datetime import date

import atheris

with atheris.instrument_imports(include=["morrow"]):
    from morrow.notes.dates import Toward, find_dates, parse_when
    from morrow.notes.markdown.outline import split_lines
    from morrow.notes.paths import kind_of_path
    from morrow.notes.reader import read_note
    from morrow.notes.text.folding import fold
    from morrow.notes.text.vocabulary import load_vocabulary
    from morrow.notes.threads.reconcile import Reread, reconcile
    from morrow.notes.threads.summary import summarise

VOCABULARY = load_vocabulary()
TODAY = date(2026, 3, 10)
PATHS = ["memory/2026-03-10.md", "MEMORY.md", "TODO.md", "memory/projects/a.md", "memory/handoff-2026-03-10-0900.md"]
LINES = ["\n", "\n- ", "\n  - ", "\n- [ ] ", "\n- [x] ", "\n1. ", "\n## ", "\n### ", "\n**", "\n```", "\n|"]
MARKS = (
    "| ( ) [ ] （ ） ** ~~ ` : ： ， , . → — ✅ ❌ 📅 ⏳ 🔁 <!-- --> P0 0 7 3/18 02-30 9999-12-31 0001-01-01 14:30 Ann"
)
# Random bytes seldom spell a word, so each byte picks a piece of a note, and the next one a word from its list.
PIECES = [
    *[[line] for line in LINES * 4],
    *[[mark] for mark in MARKS.split()],
    *[[" "]] * 24,
    ["\n| Task | Due | Status |\n|-|-|-|\n|"],
    *(
        VOCABULARY.words(f"{topic}.{name}")
        for topic, names in {
            "headings": "todo todo_alone waiting watch plan done underway remarks decision status_log",
            "cues": "due by by_after expected review since status wait wait_if_reply reply party open to_be work must "
            "will watch done did chased need not_yet chore option period promise hand_over order",
            "dates": "today tomorrow next last every friday march day week month end later pm o_clock ordinal",
        }.items()
        for name in names.split()
    ),
]


def note_from(data):
    if data[0] % 4 == 0:
        return data[1:].decode(errors="replace")
    lists = (PIECES[byte % len(PIECES)] for byte in data[1::2])
    return "".join(words[byte % len(words)] for words, byte in zip(lists, data[2::2], strict=False))


def read(data):
    if not data:
        return
    text, path = note_from(data), PATHS[data[0] % len(PATHS)]
    parse_when(text, TODAY, VOCABULARY)
    for when in find_dates(fold(text), VOCABULARY):
        assert 0 <= when.start < when.end <= len(text)
        for toward in Toward:
            when.resolve(TODAY, toward)
    note, mentions = read_note(
        path, text, kind=kind_of_path(path), vocabulary=VOCABULARY, today=TODAY, written=lambda _: TODAY
    )
    lines = split_lines(text)
    for mention in mentions:
        assert mention.text
        assert mention.raw == lines[mention.line - 1]
        assert all(0 <= span.start <= span.end <= len(lines[span.line - 1]) for span in mention.spans.values())
    notes = {path: Reread(note.kind, mentions)}
    for thread in reconcile(notes, [], [], ids=set(), today=TODAY, number=1, vocabulary=VOCABULARY).threads:
        assert summarise(thread)


if __name__ == "__main__":
    atheris.Setup(sys.argv, read)
    atheris.Fuzz()
