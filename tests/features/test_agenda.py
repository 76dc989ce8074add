import pytest


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_example_workspaces_give_exactly_their_items(home, language):
    answers = home.example(language)
    before = home.files()
    items = home.items()
    assert len(items) == len(answers["items"])
    for expected in answers["items"]:
        fragment = expected.pop("has")
        (item,) = (item for item in items if fragment in item["text"] and item["path"] == expected["path"])
        assert {key: item[key] for key in expected} == expected
    for expected in answers["hidden"]:
        assert home.item(expected["has"])["status"] == expected["status"]
    assert home.problems() == []
    assert home.files() == before


def test_most_urgent_first(home):
    home.example("en")
    assert [item["status"] for item in home.items()] == ["overdue"] * 2 + ["soon"] * 3 + ["open"] * 5


@pytest.mark.parametrize("line", ["- [ ] Pay rent by 📅 2026-03-29.", "- [ ] Pay rent (📅 2026-03-29)"])
def test_a_due_field_with_punctuation_around_it(home, line):
    home.write("TODO.md", line)
    assert home.item("rent")["due"] == "2026-03-29"


@pytest.mark.parametrize(
    ("now", "status"),
    [
        ("03-01T12:00", "open"),
        ("03-02T00:00", "soon"),
        ("03-05T00:01", "today"),
        ("03-05T23:59", "today"),
        ("03-06T00:00", "overdue"),
    ],
)
def test_status_turns_with_the_owners_day(home, now, status):
    home.configure('timezone = "Asia/Shanghai"')
    home.write("TODO.md", "- [ ] Pay rent 📅 2026-03-05\n")
    home.now = f"2026-{now}"
    assert home.item("rent")["status"] == status


@pytest.mark.parametrize(("day", "status"), [("10", "open"), ("11", "overdue"), ("26", "overdue"), ("27", "stale")])
def test_an_undated_wait_counts_working_days(home, day, status):
    home.write("memory/2026-03-05.md", "- Waiting on Dana for the lease\n")
    home.now = f"2026-03-{day}T09:00"
    assert home.item("lease")["status"] == status


@pytest.mark.parametrize(("day", "status"), [("07", "today"), ("09", "today"), ("10", "overdue"), ("15", "stale")])
def test_fridays_follow_ups_are_mondays(home, day, status):
    home.write("memory/2026-03-06.md", "## Tomorrow\n- Ring the vet\n")
    home.now = f"2026-03-{day}T09:00"
    assert (home.item("vet")["status"], home.item("vet")["due"]) == (status, "2026-03-07")


def test_only_each_tasks_latest_handoff_is_open(home):
    for name, task, step in [
        ("09-0900", "Router", "Split"),
        ("09-1800", "Router", "Merge"),
        ("08-0900", "Docs", "Proof"),
    ]:
        text = f"## Current Task\n- Task name: {task}\n\n## Next Steps\n- [ ] {step} the files\n"
        home.write(f"memory/handoff-2026-03-{name}.md", text)
    assert [home.item(step)["status"] for step in ("Split", "Merge", "Proof")] == ["stale", "open", "open"]


def test_show_gives_every_mention_and_the_reasons(home):
    home.example("zh")
    shown = home.run("show", "證書")
    assert "memory/daily/2026-05-14.md:19" in shown
    assert "memory/daily/2026-05-15.md:4" in shown
    assert "明天需要跟进的事" in shown


def test_an_ambiguous_or_unknown_item_is_one_line_of_error(home):
    home.example("zh")
    error = home.run("show", "小林", status=1)
    assert error.count("\n") == 1
    assert home.item("一对一")["id"] in error
    assert home.item("工作量")["id"] in error
    assert "No item matches" in home.run("show", "月球", status=1)


def test_no_secret_or_control_character_leaves_in_any_view(home):
    home.write("TODO.md", "- [ ] Rotate \x1b[2J the router password: Hx7!kq92 📅 2026-03-10\n")
    for command in (["agenda"], ["agenda", "--json"], ["digest"], ["show", "router"], ["show", "router", "--json"]):
        printed = home.run(*command)
        assert "router" in printed
        assert "Hx7" not in printed
        assert "\x1b" not in printed


def test_a_missing_workspace_is_one_line_of_error(home):
    home.root.rmdir()
    assert "There is no workspace" in home.run("agenda", status=1)


@pytest.mark.parametrize(
    "place", ["memory/2026-03-01.md:1", "2026-03-01.md:1", "./memory/2026-03-05.md：1", "{root}/TODO.md:1"]
)
def test_show_finds_the_item_of_any_of_its_lines(home, place):
    home.now = "2026-03-20T09:00"
    for path in ["TODO.md", *(f"memory/2026-03-{day:02}.md" for day in range(1, 20))]:
        home.write(path, "- [ ] Renew the van insurance\n")
    assert home.json("show", place.format(root=home.root))["id"] == home.item("insurance")["id"]


@pytest.mark.parametrize(
    ("place", "reason"),
    [
        ("TODO.md:3", "code"),
        ("research/plan.md:1", "not where notes are kept"),
        ("list.txt:1", "not Markdown"),
        ("memory/2026-04-01.md:1", "dated after"),
        ("TODO (conflicted copy).md:1", "conflict copy"),
    ],
)
def test_show_says_why_a_line_belongs_to_no_item(home, place, reason):
    home.write("TODO.md", "- [ ] Pay the rent\n```\n- [ ] Oil the gate\n```\n")
    for path in ("research/plan.md", "list.txt", "memory/2026-04-01.md", "TODO (conflicted copy).md"):
        home.write(path, "- [ ] Oil the gate\n")
    shown = home.run("show", place)
    assert "belongs to no item" in shown and "Oil the gate" in shown and reason in shown
    assert home.json("show", place)["id"] is None


def test_show_refuses_a_place_that_does_not_exist_and_takes_a_time_for_words(home):
    home.write("TODO.md", "- [ ] Print the handout for room 4:12\n")
    assert "has no line 9" in home.run("show", "TODO.md:9", status=1)
    assert "There is no note" in home.run("show", "memory/nothing.md:1", status=1)
    assert "handout" in home.run("show", "room 4:12")


def test_the_agenda_and_an_item_are_shown_in_the_terminals_language(home):
    home.configure('language = "zh"')
    home.write("TODO.md", "- [ ] 交房租 📅 2026-03-09\n")
    assert "逾期     待办" in home.run("agenda")
    assert "状态       逾期" in home.run("show", "房租")
    assert home.item("房租")["status"] == "overdue"
