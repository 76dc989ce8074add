"""A workspace's state: one SQLite file that CLI, MCP server and daemon share."""

import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager
from pathlib import Path
from typing import Any

from morrow.errors import MorrowError
from morrow.platform import rename_over
from morrow.store import locks
from morrow.translation import tr

MIGRATIONS = Path(__file__).parent / "migrations"
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


class DamagedStateError(MorrowError):
    def __init__(self, kept: Path) -> None:
        super().__init__(tr("morrow's state was damaged and is set aside as {kept}. Run the command again.", kept=kept))


class UnusableStateError(MorrowError):
    """The database cannot be read or written, most often because its disk is full."""


def _code(error: sqlite3.Error) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def _setup_lock(path: Path) -> AbstractContextManager[object]:
    """Return the lock for creating or migrating a database."""
    from filelock import FileLock  # a database that is ready needs none

    return FileLock(path.with_suffix(".lock"), mode=0o600)


def connect(path: Path) -> sqlite3.Connection:
    """Open a private database in WAL mode, whose transactions are begun by hand."""
    if not path.exists():
        path.touch(mode=0o600)
    connection = sqlite3.connect(path, timeout=locks.WAIT_SECONDS, isolation_level=None)
    try:
        connection.execute("PRAGMA secure_delete = ON")  # what is forgotten must not linger in free pages
        if connection.execute("PRAGMA journal_mode").fetchone()[0] != "wal":
            with _setup_lock(path):  # two processes that switch a new file to WAL at once fail without waiting
                connection.execute("PRAGMA journal_mode = WAL")
    except sqlite3.Error:
        connection.close()
        raise
    return connection


class State:
    """The database of one workspace. It is opened on first use, and used by one thread."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.path = folder / "state.db"
        self._connection: sqlite3.Connection | None = None

    def close(self) -> None:
        if self._connection:
            self._connection.close()
            self._connection = None

    def execute(self, sql: str, parameters: Sequence[object] = ()) -> list[Any]:
        """Run one statement and return its rows."""
        try:
            return self._open().execute(sql, parameters).fetchall()
        except sqlite3.DatabaseError as error:
            if _code(error) in _DAMAGE:
                raise DamagedStateError(self._set_aside()) from error
            if _code(error) == sqlite3.SQLITE_BUSY:
                raise locks.BusyError(self.folder, locks.WAIT_SECONDS) from error
            if isinstance(error, sqlite3.OperationalError):
                raise UnusableStateError(
                    tr("Cannot use {path}: {error}. Check that its disk has room.", path=self.path, error=error)
                ) from error
            raise

    @contextmanager
    def transaction(self, *, keep: bool = True) -> Iterator[None]:
        """Store all of the block's writes or none, and none if not `keep`.

        It takes the database's lock at once, so it never fails half-way for being busy. It may be nested.
        """
        nested = self._connection is not None and self._connection.in_transaction
        self.execute("SAVEPOINT part" if nested else "BEGIN IMMEDIATE")
        kept = False
        try:
            yield
            if keep:
                self.execute("RELEASE part" if nested else "COMMIT")
                kept = True
        finally:
            if not kept and self._connection and self._connection.in_transaction:
                for statement in ("ROLLBACK TO part", "RELEASE part") if nested else ("ROLLBACK",):
                    self.execute(statement)

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Let the block's queries see the state of one moment. It takes no lock, and waits for no writer."""
        self.execute("SAVEPOINT reading")
        try:
            yield
        finally:
            if self._connection and self._connection.in_transaction:
                self.execute("RELEASE reading")

    def take_over(self, other: "State") -> None:
        """Become a copy of the other. Open connections see the new content, and the old is kept in a file."""
        with closing(connect(self.folder / f"replaced-{time.time_ns()}.db")) as kept:
            self._open().backup(kept)
        other._open().backup(self._open())

    def set_aside_files(self) -> list[Path]:
        """Return the damaged databases that were set aside."""
        return sorted(self.folder.glob("damaged-*.db"))

    def _open(self) -> sqlite3.Connection:
        if self._connection is None:
            try:
                self._connection = connect(self.path)
                self._migrate(self._connection)
            except sqlite3.DatabaseError as error:
                self.close()
                if _code(error) not in _DAMAGE:
                    raise
                self._set_aside()
                return self._open()
        return self._connection

    def _migrate(self, connection: sqlite3.Connection) -> None:
        scripts = sorted(MIGRATIONS.glob("*.sql"))
        if connection.execute("PRAGMA user_version").fetchone()[0] == len(scripts):
            return
        with _setup_lock(self.path):
            version = connection.execute("PRAGMA user_version").fetchone()[0]
            if version > len(scripts):
                self.close()
                raise MorrowError(tr("{path} was written by a newer morrow. Upgrade morrow to use it.", path=self.path))
            steps = "".join(script.read_text(encoding="utf-8") for script in scripts[version:])
            connection.executescript(f"BEGIN IMMEDIATE; {steps} PRAGMA user_version = {len(scripts)}; COMMIT;")

    def _set_aside(self) -> Path:
        kept = self.folder / f"damaged-{time.time_ns()}.db"
        self.close()
        for suffix in ("", "-wal", "-shm"):
            part = Path(f"{self.path}{suffix}")
            if part.exists():
                rename_over(part, Path(f"{kept}{suffix}"))
        return kept
