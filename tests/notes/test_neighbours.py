"""Marking one line changes nothing about the others."""

import pytest

from morrow.model import Mark
from morrow.notes.edits.item_lines import closings
from morrow.notes.edits.page import Page
from morrow.notes.edits.readback import Readback
from morrow.notes.paths import kind_of_path
from morrow.wording import Wording
from tests.notes.reading import DAILY, TODAY, VOCABULARY, open_items

LOG = "## Next steps\n- Oil the garden gate\n- Watch the kettle boil\n" + (
    "## Next steps\n- Oil the garden gate\n- Sweep the yard\n" * 5
)
NOTES = {
    "a running log": LOG,
    "an introduction": "**Action needed:**\nWrite to the roofer and point out:\n1. The quote is old\n2. It leaks\n",
    "a bold line": "## Next steps\n**Interview three of our customers** (soon)\n- Their budget\n- Their timing\n",
    "a paragraph": "## 待办\n给门上油\n打扫院子\n修理水管\n",
}


def others(text, line):
    return [(item.line, item.text, item.due) for item in open_items(text) if item.line != line]


@pytest.mark.parametrize("note", NOTES)
@pytest.mark.parametrize("marked", ["{} ✅", "✅ {}", "{} ❌"])
def test_a_mark_by_hand_closes_its_own_line_only(note, marked):
    page = Page(NOTES[note])
    assert open_items(page.text)
    for item in open_items(page.text):
        body = item.spans["body"]
        after = page.replace((body, marked.format(page.at(body)))).text
        assert others(after, 0) == others(page.text, item.line)


@pytest.mark.parametrize("note", NOTES)
@pytest.mark.parametrize("mark", [Mark.DONE, Mark.DROPPED])
def test_every_open_item_can_be_closed(note, mark):
    page, readback = Page(NOTES[note]), Readback(DAILY, kind_of_path(DAILY), VOCABULARY, TODAY)
    for item in open_items(page.text):
        attempts = closings(page, item, mark, TODAY, Wording("en"), VOCABULARY)
        assert readback.first(page, attempts, lambda after: after.mark is mark, but=item.line)
