"""Puts items, matters and problems into words. Everything returned is masked, and has no source."""

from datetime import date

from morrow.features.agenda import unnamed_party
from morrow.features.digest.choice import SLIPPING, Matter, Section
from morrow.features.digest.remarks import Remark
from morrow.model import Item, Kind, Nature, Problem, Status
from morrow.settings import Settings
from morrow.store.snapshot import Snapshot
from morrow.wording import Wording, shorten

_TITLE_WIDTH = 130
_REMARK_WIDTH = 80
_MOST_PROBLEMS = 4
_OF_ONE_LINE = ("impossible-date", "long-line", "wide-table", "undecodable")  # these age with their note


def describe(item: Item, snapshot: Snapshot) -> str:
    """Return an item's title with its day or the length of its wait, for a message that has no sections."""
    line = _with_facts(item, shorten(item.title, _TITLE_WIDTH), snapshot)
    return _with_remark(item, snapshot.say("item.on_you", text=line) if item.on_owner else line, None, snapshot)


def describe_matter(matter: Matter, snapshot: Snapshot, remark: Remark | None = None) -> str:
    """Return the line for a matter as it stands under its section's heading, with the latest word on it."""
    item, say = matter.item, snapshot.say
    text = shorten(item.title, _TITLE_WIDTH)
    note = snapshot.notes.get(item.home.path)
    if note and note.handoff and item.kind is Kind.TODO:
        task = shorten(note.handoff.task, 60)
        if note.handoff.progress:
            task = say("digest.progress", task=task, progress=shorten(note.handoff.progress, 40))
        text = say("digest.handoff", task=task, step=shorten(item.text, _TITLE_WIDTH))
    if matter.others:
        text = say("item.with_steps", text=text, count=len(matter.others))
    if matter.section is Section.SEEMS_DONE:
        line = say("item.seems_done", text=text)
        remark = Remark(item.seems_done.written, item.seems_done.text) if item.seems_done else None
    elif matter.section is Section.TODAY and item.kind is Kind.TODO and not _is_deadline(item):
        is_timed = item.due_time and f"{item.due_time:%H:%M}".lstrip("0") not in text
        line = _with_postponements(item, f"{item.due_time:%H:%M} {text}" if is_timed else text, say)
    else:
        line = _with_facts(item, text, snapshot)
    return _with_remark(item, line, remark, snapshot)


def _with_remark(item: Item, line: str, remark: Remark | None, snapshot: Snapshot) -> str:
    """Add the latest word on an item: the line that a review cites, unless the rules have a later one."""
    verdict, say = item.verdict, snapshot.say
    if verdict and verdict.news and verdict.last_word and not (remark and remark.day > verdict.last_word):
        remark = Remark(verdict.last_word, verdict.news)
    if remark is None:
        return line
    day, words = say.near_day(remark.day, snapshot.today), shorten(remark.text, _REMARK_WIDTH)
    return say("item.remark", line=line.rstrip(".。"), day=_capital(day), remark=words)


def describe_problem(problem: Problem, say: Wording) -> str:
    """Return a problem in the owner's language, after the place where it is."""
    key = f"problems.{problem.code}"
    text = say(key) if say.knows(key) else shorten(problem.message, 200)
    place = f"{problem.path}:{problem.line}" if problem.line else problem.path
    return say("item.from", who=place, text=text) if place else text


def describe_problems(snapshot: Snapshot, settings: Settings) -> list[str]:
    """Return the first few problems that still matter, and a count of the others."""

    def is_current(problem: Problem) -> bool:
        note = snapshot.notes.get(problem.path or "")
        day = (note.day or note.changed) if note and problem.code in _OF_ONE_LINE else None
        return day is None or (snapshot.today - day).days <= settings.stale_days

    current = list(filter(is_current, snapshot.problems))
    lines = [describe_problem(problem, snapshot.say) for problem in current[:_MOST_PROBLEMS]]
    others = len(current) - len(lines)
    return [*lines, snapshot.say("digest.more_problems", count=others)] if others else lines


def _with_facts(item: Item, text: str, snapshot: Snapshot) -> str:
    say, today = snapshot.say, snapshot.today
    began = item.since or item.mentions[0].written
    if item.kind is Kind.WAITING:
        line = _waiting(item, text, say, today)
    elif item.due is None:
        is_lasting = item.nature is Nature.BROKEN and began < item.last_mentioned
        line = say("item.failing", text=text, day=say.day(began, today)) if is_lasting else text
    elif item.kind is Kind.WATCH:
        line = say("item.review_was" if item.due < today else "item.review", text=text, when=_when(item, say, today))
    else:
        line = _deadline(item, item.due, text, say, today)
    return _with_postponements(item, line, say)


def _with_postponements(item: Item, line: str, say: Wording) -> str:
    return say("item.postponed", line=line, count=item.postponed) if item.postponed >= SLIPPING else line


def _capital(words: str) -> str:
    return words[:1].upper() + words[1:]


def _when(item: Item, say: Wording, today: date) -> str:
    day = say.near_day(item.due or today, today)
    return f"{day} {item.due_time:%H:%M}" if item.due_time else day


def _is_deadline(item: Item) -> bool:
    """Return whether its day is one by which it is due, and not just the day for which it was planned."""
    return not item.soft and item.nature is not Nature.EVENT and (item.is_kept or item.home.boxed or item.weight > 1)


def _deadline(item: Item, due: date, text: str, say: Wording, today: date) -> str:
    if item.soft and item.status is Status.OVERDUE:
        return say("item.left_over", text=text, day=say.day(due, today))
    if not _is_deadline(item) and (item.soft or due >= today):
        when = say.near_day(today, today) if item.soft and due < today else _when(item, say, today)
        return say("item.follow_up", text=text, when=_capital(when))
    if due < today:
        return say("item.late", text=text, count=(today - due).days, day=say.day(due, today))
    return say("item.due", text=text, when=_when(item, say, today))


def _waiting(item: Item, text: str, say: Wording, today: date) -> str:
    facts = []
    if item.since and (today - item.since).days > 1:
        facts.append(say("item.waited", count=(today - item.since).days))
    if item.due:
        facts.append(say("item.to_follow_up" if item.soft else "item.expected", when=_when(item, say, today)))
    if item.chases:
        facts.append(say("item.chased", count=len(item.chases), when=say.near_day(item.chases[-1], today)))
    if not item.on_owner and (party := unnamed_party(item, text)):
        text = say("item.from", who=shorten(party, 40), text=text)
    return say("item.with_facts", text=text.rstrip(".。"), facts=say("item.comma").join(facts)) if facts else text
