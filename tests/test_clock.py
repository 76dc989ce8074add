import subprocess
import sys


def test_a_zone_given_as_a_posix_rule_is_followed(monkeypatch):
    monkeypatch.setenv("TZ", "CST-8")
    asking = "from morrow.clock import SystemClock; print(SystemClock().now().utcoffset())"
    assert subprocess.check_output([sys.executable, "-c", asking], text=True) == "8:00:00\n"
