from datetime import date, timedelta

import pytest

from tests.features.review.replies import NOTE, PERMIT, TEXT, numbered, review


def shown(home):
    return list(numbered(home.run("review", "--prompt")).values())


def test_only_unread_lines_are_shown_with_their_headings_and_the_open_matters(home):
    assert home.run("review", "--prompt") == ""
    home.write(NOTE, TEXT)
    review(home, PERMIT)
    assert home.run("review", "--prompt") == ""
    home.replace(NOTE, "overnight\n", "overnight\n- Primed the north wall, two coats\n")
    assert shown(home) == ["# Monday", "## Shop", "- Primed the north wall, two coats"]
    prompt = home.run("review", "--prompt")
    assert f"{home.item('scaffold')['id']} | Harbour mural: scaffold permit lapses | 03-09 | due 03-13" in prompt
    assert "Tidy" not in prompt


@pytest.mark.parametrize("words", ["Glazed tile {} and left it on the rack", "给第{}块试片上了釉，放在架子上晾干"])
def test_a_backlog_is_read_newest_first_within_the_limit_and_two_weeks(home, words):
    days = [date(2026, 3, 10) - timedelta(back) for back in range(1, 18)]
    for day in days:
        home.write(f"memory/{day}.md", "".join(f"- {words.format(n)} {day:%j}\n" for n in range(150)))
    home.write("MEMORY.md", "- Never fire in a storm\n")
    read = []
    while prompt := home.run("review", "--prompt"):
        assert len(prompt) <= 24_000
        read += numbered(prompt).values()
        review(home)
    assert read == [f"- {words.format(n)} {day:%j}" for day in days[:14] for n in range(150)] + [
        "- Never fire in a storm"
    ]


def test_secrets_code_and_morrows_own_lines_are_not_sent(home):
    key = "-----BEGIN PRIVATE KEY-----\nMIIEvQIBADANBg\nkqhkiG9w0BAQEF\n-----END PRIVATE KEY-----"
    home.write(
        NOTE,
        f"- Shop password: Tr0ub4dor&3\n\n{key}\n\n```\nrm build\n```\n\n## To do\n- [ ] Ring Odile\n- [ ] Buy wax\n",
    )
    home.run("done", "Buy wax")
    prompt = home.run("review", "--prompt")
    assert [words for words in ("Tr0ub", "MIIE", "kqhk", "rm build") if words in prompt] == []
    assert prompt.count("Buy wax") == 1
    review(home, {"lines": ["Ring Odile"], "title": "Ring Odile", "weight": 2})
    assert f"{NOTE}:13 - [ ] Ring Odile" in home.run("show", "Ring Odile")


def test_a_table_brings_its_header(home):
    home.write(NOTE, "| Client | Owes |\n|---|---|\n| Brask | 40 |\n| Imke | 15 |\n")
    assert shown(home) == ["(Client | Owes) | Brask | 40 |", "| Imke | 15 |"]


def test_lines_of_memory_that_new_lines_bear_on_are_shown_again(home):
    home.write("MEMORY.md", "# Memory\n- Evening classes cost 30 euros a seat\n- The studio opens at nine\n")
    review(home)
    home.write(NOTE, "- From now on evening classes cost 35 euros\n")
    assert shown(home) == ["- From now on evening classes cost 35 euros", "- Evening classes cost 30 euros a seat"]


def test_chinese_notes_get_a_chinese_prompt(home):
    home.write(NOTE, "# 日志\n- 脚手架许可证周五到期，表格还在老周那里，没有拿回来\n")
    assert "只回复一个 JSON 对象" in home.run("review", "--prompt")


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: text.replace("\n", "  \n").encode("utf-16"),
    ],
)
def test_saving_a_note_another_way_makes_no_line_new_and_keeps_its_verdicts(home, save):
    home.write(NOTE, TEXT)
    review(home, PERMIT)
    items = home.items()
    home.write(NOTE, save(TEXT))
    assert (home.run("review", "--prompt"), home.items()) == ("", items)


def test_an_item_whose_verdict_was_discarded_is_an_open_matter_of_the_next_prompt(home):
    home.write(NOTE, TEXT)
    listed = f"{home.item('ochre')['id']} | "
    assert listed not in home.run("review", "--prompt")
    review(home, PERMIT, {"lines": ["Order ochre"], "title": "Order 12 ochre"})
    assert listed in home.run("review", "--prompt")


def test_an_item_whose_line_has_no_room_yet_is_an_open_matter(home):
    home.write(NOTE, TEXT)
    home.write("memory/2026-03-10.md", "".join(f"- Glazed tile {n} and left it on the rack\n" for n in range(600)))
    prompt = home.run("review", "--prompt")
    assert "- [ ] Order ochre" not in prompt
    assert f"{home.item('ochre')['id']} | " in prompt
    assert len(prompt) <= 24_000
