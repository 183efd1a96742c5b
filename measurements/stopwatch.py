"""Runs a command, and prints its exit code, its milliseconds and its peak megabytes.

A process starts with its parent's peak as its own, so the parent must be as small as this.
"""

import os
import sys
import time

silence = [(os.POSIX_SPAWN_OPEN, stream, os.devnull, os.O_WRONLY, 0) for stream in (1, 2)]
started = time.perf_counter()
process = os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ, file_actions=silence, setsid=True)
_, status, usage = os.wait4(process, 0)
elapsed = time.perf_counter() - started
print(os.waitstatus_to_exitcode(status), elapsed * 1000, usage.ru_maxrss / 1024)
