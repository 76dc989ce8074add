"""What the digest could say, and what matters most if there is no room for all of it."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date
from enum import IntEnum

from morrow.features.agenda import source
from morrow.features.digest.lines import SLIPPING, TEXT_WIDTH, describe, describe_problem
from morrow.features.digest.remarks import Remark
from morrow.model import Item, Kind, NoteKind, Problem, Status
from morrow.settings import Settings
from morrow.store.snapshot import Snapshot
from morrow.wording import shorten

_SECTIONS = {Kind.WAITING: "waiting", Kind.TODO: "due", Kind.WATCH: "review"}
_ALIVE_DAYS = 14
_FADING = 3  # of those that will soon go stale by themselves
_STEPS = 2
_UNDATED = 5
_PROBLEMS = 4
_OF_ONE_LINE = ("impossible-date", "long-line", "wide-table")  # these age with their note


class Claim(IntEnum):
    """A line's claim to room."""

    NEWS = 0
    DORMANT = 1  # overdue and untouched for weeks, or an earlier day's follow-up
    SPARE = 2
    COUNTED = 3  # only ever part of a count


@dataclass(frozen=True)
class Line:
    section: str  # its heading's key in the catalogue; "" for the foot of the page
    text: str
    source: str = ""
    claim: Claim = Claim.NEWS
    turn: int = 0  # within a claim, sections and statuses take turns, so that 200 of one cannot crowd out the others
    for_agent: bool = False  # left out of the notification


def plan_digest(snapshot: Snapshot, settings: Settings, remarks: dict[str, Remark], asides: list[str]) -> list[Line]:
    """In the order they are printed."""
    items = [item for item in snapshot.live_items if not item.routine]
    pressing = [item for item in items if item.status is not Status.OPEN]
    calm = [item for item in items if item.status is Status.OPEN]
    slipping = [item for item in calm if item.postponed >= SLIPPING]
    undated = [item for item in calm if item.due is None and item.postponed < SLIPPING]
    return [
        *_pressing(pressing, snapshot, settings, remarks),
        *(replace(_line("slipping", item, snapshot, settings), turn=turn) for turn, item in enumerate(slipping)),
        *_handoff(snapshot),
        *_undated(undated, snapshot, settings),
        *_problems(snapshot, settings),
        *(Line("", aside, turn=turn) for turn, aside in enumerate(asides)),
    ]


def _line(section: str, item: Item, snapshot: Snapshot, settings: Settings, claim: Claim = Claim.NEWS) -> Line:
    return Line(section, describe(item, snapshot, settings), f"{source(item)} · {item.id}", claim)


def _pressing(items: list[Item], snapshot: Snapshot, settings: Settings, remarks: dict[str, Remark]) -> Iterator[Line]:
    today, say = snapshot.today, snapshot.say
    quiet = {item.id: _quiet_days(item, today, remarks.get(item.id)) for item in items}
    statuses = list(Status)

    def rank(item: Item) -> tuple[bool, bool, int, int]:
        return quiet[item.id] > _ALIVE_DAYS, item.soft, statuses.index(item.status), quiet[item.id]

    ranked = sorted(items, key=rank)
    leads = {item.kind: rank(item)[:3] for item in reversed(ranked)}
    sections = [*sorted((Kind.WAITING, Kind.TODO), key=lambda kind: leads.get(kind, ())), Kind.WATCH]
    turns = Counter[object]()
    for item in sorted(ranked, key=lambda item: sections.index(item.kind)):
        is_fading = quiet[item.id] > _ALIVE_DAYS or (item.soft and item.status is Status.OVERDUE)
        group = (item.kind, item.status, is_fading)
        claim = (
            Claim.NEWS if not is_fading else Claim.COUNTED if item.ages and turns[group] >= _FADING else Claim.DORMANT
        )
        line = _line(_SECTIONS[item.kind], item, snapshot, settings, claim)
        if remark := remarks.get(item.id):
            day = say.near_day(remark.day, today)
            line = replace(line, text=say("item.remark", line=line.text, day=day, remark=shorten(remark.text, 80)))
        yield replace(line, turn=turns[group])
        turns[group] += 1


def _quiet_days(item: Item, today: date, remark: Remark | None) -> int:
    """For how long there has been no sign of life."""
    signs = [item.due or item.since, *item.chases, *(mention.written for mention in item.mentions if mention.dated)]
    return max(0, (today - max(filter(None, [*signs, remark.day if remark else None]), default=today)).days)


def _handoff(snapshot: Snapshot) -> Iterator[Line]:
    for note in snapshot.handoffs[-1:]:
        steps = snapshot.steps_of(note)
        if not (note.handoff and steps):
            return
        say, task = snapshot.say, shorten(note.handoff.task, TEXT_WIDTH)
        if note.handoff.progress:
            task = say("digest.progress", task=task, progress=shorten(note.handoff.progress, 40))
        first = [step for step in steps if step.home.priority is not None] or steps
        texts = say("item.semicolon").join(shorten(step.text, TEXT_WIDTH) for step in first[:_STEPS])
        yield Line("resume", say("digest.handoff", task=task, steps=texts), note.path)


def _undated(items: list[Item], snapshot: Snapshot, settings: Settings) -> Iterator[Line]:
    """The latest day's, and one from the lasting lists: each of them in turn, a day each. The rest are counted."""
    items = [item for item in items if snapshot.notes[item.home.path].kind is not NoteKind.HANDOFF]
    days = {item.id: snapshot.notes[item.home.path].day for item in items if item.ages}
    latest = max(filter(None, days.values()), default=date.min)
    fresh = [item for item in items if days.get(item.id) == latest]
    lasting = [item for item in items if not item.ages]
    lasting = sorted([item for item in lasting if item.kind is Kind.TODO] or lasting, key=lambda item: item.id)
    for turn, item in enumerate(fresh):
        claim = Claim.SPARE if turn < _UNDATED else Claim.COUNTED
        yield replace(_line("undated", item, snapshot, settings, claim), turn=turn)
    if lasting:
        yield _line("undated", lasting[snapshot.today.toordinal() % len(lasting)], snapshot, settings, Claim.SPARE)
    if shown := len(fresh) + bool(lasting):
        yield from [Line("undated", "", claim=Claim.COUNTED)] * (len(items) - shown)


def _problems(snapshot: Snapshot, settings: Settings) -> Iterator[Line]:
    def is_current(problem: Problem) -> bool:
        note = snapshot.notes.get(problem.path or "")
        day = note.day if note and problem.code in _OF_ONE_LINE else None
        return day is None or (snapshot.today - day).days <= settings.stale_days

    for turn, problem in enumerate(filter(is_current, snapshot.problems)):
        text = describe_problem(problem, snapshot.say)
        yield Line("problems", text, claim=Claim.NEWS if turn < _PROBLEMS else Claim.COUNTED, turn=turn)
