"""An invented note, and scripted replies that cite a prompt's lines by their words."""

import json
import re

NOTE = "memory/2026-03-09.md"
TEXT = """# Monday

## Harbour mural
- Primed the north wall, two coats
- The scaffold permit lapses Friday, and Odile at the town hall has the form

## Shop
- Uploads bounce: the shop session expired overnight

## Next steps
- [ ] Tidy the scratch folder
- [ ] Order ochre pigment
"""
PERMIT = {
    "lines": ["permit lapses"],
    "title": "Harbour mural: scaffold permit lapses",
    "weight": 2,
    "type": "task",
    "when": "Friday",
}
PIGMENT = {"lines": ["Order ochre"], "title": "Order ochre pigment", "weight": 1, "type": "task"}


def numbered(prompt):
    return {int(number): text for number, text in re.findall(r"(?m)^(\d+) (.*)$", prompt)}


def reply_to(prompt, *matters, memory=()):
    """Words in place of a line's number stand for the first line that has them."""
    lines = numbered(prompt)

    def number(cited):
        return next(n for n, text in lines.items() if cited in text) if isinstance(cited, str) else cited

    def entry(given):
        replaces = {"replaces": number(given["replaces"])} if "replaces" in given else {}
        return given | {"lines": [number(cited) for cited in given["lines"]]} | replaces

    code = re.search(r'"review": "(\w+)"', prompt)[1]
    answer = {
        "review": code,
        "matters": [*map(entry, matters)],
        "memory": [*map(entry, memory)],
        "last_line": max(lines),
    }
    return json.dumps(answer, ensure_ascii=False)


def review(home, *matters, memory=()):
    reply = reply_to(home.run("review", "--prompt"), *matters, memory=memory)
    return json.loads(home.run("review", "--answer", "-", "--json", input=reply))


def told(home):
    """The digest's numbered lines, as one text."""
    return "\n".join(sorted(line["text"] for line in home.json("digest")["lines"]))
