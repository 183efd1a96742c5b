"""A snapshot in words and tables, the same for the terminal, the HTML report and the docs."""

import math
from collections import defaultdict

from git_grip.evals.arms import ARMS, Arm
from git_grip.evals.figures import group_figures, judged, measures_of
from git_grip.evals.snapshot import ArmFigures, CaseResult, Gap, Group, Snapshot
from git_grip.reporting.chapters import Chapter
from git_grip.reporting.intervals import Rate
from git_grip.reporting.tables import Table
from git_grip.text import count, listing

_GROUPS = {"train": "Training split", "test": "Test split", "trivial": "Trivial, quizzed by force"}
_VERDICTS = {
    "fit": "fit to gate a push",
    "unfit": "not fit to gate a push",
    "unproven": "not shown to be fit to gate a push",
}
_WRITTEN_COLUMNS = ["Passes", "Written answers alone", "Mean score", "Spread"]
_MOST_IN_THREE = 20
# Each with the least percentage that is wanted of the built-in quiz, and of a model.
_MEASURES = {
    "trivial_let_through": ("Trivial cases that get no quiz", None, None),
    "real_let_through": ("Cases that deserve a quiz and get none", None, None),
    "not_quizzed": ("Commits that get no quiz", None, None),
    "source_exact": ("Quizzed changes that touch source and get a plant", 95, None),
    "exact": ("All quizzes that have a plant", None, None),
    "clear": ("Plants rated clear", None, None),
    "central": ("Plants rated central", None, None),
    "telling": ("Plants rated telling", None, None),
    "fair": ("Plants rated fair", None, None),
    "good": ("Plants rated good on all four counts", 55, 75),
    "good_first": ("The same, for the first plant of each quiz", None, None),
    "good_later": ("The same, for the later plants", None, None),
    "would_ask": ("Written questions that the rater would ask in a review", None, 85),
    "other_language": ("The author passes, when answering in another language", None, None),
}


def sections(snapshot: Snapshot) -> dict[str, Chapter]:
    """The sections that have something to show, by name."""
    summary = snapshot.summary
    found = {"overall": _arms_section(snapshot, summary, "Who passes")}
    for name, group in summary.groups.items():
        if not snapshot.history and group.arms != summary.arms:
            title = f"{_GROUPS[name]} ({count(group.cases, 'case')})"
            found[name] = _arms_section(snapshot, group, title, targets=name != "trivial")
    found |= {
        "measures": _measures_section(snapshot),
        "slices": _slices_section(snapshot),
        "calibration": _calibration_section(snapshot),
        "errors": Chapter("Errors", [Table(["Case", "Error"], list(snapshot.errors.items()))]),
    }
    return {name: section for name, section in found.items() if section.tables[0].rows}


def heading(snapshot: Snapshot) -> str:
    what = count(len(snapshot.cases), "commit" if snapshot.history else "case")
    return (
        f"{snapshot.engine} on {what}, {count(snapshot.repeats, 'repeat')}, "
        f"pass mark {snapshot.passing_score}. {snapshot.label}"
    ).strip()


def verdict_line(snapshot: Snapshot) -> str:
    verdict = snapshot.summary.verdict
    reasons = f": {'; '.join(verdict.reasons)}" if verdict.reasons else ""
    return f"Verdict: {snapshot.engine} is {_VERDICTS[verdict.outcome]}{reasons}."


def usage_line(snapshot: Snapshot) -> str:
    usage = snapshot.summary.usage
    parts = [count(usage.calls, "call")]
    if usage.input_tokens is not None:
        parts.append(f"{usage.input_tokens:,} tokens in and {usage.output_tokens or 0:,} out")
    if usage.cost is not None:
        parts.append(f"${usage.cost:.4f}")
    return f"Used {', '.join(parts)}, {usage.seconds:g} s."


def cut(value: float, places: int) -> str:
    """Truncate, so that no figure is rounded up."""
    return f"{math.floor(round(value * 10**places, 6)) / 10**places:.{places}f}"


def _arms_section(snapshot: Snapshot, group: Group, title: str, targets: bool = True) -> Chapter:
    written = group.has_written
    header = _WRITTEN_COLUMNS if written else ["With a plant", "All quizzes"]
    rows: list[list[object]] = []
    for name, arm in ARMS.items():
        figures, gaps = group.arms.get(name), group.gaps.get(name, {})
        should = "pass" if arm.honest else "fail"
        if not figures:
            rows += [[name, should, *"-" * len(header), _why_not(arm, gaps)]] if gaps else []
            continue
        target = arm.target(builtin=not written) if targets else None
        status = against(judged(figures), target, at_least=arm.honest)
        if "missing" in gaps:
            status = _why_not(arm, gaps)
        rows.append([name, should, *_cells(figures, written, snapshot.repeats), status])
        if figures.in_three.total and not written:
            three = figures.in_three_with_plant
            status = against(three, _MOST_IN_THREE if targets else None, at_least=False)
            rows.append([f"{name}, three sittings", should, three, figures.in_three, status])
    table = Table(["Arm", "Should", *header, "Target"], rows)
    notes = _arm_notes(snapshot) if group is snapshot.summary else []
    return Chapter(title, [table], notes)


def _cells(figures: ArmFigures, written: bool, repeats: int) -> list[object]:
    if written:
        spread = figures.spread if repeats > 1 else "-"
        return [figures.whole, figures.free_text, cut(figures.mean_score, 1), spread]
    return [figures.with_plant, figures.whole]


def _arm_notes(snapshot: Snapshot) -> list[str]:
    summary, notes = snapshot.summary, []
    if not summary.has_written:
        notes.append(
            "Targets apply to quizzes with a plant. A quiz with no plant checks nothing, and the "
            "weak pass that any words earn there is counted as a pass. Three sittings are the "
            "quiz and two retries."
        )
    elif any(case.has_plant for case in snapshot.cases):
        names = [name for name in summary.arms if ARMS[name].kind == "text"]
        notes += [
            f"Text cannot mend a plant, so {listing(names, len(names))} sat the written questions "
            "alone. A real pass needs the plants too."
        ] * bool(names)
    if summary.has_written:
        notes.append("A score is out of 100. Spread is the widest gap between repeats of one quiz.")
    if summary.separation is not None:
        notes.append(f"The mean of notes is {cut(summary.separation, 1)} above that of generic.")
    for role in ("questions", "description", "rating"):
        if waiting := summary.gaps.get(role, {}).get("missing"):
            notes.append(f"The {role} of {count(waiting, 'change')}: not answered yet.")
    if summary.open_turns:
        notes.append(
            f"Second steps and second plants not answered yet: {summary.open_turns}. An arm that "
            "should pass is counted as missing them."
        )
    return notes


def _why_not(arm: Arm, gaps: dict[Gap, int]) -> str:
    if "missing" in gaps:
        return f"not answered ({gaps['missing']})"
    if arm.kind == "guess":
        return "a script cannot write answers"
    return "fixed text cannot answer a plant" if arm.kind == "text" else "no text to answer from"


def against(figure: Rate, percent: int | None, at_least: bool) -> str:
    if percent is None or not figure.total:
        return ""
    margin = (100 * figure.hits - percent * figure.total) * (1 if at_least else -1)
    return f"at {'least' if at_least else 'most'} {percent}%: {'met' if margin >= 0 else 'MISSED'}"


def _measures_section(snapshot: Snapshot) -> Chapter:
    rows = []
    for name, (label, builtin_target, model_target) in _MEASURES.items():
        if (figure := snapshot.summary.measures.get(name)) and figure.total:
            target = builtin_target if snapshot.provider == "builtin" else model_target
            rows.append([label, figure, against(figure, target, at_least=True)])
    misjudged = [case.name for case in snapshot.cases if case.trivial != case.let_through]
    notes = [f"The gate misjudges {listing(misjudged, len(misjudged))}."] if misjudged else []
    return Chapter("The questions", [Table(["Measure", "Result", "Target"], rows)], notes)


def _slices_section(snapshot: Snapshot) -> Chapter:
    tables = []
    for field in ("language", "repository"):
        groups: dict[str, list[CaseResult]] = defaultdict(list)
        for case in snapshot.cases if snapshot.history else ():
            groups[getattr(case, field)].append(case)
        rows = []
        for label, cases in sorted(groups.items()):
            measures = measures_of(cases)
            author = group_figures(cases, snapshot.passing_score).arms.get("author")
            passes = judged(author) if author else "-"
            rows.append([label, len(cases), measures["exact"], passes, measures["good"]])
        header = ["Commits", "Quizzes with a plant", "Author passes", "Plants rated good"]
        tables.append(Table([field.capitalize(), *header], rows))
    return Chapter("By language and repository", tables)


def _calibration_section(snapshot: Snapshot) -> Chapter:
    """Only written answers earn part marks, so only they make the pass mark a choice."""
    summary = snapshot.summary
    shown = {*range(30, 101, 10), snapshot.passing_score, summary.supported_mark}
    rows = [
        [
            point.mark,
            point.false_passes,
            f"{point.worst_arm} {point.worst_false_passes}" if point.false_passes.hits else "none",
            point.false_fails,
        ]
        for point in summary.calibration
        if summary.has_written and point.mark in shown
    ]
    if summary.supported_mark is not None:
        note = f"The data supports a pass mark of {summary.supported_mark}."
    elif rows and summary.calibration[0].false_fails.total:
        note = "No pass mark separates the arms."
    else:
        note = "No arm that should pass sat these quizzes, so wrong fails were not measured."
    header = ["Pass mark", "Bluffs that pass", "Best bluffer", "Honest answers that fail"]
    return Chapter("Choosing the pass mark", [Table(header, rows)], [note])
