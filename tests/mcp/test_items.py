from tests.mcp.client import served


def test_tools_are_described_and_do_what_the_commands_do(home):
    home.example("en")
    before = home.files()
    with served(home) as tools:
        listed = tools.listed()
        assert len(listed) <= 20
        for tool in listed.values():
            assert tool.description
            assert all(field.get("description") for field in tool.input_schema["properties"].values()), tool.name
        assert [listed[name].annotations.read_only_hint for name in ("agenda", "boot", "track")] == [True, True, False]

        assert tools.call("agenda")["items"] == home.items()
        assert tools.call("agenda", limit=1)["not_listed"] == len(home.items()) - 1
        assert tools.call("agenda", item="podcast domain") == home.json("show", "podcast domain")
        assert tools.text("boot") == home.run("boot").rstrip("\n")
        assert home.files() == before

        lease = tools.call("track", kind="waiting", text="the signed lease", who="Dana", due="2026-09-21")["item"]
        assert (home.item("signed lease")["who"], lease["due"]) == ("Dana", "2026-09-21")
        moved = tools.call("update_item", item=lease["id"], action="chase", when="2026-09-23")
        assert moved["item"]["due"] == "2026-09-23"
        for action, status in (("snooze", "snoozed"), ("drop", "dropped")):
            tools.call("update_item", item=lease["id"], action=action, when="3d")
            assert home.item("signed lease")["status"] == status
        tools.call("update_item", item="podcast domain", action="postpone", when="2026-10-01")
        tools.call("update_item", item="podcast domain", action="done")
        assert "- [x] Renew the podcast domain 📅 2026-10-01" in home.read("MEMORY.md")

        for _ in tools.call("undo", action="list")["changes"]:
            tools.call("undo")
        assert home.files() == before

        home.replace("MEMORY.md", "- Transcript quality: 8/10\n", "")
        tools.call("undo", action="restore", note="MEMORY.md")
        assert "Transcript quality" in home.read("MEMORY.md")


def test_the_owners_answers_are_passed_on(home):
    home.write("TODO.md", "- [ ] Call the bank 📅 2026-03-10\n- [ ] Call the vet 📅 2026-03-11\n")
    with served(home) as tools:
        assert "\n[2] " in tools.text("digest")
        assert "no number 3" in tools.error("answer", text="1 done, 3 wrong")
        assert tools.call("answer", text="1完成 2不是")["summary"].count("\n") == 1
        assert "[x] Call the bank" in home.read("TODO.md")
        assert [item["text"] for item in tools.call("dismiss")["items"]] == ["Call the vet"]
        assert tools.call("keep", items=["vet"])["item"]["dismissed"] is False
        assert "just one" in tools.error("dismiss", items=["vet"], file="TODO.md")
        tools.call("dismiss", file="TODO.md")
        assert [rule["value"] for rule in tools.call("dismiss")["rules"]] == ["TODO.md"]


def test_errors_say_how_to_correct_the_call_and_secrets_stay_hidden(home):
    home.write("TODO.md", "- [ ] Call the bank\n- [ ] Call the vet\n- [ ] Rotate token sk-abcDEF1234567890abcdef\n")
    before = home.files()
    with served(home) as tools:
        assert home.item("vet")["id"] in tools.error("update_item", item="call", action="done")
        assert "`agenda` with everything=true" in tools.error("update_item", item="dentist", action="done")
        assert "`when`" in tools.error("update_item", item="vet", action="postpone")
        assert "Try fri" in tools.error("update_item", item="vet", action="postpone", when="someday")
        assert "'snooze'" in tools.error("update_item", item="vet", action="finish")
        assert "action=restore" in tools.error("undo", note="TODO.md")
        assert "sk-abc" not in tools.text("agenda") + tools.text("agenda", item="rotate") + tools.text("boot")

        home.configure("soon_days = 'many'")
        assert "soon_days" in tools.error("agenda")
    assert home.files() == before


def test_a_call_reaches_only_the_owners_workspaces(home, tmp_path):
    home.write("TODO.md", "- [ ] Call the bank\n")
    (tmp_path / "garden").mkdir()
    home.configure(f'workspaces = ["{home.root}", "{tmp_path / "garden"}"]')
    with served(home, named=False) as tools:
        tools.call("track", kind="todo", text="Order bulbs", workspace="garden")
        assert [item["text"] for item in tools.call("agenda")["items"]] == ["Call the bank"]
        assert "Order bulbs" in (tmp_path / "garden/MEMORY.md").read_text()
        assert str(home.root) in tools.error("agenda", workspace=str(tmp_path))


def test_an_unknown_argument_is_refused_and_nothing_is_done(home):
    home.write("MEMORY.md", "# Memory\n")
    home.run("track", "todo", "Oil the gate")
    before = home.files()
    with served(home) as tools:
        assert "It takes: action, note" in tools.error("undo", list=True)
        assert "no argument deadline" in tools.error("track", kind="todo", text="Buy salt", deadline="fri")
        assert tools.call("agenda", workspace=str(home.root))["items"] == home.items()
    assert home.files() == before
