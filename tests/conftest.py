import os

import pytest
from hypothesis import settings

from tests.support import Home

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def scratch_environment(tmp_path, monkeypatch):
    """No test sees the real home folder, settings, agents or desktop."""
    for name in list(os.environ):
        if name.startswith(("MORROW_", "OPENCLAW_", "XDG_", "CLAUDE_", "CODEX_", "DBUS_", "LC_", "GIT_")):
            monkeypatch.delenv(name)
    for name in (
        "DISPLAY",
        "WAYLAND_DISPLAY",
        "NOTIFY_SOCKET",
        "LANG",
        "LANGUAGE",
        "EDITOR",
        "VISUAL",
        "APPDATA",
        "LOCALAPPDATA",
    ):
        monkeypatch.delenv(name, raising=False)
    (tmp_path / "home").mkdir()
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.setenv("USERPROFILE", str(tmp_path / "home"))
    monkeypatch.setenv("TZ", "UTC")
    monkeypatch.setattr("morrow.masking.KNOWN", {}, raising=False)


@pytest.fixture
def home(tmp_path):
    return Home(tmp_path)
