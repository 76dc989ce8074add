"""The files that follow from the code. `make generated` writes them, and a test keeps them current."""

from pathlib import Path

from morrow.store.settings_file import example_settings

PROJECT = Path(__file__).parent.parent
FILES = {"config/config.example.toml": example_settings}

if __name__ == "__main__":
    for name, render in FILES.items():
        (PROJECT / name).write_text(render(), encoding="utf-8")
