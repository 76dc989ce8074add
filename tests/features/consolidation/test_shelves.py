from datetime import date

from hypothesis import given
from hypothesis import strategies as st

from morrow.features.consolidation.archivable import ArchiveCandidates
from morrow.features.consolidation.findings import PromotionFilter
from morrow.features.consolidation.moving import emptied, excerpt, without
from morrow.features.consolidation.writing import MemoryWriter
from morrow.notes.edits.page import Page
from morrow.notes.text.vocabulary import load_vocabulary
from morrow.wording import Wording

VOCABULARY = load_vocabulary()
PROMOTED = "<!-- openclaw-memory-promotion:k# -->\n- Promoted # [score=0.5]"
STAYING = ["- Never open gate #", "- 必须先称重 #", PROMOTED]
PARTS = [
    *STAYING,
    "## Depot # (2025-04-01)",
    "## Suppliers #",
    "### Detail #",
    "Underlined #\n---",
    "## Decisions\n\n**[2025-02-03] Lease van #**\nReason: route # grew",
    "## 2025-05-06\n- Cleaned inbox #",
    "- Fact #\n  - Detail of #",
    "```\n## code #\n\n- more code #\n```",
    "| Name | Size # |\n|---|---|\n| Crate # | 4 |",
    "<!-- a comment #\nthat goes on # -->",
    "---",
]


@given(st.lists(st.sampled_from(PARTS), max_size=12), st.sampled_from(["\n", "\r\n"]), st.integers(0, 12))
def test_any_pieces_move_whole_and_what_stays_reads_as_before(chosen, end, count):
    parts = [part.replace(" #", f" {at}").replace("k#", f"k{at}") for at, part in enumerate(chosen)]
    page = Page("\n\n".join(["# MEMORY", *parts, ""]).replace("\n", end))
    writer = MemoryWriter(Wording("en"), VOCABULARY, date(2026, 3, 10))
    lines = {
        line
        for passage in ArchiveCandidates(page, {}, PromotionFilter(VOCABULARY), writer).passages()[:count]
        for line in passage.lines
        if not passage.hold
    }
    lines |= emptied(page, lines)
    left, moved = without(page, lines), "\n".join(excerpt(page, lines))
    kept = left.text.replace(end, "\n")
    for pattern, part in zip(chosen, parts, strict=True):
        assert part in kept or (pattern not in STAYING and (part in moved or pattern.startswith(("##", "---")))), part
        assert pattern == "---" or set(part.splitlines()) - {""} <= {*kept.splitlines(), *moved.splitlines()}
    assert {(it.raw, it.shape) for it in left.outline.blocks} <= {(it.raw, it.shape) for it in page.outline.blocks}
