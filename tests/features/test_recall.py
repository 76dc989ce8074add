"""`project`, `decisions` and `about`."""

import pytest


def texts(quotes):
    return [quote["text"] for quote in quotes]


def trail(home, *query):
    found = home.json("decisions", *query)["decisions"]
    return [(one["date"], one["title"], one["superseded_by"] and one["superseded_by"]["date"]) for one in found]


def test_a_project_with_what_happened_since_its_status(home):
    home.example("zh")
    home.write("memory/daily/2026-04-20.md", "- 分拣线改造开工\n")
    project = home.json("project", "分拣线")
    assert (project["goal"], project["due"]) == ("错分率从 1.9% 降到 1.2%", "2026-06-30")
    assert (project["status"]["as_of"], project["status"]["age_days"]) == ("2026-04-28", 19)
    assert texts(project["status"]["not_started"]) == ["设备招标"]
    assert texts(project["risks"]) == ["施工如果拖到 618，峰值单量接不住"]
    assert texts(project["items"]) == ["分拣线改造评审材料", "分拣线改造"]
    assert [(quote["date"], quote["line"]) for quote in project["since"]] == [("2026-05-14", 4), ("2026-05-16", 4)]
    assert "Status as of 2026-04-28 (19 days ago)" in home.run("project", "分拣线")


@pytest.mark.parametrize(
    ("name", "meant"),
    [
        ("分揀線項目怎麼樣了", "分拣线改造"),
        ("sorting line", "分拣线改造"),
        ("SEASON", "Season three"),
        ("seasn three", "Season three"),
        ("how is the season three project going?", "Season three"),
        ("T01", "T01 库存看板"),
    ],
)
def test_names_match_loosely(home, name, meant):
    home.example("zh")
    home.example("en")
    home.write("memory/projects/board.md", "# T01 库存看板\n")
    assert home.json("project", name)["name"] == meant


def test_a_name_that_fits_none_or_several(home):
    assert "No note describes a project" in home.run("project")
    home.example("en")
    assert home.json("project", "how is the project going?")["name"] == "Season three"
    home.write("memory/projects/next.md", "# Season four\n")
    assert "2 projects match" in home.run("project", "season", status=1)
    assert "There are: Season" in home.run("project", "zebra", status=1)
    assert [line.partition(":")[0] for line in home.run("project").splitlines()] == ["Season three", "Season four"]


def test_projects_without_a_note_of_their_own(home):
    home.write(
        "MEMORY.md",
        "## Project Atlas — the new map (2026-03-01)\nGoal: print by June\nStatus: proofs ordered\n\n"
        "## Active projects\n- **Herb garden**: beds dug\n\n## 【核心项目】门店装修\n- 已量尺\n\n"
        "## Project structure\n- src/\n\n## 检查项目\n1. 磁盘空间\n\n## Boiler\n- Serviced in May\n",
    )
    home.write("memory/2026-03-05.md", "## Atlas\n- Proofs came\n\n## Other\n- The boiler leaks\n")
    assert [one["name"] for one in home.json("project")["projects"]] == ["Project Atlas", "Herb garden", "门店装修"]
    atlas = home.json("project", "atlas")
    assert (atlas["goal"], atlas["status"]["age_days"], texts(atlas["since"])) == ("print by June", 9, ["Proofs came"])
    boiler = home.json("project", "boiler")
    assert (texts(boiler["status"]["summary"]), texts(boiler["since"])) == (["Serviced in May"], ["The boiler leaks"])


def test_decisions_of_every_layer_in_date_order(home):
    home.example("zh")
    found = home.json("decisions")["decisions"]
    assert [(one["date"][5:], one["path"].split("/")[-1][:7]) for one in found] == [
        ("04-10", "sorting"),
        ("05-06", "MEMORY."),
        ("05-08", "MEMORY."),
        ("05-14", "2026-05"),
        ("05-16", "handoff"),
    ]
    assert (found[3]["reason"], found[3]["impact"]) == ("滑块方案放不进现有层高", "工期多两周")
    assert trail(home, "為什麼暫停夜間配送") == [("2026-05-06", "暂停夜间配送试点", None)]
    assert trail(home, "年会") == []


def test_a_decision_told_twice_is_listed_once(home):
    home.write("memory/2026-03-02.md", "## Decisions\n- Publish on Thursdays, because Mondays are quiet\n")
    home.write("MEMORY.md", "## Decisions\n**[2026-03-06] Publish on Thursdays**\nImpact: edit by Tuesday\n")
    (one,) = home.json("decisions")["decisions"]
    assert (one["date"], one["reason"], one["impact"]) == ("2026-03-02", "Mondays are quiet", "edit by Tuesday")
    assert {one["path"], one["also_in"][0]["path"]} == {"MEMORY.md", "memory/2026-03-02.md"}


@pytest.mark.parametrize(
    ("first", "second", "supersedes"),
    [
        ("Publish on Thursdays", "Publish on Fridays", True),
        ("Use Postgres for billing", "Stop using Postgres for billing", True),
        ("暂停夜间配送试点", "恢复夜间配送试点", True),
        ("分拣线采用交叉带方案", "分拣线改用滑块方案", True),
        ("Use Postgres for billing", "Use Redis for sessions", False),
        ("Repaint room 12", "Repaint room 14", False),
    ],
)
def test_a_later_decision_supersedes(home, first, second, supersedes):
    home.write("memory/2026-03-02.md", f"## Decisions\n- {first}\n")
    home.write("memory/2026-03-05.md", f"## Decisions\n- {second}\n")
    assert trail(home) == [("2026-03-02", first, "2026-03-05" if supersedes else None), ("2026-03-05", second, None)]


def test_a_query_brings_the_successor_that_a_status_names(home):
    home.write(
        "MEMORY.md",
        "## Decisions\n**[2026-01-05] Rent the van**\nStatus: superseded by [2026-02-01] Buy a cargo bike\n\n"
        "**[2026-02-01] Buy a cargo bike**\nReason: parking\n\n**[2026-02-02] Close on Sundays**\n",
    )
    assert trail(home, "what did we decide about vans?") == [
        ("2026-01-05", "Rent the van", "2026-02-01"),
        ("2026-02-01", "Buy a cargo bike", None),
    ]
    assert "Superseded by: 2026-02-01 Buy a cargo bike (MEMORY.md:5)" in home.run("decisions")


def test_decisions_with_no_template(home):
    home.write(
        "memory/archive/week.md",
        "# Daily notes — Feb 12, 2026\n\n## Shop\n- Dana decided to close on Sundays.\n- We never decided on a logo.\n"
        "\n**Hosting decision:** stay with the old host\n\n**Pending decision:** the new sign\n\n"
        "## 店面 - 装修决策记录\n\n**版本**: 第二版草稿\n\n### 背景\n- 天气决定了客流\n",
    )
    home.write("memory/2026-03-01-chat.md", "# Session: 2026-03-01 10:00:00\n\nuser: we decided to sell up\n")
    assert trail(home) == [
        ("2026-02-12", "Dana decided to close on Sundays", None),
        ("2026-02-12", "Hosting decision: stay with the old host", None),
    ]


def test_about_quotes_the_example(home):
    home.example("zh")
    home.run("postpone", "半年度预算", "2026-06-12")
    about = home.json("about")
    assert texts(about["profile"]) == ["电商仓配运营负责人，带六个人", "做决定前先问：能不能退回去"]
    assert texts(about["mistakes"]) == ["口头答应的日期不写下来（已经三次）"]
    assert "口头报价不算数 → 报价要书面确认" in texts(about["learnings"])
    assert [(one["text"], one["times"]) for one in about["postponed"]] == [("半年度预算底稿", 1)]
    assert {"小林", "采购周经理"} <= {one["name"] for one in about["people"]}
    assert "分拣线改造" in [one["name"] for one in about["subjects"][:3]]
    for one in about["people"] + about["subjects"]:
        assert one["name"] in home.read(one["path"]).split("\n")[one["line"] - 1]


def test_about_tells_the_owner_from_others_and_from_the_template(home):
    assert "say nothing of their owner" in home.run("about")
    home.write(
        "USER.md",
        "# USER.md - About Your Human\n\n_Fill this in as you go._\n\n- **Name:** Noor\n- **Pronouns:** _(optional)_\n"
        "- **Notes:**\n- Wifi password: hunter22\n\n## Communication style\n- Short answers\n",
    )
    home.write("MEMORY.md", "## About Noor\n- Runs a bakery\n\n## About Docker\n- Slow\n\n## What I learned\n- Rest\n")
    home.write("memory/2026-03-02.md", "- Noor prefers mornings\n- Omar prefers tea\n- I like this layout\n")
    home.write("memory/2026-03-03.md", "- Omar said the Rondo is fixed\n- 老板不喜欢长邮件\n")
    home.write("memory/2026-03-04.md", "- Cleaned the Rondo\n")
    about = home.json("about")
    assert texts(about["profile"]) == ["Name: Noor", "Wifi password: [secret]", "Runs a bakery"]
    assert texts(about["preferences"]) == ["Short answers", "老板不喜欢长邮件", "Noor prefers mornings"]
    assert texts(about["learnings"]) == ["Rest"]
    assert [(one["name"], one["notes"]) for one in about["people"] + about["subjects"]] == [("Omar", 2), ("Rondo", 2)]


def test_a_ticked_step_is_done_whatever_list_it_was_left_in(home):
    steps = "- [x] Order racks\n- [ ] Fit racks\n- [-] Paint racks\n\n### Not started\n- Signage ✅\n- Lights\n"
    home.write("memory/projects/depot.md", f"# Depot\n\n## Status\n### In progress\n{steps}")
    status = home.json("project", "depot")["status"]
    assert [texts(status[name]) for name in ("done", "in_progress", "not_started")] == [
        ["Order racks", "Signage ✅"],
        ["Fit racks"],
        ["Lights"],
    ]


def test_decisions_are_parsed_once_and_follow_an_edit(home, monkeypatch):
    home.write("memory/2026-03-02.md", "## Decisions\n- Pause night delivery, because few use it\n")
    home.write("memory/2026-03-09.md", "## Decisions\n- Resume night delivery\n")
    first = home.json("decisions")
    assert first["decisions"][0]["superseded_by"]["title"] == "Resume night delivery"
    with monkeypatch.context() as patch:
        patch.setattr("morrow.features.decisions.read_decisions", lambda *_, **__: [])
        assert home.json("decisions") == first
    home.replace("memory/2026-03-09.md", "Resume night delivery", "Resume Sunday opening")
    assert home.json("decisions")["decisions"][1]["title"] == "Resume Sunday opening"


def test_the_fields_of_a_decision_are_one_decision_and_each_row_of_a_table_is_one(home):
    fields = "**提出人**: 店长\n**方案**: 雇两名骑手\n**结果**: 超时单变少\n"
    home.write("memory/2026-03-08.md", f"## 重要决策\n\n### 决策1: 外卖改用自配送\n{fields}")
    table = "| 事项 | 决策 | 理由 |\n|:--|:--|:--:|\n| 收银系统 | 换成云收银 | 旧机常死机 |\n| 包装 | 改用纸袋 | |\n"
    home.write("memory/2026-03-09.md", f"## 核心决策\n\n{table}")
    found = [(one["title"], one["reason"]) for one in home.json("decisions")["decisions"]]
    assert found == [("外卖改用自配送", None), ("收银系统: 换成云收银", "旧机常死机"), ("包装: 改用纸袋", None)]
    (change,) = home.json("consolidate")["changes"]
    assert [entry["text"].partition(" | ")[0] for entry in change["entries"]] == [title for title, _ in found]


@pytest.mark.parametrize(
    ("path", "text", "names"),
    [
        ("MEMORY.md", "## 手头的事\n| 序号 | 项目 | 状态 |\n|-|-|-|\n| 1 | 冷库改造 | 施工中 |\n", ["冷库改造"]),
        ("MEMORY.md", "## 服务器\n| 项目 | 状态 |\n|-|-|\n| 内存 | 正常 |\n", []),
        ("MEMORY.md", "## 会员积分系统 (2026-03-01)\n- **状态**: 内测\n\n## 常用系统\n- 飞书\n", ["会员积分系统"]),
        ("projects/cold-room/PROGRESS.md", "# Progress\n\nStatus: walls are up\n", ["cold-room"]),
        ("projects/cold-room.md", "# Cold room\n\nStatus: walls are up\n", ["Cold room"]),
        ("memory/2026-03-09.md", "## 项目：冷库改造\n- 墙砌好了\n", ["冷库改造"]),
    ],
)
def test_projects_are_found_where_people_keep_them(home, path, text, names):
    home.write(path, text)
    assert [project["name"] for project in home.json("project")["projects"]] == names
