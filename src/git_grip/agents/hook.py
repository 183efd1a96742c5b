"""What an agent runs before each of its shell commands, so most runs import little."""

import json
import os
import re
import sys
from typing import Any

from git_grip.agents.known import GATES
from git_grip.errors import GripError
from git_grip.notices import notice

ACTIONS = {"push": ("push",), "commit": ("commit",), "both": ("push", "commit")}
# Any gate takes any agent's tool, since Cursor and Copilot load Claude Code's settings too.
_SHELL_TOOLS = ("bash", "powershell", "shell", "run_shell_command", "run_in_terminal")
_FOLDER_KEYS = ("dir_path", "working_directory", "workdir", "cwd")


def run_agent_hook(agent: str, actions: str = "push") -> int:
    """It always gives 0: any other code would get in the way of unrelated commands."""
    if agent not in GATES:
        raise GripError(f"There is no gate for {agent}. Choose from {', '.join(GATES)}.")
    try:
        event = json.loads(sys.stdin.buffer.read().strip() or "{}", strict=False)
        reason = _reason_to_deny(event, agent, ACTIONS[actions])
    except Exception as error:
        notice(f"warning: the command was not checked. {error}")
        return 0
    if reason:
        print(json.dumps(GATES[agent].denial(reason)))
    return 0


def _reason_to_deny(event: Any, agent: str, actions: tuple[str, ...]) -> str | None:
    tool, arguments = _tool_call(event)
    script = arguments.get("command")
    if not isinstance(script, str) or "git" not in re.sub(r"\\\n|[\\'\"]", "", script.lower()):
        return None
    from git_grip.agents.intents import intents
    from git_grip.agents.powershell import as_posix

    # On Windows only Claude Code's Bash is a POSIX shell, whatever the others call their tool.
    if tool == "powershell" or (os.name == "nt" and (agent, tool) != ("claude-code", "bash")):
        script = as_posix(script)
    start = event.get("cwd") or next(iter(event.get("workspace_roots", [])), os.getcwd())
    folder = os.path.join(start, next(filter(None, map(arguments.get, _FOLDER_KEYS)), ""))
    for intent in intents(script, folder):
        if intent.action in actions:
            from git_grip.agents.gate import objection

            if reason := objection(intent, GATES[agent].runs_git_hooks):
                return reason
    return None


def _tool_call(event: Any) -> tuple[str, dict[str, Any]]:
    """The shell tool's name and arguments. Other tools give none."""
    match event:
        case {"hook_event_name": "beforeShellExecution"}:
            return "shell", {"command": event.get("command")}
        case {"tool_name": str(tool), "tool_input": arguments} | {
            "toolName": str(tool),
            "toolArgs": arguments,
        } if tool.lower() in _SHELL_TOOLS:
            return tool.lower(), json.loads(arguments) if isinstance(arguments, str) else arguments
    return "", {}
