"""APScheduler, kept to what it does reliably: running things soon, in threads. The ledger says what is due."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime, timedelta

from apscheduler.executors.pool import ThreadPoolExecutor
from apscheduler.jobstores.base import JobLookupError
from apscheduler.schedulers.background import BackgroundScheduler

from morrow.service.logs import Failures, log

# They are apart, so that a hung route, disk or model holds up nothing else.
POOLS = {"default": 2, "visits": 8, "deliveries": 8, "reviews": 4}
CLOCK_JUMP_SECONDS = 2


class Timers:
    def __init__(self) -> None:
        self._pools = {name: ThreadPoolExecutor(size) for name, size in POOLS.items()}
        self._scheduler = BackgroundScheduler(
            timezone=UTC,
            executors=self._pools,
            # A run may wait behind the present one. A third is dropped, as the second will see the same.
            job_defaults={"misfire_grace_time": None, "coalesce": True, "max_instances": 2},
        )
        self._lock = threading.Lock()
        self._offset = time.time() - time.monotonic()
        self._scheduler.start()

    def every(self, seconds: float, name: str, work: Callable[[], object]) -> None:
        self._scheduler.add_job(_survive, "interval", [work], seconds=seconds, id=name)

    def within(self, seconds: float, name: str, work: Callable[[], object], pool: str = "default") -> None:
        """Run it once, within this time. An earlier run of the same name stands, so calls cannot put it off."""
        moment = datetime.now(UTC) + timedelta(seconds=seconds)
        with self._lock:
            planned = self._scheduler.get_job(name)
            if not planned or planned.next_run_time > moment:
                self._scheduler.add_job(
                    _survive, "date", [work], run_date=moment, id=name, executor=pool, replace_existing=True
                )

    def run(self, work: Callable[[], object], pool: str) -> None:
        """Run it now, in a thread of the pool."""
        self._scheduler.add_job(_survive, args=[work], executor=pool)

    def catch_up_with_clock(self) -> None:
        """Run everything now if the clock has jumped. APScheduler would sleep through a suspend, or wait it out."""
        offset = time.time() - time.monotonic()
        if abs(offset - self._offset) > CLOCK_JUMP_SECONDS:
            log.info("clock_jumped", seconds=round(offset - self._offset))
            for job in self._scheduler.get_jobs():
                with suppress(JobLookupError):
                    job.modify(next_run_time=datetime.now(UTC))
        self._offset = offset

    def stop(self, hurry: Callable[[], object]) -> None:
        """Start nothing more, `hurry` what is running, and wait for it."""
        # APScheduler's thread dies of a shutdown that comes while it is handing out a job.
        self._scheduler.pause()
        self._scheduler.remove_all_jobs()
        self._scheduler.shutdown(wait=False)
        hurry()
        for pool in self._pools.values():
            pool.shutdown()


def _survive(work: Callable[[], object]) -> None:
    with Failures("task").survived():
        work()
