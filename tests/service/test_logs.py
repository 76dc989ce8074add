import json
import subprocess
import sys

from morrow.service.logs import describe_error

TRAVELLING = """
from morrow.clock import SystemClock
from morrow.service.logs import configure_logs, log
from tzlocal import unix

configure_logs()
unix.utils._tz_from_env = lambda: None
unix._get_localzone_name = lambda *_: "Asia/Shanghai"  # while the C library stays in UTC
log.info("arrived", zone=str(SystemClock().now().tzinfo))
"""


def test_an_unforeseen_error_is_logged_without_its_message():
    note = "dinner with the Okafors"
    try:
        int(note)
    except ValueError as error:
        described = describe_error(error)
    assert described["error"] == "ValueError"
    assert described["traceback"][0].startswith("test_logs.py:")
    assert "Okafors" not in str(described)


def test_the_log_stays_json_when_the_systems_zone_changes():
    logged = subprocess.run([sys.executable, "-c", TRAVELLING], capture_output=True, text=True, check=True).stderr
    assert json.loads(logged)["zone"] == "Asia/Shanghai"
