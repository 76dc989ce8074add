"""Takes the words of a deleted or excluded note out of the state, once its last version has been pruned."""

from dataclasses import replace
from datetime import date, datetime

from morrow.features.context import Context
from morrow.features.refresh.mishaps import ERASED
from morrow.features.refresh.verdicts import followed_matters
from morrow.model import Mention
from morrow.notes.threads.status import last_day
from morrow.notes.threads.summary import summarise
from morrow.notes.threads.thread import Thread
from morrow.store.facts import Fact
from morrow.store.history import History
from morrow.store.journal import Journal
from morrow.store.reviews import LATEST_PROMPT, MATTERS, MEMORIES, CurrentLines, MatterVerdict, MemoryVerdict
from morrow.store.versions import Versions

_LAST_DONE = Fact("forgetting", date)


def forget_old_notes(ctx: Context, now: datetime) -> None:
    """Do so once a day, since it looks through the whole state."""
    if _LAST_DONE.get(ctx.state) == now.date():
        return
    _LAST_DONE.set(ctx.state, now.date())
    history = History(ctx.state)
    known = {*history.stamps(), *Versions(ctx.state).paths()}
    history.forget_lines_outside(known)
    for thread in history.threads_outside(known):
        _forget_in_thread(history, thread, known)
    _forget_in_reviews(ctx, known)
    if erased := ERASED.get(ctx.state):
        ERASED.set(ctx.state, {path: edit for path, edit in erased.items() if path in known})
    Journal(ctx.state).prune(now)


def _forget_in_thread(history: History, thread: Thread, known: set[str]) -> None:
    """Such a line may be what closed the item, so its place, mark and dates stay, with the item's present words."""
    if (item := summarise(thread)) is None:
        return
    thread.hints = [hint for hint in thread.hints if hint.mention.path in known]
    for trace in thread.traces:
        if (old := trace.mention).path not in known:
            bare = Mention(path=old.path, line=old.line, raw="", text=item.text, written=old.written, dated=old.dated)
            trace.mention = replace(bare, role=old.role, kind=old.kind, mark=old.mark, due=old.due, soft=old.soft)
    item = summarise(thread) or item
    history.save_item(item, thread, last_day(item))


def _forget_in_reviews(ctx: Context, known: set[str]) -> None:
    def is_known(verdict: MatterVerdict | MemoryVerdict) -> bool:
        return all(citation.path in known for citation in verdict.cited)

    lines = CurrentLines(ctx.state)
    if matters := [verdict or stored for stored, verdict in followed_matters(ctx, lines)]:
        MATTERS.set(ctx.state, [*filter(is_known, matters)])
    if memories := [lines.follow(stored) or stored for stored in MEMORIES.get(ctx.state) or ()]:
        MEMORIES.set(ctx.state, [*filter(is_known, memories)])
    prompt = LATEST_PROMPT.get(ctx.state)
    if prompt and any(line.place.path not in known for line in prompt.lines):
        LATEST_PROMPT.set(ctx.state, prompt.closed())
