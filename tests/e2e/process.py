"""`morrow run` as a process of its own."""

import json
import os
import subprocess
import time
from contextlib import contextmanager

from morrow.platform import IS_WINDOWS
from morrow.store.folders import state_home
from morrow.system.instance import Instance
from morrow.system.managers.manager import morrow_command

PATIENCE = 25  # less than the daemon's tick, so what comes in time came by a file event or a timer


def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return result


def text_of(path):
    return path.read_text(encoding="utf-8") if path.exists() else ""


class Process:
    def __init__(self, popen, log):
        self.popen = popen
        self.log = log

    def events(self, name):
        lines = text_of(self.log).split("\n")[:-1]
        return [event for event in map(json.loads, lines) if event["event"] == name]


@contextmanager
def daemon(folder, *options, **environment):
    log = folder / "daemon.log"
    with log.open("w") as errors:
        popen = subprocess.Popen(morrow_command(*map(str, options), "run"), stderr=errors, env=os.environ | environment)
    try:
        yield Process(popen, log)
    finally:
        if IS_WINDOWS:
            Instance(state_home()).ask_to_stop(PATIENCE)
        else:
            popen.terminate()
        try:
            popen.wait(PATIENCE)
        finally:
            popen.kill()
            print(text_of(log))
