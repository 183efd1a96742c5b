"""May an agent make this push or commit? If not, what it should do instead."""

import os

from git_grip.agents.intents import Intent, Outlook
from git_grip.git import outgoing, scopes
from git_grip.git.branches import is_exempt, remember_exempt
from git_grip.git.outgoing import Work
from git_grip.git.repository import NotARepositoryError, Repository
from git_grip.hooks.install import inspect
from git_grip.quiz.gate.assess import Verdict, assess
from git_grip.quiz.gate.excuses import Excuse, standing_excuse, take_excuse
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
    "The developer has not passed grip's quiz on {what}. {where}Write a paper as grip's rules or "
    "skill say: a temporary file that gives one subtly faulty stand-in for the key changed line of "
    'each risky section in `grip plan {scope} --json`, as {{"plants": [{{"file": F, "line": N, '
    '"text": T}}]}}. Run `grip quiz --web {scope} --paper FILE`, with a long timeout: it opens '
    "their browser, and exits with 0 if they pass. Then {action} again. If a sandbox stops it or "
    "there is no browser, ask them to run `grip quiz {scope} --paper FILE` in their own "
    "terminal{relay}. Never answer or hint for them or show them the paper, and do not get around "
    "the quiz (--no-verify, GRIP_SKIP, `grip skip`) unless they tell you to."
)
_RELAY = ", or show them the questions of `grip ask` and pass their own words to `grip grade`"


def objection(intent: Intent, runs_git_hooks: bool) -> str | None:
    try:
        repo = _repository(intent.call.folder)
    except NotARepositoryError:
        return None
    if intent.action == "commit" and scopes.is_mid_merge(repo):
        return None
    variables = {**os.environ, **intent.call.variables, "AI_AGENT": "1"}
    stage = f"pre-{intent.action}"
    # Git's own hook records what is let through and uses a skip up, if it runs.
    hooked = runs_git_hooks and not intent.skips_hooks and inspect(repo, stage).state != "missing"
    if standing_excuse(repo, variables):
        if not hooked and (excuse := take_excuse(repo, variables)):
            _record(Workspace(repo), intent, excuse)
        return None
    workspace = Workspace(repo)
    works = _works(repo, intent)
    configs = []  # as they apply to each work, which may not loosen them for itself
    for work in works.values():
        workspace.settle_on(work)
        configs.append(workspace.config)
    if all(config.mode == "advise" for config in configs or [workspace.config]):
        if not hooked:
            _record(workspace, intent, Excuse("unquizzed", "mode is advise"))
        return None
    branches = _destinations(repo, intent) if workspace.config.skip_branches else []
    if branches and all(is_exempt(c.skip_branches, name) for c in configs for name in branches):
        with workspace.despite_store_errors():
            remember_exempt(repo, branches)
        return None
    if _commits_unstaged_work(repo, intent.outlook):
        first = "commit" if intent.action == "push" else "add"
        return "grip: " + _NOT_STAGED.format(action=intent.action, first=first)
    if intent.outlook.unseen_commits:
        return "grip: " + _NOT_MADE.format(action=intent.action)
    for scope, work in works.items():
        verdict = assess(workspace, work)
        if verdict.status == "owed":
            return "grip: " + _instructions(workspace, intent, scope, work, verdict)
    return None


def _destinations(repo: Repository, intent: Intent) -> list[str]:
    """The branches that a push goes to, if they can be named."""
    if intent.action != "push" or intent.arguments.ref_sets:
        return []
    branches = []
    for source, target in intent.arguments.refspecs:
        name = _branch(repo, intent) if source == "HEAD" else source
        # With no destination given, git's settings may send it to a branch of another name.
        mapped = not target and repo.ask("rev-parse", "--abbrev-ref", f"{name}@{{push}}")
        branches += [target or name, *([mapped.partition("/")[2]] if mapped else [])]
    return [branch.removeprefix("refs/heads/") for branch in branches]


def _branch(repo: Repository, intent: Intent) -> str:
    """The one that will be checked out by then."""
    head = intent.outlook.heads[0]
    return (repo.ask("branch", "--show-current") or "") if head == "HEAD" else head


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
    current = ("HEAD", _branch(repo, intent))
    tips = []
    for source, _ in intent.arguments.refspecs:
        names = intent.outlook.heads if source in current else (source,)
        tips += [repo.commit_id(name) or "HEAD" for name in names]
    return tips


def _instructions(
    workspace: Workspace, intent: Intent, scope: str, work: Work, verdict: Verdict
) -> str:
    repo = workspace.repo
    where = f"The repository is {repo.folder}. "
    if scope == "--unpushed" and not set(work.commits) <= set(scopes.unpushed(repo).commits):
        where += "Switch to each branch that is being pushed, since the quiz follows HEAD. "
    relay = _RELAY if workspace.config.allow_relayed else ""
    facts = {"what": verdict.message, "where": where, "scope": scope, "relay": relay}
    return inert(_OWED.format(action=intent.action, **facts))


def _record(workspace: Workspace, intent: Intent, excuse: Excuse) -> None:
    for work in _works(workspace.repo, intent).values():
        verdict = assess(workspace, work)
        if verdict.status == "owed":
            record = Record(excuse.outcome, f"pre-{intent.action}", excuse.reason)
            records.add(workspace.database, record, verdict.scope)
