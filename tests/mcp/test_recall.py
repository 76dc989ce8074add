from tests.mcp.client import served


def test_tools_give_what_the_commands_give(home):
    home.example("en")
    with served(home) as tools:
        listed = tools.listed()
        assert [listed[name].annotations.read_only_hint for name in ("search", "recall", "lesson")] == [
            True,
            True,
            False,
        ]
        assert tools.call("search", query="feed", kind="memory") == home.json("search", "feed", "--kind", "memory")
        assert tools.call("recall", what="project") == home.json("project")
        assert tools.call("recall", what="project", text="season") == home.json("project", "season")
        assert tools.call("recall", what="decisions") == home.json("decisions") | {"not_listed": 0}
        assert tools.call("recall", what="about") == home.json("about")
        assert "needs the plan" in tools.error("recall", what="check")

        tools.call("lesson", title="Hum on the track", triggers=["cheap cable"], advice="use a shielded one")
        warned = tools.call("recall", what="check", text="I bought cheap XLR cables")
        assert [lesson["advice"] for lesson in warned["lessons"]] == ["use a shielded one"]
        assert warned == home.json("check", "I bought cheap XLR cables")
