"""One item in words."""

from datetime import date

from morrow.model import Item, Kind, Problem, Status
from morrow.settings import Settings
from morrow.store.snapshot import Snapshot
from morrow.wording import Wording, shorten

TEXT_WIDTH = 110
SLIPPING = 2  # from this many postponements on, it is said


def describe(item: Item, snapshot: Snapshot, settings: Settings) -> str:
    """Masked, and without its source."""
    say, today = snapshot.say, snapshot.today
    text = shorten(item.text, TEXT_WIDTH)
    if item.kind is Kind.WAITING:
        line = _waiting(item, text, say, today)
    elif item.due is None:
        line = text
    elif item.kind is Kind.WATCH:
        line = say("item.review_was" if item.due < today else "item.review", text=text, when=_when(item, say, today))
    else:
        line = _deadline(item, item.due, text, say, today)
    return say("item.postponed", line=line, count=item.postponed) if item.postponed >= SLIPPING else line


def describe_problem(problem: Problem, say: Wording) -> str:
    key = f"problems.{problem.code}"
    text = say(key) if say.knows(key) else shorten(problem.message, 200)
    place = f"{problem.path}:{problem.line}" if problem.line else problem.path
    return say("item.from", who=place, text=text) if place else text


def _when(item: Item, say: Wording, today: date) -> str:
    day = say.near_day(item.due or today, today)
    return f"{day} {item.due_time:%H:%M}" if item.due_time else day


def _deadline(item: Item, due: date, text: str, say: Wording, today: date) -> str:
    if item.soft and item.status is Status.OVERDUE:
        return say("item.left_over", text=text, day=say.day(due, today))
    if item.soft:
        when = _when(item, say, today) if due >= today else say.near_day(today, today)
        return say("item.follow_up", text=text, when=when[:1].upper() + when[1:])
    if due < today:
        return say("item.late", text=text, count=(today - due).days, day=say.day(due, today))
    return say("item.due", text=text, when=_when(item, say, today))


def _waiting(item: Item, text: str, say: Wording, today: date) -> str:
    facts = []
    if item.since and item.since < today:
        facts.append(say("item.waited", count=(today - item.since).days))
    if item.due:
        facts.append(say("item.to_follow_up" if item.soft else "item.expected", when=_when(item, say, today)))
    if item.chases:
        facts.append(say("item.chased", count=len(item.chases), when=say.near_day(item.chases[-1], today)))
    if item.on_owner:
        text = say("item.on_you", text=text)
    elif item.who and item.who not in text:
        text = say("item.from", who=shorten(item.who, 40), text=text)
    return say("item.with_facts", text=text, facts=say("item.comma").join(facts)) if facts else text
