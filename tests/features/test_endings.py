"""A later line ends an item, or only may have; and lines that look alike are not always one item."""

import json
from datetime import date
from pathlib import Path

import pytest

from morrow.features.refresh import refresh
from morrow.model import NoteKind
from morrow.notes.reader import read_note
from morrow.notes.text.vocabulary import load_vocabulary
from morrow.notes.threads.reconcile import Reread, reconcile
from morrow.notes.threads.summary import summarise
from morrow.notes.threads.thread import Cause, Thread


def items(home):
    return sorted(refresh(home.context(), everything=True).items, key=lambda item: (item.home.path, item.home.line))


def verdict(home, tracked, note):
    home.write("MEMORY.md", f"Last updated: 2026-03-02\n\n## To do\n- {tracked}\n")
    home.write("memory/2026-03-09.md", note + "\n")
    item = items(home)[0]
    return item.status.value if item.status.is_closed else "perhaps" if item.seems_done else "open"


@pytest.mark.parametrize(
    ("tracked", "note", "expected"),
    [
        ("Rent: ~$1,400 (covered by the Brask invoice) | Due: 2026-03-13", "## Progress\n- paid the rent", "done"),
        ("Waiting on Ines for the venue contract", "- Ines replied", "perhaps"),
        ("Waiting on Priya for the signed contract", "- Priya signed the contract", "perhaps"),
        ("Waiting on Ines for the venue contract", "- Replied to Ines", "open"),
        ("Harbor SMS setup: waiting for campaign approval", "## Harbor SMS test ✅ SUCCESS\n- two sent", "perhaps"),
        ("Complete the kiln lease tax analysis document", "## Kiln lease document ✅\n- mailed", "perhaps"),
        ("等待禾昌 API 開通", "- [x] 禾昌帳戶已確認開通", "perhaps"),
        ("冷库消防整改报告", "- 整改报告交了", "perhaps"),
        ("Book rooms for the spring offsite", "- The spring offsite was called off", "perhaps"),
        ("Spring offsite", "- The spring offsite was called off", "dropped"),
        ("Waiting for the NorVik price list", "- Received all three price lists by chat", "perhaps"),
        ("Pending decommission: mail box", "- ✅ Decommissioned: runner and dev boxes", "open"),
        ("Send the lease to Dana", "- [x] Send the lease to Omar", "open"),
        ("Write the annual report", "- [x] Write the annual report intro page", "open"),
        ("File the sales tax return", "- [x] Ask Greg about the sales tax return", "open"),
        ("File the sales tax return", "- Filed the sales tax return but it was rejected", "open"),
        ("冷库消防整改报告", "- 和老周聊了整改报告", "open"),
    ],
)
def test_what_a_later_line_does_to_an_item(home, tracked, note, expected):
    assert verdict(home, tracked, note) == expected


def test_the_reply_of_the_person_awaited_ends_the_wait(home):
    home.write("MEMORY.md", "## 待对方回复\n- [物业邵经理] 关于车位租金下调的申请 | 发出：2026-03-02\n")
    home.write("memory/2026-03-09.md", "- 邵经理回复了，同意下调租金\n")
    assert [item["status"] for item in home.items("--all")] == ["done"]


def test_a_doubt_goes_with_its_line(home):
    assert verdict(home, "冷库消防整改报告", "- 整改报告交了") == "perhaps"
    home.write("memory/2026-03-09.md", "- 下雨\n- 整改报告交了\n")
    assert items(home)[0].seems_done.line == 2
    home.write("memory/2026-03-09.md", "- 下雨\n- 去了银行\n")
    assert items(home)[0].seems_done is None


def test_a_later_open_mention_clears_a_doubt(home):
    assert verdict(home, "冷库消防整改报告", "- 整改报告交了") == "perhaps"
    home.write("memory/2026-03-10.md", "- [ ] 冷库消防整改报告\n")
    (item,) = items(home)
    assert item.seems_done is None


@pytest.mark.parametrize("command", [["log"], ["wrapup", "--yes"]])
def test_logging_closes_what_is_plain_and_names_what_is_not(home, command):
    home.write("MEMORY.md", "Last updated: 2026-03-02\n\n## To do\n- Pay the rent\n- Cold store safety report\n")
    rent, report = items(home)
    assert f"morrow reopen {rent.id}" in home.run(*command, "paid the rent")
    assert f"morrow done {report.id}" in home.run(*command, "submitted the safety report")
    assert [item.status.is_closed for item in items(home)] == [True, False]


def test_a_reworded_item_keeps_its_deadline(home):
    home.write("memory/2026-03-02.md", "- [ ] 茶经第4-9讲讲义（3月6日前完成，量太大→要重排）\n")
    home.write("memory/2026-03-09.md", "## 待跟进事项\n1. 《茶经》第4-9讲讲义制作\n")
    assert [(item["status"], item["due"]) for item in home.items("--all")] == [("overdue", "2026-03-06")]


def test_progress_under_a_short_name_is_no_new_item(home):
    assert verdict(home, "冷库消防整改报告：截止03-12", "- 整改报告写到第三节，还没完成") == "open"
    assert [item.text for item in items(home)] == ["冷库消防整改报告"]


@pytest.mark.parametrize(
    "notes",
    [
        {
            "memory/projects/a.md": "# Flat A\n- [ ] Send the invoice 📅 2026-03-09\n",
            "memory/projects/b.md": "# Flat B\n- [ ] Send the invoice 📅 2026-04-20\n",
        },
        {"TODO.md": "## Flat A\n- [ ] Reply to the landlord\n## Flat B\n- [ ] Reply to the landlord\n"},
        {"memory/2026-03-09.md": "## Flat A\n- [ ] Reply to the landlord\n## Flat B\n- [ ] Reply to the landlord\n"},
        {
            "memory/a.md": "- [ ] Water the ferns 📅 2026-03-12\n",
            "memory/b.md": "- [ ] Water the ferns 📅 2026-03-12\n",
        },
        {
            "memory/2026-03-02.md": "- [ ] Send the invoice 📅 2026-03-03\n",
            "memory/2026-03-09.md": "- [ ] Send the invoice 📅 2026-03-20\n",
        },
    ],
)
def test_boxes_with_different_dates_subjects_or_lists_are_different_items(home, notes):
    for path, text in notes.items():
        home.write(path, text)
    first, second = items(home)
    home.run("done", second.id)
    assert [item.id for item in items(home) if not item.status.is_closed] == [first.id]


def test_a_missed_box_that_is_carried_over_stays_one_item(home):
    home.write("memory/2026-03-02.md", "- [ ] Send the invoice by Wednesday\n")
    home.write("memory/2026-03-09.md", "- [ ] Send the invoice by Friday\n")
    assert [(item.postponed, str(item.due)) for item in items(home)] == [(1, "2026-03-13")]


def test_switching_between_two_versions_of_a_note_postpones_once(home):
    before, after = (f"## To do\n- Pay the gas bill | Due: 2026-03-{day}\n" for day in (12, 19))
    for text in [before, after] * 4:
        home.write("MEMORY.md", text)
        (item,) = items(home)
    assert item.postponed == 1


def test_boxes_that_were_stored_as_one_item_part_when_they_are_read_again():
    vocabulary, today, notes = load_vocabulary(), date(2026, 3, 10), {}
    for path in ("memory/projects/a.md", "memory/projects/b.md"):
        common = {"kind": NoteKind.PROJECT, "vocabulary": vocabulary, "today": today, "written": lambda _: today}
        notes[path] = Reread(
            NoteKind.PROJECT, read_note(path, "- [ ] Send the invoice\n", **common)[1], False, Cause.READER
        )
    first, second = reconcile(notes, [], [], ids=set(), today=today, number=1, vocabulary=vocabulary).threads
    merged = Thread(second.id, [*first.traces, *second.traces])
    parted = reconcile(notes, [merged], [], ids={merged.id}, today=today, number=2, vocabulary=vocabulary).threads
    assert {thread.id == merged.id: summarise(thread).home.path[-4:] for thread in parted} == {
        True: "b.md",
        False: "a.md",
    }


def test_a_fault_that_is_told_day_after_day_is_one_item(home):
    told = ["Uploads to the shop are failing with 401", "Shop uploads still failing", "uploads are still failing"]
    for day, line in enumerate(told, 6):
        home.write(f"memory/2026-03-0{day}.md", f"- {line}\n")
    assert [str(item.since) for item in items(home)] == ["2026-03-06"]


@pytest.mark.parametrize(
    ("tracked", "first", "second"),
    [
        ("和前台同事阿岚的面谈", "和阿岚的面谈推迟到周三", "下午排满了，阿岚的面谈又推迟了，改到周五"),
        ("Pay review with Lena", "The pay review was put off", "Pay review pushed to Friday"),
    ],
)
def test_a_delay_told_in_prose_is_a_postponement(home, tracked, first, second):
    home.write("MEMORY.md", f"Last updated: 2026-03-01\n\n## To do\n- {tracked}\n")
    home.write("memory/2026-03-02.md", f"- {first}\n")
    home.write("memory/2026-03-09.md", f"- {second}\n")
    assert [(item.postponed, str(item.due)) for item in items(home)] == [(2, "2026-03-13")]


@pytest.mark.parametrize(
    ("fault", "repair"),
    [
        ("Shop uploads are still failing", "Shop uploads are working again"),
        ("Shop uploads are still failing", "Fixed the shop uploads"),
        ("备份脚本仍然失败", "备份脚本恢复正常"),
    ],
)
def test_a_fault_goes_quiet_when_the_thing_works(home, fault, repair):
    home.write("memory/2026-03-06.md", f"- {fault}\n")
    home.write("memory/2026-03-09.md", f"- {repair}\n")
    assert [item["seems_done"] for item in home.items("--all")] == [True]
    assert home.json("digest")["lines"] == []


@pytest.mark.parametrize(
    ("later", "count"),
    [("Heron Capital meeting on March 12 at their office", 1), ("Osprey Capital meeting on March 12", 2)],
)
def test_one_event_in_two_notes_is_one_item_until_its_day_has_passed(home, later, count):
    home.write("memory/2026-03-06.md", "## Upcoming\n- Intro meeting with Heron Capital on March 12 at 10:30\n")
    home.write("memory/2026-03-09.md", f"## Upcoming\n- {later}\n")
    assert len(home.items()) == count
    home.now = "2026-03-13T09:00"
    assert [item["status"] for item in home.items("--all")] == ["stale"] * count


def test_an_edit_elsewhere_in_a_note_brings_no_doubt_from_its_old_lines(home):
    lines = "- Cold store safety report | Due: 2026-03-12\n\n## Log\n- Submitted the safety report\n"
    for text in (lines, lines + "- Rain\n"):
        home.write("MEMORY.md", f"## To do\n{text}")
        assert [item.seems_done for item in items(home)] == [None]


def is_ended(case):
    """Return whether the case's later line closes its item or makes it seem done."""
    vocabulary, notes = load_vocabulary(), {}
    first = (
        ("MEMORY.md", NoteKind.MEMORY, "## To do\n") if case["kept"] else ("memory/2026-03-05.md", NoteKind.DAILY, "")
    )
    later = ("memory/2026-03-09.md", NoteKind.DAILY, "")
    common = {"vocabulary": vocabulary, "today": date(2026, 3, 10)}
    for (path, kind, heading), line in ((first, case["item"]), (later, case["later"])):
        read = read_note(path, f"{heading}- {line}\n", kind=kind, written=lambda _: date(2026, 3, 2), **common)
        notes[path] = Reread(kind, read[1])
    item = summarise(reconcile(notes, [], [], ids=set(), number=1, **common).threads[0])
    assert item.mentions[0].path == first[0]
    return item.status.is_closed or item.seems_done is not None


@pytest.mark.parametrize(("language", "floor"), [("en", 18), ("zh", 17)])
def test_endings_in_other_words_are_heard_and_no_trap_ends_an_item(language, floor):
    lines = (Path(__file__).parents[1] / "cases/endings.jsonl").read_text(encoding="utf-8").splitlines()
    ended = [case for case in map(json.loads, lines) if case["lang"] == language and is_ended(case)]
    assert [case["later"] for case in ended if not case["ends"]] == []
    assert len(ended) >= floor


@pytest.mark.parametrize(("others", "expected"), [(0, True), (8, False)])
def test_a_name_that_many_lines_have_ends_nothing(home, others, expected):
    home.write("memory/2026-03-05.md", "".join(f"- Sent Bettina chapter {n}\n" for n in range(others)))
    assert (
        verdict(home, "Send Bettina the catering quote", "- Emailed Bettina the new quote") == "perhaps"
    ) is expected
