"""The HTML report: the figures, two plots, and every question, answer and grade."""

from collections.abc import Iterator, Sequence

from git_grip.engines.base import Question
from git_grip.evals.arms import ARMS
from git_grip.evals.live import shown_code
from git_grip.evals.sections import Section, heading, sections, usage_line, verdict_line
from git_grip.evals.snapshot import Snapshot
from git_grip.evals.trial import Trial
from git_grip.quiz.state import State, Step
from git_grip.reporting.page import Html, page, tag
from git_grip.reporting.plots import Axis, Estimate, interval_plot, line_plot
from git_grip.reporting.tables import Table


def html_report(snapshot: Snapshot, trials: Sequence[Trial]) -> str:
    parts = [*sections(snapshot).values(), disagreements(trials)]
    return page(
        f"grip eval: {snapshot.engine}",
        tag("p", heading(snapshot), " ", usage_line(snapshot), class_="note"),
        tag("p", verdict_line(snapshot), class_="callout"),
        *_plots(snapshot),
        *(element for part in parts if part.table.rows for element in _section(part)),
        tag("h2", "Every question, answer and grade"),
        *(_trial(trial, trial.paper.questions) for trial in trials if trial.paper),
    )


def disagreements(trials: Sequence[Trial]) -> Section:
    """Each is a wrong key, an ambiguous question or the reader's slip: look into all of them."""
    rows = [
        [trial.subject.name, step.question.file, step.question.spelled_out, *_clash(step)]
        for trial in trials
        for step in trial.key_checks
        if step.score < step.max_score
    ]
    header = ["Case", "File", "Question", "Reader", "Key"]
    return Section("Where the reader disagrees with the key", Table(header, rows))


def _clash(step: Step) -> tuple[str, str]:
    unread = " [could not be read]" if step.grade and step.grade.unreadable else ""
    return f"{step.answer}{unread}", step.question.rubric


def _section(section: Section) -> list[Html]:
    return [tag("h2", section.title), section.table.html(), tag("p", section.note, class_="note")]


def _plots(snapshot: Snapshot) -> Iterator[Html]:
    summary, mark = snapshot.summary, snapshot.passing_score
    scores = [
        Estimate(name, figures.mean_score, *figures.quartiles, 0 if ARMS[name].honest else 1)
        for name, figures in summary.arms.items()
    ]
    caption = "Score by arm: the mean and the middle half. Blue should pass, orange should fail."
    if scores:
        yield interval_plot(caption, scores, Axis("Score"), mark=mark)
    curve = summary.calibration
    rates = {
        "False fails": [point.false_fails for point in curve],
        "False passes, best bluffer": [point.worst_false_passes for point in curve],
        "False passes, all bluffers": [point.false_passes for point in curve],
    }
    lines = {
        name: [
            (p.mark, 100 * rate.share) for p, rate in zip(curve, line, strict=True) if rate.total
        ]
        for name, line in rates.items()
    }
    yield line_plot("Wrong decisions.", lines, Axis("Pass mark"), Axis("Percent"), mark=mark)


def _trial(trial: Trial, questions: Sequence[Question]) -> Html:
    subject = trial.subject
    passers = [arm for arm, states in trial.sittings.items() if any(s.passed for s in states)]
    title = tag("b", f"{subject.repository} {subject.name}".strip())
    return tag(
        "details",
        tag("summary", title, f" {subject.title} · passed: {', '.join(passers) or 'nobody'}"),
        *(
            _question(trial, question)
            for question in (*questions, *_spares_reached(trial, questions))
        ),
    )


def _spares_reached(trial: Trial, questions: Sequence[Question]) -> list[Question]:
    steps = (step for states in trial.sittings.values() for s in states for step in s.steps)
    return list({s.question.id: s.question for s in steps if s.question not in questions}.values())


def _question(trial: Trial, question: Question) -> Html:
    rows: dict[tuple[str, ...], list[str]] = {}
    for arm, states in trial.sittings.items():
        for step in (step for state in states for step in _all_steps(state)):
            if step.question == question:
                arms = rows.setdefault((f"{step.score}/{step.max_score}", *_outcome(step)), [])
                arms.extend({arm} - set(arms))
    table = Table(
        ["Arm", "Score", "Answer", "Feedback"],
        [[", ".join(arms), *outcome] for outcome, arms in rows.items()],
    )
    return tag(
        "details",
        tag("summary", f"[{question.kind}] {question.spelled_out}"),
        tag("pre", shown_code(question)),
        tag("p", question.rubric, class_="note"),
        table.html(),
    )


def _all_steps(state: State) -> list[Step]:
    return [*(old.step for old in state.replaced), *state.steps]


def _outcome(step: Step) -> tuple[str, str]:
    follow_up = f"\n[{step.follow_up}]\n{step.follow_up_answer}" if step.follow_up else ""
    return f"{step.answer}{follow_up}", step.grade.feedback if step.grade else ""
