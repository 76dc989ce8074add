from pathlib import Path

import pytest


@pytest.mark.parametrize(
    ("language", "awaited", "finished", "added"),
    [("en", "Noor", "hygiene certificate", "van service"), ("zh", "小郑", "经营许可证", "货车保养")],
)
def test_the_demo_shows_the_digest_follow_an_edit_and_leaves_nothing(home, language, awaited, finished, added):
    _, _notes, first, notification, _edit, second, _end = home.run("demo", "--language", language).split("▶")
    assert awaited in first
    assert awaited in notification
    assert (finished in first, added in first) == (True, False)
    assert (finished in second, added in second) == (False, True)
    assert list(Path.home().iterdir()) == []
