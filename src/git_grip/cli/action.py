"""What action.yml runs: `grip ask` and `grip verify` on a pull request."""

import json
import os
import subprocess
import sys
from pathlib import Path

import click

from git_grip.cli.output import notice
from git_grip.cli.teams import verify
from git_grip.config.values import TRUE_WORDS
from git_grip.errors import GripError
from git_grip.git.repository import Repository
from git_grip.teams import github
from git_grip.teams.github import PullRequest
from git_grip.teams.markdown import questions_comment

_KEY_VARIABLES = {"anthropic": "ANTHROPIC_API_KEY", "openai": "OPENAI_API_KEY"}


@click.command(hidden=True)
@click.pass_context
def action(context: click.Context) -> int:
    """Run as a GitHub Action. The inputs are in INPUT_ variables."""
    mode = _input("mode").lower()
    if mode not in ("questions", "verify", "both"):
        raise GripError(f"The action's mode is {mode!r}. Set it to questions, verify or both.")
    pull = github.pull_request()
    repo = Repository.open()
    if not (repo.commit_id(pull.base.sha) and repo.commit_id(pull.head.sha)):
        raise GripError("The pull request's commits are missing. Check out with `fetch-depth: 0`.")
    code = _ask(pull) if mode != "verify" else 0
    if mode == "questions":
        return code
    uncovered: int = context.invoke(
        verify,
        revisions=pull.range,
        remotes=(pull.fork_url,) if pull.fork_url else (),
        summary_path=os.environ["GITHUB_STEP_SUMMARY"],
    )
    github.set_output("covered", "false" if uncovered else "true")
    return code or uncovered


def _ask(pull: PullRequest) -> int:
    key = _input("api_key")
    provider = _input("provider").lower() or ("anthropic" if key else "builtin")
    needs_key = provider in _KEY_VARIABLES and not _input("base_url")
    if needs_key and not key and not os.environ.get(_KEY_VARIABLES[provider]):
        notice(f"no questions: {provider} has no api-key. A fork's run gets no secrets.")
        github.set_output("status", "skipped")
        return 0
    settings = {f"GRIP_{n.upper()}": _input(n) for n in ("model", "base_url", "difficulty")} | {
        "GRIP_PROVIDER": provider,
        "GRIP_API_KEY_ENV": "INPUT_API_KEY" if key else "",
    }
    done = subprocess.run(
        [sys.executable, "-I", "-m", "git_grip", "ask", "--range", pull.range],
        env=os.environ | {name: value for name, value in settings.items() if value},
        stdout=subprocess.PIPE,
    )
    if not done.returncode:
        _hand_over(pull, done.stdout)
    return done.returncode


def _hand_over(pull: PullRequest, reply: bytes) -> None:
    asked = json.loads(reply)
    has_questions = asked["status"] == "questions"
    path = Path(os.environ["RUNNER_TEMP"], "grip-questions.json")
    path.write_bytes(reply)
    github.set_output("status", "questions" if has_questions else "nothing-to-quiz")
    github.set_output("questions-file", str(path))
    markdown = questions_comment(asked)
    github.add_to_summary(markdown)
    if _input("post_comment").lower() in TRUE_WORDS:
        try:
            url = github.keep_comment(pull.number, markdown, _input("github_token"), has_questions)
            github.set_output("comment-url", url)
        except GripError as error:
            notice(f"warning: the questions are only in the job's summary. {error}")


def _input(name: str) -> str:
    return os.environ.get(f"INPUT_{name.upper()}", "").strip()
