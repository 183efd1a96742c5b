"""What an export says. Everyone is pooled: no figure is about one person."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import UTC, timedelta
from statistics import fmean, median, stdev

from git_grip.reporting.chapters import HOW_TO_READ, Chapter
from git_grip.reporting.intervals import Rate, rate, wilson
from git_grip.reporting.page import page, tag
from git_grip.reporting.plots import Axis, Estimate, interval_plot, line_plot
from git_grip.reporting.tables import Table
from git_grip.study.estimate import FEWEST_CHANGES
from git_grip.study.export import Export, QuizRow, RecallRow
from git_grip.study.findings import outcomes_chapter
from git_grip.text import count

_PERIODS = 10
_FOCUSES_SHOWN = 15
_SKIPS = {
    "skip": "Skipped",
    "unquizzed": "Pushed unquizzed",
    "ungraded": "Left ungraded",
    "trivial": "Trivial, so not asked",
}


def chapters(export: Export) -> list[Chapter]:
    quizzes = export.quizzes
    details = [_over_time(quizzes), _by_focus(quizzes), _spent(quizzes)] if quizzes else []
    return [_overview(export), *details, _recall(export.recalls), outcomes_chapter(export.outcomes)]


def report_page(title: str, parts: Sequence[Chapter]) -> str:
    about = (
        "grip quizzes people on their own changes before they push them. This page sums up those "
        "quizzes, and what became of the changes. Everyone is pooled, and nobody is ranked."
    )
    return page(title, tag("p", about), *(part.html() for part in parts))


def _overview(export: Export) -> Chapter:
    quizzes = export.quizzes
    skips = Counter(skip.why for skip in export.skips)
    appeals = sum(quiz.appeals or 0 for quiz in quizzes)
    upheld = sum(quiz.appeals_upheld or 0 for quiz in quizzes)
    rates = {
        "Passed": rate(quiz.passed for quiz in quizzes),
        "Passed at the first try": _first_try(quizzes),
        "Appealed": rate(quiz.appeals > 0 for quiz in quizzes if quiz.appeals is not None),
    }
    rows = [
        ["Quizzes", f"{len(quizzes):,}"],
        *rates.items(),
        ["Appeals upheld", f"{upheld:,} of {appeals:,}"],
        ["Only a note, so not checked", f"{sum(quiz.score is None for quiz in quizzes):,}"],
        *([name, f"{skips[why]:,}"] for why, name in _SKIPS.items()),
    ]
    notes = [HOW_TO_READ]
    if fake := sum(quiz.provider == "fake" for quiz in quizzes):
        notes.append(f"The fake engine, which checks nothing, graded {fake:,} of the quizzes.")
    drawn = [
        Estimate(name, 100 * share.share, 100 * share.low, 100 * share.high)
        for name, share in rates.items()
        if share.total
    ]
    caption = "Each dot is the share, and its bar is the 95% interval."
    plots = [interval_plot(caption, drawn, Axis("Percent of quizzes"))] if drawn else []
    about = (
        "How many quizzes were taken and passed, and how many changes went through without one. "
        "An appeal asks for one answer to be graded again."
    )
    return Chapter("Quizzes", [Table(["What", "How many"], rows)], notes, plots, about)


def _first_try(quizzes: Sequence[QuizRow]) -> Rate:
    return rate(quiz.passed for quiz in quizzes if quiz.attempt == 1)


def _over_time(quizzes: Sequence[QuizRow]) -> Chapter:
    start = quizzes[0].created_at.astimezone(UTC)
    days = math.ceil(((quizzes[-1].created_at - start).days + 1) / _PERIODS)
    periods: dict[int, list[QuizRow]] = defaultdict(list)
    for quiz in quizzes:
        periods[(quiz.created_at - start).days // days * days].append(quiz)
    rows, scores, firsts = [], [], []
    for day, members in periods.items():
        scored = [quiz.score for quiz in members if quiz.score is not None]
        first = _first_try(members)
        begins = (start + timedelta(days=day)).date()
        rows.append([begins, f"{len(members):,}", f"{fmean(scored):.0f}" if scored else "-", first])
        if scored:
            scores.append((day, fmean(scored)))
        if first.total:
            firsts.append((day, 100 * first.share))
    table = Table(["From", "Quizzes", "Mean score", "Passed at the first try"], rows)
    lines = {"Mean score": scores, "Percent passed at the first try": firsts}
    axes = Axis(f"Days since {start.date()}", 0, days * _PERIODS), Axis("Out of 100")
    plot = line_plot(f"Each point covers {count(days, 'day')}.", lines, *axes)
    return Chapter("Scores over time", [table], plots=[plot] if len(periods) > 1 else [])


def _by_focus(quizzes: Sequence[QuizRow]) -> Chapter:
    shares: dict[str, list[float]] = defaultdict(list)
    for quiz in quizzes:
        for grade in quiz.grades:
            if grade.max_score:
                shares[grade.focus].append(min(grade.score / grade.max_score, 1))
    rows, drawn = [], []
    for focus in sorted(shares, key=lambda focus: -len(shares[focus]))[:_FOCUSES_SHOWN]:
        mean, asked = fmean(shares[focus]), len(shares[focus])
        low, high = wilson(mean, asked)  # never too narrow for values between 0 and 1
        rows.append([focus, f"{asked:,}", f"{mean:.0%}"])
        drawn.append(Estimate(focus, 100 * mean, 100 * low, 100 * high))
    table = Table(["Focus", "Questions", "Points earned"], rows)
    if not rows:
        return Chapter("Scores by focus", notes=["No question has been scored yet."])
    plot = interval_plot(
        "Means, with their 95% intervals.", drawn, Axis("Percent of points earned")
    )
    about = "A question's focus is what it asks about. Low rows are what people know least well."
    return Chapter("Scores by focus", [table], plots=[plot], about=about)


def _spent(quizzes: Sequence[QuizRow]) -> Chapter:
    rows = []
    for name, field, form in (
        ("Seconds answering", "answering_seconds", "{:,.0f}"),
        ("Seconds of model calls", "model_seconds", "{:,.1f}"),
        ("Tokens", "tokens", "{:,.0f}"),
        ("Cost", "cost", "${:,.4f}"),
    ):
        known = [value for quiz in quizzes if (value := getattr(quiz, field)) is not None]
        figures = [form.format(median(known)), form.format(sum(known))] if known else ["-", "-"]
        rows.append([name, f"{len(known):,}", *figures])
    return Chapter("Time spent and cost", [Table(["What", "Quizzes", "Median", "Total"], rows)])


def _recall(recalls: Sequence[RecallRow]) -> Chapter:
    if not recalls:
        return Chapter("Recall", notes=["Too few to tell: none taken. `grip recall` asks one."])
    then = fmean(recall.original_score for recall in recalls)
    now = fmean(recall.score for recall in recalls)
    days = count(round(median(recall.days for recall in recalls)), "day")
    change, plots = "too few to tell", []
    if len(recalls) >= FEWEST_CHANGES:
        margin = _margin([recall.score - recall.original_score for recall in recalls])
        low, high = now - then - margin, now - then + margin
        change = f"{now - then:+.0f} ({low:+.0f} to {high:+.0f})"
        caption = "Left of the dashed line, people scored less than they had at first."
        drawn = [Estimate("Recall minus original", now - then, max(low, -100), min(high, 100))]
        plots = [interval_plot(caption, drawn, Axis("Change in score", -100, 100, 4), mark=0)]
    row = [len(recalls), days, f"{then:.0f}", f"{now:.0f}", change]
    table = Table(["Recalls", "After", "First score", "Recall score", "Change"], [row])
    note = "Only passes are recalled, so some fall is to be expected even with a perfect memory."
    about = "A recall is a fresh quiz on a change that passed a week or more before."
    return Chapter("Recall", [table], [note], plots, about)


def _margin(values: Sequence[int]) -> float:
    """Half the 95% interval of a mean. From ten values on, this is Student's t to within 1%."""
    return (1.96 + 2.6 / (len(values) - 1)) * stdev(values) / math.sqrt(len(values))
