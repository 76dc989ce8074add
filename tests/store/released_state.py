"""Saves a used workspace with its state, in today's format, for every later version to open.

python -m tests.store.released_state
"""

import json
import shutil
import sqlite3
from contextlib import closing

from morrow.store.folders import state_folder
from tests.features.review.replies import review
from tests.manual.generated import scratch_home
from tests.service.rig import Rig
from tests.support import CASES

STATES = CASES / "states"


def used(home):
    home.example("en")
    rig = Rig(home)
    rig.at(home.now)
    home.run("snooze", "sponsor contract", "2w")
    home.run("chase", "October recording")
    home.run("postpone", "podcast domain", "2026-09-21")
    home.run("postpone", "podcast domain", "2026-09-25")
    home.write("memory/2026-09-14.md", "- Odile at the town hall has the filming permit\n")
    review(home, {"lines": ["filming permit"], "title": "Filming permit from Odile", "weight": 2, "type": "task"})
    home.run("keep", "filming permit")
    home.run("dismiss", "download numbers")
    home.run("wrapup", "--yes", "decided to record on Tuesdays, because the studio is cheaper")
    home.run("consolidate", "--reject", "all")
    home.write("memory/2026-09-15.md", "- Overwritten\n")
    rig.inbox.broken = True
    rig.at("2026-09-17T08:30")
    home.run("done", "tax return")


def main():
    with scratch_home() as home:
        used(home)
        (home.root / "expected.json").write_text(json.dumps({"now": home.now, "items": home.items("--all")}))
        with closing(sqlite3.connect(state_folder(home.root) / "state.db")) as state:
            state.execute("VACUUM INTO ?", [str(home.root / "state.db")])
            (version,) = state.execute("PRAGMA user_version").fetchone()
        if (STATES / f"format-{version}.zip").exists():
            raise SystemExit(f"Format {version} has its fixture, which must stay as it is.")
        shutil.make_archive(STATES / f"format-{version}", "zip", home.root)


if __name__ == "__main__":
    main()
