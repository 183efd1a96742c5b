"""`grip status`."""

import time
from collections import Counter
from typing import Any

import click

from git_grip.cli import options
from git_grip.cli.output import emit_json, say
from git_grip.git import scopes
from git_grip.hooks.install import STAGES, inspect
from git_grip.quiz.attempt import report
from git_grip.quiz.gate.assess import assess
from git_grip.quiz.gate.excuses import standing_excuse
from git_grip.quiz.gate.holds import standing_holds
from git_grip.quiz.gate.owed import owed_pushes
from git_grip.quiz.workspace import Workspace
from git_grip.store import history, records, upgrade
from git_grip.store.history import Entry
from git_grip.study.recall import due_for_recall
from git_grip.text import count, inert_line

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
    "hold": "held",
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
    recent = records.find(workspace.database, *_COUNTED, since=since)
    outcomes = Counter(record.outcome for record in recent)
    works = {"unpushed": scopes.unpushed(repo)}
    if repo.work_tree:
        works["staged"] = scopes.staged(repo)
    verdicts = {name: assess(workspace, work) for name, work in works.items()}
    excuse = standing_excuse(repo)
    return {
        "hooks": {stage: inspect(repo, stage).state for stage in STAGES},
        "last": _last(entries[-1]) if entries else None,
        "history_fault": None if entries else history.why_empty(workspace.folder) or None,
        "usage": _usage(entries) if entries else None,
        "scopes": {
            name: {"status": v.status, "message": v.message} for name, v in verdicts.items()
        },
        "owed": [scope.commits for _, scope in owed_pushes(workspace)],
        "holds": [
            {"reason": record.reason, "scope": scope.description, "commits": scope.commits}
            for record, scope in standing_holds(workspace)
        ],
        "recalls_due": len(due_for_recall(workspace)),
        "recent": {outcome: outcomes[outcome] for outcome in _COUNTED},
        "recent_weak": sum(r.outcome == "pass" and r.strength == "weak" for r in recent),
        "skipping": excuse and excuse.reason,
        "settings": {
            key: getattr(config, key)
            for key in ("provider", "model", "passing_score", "difficulty")
        },
        "untrusted": workspace.loaded.withheld,
    }


def _last(entry: Entry) -> dict[str, Any]:
    at = entry.created_at.astimezone().isoformat(" ", "minutes")
    shown = ("score", "passed", "stage", "result", "strength", "author", "asked", "not_asked")
    return {name: getattr(entry, name) for name in shown} | {"at": at}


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
    none = facts["history_fault"] or "none yet"
    rows += _last_rows(facts["last"]) if facts["last"] else [("last quiz", none)]
    rows += [("held", inert_line(hold["reason"])) for hold in facts["holds"]]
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
    weak = facts["recent_weak"]
    names = _COUNTED | {"pass": f"passed ({weak} weak)" if weak else "passed"}
    if counted := [f"{n} {names[outcome]}" for outcome, n in facts["recent"].items() if n]:
        rows.append((f"last {_DAYS_COUNTED} days", ", ".join(counted)))
    rows.append(("skipping", f"yes: {facts['skipping']}" if facts["skipping"] else "no"))
    settings = facts["settings"]
    engine = " ".join(filter(None, [settings["provider"], settings["model"]]))
    rows.append(
        ("provider", engine + (", until you run `grip trust`" if facts["untrusted"] else ""))
    )
    return [*rows, ("pass mark", f"{settings['passing_score']}/100, {settings['difficulty']}")]


def _last_rows(last: dict[str, Any]) -> list[tuple[str, str]]:
    is_weak = last["passed"] and last["strength"] == "weak"
    rows = [("last quiz", f"{last['result']}{' (weak)' * is_weak}, {last['at'][:16]}")]
    if asked := len(last["asked"]):
        text = f"asked about {asked} of {count(asked + len(last['not_asked']), 'part')}"
        missed = f"; not asked: {inert_line(', '.join(last['not_asked']))}"
        rows.append(("", f"{text}{missed if last['not_asked'] else ''}"))
        rows.append(("", f"questions by {report.AUTHORS.get(last['author'], 'grip')}"))
    return rows


def _usage_text(usage: dict[str, Any]) -> str:
    money = "" if usage["cost"] is None else f", ${usage['cost']:.4f}"
    spent = f"{count(usage['calls'], 'call')}, {usage['tokens']:,} tokens, {usage['seconds']} s"
    return f"{spent}{money} over the last {usage['quizzes']}"
