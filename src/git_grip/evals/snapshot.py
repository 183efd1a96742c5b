"""The record of a run. It keeps every key of grip-hook's snapshots, with the same meaning."""

from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from git_grip.evals.files import read_json, write_text
from git_grip.reporting.intervals import Rate

# Why a role has no result on a case: its outside answers are not on record, or it has no means to
# answer that kind of question. "stale" is only in snapshots of earlier versions.
Gap = Literal["missing", "unable", "stale"]
_UNMEASURED = Rate(0, 0, 0, 1)


class Asked(Struct, kw_only=True):
    focus: str
    question: str  # empty for a real commit, whose code is not ours to publish
    note: str  # which of the author's notes answers it
    kind: str
    scored: bool = True
    rating: dict[str, bool] = {}  # the rater's verdict on each count


class ArmResult(Struct, kw_only=True):
    """An arm on one case. `scores`, `free_text` and `exact` have an entry for each repeat."""

    answers: list[str]
    scores: list[int]
    per_question: list[float]  # the mean over repeats
    passed: bool
    always_passed: bool
    mean: float
    min: int
    max: int
    stdev: float
    free_text: list[float]  # out of 100 on those questions alone; empty if there were none
    exact: list[float]
    passes: list[bool] = []  # a weak pass is one too
    passed_in_three: bool | None = None  # for a script, in any of three sittings


class CaseResult(Struct, kw_only=True):
    name: str
    title: str
    tags: tuple[str, ...]
    repository: str
    split: str
    trivial: bool
    let_through: bool
    language: str
    changed_lines: int
    files: list[str]
    patch_bytes: int
    summary: str
    questions: list[Asked]
    arms: dict[str, ArmResult]
    gaps: dict[str, Gap]
    seconds: dict[str, float]
    answered_in: str = ""  # the author's language, if it was not English

    @property
    def has_plant(self) -> bool:
        return any(question.kind != "explain" for question in self.questions)

    @property
    def is_scored(self) -> bool:
        return any(question.scored for question in self.questions)


class ArmFigures(Struct, kw_only=True):
    pass_rate: float
    mean_score: float
    mean_stdev: float
    whole: Rate
    free_text: Rate
    exact: Rate
    spread: int  # the widest range of one case's repeats
    with_plant: Rate = _UNMEASURED  # `whole`, on the quizzes that have a plant
    in_three: Rate = _UNMEASURED
    in_three_with_plant: Rate = _UNMEASURED


class Group(Struct, kw_only=True):
    cases: int
    arms: dict[str, ArmFigures]
    gaps: dict[str, dict[Gap, int]]  # for each role, the cases on which it has no result
    separation: float | None  # notes minus generic
    auc: float | None

    @property
    def has_written(self) -> bool:
        """Whether answers in words were graded."""
        return any(figures.free_text.total for figures in self.arms.values())


class Mark(Struct, array_like=True):
    mark: int
    false_passes: Rate
    worst_arm: str
    worst_false_passes: Rate
    false_fails: Rate


class Verdict(Struct):
    outcome: Literal["fit", "unfit", "unproven"]
    reasons: list[str]


class Usage(Struct, kw_only=True):
    calls: int
    input_tokens: int | None
    output_tokens: int | None
    cost: float | None
    seconds: float


class Summary(Group, kw_only=True):
    """The inherited figures cover both splits, without the trivial cases."""

    focus_coverage: dict[str, int]
    groups: dict[str, Group]
    calibration: list[Mark]
    supported_mark: int | None
    verdict: Verdict
    measures: dict[str, Rate]
    open_turns: int
    usage: Usage


class Snapshot(Struct, kw_only=True):
    grip_version: str
    generated_at: str
    provider: str
    model: str
    label: str  # how the run, and any outside answers, were made
    history: bool
    difficulty: str
    passing_score: int
    max_score: int
    question_count: int  # the most in one quiz
    repeats: int
    errors: dict[str, str]
    summary: Summary
    cases: list[CaseResult]

    @property
    def engine(self) -> str:
        return " ".join(dict.fromkeys([self.provider, self.model])).strip()


class _Named(Struct):
    name: str


class _Commits(Struct):
    cases: list[_Named]
    errors: dict[str, str] = {}


def commits_of(path: Path) -> list[str]:
    """The ids in a snapshot, or in a file that has only the names of its cases."""
    listed = read_json(path, _Commits, "a snapshot from `grip eval`")
    return list(dict.fromkeys([*(case.name for case in listed.cases), *listed.errors]))


def load_snapshot(path: Path) -> Snapshot:
    snapshot = read_json(path, Snapshot, "a snapshot from `grip eval`")
    for result in (result for case in snapshot.cases for result in case.arms.values()):
        # Earlier versions kept no `passes`, since the score alone decided.
        result.passes = result.passes or [s >= snapshot.passing_score for s in result.scores]
    return snapshot


def save_snapshot(snapshot: Snapshot, path: Path) -> None:
    """A line for each case keeps the file small and its diffs readable."""
    fields = []
    for name, value in msgspec.structs.asdict(snapshot).items():
        if name == "cases":
            text = b"[\n%s\n]" % b",\n".join(map(msgspec.json.encode, value))
        else:
            text = msgspec.json.encode(value)
        fields.append(f'"{name}": {text.decode()}')
    write_text(path, "{\n" + ",\n".join(fields) + "\n}\n")
