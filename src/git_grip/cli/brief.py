"""`grip brief`: what a reviewer should know of a range."""

import click

from git_grip.cli.output import say
from git_grip.cli.verify import ends_of
from git_grip.git.scopes import default_branch
from git_grip.quiz.workspace import Workspace
from git_grip.teams.brief import as_markdown
from git_grip.teams.own import own_record


@click.command()
@click.argument("revisions", metavar="[BASE..HEAD]", required=False)
def brief(revisions: str | None) -> None:
    """Print Markdown for a pull request: your notes and holds, and what was examined.

    The range starts at the default branch, unless told otherwise. Nothing is sent anywhere.
    """
    workspace = Workspace.here()
    repo = workspace.repo
    revisions = revisions or f"{default_branch(repo, 'Run `grip brief BASE..HEAD`.')}..HEAD"
    say(as_markdown(own_record(workspace, *ends_of(repo, revisions))))
