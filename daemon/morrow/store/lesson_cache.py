"""A workspace's lessons, ready to be matched, for as long as the files they came from stay as they are."""

import json
import time
from contextlib import suppress
from datetime import date
from pathlib import Path

from morrow.files import replace_file
from morrow.notes import records
from morrow.notes.records.lesson_matching import Cues, Lesson
from morrow.store.folders import cache_folder

_SETTLED_NS = 50_000_000  # file times are coarser than the clock


class LessonCache:
    """`key` stands for whatever the lessons depend on besides the files. Each `name` has a file of its own."""

    def __init__(self, root: Path, name: str, key: str) -> None:
        self.root, self._name, self._key = root, name, key
        self._opened = time.time_ns()

    def load(self) -> list[Lesson] | None:
        """None if the cache is missing, damaged or out of date."""
        try:
            key, stamps, rows = json.loads(self._path().read_bytes())
            if key != self._key or stamps != self._stamps(list(stamps)):
                return None
            return [
                Lesson._make(
                    [title, day and date.fromisoformat(day), *said, tuple(triggers), advice, path, line, Cues(*cues)]
                )
                for title, day, *said, triggers, advice, path, line, cues in rows
            ]
        except (OSError, ValueError, TypeError):
            return None

    def save(self, places: list[str], lessons: list[Lesson]) -> None:
        """`places` are the notes that were read, and the folders where another could appear."""
        reader = Path(records.__file__).parent
        own_files = [*reader.glob("*.py"), *reader.parents[1].glob("data/vocabulary/*/records.toml")]
        # The cache only saves time: without it the lessons are read again.
        with suppress(OSError):
            stamps = self._stamps([*places, *map(str, own_files)])
            if all(changed < self._opened - _SETTLED_NS for changed, _ in stamps.values()):
                replace_file(self._path(), json.dumps([self._key, stamps, lessons], default=str).encode())

    def _path(self) -> Path:
        self.root.stat()  # no cache folder for a mistyped workspace
        return cache_folder(self.root) / f"lessons-{self._name}.json"

    def _stamps(self, places: list[str]) -> dict[str, list[int]]:
        statuses = ((place, (self.root / place).stat()) for place in places)
        return {place: [status.st_ctime_ns, status.st_size] for place, status in statuses}
