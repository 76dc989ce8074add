import pytest

from morrow.features.refresh.verdicts import memory_verdicts
from tests.features.review.replies import NOTE, PERMIT, PIGMENT, TEXT, review, told

NEXT = "memory/2026-03-10.md"
SESSION = {"lines": ["Uploads bounce"], "title": "Shop session expired", "weight": 2, "type": "needs-owner"}


@pytest.fixture
def home(home):
    home.write(NOTE, TEXT)
    return home


def test_a_review_chooses_and_words_the_digest_and_edits_no_note(home):
    before = home.files()
    assert "Tidy" in home.run("agenda")
    review(home, PERMIT, PIGMENT, SESSION)
    digest = home.read("DIGEST.md")
    assert "Harbour mural: scaffold permit lapses" in digest.partition("## Coming")[2]
    assert "Shop session expired" in digest.partition("## Needs you")[2]
    assert "Order ochre pigment" in digest
    assert "Tidy" not in digest
    assert "Tidy" in home.run("agenda")
    assert home.item("scaffold")["due"] == "2026-03-13"
    assert home.files() == before


def test_a_chinese_wait_gets_its_party_and_its_day(home):
    home.write(NOTE, "## 壁画\n- 和老周通了电话，许可证的事他说后天给准信\n")
    wait = {
        "lines": ["通了电话"],
        "title": "壁画许可证的准信",
        "weight": 2,
        "type": "wait",
        "who": "老周",
        "when": "后天",
    }
    review(home, wait)
    (item,) = home.items()
    assert (item["kind"], item["who"], item["due"]) == ("waiting", "老周", "2026-03-11")
    assert "壁画许可证的准信" in told(home)


def test_show_gives_the_words_that_a_verdict_rests_on(home):
    review(home, PERMIT)
    assert f"{NOTE}:5 - The scaffold permit lapses Friday" in home.run("show", "scaffold").partition("rests on")[2]
    assert "not worth a line" in home.run("show", "Tidy")


@pytest.mark.parametrize(("before", "after"), [("true", "review = false"), ("true", ""), (None, "review = false")])
def test_turning_reviews_off_gives_the_rules_digest_back(home, before, after):
    rules, agenda = told(home), home.items("--all")
    home.configure(f"[assistant]\nreview = {before}" if before else "")
    review(home, PERMIT, memory=[{"lines": ["Primed"], "kind": "rule", "text": "Prime with two coats."}])
    assert told(home) != rules
    home.configure(f"[assistant]\n{after}")
    assert (told(home), home.items("--all")) == (rules, agenda)
    with home.context() as ctx:
        assert memory_verdicts(ctx) == []


def test_a_later_note_ends_a_found_matter_in_other_words(home):
    review(home, PERMIT)
    home.write(NEXT, "- Odile stamped it at noon\n")
    home.now = "2026-03-11T09:00"
    assert "scaffold" in told(home)
    review(home, {"id": home.item("scaffold")["id"], "lines": ["stamped"], "ended": True})
    assert "scaffold" not in told(home)
    home.run("keep", "scaffold")
    assert "scaffold" in told(home)


def test_news_keeps_a_matter_alive_and_moves_its_day(home):
    review(home, PERMIT)
    id_ = home.item("scaffold")["id"]
    home.write(NEXT, "- The town hall gave us until March 27\n")
    review(home, {"id": id_, "lines": ["gave us"], "when": "March 27"})
    home.now = "2026-03-27T09:00"
    item = home.item("scaffold")
    assert (item["id"], item["status"], item["path"]) == (id_, "today", NEXT)


def test_the_steps_of_one_matter_are_one_line_also_after_it_is_finished(home):
    review(home, PIGMENT | {"lines": ["Order ochre", "Tidy"]})
    assert told(home) == "Order ochre pigment"
    home.run("done", "ochre")
    assert "- [x] Order ochre pigment" in home.read(NOTE)
    assert told(home) == ""


def test_two_open_matters_can_be_joined(home):
    review(home, SESSION, PIGMENT)
    home.write(NEXT, "- The pigment order hangs on the shop session\n")
    review(home, {"id": home.item("Shop session")["id"], "same": [home.item("ochre")["id"]], "lines": ["hangs on"]})
    assert told(home) == "Shop session expired"


def test_a_verdict_follows_its_line_and_lapses_with_its_words(home):
    review(home, PERMIT)
    home.write(NOTE, "Sunny.\n\n" + TEXT)
    assert home.item("Harbour mural: scaffold")["line"] == 7
    home.replace(NOTE, "lapses Friday", "was renewed")
    assert "Harbour mural: scaffold" not in home.run("agenda")
    assert "was renewed" in home.run("review", "--prompt")


def test_the_other_lines_of_a_lapsed_verdict_go_back_to_the_rules_and_are_asked_about_again(home):
    review(home, PIGMENT | {"lines": ["Order ochre", "Primed"]})
    home.replace(NOTE, "two coats", "three coats")
    assert "ochre" in told(home)
    assert "- [ ] Order ochre pigment" in home.run("review", "--prompt")


def test_an_item_that_only_a_review_found_is_finished_moved_and_undone(home):
    home.write(NOTE, "## Mural\n- Scaffold permit: Friday, says the sign\n")
    assert home.items() == []
    review(home, PERMIT | {"lines": ["Scaffold permit"], "title": "Mural scaffold permit"})
    before, (item,) = home.files(), home.items()
    home.run("postpone", item["id"], "2026-03-20 15:00")
    moved = home.item("scaffold")
    assert (moved["due"], moved["time"], moved["postponed"]) == ("2026-03-20", "15:00", 1)
    home.run("done", item["id"])
    assert (home.items(), home.item("scaffold")["status"]) == ([], "done")
    assert home.read(NEXT).count("Mural scaffold permit") == 2
    home.run("undo")
    home.run("undo")
    assert (home.files(), home.items()) == (before, [item])
    home.run("dismiss", item["id"])
    assert told(home) == ""


def test_the_owners_new_date_outranks_a_verdict(home):
    home.write(NOTE, "## Mural\n- Paint day is Friday\n\n## To do\n- [ ] Order ochre pigment\n")
    review(home, PIGMENT | {"lines": ["Order ochre", "Paint day"], "when": "Friday"})
    assert home.item("ochre")["due"] == "2026-03-13"
    home.run("postpone", "ochre", "2026-03-18")
    assert home.item("ochre")["due"] == "2026-03-18"


def test_a_kept_item_that_seems_ended_is_a_question(home):
    home.write("MEMORY.md", "## Tracking\n- [ ] Send the grant report, due 2026-03-10\n")
    home.write(NEXT, "- Uploaded at 22:40\n")
    review(home, {"id": home.item("grant")["id"], "lines": ["22:40"], "ended": True})
    (line,) = home.json("digest")["lines"]
    assert (line["section"], home.item("grant")["status"]) == ("seems_done", "today")


def test_memory_verdicts_name_their_lines_and_what_they_replace(home):
    home.write("MEMORY.md", "# Memory\n- Classes cost 30 euros\n")
    home.write(NEXT, "- Classes are 35 euros now\n- Never fire in a storm\n")
    fact = {"lines": ["35 euros"], "kind": "fact", "text": "Classes cost 35 euros, not 30.", "replaces": "30 euros"}
    rule = {
        "lines": ["storm"],
        "kind": "rule",
        "text": "Do not fire in a storm.",
        "triggers": ["Thunder kiln", "x" * 99],
    }
    assert review(home, PERMIT, memory=[fact, rule, rule | {"text": "Ask Ravi before firing."}])["kept"] == 3
    home.write("MEMORY.md", "# Memory\n- Opens at nine\n- Classes cost 30 euros\n")
    home.run("agenda")
    with home.context() as ctx:
        changed, ban = memory_verdicts(ctx)
    assert (changed.path, changed.line, changed.replaces.line) == (NEXT, 1, 3)
    assert (ban.kind, ban.line, ban.triggers) == ("rule", 2, ("Thunder kiln",))


def test_a_wait_on_the_owner_needs_the_owner(home):
    home.write("USER.md", "- Name: João\n")
    home.write(NEXT, "- The sketch lies with João and Zoë\n")
    review(
        home, {"lines": ["sketch"], "title": "Confirm the sketch with Zoë", "type": "wait", "who": "João", "weight": 2}
    )
    assert [(line["section"], line["text"]) for line in home.json("digest")["lines"]] == [
        ("needs_you", "Confirm the sketch with Zoë")
    ]


def test_an_event_is_told_on_its_first_day_and_then_no_longer_asked_about(home):
    home.write(NOTE, "- Ceramics fair in Lyon, Mar 11-15\n")
    review(home, {"lines": ["fair"], "title": "Ceramics fair", "type": "event", "when": "Mar 11-15", "weight": 2})
    assert home.item("Ceramics fair")["due"] == "2026-03-11"
    home.now = "2026-03-13T09:00"
    home.write(NEXT, "- Swept the yard\n")
    assert "Ceramics" not in told(home) + home.run("review", "--prompt")


BOILER = "- The landlord mentioned the boiler certificate agian\n"
CERTIFICATE = {"lines": ["boiler"], "title": "Landlord: boiler certificate", "weight": 2, "type": "task"}


@pytest.mark.parametrize("answer", [["keep"], ["postpone", "2026-04-20"], ["snooze", "2026-04-20"]])
def test_what_the_owner_kept_or_moved_outlives_its_citation(home, answer):
    home.write(NOTE, BOILER)
    review(home, CERTIFICATE)
    home.run(answer[0], "boiler", *answer[1:])
    home.now = "2026-03-28T09:00"
    item = home.item("boiler")
    home.write(NOTE, "- Swept the yard\n" + BOILER.replace("agian", "again"))
    assert home.item("boiler") == item | {"line": 2}
    home.write("memory/2026-03-28.md", "- Rain\n")
    review(home)
    (home.root / "memory/archive").mkdir()
    (home.root / NOTE).rename(home.root / "memory/archive/2026-03-09.md")
    assert home.item("boiler") == item | {"line": 2, "path": "memory/archive/2026-03-09.md"}
    (home.root / "memory/archive/2026-03-09.md").unlink()
    assert "boiler" not in told(home)


def test_verdicts_survive_a_review_while_their_note_is_excluded(home):
    review(home, PERMIT)
    before = told(home)
    home.configure(f'exclude = ["{NOTE}"]')
    home.write(NEXT, "- Rain\n")
    review(home)
    home.configure("")
    assert told(home) == before


def test_a_review_does_not_bring_back_what_was_dismissed(home):
    home.run("dismiss", "ochre")
    review(home, PIGMENT | {"title": "Order pigment"})
    assert told(home) == ""
    home.run("keep", "ochre")
    assert told(home) == "Order pigment"


def test_a_verdict_without_a_weight_leaves_the_rules_weight(home):
    home.write(NOTE, "- Pay the stall fee of $200 by March 26\n")
    review(home, {"lines": ["stall"], "type": "task"})
    assert home.json("show", "stall")["review"]["weight"] == 2
    assert "stall fee" in told(home)


@pytest.mark.parametrize(
    ("line", "title", "when"),
    [
        ("Stall deposit of 300 euros: Friday, says the sign", "Stall deposit of 300 euros", "Friday"),
        ("摊位押金还差 3000 元，3月13日前，否则不让进场，得老周扫码", "扫码补摊位押金 3000 元", "3月13日前"),
    ],
)
@pytest.mark.parametrize("copied", ["by consolidate", "line", "title"])
def test_a_copy_in_memory_is_the_item_that_a_review_found(home, line, title, when, copied):
    home.write(NOTE, f"- {line}\n")
    home.write("MEMORY.md", "# Memory\n")
    assert home.items() == []
    review(home, {"lines": [line], "title": title.replace("补", ""), "weight": 2, "when": when})
    (found,) = home.items()
    if copied == "by consolidate":
        home.run("consolidate", "--apply")
    else:
        home.write("MEMORY.md", f"# Memory\n\n## Tracking\n- [ ] {line if copied == 'line' else title}\n")
    (item,) = home.items("--all")
    assert (item["id"], item["path"], item["due"]) == (found["id"], "MEMORY.md", "2026-03-13")
    home.run("postpone", item["id"], "2026-03-20")
    assert [each["due"] for each in home.items("--all")] == ["2026-03-20"]
    home.run("done", item["id"])
    assert home.items() == []
    home.run("undo")
    home.run("undo")
    home.run("undo") if copied == "by consolidate" else home.write("MEMORY.md", "# Memory\n")
    assert home.items("--all") == [found]


def test_a_listed_line_about_something_else_is_no_copy(home):
    home.write(NOTE, BOILER)
    review(home, CERTIFICATE)
    home.run("track", "todo", "Landlord: fire certificate")
    assert len(home.items()) == 2


def test_news_of_a_kept_item_stands_beside_it_and_moves_nothing(home):
    home.write("MEMORY.md", "## Tracking\n- [Brask] Invoice of 900 euros | expected: 2026-03-10\n")
    home.write(NEXT, "- 14:00 Got 500 in, the other 400 come next Wednesday\n")
    before = home.item("Invoice")
    review(home, {"id": before["id"], "lines": ["Got 500"], "title": "The other 400", "when": "next Wednesday"})
    assert home.item("Invoice") == before
    assert "900 euros" in told(home)
    assert told(home).endswith("Today: Got 500 in, the other 400 come next Wednesday")


@pytest.mark.parametrize(("title", "kept"), [("回调报 500，7 单没入账", 1), ("回调报 500,7 单没入账", 0)])
def test_a_chinese_comma_parts_two_numbers(home, title, kept):
    home.write(NOTE, "- 回调一直报 500，有 7 单没入账\n")
    assert review(home, {"lines": ["回调"], "title": title, "weight": 2})["kept"] == kept


def test_a_proposed_entry_has_every_cited_line_as_a_source(home):
    home.write(NOTE, "- Glaze orders go to Odile\n- So do orders of clay\n")
    decision = {"lines": ["Glaze", "clay"], "kind": "decision", "text": "Orders of glaze and clay go to Odile"}
    review(home, memory=[decision])
    (change,) = home.json("consolidate")["changes"]
    assert [source["line"] for source in change["sources"]] == [1, 2]
