"""Runs a command, and prints its exit code, its milliseconds, those of CPU, and its peak megabytes.

After `--until TEXT|TEXT`, it runs on a pseudo-terminal, and is timed until it shows one of those.
A process starts with its parent's peak as its own, so the parent must be as small as this.
"""

import os
import sys
import time

if sys.argv[1] == "--until":
    import contextlib
    import select
    import signal

    started = time.perf_counter()
    refs = os.dup(0)
    process, terminal = os.forkpty()
    if not process:
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # a job in the background ignores it
        if sys.argv[3].startswith(".git/hooks/"):
            os.dup2(refs, 0)
        os.execve(sys.argv[3], sys.argv[3:], os.environ | {"TERM": "xterm"})
    shown = b""
    while not any(text in shown for text in os.fsencode(sys.argv[2]).split(b"|")):
        shown += os.read(terminal, 65536)
    elapsed = time.perf_counter() - started
    with contextlib.suppress(OSError):  # which is how the terminal ends
        os.write(terminal, b"\x03")
        while True:
            if not select.select([terminal], [], [], 1)[0]:
                os.write(terminal, b"\x03")
            elif not os.read(terminal, 65536):
                break
    code, usage = 0, os.wait4(process, 0)[2]
else:
    started = time.perf_counter()
    silence = [(os.POSIX_SPAWN_OPEN, stream, os.devnull, os.O_WRONLY, 0) for stream in (1, 2)]
    process = os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ, file_actions=silence, setsid=1)
    _, status, usage = os.wait4(process, 0)
    code, elapsed = os.waitstatus_to_exitcode(status), time.perf_counter() - started
print(code, elapsed * 1000, (usage.ru_utime + usage.ru_stime) * 1000, usage.ru_maxrss / 1024)
