import re
import stat
from html import unescape
from pathlib import Path

import pytest

KEY = "sk-" + "a1B2c3D4" * 4


def page(home):
    return Path(home.run("report").strip()).read_text()


def section(html, name):
    return re.search(rf'(?s)<section id="{name}".*?</section>', html)[0]


def words(html, name):
    return " ".join(unescape(re.sub("<[^>]*>", " ", section(html, name))).split())


def test_the_chinese_example_is_told_whole_and_left_as_it_is(home):
    home.example("zh")
    before, html = home.files(), page(home)
    assert "5 月 11 日 – 5 月 17 日" in html
    assert re.search(
        "包装箱新报价 逾期 2 天.*合同编号 今天.*评审材料 后天.*半年度预算底稿 06-05", words(html, "agenda")
    )
    assert "采购周经理 包装箱新报价 逾期 · 已等 6 天 · 预计 05-15" in words(html, "replies")
    assert "分拣线采用交叉带方案 理由： 滑块方案放不进现有层高" in words(html, "decisions")
    assert "先改分拣线" not in words(html, "decisions")
    assert re.findall(r'shade[123][^>]*title="([\d-]+)', html) == ["2026-05-14", "2026-05-15", "2026-05-16"]
    assert f"{len(home.read('MEMORY.md'))} / 10,000 字" in words(html, "memory")
    assert re.search('class="added">[^<]*交叉带', section(html, "proposal"))
    assert all(change["id"] in html for change in home.json("consolidate")["changes"])
    assert home.files() == before


def test_a_folder_without_notes_gets_a_page_that_says_what_to_do(home):
    home.write("shopping.txt", "flour")
    html = page(home)
    assert "No notes were found" in words(html, "empty") and f"morrow -w {home.root} init" in words(html, "empty")
    assert "<nav>" not in html and 'id="agenda"' not in html


def test_late_and_today_come_first_and_a_fold_says_what_it_hides(home):
    far = "".join(f"- [ ] Inspect boiler {number} 📅 2027-03-{number:02}\n" for number in range(1, 24))
    home.write("TODO.md", f"{far}- [ ] Pay the glazier 📅 2026-02-21\n- [ ] Light the oven 📅 2026-03-10\n")
    agenda = words(page(home), "agenda")
    assert re.search("Overdue · 1 Pay the glazier 17 days late.*Today · 1 Light the oven.*Coming · 23", agenda)
    assert "15 more, due from 2027-03-09 to 2027-03-23" in agenda


def test_the_count_of_the_overdue_is_that_of_its_list_and_is_said_in_words(home):
    home.write(
        "MEMORY.md",
        "## To do\n- [ ] Pay the glazier 📅 2026-03-06\n- [ ] Return the ladder 📅 2026-03-09\n"
        "## Waiting for\n- [Ann] Annual budget | Sent: 2026-03-02\n",
    )
    html = page(home)
    assert '<a href="#overdue"><b class="late">3</b>' in html
    assert re.search("Overdue · 3 .*1 day late.*4 days late.*Ann Annual budget no reply for 8", words(html, "agenda"))
    assert "Annual budget overdue · waited 8 days" in words(html, "replies")


def test_it_leads_with_the_digests_matters_and_explains_ids_and_commands(home):
    home.example("en")
    html, lines = page(home), home.json("digest")["lines"]
    assert sorted(re.findall(r"· (\w+)</span>", section(html, "digest"))) == sorted(line["id"] for line in lines)
    assert "its id, such as" in words(html, "agenda")
    commands = re.findall("<code>(morrow .*?)</code>", html)
    assert len(commands) > 2 and all(command.startswith(f"morrow -w {home.root} ") for command in commands)


def test_what_was_only_mentioned_in_passing_is_not_counted_as_overdue(home):
    home.write("memory/2026-03-04.md", "## Follow up tomorrow\n- Oil the gate\n")
    assert home.item("gate")["status"] == "overdue"
    html = page(home)
    assert '<b class="">0</b> overdue' in html and "1 of them past their day Oil the gate" in words(html, "agenda")


def test_a_first_report_counts_what_was_ticked_with_this_weeks_date(home):
    home.write(
        "TODO.md",
        "- [x] Pay the flour bill ✅ 2026-03-09\n- [x] Fix the sign (done 2026-03-06)\n- [x] Oil the gate\n"
        "- [x] Renew the lease 📅 2026-03-09 ✅ 2026-02-20\n- [x] Order the rye 📅 2026-03-08\n",
    )
    html = page(home)
    assert '<b class="good">3</b> finished' in html
    assert "lease" not in words(html, "decisions") and "gate" not in words(html, "decisions")


def test_replies_are_gathered_by_person(home):
    home.write("MEMORY.md", "## Waiting for\n- [Noor] Oven quote\n- [Omar] Flour prices\n- [noor] Signed lease\n")
    assert re.findall("<h3>(.*)</h3>", section(page(home), "replies")) == ["Noor", "Omar"]
    assert re.search("Oven quote.*Signed lease.*Flour prices", words(page(home), "replies"))


def test_a_decision_told_twice_is_shown_once(home):
    home.write("memory/2026-03-09.md", "## Decisions\n- Close the shop on Mondays, because nobody comes\n")
    home.run("consolidate", "--apply")
    assert "Close the shop on Mondays" in home.read("MEMORY.md")
    assert words(page(home), "decisions").count("Close the shop on Mondays") == 1


def test_a_weekend_does_not_break_the_run_of_logged_days(home):
    for day in ("03", "05", "06", "09"):
        home.write(f"memory/2026-03-{day}.md", "- Sold all the bread that we had\n")
    home.write("memory/2026-03-04.md", "# 2026-03-04\n## Progress\n-\n")
    assert re.search("3 of the last 7 days.*4 days in 16 weeks · 3 in a row", words(page(home), "calendar"))


def test_old_debts_do_not_push_today_out_of_sight(home):
    old = "".join(f"- [ ] Pay invoice {number} 📅 2026-01-05\n" for number in range(400))
    home.write("TODO.md", f"{old}- [ ] Light the oven 📅 2026-03-10\n")
    agenda = section(page(home), "agenda")
    assert "Light the oven" in re.sub("(?s)<details>.*?</details>", "", agenda)
    assert "380 more overdue, the oldest since Jan 5" in agenda and "100 more are left out" in agenda


def test_the_gauge_shows_what_the_agent_no_longer_sees(home):
    home.write("MEMORY.md", "## Rules\n" + "- Never bake the rye before the wheat".ljust(39_990, "!") + "\n")
    assert 'class="unseen" style="left:37.50%;width:50.00%"' in page(home)


def test_no_secret_reaches_the_page(home):
    home.write("MEMORY.md", f"## To do\n- [ ] {'Rotate it ' * 11}{KEY} 📅 2026-03-11\n- Password: Tr0ub4dor!\n")
    home.write("memory/2026-03-09.md", f"## Decisions\n- Keep the till, because {KEY} works\n- Close on Mondays\n")
    html = page(home)
    assert "[secret]" in html and "a1B2" not in html and "Tr0ub" not in html


def test_the_file_is_private_and_outside_the_workspace(home, tmp_path):
    default = Path(home.run("report").strip())
    assert not default.is_relative_to(home.root)
    named = tmp_path / "new" / "week.html"
    assert home.run("report", "-o", str(named)).strip() == str(named)
    assert [stat.S_IMODE(file.stat().st_mode) for file in (default, named)] == [0o600, 0o600]


@pytest.mark.parametrize(
    ("name", "cause"),
    [("MEMORY.md", "note's place"), ("link.html", "note's place"), ("memory/a.html", "memory/"), (".", "not a file")],
)
def test_it_never_takes_the_place_of_notes(home, name, cause):
    home.example("en")
    (home.root / "link.html").symlink_to("MEMORY.md")
    before = home.files()
    assert cause in home.run("report", "-o", str(home.root / name), status=1)
    assert home.files() == before


def test_the_week_counts_all_that_was_decided_and_finished(home):
    home.write("MEMORY.md", "## To do\n- Renew the van insurance\n")
    home.write("memory/2026-03-06.md", "## Progress\n- Finished the oven repair\n- Worked on the shop sign\n")
    home.write(
        "memory/2026-03-09.md",
        "## Done\n- Shipped the spring menu\n- [x] Pay the flour bill\n- Renewed the van insurance\n\n"
        "## Notes\n- From now on we bake rye on Fridays\n- We decided to close at five\n"
        "- Decision: free shipping starts at $45\n",
    )
    html = page(home)
    assert "3 decisions 4 finished" in " ".join(re.sub("<[^>]*>", " ", html).split())
    assert "shop sign" not in words(html, "decisions")


def test_what_morrow_ticked_in_an_old_note_counts_as_finished_this_week(home):
    home.write("memory/2026-03-02.md", "- Waiting on Priya for the About page copy\n- [ ] Oil the gate 📅 2026-03-09\n")
    home.write("TODO.md", "- [ ] Pay the glazier\n")
    home.run("done", "Priya", "gate", "glazier")
    assert '<b class="good">3</b> finished' in page(home)


def test_what_seems_done_is_marked_so_and_is_not_counted_as_overdue(home):
    late = "- [ ] Send the board the quarterly review pack 📅 2026-03-07\n- [ ] Pay the glazier 📅 2026-03-09\n"
    home.write("TODO.md", late)
    home.now = "2026-03-08T09:00"
    home.items()
    home.now = "2026-03-10T09:00"
    home.write("memory/2026-03-09.md", "- Finished the quarterly review pack\n")
    assert '<b class="late">1</b> overdue' in page(home) and "1 that seems done" in page(home)
    assert "review pack (seems done)" in home.run("agenda").splitlines()[-1]
    assert home.item("review pack")["status"] == "overdue"


def test_show_names_the_steps_that_share_a_line(home):
    home.write(
        "memory/2026-03-09.md", "## Brask Bakery\n### Next steps\n- [ ] Send the invoice\n- [ ] Confirm the tasting\n"
    )
    assert "Confirm the tasting" in home.run("show", "invoice")
