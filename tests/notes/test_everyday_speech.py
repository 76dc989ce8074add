"""Commitments as people say them in passing, beside the sentences that only sound alike."""

from datetime import date

import pytest

from tests.notes.reading import open_items


def read(text, path="memory/2026-03-10.md"):
    return [(item.kind, item.who, item.due and item.due.day) for item in open_items(text, path)]


@pytest.mark.parametrize(
    "heading",
    [
        "Remediation",
        "Pick up here",
        "Must be done by Mar 20",
        "Who's doing what",
        "分工",
        "还差这几件",
        "还没解决",
        "还没落实的",
        "Left over",
        "Carrying over",
        "Things I've said I'll do",
        "会后分工",
        "郝老师交办的",
    ],
)
def test_a_heading_of_things_to_do(heading):
    assert len(open_items(f"## {heading}\n- New hinges for the gate")) == 1


@pytest.mark.parametrize("heading", ["常用信息", "参考信息", "例句", "Useful info", "Contacts"])
def test_a_task_file_may_keep_things_to_look_up(heading):
    assert [item.line for item in open_items(f"- 换门锁\n\n## {heading}\n- 门禁在东侧", "TODO.md")] == [1]


@pytest.mark.parametrize(
    ("line", "who", "day"),
    [
        ("Lab results are not back yet", None, None),
        ("Emailed Mira about the draft, no comments from her yet", "Mira", None),
        ("Wrote to the council about the kerb; reply awaited", "council", None),
        ("The ball is in Hugo's court", "Hugo", None),
        ("The move is blocked until Priya signs", "Priya", None),
        ("Can't paint until Anders finishes the plaster", "Anders", None),
        ("The contract is with Lena, expected by Friday", "Lena", 13),
        ("The account is pending verification from Stripe", "Stripe", None),
        ("Asked Greenline for a quote, no reply", "Greenline", None),
        ("Waiting on Tamsin at the importer", "Tamsin", None),
        ("Waiting on Dr. Okafor for her OK", "Dr. Okafor", None),
        ("Joanne (recruiter) will get back to me by Friday", "Joanne", 13),
        ("Joanne will get back to me", "Joanne", None),
        ("Quoted for the porch, ball's in their court", None, None),
        ("The letter is sitting in Drafts until Ingrid OKs it", "Ingrid", None),
        ("Swabs went off, lab says results Thursday", "lab", 12),
        ("The hinges are on back order, supplier says March 20", None, 20),
        ("He's thinking it over and will give us an answer by Friday", None, 13),
        ("Greg promised the tiles by Friday", "Greg", 13),
        ("Oksana hasn't sent the balances. Chased her again.", "Oksana", None),
        ("发了合同，等对方打定金", "对方", None),
        ("图纸，等设计师小孟发过来", "小孟", None),
        ("新柜子的报价老邱说周五给", "老邱", 13),
        ("少送了两箱，打过电话，说明天补过来", None, 11),
        ("保险公司到现在没给定损结果，今天又催了一次", "保险公司", None),
        ("寫信問能不能加床，目前還沒有回音", None, None),
        ("The dig is on hold until he answers", None, None),
        ("Need Kwame to approve the budget", "Kwame", None),
        ("Paloma said I'd hear by Friday", "Paloma", 13),
        ("Jerome (their IT) to share an export by Friday", "Jerome", 13),
        ("Still nothing from Dmitri", "Dmitri", None),
        ("茶商說樣品週五會寄到", "茶商", 13),
        ("电梯停了。厂里说要换轴承，配件周五到", "厂里", 13),
        ("第二封推荐信葛老师答应周五前上传", "葛老师", 13),
        ("等婆婆那边的人数", "婆婆", None),
        ("Redline went out Monday; nothing back so far", None, None),
        ("等用户选定再动手", "用户", None),
        ("Texted the estimate, need her OK before we start", None, None),
        ("The pre-auth is pending with Cigna", "Cigna", None),
        ("The contract is sitting with their legal team", None, None),
        ("单子交了，财务还没打款", "财务", None),
        ("实习单位的马经理还没传，今天又提醒了他一次", "马经理", None),
        ("已经寄回，退款还没下来", None, None),
        ("黄姐说商量一下，明天回我话", "黄姐", 11),
        ("物业还没给答复", "物业", None),
        ("化验结果还没出来", None, None),
        ("报销卡在蒋总那里还没批", "蒋总", None),
        ("老罗还没发", "老罗", None),
        ("Rodrigo still hasn't sent the floor plan", "Rodrigo", None),
        ("等吴厂长那边发过来", "吴厂长", None),
        ("等编辑部外审意见", "编辑部", None),
        ("等插画师交封面草图", "插画师", None),
        ("等印刷廠寄打樣", "印刷廠", None),
        ("清潔隊尚未回覆", "清潔隊", None),
        ("包车的马师傅说周五给报价", "马师傅", 13),
        ("旁白老严答应周四交录音", "老严", 12),
        ("名单由韩经理周五前提供", "韩经理", 13),
    ],
)
def test_a_wait(line, who, day):
    assert read(f"- {line}") == [("waiting", who, day)]


def test_among_things_to_do_what_somebody_else_will_do_by_a_day_is_a_wait():
    assert read("## Action items\n- Gordon will get three bids by 3/28") == [("waiting", "Gordon", 28)]


@pytest.mark.parametrize(
    ("line", "day"),
    [
        ("Switch the boiler to summer mode by Friday", 13),
        ("The tiles came; return the spare box by March 20", 20),
        ("The grant report needs submitting by Friday", 13),
        ("I also need to renew the permit", None),
        ("Remind Carla on Thursday to bring the keys", 12),
        ("Told Ben I'd look at his draft on Friday", 13),
        ("Invoice hasn't been sent", None),
        ("Haven't written the reference yet", None),
        ("Painted the hall, the stairs are still to do", None),
        ("14:45 told the haulier I'd write up the delay by EOD Thursday", 12),
        ("She promised the couple a preview by Thursday", 12),
        ("I still owe them the April figures, by March 20", 20),
        ("I'm circulating the minutes on Friday", 13),
        ("讲稿周五之前写好，不要太长", 13),
        ("3月20日前付尾款", 20),
        ("Raised the tank to 20C; check it again Saturday", 14),
        ("No budget this quarter. Circle back March 30.", 30),
        ("Hattie wants the schedule online by Friday", 13),
        ("We said we'd send a new quote Thursday", 12),
        ("保证金须在3月20日前汇出", 20),
        ("说好了后天把方案发给他们", 12),
        ("地址变更还没办，不着急", None),
        ("Old disk is stopped. Delete it on March 20 once we're sure.", 20),
        ("Call the vet on the 23rd", 23),
        ("Owe Pete an answer on the contract", None),
        ("The report is due to them 20 March", 20),
        ("通知书后天发给客人", 12),
        ("The tank is full. Gotta call for a pickup.", None),
        ("劳务费周五得结掉", 13),
        ("外墙渗水，我得去约工人", None),
        ("水管漏了，得找人来修", None),
        ("周五前得把发票寄了", 13),
        ("体检还没顾上约", None),
        ("合同还没来得及看", None),
    ],
)
def test_a_todo(line, day):
    assert read(f"- {line}") == [("todo", None, day)]


def test_an_order_with_a_calendar_date_counts_in_memory_too():
    assert read("- Mural for the library, deliver by 9 April 2026", "MEMORY.md") == [("todo", None, 9)]


@pytest.mark.parametrize(
    "line",
    [
        "先改成两班倒，3月30日回顧成效",
        "Trialling the rye loaf; review sales on Mar 30",
        "新排班試用中，3/30 檢討",
        "Dani wants to revisit on Mar 30 once we have the figures",
        "定投先停，3月30日再评估要不要恢复",
        "打烊延到十一点，试到3月30号",
    ],
)
def test_a_review_day(line):
    assert [(item.kind, item.due) for item in open_items(f"- {line}")] == [("watch", date(2026, 3, 30))]


@pytest.mark.parametrize(
    "text",
    [
        "- Called the plumber, no follow-up needed",
        "- Note to self: the side door sticks in winter",
        "- 备忘：侧门冬天会卡",
        "- 今天待付款订单 8 笔",
        "- Posted the minutes in the #todo channel",
        "- 看到新闻，某车企计划年底前交付十万辆",
        "- The shop is closed until Monday",
        "- Didn't eat until Maria arrived",
        "- Call with Bo on Thursday",
        "- Order the tiles on Friday, he said, and they were sold out",
        "- I'd have gone on Friday",
        "- 周报还没发现问题",
        "- 还没来得及看就被撤回了",
        "- Had to wait for the Kiln to cool",
        "- 等老板来了再说",
        "- 她最近太忙，年底前不想再接急件",
        "## 任务\n- 早报推送成功，共 12 条\n- 清理临时文件",
        "## Action items\n| What | When |\n|---|---|\n| Update the form | done |",
        "- Seller agreed to a credit",
        "- Disk 61%. No failed jobs. Pending: none.",
        "- Prices should double by Friday",
        "- 各地月底前停止供暖",
        "- 他说我周五到",
        "## Before any upgrade\n- [ ] Take a snapshot",
        "## 备忘\n宽带账号是旧手机号。",
        "- Lunch is with Lena on Fridays",
        "- The cat is not back to her old weight",
        "- 跑得去医院都来不及",
        "- 买了苹果、梨等水果交给老王",
        "- 这个月做得还行",
        "- Switch statements are slow by default",
        "## 例句\n- 明天要交表",
    ],
)
def test_no_item(text):
    assert read(text) == []


def test_a_day_of_every_month_is_no_deadline():
    assert read("- Rent is due on the 1st", "MEMORY.md") == []


@pytest.mark.parametrize("line", ["Note to self: oil the side door", "备忘：买门锁"])
def test_a_memo_that_asks_for_something(line):
    assert read(f"- {line}") == [("todo", None, None)]


def test_a_question_among_things_to_do_is_with_whoever_was_asked():
    assert read("## Loose ends\n- Asked Imran about the van, he's checking") == [("waiting", "Imran", None)]


def test_who_does_what_in_a_project_is_no_list_of_tasks():
    assert read("## 分工\n- 小王：前端", "memory/projects/site.md") == []


def test_in_a_project_only_a_calendar_date_is_a_limit():
    assert read("保证金须在3月20日前汇出。\n\n周报一般周五前汇总。", "memory/projects/bid.md") == [("todo", None, 20)]


@pytest.mark.parametrize(("line", "kind"), [("西装在改，店里说周五能好", "waiting"), ("催快递，他说周五到", "todo")])
def test_an_announced_day_among_things_to_do(line, kind):
    assert [item.kind for item in open_items(f"## 还剩\n- {line}")] == [kind]


def test_what_is_with_someone_for_review_is_a_wait():
    assert read("## Open items\n- The patch is with Anjali for review") == [("waiting", "Anjali", None)]


@pytest.mark.parametrize("line", ["The draft went out Friday; nothing back so far", "周五发了邮件给物业，还没回"])
def test_a_weekday_before_a_silence_is_the_day_it_was_sent(line):
    assert [(item.since, item.due) for item in open_items(f"- {line}")] == [(date(2026, 3, 6), None)]


def test_a_task_file_without_bullets_may_have_sections():
    text = "# TODO\n\nThe boat is ashore.\n\nantifoul\nnew anode\nport light\n\n## Cabin\nnew cushions\n"
    found = [item.text for item in open_items(text, "TODO.md")]
    assert found == ["antifoul", "new anode", "port light", "new cushions"]


def test_what_others_have_outstanding_is_awaited():
    assert read("## Outstanding from others\n- Padstone calcs") == [("waiting", None, None)]


def test_a_trial_of_something_weekly_is_watched():
    assert read("跟财务说好每周一对账，试行两周。") == [("watch", None, 24)]
