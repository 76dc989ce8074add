import subprocess
import sys
import time

import pytest

from morrow.features.lessons.check import warning_for
from morrow.features.lessons.footer import lesson_footer
from morrow.features.refresh import refresh
from morrow.store.folders import cache_folder

LEARNED = "memory/lessons/learned.md"


def titles(home, text):
    return [lesson["title"] for lesson in home.json("check", text)["lessons"]]


def aside(home):
    with home.context() as ctx:
        return lesson_footer(ctx, refresh(ctx))


@pytest.mark.parametrize(
    ("language", "text", "title"),
    [
        ("zh", "下周直接把系统切换了吧", "没压测就切了仓储系统"),
        ("zh", "下週全部切過去", "没压测就切了仓储系统"),
        ("zh", "直接切换".encode().decode("ascii", "surrogateescape"), "没压测就切了仓储系统"),
        ("zh", "这次不做压测", "没压测就切了仓储系统"),
        ("zh", "他电话里说三块一个", "口头报价不算数"),
        ("zh", "我口头答应了他", "口头答应的日期不写下来（已经三次）"),
        ("zh", "先切系统，压测以后再说", "没压测就切系统，停了四小时"),
        ("en", "Two REMOTE GUESTS on Friday", "Remote guest with no local recording"),
        ("en", "- we're recording the show over Zoom", "Remote guest with no local recording"),
    ],
)
def test_a_trigger_is_found_as_people_say_it(home, language, text, title):
    home.example(language)
    assert title in titles(home, text)


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("zh", "我们切换一下话题"),
        ("zh", "直接说吧，切换到哪个频道"),
        ("zh", "系统今天正常"),
        ("en", "The remote guesthouse is booked"),
        ("en", "Where is the remote? Guest room, I think"),
        ("en", "A remote village that every single guest loves"),
        ("en", ""),
    ],
)
def test_other_text_meets_silence(home, language, text):
    home.example(language)
    assert home.run("check", text) == warning_for(home.root, text) == ""
    assert home.json("check", text) == {"lessons": []}


def test_a_warning_says_what_happened_and_what_to_do(home):
    home.example("en")
    (lesson,) = home.json("check", "a remote guest")["lessons"]
    assert (lesson["path"], lesson["line"]) == (LEARNED, 5)
    assert lesson["advice"] == "ask whether the guest has a local recorder running"
    for told in (warning_for(home.root, "a remote guest"), home.run("check", "-", input="hello\na remote guest")):
        assert "20 minutes were lost" in told
        assert lesson["advice"] in told
    home.replace(LEARNED, "the call dropped", "the password: hunter22 leaked")
    assert "hunter22" not in warning_for(home.root, "a remote guest") + home.run("check", "a remote guest", "--json")


@pytest.mark.parametrize(
    ("path", "text"),
    [
        (LEARNED, "\ufeff# Lessons\r\n\r\n### Cracked glaze\r\n- **TRIGGERS**： fast cooling；open kiln\r\n"),
        ("memory/lessons/glaze.md", "# Cracked glaze\n\n## Lesson\nWait a day.\n\n## Triggers\n- fast cooling\n"),
        ("MEMORY.md", "## Lessons learned\n- Cracked glaze → no fast cooling\n"),
    ],
)
def test_lessons_in_other_forms(home, path, text):
    home.write(path, text)
    assert titles(home, "let's try cooling, I mean fast cooling") == ["Cracked glaze"]


def test_a_stage_in_a_lesson_is_no_lesson(home):
    home.write(".learnings/ERRORS.md", "# Errors\n\n### Fix applied (2026-02-28 07:15 UTC)\n- Restarted it\n")
    assert titles(home, "the fix applied at 07:15 UTC") == []


def test_the_cache_is_light_and_never_stale(home):
    home.example("en")
    time.sleep(0.1)  # files that changed this instant are not cached
    assert titles(home, "a remote guest")
    script = (
        "import sys, pathlib; from morrow.features.lessons.check import warning_for;"
        "assert warning_for(pathlib.Path(sys.argv[1]), 'a remote guest');"
        "assert not {'pydantic', 'morrow.settings', 'morrow.notes.markdown.outline'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script, home.root], check=True)
    home.write("memory/lessons/more.md", "**[2026-01-01] Hum**\nTriggers: cheap cable\n")
    time.sleep(0.1)
    assert titles(home, "a cheap cable") == ["Hum"]
    home.replace("memory/lessons/more.md", "cheap cable", "cheap mixer")
    assert titles(home, "a cheap cable") == []
    (cache_folder(home.root) / "check.cache").write_text('["", {}, [[1]]]')
    assert titles(home, "a cheap mixer") == ["Hum"]


def test_a_recorded_lesson_warns_and_can_be_undone(home):
    home.example("zh")
    before = home.files()
    arguments = ("样品没验就下单", "--triggers", "直接下单，不看样品", "--next", "先验样品", "--category", "供應商")
    home.run("lesson", *arguments)
    added = "\n**[2026-05-17] 样品没验就下单**\n触发提醒的关键词：直接下单、不看样品\n下次遇到时：先验样品\n"
    assert home.read(LEARNED) == before[LEARNED].decode() + added
    assert titles(home, "这批直接下单吧") == ["样品没验就下单"]
    assert "已有这条教训" in home.run("lesson", *arguments)
    home.run("undo")
    assert home.files() == before


def test_a_lesson_goes_to_the_workspaces_own_list_or_a_new_one(home):
    home.write("memory/archive/lessons.md", "# Lessons\n")
    assert "no triggers" in home.run("lesson", "Cracked glaze", "--lesson", "cool slowly\n## Tracking")
    entry = "**[2026-03-10] Cracked glaze**\nLesson: cool slowly ## Tracking\n"
    assert home.read(LEARNED) == f"# Lessons\n\n## General\n\n{entry}"
    (home.root / LEARNED).unlink()
    home.write("memory/lessons.md", "# Lessons\r\n\r\n- Wet clay warps\r\n")
    home.run("lesson", "--title", "Cracked glaze", "--triggers", "fast cooling")
    assert home.read("memory/lessons.md").endswith("Cracked glaze**\r\nTriggers: fast cooling\r\n")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["***"], "needs a title"),
        (["Glaze", "--situation", "x" * 1001], "too long"),
        (["Glaze", "--triggers", "one two three four five six seven eight"], "would not be read back"),
    ],
)
def test_a_bad_lesson_writes_nothing(home, arguments, cause):
    assert cause in home.run("lesson", *arguments, status=1)
    assert home.files() == {}
    assert "title" in home.run("lesson", status=2)


@pytest.mark.parametrize(
    ("day", "text", "warns"),
    [
        ("09-16", "## Next steps\n- Book a remote guest\n", True),
        ("09-15", "## Decisions\n- Episode 44 has a remote guest\n", True),
        ("09-13", "## Decisions\n- Episode 44 has a remote guest\n", False),
        ("09-16", "We'll record over Zoom on Friday.\n", True),
        ("09-12", "## Next steps\n- Book a remote guest\n", False),
        ("09-16", "## Next steps\n- [x] Book a remote guest\n", False),
        ("09-16", "## Problems\n- The remote guest was late\n", False),
        ("09-16", "## Lessons\n- A remote guest should record locally\n", False),
    ],
)
def test_only_a_new_plan_gets_a_line_in_the_digest(home, day, text, warns):
    home.example("en")
    home.write(f"memory/2026-{day}.md", text)
    assert (aside(home) is not None) == warns


def test_the_digests_line_names_plan_and_lesson(home):
    home.example("zh")
    assert aside(home) is None
    home.write("memory/daily/2026-05-17.md", "## 今天改变的想法或计划\n- 先按口头报价做预算\n- 新系统下周直接切换\n")
    assert aside(home) in home.run("digest")
    assert aside(home) == (
        "计划「新系统下周直接切换」(memory/daily/2026-05-17.md:3) 涉及教训「没压测就切了仓储系统」，"
        "当时记下：问压测做了没有，回退方案是什么 (memory/lessons/learned.md:5)。另有 1 条计划也涉及教训"
    )


def test_an_excluded_note_warns_of_nothing_and_broken_settings_silence_nothing(home):
    home.example("en")
    assert titles(home, "a remote guest")
    home.configure('exclude = ["memory/lessons", "MEMORY.md"]')
    assert titles(home, "a remote guest") == []
    home.configure("language = [")
    assert titles(home, "a remote guest")


def test_broken_settings_do_not_lay_open_what_they_exclude(home):
    home.example("en")
    home.configure('exclude = ["memory/lessons", "MEMORY.md"]\nlanguage = [')
    assert "config.toml" in home.run("check", "a remote guest", status=1)


@pytest.mark.parametrize(
    ("path", "note", "plan"),
    [
        ("MEMORY.md", "- 以后换供应商之前必须先要样品", "下个月直接换成新供应商吧"),
        ("BACKLOG.md", "## NEVER DO\n- shopctl repair --force", "then run shopctl repair --force"),
        ("memory/2026-03-08.md", "### Key Lesson: DO NOT DELETE BACKUPS\n- Get a yes first", "delete the old backups"),
        ("AGENTS.md", "- **Ask before:** refunds, changing supplier prices", "change the supplier prices today"),
        ("TOOLS.md", "- `label_v2.py` is old. Do NOT use.", "print them with label_v2.py"),
        ("MEMORY.md", "## Known problems\n- The kiln timer resets after a power cut", "set the kiln timer and go"),
        ("MEMORY.md", "- 重要操作前必须备份", "不用备份了，直接覆盖"),
        ("MEMORY.md", "- Every parcel must have insurance", "ship it without insurance"),
        ("MEMORY.md", "- Never use sudo", "install it with sudo"),
        ("MEMORY.md", "- Max 4 parallel firings", "start 8 firings in parallel"),
        ("MEMORY.md", "- 单笔最大：500 元", "这次单笔下 3000"),
        ("MEMORY.md", "- Use the web shop (NOT the harbour market)", "sell them at the harbour market"),
        ("AGENTS.md", "**装新插件前必须：**\n1. 做安全审查", "这个插件直接装，审查就不用了"),
        ("memory/2026-03-08.md", "## Dead ends\n- Glazing wet porcelain twice", "let's glaze the wet porcelain twice"),
        ("USER.md", "- 禁止用老闆的帳號發廣告", "用老板的账号发一条广告"),
    ],
)
def test_a_written_rule_warns_without_triggers(home, path, note, plan):
    home.write(path, f"{note}\n")
    assert [lesson["path"] for lesson in home.json("check", plan)["lessons"]] == [path]
    assert path in warning_for(home.root, plan)
    assert titles(home, "book a table for Friday") == titles(home, "明天帮我订一张桌子") == []


@pytest.mark.parametrize(
    "message", ["供应商发来了发票", "看看供应商换了没有", "why did we delete the backups?", "no problem"]
)
def test_a_remark_or_a_question_on_a_rules_subject_gets_no_warning(home, message):
    home.write("MEMORY.md", "- 以后换供应商之前必须先要样品\n- Never delete backups\n")
    assert titles(home, message) == []


@pytest.mark.parametrize(
    ("path", "note", "message"),
    [
        ("MEMORY.md", "- Max 4 parallel firings", "start 3 firings in parallel"),
        ("MEMORY.md", "- For glaze recipes: weigh twice, never guess the cobalt", "print the glaze recipes"),
        ("MEMORY.md", "- When packing teapots, always add straw", "pack the teapots for Dana"),
        ("MEMORY.md", "## Rules\n- Brief Omar on kiln shelves", "brief Omar on the kiln shelves"),
        ("memory/2026-03-08.md", '- 老陶匠："避免开裂的唯一办法是慢慢阴干"', "约老陶匠来讲慢慢阴干"),
    ],
)
def test_a_message_that_keeps_a_rule_gets_no_warning(home, path, note, message):
    home.write(path, f"{note}\n")
    assert titles(home, message) == []


def test_a_rule_that_two_notes_have_is_told_once(home):
    home.write("MEMORY.md", "- Never delete backups\n")
    home.write("AGENTS.md", "- Do not delete backups, ever\n")
    assert len(titles(home, "delete the old backups")) == 1
