"""The root command. A command's module is imported only when that command runs."""

import io
import sys
from importlib import import_module

import click

from git_grip import __version__

# Each command, with the module and the function that define it.
_GROUPS = {
    "Every day": {
        "demo": "demo:demo",
        "init": "init:init",
        "quiz": "quiz:quiz",
        "status": "status:status",
        "skip": "skips:skip",
    },
    "Reviewing and teams": {
        "plan": "plan:plan",
        "brief": "teams:brief",
        "verify": "teams:verify",
        "receipts": "teams:receipts",
    },
    "After a quiz": {
        "last": "results:last",
        "appeal": "results:appeal",
        "resume": "skips:resume",
        "forget": "skips:forget",
    },
    "Setting up": {
        "install": "setup:install",
        "uninstall": "setup:uninstall",
        "agents": "agents:agents",
        "config": "settings:config",
        "trust": "settings:trust",
        "doctor": "doctor:doctor",
    },
    "For scripts and agents": {
        "ask": "relay:ask",
        "grade": "relay:grade",
        "check": "check:check",
        "statusline": "statusline:statusline",
        "mcp": "agents:mcp",
        "agent-hook": "agents:agent_hook",
        "hook": "hook:hook",
        "prepare": "hook:prepare",
        "action": "action:action",
    },
    "Measuring": {"eval": "evaluate:evaluate", "study": "study:study", "recall": "recall:recall"},
}
_COMMANDS = {name: place for group in _GROUPS.values() for name, place in group.items()}


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(map(len, _COMMANDS))
        for title, names in _GROUPS.items():
            commands = {name: self.get_command(ctx, name) for name in names}
            shown = {name: one for name, one in commands.items() if one and not one.hidden}
            with formatter.section(title):
                formatter.write_dl(
                    [
                        (name.ljust(width), one.get_short_help_str(120))
                        for name, one in shown.items()
                    ]
                )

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
