"""One commitment in several wordings is one item, and two commitments stay two."""

import pytest

from morrow.features.refresh import refresh


@pytest.mark.parametrize(
    "entries",
    [
        "- Fix the gift note bug\n- Still waiting on Renee for the label proofs\n",
        "- Fix the gift note bug\n- Book the van\n",
        "- 给小吴办社保\n- 订包装袋\n",
    ],
)
def test_a_short_list_carried_by_hand_is_not_routine(home, entries):
    for day in (4, 5, 6):
        home.write(f"memory/2026-03-0{day}.md", f"## Next\n{entries}")
    assert [item["routine"] for item in home.items()] == [False, False]


def test_a_wait_in_a_scripts_block_is_not_routine(home):
    block = "## Next\n- Check the backups\n- Rotate the logs\n- Waiting on Renee for the label proofs\n"
    for day in range(1, 10):
        home.write(f"memory/2026-03-0{day}.md", block)
    assert [item["kind"] for item in home.items() if not item["routine"]] == ["waiting"]
    assert "Renee" in home.run("digest")


@pytest.mark.parametrize("heading", ["Next", "Tomorrow"])
def test_a_stale_item_that_is_kept_stays_one_item(home, heading):
    home.write("memory/2026-02-02.md", f"## {heading}\n- Get a quote for compostable pouches\n")
    (stale,) = home.items("--all")
    home.run("track", "todo", stale["text"])
    assert [(item["id"], item["status"]) for item in home.items("--all")] == [(stale["id"], "open")]


@pytest.mark.parametrize(
    ("later", "count"),
    [
        ("## Waiting\n| What | Who | Since |\n|---|---|---|\n| Organic certificate | Mei Lin | Mar 2 |", 1),
        ("- Waiting on Mei Lin for the organic certificate invoice and customs form", 2),
        ("- Waiting on Mei Lin for the organic samples", 2),
    ],
)
def test_a_wait_in_other_words(home, later, count):
    home.write("MEMORY.md", "- Waiting on Mei Lin for the organic certificate (asked 3/2)\n")
    home.write("memory/2026-03-09.md", later + "\n")
    assert len(home.items()) == count


@pytest.mark.parametrize(
    ("told", "listed", "count"),
    [
        ("Toured the flat, waiting on Dana for the lease", "Waiting on Dana: lease for Elm Road, two copies", 1),
        ("已寄样品，等Nora回复2个问题（交期/起订量）", "等Nora回复：纸杯供应商2个细节问题", 1),
        ("Waiting on Dana for the lease signature", "Waiting on Dana for the lease deposit refund", 2),
        ("Waiting on Dana for the keys", "Waiting on Dana for the lease", 2),
    ],
)
def test_a_wait_that_one_note_tells_and_then_lists(home, told, listed, count):
    home.write("memory/2026-03-09.md", f"## Log\n- {told}\n\n## To do\n- [ ] {listed}\n")
    assert len(home.items()) == count


@pytest.mark.parametrize(
    ("line", "dues"),
    [
        ("滨江新店开业改到4月25日，因为消防要排队", ["2026-04-25"]),
        ("滨江新店消防检查改到4月25日，因为要排队", ["2026-04-18", "2026-04-25"]),
    ],
)
def test_a_new_date_for_a_project_but_not_for_its_step(home, line, dues):
    home.write("memory/projects/binjiang.md", "# 滨江新店\n\n- 截止：2026-04-18\n")
    home.items()
    home.write("memory/2026-03-10.md", f"- {line}\n")
    assert [item["due"] for item in home.items()] == dues


@pytest.mark.parametrize(
    ("wait", "line"),
    [
        ("[Jonas] summer box artwork", "Jonas says artwork moved to March 16"),
        ("[孙工] 装修报价", "孙工报价18万，太贵了，让他重新报，3月16日前给"),
    ],
)
def test_a_slip_moves_the_wait(home, wait, line):
    home.write("MEMORY.md", f"## Waiting for\n- {wait} | Sent: 2026-03-02 | Expected: 2026-03-06\n")
    home.write("memory/2026-03-10.md", f"## Follow-ups\n- {line}\n")
    assert [(item["kind"], item["due"]) for item in home.items()] == [("waiting", "2026-03-16")]


@pytest.mark.parametrize(
    ("tracked", "note", "dues"),
    [
        (
            "Pinecrest Dairy (Ida): shop redesign, launch due Mar 20",
            "## Pinecrest Dairy\n- Launch pushed to Mar 28",
            [28],
        ),
        (
            "Pinecrest Dairy (Ida): shop redesign, launch due Mar 20",
            "## Elm Bakery\n- Launch pushed to Mar 28",
            [20, 28],
        ),
        ("松岭乳业（莫总）：网店改版，3月20日上线", "## 松岭乳业\n- 和莫总通了电话，上线推迟到3月28日", [28]),
    ],
)
def test_a_date_moves_under_the_items_own_heading(home, tracked, note, dues):
    home.write("MEMORY.md", f"Last updated: 2026-03-02\n\n## To do\n- {tracked}\n")
    home.write("memory/2026-03-09.md", note + "\n")
    assert [item["due"] for item in home.items()] == [f"2026-03-{day}" for day in dues]


def test_one_failure_in_other_words_is_one_item_since_its_first_day(home):
    home.write("memory/2026-03-06.md", "- Nightly sync to Wasabi failed again (403).\n")
    home.write("memory/2026-03-07.md", "- Wasabi sync still failing, 403. Ida needs to log in and make a new key.\n")
    home.write("memory/2026-03-09.md", "- Wasabi sync failed again.\n")
    assert [item["since"] for item in home.items()] == ["2026-03-06"]


@pytest.mark.parametrize(
    ("line", "chases"),
    [
        ("Sent Larkspur a reminder about invoice #311.", 1),
        ("Sent reminder to Larkspur about invoice #311. Their office says the check will go out Thursday.", 1),
        ("Sent Larkspur a reminder about invoice #298.", 0),
    ],
)
def test_a_reminder_chases_the_wait_also_when_its_note_is_read_again(home, line, chases):
    home.write("MEMORY.md", "## Waiting on\n- Larkspur Florists: payment of invoice #311 ($860), due Mar 6\n")
    for more in ("", "- Rain.\n"):
        home.write("memory/2026-03-09.md", f"- {line}\n{more}")
        (item,) = refresh(home.context()).items
        assert (item.status.is_live, item.seems_done, len(item.chases)) == (True, None, chases)


def test_a_listed_wait_of_unknown_age_has_no_start(home):
    home.write("MEMORY.md", "Last updated: 2026-03-07\n\n## Waiting on\n- [Larkspur] payment | Expected: 2026-03-04\n")
    assert [(item["status"], item["since"]) for item in home.items()] == [("overdue", None)]


@pytest.mark.parametrize("line", ["Still waiting on Oskar for the plans.", "No word from Oskar on the plans."])
def test_a_silence_revives_the_wait(home, line):
    home.write("memory/2026-03-02.md", "- Oskar owes us the floor plans; he'll post them by Wednesday.\n")
    home.write("memory/2026-03-09.md", f"- {line}\n")
    assert [item["due"] for item in home.items()] == ["2026-03-04"]
    assert "Oskar" in home.run("digest")


def test_a_name_inside_another_is_another_person(home):
    home.write("memory/2026-03-06.md", "- Waiting on Ana for the signed lease\n")
    home.write("memory/2026-03-09.md", "- Waiting on Diana for the signed lease\n")
    assert {item["who"] for item in home.items()} == {"Ana", "Diana"}


def test_a_line_that_returns_after_weeks_counts_from_its_return(home):
    for day, more in (("01", ""), ("02", "- [ ] Call the miller tomorrow\n"), ("03", "")):
        home.now = f"2026-03-{day}T09:00"
        home.write("TODO.md", f"- [ ] Oil the gate\n{more}")
        home.items()
    home.now = "2026-03-25T09:00"
    home.write("TODO.md", "- [ ] Oil the gate\n- [ ] Call the miller tomorrow\n")
    assert home.item("miller")["due"] == "2026-03-26"


def test_a_listed_event_that_has_passed_is_not_overdue(home):
    home.write("TODO.md", "## Meetings\n- Board meeting on 2026-03-12\n")
    assert [item["status"] for item in home.items()] == ["soon"]
    home.now = "2026-03-13T09:00"
    assert [item["status"] for item in home.items("--all")] == ["stale"]
