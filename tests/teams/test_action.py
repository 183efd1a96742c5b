"""action.yml, run step by step as the runner would, against a loopback stand-in for GitHub."""

import json
import re
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest
import yaml

from git_grip.teams.github import MARKER
from git_grip.teams.markdown import questions_comment
from tests.hooks.managers.tools import find_tool
from tests.teams.team import TAXED

ACTION_TEXT = (Path(__file__).parents[2] / "action.yml").read_text()
ACTION = yaml.safe_load(ACTION_TEXT)
ISSUES = "/repos/shop/app/issues"
APP = "shop-app[bot]"


class GitHub(BaseHTTPRequestHandler):
    def do_GET(self):
        page = int(re.fullmatch(rf"{ISSUES}/7/comments\?per_page=100&page=(\d+)", self.path)[1])
        self.reply(200, self.server.comments[(page - 1) * 100 : page * 100])

    def do_POST(self):
        if self.path == "/graphql":
            self.rfile.read(int(self.headers["Content-Length"]))
            return self.reply(200, {"data": {"viewer": {"login": APP}}})
        assert self.path == f"{ISSUES}/7/comments"
        return self.write(len(self.server.comments))

    def do_PATCH(self):
        self.write(int(self.path.removeprefix(f"{ISSUES}/comments/")))

    def write(self, number):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["body"]
        if self.headers["Authorization"] != "Bearer token":
            return self.reply(403, {})
        self.server.comments[number : number + 1] = [comment(number, body)]
        return self.reply(200, comment(number, body))

    def reply(self, status, content):
        self.send_response(status)
        self.end_headers()
        self.wfile.write(json.dumps(content).encode())

    def log_message(self, *_):
        pass


def comment(number, body, login=APP):
    return {"id": number, "html_url": f"comment-{number}", "body": body, "user": {"login": login}}


@pytest.fixture
def github():
    with HTTPServer(("127.0.0.1", 0), GitHub) as server:
        server.comments = [comment(number, MARKER, "sam") for number in range(100)]
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


@pytest.fixture
def run_action(team, github, tmp_path):
    """Gives the outputs and the summary. The tests' own Python stands in for the installed one."""
    (tmp_path / "grip-venv").symlink_to(sys.prefix)

    def run(inputs, code=0, fork=None, runner="Linux"):
        clone = team.clone()
        base, head = clone.git("rev-parse", "origin/main", "origin/topic").split()
        pull = {
            "number": 7,
            "base": {"sha": base, "repo": {"clone_url": str(team.origin.path)}},
            "head": {"sha": head, "repo": {"clone_url": str((fork or team.origin).path)}},
        }
        clone.write({"event": json.dumps({"pull_request": pull}), "output": "", "summary": ""})
        values = {name: spec["default"] for name, spec in ACTION["inputs"].items()}
        values |= {"github-token": "token"} | inputs
        step = ACTION["runs"]["steps"][-1]
        env = {name: values[re.search(r"inputs\.(\S+)", v)[1]] for name, v in step["env"].items()}
        env |= {
            "CI": "true",
            "RUNNER_OS": runner,
            "GITHUB_GRAPHQL_URL": f"http://127.0.0.1:{github.server_port}/graphql",
            "RUNNER_TEMP": str(tmp_path),
            "GITHUB_API_URL": f"http://127.0.0.1:{github.server_port}",
            "GITHUB_REPOSITORY": "shop/app",
            "GITHUB_EVENT_PATH": "event",
            "GITHUB_OUTPUT": "output",
            "GITHUB_STEP_SUMMARY": "summary",
        }
        clone.run("bash", "-e", "-c", step["run"], env=env, code=code)
        lines = (clone.path / "output").read_text().splitlines()
        outputs = dict(line.split("=", 1) for line in lines)
        assert outputs.keys() <= ACTION["outputs"].keys()
        return outputs, (clone.path / "summary").read_text()

    return run


def test_keeps_one_comment_with_the_questions(team, github, run_action):
    team.dev.commit(TAXED)
    team.dev.publish()
    outputs, summary = run_action({})
    assert (outputs["status"], outputs["comment-url"]) == ("questions", "comment-100")
    plant = json.loads(Path(outputs["questions-file"]).read_text())["questions"][0]
    assert plant["form"] == "plant"
    assert not any(row.strip() in summary for row in plant["rows"] if "=" in row or ":" in row)
    assert "app.py:" in github.comments[-1]["body"]
    assert "app.py:" in summary

    team.dev.git("revert", "--no-edit", "HEAD")
    team.dev.publish()
    assert run_action({})[0]["status"] == "nothing-to-quiz"
    assert len(github.comments) == 101
    assert "Nothing in this pull request" in github.comments[-1]["body"]


def test_a_fork_with_no_secrets_and_no_right_to_comment(team, github, run_action):
    fork = team.sandbox.init("fork.git", "--bare")
    team.push_passed(TAXED, str(fork.path), "topic")
    team.origin.git("fetch", str(fork.path), "topic:topic")
    outputs, summary = run_action({"mode": "both", "provider": "anthropic"}, fork=fork)
    assert outputs == {"status": "skipped", "covered": "true"}
    assert "Covered" in summary

    outputs, summary = run_action({"mode": "both", "github-token": "read-only"}, code=1)
    assert (outputs["status"], outputs["covered"]) == ("questions", "false")
    assert "unquizzed: ` app.py:" in summary
    assert len(github.comments) == 100


def test_on_windows_python_is_in_the_scripts_folder(team, run_action, tmp_path):
    program = tmp_path / "grip-venv/Scripts/python.exe"
    (tmp_path / "grip-venv").unlink()
    program.parent.mkdir(parents=True)
    program.write_text(f'#!/bin/sh\nexec "{sys.executable}" "$@"\n')
    program.chmod(0o755)
    team.push_passed()
    assert run_action({"mode": "verify"}, runner="Windows")[0] == {"covered": "true"}


def test_text_from_the_diff_cannot_leave_its_fence():
    hostile = "```\n@everyone <img src=x>"
    question = {"index": 1, "file": "a`b", "lines": [1, 2], "code": hostile, "question": hostile}
    question["note"] = ""
    markdown = questions_comment({"status": "questions", "questions": [question]})
    assert markdown.count(f"````text\n{hostile}\n````") == 2
    assert "`` a`b:1-2 ``" in markdown


def test_actionlint_accepts_the_action_and_the_manuals_workflow(sandbox):
    """actionlint reads only an action's metadata, so its steps are checked as a workflow's too."""
    sandbox.offer("shellcheck")
    actionlint = find_tool("actionlint")
    manual = (Path(__file__).parents[2] / "docs/teams.md").read_text()
    [example] = re.findall(r"(?s)```yaml\n(on: pull_request.*?)```", manual)
    inputs = {name: {"type": "string"} for name in ACTION["inputs"]}
    job = {
        "runs-on": "ubuntu-latest",
        "steps": ACTION["runs"]["steps"],
        "outputs": {name: spec["value"] for name, spec in ACTION["outputs"].items()},
    }
    inlined = {"on": {"workflow_call": {"inputs": inputs}}, "jobs": {"steps": job}}
    repo = sandbox.init("lint")
    repo.write(
        {
            "action.yml": ACTION_TEXT,
            ".github/workflows/example.yml": re.sub(r"uses: \S+/grip@\S+", "uses: ./", example),
            ".github/workflows/steps.yml": yaml.safe_dump(inlined),
        }
    )
    repo.run(actionlint, code=0)
