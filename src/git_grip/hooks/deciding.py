"""A hook run that has work to look at: let it through, or have it quizzed."""

from git_grip.errors import ConfigError, GripError
from git_grip.git import outgoing, scopes
from git_grip.git.branches import remember_exempt
from git_grip.git.dry_run import is_dry_run
from git_grip.git.outgoing import MAX_SPANS, Span, Work
from git_grip.git.pushes import Push
from git_grip.git.repository import Repository
from git_grip.hooks.recording import record
from git_grip.notices import notice
from git_grip.quiz.gate.assess import assess
from git_grip.quiz.gate.excuses import Excuse, standing_excuse, take_excuse
from git_grip.quiz.workspace import Workspace, state_folder
from git_grip.store.database import Database
from git_grip.store.records import Record, Scope


def decide(
    repo: Repository,
    push: Push | None,
    git_args: list[str],
    flags: dict[str, object] | None,
    fresh: bool,
    report: str | None,
) -> int:
    stage = "pre-push" if push else "pre-commit"
    if not push and scopes.is_mid_merge(repo):
        notice("the index may hold other people's work, so the quiz waits for the push.")
        return 0
    try:
        workspace = Workspace(repo, flags)
    except ConfigError as error:  # bad settings must not close the way out
        if not (excuse := _excuse(repo, stage)):
            raise
        notice(f"warning: {error}")
        _record_excuse(repo, stage, excuse, _unread_scope(_find_work(repo, push)))
        return 0
    pushed = _find_work(repo, push)
    work = _without_exempt(workspace, push, pushed) if push else pushed
    if not work.spans and not work.notes:
        return 0
    if excuse := _excuse(repo, stage):
        _let_through(workspace, stage, work, excuse)
    elif code := _quiz_if_owed(workspace, stage, work, fresh, report):
        return code
    else:
        _record_left_out(workspace, work)
    if push and workspace.config.receipts:
        from git_grip.teams.remotes import publish_with_push

        publish_with_push(workspace, pushed, git_args)
    return 0


def _find_work(repo: Repository, push: Push | None) -> Work:
    if push is None:
        return scopes.staged(repo)
    commits = outgoing.unpublished(repo, push.tips, push.published) if push.tips else []
    return outgoing.own_work(repo, commits, push.tips, "commit")


def _without_exempt(workspace: Workspace, push: Push, work: Work) -> Work:
    """The work that goes to branches which `skip_branches` does not name."""
    if not workspace.config.skip_branches:
        return work
    workspace.settle_on(work)
    quizzed, exempt = push.split(workspace.config.skip_branches)
    if not exempt.updates:
        return work
    branches = [update.branch for update in exempt.updates if update.tip]
    if branches and work.spans:
        notice(f"no quiz for {', '.join(branches)} (skip_branches) until the work goes elsewhere.")
        if not is_dry_run():
            with workspace.despite_store_errors():
                remember_exempt(workspace.repo, branches)
    return _find_work(workspace.repo, quizzed)


def _quiz_if_owed(
    workspace: Workspace, stage: str, work: Work, fresh: bool, report: str | None
) -> int:
    verdict = assess(workspace, work)
    if verdict.status == "owed":
        from git_grip.hooks.asking import ask_or_let_through

        return ask_or_let_through(workspace, stage, verdict, fresh, report)
    if verdict.status != "empty" or verdict.notes:
        message = "; ".join([verdict.message, *verdict.notes])
        notice(f"{message}.")
        if verdict.status != "passed":
            record(workspace.database, Record("trivial", stage, message), verdict.scope)
    return 0


def _record_left_out(workspace: Workspace, work: Work) -> None:
    """As owed pushes, each of a size that one quiz takes in."""
    passed = workspace.passed_commits([c for span in work.left_out for c in span.commits])
    spans = [s for s in work.left_out if s.old != s.new and not passed.keys() >= set(s.commits)]
    for start in range(0, len(spans), MAX_SPANS):
        scope = _scope_of(f"the rest of {work.description}", spans[start : start + MAX_SPANS])
        record(workspace.database, Record("unquizzed", "pre-push", "left out for size"), scope)
    if spans and not is_dry_run():
        notice("what was left out is owed. Catch up with `grip quiz --owed`.")


def _excuse(repo: Repository, stage: str) -> Excuse | None:
    excuse = standing_excuse(repo)
    return take_excuse(repo) if excuse and not (stage == "pre-push" and is_dry_run()) else excuse


def _let_through(workspace: Workspace, stage: str, work: Work, excuse: Excuse) -> None:
    """Record what is let through. This must work whatever else is broken."""
    scope = _unread_scope(work)
    try:
        verdict = assess(workspace, work)
        _record_left_out(workspace, work)
        if verdict.status in ("empty", "passed"):
            return
        scope = verdict.scope
        if verdict.status == "trivial":
            excuse = Excuse("trivial", verdict.message)
    except Exception as error:
        notice(f"warning: {error}" if isinstance(error, GripError) else f"warning: {error!r}")
    _record_excuse(workspace.repo, stage, excuse, scope)


def _record_excuse(repo: Repository, stage: str, excuse: Excuse, scope: Scope) -> None:
    word = "skipped" if excuse.outcome == "skip" else "unquizzed"
    notice(f"{excuse.reason}." if excuse.outcome == "trivial" else f"{word}: {excuse.reason}.")
    record(Database(state_folder(repo)), Record(excuse.outcome, stage, excuse.reason), scope)


def _unread_scope(work: Work) -> Scope:
    return _scope_of(work.description, [*work.spans, *work.left_out])


def _scope_of(description: str, spans: list[Span]) -> Scope:
    commits = tuple(commit for span in spans for commit in span.commits)
    return Scope(description, tuple((span.old, span.new) for span in spans), commits)
