"""The morning digest: DIGEST.md for the agent, and the same in plain words for a notification."""

from morrow.features.context import Context
from morrow.features.digest.layout import Digest, lay_out
from morrow.features.digest.plan import Line, plan_digest
from morrow.features.digest.remarks import REMARK_DAYS, find_remarks
from morrow.features.footer import FOOTER_LINES, lines_of
from morrow.model import NoteKind
from morrow.store.digest_file import MARKER_CHARS, save_digest
from morrow.store.snapshot import Snapshot
from morrow.system.agents import tools_are_connected

__all__ = ["Digest", "compose_digest", "write_digest"]


def compose_digest(ctx: Context, snapshot: Snapshot) -> Digest:
    dailies = [
        (note, ctx.workspace.text(note.path))
        for note in snapshot.notes_of(NoteKind.DAILY)
        if note.day and (snapshot.today - note.day).days <= REMARK_DAYS
    ]
    remarks = find_remarks(snapshot.live_items, dailies, ctx.vocabulary)
    lines = plan_digest(snapshot, ctx.settings, remarks, lines_of(FOOTER_LINES, ctx, snapshot))
    if tools_are_connected():
        lines.append(Line("", snapshot.say("digest.tools"), for_agent=True))
    return lay_out(lines, snapshot, ctx.settings.digest_chars - MARKER_CHARS)


def write_digest(ctx: Context, snapshot: Snapshot, *, insist: bool = False) -> bool:
    """Whether DIGEST.md had to change. `insist` replaces what morrow wrote on another machine today."""
    text = compose_digest(ctx, snapshot).text
    return save_digest(ctx.workspace, ctx.state, text, snapshot.today, insist=insist)
