"""Proposes decisions, agreements, fixes and lessons for memory."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property, partial

from morrow.features.changes import Draft
from morrow.features.consolidation.extract import as_decision
from morrow.features.consolidation.findings import Finding, FindingKind, Known
from morrow.features.consolidation.inputs import Destinations, PlanInputs, new_note
from morrow.features.consolidation.problems import mended, returning
from morrow.features.consolidation.proposal import Step, Topic, key_of
from morrow.features.consolidation.writing import own_note
from morrow.features.lessons.record import NewLesson, add_lesson
from morrow.model import Kind
from morrow.notes.edits.page import Page
from morrow.notes.headings import bare
from morrow.notes.records.agreements import agreed_in
from morrow.notes.records.decisions import Decision, reverses, same_decision
from morrow.notes.records.lessons import split_triggers
from morrow.notes.records.stance import Stances
from morrow.notes.text.clauses import sentences
from morrow.notes.text.similarity import Gist, Index

_NEAREST = 24  # earlier decisions that a new one is compared with


def _adds_nothing(new: Decision, old: Decision) -> bool:
    """Return whether the new decision has no words of its own.

    In doubt it is offered: a repeat costs less than a loss.
    """
    pairs = ((one, other) for one in new.stances for other in old.stances)
    return any(not one.keeps.bag or one.keeps.share_in(other.keeps) > 2 / 3 for one, other in pairs)


def _undoes(new: Decision, old: Decision) -> bool:
    return not old.superseded_by and reverses(new, old)


@dataclass
class Promotions:
    inputs: PlanInputs
    destinations: Destinations
    reviewed: set[str] = field(default_factory=set)  # items that `steps` gave to an agreement, by id

    def steps(self) -> Iterator[Step]:
        inputs, writer = self.inputs, self.inputs.writer
        yield from self._decisions()
        for finding in map(self._with_review, self._fresh(inputs.of(FindingKind.AGREEMENT), Known.says)):
            yield self._step(Topic.AGREEMENTS, finding, partial(self._add, Topic.AGREEMENTS, writer.add_agreement))
        fixes = sorted(
            [*inputs.of(FindingKind.FIX), *mended(inputs.findings, inputs.filters)], key=lambda finding: finding.day
        )
        for finding in self._fresh(fixes, Known.covers, "fix"):
            yield self._step(Topic.PROBLEMS, finding, partial(self._add, Topic.PROBLEMS, writer.add_fix))
        returned = (it for it in returning(inputs.problems, inputs.filters, writer.say) if it.day >= inputs.since)
        lessons = [*self._fresh(inputs.of(FindingKind.LESSON), Known.covers), *filter(self._has_no_lesson, returned)]
        yield from (self._step(Topic.LESSONS, finding, self._add_lesson) for finding in lessons)

    def _fresh(self, findings: Iterable[Finding], has: Callable[[Known, str], bool], *fields: str) -> Iterator[Finding]:
        """Yield each finding once, and none that memory has."""
        seen = Known((), self.inputs.filters.gists)
        for finding in findings:
            text = " ".join([finding.text, *(finding.fields[name] for name in fields)])
            if not seen.says(finding.text) and not has(self.inputs.known, text):
                yield finding
            seen.add(finding.text)

    def _with_review(self, agreement: Finding) -> Finding:
        """Return the agreement with the day on which its trial period ends, so that this is watched only once."""
        source = agreement.sources[0]
        for item in self.inputs.draft.snapshot.live_items:
            if item.kind is Kind.WATCH and item.due and (item.home.path, item.home.line) == (source.path, source.line):
                self.reviewed.add(item.id)
                # Without its "agreed with", the copy would read as a second thing to watch.
                said = (bare(it) for it in sentences(source.text) if agreement.text in it)
                text = next((it for it in said if agreed_in(it, self.inputs.filters.vocabulary)), agreement.text)
                return replace(agreement, text=text, review=agreement.review or item.due)
        return agreement

    def _has_no_lesson(self, problem: Finding) -> bool:
        """Return whether the lessons lack this problem. That it is a known problem is not enough."""
        draft = self.inputs.draft
        own = self.destinations.of(Topic.LESSONS)
        paths = [path for path in self.inputs.memory_paths if path.startswith(own)]
        return not Known((draft[path].outline for path in paths), self.inputs.filters.gists).covers(problem.text)

    def _key(self, topic: Topic, finding: Finding) -> str:
        return key_of(str(topic), self.inputs.filters.gists(finding.text).units)

    def _step(self, topic: Topic, found: Finding, write: Callable[[Finding, Draft], None], key: str = "") -> Step:
        plain_key = self._key(topic, found)
        finding = self.inputs.as_worded(key or plain_key, found)
        text, home = finding.wording(self.inputs.writer.say), self.destinations.of(topic)
        return Step(topic, key or plain_key, home, text, finding.sources, partial(write, finding), True, (plain_key,))

    def _add(self, topic: Topic, add: Callable[[Page, Finding], Page], finding: Finding, draft: Draft) -> None:
        home = self.destinations.of(topic)
        draft[home] = add(self.destinations.page(draft, home), finding)
        self._point_to(draft, topic, home)

    def _point_to(self, draft: Draft, topic: Topic, home: str) -> None:
        """Link to a file that morrow started, since the agent finds it only if MEMORY.md names it."""
        memory, budget = self.destinations.memory, self.destinations.budget
        before = self.destinations.page(draft, memory)
        if (
            home != memory
            and home not in self.destinations.links
            and home not in before.text
            and self.destinations.can_edit(memory)
        ):
            line = draft.say("consolidation.pointer", title=draft.say(f"consolidation.{topic}_heading"), path=home)
            after = self.inputs.writer.add_to_list(before, "elsewhere", line)
            draft[memory] = draft[memory] if self.destinations.is_full and len(after.text) > budget else after

    @cached_property
    def _stances(self) -> Stances:
        return Stances(self.inputs.filters.vocabulary)

    @cached_property
    def _given_up(self) -> list[tuple[date, Gist]]:
        """Return what the period's notes give up in passing. A decision that does so supersedes the earlier one."""
        inputs, found = self.inputs, []
        stated = {
            (it.sources[0].path, it.sources[0].line) for it in inputs.of(FindingKind.DECISION, FindingKind.CHANGE)
        }
        for note in inputs.notes_between(inputs.since, inputs.draft.today):
            for block in inputs.draft[note.path].outline.blocks:
                if (
                    note.day
                    and (note.path, block.line) not in stated
                    and inputs.filters.says(block.plain, "records.stops")
                ):
                    found.append((note.day, self._stances(block.plain).stops))
        return [(day, gist) for day, gist in found if gist.weight >= 2]

    def _turns(self, finding: Finding) -> bool:
        """Return whether it may reverse a line that has most of its words."""
        filters = self.inputs.filters
        return filters.says(finding.text, "records.changes", "records.resumes", "records.bans", "resolves")

    def _is_overtaken(self, finding: Finding) -> bool:
        stance = self._stances(finding.text)
        return any(
            day > finding.day and gist.bag <= stance.keeps.bag - stance.stops.bag for day, gist in self._given_up
        )

    def _decisions(self) -> Iterator[Step]:
        inputs, found = self.inputs, self.inputs.of(FindingKind.DECISION, FindingKind.CHANGE)
        paths = [path for path in inputs.memory_paths if found and not self.destinations.is_profile(path)]
        standing, index = list[Decision](), Index[int]()

        def stand(decision: Decision) -> None:
            index.add(inputs.filters.gists(f"{decision.title} {decision.text}"), len(standing))
            standing.append(decision)

        def nearest(new: Decision) -> dict[int, Decision]:
            return {
                at: standing[at] for at in index.candidates(inputs.filters.gists(f"{new.title} {new.text}"), _NEAREST)
            }

        for decision in (it for path in paths for it in inputs.writer.decisions(path, inputs.draft[path])):
            stand(decision)
        lessons = Known((), inputs.filters.gists)
        for lesson in inputs.of(FindingKind.LESSON):
            lessons.add(lesson.text)
        for finding in (it for it in found if not lessons.says(it.text) and not self._is_overtaken(it)):
            new = as_decision(finding, self._stances)
            near = nearest(new)
            undone = [old for old in near.values() if _undoes(new, old)]
            # The same words again are news only if they were overruled in between.
            same = [old for old in near.values() if same_decision(new, old) and _adds_nothing(new, old)]
            is_repeat = any(not undone or (old.day and old.day >= finding.day) for old in same)
            if is_repeat or (not undone and (finding.kind is FindingKind.CHANGE or inputs.known.says(finding.text))):
                continue
            if not (undone or self._turns(finding)) and inputs.known.covers(finding.text):
                continue
            key = self._key(Topic.DECISIONS, finding)
            key = key_of(key, finding.day) if undone else key
            if key in inputs.answered.wordings:
                new = as_decision(inputs.as_worded(key, finding), self._stances)
                near |= nearest(new)
                undone = [old for old in near.values() if old in undone or _undoes(new, old)]
            for at, old in near.items():
                standing[at] = replace(old, superseded_by=new.title) if old in undone else old
            stand(new)
            yield self._step(Topic.DECISIONS, finding, partial(self._add_decision, undone), key)

    def _add_decision(self, undone: list[Decision], finding: Finding, draft: Draft) -> None:
        writer, home = self.inputs.writer, self.destinations.of(Topic.DECISIONS)
        places = [old.path for old in undone if old.path in self.inputs.memory_paths]
        for path in dict.fromkeys([*places, *[home] * (bool(undone) and not home.endswith("/"))]):
            for old in reversed(writer.decisions(path, draft[path]) if self.destinations.can_edit(path) else []):
                if not old.superseded_by and any(old.day == it.day and same_decision(old, it) for it in undone):
                    draft[path] = writer.supersede(draft[path], old, finding)
        if home.endswith("/"):
            draft[new_note(draft, home, finding.day, finding.text)] = writer.decision_note(finding)
        else:
            self._add(Topic.DECISIONS, writer.add_decision, finding, draft)

    def _add_lesson(self, finding: Finding, draft: Draft) -> None:
        destinations, say, fields = self.destinations, draft.say, finding.fields
        home = destinations.of(Topic.LESSONS)
        if home.endswith("/"):
            lines = [say("consolidation.date_label") + str(finding.day), say("recall.lesson_label") + finding.text]
            note = own_note(finding, [*lines, *finding.labelled(say, "situation", "triggers", "advice")])
            draft[new_note(draft, home, finding.day, finding.text)] = note
            return
        new = NewLesson(
            title=finding.text,
            day=finding.day,
            situation=fields.get("situation", ""),
            triggers=split_triggers(fields.get("triggers", "")),
            advice=fields.get("advice", ""),
        )
        draft[home] = add_lesson(draft[home], new, say)
        if destinations.is_index or destinations.is_full:
            self._point_to(draft, Topic.LESSONS, home)
        elif destinations.can_edit(destinations.memory):
            draft[destinations.memory] = self.inputs.writer.add_lesson_summary(
                destinations.page(draft, destinations.memory), finding
            )
