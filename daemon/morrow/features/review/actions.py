"""Asking for a review, and taking its answer."""

from collections import Counter
from dataclasses import dataclass, replace
from datetime import timedelta

from morrow.errors import MorrowError
from morrow.features.context import Context
from morrow.features.refresh import refresh
from morrow.features.refresh.verdicts import followed_matters, verdicts_are_in_force
from morrow.features.review.answer import Answer, AnswerError, read_answer
from morrow.features.review.checks import Checked, check_answer
from morrow.features.review.prompt import write_prompt
from morrow.features.review.schedule import time_limit
from morrow.model import Status
from morrow.store.reviews import (
    ASKED_AGAIN,
    ATTEMPTS,
    LATEST_PROMPT,
    MATTERS,
    MEMORIES,
    SETTING_AT_LAST_REVIEW,
    STAMP_NAME,
    Attempt,
    CurrentLines,
    MatterVerdict,
    MemoryVerdict,
    Prompt,
    ReviewedLines,
    ShownLine,
    checksum,
)
from morrow.store.snapshot import Snapshot
from morrow.system.assistant import ask, has_model
from morrow.translation import at_terminal, keep_english, tr, translated

_ATTEMPTS_KEPT = 14
_VERDICT_DAYS = 30  # for this long after its last verdict a matter is kept although it is stale or closed
_DISCARDS_LISTED = 10


@dataclass(frozen=True)
class Review:
    """What came of an answer."""

    summary: str
    kept: int = 0
    discarded: tuple[str, ...] = ()  # which entries, and why
    warning: str | None = None

    @property
    def text(self) -> str:
        others = len(self.discarded) - _DISCARDS_LISTED
        listed = [*self.discarded[:_DISCARDS_LISTED], *([tr("and {count} more", count=others)] if others > 0 else [])]
        return "\n".join([self.summary, *("  " + tr("Discarded {entry}", entry=line) for line in listed)])


def review_prompt(ctx: Context) -> str:
    """Return the prompt for the lines that no review has read, or an empty text if there are none."""
    written = write_prompt(ctx, refresh(ctx, acting=True))
    if written is None:
        return ""
    LATEST_PROMPT.set(ctx.state, written[1])
    return written[0]


def review(ctx: Context) -> Review:
    """Ask the configured model, and take its answer. Nothing is locked while the model thinks."""
    assistant = ctx.settings.assistant
    if not has_model(assistant):
        raise MorrowError(
            tr(
                "No model is configured. Set assistant.agent or assistant.url, or use `morrow review --prompt` and "
                "`morrow review --answer` with any model."
            )
        )
    if not (prompt := review_prompt(ctx)):
        return Review(tr("Nothing is new since the last review, so the model was not asked."))
    try:
        with at_terminal():
            keep_english()  # a failure is stored
            reply = ask(assistant.model_copy(update={"timeout": time_limit(assistant)}), prompt)
    except MorrowError as error:
        cause = f"{str(error).rstrip('.')}."
        _record(ctx, failure=cause)
        raise MorrowError(tr("{cause} The digest goes on without this review.", cause=translated(cause))) from None
    return take_answer(ctx, reply)


def take_answer(ctx: Context, reply: str) -> Review:
    """Check a reply to the latest prompt, store its good verdicts, and write the digest anew."""
    snapshot = refresh(ctx, everything=True, acting=True)
    try:
        with ctx.state.transaction():
            result = _take(ctx, snapshot, reply)
    except AnswerError as error:
        _record(ctx, failure=str(error))
        remedy = tr("Nothing was changed; `morrow review --prompt` gives the prompt again.")
        raise MorrowError(f"{translated(str(error))} {remedy}") from None
    (ctx.state.folder / STAMP_NAME).touch(mode=0o600)
    warnings = [result.warning]
    if result.kept and not verdicts_are_in_force(ctx):
        warnings.append(tr("assistant.review is false, so the verdicts are stored but not used."))
    try:
        ctx.after_change(ctx, refresh(ctx, acting=True))
    except MorrowError as error:
        warnings.append(str(error))
    return replace(result, warning="\n".join(filter(None, warnings)) or None)


def _take(ctx: Context, snapshot: Snapshot, reply: str) -> Review:
    prompt = LATEST_PROMPT.get(ctx.state)
    if prompt is None:
        raise AnswerError("No prompt has been asked for in this workspace.")
    answer = read_answer(reply, prompt.code)
    if prompt.is_answered:
        return Review(tr("This prompt has been answered already, so nothing was changed."))
    checked = check_answer(ctx, snapshot, prompt, answer)
    doubt = _doubt(prompt, answer, checked)
    if doubt and not (checked.kept or checked.discarded):
        raise AnswerError(doubt)
    lines, warning = CurrentLines(ctx.state), None
    if checked.kept or not doubt:
        _store(ctx, snapshot, checked, lines)
    if answer.last_line == str(len(prompt.lines)):
        # A lasting file's lines silence no item and never age, so a doubt must not have them sent for ever.
        read = (line for line in prompt.lines if line.day is None or not (doubt or line.place in checked.doubted))
        _mark_as_read(ctx, [line for line in read if line.is_new], lines)
    ASKED_AGAIN.set(ctx.state, [line.place for line in prompt.lines if doubt or line.place in checked.doubted])
    if doubt:
        warning = tr(
            "{cause} Its good verdicts stand, and the lines will be asked about again.", cause=translated(doubt)
        )
    else:
        LATEST_PROMPT.set(ctx.state, prompt.closed())
    _record(ctx, checked, doubt)
    summary = tr(
        "Lines reviewed: {lines}. Verdicts kept: {kept}. Discarded: {discarded}.",
        lines=len(prompt.lines),
        kept=checked.kept,
        discarded=len(checked.discarded),
    )
    return Review(summary, checked.kept, tuple(checked.discarded), warning)


def _doubt(prompt: Prompt, answer: Answer, checked: Checked) -> str | None:
    """Return why an answer's silence about a line does not show that the line is no matter, or None if it does."""
    if answer.last_line != str(len(prompt.lines)):
        return "The reply is cut off or broken, or its `last_line` is not the last line of the prompt."
    if len(checked.discarded) > checked.kept:
        return "Most entries of the reply were discarded."
    return "A matter in the reply cites no line of the prompt." if checked.has_lost_a_matter else None


def _store(ctx: Context, snapshot: Snapshot, checked: Checked, lines: CurrentLines) -> None:
    """Add the new verdicts, and forget those that are long past or have been given anew."""

    def is_away(verdict: MatterVerdict | MemoryVerdict) -> bool:
        """Return whether its note is gone, which may be only for a while. A refresh forgets it in time."""
        return not all(lines.of(citation.path) for citation in verdict.cited)

    followed, since = followed_matters(ctx, lines), snapshot.today - timedelta(_VERDICT_DAYS)
    alive = {item.id for item in snapshot.items if not (item.status.is_closed or item.status is Status.STALE)}
    alive |= {stored.id for stored, _ in followed if stored.day >= since}
    closed = {item.id for item in snapshot.items if item.status.is_closed}
    matters = [
        verdict or stored
        for stored, verdict in followed
        if (stored.id in alive and (verdict or stored.id in closed)) or is_away(stored)
    ]
    MATTERS.set(ctx.state, list(dict.fromkeys([*matters, *checked.matters])))

    anew = {(verdict.kind, verdict.cited[0]) for verdict in checked.memories}
    memories = filter(None, (each if is_away(each) else lines.follow(each) for each in MEMORIES.get(ctx.state) or ()))
    MEMORIES.set(ctx.state, [*(each for each in memories if (each.kind, each.cited[0]) not in anew), *checked.memories])
    SETTING_AT_LAST_REVIEW.set(ctx.state, ctx.settings.assistant.review)


def _mark_as_read(ctx: Context, shown: list[ShownLine], lines: CurrentLines) -> None:
    """Record lines as read, and forget those that their notes no longer hold."""
    reviewed, read = ReviewedLines(ctx.state), dict[str, Counter[int]]()
    for line in shown:
        read.setdefault(line.place.path, Counter())[line.place.checksum] += 1
    for path, checksums in read.items():
        reviewed.save(path, (reviewed.of(path) + checksums) & Counter(map(checksum, lines.of(path))))


def _record(ctx: Context, checked: Checked | None = None, failure: str | None = None) -> None:
    """Keep how a review went, for `doctor`."""
    prompt, checked = LATEST_PROMPT.get(ctx.state), checked or Checked()
    attempt = Attempt(
        at=ctx.clock.now(),
        chars=prompt.chars if prompt else 0,
        tokens=prompt.tokens if prompt else 0,
        kept=checked.kept,
        discarded=len(checked.discarded),
        failure=failure,
    )
    ATTEMPTS.set(ctx.state, [*(ATTEMPTS.get(ctx.state) or ()), attempt][-_ATTEMPTS_KEPT:])
