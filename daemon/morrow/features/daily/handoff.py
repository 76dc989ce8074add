"""The note that one conversation leaves for the next."""

import re
from collections.abc import Sequence
from datetime import timedelta
from itertools import count

from pydantic import AliasChoices, BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from morrow.errors import MorrowError
from morrow.features.changes import Draft, Outcome, apply_plan
from morrow.features.context import Context
from morrow.features.editing.plans import plan_close
from morrow.features.warnings import of_secret
from morrow.masking import mask
from morrow.model import MECHANICAL, Item, Mark, Note, NoteKind
from morrow.notes.edits.change import Change
from morrow.notes.edits.dialect import with_date
from morrow.notes.edits.page import Page
from morrow.notes.edits.sections import inert
from morrow.notes.markdown.markup import AUDIT_MARK
from morrow.notes.paths import in_archive
from morrow.notes.text.similarity import Gist, Gists, similarity
from morrow.notes.vagueness import is_vague_step
from morrow.store.snapshot import Snapshot
from morrow.store.workspace import DIGEST_NAME
from morrow.system.git import uncommitted
from morrow.translation import tr
from morrow.wording import shorten

MOST_LINES = 200
MOST_FILES = 30
_MOST_ENTRIES = 20
_SAME_CONVERSATION = timedelta(hours=2)
_PRIORITY = re.compile(r"(?i)(?<![a-z0-9])p[0-2](?![a-z0-9])")


class HandoffRequest(BaseModel):
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True, str_max_length=4000)

    task: str
    next: list[str] = Field(default=[], validation_alias=AliasChoices("next", "next_steps"))
    done: list[str] = []
    decisions: list[str] = []
    files: list[str] = []
    status: str | None = None
    progress: str | None = None
    duration: str | None = None
    tokens: str | None = None


def read_request(json_text: str, options: dict[str, object]) -> HandoffRequest:
    """Return the request in the JSON, which may be empty, with the options laid over it."""
    try:
        return HandoffRequest.model_validate(TypeAdapter(dict[str, object]).validate_json(json_text or "{}") | options)
    except ValidationError as error:
        fault = error.errors()[0]
        cause, keys = " ".join(map(str, [*fault["loc"][:1], fault["msg"]])), ", ".join(HandoffRequest.model_fields)
        raise MorrowError(
            tr(
                "The handoff cannot be read: {cause}. Give one JSON object with the keys {keys}.",
                cause=cause,
                keys=keys,
            )
        ) from None


def hand_off(ctx: Context, request: HandoffRequest) -> Outcome:
    if (
        not request.task.strip()
        or sum(map(len, (request.next, request.done, request.decisions, request.files))) > MOST_LINES
    ):
        raise MorrowError(tr("A handoff needs the name of its task, and takes {most} lines at most.", most=MOST_LINES))

    def plan(draft: Draft) -> Change:
        gists = Gists(ctx.vocabulary)
        earlier = [
            note
            for note in draft.snapshot.handoffs
            if note.handoff and gists(note.handoff.task).key == gists(request.task).key
        ]
        carried = []
        for item, line in _open_steps(draft, earlier[-1:]):
            if any(_names(gists(done), gists(item.text)) for done in request.done):
                if item.home.path != earlier[-1].path:  # it is tracked elsewhere too, and would go on nagging there
                    plan_close(draft, item, Mark.DONE)
            elif not any(similarity(gists(step), gists(item.text)) for step in request.next):
                carried.append(line)
        steps = [f"[ ] {step}" for step in (*map(inert, filter(str.strip, request.next)), *carried)]
        path = _free_path(draft, "")
        draft[path] = _page(draft, request.model_copy(update={"files": _changed_files(draft, request.files)}), steps)
        return draft.change(draft.say("daily.handoff_saved", path=path))

    secret = of_secret(*request.next, *request.done, *request.decisions)
    return apply_plan(ctx, plan).warning_of(secret, *(_doubt(ctx, step) for step in request.next))


def _names(done: Gist, step: Gist) -> bool:
    """Return whether `done` names the step. It may leave out the step's place and estimate."""
    opening = Gist("", step.units[: len(done.units) + 1])
    return bool(similarity(done, step)) or (done.weight >= 2 and done.share_in(opening) == 1)


def save_mechanical_handoff(ctx: Context) -> Outcome | None:
    """Save a handoff for a conversation that ends unannounced, unless the agent just wrote one or nothing is new.

    Its lines are morrow's own, so they are no items, and it takes the place of no other handoff.
    """

    def plan(draft: Draft) -> Change:
        written = draft.snapshot.handoffs[-1:]
        if any(_is_recent(note, draft.snapshot) for note in written):
            return Change("")
        today = draft[draft.style.daily_path(draft.today)].outline.blocks
        entries = [shorten(block.plain, 300) for block in today if not block.is_title and block.plain]
        steps = [f"{mask(line)} {AUDIT_MARK}" for _, line in _open_steps(draft, written)]
        request = HandoffRequest(task=draft.say("daily.mechanical_task"), files=_changed_files(draft, ()))
        page = _page(draft, request, steps, [f"{inert(entry)} {AUDIT_MARK}" for entry in entries[-_MOST_ENTRIES:]])
        last = [note.path for note in draft.snapshot.notes_of(NoteKind.HANDOFF) if note.path.endswith(MECHANICAL)][-1:]
        if not (steps or entries or request.files) or any(draft[path].lines[1:] == page.lines[1:] for path in last):
            return Change("")
        path = _free_path(draft, MECHANICAL.removesuffix(".md"))
        draft[path] = page
        return draft.change(draft.say("daily.handoff_saved", path=path))

    outcome = apply_plan(ctx, plan)
    return outcome if outcome.change.edits else None


def latest_handoff(snapshot: Snapshot) -> Note | None:
    """Return the agent's latest handoff, unless a mechanical one is of a later day and it has no step left open."""
    every = snapshot.notes_of(NoteKind.HANDOFF)
    for own in snapshot.handoffs[-1:]:
        if own.day == every[-1].day or snapshot.steps_of(own):
            return own
    return every[-1] if every else None


def _is_recent(note: Note, snapshot: Snapshot) -> bool:
    clock = re.search(r"\d-(\d\d)(\d\d)(?:-\d+)?\.md$", note.path)
    since = timedelta(hours=snapshot.now.hour, minutes=snapshot.now.minute)
    since -= timedelta(hours=int(clock[1]), minutes=int(clock[2])) if clock else since
    return note.day is not None and since + (snapshot.today - note.day) < _SAME_CONVERSATION


def _open_steps(draft: Draft, handoffs: Sequence[Note]) -> list[tuple[Item, str]]:
    """Return each step with its words as written, with any "tomorrow" pinned to its day."""
    steps = []
    for note in handoffs:
        items = (item for item in draft.snapshot.items if not item.status.is_closed)
        mentions = [(item, mention) for item in items for mention in item.mentions if mention.path == note.path]
        for item, mention in sorted(mentions, key=lambda pair: pair[1].line):
            line, due = mention.raw, mention.spans.get("due")
            if due and due.line == mention.line and not any(map(str.isdigit, mention.due_words)):
                line = with_date(mention, due, str(mention.due))
            steps.append((item, line[mention.spans["body"].start :].strip()))
    return steps


def _changed_files(draft: Draft, given: Sequence[str]) -> list[str]:
    notes = [note.path for note in draft.snapshot.notes.values() if note.changed == draft.today]
    found = [path for path in (*uncommitted(draft.ctx.workspace.root), *notes) if path != DIGEST_NAME]
    new = (path for path in dict.fromkeys(found) if not any(path in line for line in given))
    return [*given, *[path for path in new if draft.ctx.workspace.kind_of(path) is not NoteKind.HANDOFF][:MOST_FILES]]


def _free_path(draft: Draft, suffix: str) -> str:
    folders = [note.path.rpartition("/")[0] for note in draft.snapshot.handoffs if note.day]
    folder = next((folder for folder in reversed(folders) if not in_archive(folder)), "memory")
    stem = f"{folder}/handoff-{draft.snapshot.now:%Y-%m-%d-%H%M}".lstrip("/")
    paths = (f"{stem}{f'-{number}' if number > 1 else ''}{suffix}.md" for number in count(1))
    return next(path for path in paths if not (draft.ctx.workspace.root / path).exists())


def _page(draft: Draft, request: HandoffRequest, steps: list[str], own_lines: Sequence[str] = ()) -> Page:
    """Write the handoff. Its headings are English in Chinese workspaces too, as their owners have them."""

    def fields(values: dict[str, object]) -> list[str]:
        return [f"{name}: {inert(str(value))}" for name, value in values.items() if value]

    sections = {
        "Session Info": fields({"Date": draft.today, "Token usage": request.tokens, "Duration": request.duration}),
        "Current Task": fields(
            {
                "Task name": request.task,
                "Status": request.status or draft.say("daily.in_progress"),
                "Progress": request.progress,
            }
        ),
        "What Was Done": [*map(inert, request.done), *own_lines],
        "Key Decisions Made": list(map(inert, request.decisions)),
        "Next Steps": steps,
        "Files Modified": list(map(inert, request.files)),
    }
    parts = ["\n- ".join([f"## {title}", *filter(None, lines)]) for title, lines in sections.items() if any(lines)]
    return Page("\n\n".join([f"# Handoff Document - {draft.snapshot.now:%Y-%m-%d-%H%M}", *parts]) + "\n")


def _doubt(ctx: Context, step: str) -> str | None:
    if is_vague_step(step, ctx.vocabulary):
        return tr(
            "The step {step!r} is vague. Say what to do, where, and how long it may take.", step=shorten(step, 60)
        )
    if not _PRIORITY.search(step):
        return tr("The step {step!r} has no priority. Begin it with P0, P1 or P2.", step=shorten(step, 60))
    return None
