import json

import pytest

from git_grip.store import records
from git_grip.store.database import Database
from tests.conftest import APP

CHANGED = {"app.py": APP.replace("> 50", ">= 80")}


def payload(command, folder):
    return json.dumps({"tool_name": "Bash", "tool_input": {"command": command}, "cwd": str(folder)})


def denial(repo, command, *options, folder=None, env=None):
    event = payload(command, folder or repo.path)
    done = repo.grip("agent-hook", "claude-code", *options, input=event, env=env)
    assert done.stderr == ""
    if not done.stdout:
        return None
    decision = json.loads(done.stdout)["hookSpecificOutput"]
    assert (decision["hookEventName"], decision["permissionDecision"]) == ("PreToolUse", "deny")
    return decision["permissionDecisionReason"]


def test_a_push_is_denied_until_the_quiz_is_passed(hooked):
    assert denial(hooked, "git push") is None
    hooked.commit(CHANGED)
    reason = denial(hooked, "git -C work push --no-verify", folder=hooked.path.parent)
    assert "grip quiz --web --unpushed" in reason and "Never answer" in reason
    assert "grip ask" not in denial(hooked, "git push", env={"GRIP_ALLOW_RELAYED": "false"})
    assert denial(hooked, "git push --dry-run; git push -d origin a; git push origin :b") is None
    assert denial(hooked, "git push", folder=hooked.path.parent) is None
    hooked.pass_quiz()
    assert denial(hooked, "git push") is None


def test_the_refs_that_are_pushed_decide(hooked):
    hooked.git("switch", "-qc", "feature")
    hooked.commit(CHANGED)
    assert denial(hooked, "git push origin main") is None
    assert denial(hooked, 'git push origin "$(git branch --show-current)"')
    hooked.git("switch", "-q", "main")
    assert "Switch to each branch" in denial(hooked, "git push origin feature:main")
    assert denial(hooked, "git push --all")
    assert denial(hooked, "git switch feature && git push")
    assert denial(hooked, "git merge feature && git push origin main")


def test_advice_and_exempt_branches_are_not_denied(hooked):
    hooked.git("switch", "-qc", "wip/a", "--track", "origin/main")
    hooked.commit(CHANGED)
    assert denial(hooked, "git push --no-verify", env={"GRIP_MODE": "advise"}) is None
    assert len(records.find(Database(str(hooked.state)), "unquizzed")) == 1
    exempt = {"GRIP_SKIP_BRANCHES": "wip/*"}
    assert denial(hooked, "git push -u origin HEAD", env=exempt) is None
    assert denial(hooked, "git push origin wip/a wip/a:main", env=exempt)
    hooked.git("config", "push.default", "upstream")
    assert denial(hooked, "git push", env=exempt)


def test_an_alias_is_followed(hooked):
    hooked.commit(CHANGED)
    hooked.git("config", "alias.up", "push origin")
    hooked.git("config", "alias.ship", "!git status && git up")
    hooked.git("config", "alias.loop", "loop")
    assert denial(hooked, "git ship")
    assert denial(hooked, "git loop") is None


def test_work_that_the_same_command_would_commit_is_not_missed(hooked):
    hooked.write(CHANGED)
    assert denial(hooked, "git push") is None
    assert "`git commit` as a command" in denial(hooked, "git add . && git commit -m x && git push")
    assert denial(hooked, "git commit -am x; git push")
    hooked.stage(CHANGED)
    assert "--staged" in denial(hooked, "git commit -m x && git push")
    hooked.pass_quiz("--staged")
    assert denial(hooked, "git commit -am x && git push") is None


@pytest.mark.parametrize(
    "steps",
    [
        "git cherry-pick feature",
        "git revert --no-edit HEAD",
        "git reset --hard feature",
        "git rebase feature",
        "git rebase --continue",
        "git pull . feature",
        "git am fix.patch",
        "git switch -c other feature",
        "git rm app.py && git commit -m x",
        "git stash pop && git commit -am x",
        "sed -i s/50/80/ app.py && git commit -am x",
        "(echo 1 >> app.py); git add . && git commit -m x",
        "sh edit.sh && git commit -m x app.py",
    ],
)
def test_commits_that_the_same_command_would_make_are_not_missed(hooked, steps):
    hooked.git("switch", "-qc", "feature")
    hooked.commit(CHANGED)
    hooked.git("switch", "-q", "main")
    assert denial(hooked, f"{steps} && git push")


def test_a_push_by_jj_is_sent_to_git(hooked):
    assert "`git push` as a command of its own" in denial(hooked, "jj git push -c @")
    assert denial(hooked, "jj bookmark set main -r @ && git push origin main")
    assert denial(hooked, "jj git push --dry-run") is None


def test_steps_that_make_no_new_work_are_allowed(hooked):
    steps = [
        "git add -A >/dev/null 2>&1",
        "make test",
        "git commit -m \"$(cat <<'END'\nSay it\nEND\n)\"",
        "git pull --rebase origin main",
        "git rebase origin/main",
        "git stash",
        "git checkout -b next",
        "git push",
        "git reset --hard HEAD~",
    ]
    hooked.stage(CHANGED)
    hooked.pass_quiz("--staged")
    assert denial(hooked, " && ".join(steps)) is None


def test_commits_are_gated_only_on_request(hooked):
    hooked.write(CHANGED)
    assert "`git add` as a command" in denial(hooked, "git commit -am x", "--gate", "commit")
    hooked.stage(CHANGED)
    assert denial(hooked, "git commit -m 'then git push'") is None
    assert "--staged" in denial(hooked, "git commit -m x", "--gate=both")
    assert "yet to make" in denial(hooked, "git rm app.py && git commit -m x", "--gate=both")


def test_a_skip_is_left_for_gits_hook_or_else_used_up_and_recorded(hooked):
    hooked.commit(CHANGED)
    assert denial(hooked, "CI=1 git push", env={"CI": "true"})
    assert denial(hooked, "GRIP_SKIP=1 git push") is None
    assert denial(hooked, "GRIP_SKIP=0 git push")
    hooked.grip("skip")
    assert denial(hooked, "git push") is None
    assert records.find(Database(str(hooked.state)), "skip") == []
    assert denial(hooked, "git push --no-verify") is None
    assert len(records.find(Database(str(hooked.state)), "skip")) == 1
    assert denial(hooked, "git push --no-verify")


@pytest.mark.parametrize("event", [b"", b"{", b"\xff", b"[]", b'{"tool_name": "Edit"}'])
def test_a_payload_that_is_no_shell_command_blocks_nothing(project, event):
    assert project.grip("agent-hook", "claude-code", input=event).stdout == ""


@pytest.mark.parametrize(("command", "unwanted"), [("ls", "tree_sitter"), ("git status", "sqlite")])
def test_other_commands_import_little(project, command, unwanted):
    event, env = payload(command, project.path), {"PYTHONPROFILEIMPORTTIME": "1"}
    imported = project.grip("agent-hook", "claude-code", input=event, env=env).stderr
    assert "agents.hook" in imported and unwanted not in imported and "click" not in imported
