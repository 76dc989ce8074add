"""All that depends on the operating system, behind one set of names. Every layer may use it, and it loads quickly."""

import sys

if sys.platform == "win32":
    from morrow.platform import windows as _system
else:
    from morrow.platform import posix as _system

IS_WINDOWS = sys.platform == "win32"
user_language = _system.user_language

# Files
user_folder = _system.user_folder
true_path = _system.true_path
open_exclusively = _system.open_exclusively
is_awaited = _system.is_awaited
reserve = _system.reserve
rename_over = _system.rename_over

# Processes
STOP_SIGNALS = _system.STOP_SIGNALS
start_program = _system.start_program
kill_program = _system.kill_program
run_in_time = _system.run_in_time
prepare_streams = _system.prepare_streams
trim_memory = _system.trim_memory
