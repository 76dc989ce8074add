import threading
import time

from morrow.service.timers import Timers


def test_timers_fire_at_once_when_the_wall_clock_jumps_and_the_monotonic_one_stands(monkeypatch):
    timers, fired = Timers(), threading.Event()
    try:
        timers.every(3600, "tick", fired.set)
        timers.catch_up_with_clock()
        assert not fired.wait(0.1)
        real = time.time
        monkeypatch.setattr(time, "time", lambda: real() + 10 * 3600)
        timers.catch_up_with_clock()
        assert fired.wait(30)
    finally:
        timers.stop(lambda: None)


def test_a_later_request_does_not_put_off_an_earlier_one():
    timers, fired = Timers(), threading.Event()
    try:
        timers.within(0.1, "visit", fired.set)
        timers.within(3600, "visit", fired.set)
        assert fired.wait(30)
    finally:
        timers.stop(lambda: None)
