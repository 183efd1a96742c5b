"""May an agent make this push or commit? If not, what it should do instead."""

import os

from git_grip.agents.intents import Intent, Outlook
from git_grip.git import outgoing, scopes
from git_grip.git.outgoing import Work
from git_grip.git.repository import NotARepositoryError, Repository
from git_grip.hooks.install import inspect
from git_grip.quiz.excuses import Excuse, standing_excuse, take_excuse
from git_grip.quiz.gate import Verdict, assess
from git_grip.quiz.workspace import Workspace
from git_grip.store import records
from git_grip.store.records import Record
from git_grip.text import inert

_NOT_STAGED = (
    "This command would {action} changes that are not staged yet, so grip cannot tell whether "
    "they need a quiz. Run `git {first}` as a command of its own, then `git {action}`."
)
_NOT_MADE = (
    "This command may {action} changes that it has yet to make, so grip cannot tell whether they "
    "need a quiz. Run the rest first, then `git {action}` as a command of its own."
)
_OWED = (
    "The developer has not passed grip's quiz on {what}. {where}Run `grip quiz --web {scope}`, "
    "with a long timeout: it opens the quiz in their browser, and exits with 0 if they pass. "
    "If there is no browser, {otherwise}. Then {action} again. Never answer or hint for them, "
    "and do not get around the quiz (--no-verify, GRIP_SKIP, `grip skip`) unless they tell you to."
)
_RELAY = (
    "run `grip ask {scope}`, show them each question and its code, "
    "and pass their own words to `grip grade --answers -`"
)
_DIRECT = "ask them to run `grip quiz {scope}` in their own terminal"


def objection(intent: Intent, runs_git_hooks: bool) -> str | None:
    try:
        repo = _repository(intent.call.folder)
    except NotARepositoryError:
        return None
    if intent.action == "commit" and scopes.is_mid_merge(repo):
        return None
    variables = {**os.environ, **intent.call.variables, "AI_AGENT": "1"}
    if standing_excuse(repo, variables):
        stage = f"pre-{intent.action}"
        # Git's own hook records the excuse and uses it up, if it runs.
        unseen = intent.skips_hooks or not runs_git_hooks
        unseen = unseen or inspect(repo, stage).state == "missing"
        if unseen and (excuse := take_excuse(repo, variables)):
            _record(Workspace(repo), intent, stage, excuse)
        return None
    if _commits_unstaged_work(repo, intent.outlook):
        first = "commit" if intent.action == "push" else "add"
        return "grip: " + _NOT_STAGED.format(action=intent.action, first=first)
    if intent.outlook.unseen_commits:
        return "grip: " + _NOT_MADE.format(action=intent.action)
    workspace = Workspace(repo)
    for scope, work in _works(repo, intent).items():
        verdict = assess(workspace, work)
        if verdict.status == "owed":
            return "grip: " + _instructions(workspace, intent, scope, work, verdict)
    return None


def _repository(folder: str) -> Repository:
    """The settings are in the work tree, even if the command names only its `.git`."""
    parent, name = os.path.split(os.path.normpath(folder))
    return Repository.open(parent if name == ".git" else folder)


def _commits_unstaged_work(repo: Repository, outlook: Outlook) -> bool:
    if not (outlook.takes_index and outlook.takes_modified):
        return False
    counts = scopes.file_counts(repo)
    return bool(counts["modified_files"] or (outlook.takes_untracked and counts["untracked_files"]))


def _works(repo: Repository, intent: Intent) -> dict[str, Work]:
    """By the flag that names each to `grip quiz`."""
    works = {}
    if intent.action == "push":
        tips = _tips(repo, intent)
        if revisions := [*tips, *intent.arguments.ref_sets]:
            commits = outgoing.unpublished(repo, revisions, [])
            works["--unpushed"] = outgoing.own_work(repo, commits, tips, "commit")
    if intent.outlook.takes_index and not scopes.is_mid_merge(repo):
        works["--staged"] = scopes.staged(repo)
    return works


def _tips(repo: Repository, intent: Intent) -> list[str]:
    """A name that git does not know yet, such as a branch about to be made, stands for HEAD."""
    heads = intent.outlook.heads
    branch = repo.ask("branch", "--show-current") if heads[0] == "HEAD" else heads[0]
    tips = []
    for source in intent.arguments.sources:
        names = heads if source in ("HEAD", branch) else (source,)
        tips += [repo.commit_id(name) or "HEAD" for name in names]
    return tips


def _instructions(
    workspace: Workspace, intent: Intent, scope: str, work: Work, verdict: Verdict
) -> str:
    repo = workspace.repo
    where = f"The repository is {repo.folder}. "
    if scope == "--unpushed" and not set(work.commits) <= set(scopes.unpushed(repo).commits):
        where += "Switch to each branch that is being pushed, since the quiz follows HEAD. "
    otherwise = (_RELAY if workspace.config.allow_relayed else _DIRECT).format(scope=scope)
    facts = {"what": verdict.message, "where": where, "scope": scope, "otherwise": otherwise}
    return inert(_OWED.format(action=intent.action, **facts))


def _record(workspace: Workspace, intent: Intent, stage: str, excuse: Excuse) -> None:
    for work in _works(workspace.repo, intent).values():
        verdict = assess(workspace, work)
        if verdict.status == "owed":
            record = Record(excuse.outcome, stage, excuse.reason)
            records.add(workspace.database, record, verdict.scope)
