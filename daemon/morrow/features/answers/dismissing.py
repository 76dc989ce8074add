"""Dismissing items and keeping them. Neither changes a note, and `undo` takes both back."""

import re
import shlex
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from morrow.errors import MorrowError
from morrow.features.agenda import every_item, find_item, item_json, path_of_note
from morrow.features.changes import Draft, Outcome, apply_plan
from morrow.features.context import Context
from morrow.features.editing.items import act_on, name_of
from morrow.features.refresh import refresh
from morrow.model import Item, NoteKind, Status
from morrow.notes.dates import Form, Toward, find_dates, parse_when
from morrow.notes.edits.change import ItemMark
from morrow.notes.headings import read_title
from morrow.notes.paths import day_of_path
from morrow.notes.text.folding import fold
from morrow.store.answers import (
    Answers,
    Rule,
    Scope,
    file_rule,
    heading_name,
    heading_rule,
    latest_day,
    rules_that_fit,
    words_rule,
)
from morrow.store.snapshot import Snapshot
from morrow.translation import tr
from morrow.wording import shorten

DISMISSALS_BEFORE_AN_OFFER = 3


class Dismissed(NamedTuple):
    items: list[Item]
    rules: list[Rule]  # the headings and files whose later lines are dismissed too

    def as_json(self) -> dict[str, object]:
        return {"items": [*map(item_json, self.items)], "rules": [rule._asdict() for rule in self.rules]}


class Offer(NamedTuple):
    """A heading or file that keeps giving wrong items, and could be dismissed whole."""

    scope: Scope
    name: str
    wrong_lines: int
    item: Item


def dismiss(
    ctx: Context,
    items: Sequence[str] = (),
    *,
    section: str | None = None,
    file: str | None = None,
    before: str | None = None,
    lift: str | None = None,
) -> Outcome:
    """Dismiss the items, an item's section, a note's items or those found before a day; or lift such a rule."""
    if sum(map(bool, [items, section, file, before, lift])) != 1:
        raise MorrowError(
            tr("Say what to dismiss: some items, or one section, or one file, or one day. Give just one.")
        )
    if items:
        outcome = act_on(ctx, items, plan_dismiss)
        for offer in offers_after(ctx, outcome):
            values = offer._asdict() | {"path": shlex.quote(offer.item.home.path)}
            outcome = outcome.remarking(outcome.snapshot.say(f"answers.offer_{offer.scope}", **values))
        return outcome

    def plan(draft: Draft) -> str:
        if section:
            return plan_dismiss_section(draft, find_item(draft.snapshot, section))
        if file:
            if (path := path_of_note(ctx, file, draft.snapshot.notes)) is None:
                raise MorrowError(
                    tr("morrow reads no note called {file}. Give its path, as `morrow agenda` shows it.", file=file)
                )
            return plan_dismiss_file(draft, path)
        return _plan_dismiss_before(draft, _past_day(ctx, before)) if before else _plan_lift(draft, lift or "")

    return apply_plan(ctx, lambda draft: draft.change(plan(draft)))


def keep(ctx: Context, items: Sequence[str]) -> Outcome:
    """Treat the items as if they stood on a list, also if they were dismissed or stale."""
    return act_on(ctx, items, plan_keep)


def list_dismissed(ctx: Context) -> Dismissed:
    """Return the open items that are dismissed, and the rules about headings and files."""
    items = refresh(ctx, everything=True).dismissed
    return Dismissed(items, [rule for rule in Answers(ctx.state).rules if rule.scope is not Scope.WORDS])


def plan_keep(draft: Draft, item: Item) -> str:
    """Keep an item, and return the summary. Its words no longer dismiss a later line either."""
    rules = Answers(draft.ctx.state).rules
    lifted = {rule for mention in item.mentions if (rule := words_rule(mention)) in rules}
    draft.marks += [ItemMark(item.id, "keep", draft.today), *(ItemMark(str(r), "lift", draft.today) for r in lifted)]
    draft.marks += [ItemMark(item.id, "reopen", draft.today)] if item.seems_done else []  # so it is not done
    draft.marks += [ItemMark(item.id, "snooze", draft.today)] if item.status is Status.SNOOZED else []
    return draft.say("answers.kept", text=name_of(item))


def plan_dismiss(draft: Draft, item: Item) -> str:
    """Dismiss an item and the same line in later notes, and return the summary."""
    draft.marks += [_dismissal(item, draft.today), ItemMark(str(words_rule(item.home)), "rule", draft.today)]
    return draft.say("answers.dismissed", text=name_of(item))


def stands_alone(step: Item, named: Item) -> bool:
    """Return whether a step of a digest's line has a deadline of its own, which no answer to that line may hide."""
    twins = {(item.id, item.verdict.same_as) for item in (step, named) if item.verdict}
    is_twin = step.due == named.due and not twins.isdisjoint({(step.id, named.id), (named.id, step.id)})
    return step.hard_due is not None and not is_twin


def plan_set_aside(draft: Draft, items: Iterable[Item]) -> None:
    """Dismiss items that the owner has not looked at, each until a note mentions it again."""
    draft.marks += [ItemMark(item.id, "dismiss-old", latest_day(item)) for item in items]


def plan_dismiss_section(draft: Draft, item: Item) -> str:
    """Dismiss what stands under the item's heading, and return the summary."""
    path, headings = item.home.path, item.home.section
    if not headings:
        raise MorrowError(draft.say("answers.no_heading", text=name_of(item)))

    def is_neighbour(other: Item) -> bool:
        return other.home.path == path and other.home.section[: len(headings)] == headings

    rule = _section_rule(draft.ctx, draft.snapshot, item)
    count = _plan_dismiss_all(draft, is_neighbour, rule)
    summary = draft.say("answers.section_dismissed", count=count, name=shorten(headings[-1], 60))
    return draft.say("answers.also_later", summary=summary) if rule else summary


def plan_dismiss_file(draft: Draft, path: str) -> str:
    """Dismiss the items of a note, and return the summary."""
    rule = _file_rule(draft.snapshot, path)
    count = _plan_dismiss_all(draft, lambda item: item.home.path == path, rule)
    if not (count or rule):
        raise MorrowError(tr("{path} has no open items, so nothing was changed.", path=path))
    summary = draft.say("answers.file_dismissed", count=count, name=rule.value if rule else path)
    return draft.say("answers.also_later", summary=summary) if rule else summary


def offers_after(ctx: Context, outcome: Outcome) -> list[Offer]:
    """Return the headings and files under which this change has dismissed a third line, or a later one."""
    just_now = {mark.id for mark in outcome.change.marks if mark.mark in ("dismiss", "dismiss-listed")}
    if not just_now:
        return []
    snapshot, standing = refresh(ctx, everything=True), Answers(ctx.state).rules
    offers: dict[Rule, Offer] = {}
    tally = _Tally(ctx, snapshot)
    for item in (item for item in snapshot.dismissed if item.id in just_now):
        if not any(rule in standing for rule in rules_that_fit(item) if rule.scope is not Scope.WORDS):
            rules = [_section_rule(ctx, snapshot, item), _file_rule(snapshot, item.home.path)]
            if rule := next((rule for rule in rules if rule and tally.is_noisy(rule, item)), None):
                name = shorten(item.home.section[-1], 60) if rule.scope is Scope.HEADING else item.home.path
                offers[rule] = Offer(rule.scope, name, tally.wrong_lines(rule), item)
    return list(offers.values())


class _Tally:
    """Counts, for each heading and file, the lines that were dismissed one by one and the notes in which it recurs."""

    def __init__(self, ctx: Context, snapshot: Snapshot) -> None:
        standing = Answers(ctx.state).rules
        self._lines, self._notes = defaultdict[Rule, set[Rule]](set), defaultdict[Rule, set[str]](set)
        for item in every_item(snapshot):
            for rule in rules_that_fit(item):
                self._notes[rule].add(item.home.path)
                if item.dismissed and (words := words_rule(item.home)) in standing:
                    self._lines[rule].add(words)

    def wrong_lines(self, rule: Rule) -> int:
        return len(self._lines[rule])

    def is_noisy(self, rule: Rule, item: Item) -> bool:
        """Return whether it has given several wrong lines, and is likely to give more."""
        recurs = len(self._notes[rule]) > 1 or day_of_path(item.home.path) is None
        return recurs and self.wrong_lines(rule) >= DISMISSALS_BEFORE_AN_OFFER


def _section_rule(ctx: Context, snapshot: Snapshot, item: Item) -> Rule | None:
    """Return the rule that dismisses later lines under the item's heading, or None if that would hide too much.

    It begins at the innermost heading that names a subject. A plain "To do" gets one only once it has proved noisy.
    """
    path, headings = item.home.path, item.home.section
    title = re.match(r"\s*# (.*)", ctx.workspace.text(path))
    if title and headings and heading_name(headings[0]) == heading_name(title[1]):
        headings = headings[1:]  # it stands over everything in every such note
    if not (headings and heading_name(headings[-1])) or _is_memory(snapshot, path):
        return None
    for first in reversed(range(len(headings))):
        name = fold(heading_name(headings[first]))
        if name and read_title(name, ctx.vocabulary).names_a_subject and not find_dates(name, ctx.vocabulary):
            return heading_rule(item, headings[first:])
    rule = heading_rule(item, headings[-1:])
    return rule if _Tally(ctx, snapshot).is_noisy(rule, item) else None


def _file_rule(snapshot: Snapshot, path: str) -> Rule | None:
    """Return the rule that dismisses a note's later lines. A daily note gets none, since it would fit every day's."""
    note = snapshot.notes.get(path)
    return file_rule(path) if note and note.kind is not NoteKind.DAILY and not _is_memory(snapshot, path) else None


def _is_memory(snapshot: Snapshot, path: str) -> bool:
    """Return whether `track` writes to this note, whose later lines no rule may therefore hide."""
    return snapshot.memory is not None and snapshot.memory.path == path


def _plan_dismiss_all(draft: Draft, is_meant: Callable[[Item], bool], rule: Rule | None) -> int:
    """Add the rule, dismiss the items that it does not reach, and return how many go. What the owner kept stays."""
    count = 0
    for item in draft.snapshot.items:
        fits = rule is not None and rule in rules_that_fit(item)
        if (fits or is_meant(item)) and not (item.status.is_closed or item.kept_by_owner):
            draft.marks += [] if fits else [_dismissal(item, draft.today)]
            count += 1
    draft.marks += [ItemMark(str(rule), "rule", draft.today)] if rule else []
    return count


def _plan_dismiss_before(draft: Draft, day: date) -> str:
    found = (item for item in draft.snapshot.items if not (item.is_kept or item.status.is_closed))
    old = [item for item in found if latest_day(item) < day]
    plan_set_aside(draft, old)
    return draft.say("answers.old_dismissed", count=len(old), day=day)


def _plan_lift(draft: Draft, name: str) -> str:
    rules = [rule for rule in Answers(draft.ctx.state).rules if rule.scope is not Scope.WORDS]
    wanted = (name, heading_name(name), file_rule(name).value)
    found = [rule for rule in rules if rule.value in wanted]
    found = found or [rule for rule in rules if fold(name.strip()) in fold(rule.value)]
    if len(found) != 1:
        known = "; ".join(rule.value for rule in found or rules) or tr("there are none")
        raise MorrowError(
            tr(
                "{name!r} does not name one dismissed heading or file. Choose from these: {known}.",
                name=name,
                known=known,
            )
        )
    draft.marks.append(ItemMark(str(found[0]), "lift", draft.today))
    return draft.say("answers.lifted", name=found[0].value)


def _dismissal(item: Item, today: date) -> ItemMark:
    is_listed = replace(item, kept_by_owner=False).is_kept
    return ItemMark(item.id, "dismiss-listed" if is_listed else "dismiss", today)


def _past_day(ctx: Context, text: str) -> date:
    """Return the day that the words name, looking back: `mon` is the last Monday, and `30d` is thirty days ago."""
    today, words = ctx.clock.now().date(), fold(text[:200]).strip()
    dates = find_dates(words, ctx.vocabulary)
    whole = [when for when in dates if (when.start, when.end) == (0, len(words)) and when.form is not Form.RECURRING]
    day = whole[0].resolve(today, Toward.PAST) if whole else None
    if words[:1].isdigit() and (ahead := parse_when(f"in {words}", today, ctx.vocabulary)) and not day:
        day = today - (ahead[0] - today)
    if day is None or day > today:
        raise MorrowError(tr("{text!r} is not today or an earlier day. Try today, mon, 30d or 2026-05-20.", text=text))
    return day
