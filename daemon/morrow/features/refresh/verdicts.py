"""Lays the verdicts of reviews over the items. It runs at every refresh, so it loads no grammar and writes nothing."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from datetime import date, time
from typing import Any

from morrow.features.context import Context
from morrow.model import Item, Kind, Mark, Mention, Nature, Status, Verdict
from morrow.notes.paths import day_of_path
from morrow.store.history import History
from morrow.store.reviews import (
    MATTERS,
    MEMORIES,
    SETTING_AT_LAST_REVIEW,
    CurrentLines,
    MatterVerdict,
    MemoryVerdict,
    ReviewedLines,
)

_QUESTION_DAYS = 7  # for this long a kept item that seems ended is put as a question; then the rules tell it again
_GROUNDS_SHOWN = 12
_NATURES = {"event": Nature.EVENT, "needs-owner": Nature.NEEDS_OWNER, "broken": Nature.BROKEN}


def verdicts_are_in_force(ctx: Context) -> bool:
    """Return whether stored verdicts are in force.

    Answers that were given by hand count while `assistant.review` has never been written. Writing false sets every
    verdict aside, and so does removing a `true`.
    """
    assistant, was_on = ctx.settings.assistant, SETTING_AT_LAST_REVIEW.get(ctx.state)
    if was_on is None:
        return False
    return assistant.review if "review" in assistant.model_fields_set else not was_on


def followed_matters(ctx: Context, lines: CurrentLines) -> list[tuple[MatterVerdict, MatterVerdict | None]]:
    """Return each stored verdict, oldest first, and the same with its lines where they stand now, or None if it lapsed.

    The verdict that made an item does not lapse while its note is there, if the owner has kept, moved or snoozed it.
    """
    history = History(ctx.state)
    held = {id_.partition(" ")[0] for mark in ("keep", "due", "snooze") for id_ in history.marks(mark)}
    pairs = []
    for stored in sorted(MATTERS.get(ctx.state) or (), key=lambda verdict: verdict.day):
        verdict = lines.follow(stored)
        if verdict is None and stored.found_by_review and stored.id in held:
            place = lines.find(stored.cited[0]) or lines.nearest(stored.cited[0], stored.title)
            verdict = replace(stored, cited=(place,)) if place else None
        held.discard(stored.id)
        pairs.append((stored, verdict))
    return pairs


def _standing(ctx: Context, lines: CurrentLines) -> tuple[dict[str, list[MatterVerdict]], set[str]]:
    """Return the verdicts that stand today, by id, and the ids of those that have lapsed."""
    today, standing, lapsed = ctx.clock.now().date(), defaultdict[str, list[MatterVerdict]](list), set[str]()
    for stored, verdict in followed_matters(ctx, lines):
        if verdict is None:
            # A step that was joined to its matter stays quiet when the matter's own line is ticked or moved.
            lapsed.update(() if stored.same_as else [stored.id])
        elif verdict.day <= today:
            standing[verdict.id].append(verdict)
    return standing, lapsed


def _found_by_reviews(ctx: Context, standing: dict[str, list[MatterVerdict]], lines: CurrentLines) -> list[Item]:
    return _with_owners_marks(ctx, [_item_of(each, lines) for each in standing.values() if each[0].found_by_review])


def found_by_reviews(ctx: Context) -> list[Item]:
    """Return the items that reviews have made, whether or not a line that the rules read has since taken them up."""
    if not verdicts_are_in_force(ctx):
        return []
    lines = CurrentLines(ctx.state)
    return _found_by_reviews(ctx, _standing(ctx, lines)[0], lines)


def with_verdicts(ctx: Context, items: list[Item]) -> list[Item]:
    """Return the items, each with what reviews say of it, followed by those that only a review found."""
    if not verdicts_are_in_force(ctx):
        return items
    today, lines, reviewed = ctx.clock.now().date(), CurrentLines(ctx.state), ReviewedLines(ctx.state)
    standing, lapsed = _standing(ctx, lines)

    def judged(item: Item) -> Item:
        verdicts = standing.get(item.id)
        if verdicts and item.is_kept:
            return _kept(item, verdicts, lines, today)
        # A later mention overtakes a verdict that the item has ended, or is none.
        if verdicts and (_is_alive(verdicts) or item.last_mentioned <= verdicts[-1].day):
            return _found(item, verdicts, lines)
        return item if item.id in lapsed else _passed_over(item, reviewed)

    # A copy of such an item has its id, and stands for it unless the copy was deleted while it was open.
    own = {item.id: item for item in _found_by_reviews(ctx, standing, lines)}
    copies = (copy for copy in History(ctx.state).items_of(own) if copy.status.is_closed or not copy.vanished_on)
    originals = {copy.id: own.pop(copy.id) for copy in copies}

    def with_original(item: Item) -> Item:
        original = originals.get(item.id)
        if original is None or item.hard_due or not original.due:
            return judged(item)
        return replace(judged(item), due=original.due, due_time=original.due_time, soft=False)

    return [*(with_original(item) for item in items if item.id not in own), *own.values()]


def memory_verdicts(ctx: Context) -> list[MemoryVerdict]:
    """Return what reviews found worth remembering, oldest first, with the line numbers of the last refresh."""
    if not verdicts_are_in_force(ctx):
        return []
    lines = CurrentLines(ctx.state)
    standing = filter(None, map(lines.follow, MEMORIES.get(ctx.state) or ()))
    found = [replace(verdict, replaces=verdict.replaces and lines.find(verdict.replaces)) for verdict in standing]
    return sorted(found, key=lambda verdict: verdict.day or date.min)


def was_reviewed(ctx: Context) -> Callable[[str, str], bool]:
    """Return a test of whether a review has read a line, given its note's path and its text as written."""
    return ReviewedLines(ctx.state).holds if verdicts_are_in_force(ctx) else lambda _path, _line: False


def _latest(verdicts: list[MatterVerdict], field: str) -> Any:
    """Return a field's value in the latest verdict that gives it."""
    return next((value for v in reversed(verdicts) if (value := getattr(v, field)) not in (None, "")), None)


def _is_alive(verdicts: list[MatterVerdict]) -> bool:
    return not verdicts[-1].ended and verdicts[-1].weight != 0


def _grounds(verdicts: list[MatterVerdict], lines: CurrentLines) -> tuple[str, ...]:
    cited = dict.fromkeys(citation for verdict in verdicts for citation in verdict.cited)
    return tuple(f"{each.path}:{each.line} {lines.text(each).strip()}" for each in cited)[-_GROUNDS_SHOWN:]


def _kept(item: Item, verdicts: list[MatterVerdict], lines: CurrentLines, today: date) -> Item:
    """Return a kept item with only those parts of its verdicts that cannot hide it or change its day."""
    last, nature = verdicts[-1], _NATURES.get(_latest(verdicts, "type"))
    # The day of an entry that was there before morrow is only that of its file's last save.
    is_guessed = not (item.added_on or item.moved_on or item.home.dated) and item.last_mentioned == item.home.written
    is_latest = is_guessed or item.last_mentioned <= last.day
    is_asked = last.ended and is_latest and (today - last.day).days <= _QUESTION_DAYS
    verdict = Verdict(
        title=_latest(verdicts, "title") or "",
        weight=max(_latest(verdicts, "weight") or 0, item.weight),
        nature=nature if nature is Nature.NEEDS_OWNER else None,
        ended=is_asked,
        last_word=last.day,
        news=last.news if is_asked or not last.ended else "",
        grounds=_grounds(verdicts, lines),
    )
    return replace(item, verdict=verdict)


def _found(item: Item, verdicts: list[MatterVerdict], lines: CurrentLines) -> Item:
    last, type_ = verdicts[-1], _latest(verdicts, "type")
    is_alive, by_rules = _is_alive(verdicts), max(item.weight, 1)
    verdict = Verdict(
        title=_latest(verdicts, "title") or "",
        weight=0 if last.weight == 0 else _latest([each for each in verdicts if each.weight], "weight") or by_rules,
        nature=type_ and _NATURES.get(type_, Nature.TASK),
        same_as=last.same_as,
        ended=last.ended,
        last_word=last.day if is_alive else None,
        grounds=_grounds(verdicts, lines),
        news=last.news if is_alive else "",
        found_by_review=is_only_in_reviews(item),
    )
    if not is_alive or item.status.is_closed:
        return replace(item, verdict=verdict)
    item = replace(
        item,
        verdict=verdict,
        last_mentioned=max(item.last_mentioned, last.day),
        routine=False,
        seems_done=item.seems_done if item.seems_done and item.seems_done.written > last.day else None,
    )
    if type_ == "wait":
        item = replace(item, kind=Kind.WAITING, since=item.since or verdicts[0].day)
        item = replace(item, who=who, on_owner=False) if (who := _latest(verdicts, "who")) else item
    elif type_ and type_ != "needs-owner" and item.kind is Kind.WAITING:
        item = replace(item, kind=Kind.TODO, who=None, on_owner=False)
    dating = next((each for each in reversed(verdicts) if each.due), None)
    if dating is None or _is_redated(item, dating.day):
        return item
    due_time = dating.due_time or (item.due_time if item.due == dating.due else None)
    return replace(item, due=dating.due, due_time=due_time, soft=False)


def _is_redated(item: Item, day: date) -> bool:
    """Return whether the notes have given the item another date since a verdict of this day."""
    is_written_later = item.dated_by is not None and not item.soft and item.dated_by.written > day
    return is_written_later or (item.moved_on is not None and item.moved_on >= day)


def _passed_over(item: Item, reviewed: ReviewedLines) -> Item:
    """Give weight 0 to a found item whose line a review has read without naming it."""
    home = item.home
    if item.is_kept or item.status.is_closed or not (day_of_path(home.path) and reviewed.holds(home.path, home.raw)):
        return item
    return replace(item, verdict=Verdict(weight=0, grounds=(f"{home.path}:{home.line} {home.raw.strip()}",)))


def _item_of(verdicts: list[MatterVerdict], lines: CurrentLines) -> Item:
    """Return the item for a matter that only reviews have found."""
    text = _latest(verdicts, "title") or lines.text(verdicts[0].cited[0]).strip(" -*#")
    mentions = tuple(
        Mention(
            path=verdict.cited[0].path,
            line=verdict.cited[0].line,
            raw=lines.text(verdict.cited[0]),
            text=text,
            written=verdict.day,
            dated=True,
            section=verdict.section,
            reasons=("a review read it so",),
        )
        for verdict in [each for each in verdicts if _is_alive([each])] or verdicts[:1]
    )
    item = Item(
        id=verdicts[0].id,
        kind=Kind.TODO,
        status=Status.OPEN,
        text=text,
        who=None,
        since=verdicts[0].day,
        due=None,
        due_time=None,
        soft=False,
        home=mentions[-1],
        dated_by=None,
        mentions=mentions,
        last_mentioned=mentions[-1].written,
        ages=True,
        verdict=Verdict(found_by_review=True),
    )
    return _found(item, verdicts, lines)


def is_only_in_reviews(item: Item) -> bool:
    """Return whether the rules see no such item. Finishing or moving it is then recorded by a mark in the state."""
    return item.verdict is not None and item.verdict.found_by_review


def due_mark_id(item: Item, at: time | None) -> str:
    """Return the id for the `due` mark that moves such an item. A mark holds only a day, so the id holds the time."""
    return f"{item.id} {at}" if at else item.id


def _with_owners_marks(ctx: Context, items: list[Item]) -> list[Item]:
    """Return the items that only a review found, moved and closed as the owner has asked."""
    if not items:
        return []
    history, by_id = History(ctx.state), {item.id: item for item in items}
    for mark_id, day in history.moves():
        id_, _, at = mark_id.partition(" ")
        if item := by_id.get(id_):
            due_time = time.fromisoformat(at) if at else item.due_time
            postponed = item.postponed + (item.due is not None and day > item.due)
            by_id[id_] = replace(item, due=day, due_time=due_time, postponed=postponed)
    for mark in (Mark.DONE, Mark.DROPPED):
        for id_, days in history.marks(mark).items():
            if item := by_id.get(id_):
                home = replace(item.home, mark=mark)
                mentions = (*item.mentions[:-1], home)
                by_id[id_] = replace(item, status=Status(mark), closed_on=days[-1], home=home, mentions=mentions)
    return list(by_id.values())
