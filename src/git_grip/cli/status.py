"""`grip status`."""

import time
from collections import Counter
from typing import Any

import click

from git_grip.cli import options
from git_grip.cli.output import emit_json, say
from git_grip.git import scopes
from git_grip.hooks.install import STAGES, inspect
from git_grip.quiz import report
from git_grip.quiz.excuses import standing_excuse
from git_grip.quiz.gate import assess
from git_grip.quiz.owed import owed_pushes
from git_grip.quiz.workspace import Workspace
from git_grip.store import history, records, upgrade
from git_grip.store.history import Entry
from git_grip.study.due import due_for_recall
from git_grip.text import count

_QUIZZES_COSTED = 20
_DAYS_COUNTED = 30
_HOOK_STATES = {
    "installed": "installed",
    "grip-hook": "grip-hook's script; `grip install` updates it",
    "managed": "run by a hook manager",
    "missing": "not installed",
}
_COUNTED: dict[records.Outcome, str] = {
    "pass": "passed",
    "fail": "failed",
    "trivial": "trivial",
    "skip": "skipped",
    "unquizzed": "unquizzed",
    "ungraded": "ungraded",
}


@click.command()
@options.as_json
def status(as_json: bool) -> None:
    """Show the hooks, the last quiz, what is owed, and the main settings."""
    facts = _gather(Workspace.here())
    if as_json:
        emit_json(facts)
        return
    for label, text in _rows(facts):
        say(f"{label:<16} {text}")


def _gather(workspace: Workspace) -> dict[str, Any]:
    repo, config = workspace.repo, workspace.config
    with workspace.despite_store_errors():
        upgrade.adopt_worktree_histories(workspace.folder)
    entries = history.recent(workspace.folder)[-_QUIZZES_COSTED:]
    since = time.time() - _DAYS_COUNTED * 24 * 3600
    outcomes = Counter(r.outcome for r in records.find(workspace.database, *_COUNTED, since=since))
    works = {"unpushed": scopes.unpushed(repo)}
    if repo.work_tree:
        works["staged"] = scopes.staged(repo)
    verdicts = {name: assess(workspace, work) for name, work in works.items()}
    excuse = standing_excuse(repo)
    return {
        "hooks": {stage: inspect(repo, stage).state for stage in STAGES},
        "last": _last(entries[-1]) if entries else None,
        "usage": _usage(entries) if entries else None,
        "scopes": {
            name: {"status": v.status, "message": v.message} for name, v in verdicts.items()
        },
        "owed": [scope.commits for _, scope in owed_pushes(workspace)],
        "recalls_due": len(due_for_recall(workspace)),
        "recent": {outcome: outcomes[outcome] for outcome in _COUNTED},
        "skipping": excuse and excuse.reason,
        "settings": {
            key: getattr(config, key)
            for key in ("provider", "model", "passing_score", "difficulty")
        },
        "untrusted": workspace.loaded.withheld,
    }


def _last(entry: Entry) -> dict[str, Any]:
    at = entry.created_at.astimezone().isoformat(" ", "minutes")
    return {"score": entry.score, "passed": entry.passed, "stage": entry.stage, "at": at}


def _usage(entries: list[Entry]) -> dict[str, Any]:
    calls = [call for entry in entries for call in entry.calls]
    return {
        "quizzes": len(entries),
        "calls": len(calls),
        "seconds": round(sum(call.seconds for call in calls), 1),
        "tokens": report.tokens(calls),
        "cost": report.cost(calls),
    }


def _rows(facts: dict[str, Any]) -> list[tuple[str, str]]:
    rows = [(f"{stage} hook", _HOOK_STATES[state]) for stage, state in facts["hooks"].items()]
    rows.append(("last quiz", _last_text(facts["last"]) if facts["last"] else "none yet"))
    if facts["usage"] and facts["usage"]["tokens"]:
        rows.append(("model use", _usage_text(facts["usage"])))
    for name, scope in facts["scopes"].items():
        lead = "a quiz is due on " if scope["status"] == "owed" else ""
        rows.append((name, lead + scope["message"]))
    commits = len({commit for push in facts["owed"] for commit in push})
    debt = f"{count(commits, 'commit')} pushed unquizzed; catch up with `grip quiz --owed`"
    rows.append(("owed", debt if commits else "nothing"))
    if facts["recalls_due"]:
        rows.append(("recall", "due; `grip recall` takes a minute, if you like"))
    if counted := [f"{n} {_COUNTED[outcome]}" for outcome, n in facts["recent"].items() if n]:
        rows.append((f"last {_DAYS_COUNTED} days", ", ".join(counted)))
    rows.append(("skipping", f"yes: {facts['skipping']}" if facts["skipping"] else "no"))
    settings = facts["settings"]
    engine = " ".join(filter(None, [settings["provider"], settings["model"]]))
    rows.append(
        ("provider", engine + (", until you run `grip trust`" if facts["untrusted"] else ""))
    )
    return [*rows, ("pass mark", f"{settings['passing_score']}/100, {settings['difficulty']}")]


def _last_text(last: dict[str, Any]) -> str:
    return f"{last['score']}/100 {'pass' if last['passed'] else 'fail'}, {last['at'][:16]}"


def _usage_text(usage: dict[str, Any]) -> str:
    money = "" if usage["cost"] is None else f", ${usage['cost']:.4f}"
    spent = f"{count(usage['calls'], 'call')}, {usage['tokens']:,} tokens, {usage['seconds']} s"
    return f"{spent}{money} over the last {usage['quizzes']}"
