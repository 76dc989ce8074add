"""Gathers what the notes say of their owner. Each line is quoted, counted or a review's claim, and has its source."""

from collections import defaultdict
from dataclasses import dataclass
from pathlib import PurePosixPath

from morrow.features.context import Context
from morrow.features.projects import Quote
from morrow.features.refresh import refresh
from morrow.features.refresh.verdicts import memory_verdicts
from morrow.model import Note, NoteKind, Status
from morrow.notes.markdown.outline import read_outline
from morrow.notes.owner import owner_names
from morrow.notes.records.lessons import read_lessons
from morrow.notes.records.owner_profile import (
    Regular,
    is_a_persons_name,
    lines_in,
    listed_people,
    most_named,
    people_in,
    remarks_in,
    subjects_in,
)
from morrow.notes.records.projects import read_project
from morrow.notes.text.folding import fold
from morrow.store.snapshot import Snapshot, by_age

DATED_NOTES_READ = 120  # the latest ones
MOST_CLAIMS = 12  # the latest
MOST_LINES = 40  # of each kind


@dataclass(frozen=True)
class Postponed:
    id: str
    text: str
    times: int
    status: Status
    path: str
    line: int


@dataclass(frozen=True)
class Portrait:
    portrait: list[Quote]  # what reviews say of the owner, in the model's words
    profile: list[Quote]
    preferences: list[Quote]
    learnings: list[Quote]
    mistakes: list[Quote]
    postponed: list[Postponed]
    people: list[Regular]
    subjects: list[Regular]


def portray(ctx: Context) -> Portrait:
    snapshot, vocabulary = refresh(ctx, everything=True), ctx.vocabulary
    notes = _telling_notes(snapshot)
    texts = {note.path: ctx.workspace.text(note.path) for note in notes}
    names = owner_names("\n".join(texts[note.path] for note in notes if _home(note) == "profile"), vocabulary)
    quotes, lines = defaultdict[str, dict[str, Quote]](dict), {}
    listed = set[str]()
    for note in notes:
        outline, home = read_outline(texts[note.path]), _home(note)
        # In a note that an agent keeps, "I" and "you" may be either of them.
        own = names - set(vocabulary.words("about.either")) if names > set(vocabulary.words("owner.titles")) else names
        found: list[tuple[str, Quote]] = [
            (remark.trait, Quote(remark.text, note.path, remark.line, note.day))
            for remark in remarks_in(outline, own, vocabulary, home=home)
            if home or note.day  # other notes are documents, and the preferences in them other people's
        ]
        taken = {quote.line for _, quote in found}
        found += [one for one in _lessons(ctx, note, texts[note.path], snapshot) if one[1].line not in taken]
        for trait, quote in found:
            quotes[trait].setdefault(fold(quote.text), quote)
        listed |= listed_people(outline, vocabulary) if home else set()
        if home != "profile":
            lines[note.path] = lines_in(outline, vocabulary)
    lines = {note.path: lines[note.path] for note in sorted(notes, key=by_age) if note.path in lines}
    awaited = {item.who for item in snapshot.items if item.who and not item.on_owner}
    persons = {name for name in awaited if is_a_persons_name(name, vocabulary)}
    people = most_named(listed | persons | people_in(lines, vocabulary), lines, names)
    # What MEMORY.md and its archive repeat from one day's note came up only once.
    days = {path: own for path, own in lines.items() if snapshot.notes[path].day} or lines
    subjects = subjects_in(days, vocabulary) | (awaited - persons)
    subjects = {name for name in subjects if not any(one.name in name for one in people)}
    for title in (_title(ctx, note, texts[note.path], snapshot) for note in notes if note.kind is NoteKind.PROJECT):
        subjects = {title if name in title else name for name in subjects}  # a project goes by its whole name
    claims = {fold(it.text): it for it in memory_verdicts(ctx) if it.kind == "owner"}.values()
    return Portrait(
        portrait=[Quote(it.text, it.path, it.line, it.day) for it in list(claims)[-MOST_CLAIMS:]],
        **{trait: list(quotes[trait].values())[:MOST_LINES] for trait in ("profile", "preferences", "learnings")},
        mistakes=list(quotes["mistakes"].values())[:MOST_LINES],
        postponed=_postponed(snapshot),
        people=people,
        subjects=most_named(subjects, lines, names | {fold(one.name) for one in people}),
    )


def _telling_notes(snapshot: Snapshot) -> list[Note]:
    """Return the profile, then MEMORY.md, then dated notes with the latest first, then the rest."""
    own = [note for note in snapshot.notes.values() if note.kind not in (NoteKind.TRANSCRIPT, NoteKind.GENERATED)]
    own = [note for note in own if note.kind is not NoteKind.PROFILE or _home(note)]
    dated = sorted((note for note in own if note.day), key=by_age, reverse=True)[:DATED_NOTES_READ]
    homes = sorted(filter(_home, own), key=lambda note: (_home(note) != "profile", note.path))
    return [*homes, *dated, *(note for note in own if not (note.day or _home(note)))]


def _home(note: Note) -> str:
    is_profile = PurePosixPath(note.path).stem.lower() in ("user", "profile", "preferences", "about-me")
    return "profile" if is_profile else "memory" if note.kind is NoteKind.MEMORY else ""


def _title(ctx: Context, note: Note, text: str, snapshot: Snapshot) -> str:
    return read_project(note.path, text, vocabulary=ctx.vocabulary, today=snapshot.today).name


def _lessons(ctx: Context, note: Note, text: str, snapshot: Snapshot) -> list[tuple[str, Quote]]:
    if note.kind not in (NoteKind.MEMORY, NoteKind.LESSONS):
        return []

    def read(kind: NoteKind, only: str | None) -> dict[int, Quote]:
        lessons = read_lessons(note.path, text, kind=kind, vocabulary=ctx.vocabulary, today=snapshot.today, only=only)
        said = ((one, " → ".join(dict.fromkeys([one.title, one.lesson or one.advice]))) for one in lessons)
        return {one.line: Quote(words, one.path, one.line, one.day) for one, words in said}

    mistakes = read(NoteKind.MEMORY, "mistakes")
    return [("mistakes" if line in mistakes else "learnings", quote) for line, quote in read(note.kind, None).items()]


def _postponed(snapshot: Snapshot) -> list[Postponed]:
    items = sorted((one for one in snapshot.items if one.postponed and not one.routine), key=lambda one: -one.postponed)
    return [
        Postponed(item.id, item.text, item.postponed, item.status, item.home.path, item.home.line)
        for item in items[:MOST_LINES]
    ]
