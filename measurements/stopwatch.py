"""Runs a command, and prints its exit code, its milliseconds, those of CPU, and its peak megabytes.

With --terminal first, it runs on a pseudo-terminal and the time is that to its first question.
A process starts with its parent's peak as its own, so the parent must be as small as this.
"""

import os
import sys
import time

started = time.perf_counter()
if sys.argv[1] == "--terminal":
    refs = os.dup(0)
    process, terminal = os.forkpty()
    if not process:
        if sys.argv[2].startswith(".git/hooks/"):
            os.dup2(refs, 0)
        os.execve(sys.argv[2], sys.argv[2:], os.environ | {"TERM": "xterm"})
    shown = b""
    while b"m1/" not in shown and b"mQ1/" not in shown:  # after the code that makes it bold
        shown += os.read(terminal, 65536)
    elapsed = time.perf_counter() - started
    os.write(terminal, b"\x03")
    code, usage = 0, os.wait4(process, 0)[2]
else:
    silence = [(os.POSIX_SPAWN_OPEN, stream, os.devnull, os.O_WRONLY, 0) for stream in (1, 2)]
    process = os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ, file_actions=silence, setsid=1)
    _, status, usage = os.wait4(process, 0)
    code, elapsed = os.waitstatus_to_exitcode(status), time.perf_counter() - started
print(code, elapsed * 1000, (usage.ru_utime + usage.ru_stime) * 1000, usage.ru_maxrss / 1024)
