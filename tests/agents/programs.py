"""A PATH that holds only what a test puts there, so that no installed agent or service manager is run."""

import shutil


class Programs:
    def __init__(self, folder, monkeypatch):
        self.folder = folder / "bin"
        self.folder.mkdir()
        if git := shutil.which("git"):
            (self.folder / "git").symlink_to(git)
        monkeypatch.setenv("PATH", str(self.folder))

    def add(self, name, script=""):
        (self.folder / name).write_text(f'#!/bin/sh\necho "$@" >> {self.folder}/{name}.calls\n{script}\n')
        (self.folder / name).chmod(0o700)

    def calls(self, name):
        return (self.folder / f"{name}.calls").read_text().splitlines()
