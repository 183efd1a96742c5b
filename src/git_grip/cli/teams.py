"""`grip verify`, `grip receipts` and `grip brief`: what a team can see of its quizzes."""

import click

from git_grip.cli import options
from git_grip.cli.output import emit_json, notice, say
from git_grip.errors import GitError, GripError
from git_grip.git import notes, scopes
from git_grip.git.attributes import with_attributes_of
from git_grip.git.commits import list_commits
from git_grip.git.outgoing import as_work, unpublished
from git_grip.git.repository import Repository
from git_grip.quiz.workspace import Workspace
from git_grip.teams.brief import as_markdown
from git_grip.teams.ledger import Ledger
from git_grip.teams.own import own_record
from git_grip.teams.policy import SIGNERS_FILE, policy_at
from git_grip.teams.remotes import gather, publish
from git_grip.teams.summary import Verification
from git_grip.teams.verifying import Verifier
from git_grip.text import count


@click.command()
@click.argument("revisions", metavar="BASE..HEAD")
@click.option(
    "--fetch",
    "remotes",
    metavar="REMOTE",
    multiple=True,
    help="Also fetch receipts from this remote or URL, such as a fork.",
)
@click.option("--no-fetch", is_flag=True, help="Do not fetch receipts from origin.")
@click.option(
    "--allowed-signers",
    metavar="FILE",
    help=f"Count only receipts that these keys signed. Default: {SIGNERS_FILE} in BASE.",
)
@click.option("--summary", "summary_path", metavar="FILE", help="Append Markdown to this file.")
@options.as_json
def verify(
    revisions: str,
    remotes: tuple[str, ...],
    no_fetch: bool,
    allowed_signers: str | None,
    summary_path: str | None,
    as_json: bool,
) -> int:
    """Exit with 1 if a change in the range has no receipt for a pass.

    The settings are those committed in BASE. For example: grip verify origin/main..HEAD
    """
    repo = Repository.open()
    base, tip = _ends_of(repo, revisions)
    policy = policy_at(repo, base, allowed_signers)
    ledger = Ledger(gather(repo, remotes, with_origin=not no_fetch), policy)
    with with_attributes_of(repo, base) as view:
        findings = Verifier(view, policy.config, ledger).verify(base, tip)
    # In CI, BASE may be a commit that the developer has not fetched.
    to_quiz = revisions.replace(base, repo.ask("merge-base", base, tip) or base)
    is_signed = policy.allowed_signers is not None
    summary = Verification(revisions, to_quiz, findings, ledger.judged, is_signed)
    if summary_path:
        with open(summary_path, "a", encoding="utf-8") as file:
            file.write(summary.as_markdown())
    if as_json:
        emit_json(summary.as_json())
    else:
        say(summary.as_text())
    return int(bool(summary.uncovered))


@click.command()
@click.argument("revisions", metavar="[BASE..HEAD]", required=False)
@click.option("--remote", default="origin", show_default=True, help="A remote's name or URL.")
def receipts(revisions: str | None, remote: str) -> None:
    """Publish receipts for commits that are already pushed.

    The range is your commits since the default branch, unless told otherwise.
    """
    workspace = Workspace.here()
    repo = workspace.repo
    if revisions:
        base, tip = _ends_of(repo, revisions)
        work = as_work(repo, list_commits(repo, tip, f"^{base}"), [], revisions)
    else:
        work = scopes.branch(repo)
    if work.spans and unpublished(repo, [span.new for span in work.spans], []):
        raise GripError("Some of these commits are not pushed. Push them first.")
    try:
        sent = publish(workspace, work, remote)
    except GripError as error:
        name = notes.without_credentials(remote)
        raise GripError(f"Cannot publish receipts to {name}: {error}.") from error
    nothing = f"no pass or skip bears on {work.description}; nothing to publish."
    notice(f"published {count(sent, 'receipt')}." if sent else nothing)


@click.command()
@click.argument("revisions", metavar="[BASE..HEAD]", required=False)
def brief(revisions: str | None) -> None:
    """Print Markdown for a pull request: your notes and holds, and what was examined.

    The range starts at the default branch, unless told otherwise. Nothing is sent anywhere.
    """
    workspace = Workspace.here()
    repo = workspace.repo
    revisions = revisions or scopes.default_branch(repo, "Run `grip brief BASE..HEAD`.") + "..HEAD"
    say(as_markdown(own_record(workspace, *_ends_of(repo, revisions))))


def _ends_of(repo: Repository, revisions: str) -> tuple[str, str]:
    [span] = scopes.revision_range(repo, revisions).spans
    name = revisions.partition("..")[0] or "HEAD"
    base = repo.commit_id(name) or span.old
    is_shallow = repo.ask("rev-parse", "--is-shallow-repository") == "true"
    if is_shallow and not repo.ask("merge-base", base, span.new):
        raise GitError(
            f"This clone is too shallow to show where the branch left {name}. "
            "Run `git fetch --unshallow`, or check out with `fetch-depth: 0`."
        )
    return base, span.new
