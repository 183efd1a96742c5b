"""A recall: a few fresh questions on a change that passed a while ago."""

import time
from typing import NamedTuple

import msgspec

from git_grip.analysis.changes import Material
from git_grip.config.settings import OFFLINE_PROVIDERS, Config
from git_grip.diff import Diff
from git_grip.engines.base import Engine, Paper
from git_grip.engines.registry import make_engine
from git_grip.git import log
from git_grip.git.listing import list_files
from git_grip.quiz.attempt.opening import write_paper
from git_grip.quiz.attempt.sitting import decode
from git_grip.quiz.attempt.state import FORMAT, State, new_state
from git_grip.quiz.attempt.turns import Attempt
from git_grip.quiz.gate import material
from git_grip.quiz.gate.reading import read_listed
from git_grip.quiz.workspace import Workspace
from git_grip.store import attempts, history, recalls, records
from git_grip.store.history import Entry
from git_grip.store.recalls import Recall
from git_grip.study.meetings import as_meeting, landed
from git_grip.study.past import DAY, Past

QUESTIONS = 2
# A commit's date can be older than its quiz.
_SEARCH_BEFORE_QUIZ = 30 * DAY
WAIT_DAYS = 7


class Recalling(NamedTuple):
    workspace: Workspace
    original: Entry
    attempt: Attempt

    def finish(self) -> None:
        graded = Recall(self.original.quiz_id, "graded", time.time(), self.attempt.state.score)
        recalls.save(self.workspace.database, graded)


def open_recall(workspace: Workspace) -> Recalling | None:
    """Resume the one that was left, or begin the next that is due."""
    begun = recalls.by_quiz(workspace.database)
    for entry in due_for_recall(workspace):
        if entry.quiz_id in begun:
            state = msgspec.json.decode(begun[entry.quiz_id].state, type=State)
            if state.format == FORMAT and (grader := _grader(workspace.config, state)):
                return _recalling(workspace, entry, state, grader)
        if found := _material(workspace, entry):
            engine, paper = _fresh_paper(workspace, entry, found)
            if paper.questions:
                return _recalling(workspace, entry, new_state(paper, engine, 0), engine)
        recalls.save(workspace.database, Recall(entry.quiz_id, "gone", time.time()))
    return None


def _grader(config: Config, state: State) -> Engine | None:
    """None if a model wrote the questions and none is configured any more."""
    if state.provider in OFFLINE_PROVIDERS:
        return make_engine(config._replace(provider=state.provider))
    return None if config.provider in OFFLINE_PROVIDERS else make_engine(config)


def _recalling(workspace: Workspace, entry: Entry, state: State, engine: Engine) -> Recalling:
    def save(state: State) -> None:
        left = Recall(entry.quiz_id, "open", time.time(), state=msgspec.json.encode(state))
        recalls.save(workspace.database, left)

    save(state)
    return Recalling(workspace, entry, Attempt(state, engine, save))


def _material(workspace: Workspace, entry: Entry) -> Material | None:
    repo, config = workspace.repo, workspace.config._replace(questions=QUESTIONS)
    listed = [file for span in _spans(workspace, entry) for file in list_files(repo, *span)]
    diff = Diff("a change that passed", read_listed(repo, listed, config))
    built = material.build(repo, diff, config, force=True)
    return built if built.plan.questions else None


def _spans(workspace: Workspace, entry: Entry) -> list[tuple[str, str]]:
    """The change as it was quizzed or, if it was staged or has been pruned, as it was committed."""
    repo, database = workspace.repo, workspace.database
    record = next((r for r in records.find(database, "pass") if r.quiz_id == entry.quiz_id), None)
    if record is None:
        return []
    spans = list(records.scope_of(database, record).spans)
    ends = (end for span in spans for end in span)
    if all(end and repo.ask("cat-file", "-e", end) is not None for end in ends):
        return spans
    tips = (repo.ask("rev-parse", "--branches", "--remotes") or "").split()
    since = entry.created_at.timestamp() - _SEARCH_BEFORE_QUIZ
    past = Past(repo, log.walk(repo, "HEAD", *tips, since=since))
    copies = landed(past, [as_meeting(database, record)])
    if not copies:
        return []
    commit = past.by_id[max(copies, key=past.size)]
    return [(commit.parents[0] if commit.parents else repo.empty_tree(), commit.id)]


def _fresh_paper(workspace: Workspace, entry: Entry, found: Material) -> tuple[Engine, Paper]:
    """Only scored questions, and while the first quiz is still stored, none of its own."""
    first = attempts.by_id(workspace.database, entry.quiz_id)
    revealed = decode(first)[1].revealed if first else set()
    seed = int(entry.created_at.timestamp())
    engine, paper = write_paper(workspace.config, found, seed, revealed)
    scored = [question for question in paper.questions if question.weight]
    return engine, msgspec.structs.replace(paper, questions=tuple(scored[:QUESTIONS]), spares=())


def due_for_recall(workspace: Workspace) -> list[Entry]:
    """One that was begun comes first, then the newest. grip-hook's passes name no commits."""
    latest = time.time() - WAIT_DAYS * DAY
    taken = recalls.by_quiz(workspace.database)
    finished = {quiz_id for quiz_id, recall in taken.items() if recall.status != "open"}
    due = [
        entry
        for entry in reversed(history.recent(workspace.folder))
        if entry.passed and entry.quiz_id and entry.quiz_id not in finished
        if entry.score is not None and entry.created_at.timestamp() <= latest
    ]
    return sorted(due, key=lambda entry: entry.quiz_id not in taken)
