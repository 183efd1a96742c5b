"""The console entry and the error boundary. A plain hook run never imports the command line."""

import gc
import io
import os
import sys

from git_grip.errors import GripError
from git_grip.notices import CANNOT_START, WAY_OUT, notice

_OBJECTS_BETWEEN_COLLECTIONS = 100_000
_ERROR = 2
_INTERRUPTED = 130
_GATE_OPTIONS = (["--gate", "push"], ["--gate", "commit"], ["--gate", "both"])


def main() -> None:
    # A run is short and makes few cycles, so collecting at Python's usual pace only costs time.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    if sys.platform == "win32":
        _suit_windows()
    arguments = sys.argv[1:]
    in_hook = arguments[:1] == ["hook"]
    try:
        code = _run(arguments)
        sys.stdout.flush()
        if (in_hook or arguments[:1] == ["ask"]) and "atexit" not in sys.modules:
            os._exit(code)  # git or an agent need not wait for the interpreter's slow shutdown
    except KeyboardInterrupt:
        quizzing = in_hook or arguments[:1] == ["quiz"]
        notice("stopped. Your answers are kept for next time." if quizzing else "stopped.")
        code = _INTERRUPTED
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        code = _ERROR
    except ImportError as error:  # a broken installation must not trap a push
        notice(f"{CANNOT_START} ({error})")
        code = 0 if in_hook else _ERROR
    except Exception as error:
        _report(error)
        code = _ERROR
        if in_hook:
            notice(WAY_OUT)
    gc.freeze()  # spares the collection on the way out
    sys.exit(code)


def _suit_windows() -> None:
    # Otherwise a git.exe in the repository would be run in place of the one on PATH.
    os.environ["NODEFAULTCURRENTDIRECTORYINEXEPATH"] = "1"
    for stream in (sys.stdout, sys.stderr):  # pipes would get the legacy code page
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")


def _run(arguments: list[str]) -> int:
    match arguments:
        case ["hook", "pre-push" | "pre-commit" as stage, *rest] if not _has_options(rest):
            from git_grip.hooks.run import run_hook

            return run_hook(stage, rest)
        case ["agent-hook", agent, *rest] if agent[:1] != "-" and rest in ([], *_GATE_OPTIONS):
            from git_grip.agents.hook import run_agent_hook

            return run_agent_hook(agent, *rest[1:])
        case _:
            from git_grip.cli.main import run

            return run(arguments)


def _has_options(arguments: list[str]) -> bool:
    return any(argument.startswith("-") for argument in arguments)


def _report(error: Exception) -> None:
    if isinstance(error, GripError):
        notice(str(error))
    elif isinstance(error, OSError):
        notice(f"{error}. Check the path, its permissions and the free space.")
    elif os.environ.get("GRIP_DEBUG"):
        import traceback

        traceback.print_exception(error)
    else:
        notice(f"this is a bug in grip: {error!r}. Set GRIP_DEBUG=1 for the details to report.")
