"""What every gate promises, on the payloads and files that its agent documents."""

import json
import shutil
from pathlib import Path

import pytest

from git_grip.agents.known import GATES
from git_grip.store import records
from git_grip.store.database import Database
from tests.agents.conftest import GIT_GRIP

ROOT = Path(__file__).parents[2]
SHELLS = [[path, "-c"] for path in map(shutil.which, ("sh", "bash", "zsh", "fish", "pwsh")) if path]
OLD_COMMAND = "command -v git-grip >/dev/null || exit 0; git-grip agent-hook claude-code"


def snake(tool, **more):
    return lambda command: {"tool_name": tool, "tool_input": {"command": command, **more}}


def camel(tool, encode=dict):
    return lambda command: {"toolName": tool, "toolArgs": encode({"command": command})}


def nested(reason):
    decision = {"permissionDecision": "deny", "permissionDecisionReason": reason}
    return {"hookSpecificOutput": {"hookEventName": "PreToolUse", **decision}}


PAYLOADS = {
    "claude-code": [snake("Bash"), snake("PowerShell"), snake("Shell")],
    "codex": [snake("Bash")],
    "gemini": [snake("run_shell_command")],
    "cursor": [
        snake("Shell"),
        lambda command: {"hook_event_name": "beforeShellExecution", "command": command},
    ],
    "copilot": [camel("bash"), camel("powershell", json.dumps)],
}
DENIALS = {
    "claude-code": nested,
    "codex": nested,
    "gemini": lambda why: {"decision": "deny", "reason": why},
    "cursor": lambda why: {"permission": "deny", "user_message": why, "agent_message": why},
    "copilot": lambda why: {"permissionDecision": "deny", "permissionDecisionReason": why},
}
COMMANDS = {
    "claude-code": (".claude/settings.json", "hooks", "PreToolUse", 0, "hooks", 0, "command"),
    "codex": (".codex/hooks.json", "hooks", "PreToolUse", 0, "hooks", 0, "command"),
    "gemini": (".gemini/settings.json", "hooks", "BeforeTool", 0, "hooks", 0, "command"),
    "cursor": (".cursor/hooks.json", "hooks", "preToolUse", 0, "command"),
    "copilot": (".github/hooks/grip.json", "hooks", "preToolUse", 0, "powershell"),
}


def written_command(repo, agent):
    name, *keys = COMMANDS[agent]
    found = json.loads((repo.path / name).read_text())
    for key in keys:
        found = found[key]
    return found


def event(repo, payload):
    return json.dumps({"cwd": str(repo.path)} | payload)


def reply(repo, agent, payload):
    done = repo.grip("agent-hook", agent, input=event(repo, payload))
    assert done.stderr == ""
    return done.stdout


@pytest.mark.parametrize("agent", GATES)
def test_the_written_gate_denies_an_owed_push_and_nothing_else(sandbox, owing, agent):
    owing.grip("agents", "--agent", agent)
    command = written_command(owing, agent)
    pushes = [event(owing, payload("git push")) for payload in PAYLOADS[agent]]
    for shell in SHELLS:  # a teammate who lacks grip
        done = owing.run(*shell, command, input=pushes[0], code=0)
        assert done.stdout + done.stderr == ""
    sandbox.offer(GIT_GRIP)
    runs = [(SHELLS[0], push) for push in pushes[1:]] + [(shell, pushes[0]) for shell in SHELLS]
    for shell, push in runs:
        denial = json.loads(owing.run(*shell, command, input=push, code=0).stdout)
        reason = [*denial.get("hookSpecificOutput", denial).values()][-1]
        assert denial == DENIALS[agent](reason) and "grip quiz --web --unpushed" in reason
    assert reply(owing, agent, PAYLOADS[agent][0]("git commit -m 'git push'")) == ""
    assert reply(owing, agent, snake("Write")("git push")) == ""
    owing.pass_quiz()
    assert reply(owing, agent, PAYLOADS[agent][0]("git push")) == ""


def test_a_broken_grip_blocks_nothing(sandbox, project):
    project.grip("agents", "--agent", "copilot")
    (sandbox.bin / "git-grip").write_text("#!/bin/sh\nexit 2\n")
    (sandbox.bin / "git-grip").chmod(0o755)
    for shell in SHELLS:
        assert project.run(*shell, written_command(project, "copilot"), code=0).stdout == ""


def test_the_tools_own_folder_counts(owing):
    outside = {"cwd": str(owing.path.parent)}
    assert reply(owing, "gemini", snake("run_shell_command", dir_path="work")("git push") | outside)
    assert reply(owing, "cursor", snake("Shell", working_directory="work")("git push") | outside)
    assert not reply(owing, "cursor", snake("Shell")("git push") | outside)


def test_geminis_shell_hides_neither_the_work_nor_the_way_to_pass(sandbox, owing):
    owing.git("config", "--remove-section", "user")
    sandbox.env |= {"GEMINI_CLI": "1", "CI": "1", "GIT_CONFIG_GLOBAL": "/dev/null"}
    sandbox.env |= {"GIT_CONFIG_COUNT": "1", "GIT_CONFIG_KEY_0": "core.hooksPath"}
    sandbox.env |= {"GIT_CONFIG_VALUE_0": "", "DISPLAY": ""}
    push = snake("run_shell_command")("git push")
    owing.grip("check", code=1)
    assert reply(owing, "gemini", push)
    owing.pass_quiz()
    assert not reply(owing, "gemini", push)


def test_where_gits_hooks_are_off_the_gate_uses_up_and_records_a_skip(owing):
    push = snake("run_shell_command")("git push")
    owing.grip("skip")
    assert not reply(owing, "gemini", push)
    assert len(records.find(Database(str(owing.state)), "skip")) == 1
    assert reply(owing, "gemini", push)


def test_an_earlier_gate_works_and_is_upgraded_with_its_options(sandbox, owing):
    sandbox.offer(GIT_GRIP)
    (sandbox.home / ".gemini").mkdir()
    hooks = [{"command": "lint"}, {"type": "command", "command": f"{OLD_COMMAND} --gate both"}]
    settings = {"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": hooks}]}}
    owing.write({".claude/settings.json": json.dumps(settings)})
    push = event(owing, snake("Bash")("git push"))
    assert '"deny"' in owing.run("sh", "-c", OLD_COMMAND, input=push, code=0).stdout
    said = owing.grip("doctor").stdout
    assert "claude-code is gated, but not in PowerShell" in said and "gemini is not gated" in said

    owing.grip("agents")
    written = json.loads((owing.path / ".claude/settings.json").read_text())
    theirs, ours = written["hooks"]["PreToolUse"]
    assert theirs == {"matcher": "Bash", "hooks": hooks[:1]}
    assert ours["matcher"] == "Bash|PowerShell"
    assert ours["hooks"][0]["command"].startswith("git -c")
    assert "claude-code --gate both;" in ours["hooks"][0]["command"]
    said = owing.grip("doctor").stdout
    assert "claude-code is gated by" in said and "gemini is gated by" in said


def test_the_plugin_brings_the_same_gate(project):
    project.grip("agents", "--agent", "claude-code")
    [listed] = json.loads((ROOT / ".claude-plugin/marketplace.json").read_text())["plugins"]
    plugin = ROOT / listed["source"]
    assert (plugin / ".claude-plugin/plugin.json").exists()
    written = (project.path / ".claude/settings.json").read_text()
    assert (plugin / "hooks/hooks.json").read_text() == written
