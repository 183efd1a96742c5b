"""Pushes that went through without a grade, and have not been quizzed since."""

from collections.abc import Iterator

from git_grip.errors import GitError
from git_grip.git.outgoing import Span, Work
from git_grip.notices import notice
from git_grip.quiz.gate.assess import Verdict, assess
from git_grip.quiz.workspace import Workspace
from git_grip.store import records
from git_grip.store.records import Record, Scope


def owed_pushes(workspace: Workspace) -> list[tuple[Record, Scope]]:
    """Oldest first, and the same commits only once. A staged change is asked about at its push."""
    found = {}
    for record in records.find(workspace.database, *records.OWED):
        if record.closed or record.stage != "pre-push":
            continue
        scope = records.scope_of(workspace.database, record)
        if workspace.passed_commits(scope.commits).keys() < set(scope.commits):
            found[scope.spans] = record, scope
    return list(found.values())


def owed_verdicts(workspace: Workspace) -> Iterator[Verdict]:
    """Each owed push as the gate sees it now. One that needs no quiz any more is settled."""
    for record, scope in owed_pushes(workspace):
        spans = tuple(Span(old, new) for old, new in scope.spans)
        try:
            verdict = assess(workspace, Work(scope.description, spans))
        except GitError:
            notice(f"dropping an owed push ({scope.description}): its commits are gone.")
            verdict = None
        if verdict and verdict.status == "owed":
            yield verdict._replace(scope=verdict.scope._replace(commits=scope.commits))
        else:
            records.close(workspace.database, record)
