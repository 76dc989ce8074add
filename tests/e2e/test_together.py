import subprocess
from concurrent.futures import ThreadPoolExecutor

from morrow.system.managers.manager import morrow_command
from tests.e2e.process import daemon, text_of, until


def test_two_commands_and_the_daemon_never_meet_a_locked_database(home, tmp_path):
    home.example("en")
    options = ["-w", str(home.root), "--now", home.now]

    def work(tool):
        steps = [
            ["track", "todo", f"Sharpen the {tool}", "--due", "today"],
            ["search", tool],
            ["log", f"fixed the {tool}'s handle"],
            ["postpone", f"Sharpen the {tool}", "1d"],
        ]
        return [subprocess.run(morrow_command(*options, *step), capture_output=True, text=True) for step in steps]

    with daemon(tmp_path, *options, MORROW_NOTIFY__DESKTOP="false") as process, ThreadPoolExecutor() as pool:
        results = [result for results in pool.map(work, ["scythe", "chisel"]) for result in results]
        until(lambda: process.events("scanned"))
    assert [(result.returncode, result.stderr) for result in results] == [(0, "")] * 8
    assert '"error"' not in text_of(process.log)
    assert [home.item(tool)["postponed"] for tool in ("scythe", "chisel")] == [1, 1]
