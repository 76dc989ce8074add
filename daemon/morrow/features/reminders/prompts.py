"""What the morning and weekly notifications say, and the wording that all notifications share.

Each has two texts. The one for a chat names no command, since a phone cannot run it, and ends with how to answer.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import timedelta
from typing import NamedTuple

from morrow.features.answers.showing import leading_ids
from morrow.features.consolidation.weekly import prepare_weekly
from morrow.features.context import Context
from morrow.features.digest.choice import Section
from morrow.features.footer import lines_of
from morrow.features.publishing import current_digest
from morrow.features.refresh import refresh
from morrow.features.reminders.daemon_errors import UNDELIVERED
from morrow.model import NoteKind
from morrow.store.facts import Fact
from morrow.store.outbox import Button
from morrow.store.snapshot import Snapshot
from morrow.wording import Wording

_UPKEEP_TOLD = Fact("upkeep told", str)
_COMMAND = re.compile(
    r" ?[(（][^()（）]*morrow [a-z][^()（）]*[)）]"  # a remark in brackets
    r"|[:：;；，] ?[^:：;；，`]{0,12}`?morrow [a-z][^:：;；，.。]*(?=[.。]?$)"  # a last clause
)


class Words(NamedTuple):
    """The part of a `Notice` that its job words."""

    title: str
    body: str
    chat: str
    buttons: tuple[Button, ...] = ()
    numbers: tuple[tuple[int, str], ...] = ()


def word_morning(ctx: Context, snapshot: Snapshot) -> Words | None:
    """Return the digest as a notification, or None if it has no news. It carries the upkeep only when that is new."""
    problems = [problem for problem in snapshot.problems if problem.code != UNDELIVERED]  # untrue once this is read
    digest, say = current_digest(ctx, replace(snapshot, problems=problems)), snapshot.say
    if not digest.has_news:
        return None
    upkeep = re.sub(r"[\d,]+", "", digest.upkeep)  # a count that has moved is no news
    is_new = upkeep not in (_UPKEEP_TOLD.get(ctx.state) or "")
    _UPKEEP_TOLD.set(ctx.state, upkeep)
    lines = [*digest.body.splitlines(), *([digest.upkeep] if is_new else [])]
    leading = leading_ids(digest)
    asked = sorted(line.number for line in digest.lines if line.matter.section is Section.SEEMS_DONE)
    told = sorted(leading.keys() - asked)
    hints = [how_to_answer(told, say)] if told else []
    hints += [say("reminders.answer_question", number=asked[0])] if asked else []
    ending = say("reminders.between_hints").join(hints) or say("reminders.chat_problems")
    return Words(digest.title, "\n".join(lines), for_chat(lines, ending), numbers=tuple(leading.items()))


def word_weekly(ctx: Context, snapshot: Snapshot) -> Words:
    """Prepare the week's proposal, and return the notification that tells of it and of the state of the notes."""
    proposal = lines_of([prepare_weekly], ctx, snapshot)
    snapshot, budget = refresh(ctx), ctx.settings.memory_chars
    say, week = snapshot.say, {snapshot.today - timedelta(days=back) for back in range(7)}
    logged = {note.day for note in snapshot.notes_of(NoteKind.DAILY)} & week
    lines = [say("reminders.dailies", count=len(logged))]
    if snapshot.stale_count:
        lines.append(say("reminders.stale", count=snapshot.stale_count))
    if memory := snapshot.memory:
        size = "reminders.memory_over" if memory.chars > budget else "reminders.memory_within"
        lines.append(say(size, path=memory.path, chars=memory.chars, budget=budget))
    return Words(
        title=say("reminders.weekly"),
        body="\n".join([*lines, *proposal, say("reminders.report")]),
        chat=for_chat([*lines, *proposal], say("reminders.chat_weekly")),
        buttons=(Button("open-report", "", say("reminders.open_report")),),
    )


def for_chat(lines: Iterable[str], ending: str) -> str:
    """Return the lines without morrow's pointers to commands, and then the ending. An item's line stays as it is."""
    return "\n".join([*(line if re.match(r"\[\d+\] ", line) else _COMMAND.sub("", line) for line in lines), ending])


def how_to_answer(numbers: Sequence[int], say: Wording) -> str:
    """Return the last line of a chat message, with an example in numbers that the message has."""
    return say("reminders.answer_many" if len(numbers) > 2 else "reminders.answer_one", numbers=numbers)


def first_of(lines: list[str], most: int, say: Wording) -> list[str]:
    """Return the first lines, and a count of the others."""
    return [*lines[:most], say("reminders.more", count=len(lines) - most)] if len(lines) > most else lines
