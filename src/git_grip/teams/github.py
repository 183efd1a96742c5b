"""What GitHub Actions tells a job about its pull request, and the one comment kept there."""

import os
from itertools import count
from pathlib import Path

import httpx2
import msgspec

from git_grip.errors import GripError

MARKER = "<!-- grip:questions -->"
_JOB_LOGIN = "github-actions[bot]"
_PAGE = 100
_SECONDS = 30


class _Repo(msgspec.Struct):
    clone_url: str


class _End(msgspec.Struct):
    sha: str
    repo: _Repo | None  # None once a fork is deleted


class PullRequest(msgspec.Struct):
    number: int
    base: _End
    head: _End

    @property
    def range(self) -> str:
        return f"{self.base.sha}..{self.head.sha}"

    @property
    def fork_url(self) -> str | None:
        source = self.head.repo
        return source.clone_url if source and source != self.base.repo else None


class _Payload(msgspec.Struct):
    pull_request: PullRequest | None = None


class _User(msgspec.Struct):
    login: str


class _Comment(msgspec.Struct):
    id: int
    html_url: str
    body: str = ""
    user: _User | None = None  # None once the account is deleted


def pull_request() -> PullRequest:
    path = os.environ.get("GITHUB_EVENT_PATH")
    found = path and msgspec.json.decode(Path(path).read_bytes(), type=_Payload).pull_request
    if not found:
        raise GripError("This is no pull request. Run the action `on: pull_request`.")
    return found


def set_output(name: str, value: str) -> None:
    _append("GITHUB_OUTPUT", f"{name}={value}")


def add_to_summary(markdown: str) -> None:
    _append("GITHUB_STEP_SUMMARY", markdown)


def keep_comment(number: int, markdown: str, token: str, create: bool) -> str:
    """Rewrite grip's comment, or else post it if `create` is set. Gives its address, if any."""
    api = f"{os.environ['GITHUB_API_URL']}/repos/{os.environ['GITHUB_REPOSITORY']}/issues"
    headers = {"Authorization": f"Bearer {token}", "Accept": "application/vnd.github+json"}
    content = {"body": f"{MARKER}\n{markdown}"}
    try:
        with httpx2.Client(base_url=api, headers=headers, timeout=_SECONDS) as client:
            if earlier := _earlier_comment(client, number):
                reply = client.patch(f"comments/{earlier.id}", json=content)
            elif create:
                reply = client.post(f"{number}/comments", json=content)
            else:
                return ""
            return msgspec.json.decode(reply.raise_for_status().content, type=_Comment).html_url
    except httpx2.HTTPStatusError as error:
        raise GripError(
            f"GitHub answered {error.response.status_code}. "
            "The token needs `pull-requests: write`, which a fork's run never has."
        ) from error
    except (httpx2.HTTPError, msgspec.DecodeError) as error:
        raise GripError(f"GitHub gave no usable answer ({type(error).__name__}).") from error


def _earlier_comment(client: httpx2.Client, number: int) -> _Comment | None:
    """Anyone can write the marker, so the comment must be the token's own too."""
    me = _User(_login(client))
    for page in count(1):
        reply = client.get(f"{number}/comments", params={"per_page": _PAGE, "page": page})
        comments = msgspec.json.decode(reply.raise_for_status().content, type=list[_Comment])
        ours = next((c for c in comments if c.user == me and c.body.startswith(MARKER)), None)
        if ours or len(comments) < _PAGE:
            break
    return ours


def _login(client: httpx2.Client) -> str:
    """Only GraphQL names the owner of an app's token as well as a person's."""
    try:
        reply = client.post(os.environ["GITHUB_GRAPHQL_URL"], json={"query": "{viewer{login}}"})
        return str(reply.json()["data"]["viewer"]["login"])
    except (KeyError, TypeError, ValueError):
        return _JOB_LOGIN


def _append(variable: str, text: str) -> None:
    with open(os.environ[variable], "a", encoding="utf-8") as file:
        file.write(f"{text}\n")
