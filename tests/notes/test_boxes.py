"""An open checkbox never vanishes without a word, in whichever tool's syntax it is written."""

from datetime import date, time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from morrow.model import Mark, Role
from morrow.notes.items.walk import why_not
from morrow.notes.paths import kind_of_path
from tests.notes.reading import DAILY, TODAY, VOCABULARY, commitments, mentions, open_items

PATHS = [DAILY, "MEMORY.md", "TODO.md", "memory/projects/a.md", "memory/heating-guide.md"]
AROUND = [
    *(
        f"## {title}"
        for title in ("To do", "Done", "Newsletter format", "Checklist", "Waiting", "Plan (Friday)", "模板")
    ),
    *("### Example", "**Next steps:**", "- Tomorrow:", "- Status: done", "- Oiled the gate ✅", "Some text", "", "---"),
]
WORDS = ["Oil the gate", "给门上油", "None of the keys fit", "Always lock up", "[task]", "If needed, order tape", ""]
BOXES = st.tuples(st.sampled_from(["- ", "  - ", "1. ", "> - "]), st.sampled_from(WORDS), st.booleans())


def reason(text, line, path=DAILY):
    return why_not(path, text, line, kind=kind_of_path(path), vocabulary=VOCABULARY, today=TODAY)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.sampled_from(AROUND) | BOXES, max_size=12), st.sampled_from(PATHS))
def test_every_open_box_is_an_item_or_has_a_reason_and_a_dated_one_is_an_item(parts, path):
    text = "\n".join(p if isinstance(p, str) else f"{p[0]}[ ] {p[1]}{' 📅 2026-03-20' * p[2]}" for p in parts)
    items = {m.line: m for m in mentions(text, path) if m.role is Role.COMMITMENT and m.boxed}
    for line, part in enumerate(parts, 1):
        if isinstance(part, tuple):
            assert (line in items) == (reason(text, line, path) is None)
            if part[2] and part[1] not in ("", "[task]"):
                assert items[line].due == date(2026, 3, 20)


@pytest.mark.parametrize(
    ("text", "path", "words"),
    [
        ("## Deploy checklist\n- [ ] Back up", DAILY, '"Deploy checklist", which reads as a checklist'),
        ("## Email template\n- [ ] Greet them", DAILY, "a template or an example"),
        ("# Heating analysis\n- [ ] Bleed it", "memory/heating.md", "plan, guide or study"),
        ("```\n- [ ] Oil the gate\n```", DAILY, "code"),
        ("# Day\n- [ ] [task]", DAILY, "placeholder"),
        ("# Soul\n- [ ] Be kind", "SOUL.md", "holds no items"),
        ("# Day\n- [ ] " + "word " * 500, DAILY, "2,000 characters"),
        ("- [ ] Oil the gate\n  - It squeaks", DAILY, "detail"),
    ],
)
def test_the_reason_names_the_cause(text, path, words):
    assert words in reason(text, 2, path)


@pytest.mark.parametrize(
    ("text", "at", "repeat"),
    [
        ("- [ ] Call the vet (@2026-03-05 10:00)", time(10), None),
        ("- [ ] Call the vet (@[[2026-03-05]] 14:55)", time(14, 55), None),
        ("- [ ] Call the vet @[[2026-03-05]]", None, None),
        ("- [ ] Call the vet (@2026-03-05 09:00 🔁every monday)", time(9), "every monday"),
        ("## Date format\n- [ ] Call the vet [scheduled:: 2026-03-05] [start:: 2026-03-01]", None, None),
        ("- [ ] Call the vet @due(2026-03-05)", None, None),
        ("- [ ] Call the vet @{2026-03-05} @@{14:00}", time(14), None),
        ("- [ ] Call the vet ⏰ 2026-03-05 10:00 📅 2026-03-05", time(10), None),
        ("- [ ] Call the vet 📅 2026-03-05 ⏰ 2026-03-04 10:00", None, None),
        ("- [ ] Call the vet t:2026-03-01 due:2026-03-05 rec:+1m", None, "rec:+1m"),
        ("- TODO Call the vet\n  DEADLINE: <2026-03-05 Thu>", None, None),
        ("- NOW [#A] Call the vet\n  SCHEDULED: <2026-03-05 Thu 09:30 ++1w>", time(9, 30), "++1w"),
        ("- LATER Call the vet\n  DEADLINE: <2026-03-05 Thu>\n  SCHEDULED: <2026-03-01 Sun>", None, None),
    ],
)
def test_the_dates_of_other_tools(text, at, repeat):
    (item,) = open_items(text)
    due = item.spans["due"]
    assert (item.text, item.due, item.due_time, item.recurrence) == ("Call the vet", date(2026, 3, 5), at, repeat)
    assert (item.boxed, text.split("\n")[due.line - 1][due.start : due.end]) == (True, "2026-03-05")


def test_logseqs_keywords_give_the_state_at_any_depth():
    text = "- TODO Pay rent\n  - DONE Find the IBAN\n  - WAITING New lease\n- CANCELED 退押金\n- NOW LIVE on the shop"
    assert [(item.text, item.kind, item.mark) for item in commitments(text)] == [
        ("Pay rent", "todo", Mark.OPEN),
        ("Find the IBAN", "todo", Mark.DONE),
        ("New lease", "waiting", Mark.OPEN),
        ("退押金", "todo", Mark.DROPPED),
    ]
