"""What a sentence closes, and above all what it does not."""

import pytest


def after(home, tracked, line, heading="Done"):
    """The tracked items' statuses, once a daily note has the line."""
    home.write("MEMORY.md", "Last updated: 2026-03-02\n\n## To do\n" + "".join(f"- {it}\n" for it in tracked))
    home.write("memory/2026-03-10.md", f"## {heading}\n- {line}\n")
    items = sorted((it for it in home.items("--all") if it["path"] == "MEMORY.md"), key=lambda it: it["line"])
    return [item["status"] if item["status"] in ("done", "dropped") else "open" for item in items]


@pytest.mark.parametrize(
    ("tracked", "line"),
    [
        ("交社保材料", "社保材料交了"),
        ("交社保材料", "小陈把社保材料交了，没问题"),
        ("交社保材料", "社保材料已经交了，明天要开会"),
        ("繳房屋稅", "房屋稅繳了"),
        ("给员工发工资", "工资发了"),
        ("给刘阿姨打电话谈续租", "给刘阿姨打过电话了，她同意续租两年"),
        ("去银行办POS机", "POS机办好了"),
        ("把菜单定稿发给印刷厂", "菜单发给印刷厂了"),
        ("修复登录失败", "登录失败已修复"),
        ("等老赵回复云南生豆新报价", "老赵报价来了，每公斤68"),
        ("等王会计提供5月账目", "王会计把5月账目发过来了，5月净利3.2万"),
        ("等待张总的货款", "张总的货款到账了"),
        ("File the sales tax return", "Filed the sales tax return with Greg"),
        ("File the sales tax return", "Packed boxes and filed the tax return"),
        ("File the sales tax return", "Sales tax return filed, no problems"),
        ("Fix the failed login", "Fixed the failed login on staging"),
        ("Book the van", "Booked the van for March 26"),
        ("Set up the card reader", "Set up the card reader at the stall"),
        ("Test with Bluebird account", "tested with Bluebird"),
        ("Wire reminder emails in invoices.py", "wired the reminder emails"),
        ("Quarterly report", "Sent the quarterly report"),
        ("Waiting on Carla for the insurance quote", "Carla replied: quote is $1,240/yr"),
        ("Waiting on Priya for the signed contract", "Priya sent the contract"),
    ],
)
def test_a_plain_report_closes(home, tracked, line):
    assert after(home, [tracked], line) == ["done"]


@pytest.mark.parametrize(
    ("tracked", "line"),
    [
        *(
            ("交社保材料", line)
            for line in (
                "社保材料忘了交了",
                "小陈问社保材料交了没",
                "社保材料交了吗",
                "社保材料交了，被退回来了，要重交",
                "以为社保材料交了",
                "该交社保材料了",
                "社保材料明天就交了",
                "社保材料交不了了",
                "社保材料复印好了",
                "社保材料完成",
                "社保材料清单交了",
                "跟会计聊了交社保材料的事",
            )
        ),
        ("买咖啡机滤纸", "咖啡机买了"),
        ("给张总打电话", "给李总打电话了"),
        ("打印合同寄给张总", "合同打印好了"),
        ("整理会员名单并发给小陈", "会员名单整理好了"),
        ("等待刘阿姨的续租合同", "刘阿姨说续租合同写好了，周六拿来"),
        ("等待刘阿姨的续租合同", "刘阿姨的续租合同写好了"),
        ("等老赵回复云南生豆新报价", "老赵的包装报价来了"),
        ("等老赵回复云南生豆新报价", "老赵来了"),
        ("等待张总的货款", "张总的货款快到账了"),
        *(
            ("File the sales tax return", line)
            for line in (
                "Talked to Greg about filing the sales tax return",
                "Asked Greg to get the sales tax return filed",
                "Sales tax return filing discussed",
                "Finished the sales tax return",
                "Forgot to file the sales tax return",
                "Filed the sales tax return but it was rejected",
                "Filed the sales tax return extension",
                "Filed an extension for the sales tax return",
                "[x] Ask Greg about filing the sales tax return",
            )
        ),
        ("Renew the office lease", "Asked about renewing the office lease"),
        ("Cancel the Shippo account", "Looked up how to cancel the Shippo account"),
        ("Net-30 invoicing", "Net-30 invoicing: PDF template works"),
        ("Net-30 invoicing", "Net-30 invoicing PDF template done"),
        ("Review the contract", "Sent the contract for review"),
        ("Order labels for the tins", "Ordered the tins"),
        ("Call Ann and Bo", "Called Ann"),
        ("Draft and send the spring price list", "Drafted the spring price list"),
        ("Waiting on Carla for the insurance quote", "Replied to Carla about the insurance quote"),
        ("Waiting on Carla for the insurance quote", "Carla replied: the quote is coming on Friday"),
        ("Waiting on Carla for the insurance quote", "Carla called about the insurance quote"),
    ],
)
def test_anything_less_leaves_it_open(home, tracked, line):
    assert after(home, [tracked], line) == ["open"]


@pytest.mark.parametrize(
    ("tracked", "line", "statuses"),
    [
        (["给员工发工资", "给兼职发工资"], "工资发了", ["open", "open"]),
        (["给员工发工资", "给兼职发工资"], "员工工资发了", ["done", "open"]),
        (["给员工发工资 | 截止：2026-04-10"], "工资发了", ["open"]),
        (["Pay rent | Due: 2026-04-09", "Pay rent | Due: 2026-03-09"], "Paid rent", ["open", "done"]),
    ],
)
def test_a_report_closes_only_the_one_that_it_can_mean(home, tracked, line, statuses):
    assert after(home, tracked, line) == statuses


def by_due(home):
    return {item["due"]: item["status"] for item in home.items("--all") if item["due"]}


@pytest.mark.parametrize("line", ["工资发了", "给员工发工资了", "[x] 给员工发工资"])
def test_a_report_of_this_months_leaves_next_months_open(home, line):
    home.run("track", "todo", "给员工发工资", "--due", "3月10日")
    home.run("done", "工资")
    home.run("track", "todo", "给员工发工资", "--due", "4月10日")
    home.write("memory/2026-03-11.md", f"## 已完成\n- {line}\n")
    home.now = "2026-03-11T18:00"
    assert by_due(home) == {"2026-03-10": "done", "2026-04-10": "open"}


def test_a_report_does_not_close_what_is_tracked_later_that_day(home):
    home.write("memory/2026-03-10.md", "## Done\n- Ordered tins\n")
    home.items()
    home.run("track", "todo", "Order tins")
    home.write("memory/2026-03-10.md", home.read("memory/2026-03-10.md") + "\nRain.\n")
    assert [item["text"] for item in home.items()] == ["Order tins"]


@pytest.mark.parametrize(("command", "status"), [("done", "done"), ("drop", "dropped")])
def test_archiving_an_item_leaves_its_twin_alone(home, monkeypatch, tmp_path, command, status):
    home.write("MEMORY.md", "## 待办\n- 给员工发工资 | 截止：2026-03-10\n- 给员工发工资 | 截止：2026-04-10\n")
    home.run(command, home.items()[0]["id"])
    home.now = "2026-03-13T18:00"
    home.run("consolidate", "--apply")
    assert "03-10" not in home.read("MEMORY.md")
    assert by_due(home) == {"2026-03-10": status, "2026-04-10": "open"}
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "another-machine"))
    assert [item["due"] for item in home.items()] == ["2026-04-10"]


def test_of_two_identical_lines_the_finished_one_is_archived(home):
    assert after(home, ["Order oat milk"], "Ordered oat milk") == ["done"]
    home.now = "2026-03-13T18:00"
    home.write("MEMORY.md", home.read("MEMORY.md") + "- Order oat milk\n")
    (again,) = home.items()
    home.replace("MEMORY.md", "- Order oat milk\n", "")
    home.write("memory/archive/memory-2026.md", "## Done\n- Order oat milk\n")
    assert [(item["id"], item["path"]) for item in home.items()] == [(again["id"], "MEMORY.md")]
