"""The decisions of dated notes, so that ten years of them are parsed once. Deleting the file loses nothing."""

import hashlib
import json
from collections.abc import Iterable
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import Any

from morrow import notes
from morrow.features.context import Context
from morrow.files import replace_file
from morrow.notes.paths import day_of_path
from morrow.notes.records.decisions import Decision, read_decisions
from morrow.notes.records.stance import Stance
from morrow.notes.text.similarity import Gist
from morrow.store.folders import cache_folder

_Row = dict[str, Any]


def decisions_in(ctx: Context, paths: Iterable[str], today: date) -> list[Decision]:
    key = _key(ctx)
    known = _load(ctx, key)
    rows, found = dict[str, list[_Row]](), list[Decision]()
    for path in paths:
        text = ctx.workspace.text(path)
        name = _digest(f"{path}\n{text}")
        if (own := _decoded(known.get(name))) is None:
            own = read_decisions(path, text, vocabulary=ctx.vocabulary, today=today, date_order=ctx.settings.date_order)
            known.pop(name, None)
        if day_of_path(path):  # the dates in any other note are read against today
            rows[name] = known[name] if name in known else list(map(_encoded, own))
        found += own
    if rows.keys() != known.keys():
        with suppress(OSError):
            replace_file(_path(ctx), json.dumps([key, rows], default=str).encode())
    return found


def _path(ctx: Context) -> Path:
    return cache_folder(ctx.workspace.root) / "decisions.json"


def _digest(text: str) -> str:
    return hashlib.blake2b(text.encode(errors="replace"), digest_size=12).hexdigest()


def _key(ctx: Context) -> str:
    """All that a reading depends on besides the note, the reader's own code included."""
    code = [(file.name, file.stat().st_mtime_ns) for file in sorted(Path(notes.__file__).parent.rglob("*.py"))]
    return _digest(repr([ctx.vocabulary.fingerprint, ctx.settings.date_order, code]))


def _load(ctx: Context, key: str) -> dict[str, list[_Row]]:
    try:
        saved, rows = json.loads(_path(ctx).read_bytes())
        return dict(rows) if saved == key else {}
    except (OSError, ValueError, TypeError):
        return {}


def _encoded(decision: Decision) -> _Row:
    stances = [
        [it.keeps.key, it.keeps.units, it.stops.key, it.stops.units, it.changes, it.resumes, sorted(it.values)]
        for it in decision.stances
    ]
    return vars(decision) | {"stances": stances}


def _decoded(rows: list[_Row] | None) -> list[Decision] | None:
    """None if they are missing or damaged."""
    try:
        return None if rows is None else list(map(_decision, rows))
    except (KeyError, ValueError, TypeError):
        return None


def _decision(row: _Row) -> Decision:
    stances = tuple(
        Stance(Gist(keeps, tuple(kept)), Gist(stops, tuple(stopped)), changes, resumes, frozenset(values))
        for keeps, kept, stops, stopped, changes, resumes, values in row["stances"]
    )
    day = row["day"] and date.fromisoformat(row["day"])
    fields: _Row = row | {"day": day, "stances": stances, "subjects": tuple(row["subjects"])}
    return Decision(**fields)
