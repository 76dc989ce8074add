"""Prints a proposal, and asks the questions of its review."""

from datetime import date

import click

from morrow.cli.output import echo, echo_diff
from morrow.cli.wrapup_dialogue import choose
from morrow.errors import MorrowError
from morrow.features.consolidation.answers import Answers, reword
from morrow.features.consolidation.proposal import Entry, Proposal, ProposedChange, Topic
from morrow.features.context import Context
from morrow.translation import tr
from morrow.wording import shorten

_LARGEST_SHOWN = 4


def show_proposal(proposal: Proposal, since: date | None) -> None:
    for change in proposal.changes:
        _show(change)
    values = {"since": proposal.since, "chars": proposal.memory_chars, "budget": proposal.budget}
    if not proposal.changes:
        echo(
            tr(
                "Nothing to consolidate in the notes since {since}. MEMORY.md has {chars:,} of its {budget:,} "
                "characters.",
                **values,
            )
        )
    else:
        echo(
            tr(
                "From the notes since {since}. Nothing was changed. With all of it, MEMORY.md has {chars:,} of its "
                "{budget:,} characters.",
                **values,
            )
        )
        command = f"morrow consolidate{f' --since {since}' if since else ''}"
        echo(tr("Answer with `{command} --review`, or `--apply [ID]...` and `--reject ID`.", command=command))
    if proposal.earlier:
        echo(tr("Older notes were not read. `morrow consolidate --since {day}` takes them in.", day=proposal.earlier))
    if proposal.staying:
        echo(tr("What cannot move, and why. Shorten it, give it a note of its own, or raise `memory_chars`:"))
    for part in proposal.staying:
        echo("  " + tr("{chars:,} characters: {reason}", chars=part.chars, reason=part.reason))
        for source in part.sources[:_LARGEST_SHOWN]:
            echo(f"    {source}  {shorten(source.text, 80)}")
        if more := part.sources[_LARGEST_SHOWN:]:
            echo("    " + tr("and {count} smaller", count=len(more)))


def _show(change: ProposedChange, *, in_full: bool = False) -> None:
    echo(f"{change.id}  {change.summary}")
    for entry in change.entries:
        _show_entry(entry, with_id=len(change.entries) > 1)
    if change.topic.makes_room and not in_full:
        echo("  → " + tr("{path}, word for word. --review and --json have the diff.", path=change.edits[-1].path))
    else:
        for edit in change.edits:
            echo_diff(edit.path, edit.diff)
    if change.topic is Topic.STALE:
        echo(
            "  "
            + tr("--apply ID drops one and --keep ID puts one into Tracking. A bare --apply leaves them as they are.")
        )
    echo()


def _show_entry(entry: Entry, *, with_id: bool) -> None:
    for number, source in enumerate(entry.sources):
        label = f"{'' if number else entry.id:{len(entry.id)}}  " if with_id else ""
        echo(f"  {label}{source}  {shorten(source.text, 100)}")


def ask_about(ctx: Context, proposal: Proposal, since: date | None) -> Answers | None:
    """Ask about each change, and return the answers, or None if there are none. Nothing is written meanwhile."""
    given: dict[str, list[str]] = {letter: [] for letter in "arks"}
    for number, change in enumerate(proposal.changes, 1):
        echo(f"({number}/{len(proposal.changes)})")
        _show(change)
        if _ask(ctx, change, since, given) == "q":
            break
        echo()
    if not (given["a"] or given["r"] or given["k"]):
        echo(tr("Nothing was changed."))
        return None
    return Answers(given["a"], given["r"], given["k"])


def _ask(ctx: Context, change: ProposedChange, since: date | None, given: dict[str, list[str]]) -> str:
    if change.topic is Topic.STALE:
        for entry in change.entries:
            echo(entry.text)
            choice = choose("  " + tr("[k]eep in Tracking, [d]rop, [l]eave as it is, or [s]kip"), "kdls", "l")
            given[{"d": "a", "l": "r"}.get(choice, choice)].append(entry.id)
        return "s"
    options = {
        "a": tr("[a]ccept"),
        "e": tr("[e]dit") * change.entries[0].rewordable,
        "r": tr("[r]eject"),
        "o": tr("[o]ne by one") * (len(change.entries) > 1),
        "d": tr("[d]iff") * change.topic.makes_room,
        "s": tr("[s]kip"),
        "q": tr("[q]uit"),
    }
    offered = {letter: words for letter, words in options.items() if words}
    while (choice := choose(", ".join(offered.values()), "".join(offered), "s")) in "ed":
        change = _edited(ctx, change, since) if choice == "e" else change
        _show(change, in_full=True)
    for entry in change.entries if choice != "q" else ():
        if choice == "o":
            echo(entry.text)
        given[choose("  " + tr("[a]ccept, [r]eject or [s]kip"), "ars", "s") if choice == "o" else choice].append(
            entry.id
        )
    return choice


def _edited(ctx: Context, change: ProposedChange, since: date | None) -> ProposedChange:
    """Let the owner reword a change in an editor. The editor has a line for each entry, behind its id."""
    entries = {entry.id: entry.text for entry in change.entries}
    text = click.edit("".join(f"{name}  {words}\n" for name, words in entries.items())) or ""
    for line in filter(str.strip, text.splitlines()):
        name, _, words = line.strip().partition(" ")
        if name not in entries and len(entries) == 1:
            name, words = next(iter(entries)), line
        try:
            if name not in entries:
                raise MorrowError(
                    tr("{line!r} does not start with an entry's id, and was left out.", line=shorten(line, 60))
                )
            if words.strip() != entries[name]:
                changes = reword(ctx, name, words, since).changes
                change = next(it for it in changes if any(entry.id == name for entry in it.entries))
        except MorrowError as error:
            echo(str(error), err=True)
    return change
