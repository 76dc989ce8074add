import json
from datetime import date
from pathlib import Path

import pytest

from morrow.model import Mark
from tests.notes.reading import commitments

CASES = [json.loads(line) for line in (Path(__file__).parents[1] / "cases/forms.jsonl").read_text("utf-8").splitlines()]
SAVED_AS = {
    "as written": lambda text: text,
    "windows": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "old mac": lambda text: text.replace("\n", "\r"),
    "trailing spaces": lambda text: text.replace("\n", "  \n"),
    "star bullets": lambda text: text.replace("\n- ", "\n* "),
    "tab indents": lambda text: text.replace("\n   - ", "\n\t- ").replace("\n  - ", "\n\t- "),
    "no last line end": str.rstrip,
}


@pytest.mark.parametrize("saved_as", SAVED_AS)
@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_a_note_gives_exactly_its_open_items(case, saved_as):
    found = commitments(SAVED_AS[saved_as](case["text"]), case["path"], today=date.fromisoformat(case["now"][:10]))
    closed = {mention.text for mention in found if mention.mark is not Mark.OPEN}  # history joins these twins
    items = [
        {"line": mention.line, "kind": mention.kind, "who": mention.who, "due": mention.due and str(mention.due)}
        for mention in found
        if mention.text not in closed
    ]
    assert [item["line"] for item in items] == [item["line"] for item in case["open"]]
    for item, expected in zip(items, case["open"], strict=True):
        assert {key: item[key] for key in expected} == expected
