import os
import random
from datetime import date, timedelta

import pytest

from tests.features.consolidation.proposals import ARCHIVE, DAY, change, changes, consolidate, entries, lost

STANDING = "## About me\n- Name: Pip\n\n## Rules\n- Ask before sending mail\n"
PROMOTED = (
    "## Promoted From Short-Term Memory (2026-01-04)\n\n<!-- openclaw-memory-lineage:l1 -->\n"
    "<!-- openclaw-memory-promotion:k1 -->\n- Dana likes short mails [score=0.812 signals=3] <!-- importance: 5 -->\n"
)
CODE = "## Decisions\n```python\n" + "use_retries(client, times=3)  # decided to retry\n" * 200 + "```\n"


def decisions(count):
    days = (date(2025, 6, 1) + timedelta(number) for number in range(count))
    return "## Decisions\n\n" + "".join(
        f"**[{day}] Lease van {day:%j}**\nReason: route {day:%j} grew\n\n" for day in days
    )


def test_the_oldest_goes_first_and_only_as_much_as_needed(home):
    before = f"# MEMORY\n\n{STANDING}\n{decisions(240)}{PROMOTED}"
    home.write("MEMORY.md", before)
    memory = consolidate(home)
    assert 9_800 < len(memory) <= 10_000 < len(before)
    assert STANDING in memory
    assert PROMOTED in memory
    assert f"]({ARCHIVE})" in memory
    assert "**[2025-06-01] Lease van 152**\nReason: route 152 grew\n" in home.read(ARCHIVE)
    assert "2025-06-01" not in memory
    assert "2026-01-26" in memory
    assert lost(before, home) == []


def test_just_under_budget_with_a_week_full_of_code(home):
    before = f"# MEMORY\n\n{decisions(190)}"
    home.write("MEMORY.md", before)
    home.configure(f"memory_chars = {len(before) + 10}")
    home.write("memory/2026-03-06.md", CODE)
    assert changes(home) == []
    home.write(DAY, f"{CODE}- Close the depot on Sundays\n")
    memory = consolidate(home)
    assert len(memory) <= len(before) + 10
    assert "Close the depot on Sundays" in memory
    assert "retr" not in memory


def test_where_all_is_rules_new_matter_goes_beside_memory(home):
    before = "# MEMORY\n\n## Rules\n" + "".join(f"- Never open gate {number} at night\n" for number in range(30))
    home.write("MEMORY.md", before)
    home.configure(f"memory_chars = {len(before) + 90}")
    home.write(DAY, "## Decisions\n- Close the depot on Sundays, because nobody orders then\n- Lease a second van\n")
    memory = consolidate(home)
    assert memory.startswith(before)
    assert len(memory) <= len(before) + 90
    assert "memory/decisions.md" in memory
    assert "Close the depot on Sundays" in home.read("memory/decisions.md")


SHELVES = "".join(f"- Shelf {number} holds the spare parts\n" for number in range(30))


def test_an_old_section_goes_whole_and_its_lesson_still_warns(home):
    section = f"## Depot layout (2026-01-05)\n{SHELVES}```\nmap\n```\n### Lessons\n- Stacked pallets toppled\n"
    home.write("MEMORY.md", f"# MEMORY\n\n{section}\n{STANDING}")
    home.configure("memory_chars = 500")
    assert "## Depot layout" not in consolidate(home)
    assert section in home.read(ARCHIVE)
    assert [it["path"] for it in home.json("check", "stack the pallets higher")["lessons"]] == [ARCHIVE]


def test_a_rule_in_a_table_of_old_decisions_stays(home):
    rows = "".join(f"| 2025-06-{day} | Lease van {day} | the route grew |\n" for day in range(11, 30))
    rule = "| 2025-06-01 | Never lend a van | one came back dented |\n"
    home.write("MEMORY.md", f"# MEMORY\n\n## Decisions\n| Date | Decision | Reason |\n|---|---|---|\n{rule}{rows}")
    home.configure("memory_chars = 500")
    assert rule in consolidate(home)
    assert "Lease van 11" in home.read(ARCHIVE)


def test_a_list_of_dated_facts_is_no_diary(home):
    facts = "- 2026-01-05: the van is red\n- 2026-01-06: the depot is in Leeds\n- 2026-01-07: moved the safe upstairs\n"
    home.write("MEMORY.md", f"# MEMORY\n\n## Facts\n{facts}")
    assert changes(home) == []


@pytest.mark.parametrize(
    ("section", "reason"),
    [
        (f"## Depot layout (2026-01-05)\n- [ ] Paint the lines 📅 2026-04-01\n{SHELVES}", "open items"),
        (f"## Depot layout\n- Never block the fire door\n{SHELVES}", "standing rules"),
        (f"## Scanner configuration (2026-01-05)\n{SHELVES}", "configuration"),
        (f"## Depot layout (2026-01-05)\n- No smoking, no radios\n{SHELVES}", "standing rules"),
        (f"## Depot layout (2026-01-05)\n- At most 3 pallets in a stack\n{SHELVES}", "standing rules"),
        (f"## Scanner rebuild (2026-01-05)\n- It answers at 192.0.2.7\n{SHELVES}", "configuration"),
    ],
    ids=["item", "rule", "configuration", "dated ban", "limit", "address"],
)
def test_the_proposal_says_which_part_cannot_move_and_why(home, section, reason):
    home.write("MEMORY.md", f"# MEMORY\n\n{section}")
    home.configure("memory_chars = 500")
    proposal = home.json("consolidate")
    assert proposal["changes"] == []
    assert proposal["staying"][0]["reason"].startswith(reason)
    assert proposal["staying"][0]["chars"] == len(section)
    assert section[3:15] in home.run("consolidate")


def test_a_days_section_is_never_taken_apart(home):
    day = "## 2026-02-0{n} (录制)\n- 第{n}期发布了\n- 手艺慢一点没关系，街坊的情分永远比生意要紧\n\n"
    home.write("MEMORY.md", "# 记忆\n\n" + "".join(day.format(n=n) for n in (1, 2, 3)))
    assert changes(home) == []


def test_what_a_proposal_adds_it_never_moves(home):
    wait = "\n## Waiting for\n- Dana: the signed lease, by 2026-03-20\n"
    stock = "".join(f"- Bin {number} holds the washers of size {number} for the north line\n" for number in range(280))
    home.write("MEMORY.md", f"# MEMORY\n\n# Stock\n{stock}")
    home.write(DAY, "## Decisions\n- Close the depot on Sundays\n" + wait)
    memory = consolidate(home)
    assert len(memory) <= 10_000
    assert ("Sundays" in memory, "signed lease" in memory) == (True, True)
    assert ("Sundays" in home.read(ARCHIVE), "lease" in home.read(ARCHIVE)) == (False, False)
    assert len(home.items()) == 1


@pytest.mark.parametrize(
    "record",
    [
        "## {day} Van {n}\nDecision: lease van {n} for the north route\nReason: route {n} grew again\n\n",
        "### [{day}] Lease van {n}\n- Decided: lease it for a year\n- Reason: route {n} must grow\n\n",
        "**[{day}] Lease van {n}**\nDecision: lease it for the north route\nReason: route {n} grew again\n\n",
        "- {day}: decided to lease van {n}\n  - Reason: route {n} grew again\n  - Impact: a day less on the road\n",
        "{day}: decided to lease van {n}\nReason: route {n} grew again\nImpact: a day less on the road\n\n",
    ],
    ids=range(5),
)
@pytest.mark.parametrize("heading", ["", "## Key decisions\n\n", "## Fleet\n\n"], ids=range(3))
def test_two_hundred_dated_decisions_are_made_to_fit(home, heading, record):
    records = [record.format(day=date(2025, 6, 1) + timedelta(n), n=n) for n in range(200)]
    home.write("MEMORY.md", f"# MEMORY\n\n{heading}{''.join(records)}")
    home.run("consolidate", "--apply")
    memory, archive = home.read("MEMORY.md"), home.read(ARCHIVE)
    assert 9_000 < len(memory) <= 10_000
    assert [it for it in records if (it.strip() in memory) == (it.strip() in archive)] == []
    assert records[-1].strip() in memory


def test_diary_entries_go_even_within_budget(home):
    before = f"# MEMORY\n\n{STANDING}\n## 2026-02-11\n- Had a call with the bank\n- Cleaned the inbox\n"
    home.write("MEMORY.md", before)
    assert [source["line"] for source in change(home, "diary")["sources"]] == [9]
    assert "inbox" not in consolidate(home)
    assert lost(before, home) == []


def test_undated_matter_is_a_change_of_its_own_and_a_refusal_holds(home):
    reference = "".join(f"## Supplier {name}\n- {'Sells crates and pallets. ' * 12}\n\n" for name in "ABCD")
    home.write("MEMORY.md", f"# MEMORY\n\n{reference}{decisions(4)}")
    home.configure("memory_chars = 900")
    assert [it["topic"] for it in changes(home)] == ["archive", "reference"]
    refused = {source["text"] for source in change(home, "reference")["sources"]}
    assert "over its budget of 900" in home.run("consolidate", "--apply", "--reject", change(home, "reference")["id"])
    assert changes(home) == []
    home.now = "2026-03-20T09:00"
    assert refused.isdisjoint(source["text"] for it in changes(home) for source in it["sources"])


def test_what_was_archived_is_not_promoted_again(home):
    home.write(ARCHIVE, "# Archive\n\n## Decisions\n\n**[2026-03-09] Close the depot on Sundays**\n")
    home.write(DAY, "## Decisions\n- Close the depot on Sundays\n")
    assert entries(home, "decisions") == []


def test_over_the_load_limit_the_digest_says_so_until_it_fits(home):
    home.write("MEMORY.md", f"# MEMORY\n\n{decisions(240)}## Suppliers\n" + "Omar sells crates. " * 520)
    for home.now in ("2026-03-10T09:00", "2026-03-11T09:00"):
        assert "MEMORY.md" in home.run("digest")
    assert len(consolidate(home)) <= 10_000
    assert "MEMORY.md" not in home.run("digest")


LINES = {
    "en": (
        "# MEMORY\n\nLast updated: 2024-12-30\n\n",
        "## Decisions\n- Ship {thing} from depot {n}\n  → Context: route {n} lacks vans\n  → Impact: a day less\n",
        "## Agreements\n- With {who}: order {n} of {thing} is paid in two parts\n",
        "## Problems\n- Scanner {n} misreads {thing} → wipe its lens\n",
        "## Lessons\n- Always weigh batch {n} of {thing} before signing\n",
        "## Next steps\n- [ ] Return crate {n} by {due}\n",
        "## Done\n- Return crate {n} ✅\n",
        "## Other\n- Had noodles for lunch\n```\nlog {n}\n```\n",
    ),
    "zh": (
        "# 记忆\n\n最后更新：2024-12-30\n\n",
        "## 今天做的重要决定\n- {thing}改从 {n} 号仓发货\n  → 背景：{n} 号线路缺车\n  → 影响：快一天\n",
        "## 今天达成的共识\n- 和{who}：{n} 号订单的{thing}分两期付款\n",
        "## 今天发现的问题\n- {n} 号扫码枪读不出{thing} → 擦干净镜头\n",
        "## 教训\n- 签收 {n} 号批次的{thing}前必须称重\n",
        "## 下一步\n- [ ] 归还 {n} 号周转箱，截止 {due}\n",
        "## 今天的关键进展\n- 归还 {n} 号周转箱 ✅\n",
        "## 其他值得记录的事\n- 中午吃了牛肉面\n",
    ),
}
WORDS = {"en": ("lamps rugs mugs chairs", "Finance Dana Omar"), "zh": ("台灯 地毯 杯子 椅子", "财务 老马 法务")}
# The suite has a season with a small budget. WHOLE_YEAR=1 runs the year with the default one.
WEEKS, BUDGET = (52, 10_000) if os.environ.get("WHOLE_YEAR") else (5, 1_500)


@pytest.mark.parametrize("language", ["en", "zh"])
def test_weekly_consolidation_keeps_memory_within_budget_and_loses_no_line(home, language):
    title, *sections, task, done, other = LINES[language]
    things, people = (words.split() for words in WORDS[language])
    chance, decided = random.Random(7), []
    home.configure(f"memory_chars = {BUDGET}")
    home.write("MEMORY.md", title + STANDING)
    for week in range(WEEKS):
        for weekday in range(5):
            day, number = date(2025, 1, 6) + timedelta(7 * week + weekday), 1000 + 5 * week + weekday
            values = {
                "n": number,
                "thing": chance.choice(things),
                "who": chance.choice(people),
                "due": day + timedelta(9),
            }
            parts = [part.format(**values) for part in (sections[0], chance.choice(sections[1:]), other)]
            parts += (
                [task.format(**values)] if weekday == 1 else [done.format(n=number - 6)] * (weekday == 2 and week > 0)
            )
            home.write(f"memory/{day}.md", f"# {day}\n\n" + "\n".join(parts))
            decided.append(parts[0].splitlines()[1][2:])
        home.now, before = f"{day}T18:00", home.read("MEMORY.md")
        home.run("consolidate", "--apply")
        memory = home.read("MEMORY.md")
        assert len(memory) <= BUDGET
        assert lost(before, home) == []
        assert STANDING in memory
        assert decided[-1] in memory
    everything = memory + "".join(file.read_text() for file in home.root.glob("memory/archive/*.md"))
    assert [text for text in decided if everything.count(f"] {text}**") != 1] == []
    assert decided[0] not in memory
    assert not any(word in everything for word in ("noodles", "牛肉面"))
    assert len(home.items()) == 1
    assert changes(home) == []


def test_lines_that_say_the_same_are_each_their_own_source(home):
    entry = "- 2026-02-11 09:00 - Checked the inbox\n"
    home.write("MEMORY.md", f"# MEMORY\n\n## Mail\n- It is kept in the shed\n{entry * 2}")
    assert [source["line"] for source in change(home, "repeats")["sources"]] == [5, 6]
