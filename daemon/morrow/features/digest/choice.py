"""Chooses the few matters that the owner hears of on a morning.

The choice is a pure function of a snapshot. The digest, the notifications and the report all draw on it.
"""

from collections import Counter
from dataclasses import dataclass, replace
from datetime import date, time, timedelta
from enum import StrEnum

from morrow.model import Item, Kind, Mention, Nature, NoteKind, Status
from morrow.settings import Settings
from morrow.store.snapshot import Snapshot

SLIPPING = 2  # from this many postponements on, the digest says so
_WEEK = 7
_MONTH = 30
_WEEKEND = 3  # the latest note still counts as yesterday's after this many days without another
_EARLY_NOTICE = (14, 7)  # days ahead of a hard deadline
_WIDENING_GAPS = (0, 5, 15)  # days after a found wait has turned late
_NOTICE_DAYS = 21  # a hard deadline that is further off is not told the morning after it was written
_MOST_ORDINARY = 3  # more lines of plain unfinished work are mostly steps of the same
_LIST_LIFE = 14  # days for which an undated entry of a list takes turns in the digest


class Section(StrEnum):
    """The digest's sections, in the order in which they are printed. Each value is a key in `digest.toml`."""

    TODAY = "today"
    NEEDS_YOU = "needs_you"
    BROKEN = "broken"
    AWAITED = "waiting"
    LATE = "late"
    COMING = "coming"
    SEEMS_DONE = "seems_done"
    CARRYING_ON = "carrying_on"


# How strong a claim each section has to one of the few lines. A step of weight adds 2, and `claim` has the rest.
# `SEEMS_DONE` has none of its own: a question takes the place of its item.
_CLAIMS = {
    Section.TODAY: 7,
    Section.NEEDS_YOU: 5,
    Section.BROKEN: 4,
    Section.AWAITED: 4,
    Section.LATE: 4,
    Section.COMING: 4,
    Section.CARRYING_ON: 1,
}


@dataclass(frozen=True)
class Matter:
    """One line of the digest: an item, and the other steps and restatements that the line stands for."""

    section: Section
    item: Item
    others: tuple[Item, ...] = ()

    @property
    def items(self) -> tuple[Item, ...]:
        return self.item, *self.others


@dataclass(frozen=True)
class Choice:
    """What is told on a morning, and what is only counted."""

    told: list[Matter]  # in the order in which they are printed
    crowded_out: list[Matter]  # worth telling today, but there was no line left; the strongest first
    resting: list[Item]  # kept items that are long late, and are told once a week

    @property
    def counted(self) -> int:
        return len(self.crowded_out) + len(self.resting)


def choose(snapshot: Snapshot, settings: Settings, *, most: int | None = None) -> Choice:
    """Return the day's matters, at most `most` of them, or else `digest_items`."""
    morning = _Morning(snapshot, settings)
    items = [item for item in snapshot.items if item.status.is_live or _is_stale_but_kept(item)]
    matters = [Matter(section, item) for item in items if (section := morning.section_of(item))]
    matters += [Matter(morning.place(item), item) for item in morning.listed_in_turn(items)]
    matters = _in_turns(_joined(sorted(matters, key=morning.claim, reverse=True)), morning)
    spare = {matter.item.id for matter in [matter for matter in matters if _is_ordinary(matter)][_MOST_ORDINARY:]}
    told = [matter for matter in matters if matter.item.id not in spare][: settings.digest_items][:most]
    mentioned = {item.id for matter in matters for item in matter.items}
    late = [item for item in items if item.is_kept and item.status is Status.OVERDUE]
    return Choice(
        told=sorted(told, key=lambda matter: (list(Section).index(matter.section), _moment(matter, morning))),
        crowded_out=[matter for matter in matters if all(matter is not shown for shown in told)],
        resting=[item for item in late if item.id not in mentioned],
    )


def _is_stale_but_kept(item: Item) -> bool:
    """Return whether it is a dated checkbox in an old daily note, which the agenda no longer lists."""
    return item.status is Status.STALE and item.is_kept and item.due is not None


def _is_judged(item: Item) -> bool:
    """Return whether a review holds it to be a matter of its own, which outranks the rules' guesses."""
    return item.verdict is not None and bool(item.verdict.weight)


def _is_unlikely(item: Item) -> bool:
    """Return whether a found item with no day of its own stands where things are seldom still open the next day."""
    is_repeated = len({mention.written for mention in item.mentions}) > 1
    if item.is_kept or _is_judged(item) or item.hard_due or is_repeated:
        return False
    if item.weight > 1:
        # What the agent asked its owner early in the day has mostly been answered in the same conversation.
        return item.home.sureness < 0 and item.nature is Nature.NEEDS_OWNER
    return item.home.sureness < (0 if item.soft or item.home.boxed or item.nature is Nature.BROKEN else 1)


def _is_ordinary(matter: Matter) -> bool:
    """Return whether it is plain unfinished work that was read in passing, with nothing to make it pressing."""
    item = matter.item
    is_in_passing = not (item.is_kept or _is_judged(item))
    is_days_plan = item.soft or (matter.section is Section.TODAY and item.due == item.home.written + timedelta(1))
    return is_in_passing and item.weight < 2 and (is_days_plan or matter.section is Section.CARRYING_ON)


def _moment(matter: Matter, morning: "_Morning") -> tuple[int, time]:
    """Return a key that puts today's and the coming lines in the order of their time. Others stay as they are."""
    if matter.section not in (Section.TODAY, Section.COMING):
        return 0, time.max
    return max(0, -morning.days_late(matter.item)), matter.item.due_time or time.max


def _joined(matters: list[Matter]) -> list[Matter]:
    """Fold each item into the strongest one of the same matter."""
    joined: list[Matter] = []
    places: dict[str, int] = {}
    for matter in matters:
        item = matter.item
        names = [item.id, *filter(None, [item.verdict.same_as if item.verdict else None])]
        subjects = [] if _is_judged(item) else [mention.matter for mention in item.mentions[-2:] if mention.matter]
        same = [places[name] for name in names if name in places]
        same += [places[name] for name in subjects if name in places and _is_step(item, joined[places[name]].item)]
        # The plain entries of one list are mostly steps of one piece of work. Checkboxes are mostly not.
        entries = f"{item.home.path}:{item.home.list_line or item.home.line}"
        if entries in places and _is_ordinary(matter) and not item.home.boxed:
            same += [places[entries]] if joined[places[entries]].item.due == item.due else []
        if same:
            joined[same[0]] = replace(joined[same[0]], others=(*joined[same[0]].others, item))
        else:
            joined.append(matter)
        for name in (*names, *subjects, entries):
            places.setdefault(name, same[0] if same else len(joined) - 1)
    return joined


def _is_step(item: Item, leading: Item) -> bool:
    """Return whether an item under the same subject as another can do without a line of its own."""
    is_in_a_report = item.ages and item.weight < 2 and item.home.sureness < 0 and item.due == leading.due
    if item.is_kept and (item.due or item.kind is Kind.WAITING) and not is_in_a_report:
        return False
    if item.hard_due not in (None, leading.hard_due) and item.weight > 1:
        return False
    if item.weight > 1 and item.home.sureness >= 0 and item.home.list_line == leading.home.list_line > 0:
        return False
    if item.who and leading.who and item.who != leading.who:
        return False
    return not (item.status is Status.TODAY and item.due_time and item.due_time != leading.due_time)


def _in_turns(matters: list[Matter], morning: "_Morning") -> list[Matter]:
    """Weaken each further line of a section, so that twenty late tasks cannot crowd out all else."""
    turns = Counter[Section]()
    claims = []
    for matter in matters:
        claims.append(morning.claim(matter)[0] - min(turns[matter.section], 8) * 0.75)
        turns[matter.section] += 1
    return [matter for _, matter in sorted(zip(claims, matters, strict=True), key=lambda pair: -pair[0])]


class _Morning:
    """The rules that say whether an item is told on one day, and where."""

    def __init__(self, snapshot: Snapshot, settings: Settings) -> None:
        self._today, self._notes, self._settings = snapshot.today, snapshot.notes, settings
        self._is_first_day = snapshot.is_first_day
        days = [note.day for note in snapshot.notes_of(NoteKind.DAILY) if note.day and note.entries]
        latest = max((day for day in days if day < self._today), default=date.min)
        self._fresh_days = min((self._today - latest).days, _WEEKEND)

    def section_of(self, item: Item) -> Section | None:
        """Return where an item is told today, or None if it is not."""
        section = self._section_if_open(item)
        if not item.seems_ended:
            return section
        # A lasting list is asked about until someone answers, and a late checkbox in a day's note only once.
        is_asked = self._is_fresh(item) or (section and not (item.ages and section is Section.LATE))
        return Section.SEEMS_DONE if item.is_kept and is_asked else None

    def _section_if_open(self, item: Item) -> Section | None:
        days_left = (item.due - self._today).days if item.due else None
        if not item.is_kept and (item.routine or not (item.weight or self._is_still_broken(item))):
            return None
        if _is_unlikely(item):
            return None
        if item.nature is Nature.EVENT and days_left is not None:
            return {0: Section.TODAY, 1: Section.COMING}.get(days_left)
        is_told = self._is_kept_item_told(item) if item.is_kept else self._is_found_item_told(item)
        return self.place(item) if is_told or self._is_early_notice(item) else None

    def _is_kept_item_told(self, item: Item) -> bool:
        if item.status in (Status.OVERDUE, Status.STALE):
            days_late = self.days_late(item)
            has_own_day = item.dated_by in (None, item.home)
            is_news = self._is_first_day and has_own_day and days_late <= _MONTH and item.status is Status.OVERDUE
            return is_news or min(days_late, self._quiet_days(item)) <= _WEEK or days_late % _WEEK == 0
        if item.status is not Status.OPEN or item.postponed >= SLIPPING:
            return True
        return item.due is None and (self._is_fresh(item) or item.added_on == self._today - timedelta(1))

    def _is_found_item_told(self, item: Item) -> bool:
        has_written_date = item.dated_by and not item.soft and any(map(str.isdigit, item.dated_by.due_words))
        if not (has_written_date or item.verdict or any(self._has_known_day(each, item) for each in item.mentions)):
            return False
        if self._is_fresh(item) or self._is_handed_off(item) or self._has_a_second_morning(item):
            is_far = item.status is Status.OPEN and item.due is not None
            return not is_far or (self._is_hard_deadline(item) and -self.days_late(item) <= _NOTICE_DAYS)
        if item.status is Status.OVERDUE and (item.nature is Nature.NEEDS_OWNER or item.who):
            # The owner has been talking to the agent since, and has mostly answered without that being written down.
            gaps = _WIDENING_GAPS[:2] if item.nature is Nature.NEEDS_OWNER else _WIDENING_GAPS
            return self.days_late(item) - 1 in gaps
        if item.status is Status.OVERDUE:
            return item.hard_due is not None and item.weight > 1 and self.days_late(item) == 1
        is_near = item.status is Status.SOON and not item.soft and (item.weight > 1 or self.days_late(item) == -1)
        return is_near or item.due == self._today

    def _has_a_second_morning(self, item: Item) -> bool:
        """Return whether it is a weighty task of the day before yesterday, most of which are still open."""
        return item.kind is Kind.TODO and item.weight > 1 and not item.due and self._quiet_days(item) == 2

    def _is_early_notice(self, item: Item) -> bool:
        return self._is_hard_deadline(item) and -self.days_late(item) in _EARLY_NOTICE

    @staticmethod
    def _is_hard_deadline(item: Item) -> bool:
        return item.kind is Kind.TODO and item.hard_due is not None and item.weight > 1

    @staticmethod
    def _is_still_broken(item: Item) -> bool:
        days = {mention.written for mention in item.mentions if mention.nature is Nature.BROKEN}
        return item.nature is Nature.BROKEN and (_is_judged(item) if item.verdict else len(days) > 1)

    def place(self, item: Item) -> Section:
        """Return the section that an item belongs in, if it is told."""
        if item.status is Status.TODAY and item.kind is not Kind.WAITING:
            return Section.TODAY
        if item.nature is Nature.NEEDS_OWNER:
            return Section.NEEDS_YOU
        if item.kind is Kind.WAITING:
            return Section.AWAITED
        if self._is_still_broken(item):
            return Section.BROKEN
        if item.due is None or (item.soft and item.status is Status.OVERDUE):
            return Section.CARRYING_ON
        return Section.LATE if item.due < self._today else Section.COMING

    def listed_in_turn(self, items: list[Item]) -> list[Item]:
        """Return one of the undated entries of the lasting lists, a different one each day, the urgent ones first."""
        alive = [item for item in items if self._takes_turns(item)]
        best = min(map(_urgency, alive), default=0)
        in_turn = sorted((item for item in alive if _urgency(item) == best), key=lambda item: item.id)
        return [in_turn[self._today.toordinal() % len(in_turn)]] if in_turn else []

    def _takes_turns(self, item: Item) -> bool:
        if not (item.is_kept and item.status is Status.OPEN and not item.hard_due):
            return False
        # Of the entries that were there before morrow, most are long forgotten, unless their task file is in use.
        is_alive = min(self._quiet_days(item), (self._today - (item.added_on or date.min)).days) <= _LIST_LIFE
        note = self._notes[item.home.path]
        age = (self._today - (note.changed or date.min)).days  # a file that was saved today may only have been copied
        is_in_use = note.kind is NoteKind.TASKS and age <= _LIST_LIFE and (age > 0 or _urgency(item) == 0)
        is_wanted = item.kept_by_owner or (item.weight > 0 and (is_alive or (is_in_use and item.home.boxed)))
        return is_wanted and not (item.seems_ended or self.section_of(item))

    def claim(self, matter: Matter) -> tuple[float, int]:
        """Return how strong a claim a matter has to a line, and a tie-breaker."""
        item = matter.item
        # No guess may crowd a kept item out before its day, or before the question has been put once.
        section = self.place(item) if matter.section is Section.SEEMS_DONE else matter.section
        claim = _CLAIMS[section] + 2 * item.weight + (item.home.priority == 0) + item.home.sureness
        if item.is_kept and item.status is not Status.OPEN:
            is_old_question = item.seems_ended and self.days_late(item) > 0 and not self._is_fresh(item)
            claim += 4 if self.days_late(item) <= _WEEK and not is_old_question else -1
        elif self._has_a_second_morning(item):
            return claim - 3, item.home.line  # the last of a list first, since those found no room yesterday
        elif item.soft or not (item.due or self._is_fresh(item)):
            claim -= 1
        return claim, -min(self._quiet_days(item), abs(self.days_late(item)) or _WEEK)

    def days_late(self, item: Item) -> int:
        """Return the days since an item's last day in time. It is negative before that day, and 0 if there is none."""
        if item.due or item.status is not Status.OVERDUE:
            return (self._today - (item.due or self._today)).days
        asked = max(item.chases, default=item.since or self._today)
        return (self._today - self._settings.working_days.after(asked, self._settings.reply_days + 1)).days + 1

    def _is_fresh(self, item: Item) -> bool:
        return self._quiet_days(item) <= self._fresh_days

    def _is_handed_off(self, item: Item) -> bool:
        note = self._notes.get(item.home.path)
        return note is not None and note.handoff is not None and self._quiet_days(item) <= _WEEKEND

    def _has_known_day(self, mention: Mention, item: Item) -> bool:
        """Return whether a line's day is known. That of an undated note may only be the day the file was copied."""
        note = self._notes.get(mention.path)
        if note is None or not mention.dated:
            return False
        return bool(note.day or item.added_on) or mention.written < min(note.changed or date.min, self._today)

    def _quiet_days(self, item: Item) -> int:
        """Return the days since a dated note, a chase, a review or the end of a snooze last brought the item up."""
        signs = [mention.written for mention in item.mentions if self._has_known_day(mention, item)]
        signs += [*item.chases, *filter(None, [item.snoozed_until, item.verdict.last_word if item.verdict else None])]
        signs += [item.last_mentioned] if item.kept_by_owner else []
        signs += [item.seems_done.written] if item.seems_done else []
        return (self._today - max(signs, default=date.min)).days


def _urgency(item: Item) -> int:
    """Return 0 for what the owner asked to keep or a list ranks as urgent, 1 for the unranked, and 2 for the rest."""
    if item.kept_by_owner or item.home.priority is None:
        return 0 if item.kept_by_owner else 1
    return 0 if item.home.priority <= 1 else 2
