"""Lists what was decided, when and why."""

from collections.abc import Iterable
from datetime import date

from morrow.errors import MorrowError
from morrow.features.consolidation.extract import FindingExtractor, as_decision
from morrow.features.consolidation.findings import FindingKind, PromotionFilter
from morrow.features.context import Context
from morrow.features.refresh import refresh
from morrow.model import Note, NoteKind
from morrow.notes.paths import day_of_path
from morrow.notes.records.decision_history import Entry, trail
from morrow.notes.records.decisions import Decision, read_decisions
from morrow.notes.records.stance import Stances
from morrow.notes.search.query import LONGEST_QUERY, Wanted
from morrow.store.cache import Cache, fingerprint
from morrow.translation import tr

NOT_THE_OWNERS = (NoteKind.PROFILE, NoteKind.TRANSCRIPT, NoteKind.GENERATED)
_LEAST_SHARE = 0.5


def list_decisions(ctx: Context, query: str = "") -> list[Entry]:
    """Return the decisions. A query keeps those that have the most of its words, and what superseded them."""
    if len(query) > LONGEST_QUERY:
        raise MorrowError(
            tr("The query has {count:,} characters. Keep it to {most:,}.", count=len(query), most=LONGEST_QUERY)
        )
    snapshot = refresh(ctx)
    paths = sorted(path for path, note in snapshot.notes.items() if note.kind not in NOT_THE_OWNERS)
    found = _decisions_in(ctx, paths, snapshot.today)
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


def _decisions_in(ctx: Context, paths: Iterable[str], today: date) -> list[Decision]:
    """Return the decisions of the notes. Dated notes are cached, so that ten years of them are parsed once."""
    cache = Cache[dict[str, list[Decision]]](
        ctx.workspace.root, "decisions", ctx.settings.extra_words, ctx.settings.date_order
    )
    known, kept, found = cache.load() or {}, {}, []
    for path in paths:
        text = ctx.workspace.text(path)
        if (own := known.get(key := fingerprint(path, text))) is None:
            own = read_decisions(path, text, vocabulary=ctx.vocabulary, today=today)
        if day_of_path(path):  # the dates in any other note are read against today
            kept[key] = own
        found += own
    if kept.keys() != known.keys():
        cache.save(kept)
    return found


def decided_between(ctx: Context, notes: Iterable[Note], first: date, today: date) -> list[Entry]:
    """Return what the notes say was decided from `first` on, each once however many of them tell of it."""
    found = (decision for note in notes for decision in _decisions(ctx, note, today))
    return trail(decision for decision in found if decision.day and first <= decision.day <= today)


def _decisions(ctx: Context, note: Note, today: date) -> list[Decision]:
    """Return a note's decisions, with those that only the proposal would find."""
    text, vocabulary = ctx.workspace.text(note.path), ctx.vocabulary
    stated = read_decisions(note.path, text, vocabulary=vocabulary, today=today)
    if note.kind is not NoteKind.DAILY or note.day is None:
        return stated
    taken, stances = {line for it in stated for line in range(it.line, it.last + 1)}, Stances(vocabulary)
    found = FindingExtractor(note.path, text, note.day, PromotionFilter(vocabulary)).findings()
    told = (it for it in found if it.kind is FindingKind.DECISION and it.sources[0].line not in taken)
    return sorted([*stated, *(as_decision(it, stances) for it in told)], key=lambda it: it.line)


def _words(decision: Decision) -> str:
    name = decision.path.rpartition("/")[2].rpartition(".")[0]
    return " ".join([decision.title, decision.text, decision.reason, decision.impact, *decision.subjects, name])
