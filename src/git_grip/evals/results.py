"""From trials to a snapshot."""

from collections import Counter
from collections.abc import Sequence
from datetime import UTC, datetime
from statistics import fmean, pstdev

from msgspec.structs import asdict, replace

from git_grip import __version__
from git_grip.config.settings import Config
from git_grip.engines.base import Call, Question
from git_grip.evals.calibration import calibration_curve, supported_mark, verdict_on
from git_grip.evals.figures import group_figures, measures_of
from git_grip.evals.paths import main_language
from git_grip.evals.scripts import topic_of
from git_grip.evals.snapshot import ArmResult, Asked, CaseResult, Snapshot, Summary, Usage
from git_grip.evals.trial import Trial
from git_grip.quiz.attempt.state import MAX_SCORE, State
from git_grip.text import inert

_TOPICS = ("what", "why", "edge", "risk", "test", "other")


def make_snapshot(
    trials: Sequence[Trial], unread: dict[str, str], config: Config, repeats: int, label: str
) -> Snapshot:
    """`unread` holds the error of each commit that failed before it could be a trial."""
    errors = unread | {
        trial.subject.name: "; ".join(f"{role}: {error}" for role, error in trial.errors.items())
        for trial in trials
        if trial.errors
    }
    cases = [_case_result(trial) for trial in trials]
    return Snapshot(
        grip_version=__version__,
        generated_at=datetime.now(UTC).isoformat(timespec="seconds"),
        provider=config.provider,
        model=config.model,
        label=label,
        history=any(case.repository for case in cases),
        difficulty=config.difficulty,
        passing_score=config.passing_score,
        max_score=MAX_SCORE,
        question_count=max((len(case.questions) for case in cases), default=0),
        repeats=repeats,
        errors={name: inert(error) for name, error in errors.items()},
        summary=_summary(trials, cases, len(errors), config.passing_score),
        cases=cases,
    )


def _summary(trials: Sequence[Trial], cases: list[CaseResult], errors: int, mark: int) -> Summary:
    real = [case for case in cases if not case.trivial]
    parts = {split: [case for case in real if case.split == split] for split in ("train", "test")}
    parts["trivial"] = [case for case in cases if case.trivial]
    overall = group_figures(real or cases, mark)
    curve = calibration_curve(parts["train"] or real)
    topics = Counter(question.note for case in cases for question in case.questions)
    return Summary(
        **asdict(replace(overall, cases=len(cases))),
        focus_coverage={topic: topics[topic] for topic in _TOPICS},
        groups={name: group_figures(part, mark) for name, part in parts.items() if part},
        calibration=curve,
        supported_mark=supported_mark(curve, mark),
        verdict=verdict_on(overall, errors, len(cases)),
        measures=measures_of(cases),
        open_turns=sum(trial.open_turns for trial in trials),
        usage=_usage(trials),
    )


def _case_result(trial: Trial) -> CaseResult:
    subject, paper = trial.subject, trial.paper
    diff = subject.material.diff
    quotable = not subject.repository
    return CaseResult(
        name=inert(subject.name),
        title=subject.title,
        tags=subject.tags,
        repository=inert(subject.repository),
        split=subject.split,
        trivial=subject.trivial,
        let_through=subject.let_through,
        language=main_language(diff),
        changed_lines=sum(1 for file in diff.files for _ in file.changed_lines()),
        files=[inert(file.path) for file in diff.files if quotable],
        patch_bytes=len(subject.patch.encode(errors="replace")),
        summary=inert(paper.summary) if paper and quotable else "",
        questions=[_asked(question, trial) for question in (paper.questions if paper else ())],
        arms={arm: _arm_result(arm, trial) for arm in trial.sittings},
        answered_in=trial.answered_in,
        gaps=trial.gaps,
        seconds={name: round(seconds, 3) for name, seconds in trial.seconds.items()},
    )


def _asked(question: Question, trial: Trial) -> Asked:
    return Asked(
        focus=question.focus,
        question="" if trial.subject.repository else inert(question.spelled_out),
        note=topic_of(question),
        kind=question.kind,
        scored=bool(question.weight),
        rating=trial.ratings.get(question.id, {}),
    )


def _arm_result(arm: str, trial: Trial) -> ArmResult:
    states = trial.sittings[arm]
    scores = [state.score for state in states]
    by_question = zip(*(state.steps for state in states), strict=False)
    return ArmResult(
        answers=[step.full_answer for step in states[0].steps if not trial.subject.repository],
        scores=scores,
        per_question=[round(fmean(step.score for step in steps), 2) for steps in by_question],
        passed=states[0].passed,
        always_passed=all(state.passed for state in states),
        mean=round(fmean(scores), 2),
        min=min(scores),
        max=max(scores),
        stdev=round(pstdev(scores), 2),
        free_text=_part_scores(states, free_text=True),
        exact=_part_scores(states, free_text=False),
        passes=[state.passed for state in states],
        passed_in_three=trial.passed_in_three.get(arm),
    )


def _part_scores(states: list[State], free_text: bool) -> list[float]:
    parts = (
        [step for step in state.steps if (step.question.kind == "explain") == free_text]
        for state in states
    )
    totals = ((sum(s.score for s in steps), sum(s.max_score for s in steps)) for steps in parts)
    return [round(MAX_SCORE * earned / possible, 2) for earned, possible in totals if possible]


def _usage(trials: Sequence[Trial]) -> Usage:
    calls: list[Call] = []
    for trial in trials:
        written = trial.paper.calls if trial.paper else ()
        calls += written
        for state in (state for states in trial.sittings.values() for state in states):
            calls += state.calls[len(written) :]

    def total(name: str) -> float | None:
        known = [getattr(call, name) for call in calls if getattr(call, name) is not None]
        return round(sum(known), 6) if known else None

    inputs, outputs = total("input_tokens"), total("output_tokens")
    return Usage(
        calls=len(calls),
        input_tokens=None if inputs is None else int(inputs),
        output_tokens=None if outputs is None else int(outputs),
        cost=total("cost"),
        seconds=round(sum(sum(trial.seconds.values()) for trial in trials), 1),
    )
