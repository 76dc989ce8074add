from pathlib import Path

import pytest

from morrow.features.lint.check import lint
from morrow.features.lint.footer import lint_footer
from morrow.features.refresh import refresh
from morrow.notes.lint import RULES
from morrow.store.workspace import Workspace
from morrow.wording import Wording
from tests.mcp.client import served

DAILY, PROJECT = "memory/2026-03-09.md", "memory/projects/oven.md"
KEY = "sk-" + "a1B2c3D4" * 4


def places(home, code):
    return [(found["path"], found["line"]) for found in home.json("lint")["problems"] if found["code"] == code]


def aside(home):
    with home.context() as ctx:
        return lint_footer(ctx, refresh(ctx))


def memory_of(lines, width):
    """Every line is `width` characters long, with its end."""
    return "".join(f"- fact {number:04} ".ljust(width - 1, ".") + "\n" for number in range(1, lines + 1))


def test_the_chinese_example_has_four_faults_and_is_left_as_it_is(home):
    home.example("zh")
    before = home.files()
    problems = home.json("lint")["problems"]
    assert {(found["code"], found["path"], found["line"]) for found in problems} == {
        ("project-stale", "memory/projects/sorting-line.md", 12),
        ("vague-status", "memory/projects/sorting-line.md", 14),
        ("vague-step", "memory/handoff-2026-05-16-1830.md", 20),
        ("mood-or-routine", "memory/daily/2026-05-15.md", 13),
    }
    assert (
        problems[0]["message"]
        == "分拣线改造的状态已有 19 天没更新（2026-04-28）。更新状态和“截至”日期，或写明已完成、已暂停。"
    )
    assert "memory/daily/2026-05-15.md:13: “中午吃了牛肉面，下午有点困”" in home.run("lint")
    assert "--strict" in home.run("lint", "--strict", status=1)
    assert home.files() == before


def test_the_english_example_is_clean(home):
    home.example("en")
    assert home.run("lint", "--strict").startswith("Nothing to mend")
    assert aside(home) is None


@pytest.mark.parametrize("code", RULES)
def test_every_rule_has_its_wording_and_its_documentation(code):
    assert all(Wording(language).knows(f"lint.{code}{part}") for language in ("en", "zh") for part in ("", ".remedy"))
    assert f"`{code}`" in (Path(__file__).parents[2] / "docs" / "lint.md").read_text()


def test_rules_can_be_switched_off_by_known_codes_only(home):
    home.write("MEMORY.md", memory_of(101, 100))
    home.configure('[lint]\noff = ["Memory_Over_Budget"]')
    assert home.json("lint") == {"problems": []}
    home.configure('[lint]\noff = ["too-big"]\n')
    error = home.run("lint", status=1)
    assert "'too-big'" in error and all(code in error for code in RULES)
    assert "over the budget" in aside(home)
    home.write("MEMORY.md", memory_of(10, 100))
    assert "too-big" in aside(home)


@pytest.mark.parametrize(
    ("lines", "width", "expected"),
    [
        (100, 100, []),
        (101, 100, [("memory-over-budget", 101)]),
        (200, 100, [("memory-over-budget", 101)]),
        (300, 100, [("memory-cut-off", 151)]),
        (500, 15, []),
        (501, 15, [("memory-too-many-lines", 501)]),
    ],
)
def test_size_is_reported_where_it_runs_out(home, lines, width, expected):
    home.write("SOUL.md", "# Soul\n")
    home.write("MEMORY.md", memory_of(lines, width))
    assert [(found["code"], found["line"]) for found in home.json("lint")["problems"]] == expected


def test_the_load_limit_is_named_day_after_day_until_memory_fits(home):
    home.write("MEMORY.md", memory_of(300, 100) + f"token: {KEY}".ljust(99) + "\n")
    home.write("TODO.md", "".join(f"- [ ] Pay invoice {number} 📅 2026-03-09\n" for number in range(100)))
    for home.now in ("2026-03-10T09:00", "2026-03-11T09:00", "2026-04-20T09:00"):
        assert "no longer sees lines 151–251" in home.run("digest")
    home.write("MEMORY.md", memory_of(90, 100))
    assert "morrow lint" not in home.run("digest")


def test_the_digest_line_follows_an_edit_that_keeps_the_size(home):
    home.write("MEMORY.md", "- Password: Tr0ub4dor!\n")
    assert aside(home) == aside(home) == "MEMORY.md:1: a key or password is written here (`morrow lint`)."
    home.replace("MEMORY.md", "Password", "Troupe's")
    assert aside(home) is None


def test_the_digest_line_opens_no_daily_note(home, monkeypatch):
    home.example("zh")
    with home.context() as ctx:
        snapshot, opened, read = refresh(ctx), set(), Workspace.read
        monkeypatch.setattr(Workspace, "read", lambda self, path: opened.add(path) or read(self, path))
        assert lint_footer(ctx, snapshot).startswith("memory/projects/sorting-line.md:12：")
    assert opened == {"MEMORY.md", "memory/projects/sorting-line.md"}


def test_diary_entries_in_a_row_are_one_finding(home):
    home.write("MEMORY.md", "## Log\n- 03-01: fixed the gate\n- 03-02: oiled it\n## Tools\n- a saw\n- Today I baked\n")
    assert places(home, "diary-in-memory") == [("MEMORY.md", 2), ("MEMORY.md", 6)]


@pytest.mark.parametrize(
    ("status", "daily", "is_stale"),
    [
        ("As of Feb 24:\nIn progress: wiring", "", True),
        ("As of Feb 25:\nIn progress: wiring", "", False),
        ("As of Mar 5:\nIn progress: wiring", "- The new oven has its flue now", True),
        ("As of Mar 9:\nIn progress: wiring", "- The new oven has its flue now", False),
        ("As of Mar 5:\nIn progress: wiring", "- [ ] Measure the flue of the new oven", False),
        ("As of Mar 5:\nIn progress: wiring", "- The new van has come", False),
        ("As of Jan 5:\nFinished. It bakes 90 loaves an hour", "", False),
        ("截至01-05：已暂停，等场地", "", False),
        ("截至01-05：\n完成 60%", "", True),
        ("As of Jan 5:\n### Done\n- the plinth", "", True),
        ("As of Jan 5:\nDone: all\n## Closing summary\nIt works", "", False),
    ],
)
def test_a_running_project_is_stale_by_age_or_by_later_news(home, status, daily, is_stale):
    home.write(PROJECT, f"# Project: New oven\n## Status\n{status}\n")
    home.write(DAILY, f"# 2026-03-09\n{daily}\n")
    assert places(home, "project-stale") == [(PROJECT, 3)] * is_stale


FOUND = {
    "vague-status": [
        (PROJECT, "## Status\nOn track."),
        (PROJECT, "## Status\nIn progress: everything is going well so far"),
        (PROJECT, "## 當前狀態\n新爐安裝進展順利"),
        ("MEMORY.md", "## To do\n- Price list | Status: all good"),
        ("MEMORY.md", "## 当前状态\n- 一切正常"),
    ],
    "decision-without-reason": [
        (
            "MEMORY.md",
            "## Decisions\n**[2026-03-01] Close on Mondays**\nDecision: no Monday bake\nImpact: so few hours",
        ),
        ("MEMORY.md", "## 重要决定记录\n**[2026-03-01] 周一不开门**\n决定：周一停业\n理由："),
        (DAILY, "## 今天做的重要决定\n- 更换面粉供应商"),
        (DAILY, "## Other\n- Decided to sell the van"),
        ("memory/decisions.md", "# Decisions\n- 2026-01-04: Sell the van"),
    ],
    "vague-step": [(DAILY, "## Next steps\n- Keep improving it"), (DAILY, "## 下一步\n1. P1：繼續優化代碼")],
    "lesson-without-triggers": [
        ("memory/lessons/learned.md", "# Lessons\n**[2026-01-02] Cold dough**\nLesson: let it rest"),
        ("memory/lessons.md", "# Lessons\n- Salt late\n- Shape gently\n- Score deep\n- Steam early"),
    ],
    "mood-or-routine": [
        (DAILY, "## Other\n- Had lunch at the market, a bit tired"),
        (DAILY, "## Other\n- Standup as usual"),
        (DAILY, "## 其他\n- 今天心情不錯"),
        (DAILY, "## 其他\n- 上午开了例会，回复邮件"),
    ],
    "secret": [
        ("TOOLS.md", f"```\nexport KEY={KEY}\n```"),
        ("memory/2020-01-01.md", "# Old\r\n- 路由器密码：Tr0ub4dor!"),
        ("MEMORY.md", "# Memory\n- postgres://baker:h0tcross@db/shop"),
        ("MEMORY.md", "# Memory\n- Till token: `" + "9f" * 20 + "`"),
    ],
    "dead-link": [
        (DAILY, "# Day\n- See [the plan](plans/flue.md#draft)"),
        (DAILY, "# Day\n- See [[Flue plan|the plan]]"),
        ("MEMORY.md", "# Index\n- People: `memory/people.md`"),
        (DAILY, f"# Day\n- [long]({'n' * 280}.md)"),
    ],
}
SPARED = {
    "vague-status": [
        (PROJECT, "## Status\nOn track: 7 of 12 racks are in"),
        (PROJECT, "## 当前状态\n进展顺利，烟道已经装好"),
        ("MEMORY.md", "## 待我处理\n- 价目表 | 状态：进行中"),
        ("MEMORY.md", "## Current state\n- The boiler is fine"),
    ],
    "decision-without-reason": [
        (DAILY, "## Decisions\n- Sell the van to save the insurance\n- Close early — nobody comes"),
        (DAILY, "## 今天做的重要决定\n- 更换面粉供应商\n  → 背景：三次迟到\n- 为了排队短一些，加一个收银台"),
        (DAILY, "## The van broke down again\nThe clutch went.\n### Decision\n- Sell the van"),
        ("memory/2026-01-09.md", "## Decisions\n- Sell the van"),
    ],
    "vague-step": [
        (DAILY, "## Next steps\n- Keep improving the rye starter\n- [x] Keep improving"),
        (DAILY, "## 下一步\n- [ ] 继续优化\n  把发酵缩短到两小时"),
    ],
    "lesson-without-triggers": [
        ("memory/lessons/learned.md", "**[2026-01-02] Cold dough**\nLesson: let it rest\nTriggers: fridge"),
        ("MEMORY.md", "## Lessons\n- Cold dough tears → let it rest"),
    ],
    "mood-or-routine": [
        (DAILY, "- Had lunch with Noor, who wants a second quote\n- Traffic to the shop page doubled"),
        (DAILY, "- 累计售出三百个\n- 午饭时和房东谈了续租\n- 五一照常营业"),
    ],
    "secret": [
        ("TOOLS.md", "- API key: `~/.secrets/till`\n- Password: stored in the vault\n- token: YOUR_TOKEN_GOES_HERE_1"),
        (DAILY, f"- Commit {'9f' * 20}\n- Session Key: agent:main:chat:dm:1234567\n- STORAGE_KEY = 'shop_trend_v2'"),
    ],
    "dead-link": [
        (DAILY, "[a](Flue%20plan.md) [b](memory/Flue plan.md) [[flue plan#Top]] [c](https://example.org/a.md)"),
        (DAILY, "`[a](gone.md)` [[reply_to_current]] [b](../../beyond.md)\n```\n[[gone]]\n```"),
        ("MEMORY.md", "- Dailies are in `memory/YYYY-MM-DD.md`"),
    ],
}


@pytest.mark.parametrize(("code", "path", "text"), [(code, *case) for code in FOUND for case in FOUND[code]])
def test_finds_the_fault_on_the_second_line(home, code, path, text):
    home.write(path, text + "\n")
    assert places(home, code) == [(path, 2)]


@pytest.mark.parametrize(("code", "path", "text"), [(code, *case) for code in SPARED for case in SPARED[code]])
def test_spares_what_only_looks_like_a_fault(home, code, path, text):
    home.write("memory/Flue plan.md", "# Flue\n")
    home.write(path, text + "\n")
    assert places(home, code) == []


def test_a_secret_is_never_quoted_and_an_unread_note_is_named(home):
    home.write(DAILY, f"## Decisions\n- Use the till key {KEY}\n")
    home.write("memory/2026-03-09 (conflicted copy).md", "- twin\n")
    shown = home.run("lint", "--json")
    assert [found["code"] for found in home.json("lint")["problems"]] == [
        "secret",
        "decision-without-reason",
        "conflict-copy",
    ]
    assert "a1B2" not in shown + home.run("lint")


def test_one_cause_is_one_finding_unless_all_is_asked_for(home):
    home.write(DAILY, "".join(f"- [[page {number}]]\n" for number in range(12)))
    (found,) = home.json("lint")["problems"]
    assert "and 11 more like it" in found["message"]
    with home.context() as ctx:
        assert len(lint(ctx, refresh(ctx), each=True).faults) == 12


def test_a_word_of_mood_under_a_subject_is_that_subjects_news(home):
    home.write(DAILY, "# 2026-03-09\n\n## Chapter three\n- Mara is tired and bored\n\n## Other\n- Tired today\n")
    assert [found["line"] for found in home.json("lint")["problems"]] == [7]


def test_the_agent_gets_the_same_findings(home):
    home.example("zh")
    with served(home) as tools:
        assert tools.listed()["lint"].annotations.read_only_hint
        assert tools.call("lint", limit=3) == {"problems": home.json("lint")["problems"][:3], "not_listed": 1}


def test_the_digest_line_takes_the_gravest_findings_in_turn(home):
    for name in ("depot", "portal"):
        home.write(f"memory/projects/{name}.md", f"# {name}\n\n## Status\nAs of 2026-01-05: 3 of 9 steps done\n")
    lines = set()
    for home.now in ("2026-03-10T09:00", "2026-03-11T09:00"):
        lines.add(aside(home))
    assert sorted(line.partition(".md")[0] for line in lines) == ["memory/projects/depot", "memory/projects/portal"]
    assert all("1 more" in line for line in lines)
