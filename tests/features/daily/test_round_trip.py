"""Whatever morrow writes, it reads back as the same entries and items."""

from datetime import date

from hypothesis import given, settings
from hypothesis import strategies as st

from morrow.model import Kind, NoteKind, Role
from morrow.notes.daily.entries import Entry, merge, not_yet_in, read_draft
from morrow.notes.edits.house_style import Section, learn_style
from morrow.notes.edits.page import Page
from morrow.notes.edits.readback import Readback
from morrow.notes.edits.sections import inert
from morrow.notes.edits.tracking import NewItem, track
from morrow.notes.text.vocabulary import load_vocabulary
from morrow.wording import Wording

DAY, VOCABULARY = date(2026, 3, 10), load_vocabulary()
WORDS = ["gate", "parcel", "cover art", "报价单", "仓库", "貨架", "v2.3", "R&D", "café"]
MARKUP = ["#", "|", "```", "<!--", "<div>", ">", "1.", "---", "*", "\n", "→", "：", "\t", "~~~"]

plain = st.lists(st.sampled_from(WORDS), min_size=2, max_size=4, unique=True).map(" ".join)
rough = st.tuples(st.lists(st.sampled_from(MARKUP), max_size=2), plain, st.sampled_from(["", *MARKUP])).map(
    lambda parts: " ".join([*parts[0], *parts[1:]])
)
wordings = st.sampled_from(["en", "zh"]).map(Wording)
entries = st.lists(st.builds(Entry, st.sampled_from(Section), rough, st.just(()), st.booleans()), max_size=8)


@settings(max_examples=200)
@given(entries, wordings)
def test_entries(entries, say):
    style = learn_style([], [], "memory", say, VOCABULARY)
    entries = not_yet_in(Page(""), entries)
    page = merge(Page(""), DAY, entries, style)
    in_order = sorted(entries, key=lambda entry: list(Section).index(entry.section))
    assert [(e.section, e.line) for e in read_draft(page.text, style)] == [(e.section, e.line) for e in in_order]
    assert not_yet_in(page, entries) == []
    mentions = Readback("memory/2026-03-10.md", NoteKind.DAILY, VOCABULARY, DAY).mentions(page)
    owed = [(mention.raw, mention.due) for mention in mentions if mention.role is Role.COMMITMENT]
    follow_ups = [entry for entry in entries if entry.section is Section.FOLLOWUP and not entry.observed]
    assert owed == [(f"- {inert(entry.text)}", date(2026, 3, 11)) for entry in follow_ups]


items = st.builds(
    lambda kind, text, who, due: NewItem(kind, text, who if kind is Kind.WAITING else None, due, None),
    st.sampled_from(Kind),
    plain,
    st.sampled_from([None, "Dana", "周经理"]),
    st.none() | st.dates(DAY, date(2028, 1, 1)),
)


@given(st.lists(items, max_size=5), wordings)
def test_items(items, say):
    readback, page = Readback("MEMORY.md", NoteKind.MEMORY, VOCABULARY, DAY), Page("")
    for item in items:
        page, _ = track(page, item, readback, say)
    read = [(mention.kind, mention.text, mention.who, mention.due) for mention in readback.mentions(page)]
    assert sorted(read, key=repr) == sorted(((i.kind, i.text, i.who, i.due) for i in items), key=repr)
