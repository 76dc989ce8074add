"""What morrow remembers of notes and items, in the state's tables."""

import json
from collections import defaultdict
from collections.abc import Iterable
from datetime import date, timedelta
from typing import Any

from morrow.model import Item, Note
from morrow.notes.threads.thread import Anchor, Thread, Trace
from morrow.store.facts import adapter
from morrow.store.state import State

VANISHED_DAYS = 90  # how long `show` still has an item that left the notes

_AMONG = "(SELECT value FROM json_each(?))"


def _dump(shape: Any, value: object) -> str:
    return adapter(shape).dump_json(value, exclude_defaults=True).decode()


def _load(shape: Any, rows: list[Any]) -> list[Any]:
    validate = adapter(shape).validator.validate_json
    return [validate(row[0]) for row in rows]


def _standing(item: Item) -> str:
    if item.vanished_on:
        return "vanished"
    return "closed" if item.status.is_closed else "ageing" if item.ages else "lasting"


class History:
    """Stores and loads. What a thread comes to, and when, is decided in `notes.threads`."""

    def __init__(self, state: State) -> None:
        self._execute = state.execute

    def stamps(self) -> dict[str, str | None]:
        return dict(self._execute("SELECT path, stamp FROM notes"))

    def notes(self) -> list[Note]:
        return _load(Note, self._execute("SELECT note FROM notes"))

    def save_note(self, note: Note, stamp: str | None) -> None:
        self._execute("REPLACE INTO notes VALUES (?, ?, ?)", [note.path, stamp, _dump(Note, note)])

    def restamp(self, path: str, stamp: str | None) -> None:
        self._execute("UPDATE notes SET stamp = ? WHERE path = ?", [stamp, path])

    def distrust_stamps(self) -> None:
        """Have every note read again."""
        self._execute("UPDATE notes SET stamp = NULL")

    def forget_note(self, path: str) -> None:
        self._execute("DELETE FROM notes WHERE path = ?", [path])

    def anchors(self, paths: Iterable[str]) -> dict[str, dict[str, Anchor]]:
        rows = self._execute(f"SELECT anchors, path FROM anchors WHERE path IN {_AMONG}", [json.dumps([*paths])])
        return dict(zip((path for _, path in rows), _load(dict[str, Anchor], rows), strict=True))

    def save_anchors(self, path: str, anchors: dict[str, Anchor]) -> None:
        self._execute("REPLACE INTO anchors VALUES (?, ?)", [path, _dump(dict[str, Anchor], anchors)])

    def ids(self) -> set[str]:
        return {id_ for (id_,) in self._execute("SELECT id FROM items")}

    def threads(self, since: date, paths: Iterable[str] = (), also: Iterable[str] = ()) -> list[Thread]:
        """Return the threads alive on or after a day, those with a line in one of the notes, and `also` some by id."""
        chosen = (
            "SELECT id FROM items WHERE standing = 'lasting' OR last_day >= ? "
            f"UNION SELECT id FROM item_notes WHERE path IN {_AMONG} UNION SELECT value FROM json_each(?)"
        )
        query = f"SELECT thread FROM threads WHERE id IN ({chosen}) ORDER BY rowid"
        return _load(Thread, self._execute(query, [since.isoformat(), json.dumps([*paths]), json.dumps([*also])]))

    def ageing_with(self, texts: list[str], since: date) -> list[str]:
        """Return the ids of open items in dated notes that have one of the texts."""
        query = (
            "SELECT id FROM items WHERE standing = 'ageing' AND last_day >= ? "
            f"AND json_extract(item, '$.text') IN {_AMONG}"
        )
        return [id_ for (id_,) in self._execute(query, [since.isoformat(), json.dumps(texts)])] if texts else []

    def threads_of(self, ids: list[str]) -> list[Thread]:
        return _load(Thread, self._execute(f"SELECT thread FROM threads WHERE id IN {_AMONG}", [json.dumps(ids)]))

    def save_item(self, item: Item, thread: Thread, day: date) -> None:
        """Store an item with its thread. `day` is the last on which it was alive."""
        self._execute("REPLACE INTO items VALUES (?, ?, ?, ?)", [item.id, _standing(item), str(day), _dump(Item, item)])
        self._execute("REPLACE INTO threads VALUES (?, ?)", [item.id, _dump(Thread, thread)])
        self._execute("DELETE FROM item_notes WHERE id = ?", [item.id])
        paths = json.dumps([*{trace.mention.path for trace in (*thread.traces, *thread.hints) if trace.mention.raw}])
        self._execute("INSERT INTO item_notes SELECT value, ? FROM json_each(?)", [item.id, paths])

    def items(self, since: date) -> list[Item]:
        """Return the items that never age, that the owner keeps or marked lately, or that were alive since a day."""
        query = (
            "SELECT item FROM items WHERE standing = 'lasting' "
            "OR (standing IN ('ageing', 'closed', 'vanished') AND last_day >= ?1) "
            "OR id IN (SELECT id FROM marks WHERE day >= ?1 OR mark = 'keep')"
        )
        return _load(Item, self._execute(query, [since.isoformat()]))

    def items_of(self, ids: Iterable[str]) -> list[Item]:
        return _load(Item, self._execute(f"SELECT item FROM items WHERE id IN {_AMONG}", [json.dumps([*ids])]))

    def vanished_among(self, ids: list[str]) -> list[str]:
        rows = self._execute(f"SELECT id FROM items WHERE standing = 'vanished' AND id IN {_AMONG}", [json.dumps(ids)])
        return [id_ for (id_,) in rows]

    def count_open(self) -> int:
        return int(self._execute("SELECT count(*) FROM items WHERE standing IN ('ageing', 'lasting')")[0][0])

    def loose_reports(self, since: date) -> list[Trace]:
        rows = self._execute("SELECT traces FROM loose_reports WHERE day >= ?", [since.isoformat()])
        return [trace for traces in _load(list[Trace], rows) for trace in traces]

    def save_loose_reports(self, paths: Iterable[str], loose: Iterable[Trace]) -> None:
        """Replace the loose reports of these notes."""
        self._execute(f"DELETE FROM loose_reports WHERE path IN {_AMONG}", [json.dumps([*paths])])
        by_note = defaultdict[str, list[Trace]](list)
        for trace in loose:
            by_note[trace.mention.path].append(trace)
        for path, traces in by_note.items():
            day = max(trace.day for trace in traces).isoformat()
            self._execute("REPLACE INTO loose_reports VALUES (?, ?, ?)", [path, day, _dump(list[Trace], traces)])

    def marks(self, mark: str) -> dict[str, list[date]]:
        """Return the days of each item's marks of one kind, in the order they were given."""
        days = defaultdict[str, list[date]](list)
        for id_, day in self._execute("SELECT id, day FROM marks WHERE mark = ? ORDER BY number", [mark]):
            days[id_].append(date.fromisoformat(day))
        return days

    def moves(self) -> list[tuple[str, date]]:
        """Return the ids and days of the marks that move items which only a review found, the oldest first."""
        rows = self._execute("SELECT id, day FROM marks WHERE mark = 'due' ORDER BY number")
        return [(id_, date.fromisoformat(day)) for id_, day in rows]

    def marked_ids(self) -> set[str]:
        return {id_ for (id_,) in self._execute("SELECT DISTINCT id FROM marks")}

    def marked_days(self, mark: str) -> set[date]:
        """Return the days that bear a `DayMark`."""
        return {date.fromisoformat(day) for (day,) in self._execute("SELECT day FROM marks WHERE mark = ?", [mark])}

    def prune(self, today: date) -> None:
        limit = (today - timedelta(VANISHED_DAYS)).isoformat()
        rows = self._execute("SELECT id FROM items WHERE standing = 'vanished' AND last_day < ?", [limit])
        ids = [id_ for (id_,) in rows]
        self.forget_items(ids)
        self.forget_marks(ids)

    def forget_items(self, ids: list[str]) -> None:
        for table in ("items", "threads", "item_notes"):
            self._execute(f"DELETE FROM {table} WHERE id IN {_AMONG}", [json.dumps(ids)])

    def forget_marks(self, ids: list[str]) -> None:
        self._execute(f"DELETE FROM marks WHERE id IN {_AMONG}", [json.dumps(ids)])

    def forget_lines_outside(self, paths: Iterable[str]) -> None:
        """Forget the days on which the lines of all other notes were written, and that a review has read them."""
        for table in ("anchors", "reviewed_lines"):
            self._execute(f"DELETE FROM {table} WHERE path NOT IN {_AMONG}", [json.dumps([*paths])])

    def threads_outside(self, paths: Iterable[str]) -> list[Thread]:
        """Return the threads that are still in the notes, and hold the words of a line from none of these."""
        query = f"SELECT id FROM items JOIN item_notes USING (id) WHERE standing != 'vanished' AND path NOT IN {_AMONG}"
        return self.threads_of([id_ for (id_,) in self._execute(query, [json.dumps([*paths])])])
