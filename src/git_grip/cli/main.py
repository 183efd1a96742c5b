"""The root command. A command's module is imported only when that command runs."""

import io
import sys
from importlib import import_module

import click

from git_grip import __version__

_COMMANDS = {
    "init": "init:init",
    "install": "setup:install",
    "uninstall": "setup:uninstall",
    "trust": "settings:trust",
    "config": "settings:config",
    "doctor": "doctor:doctor",
    "demo": "demo:demo",
    "quiz": "quiz:quiz",
    "appeal": "quiz:appeal",
    "ask": "relay:ask",
    "grade": "relay:grade",
    "agents": "agents:agents",
    "agent-hook": "agents:agent_hook",
    "mcp": "agents:mcp",
    "plan": "plan:plan",
    "check": "plan:check",
    "brief": "brief:brief",
    "verify": "verify:verify",
    "receipts": "verify:receipts",
    "status": "status:status",
    "last": "results:last",
    "statusline": "results:statusline",
    "skip": "skips:skip",
    "resume": "skips:resume",
    "forget": "skips:forget",
    "recall": "recall:recall",
    "study": "study:study",
    "eval": "evaluate:evaluate",
    "hook": "hook:hook",
    "prepare": "hook:prepare",
    "action": "action:action",
}


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        module, _, name = _COMMANDS[cmd_name].partition(":")
        command: click.Command = getattr(import_module(f"{__package__}.{module}"), name)
        return command


@click.group(cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="grip")
def grip() -> None:
    """Quiz yourself on your own diff before you push it.

    Start with `grip demo` to see it, or `grip init` to switch it on in this repository.
    """


def run(arguments: list[str]) -> int:
    """A command returns its exit code, or None for success."""
    if isinstance(sys.stdout, io.TextIOWrapper) and sys.stdout.encoding != "utf-8":
        sys.stdout.reconfigure(errors="backslashreplace")  # code and answers can hold any character
    try:
        return int(grip.main(arguments, prog_name="grip", standalone_mode=False) or 0)
    except click.ClickException as error:
        error.show()
        return 2
    except click.Abort:
        raise KeyboardInterrupt from None
