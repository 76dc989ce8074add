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
