"""Generated workspaces: a daily note of about 2 KB a day, half Chinese and half English."""

import random
from datetime import date, timedelta

LAST_DAY = date(2026, 5, 16)

WORDS = {
    "en": {
        "verbs": "review send draft order repair update test renew measure publish book clean",
        "owners": "harbour orchard studio bakery library clinic school garage museum market hostel theatre",
        "things": "invoice contract report schedule budget survey permit brochure roster checklist estimate archive",
        "people": "Dana Omar Priya Tobias Elke Farid Noor Ruben",
        "headings": "Decisions|Progress|Problems|Notes|Next steps",
        "decision": "Use the {thing} from now on, because the {other} took {number} days",
        "progress": "Worked on the {thing} with {person}; {number} of the lines in the {other} still look wrong",
        "problem": "The {thing} failed {number} times this morning, and the {other} was no help at all",
        "task": "{verb} the {thing} {number}",
        "due": " by {day}",
        "wait": "Waiting on {person} for the {thing}",
    },
    "zh": {
        "verbs": "审核 发送 起草 订购 修理 更新 测试 续签 测量 发布 预订 清理",
        "owners": "码头 果园 工作室 面包房 图书馆 诊所 学校 车库 博物馆 市场 旅舍 剧院",
        "things": "发票 合同 报告 排期 预算 问卷 许可 手册 名单 清单 报价 档案",
        "people": "周岚 孟青 贺文 陶然 许棠 老马 小林 王工",
        "headings": "今天做的重要决定|今天的关键进展|今天发现的问题|其他值得记录的事|下一步",
        "decision": "以后改用{thing}，因为{other}前后花了 {number} 天",
        "progress": "和{person}一起看了{thing}，{other}里还有 {number} 行对不上",
        "problem": "{thing}上午出错 {number} 次，{other}也帮不上忙",
        "task": "{verb}{thing} {number}",
        "due": "，截止 {day}",
        "wait": "等待{person}提供{thing}",
    },
}


def generate(root, days, last=LAST_DAY):
    chance = random.Random(days)
    (root / "memory").mkdir(parents=True)
    unfinished = {"en": [], "zh": []}
    for back in reversed(range(days)):
        day, language = last - timedelta(back), "zh" if back % 2 else "en"
        (root / f"memory/{day}.md").write_text(_daily(day, language, unfinished[language], chance), encoding="utf-8")
    tracked = "".join(f"- {_say('task', 'en', chance)} | Due: {last + timedelta(n)}\n" for n in range(-5, 25))
    (root / "MEMORY.md").write_text(f"# Memory\n\nLast updated: {last}\n\n## Tracking\n\n### To do\n{tracked}")


def _say(pattern, language, chance, day=None):
    def pick(name):
        return chance.choice(WORDS[language][name].split())

    thing, other = ((" " if language == "en" else "").join([pick("owners"), pick("things")]) for _ in range(2))
    values = {"thing": thing, "other": other, "person": pick("people"), "verb": pick("verbs"), "day": day}
    return WORDS[language][pattern].format(number=chance.randint(2, 999), **values)


def _daily(day, language, unfinished, chance):
    tasks = [_say("task", language, chance) for _ in range(3)]
    due = _say("due", language, chance, day + timedelta(chance.randint(1, 20)))
    sections = [
        [_say("decision", language, chance) for _ in range(2)],
        [f"{task} ✅" for task in unfinished[:2]],
        [_say("problem", language, chance) for _ in range(3)],
        [_say("wait", language, chance)],
        [f"[ ] {tasks[0]}", f"[ ] {tasks[1]}", f"[ ] {tasks[2]}{due}"],
    ]
    unfinished[:] = tasks
    while sum(len(line.encode()) + 3 for section in sections for line in section) < 1900:
        sections[1].append(_say("progress", language, chance))
    headings = WORDS[language]["headings"].split("|")
    parts = ["\n- ".join([f"## {heading}", *lines]) for heading, lines in zip(headings, sections, strict=True)]
    return "\n\n".join([f"# {day}", *parts]) + "\n"
