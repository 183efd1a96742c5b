"""The HTML report: the figures explained for a newcomer, and every question, answer and grade."""

from collections.abc import Sequence

from git_grip.engines.base import Question
from git_grip.evals.arms import ARMS
from git_grip.evals.figures import judged
from git_grip.evals.live import on_screen
from git_grip.evals.sections import heading, sections, usage_line, verdict_line
from git_grip.evals.snapshot import Snapshot
from git_grip.evals.trial import Trial
from git_grip.quiz.attempt.state import Step
from git_grip.reporting.chapters import HOW_TO_READ, Chapter
from git_grip.reporting.page import Html, page, tag
from git_grip.reporting.plots import Axis, Estimate, interval_plot, line_plot
from git_grip.reporting.tables import Table

_INTRODUCTION = (
    "grip quizzes you on your own change before you push it, mostly by showing a copy with one "
    "fault planted in it (a plant) for you to mend. A good quiz passes people who understand the "
    "change and stops those who bluff. To test that, several stand-ins sat the same quizzes. Each "
    "stand-in is called an arm."
)
_ABOUT = {
    "overall": "How often each arm passed. " + HOW_TO_READ,
    "train": "The same figures, on the cases that may be looked at while grip is being improved.",
    "test": "The same figures, on the cases that are kept unseen.",
    "trivial": "These changes would get no quiz. They are left out of the other figures.",
    "measures": "Which changes got a quiz and a plant, and what the rater made of the questions.",
    "calibration": "What would happen at other pass marks. A higher mark stops more bluffs, and "
    "fails more honest answers.",
}


def html_report(snapshot: Snapshot, trials: Sequence[Trial]) -> str:
    plots = {"overall": _passes_plot, "calibration": _calibration_plot}
    parts = [
        part._replace(
            about=_ABOUT.get(name, ""), plots=plots[name](snapshot) if name in plots else ()
        )
        for name, part in sections(snapshot).items()
    ]
    return page(
        f"grip eval: {snapshot.engine}",
        tag("p", _INTRODUCTION),
        tag("p", verdict_line(snapshot), class_="callout"),
        tag("p", heading(snapshot), " ", usage_line(snapshot), class_="note"),
        *(part.html() for part in (_glossary(snapshot), *parts)),
        tag("h2", "Every question, answer and grade"),
        *(_trial(trial) for trial in trials if trial.paper),
    )


def _glossary(snapshot: Snapshot) -> Chapter:
    summary = snapshot.summary
    rows = [[name, arm.about] for name, arm in ARMS.items() if name in summary.arms | summary.gaps]
    return Chapter("The arms", [Table(["Arm", "How it answers"], rows)])


def _passes_plot(snapshot: Snapshot) -> list[Html]:
    rows = [
        Estimate(
            name, 100 * rate.share, 100 * rate.low, 100 * rate.high, int(not ARMS[name].honest)
        )
        for name, figures in snapshot.summary.arms.items()
        if (rate := judged(figures)).total
    ]
    caption = "Blue arms should pass, and orange ones should fail. A bar is the 95% interval."
    return [interval_plot(caption, rows, Axis("Percent of checked quizzes passed"))] if rows else []


def _calibration_plot(snapshot: Snapshot) -> list[Html]:
    curve = snapshot.summary.calibration
    rates = {
        "Honest answers that fail": [(p.mark, p.false_fails) for p in curve],
        "Passes of the best bluffer": [(p.mark, p.worst_false_passes) for p in curve],
    }
    lines = {
        name: [(mark, 100 * rate.share) for mark, rate in points if rate.total]
        for name, points in rates.items()
    }
    caption = "Lower is better. The dashed line is the pass mark of this run."
    axes = Axis("Pass mark"), Axis("Percent of quizzes")
    return [line_plot(caption, lines, *axes, mark=snapshot.passing_score)]


def _trial(trial: Trial) -> Html:
    subject = trial.subject
    passers = [arm for arm, states in trial.sittings.items() if any(s.passed for s in states)]
    questions = {q.id: q for q in (trial.paper.questions if trial.paper else ())}
    sittings = ((arm, state) for arm, states in trial.sittings.items() for state in states)
    steps = [(arm, step) for arm, state in sittings for step in state.every_step()]
    questions |= {step.question.id: step.question for _, step in steps}
    title = tag("b", f"{subject.repository} {subject.name}".strip())
    return tag(
        "details",
        tag("summary", title, f" {subject.title} · passed: {', '.join(passers) or 'nobody'}"),
        tag("p", trial.description or "", class_="note"),
        *(_question(question, steps, trial) for question in questions.values()),
    )


def _question(question: Question, steps: list[tuple[str, Step]], trial: Trial) -> Html:
    arms_by_outcome: dict[tuple[str, ...], dict[str, None]] = {}
    for arm, step in steps:
        if step.question.id == question.id:
            arms_by_outcome.setdefault(_outcome(step), {})[arm] = None
    rows = [[", ".join(arms), *outcome] for outcome, arms in arms_by_outcome.items()]
    verdicts = trial.ratings.get(question.id, {}).items()
    rating = ", ".join(f"{count}: {'yes' if has else 'no'}" for count, has in verdicts)
    return tag(
        "details",
        tag("summary", question.text),
        tag("pre", on_screen(question).removesuffix(question.text)),
        tag("p", question.rubric, " ", rating, class_="note"),
        Table(["Arm", "Score", "Answer", "Feedback"], rows).html(),
    )


def _outcome(step: Step) -> tuple[str, str, str]:
    score = f"{step.score}/{step.max_score}" if step.max_score else "not scored"
    return score, step.full_answer, step.grade.feedback if step.grade else ""
