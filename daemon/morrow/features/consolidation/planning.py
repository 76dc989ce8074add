"""Gathers the steps, groups like ones into changes, and tries each on a draft to show its diff."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from datetime import date

from morrow.errors import MorrowError
from morrow.features.changes import Draft
from morrow.features.consolidation.answer_state import answered
from morrow.features.consolidation.archive import Archiver
from morrow.features.consolidation.corrections import correction_steps
from morrow.features.consolidation.findings import PromotionFilter
from morrow.features.consolidation.inputs import Destinations, PlanInputs
from morrow.features.consolidation.projects import project_steps
from morrow.features.consolidation.promotions import Promotions
from morrow.features.consolidation.proposal import Entry, Proposal, ProposedChange, Step, Topic, id_of
from morrow.features.consolidation.tracking import finished_steps, stale_steps, tracking_steps
from morrow.features.consolidation.writing import stamped
from morrow.features.context import Context
from morrow.model import NoteKind
from morrow.notes.edits.change import Edit
from morrow.store.snapshot import Snapshot
from morrow.wording import shorten

MOST_ENTRIES = 40  # in one change; the rest come when these are answered
_NAMED_IN_SUMMARY = 3


@dataclass
class Plan:
    inputs: PlanInputs
    destinations: Destinations
    draft: Draft  # with every change so far
    changes: list[ProposedChange] = field(default_factory=list)
    steps: dict[str, list[Step]] = field(default_factory=dict)  # by the id of their change
    is_cut_short: bool = False

    @property
    def memory_chars(self) -> int:
        return len(self.draft[self.destinations.memory].text)

    @property
    def proposal(self) -> Proposal:
        inputs, budget = self.inputs, self.destinations.budget
        days = (
            note.day for note in inputs.draft.snapshot.notes_of(NoteKind.DAILY) if note.day and note.day < inputs.since
        )
        earlier = None if inputs.answered.days else min(days, default=None)
        staying = Archiver(inputs, self.destinations).staying(self.draft)
        return Proposal(inputs.since, tuple(self.changes), self.memory_chars, budget, earlier, staying)

    def add(self, steps: Iterable[Step]) -> None:
        """Add one change, made of those steps that change something."""
        before, made = self._texts(), list[Step]()
        for step in steps:
            if len(made) == MOST_ENTRIES:
                self.is_cut_short = True
                break
            if self._takes(step):
                made.append(step)
        if not made:
            return
        stamp(self.draft)
        edits = [
            Edit(edit.path, before.get(edit.path, edit.before), edit.after) for edit in self.draft.change("").edits
        ]
        edits = [edit for edit in edits if edit.before != edit.after]
        edits.sort(key=lambda edit: not edit.path.startswith(made[0].path))
        entries = tuple(Entry(step.id, step.text, step.rewordable, step.sources) for step in made)
        change_id = made[0].id if len(made) == 1 else id_of([step.key for step in made])
        self.steps[change_id] = made
        summary = self._summary(made)
        self.changes.append(ProposedChange(change_id, made[0].topic, edits[0].path, summary, entries, tuple(edits)))

    def _texts(self) -> dict[str, str | None]:
        return {edit.path: edit.after for edit in self.draft.change("").edits}

    def _takes(self, step: Step) -> bool:
        paths = [step.path, *[self.destinations.archive] * (step.topic is Topic.FINISHED)]
        paths += [self.destinations.corrected] * (step.topic is Topic.CORRECTIONS)
        paths += [self.draft.style.daily_path(self.draft.today)] if step.item else []
        if not all(map(self.destinations.can_edit, paths)):
            return False
        before = self._texts()
        try:
            step.write(self.draft)
        except MorrowError:
            return False  # there is no safe way to write it, so it is not offered
        return self._texts() != before

    def _summary(self, steps: list[Step]) -> str:
        say, first = self.draft.say, steps[0]
        named = [shorten(step.text.partition(" | ")[0], 60) for step in steps[:_NAMED_IN_SUMMARY]]
        what = say("consolidation.between").join([*named, *["…"] * (len(steps) > _NAMED_IN_SUMMARY)])
        return say(f"consolidation.{first.topic}", count=len(steps), what=what)


def stamp(draft: Draft) -> None:
    """Move the "last updated" line to today, if the draft changes MEMORY.md."""
    path, ctx = draft.memory_path, draft.ctx
    if any(edit.path == path for edit in draft.change("").edits):
        draft[path] = stamped(draft[path], draft.today, ctx.vocabulary)


def propose(ctx: Context, snapshot: Snapshot, since: date | None = None) -> Proposal:
    """Return the proposal. It asks about stale and finished items only if the snapshot has `everything`."""
    return plan(ctx, snapshot, since).proposal


def plan(ctx: Context, snapshot: Snapshot, since: date | None = None) -> Plan:
    notes, filters, answers = Draft(ctx, snapshot), PromotionFilter(ctx.vocabulary), answered(ctx, snapshot.today)
    destinations = Destinations(notes, filters)
    inputs = PlanInputs(notes, since or answers.unread_from, answers, filters, destinations.remembered)
    planned = _plan(inputs, destinations)
    before, added = len(notes[destinations.memory].text), Archiver(inputs, destinations).added(planned.draft)
    # New entries go beside MEMORY.md if they alone keep it over its budget, or would make such a file grow.
    if planned.memory_chars > destinations.budget and (
        planned.memory_chars > before or planned.memory_chars - added <= destinations.budget
    ):
        return _plan(inputs, Destinations(notes, filters, is_full=True))
    return planned


def _plan(inputs: PlanInputs, destinations: Destinations) -> Plan:
    planned = Plan(inputs, destinations, Draft(inputs.draft.ctx, inputs.draft.snapshot))
    promotions = Promotions(inputs, destinations)
    promoted = list(promotions.steps())
    # A line that corrects MEMORY.md needs no entry of its own there, now or once the correction is answered.
    corrections = [
        replace(step, also=tuple(it.key for it in promoted if str(it.sources[0]) in map(str, step.sources)))
        for step in correction_steps(inputs, destinations)
    ]
    used = {key for step in corrections for key in step.also}
    steps = [*corrections, *(it for it in promoted if it.key not in used), *project_steps(inputs)]
    steps += [
        *tracking_steps(inputs, destinations, promotions.reviewed),
        *finished_steps(inputs, destinations),
        *stale_steps(inputs),
    ]
    for group in _grouped(step for step in steps if step.key not in inputs.answered):
        planned.add(group)
    for step in Archiver(inputs, destinations).steps(planned.draft):
        planned.add([step])
    return planned


def _grouped(steps: Iterable[Step]) -> Iterator[Iterable[Step]]:
    groups = defaultdict[tuple[int, str], dict[str, Step]](dict)
    for step in steps:
        place = step.path if step.topic in (Topic.PROJECT, Topic.CLOSING) else ""
        groups[list(Topic).index(step.topic), place].setdefault(step.key, step)
    return (groups[name].values() for name in sorted(groups))
