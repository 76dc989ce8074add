"""One commitment in several wordings is one item, and two commitments stay two."""

import pytest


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
        ("## Waiting\n| What | Who | Since |\n|---|---|---|\n| Organic cert | Mei Lin | Mar 2 |", 1),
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
