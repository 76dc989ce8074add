"""Carries out the owner's answer to a proposal. It is planned again on the notes as they are, and is one `undo`."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import date

from morrow.errors import MorrowError
from morrow.features.changes import Draft, Outcome, apply_plan
from morrow.features.consolidation.answer_state import forget_prepared, progress_mark, remember_wording
from morrow.features.consolidation.findings import Finding, FindingKind
from morrow.features.consolidation.planning import Plan, plan, stamp
from morrow.features.consolidation.proposal import Proposal, Step, Topic
from morrow.features.consolidation.tracking import keep_track
from morrow.features.context import Context
from morrow.features.refresh import refresh
from morrow.masking import HIDDEN, mask
from morrow.notes.dates import Toward, find_dates
from morrow.notes.edits.change import Change, ItemMark
from morrow.notes.text.folding import fold
from morrow.translation import tr

ALL = "all"  # in place of an id: whatever has no other answer
LONGEST_WORDING = 2000


@dataclass(frozen=True)
class Answers:
    """The ids of changes or of their entries, by answer. An entry's own answer counts before its change's."""

    apply: Collection[str] = ()
    reject: Collection[str] = ()
    keep: Collection[str] = ()  # stale items, to go into Tracking
    leave: Collection[Topic] = ()  # these stay unanswered, and do not hold up the next period


def read_since(ctx: Context, text: str | None) -> date | None:
    if text is None:
        return None
    today = ctx.clock.now().date()
    found = find_dates(fold(text.strip()), ctx.vocabulary)
    day = found[0].resolve(today, Toward.PAST) if len(found) == 1 else None
    if day is None or day > today or day.year < 1900:
        raise MorrowError(tr("{text!r} is not a day that has been. Try 2026-05-01, May 1 or 5月1日.", text=text))
    return day


def read_proposal(ctx: Context, since: date | None = None) -> Proposal:
    snapshot = refresh(ctx, everything=True)
    planned = plan(ctx, snapshot, since)
    if not planned.changes and snapshot.recorded and _covers_the_period(planned):
        forget_prepared(ctx)
    return planned.proposal


def reword(ctx: Context, entry: str, wording: str, since: date | None = None) -> Proposal:
    """Give an entry new words, which the proposal shows until it is answered. No note changes."""
    snapshot = refresh(ctx, everything=True)
    steps = _named(plan(ctx, snapshot, since), entry)
    if len(steps) > 1:
        raise MorrowError(
            tr(
                "{entry} has several entries. Reword one of them: {ids}.",
                entry=entry,
                ids=", ".join(step.id for step in steps),
            )
        )
    if not steps[0].rewordable:
        raise MorrowError(tr("{entry} moves or marks lines as they are, so it has no words to change.", entry=entry))
    if len(wording) > LONGEST_WORDING:
        raise MorrowError(
            tr("An entry may have {most:,} characters at most. Put the details in a note.", most=LONGEST_WORDING)
        )
    if not any(map(str.isalnum, Finding(FindingKind.DECISION, "", snapshot.today, ()).reworded(wording).text)):
        raise MorrowError(tr("The new wording says nothing. To leave the entry out, reject it."))
    if HIDDEN in mask(wording):
        raise MorrowError(tr("The new wording holds a secret, and memory is no place for one. Leave it out."))
    remember_wording(ctx, steps[0].key, wording.strip())
    reworded = plan(ctx, snapshot, since)
    if not any(step.key == steps[0].key for group in reworded.steps.values() for step in group):
        remember_wording(ctx, steps[0].key, steps[0].text)
        raise MorrowError(
            tr("{entry} would not read as an item in those words, so it keeps its own. Try others.", entry=entry)
        )
    return reworded.proposal


def answer(ctx: Context, answers: Answers, since: date | None = None) -> Outcome:
    """Carry out the answers. What has no answer is proposed again. What has one never is."""

    def plan_change(draft: Draft) -> Change:
        planned = plan(ctx, draft.snapshot, since)
        verdicts = _verdicts(planned, answers)
        steps = [step for group in planned.steps.values() for step in group if step.topic not in answers.leave]
        verdicts = {step.key: verdicts[step.key] for step in steps if step.key in verdicts}
        if not steps:
            return _nothing_left(planned, draft)
        for step in steps:
            if verdict := verdicts.get(step.key):
                _carry_out(step, verdict, planned, draft)
        is_complete = len(verdicts) == len(steps) and _covers_the_period(planned)
        draft.marks.append(progress_mark(is_complete, planned.inputs.answered.unread_from, draft.today))
        return draft.change(_summary(draft, [step for step in steps if step.key in verdicts], verdicts))

    outcome = apply_plan(ctx, plan_change)
    memory, budget = outcome.snapshot.memory, ctx.settings.memory_chars
    if memory and memory.chars > budget:
        return replace(outcome, remark=outcome.snapshot.say("consolidation.over", chars=memory.chars, budget=budget))
    return outcome


def _summary(draft: Draft, steps: list[Step], verdicts: dict[str, str]) -> str:
    counts = Counter((step.item is not None, verdicts[step.key]) for step in steps)
    line = draft.say("consolidation.answered", applied=counts[False, "apply"], rejected=counts[False, "reject"])
    stale = [
        draft.say(f"consolidation.stale_{verdict}", count=counts[True, verdict])
        for verdict in ("apply", "keep", "reject")
        if counts[True, verdict]
    ]
    return draft.say("consolidation.between").join([line, *stale])


def _nothing_left(planned: Plan, draft: Draft) -> Change:
    """Return a change without edits, which leaves `undo` with the last real one."""
    forget_prepared(draft.ctx)
    return draft.change(draft.say("consolidation.nothing", day=planned.inputs.since))


def _covers_the_period(planned: Plan) -> bool:
    return planned.inputs.since <= planned.inputs.answered.unread_from and not planned.is_cut_short


def _carry_out(step: Step, verdict: str, planned: Plan, draft: Draft) -> None:
    if verdict == "apply":
        step.write(draft)
    elif verdict == "keep" and step.item:
        keep_track(planned.destinations.of(Topic.TRACKING), step.item, draft)
    stamp(draft)
    keys = [step.key, *step.also]
    if step.topic in (Topic.ARCHIVE, Topic.REFERENCE) and verdict == "reject":
        keys.append(Topic.ARCHIVE)  # or the next oldest would be offered at once
    draft.marks += [ItemMark(key, "answered", draft.today) for key in dict.fromkeys(keys)]


def _verdicts(planned: Plan, answers: Answers) -> dict[str, str]:
    """Return the answer that each step has, by the step's key."""
    given: dict[str, str] = {}
    for verdict in ("apply", "reject", "keep"):
        for name in (name.strip().lower() for name in getattr(answers, verdict)):
            if given.setdefault(name, verdict) != verdict:
                raise MorrowError(tr("{name} has two answers, so nothing was changed. Give it one.", name=name))
    verdicts: dict[str, str] = {}
    for name in sorted(given, key=lambda name: (name != ALL, name not in planned.steps)):
        steps = [step for group in planned.steps.values() for step in group] if name == ALL else _named(planned, name)
        if given[name] == "keep" and not all(step.item for step in steps):
            raise MorrowError(tr("{name} is not a stale item, so it cannot be kept. Apply or reject it.", name=name))
        # To take everything is not to give anything up: that takes its id.
        spares = (name, given[name]) == (ALL, "apply")
        verdicts |= {step.key: "reject" if spares and step.item else given[name] for step in steps}
    return verdicts


def _named(planned: Plan, name: str) -> list[Step]:
    name = name.strip().lower()
    found = planned.steps.get(name) or [step for group in planned.steps.values() for step in group if step.id == name]
    if not found:
        raise MorrowError(
            tr(
                "The proposal has no change {name!r}, so nothing was changed. It was answered, or the notes "
                "moved on: run `morrow consolidate` to see it as it is now.",
                name=name,
            )
        )
    return found
