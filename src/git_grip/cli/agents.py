"""`grip agents`, `grip agent-hook` and `grip mcp`."""

from importlib.util import find_spec

import click

from git_grip.agents.hook import ACTIONS, run_agent_hook
from git_grip.agents.install import PlannedFile, agents_in_use, plan_edits
from git_grip.agents.known import AGENTS, GATES
from git_grip.cli.output import notice, say
from git_grip.errors import ConfigError, GripError
from git_grip.git.repository import Repository


@click.command()
@click.option("--list", "only_list", is_flag=True, help="Show the known agents; write nothing.")
@click.option("--all", "every", is_flag=True, help="Every known agent, found or not.")
@click.option(
    "--agent",
    "chosen",
    type=click.Choice(list(AGENTS), case_sensitive=False),
    multiple=True,
    metavar="KEY",
    help="Only this agent; --list names them. Repeatable.",
)
@click.option("--remove", is_flag=True, help="Take grip's part out of the files.")
@click.option("--dry-run", is_flag=True, help="Say what would change; write nothing.")
def agents(
    only_list: bool, every: bool, chosen: tuple[str, ...], remove: bool, dry_run: bool
) -> None:
    """Tell coding agents to have you take the quiz before they push.

    It writes the rules and gates of the agents that this repository or machine shows signs of.
    """
    root = Repository.open().work_tree
    if root is None:
        raise GripError("There is no work tree for the agents' files. Change to one.")
    found = agents_in_use(root)
    if only_list:
        for key, agent in AGENTS.items():
            say(f"{key:<12} {'found' if key in found else '-':<6} {', '.join(agent.files)}")
        return
    edits = plan_edits(root, chosen or (AGENTS if every or remove else found), remove)
    for edit in edits:
        if not dry_run:
            edit.apply()
        say(_describe(edit, dry_run))
    if not edits:
        say("nothing to remove" if remove else "the agents' files are up to date, and unchanged")


@click.command("agent-hook")
@click.argument("agent", type=click.Choice(list(GATES)))
@click.option(
    "--gate",
    type=click.Choice(list(ACTIONS)),
    default="push",
    show_default=True,
    help="Which git commands need a pass.",
)
def agent_hook(agent: str, gate: str) -> int:
    """Run as a coding agent's hook: deny a push while a quiz is owed."""
    return run_agent_hook(agent, gate)


@click.command()
def mcp() -> None:
    """Serve the quiz to a coding agent over MCP, on stdin and stdout."""
    if find_spec("mcp") is None:
        raise GripError("`grip mcp` needs the `mcp` extra. Install grip again, as '.[mcp]'.")
    from git_grip.agents.mcp import server

    server.run()


def write_agent_files(root: str) -> None:
    """For `grip init`, which goes on without an agent whose file cannot be edited."""
    for key in agents_in_use(root):
        try:
            edits = plan_edits(root, [key])
        except ConfigError as error:
            notice(f"warning: no rules for {key}. {error}")
            continue
        for edit in edits:
            edit.apply()
            notice(_describe(edit, dry_run=False))


def _describe(edit: PlannedFile, dry_run: bool) -> str:
    if edit.new is None:
        return f"{'would remove' if dry_run else 'removed'} {edit.name}"
    to_do, done = ("write", "wrote") if edit.old is None else ("update", "updated")
    line = f"would {to_do} {edit.name}" if dry_run else f"{done} {edit.name}"
    remarks = [gate.remark for gate in GATES.values() if gate.file == edit.name and gate.remark]
    return ". ".join([line, *remarks]) if edit.old is None else line
