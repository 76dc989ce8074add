"""Lines that Obsidian's plugins, Logseq, todo.txt and other agents write. The named workspaces are in `cases/`."""

import json

import pytest

from morrow.features.refresh import refresh
from tests.support import CASES

WORKSPACES = {
    case["name"]: case for case in map(json.loads, (CASES / "other-tools.jsonl").read_text("utf-8").splitlines())
}


def enter(home, name):
    home.now = WORKSPACES[name]["now"]
    for path, text in WORKSPACES[name]["files"].items():
        home.write(path, text)


def agenda(home):
    """Each open item as its text, and its day and time without the year."""
    items = (item for item in home.items("--all") if item["status"] not in ("done", "dropped"))
    return sorted(" ".join(filter(None, [i["text"], (i["due"] or "")[5:], (i["time"] or "")[:5]])) for i in items)


READ = {
    "merge-two-projects": ["Send the invoice 03-30", "Send the invoice 04-20"],
    "merge-same-line-two-headings": ["Reply to the landlord"] * 2,
    "heading-says-format": ["Pick a font 03-30", "Send it to Ines 03-30"],
    "query-headings-become-items": [],
    "vault-notes-unread-silently": ["Order the bulbs 03-30"],
    "percent-comment": ["Pay rent 03-31"],
    "logseq-deadline": ["Call the vet 03-31"],
    "logseq-keywords-missed": ["File the return", "Pay rent"],
    "reminder-past-date-undated": ["Draft the report 03-30 10:00", "Oil the gate 03-30", "Pay rent 03-30 14:55"],
    "reminder-text-garbled": ["Book the van 04-02", "Order tiles 04-02", "Pay rent 04-02 14:55"],
    "kanban-date": ["Call the vet 04-02 14:00"],
    "alarm-beside-due": ["Call the notary 03-31 10:00"],
    "daily-name-month-folder": ["Send the quote 03-28"],
    "claude-topic-file": ["Send the permit form 04-02"],
}


@pytest.mark.parametrize("name", READ)
def test_reading(home, name):
    enter(home, name)
    assert agenda(home) == READ[name]


def test_a_daily_note_dated_ahead_is_read_on_the_real_clock(home):
    enter(home, "future-daily-note")
    with home.context() as ctx:
        found = {item.text: item.status for item in refresh(ctx).live_items}
    assert found.keys() == {"Pay rent", "Collect the passport"} and found["Pay rent"] == "today"


@pytest.mark.parametrize("name", ["merge-two-projects-done", "merge-same-line-two-headings"])
def test_like_boxes_in_two_lists_are_not_finished_as_one(home, name):
    enter(home, name)
    before = home.files()
    home.run("done", "the", status=1)
    assert home.files() == before


def test_a_stamped_history_line_counts_from_its_stamp(home):
    enter(home, "timestamped-history-line")
    assert [item["due"] for item in home.items("--all")] in ([], ["2026-03-21"])


def test_a_no_break_space_keeps_the_name(home):
    enter(home, "nbsp-loses-who")
    assert [item["who"] for item in home.items()] == ["Ines"]


def test_a_range_of_numbers_is_no_date(home):
    enter(home, "number-range-read-as-date")
    assert [item["due"] for item in home.items()] == [None]


def test_boxes_behind_a_literal_line_end_are_reported(home):
    enter(home, "literal-backslash-n")
    home.write("TODO.md", "- [ ] Fix the script that writes `\\n- [ ]`\n")
    assert [(p["code"], p["path"], p["line"]) for p in home.problems()] == [
        ("escaped-lines", "memory/2026-03-30.md", 3)
    ]


def test_lint_knows_how_much_claude_code_loads(home):
    home.write(
        "MEMORY.md", "# Memory\n" + "".join(f"- Bin {number} holds part {3 * number}\n" for number in range(216))
    )
    assert "200" in home.run("lint")


@pytest.mark.parametrize(
    ("text", "items"),
    [
        ("- [ ] Pay rent %% by 2026-03-12 %%\n", ["Pay rent"]),
        ("- [ ] Print `%%` and `%%` 📅 2026-03-12\n", ["Print %% and %% 03-12"]),
        ("%% never closed\n- [ ] Pay rent\n", ["Pay rent"]),
        ("%% a\n- [ ] Oil the gate\nb %%\n- [ ] Pay rent\n%% kanban:settings\n```\n{}\n```\n%%\n", ["Pay rent"]),
        ("- Weekly\n  template:: week\n\t- TODO Oil the gate\n- TODO Pay rent\n", ["Pay rent"]),
    ],
)
def test_comments_and_templates_hold_no_items(home, text, items):
    home.write("TODO.md", text)
    assert agenda(home) == items


def test_the_log_goes_beside_the_other_daily_notes(home):
    enter(home, "daily-name-month-folder-log")
    home.run("log", "fixed the pump")
    assert "fixed the pump" in home.read("journal/2026/03-Mar/31-Tue.md")


def test_hermes_gets_an_entry_of_its_own(home):
    enter(home, "hermes-track")
    home.run("track", "todo", "Buy sugar", "--due", "fri")
    home.write("MEMORY.md", home.read("MEMORY.md").rstrip() + "\n§\n- The shed is red.")
    home.run("track", "todo", "Buy wax")
    entries = home.read("MEMORY.md").split("\n§\n")
    assert entries[1:] == [
        "The van is blue.",
        "## To do\n- Buy sugar | Due: 2026-04-03\n- Buy wax",
        "- The shed is red.",
    ]
    assert agenda(home) == ["Buy sugar 04-03", "Buy wax"]


@pytest.mark.parametrize(
    ("name", "following"),
    [
        ("start-only-monthly", "- [ ] Pay the rent 🔁 every month 🛫 2026-04-01"),
        ("yearly-on-a-date", "- [ ] File the return 🔁 every year on April the 15th 📅 2027-04-15"),
        ("every-named-month", "- [ ] Prune the roses 🔁 every March on the 31st 📅 2027-03-31"),
        ("next-occurrence-doubled", "- [ ] Put the bins out 🔁 every week 📅 2026-04-07"),
        ("todotxt-rec", "- [ ] Pay the phone bill t:2026-04-25 due:2026-04-30 rec:+1m"),
        ("repeat-keeps-dependency", "- [ ] Iron the shirts 🔁 every week 📅 2026-04-07"),
    ],
)
def test_finishing_a_repeat_leaves_one_next_line(home, name, following):
    enter(home, name)
    item = home.items()[0]
    home.run("done", item["id"])
    first, ticked = home.read(item["path"]).splitlines()
    assert (first, ticked[:5]) == (following, "- [x]")


@pytest.mark.parametrize(
    ("rule", "following"),
    [
        ("every month on the 2nd last Friday", "2026-03-20"),
        ("every month on the 1st and 15th", "2026-03-15"),
        ("every April and December on the 1st and 24th", "2026-04-01"),
        ("every January on the last Monday", "2027-01-25"),
        ("every 2 years", "2028-03-12"),
        ("每年4月15日", "2026-04-15"),
    ],
)
def test_rules(home, rule, following):
    home.write("TODO.md", f"- [ ] Water the ferns 🔁 {rule} 📅 2026-03-12\n")
    home.run("done", "ferns")
    assert [item["due"] for item in home.items()] == [following]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (WORKSPACES["impossible-date-blames-rule"]["files"]["TODO.md"], "2026-02-30"),
        ("- TODO Water the ferns\n  SCHEDULED: <2026-03-10 Tue 08:00 .+6h>\n", ".+6h"),
        ("- [ ] Water the ferns 🔁 every February on the 30th 📅 2026-03-12\n", "February on the 30th"),
        ("- [ ] Water the ferns 🔁 every week for 3 times 📅 2026-03-12\n", "3 times"),
    ],
)
def test_a_repeat_that_cannot_be_continued_says_why_and_changes_nothing(home, text, cause):
    home.write("TODO.md", text)
    before = home.files()
    assert cause in home.run("done", "ferns", status=1)
    assert home.files() == before


LOGSEQ = "- {} Water the ferns\n  {}: <2026-{}>\n"
EDITS = [
    ("- TODO Water the ferns\n", ["done"], "- DONE Water the ferns\n"),
    ("- NOW Water the ferns\n", ["drop"], "- CANCELED Water the ferns\n"),
    ("- TODO Water the ferns\n", ["postpone", "fri"], LOGSEQ.format("TODO", "DEADLINE", "03-13 Fri")),
    *(
        (LOGSEQ.format("LATER", "SCHEDULED", before), command, LOGSEQ.format("LATER", "SCHEDULED", after))
        for before, command, after in [
            ("03-10 Tue ++1w", ["done"], "03-17 Tue ++1w"),
            ("02-16 Mon ++1w", ["done"], "03-16 Mon ++1w"),
            ("02-16 Mon +1w", ["done"], "02-23 Mon +1w"),
            ("02-16 Mon 7:00 .+2d", ["done"], "03-12 Thu 7:00 .+2d"),
            ("03-10 Tue 7:00 +1m", ["postpone", "fri"], "03-13 Fri 7:00 +1m"),
            ("03-10 Tue", ["postpone", "fri 15:00"], "03-13 Fri 15:00"),
        ]
    ),
    *(
        (f"- [ ] Water the ferns {before}\n", ["postpone", when], f"- [ ] Water the ferns {after}\n")
        for before, when, after in [
            ("(@2026-03-09 10:00)", "fri", "(@2026-03-13 10:00)"),
            ("(@2026-03-09)", "fri 15:00", "(@2026-03-13 15:00)"),
            ("(@[[2026-03-09]])", "fri 15:00", "(@[[2026-03-13]] 15:00)"),
            ("@due(2026-03-09)", "fri", "@due(2026-03-13)"),
            ("@{2026-03-09} @@{14:00}", "fri 15:00", "@{2026-03-13} @@{15:00}"),
            ("@{2026-03-09}", "fri 15:00", "@{2026-03-13} @@{15:00}"),
            ("⏰ 2026-03-09 10:00 📅 2026-03-09", "fri", "⏰ 2026-03-13 10:00 📅 2026-03-13"),
        ]
    ),
    ("- [ ] Water the ferns @{2026-03-09}\n", ["done"], "- [x] Water the ferns @{2026-03-09}\n"),
    (
        "- [ ] Water the ferns (@2026-03-09 09:00 🔁every monday)\n",
        ["done"],
        "- [ ] Water the ferns (@2026-03-16 09:00 🔁every monday)\n"
        "- [x] Water the ferns (@2026-03-09 09:00 🔁every monday)\n",
    ),
    (
        "- [ ] Water the ferns due:2026-03-02 rec:2b\n",
        ["done"],
        "- [ ] Water the ferns due:2026-03-12 rec:2b\n- [x] Water the ferns due:2026-03-02 rec:2b\n",
    ),
]


@pytest.mark.parametrize(("before", "command", "after"), EDITS)
def test_an_edit_is_in_the_tools_own_form(home, before, command, after):
    home.write("TODO.md", before)
    home.run(command[0], "ferns", *command[1:])
    assert home.read("TODO.md") == after
    assert [item["postponed"] for item in home.items() if command == ["done"]] in ([], [0])
    home.run("undo")
    assert home.read("TODO.md") == before
