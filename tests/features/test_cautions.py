"""What a command says or refuses, so that nothing goes wrong unnoticed."""

import pytest

from morrow.store.folders import state_folder


@pytest.mark.parametrize("again", [("--due", "fri"), ()])
def test_tracking_the_same_again_changes_nothing(home, again):
    first = home.json("track", "todo", "Book the van", "--due", "fri")
    before = home.files()
    second = home.json("track", "todo", "book the van.", *again)
    assert (second["item"]["id"], second["edits"], home.files()) == (first["item"]["id"], [], before)


def test_with_another_date_it_is_another_item(home):
    home.run("track", "todo", "Pay the rent", "--due", "2026-04-01")
    home.run("track", "todo", "Pay the rent", "--due", "2026-05-01")
    assert [item["due"] for item in home.items()] == ["2026-04-01", "2026-05-01"]


@pytest.mark.parametrize(
    ("rule", "first", "second"),
    [("每月10号", "03-10", "04-10"), ("every fri", "03-13", "03-20"), ("every 2 weeks", "03-10", "03-24")],
)
def test_a_rule_as_the_date_makes_it_recur(home, rule, first, second):
    assert home.json("track", "todo", "发工资", "--due", rule)["item"]["due"] == f"2026-{first}"
    assert "not a date" in home.run("postpone", "工资", rule, status=1)
    home.run("done", "工资")
    assert [item["due"] for item in home.items()] == [f"2026-{second}"]


def test_a_weekday_in_the_text_never_contradicts_a_later_date(home):
    home.run("track", "todo", "周五前交社保材料")
    home.run("postpone", "社保", "下周二")
    assert "- 3月17日前交社保材料\n" in home.read("MEMORY.md")


def test_a_command_says_what_its_line_closed_and_reopen_brings_it_back(home):
    id_ = home.json("track", "todo", "Renew the office lease", "--due", "fri")["item"]["id"]
    home.now = "2026-03-11T09:00"
    assert f"morrow reopen {id_}" in home.run("log", "Renewed the office lease")
    assert f"morrow reopen {id_}" in home.run("digest")
    assert f"morrow reopen {id_}" in home.run("postpone", id_, "3d", status=1)
    before = home.files()
    assert home.json("reopen", "lease")["item"]["status"] == "soon"
    assert home.files() == before
    assert "not closed" in home.run("reopen", id_, status=1)
    home.run("done", id_)
    assert "itself is marked done" in home.run("reopen", id_, status=1)


def test_dates_that_are_surely_mistakes(home):
    assert "passed" in home.json("track", "todo", "Order tins", "--due", "2025-06-05")["warning"]
    home.run("track", "todo", "Renew the domain", "--due", "fri")
    assert "before it comes back" in home.json("snooze", "domain", "2w")["warning"]


@pytest.mark.parametrize(
    "command", [("log",), ("track", "todo"), ("wrapup", "-y"), ("handoff", "--task", "T", "--done")]
)
def test_writing_a_secret(home, command):
    assert "in clear" in home.json(*command, "Change the password: Hedge-2026x")["warning"]


def test_undo_claims_no_change_that_it_did_not_make(home):
    home.run("log", "Shipped the boxes")
    home.run("log", "Packed the samples")
    home.write("memory/2026-03-10.md", "# March 10\n- Quiet day\n")
    outcome = home.json("undo")
    assert (outcome["edits"], "already gone" in outcome["warning"]) == ([], True)


def test_an_item_is_found_by_its_place_as_the_digest_prints_it(home):
    home.example("en")
    assert "sponsor contract" in home.run("show", "MEMORY.md:17")


def test_a_follow_up_on_a_wait_is_no_promise(home):
    home.write("memory/2026-03-09.md", "## Follow up tomorrow\n- Waiting on Dana for the quote\n")
    digest = home.run("digest")
    assert "Dana" in digest and "expected" not in digest


def test_mondays_boot_has_fridays_note(home):
    home.write("memory/2026-03-06.md", "- Painted the fence\n")
    home.now = "2026-03-09T09:00"
    assert "Painted the fence" in home.run("boot")


@pytest.mark.parametrize(
    ("line", "secret"),
    [
        ("- Change the router admin password: Tr0ub4dor77x", "Tr0ub4dor77x"),
        ("- [ ] Send token: `abcdefghijklmnop` to Omar by tomorrow", "abcdefghijklmnop"),
        ("- [ ] Share password: `correct horse battery staple` by tomorrow", "battery"),
    ],
)
def test_a_secret_stays_hidden_when_its_line_is_reshaped(home, line, secret):
    home.run("track", "todo", "Change the router admin password", "--due", "tomorrow")
    home.write("memory/2026-03-10.md", f"{line}\n")
    for command in (["digest"], ["agenda", "--json"], ["boot"], ["search", "password token"]):
        assert "[secret]" in (output := home.run(*command)) or command[0] == "agenda"
        assert secret not in output


def test_an_error_hides_secrets_too(home):
    assert "[secret]" in home.run("done", "sk-" + "abcDEF1234567890abcDEF", status=1)


@pytest.mark.parametrize("place", ["# Morning", "<!-- morrow:digest"])
def test_words_added_to_the_digest_are_kept_and_do_not_stop_it(home, place):
    home.run("digest", "--write")
    text = home.read("DIGEST.md")
    line = next(line for line in text.splitlines() if line.startswith(place))
    home.write("DIGEST.md", text.replace(line, f"{line}\nMy own words"))
    home.run("track", "todo", "Oil the gate", "--due", "today")
    assert "Oil the gate" in home.read("DIGEST.md")
    (kept,) = state_folder(home.root).glob("digest-edited-*")
    assert "My own words" in kept.read_text()


@pytest.mark.parametrize("name", ["KILN_RULES.md", "CORRECTIONS.md", "known-failures.md"])
def test_rules_in_a_file_of_their_own_warn(home, name):
    home.write(name, "- Never fire the gas kiln during a storm\n")
    assert [lesson["path"] for lesson in home.json("check", "just fire the gas kiln, storm or not")["lessons"]] == [
        name
    ]
