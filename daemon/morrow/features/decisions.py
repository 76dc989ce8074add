"""The audit trail: what was decided, when and why."""

from morrow.errors import MorrowError
from morrow.features.context import Context
from morrow.features.decision_cache import decisions_in
from morrow.features.refresh import refresh
from morrow.model import NoteKind
from morrow.notes.records.decision_history import Entry, trail
from morrow.notes.records.decisions import Decision
from morrow.notes.records.naming import Wanted
from morrow.notes.search.query import LONGEST_QUERY

NOT_THE_OWNERS = (NoteKind.PROFILE, NoteKind.TRANSCRIPT, NoteKind.GENERATED)
_LEAST_SHARE = 0.5


def list_decisions(ctx: Context, query: str = "") -> list[Entry]:
    """With a query: those that have the most of its words, and what superseded them."""
    if len(query) > LONGEST_QUERY:
        raise MorrowError(f"The query has {len(query):,} characters. Keep it to {LONGEST_QUERY:,}.")
    snapshot = refresh(ctx)
    paths = sorted(path for path, note in snapshot.notes.items() if note.kind not in NOT_THE_OWNERS)
    found = decisions_in(ctx, paths, snapshot.today)
    entries = trail(one for one in found if not (ctx.clock.pinned and one.day and one.day > snapshot.today))
    if not query.strip():
        return entries
    wanted = Wanted(query, ctx.vocabulary, "records.decision_question")
    shares = {entry: wanted.share_in(" ".join(map(_words, entry.tellings))) for entry in entries}
    least = max([_LEAST_SHARE, *shares.values()])
    kept = {entry for entry in entries if shares[entry] >= least}
    for entry in entries:
        if entry in kept and entry.successor:
            kept.add(entry.successor)
    return [entry for entry in entries if entry in kept]


def _words(decision: Decision) -> str:
    name = decision.path.rpartition("/")[2].rpartition(".")[0]
    return " ".join([decision.title, decision.text, decision.reason, decision.impact, *decision.subjects, name])
