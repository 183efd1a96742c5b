"""Runs a command, and prints its exit code, its milliseconds, those of CPU, and its peak megabytes.

After `--until TEXT|TEXT`, it runs on a pseudo-terminal, and is timed until it shows one of those.
A process starts with its parent's peak as its own, so the parent must be as small as this.
"""

import os
import sys
import time

started = time.perf_counter()
if sys.argv[1] == "--until":
    refs = os.dup(0)
    process, terminal = os.forkpty()
    if not process:
        if sys.argv[3].startswith(".git/hooks/"):
            os.dup2(refs, 0)
        os.execve(sys.argv[3], sys.argv[3:], os.environ | {"TERM": "xterm"})
    shown = b""
    while not any(text in shown for text in os.fsencode(sys.argv[2]).split(b"|")):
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
