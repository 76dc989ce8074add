"""Ways to look at a proposal."""

DAY = "memory/2026-03-09.md"
ARCHIVE = "memory/archive/memory-2026.md"
LESSONS = "memory/lessons/learned.md"


def changes(home, *options):
    return home.json("consolidate", *options)["changes"]


def change(home, topic):
    (found,) = (change for change in changes(home) if change["topic"] == topic)
    return found


def entries(home, topic, *options):
    return [entry["text"] for it in changes(home, *options) if it["topic"] == topic for entry in it["entries"]]


def consolidate(home):
    """Apply everything, and return MEMORY.md. Nothing may be left to propose."""
    home.run("consolidate", "--apply")
    assert changes(home) == []
    return home.read("MEMORY.md")


def lost(before, home):
    """The lines of an earlier MEMORY.md that are neither in it nor in an archive."""
    files = [home.root / "MEMORY.md", *home.root.glob("memory/archive/*.md")]
    kept = {line for file in files for line in file.read_text().splitlines()}
    return [
        line for line in before.splitlines() if line not in kept and "updated" not in line and "最后更新" not in line
    ]
