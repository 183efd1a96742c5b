"""The coding agents that grip knows. Adding one is a row here."""

from collections.abc import Callable
from typing import Any, NamedTuple


class Gate(NamedTuple):
    """How an agent lets a program check its shell commands before they run."""

    file: str
    event: str
    matcher: str  # the names of its shell tools
    denial: Callable[[str], dict[str, Any]]
    grouped: bool = True  # hooks are listed under their matcher, and the file has no version
    command_keys: tuple[str, ...] = ("command",)
    runs_git_hooks: bool = True
    remark: str = ""  # what the user must know for it to work


class Agent(NamedTuple):
    rules: str
    signs: tuple[str, ...]  # paths in the repository or, from ~, the home folder
    program: str = ""
    gate: Gate | None = None
    front_matter: str = ""  # what a new rules file needs, to be read every time

    @property
    def files(self) -> tuple[str, ...]:
        return (self.rules, self.gate.file) if self.gate else (self.rules,)


def _decision(reason: str) -> dict[str, Any]:
    return {"permissionDecision": "deny", "permissionDecisionReason": reason}


def _nested_decision(reason: str) -> dict[str, Any]:
    return {"hookSpecificOutput": {"hookEventName": "PreToolUse", **_decision(reason)}}


AGENTS = {
    "agents-md": Agent("AGENTS.md", (".",)),
    "claude-code": Agent(
        "CLAUDE.md",
        ("CLAUDE.md", ".claude", "~/.claude"),
        "claude",
        Gate(".claude/settings.json", "PreToolUse", "Bash|PowerShell", _nested_decision),
    ),
    "codex": Agent(
        "AGENTS.md",
        (".codex", "~/.codex"),
        "codex",
        Gate(
            ".codex/hooks.json",
            "PreToolUse",
            "Bash",
            _nested_decision,
            remark="Codex runs the gate only after you trust it in /hooks.",
        ),
    ),
    "gemini": Agent(
        "GEMINI.md",
        ("GEMINI.md", ".gemini", "~/.gemini"),
        "gemini",
        Gate(
            ".gemini/settings.json",
            "BeforeTool",
            "run_shell_command",
            lambda reason: {"decision": "deny", "reason": reason},
            runs_git_hooks=False,
            remark="Gemini CLI turns git's hooks off, so the gate is the only check on its pushes.",
        ),
    ),
    "cursor": Agent(
        ".cursor/rules/grip.mdc",
        (".cursor", ".cursorrules", "~/.cursor"),
        "cursor",
        Gate(
            ".cursor/hooks.json",
            "preToolUse",
            "Shell",
            lambda reason: {"permission": "deny", "user_message": reason, "agent_message": reason},
            grouped=False,
        ),
        "---\ndescription: The developer passes grip's quiz before a push\n"
        "alwaysApply: true\n---\n",
    ),
    "windsurf": Agent(
        ".windsurf/rules/grip.md",
        (".windsurf", ".windsurfrules", "~/.codeium/windsurf"),
        "windsurf",
        front_matter="---\ntrigger: always_on\n---\n",
    ),
    "cline": Agent(".clinerules/grip.md", (".clinerules", "~/.cline"), "cline"),
    "copilot": Agent(
        ".github/copilot-instructions.md",
        (".github/copilot-instructions.md", "~/.copilot"),
        "copilot",
        Gate(
            ".github/hooks/grip.json",
            "preToolUse",
            "bash|powershell",
            _decision,
            grouped=False,
            command_keys=("bash", "powershell"),
        ),
    ),
    "opencode": Agent("AGENTS.md", ("opencode.json", "~/.config/opencode"), "opencode"),
}
GATES = {key: agent.gate for key, agent in AGENTS.items() if agent.gate}
