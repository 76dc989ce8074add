"""Dismissing and keeping items, and the clean start."""

import click
import pytest
from click.testing import CliRunner

from morrow.cli.clean_start import clean_start
from morrow.store.answers import heading_name

CHORES = ["Rotate the access logs", "Prune the docker images", "Vacuum the session database", "Warm the search cache"]


def day(home, number, text):
    home.now = f"2026-03-{number:02}T09:00"
    home.write(f"memory/2026-03-{number:02}.md", f"# 2026-03-{number:02} Daily log\n\n{text}\n")


def boxes(*texts):
    return "".join(f"- [ ] {text}\n" for text in texts)


def listed(home):
    return sorted(item["text"] for item in home.items())


def test_dismissing_changes_no_note_and_can_be_undone(home):
    day(home, 9, boxes("Oil the gate", "Ring the vet"))
    before = home.files()
    home.run("dismiss", "gate")
    assert (listed(home), home.files()) == (["Ring the vet"], before)
    assert "gate" not in home.read("DIGEST.md")
    assert (home.item("gate")["status"], home.item("gate")["dismissed"]) == ("open", True)
    assert [item["text"] for item in home.json("dismiss", "--list")["items"]] == ["Oil the gate"]
    assert "morrow keep" in home.run("show", "gate")
    home.run("undo")
    assert listed(home) == ["Oil the gate", "Ring the vet"]
    assert home.run("dismiss", "--list") == "Nothing is dismissed.\n"


def test_it_survives_rewording_and_a_new_reading(home):
    day(home, 9, boxes("Oil the garden gate"))
    home.run("dismiss", "gate")
    home.replace("memory/2026-03-09.md", "Oil the garden gate", "Oil the old garden gate well")
    assert listed(home) == []
    home.configure('date_order = "dmy"')
    assert listed(home) == []


@pytest.mark.parametrize("later", ["2026-03-10", "2026-06-10"])
@pytest.mark.parametrize("text", ["Check the inbox", "检查收件箱"])
def test_the_same_line_in_a_later_note_stays_dismissed(home, later, text):
    day(home, 9, boxes(text))
    home.run("dismiss", text)
    home.now = f"{later}T09:00"
    home.write(f"memory/{later}.md", boxes(text, "Ring the vet"))
    assert listed(home) == ["Ring the vet"]


def test_a_dismissed_line_counts_again_when_it_is_put_on_a_list(home):
    day(home, 9, boxes("Oil the gate"))
    home.run("dismiss", "gate")
    home.run("track", "todo", "Oil the gate", "--due", "fri")
    assert listed(home) == ["Oil the gate"]


def test_an_item_of_a_list_can_be_dismissed_and_leaves_the_calendar(home):
    home.write("TODO.md", boxes("Pay the rent 📅 2026-03-11"))
    home.run("dismiss", "rent")
    assert listed(home) == []
    assert "rent" not in home.run("agenda", "--ics", "--all") + home.run("digest")


def test_a_dismissed_item_is_never_counted_as_stale_or_asked_about(home):
    day(home, 2, "## To do\n" + boxes("Send Dana the signed lease", "Ring the vet about the vaccine"))
    home.run("dismiss", "lease")
    for home.now in ("2026-03-13T09:00", "2026-04-20T09:00"):
        assert "1 more went stale" in home.run("agenda")
        proposal = home.run("consolidate")
        assert "vaccine" in proposal and "lease" not in proposal


def test_a_kept_item_never_goes_stale(home):
    home.write("memory/2026-01-05.md", boxes("Sand the banister", "Ring the vet"))
    home.run("dismiss", "vet")
    before = home.files()
    home.run("keep", "banister", "vet")
    home.now = "2026-09-01T09:00"
    assert (listed(home), home.files()) == (["Ring the vet", "Sand the banister"], before)
    assert "stale" not in home.run("agenda")
    assert home.json("digest")["lines"]
    home.run("undo")
    assert listed(home) == []


def test_a_section_is_dismissed_in_later_notes_too_until_that_is_lifted(home):
    day(home, 9, f"## Server upkeep 03:00\n{boxes(*CHORES[:2])}## To do\n{boxes('Ring the vet')}")
    assert "2 items" in home.run("dismiss", "--section", "docker")
    day(home, 10, f"## Server upkeep 04:30\n{boxes(CHORES[2], 'Renew the certificate 📅 2026-03-12')}")
    assert listed(home) == ["Renew the certificate", "Ring the vet"]
    assert "heading: server upkeep" in home.run("dismiss", "--list")
    home.run("dismiss", "--lift", "Server upkeep")
    assert len(listed(home)) == 5


@pytest.mark.parametrize("heading", ["## To do\n", "## 待办\n", "## Follow up tomorrow\n", "## Monday\n", ""])
def test_a_plain_lists_name_or_a_notes_title_is_dismissed_in_that_note_only(home, heading):
    day(home, 9, heading + boxes(*CHORES[:2]))
    home.run("dismiss", "--section", "docker")
    day(home, 10, heading + boxes("Ring the vet"))
    assert listed(home) == ["Ring the vet"]


def test_a_file_takes_its_namesakes_with_it_but_a_daily_note_does_not(home):
    home.write("memory/2026-03-09-garden.md", boxes(*CHORES[:2]))
    day(home, 9, boxes("Oil the gate"))
    home.run("dismiss", "--file", "memory/2026-03-09-garden.md")
    home.run("dismiss", "--file", str(home.root / "memory/2026-03-09.md"))
    home.write("memory/2026-03-10-garden.md", boxes(CHORES[2]))
    day(home, 10, boxes("Ring the vet"))
    assert listed(home) == ["Ring the vet"]


def test_no_rule_hides_what_is_tracked_later(home):
    home.run("track", "todo", "Oil the gate")
    home.run("dismiss", "--file", "MEMORY.md")
    home.run("track", "todo", "Ring the vet")
    assert listed(home) == ["Ring the vet"]


@pytest.mark.parametrize("when", ["2026-03-09", "yesterday", "mon", "昨天", "1d", "March 9"])
def test_before_spares_lists_and_deadlines_that_are_still_ahead(home, when):
    home.write("TODO.md", boxes("Pay the rent 📅 2026-01-01"))
    home.write("memory/2026-01-05.md", boxes("Sand the banister") + "## To do\n- File the tax return by 2026-04-15\n")
    day(home, 8, "## Follow up tomorrow\n- Oil the gate")
    day(home, 9, boxes("Ring the vet"))
    home.now = "2026-03-10T09:00"
    assert "2 items found before 2026-03-09" in home.run("dismiss", "--before", when)
    assert [text.split()[0] for text in listed(home)] == ["File", "Pay", "Ring"]
    assert "stale" not in home.run("agenda")


def test_three_dismissals_under_a_recurring_heading_bring_an_offer(home):
    printed = []
    for number, chore in enumerate(CHORES[:3], 7):
        day(home, number, "## Server upkeep\n" + boxes(chore))
        printed.append(home.run("dismiss", chore))
    assert ["--section" in text for text in printed] == [False, False, True]
    home.run(*printed[-1].split("`")[1].split()[1:])
    day(home, 10, "## Server upkeep\n" + boxes(CHORES[3]))
    assert listed(home) == []


def test_the_offer_can_be_taken_up_in_a_chat(home):
    for number, chore in enumerate(CHORES[:3], 7):
        home.now = f"2026-03-{number:02}T09:00"
        home.write(f"memory/2026-03-{number:02}-garden.md", boxes(f"{chore} 📅 2026-03-{number:02}"))
        home.run("digest")
        reply = home.run("answer", "1 wrong")
    assert reply.endswith("answer: 1 file\n")
    home.run("answer", "1 file")
    home.write("memory/2026-03-08-garden.md", boxes(CHORES[3]))
    assert listed(home) == []


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        ([], 2, "Give some items"),
        (["gate", "--list"], 2, "Give some items"),
        (["gate", "moon"], 1, "No item matches 'moon'"),
        (["--file", "nowhere.md"], 1, "reads no note"),
        (["--before", "whenever"], 1, "not today or an earlier day"),
        (["--before", "2027-01-01"], 1, "not today or an earlier day"),
        (["--section", "gate"], 1, "under no heading"),
        (["--lift", "garden"], 1, "there are none"),
    ],
)
def test_bad_input_dismisses_nothing(home, arguments, status, cause):
    home.write("memory/2026-03-09.md", boxes("Oil the gate"))
    assert cause in home.run("dismiss", *arguments, status=status)
    assert listed(home) == ["Oil the gate"]


def start_clean(home, typed):
    @click.command()
    def step():
        with home.context() as ctx:
            clean_start(ctx, lambda change: click.confirm(change, default=True), asking=True)

    return CliRunner().invoke(step, input=typed, catch_exceptions=False).output


def test_a_clean_start_shows_what_is_alive_and_ends_the_talk_of_the_stale(home):
    for number in range(1, 26):
        home.write(f"memory/2026-01-{number:02}.md", boxes(*(f"Pay invoice {number}0{n}" for n in range(4))))
    day(home, 9, "## To do\n" + boxes("Ring the vet by Wednesday", "Oil the gate"))
    home.now = "2026-03-10T09:00"
    before = home.files()
    printed = start_clean(home, "1 banana\n1 keep, 2 wrong\n\ny\n")
    assert "not clear" in printed and "stale items (100)" in printed and printed.count("invoice") == 10
    assert "Pay invoice 2500 (2026-01-25)" in printed and "and 90 more" in printed
    assert home.files() == before
    home.now = "2026-05-01T09:00"
    assert [item["kept"] for item in home.items()] == [True]
    said = home.run("agenda") + home.run("digest") + home.run("consolidate")
    assert "stale" not in said and "invoice" not in said
    assert start_clean(home, "") == ""


def test_what_was_dismissed_unread_returns_when_a_note_mentions_it_again(home):
    home.write("memory/2026-02-25.md", boxes("Sand the banister"))
    start_clean(home, "y\n")
    assert home.item("banister")["dismissed"]
    day(home, 10, boxes("Sand the banister"))
    assert listed(home) == ["Sand the banister"]


def test_a_rule_drops_dates_and_times_but_no_other_number(home):
    home.write("TODO.md", f"## Flat 12\n{boxes('Fix the tap')}## Flat 14\n{boxes('Pay the gas bill')}")
    home.write("memory/2026-03-09-invoice-17.md", boxes("Send Ana the quote"))
    home.write("memory/2026-03-09-invoice-42.md", boxes("Ring the glazier"))
    home.run("dismiss", "--section", "tap")
    home.run("dismiss", "--file", "memory/2026-03-09-invoice-17.md")
    home.write("memory/2026-03-10-invoice-17.md", boxes("Oil the gate"))
    assert listed(home) == ["Pay the gas bill", "Ring the glazier"]


@pytest.mark.parametrize(
    "moment",
    ["2026-03-09 14:05", "(3/9)", "03-09", "March 9th, 2026", "9 Mar", "3月9日 9点半", "9:05 PM", "3pm", "20260309"],
)
def test_a_headings_name_holds_no_date_or_time(moment):
    assert heading_name(f"Flat 12 {moment}") == "flat 12"


def test_a_secret_in_a_dismissed_heading_stays_hidden(home):
    home.write("TODO.md", "## Wifi password: correct-Horse-battery9\n" + boxes("Reset the modem"))
    home.run("dismiss", "--section", "modem")
    said = home.run("dismiss", "--list") + home.run("dismiss", "--list", "--json")
    assert "horse" not in (said + home.run("dismiss", "--lift", "garden", status=1)).lower()
    assert listed(home) == []
