"""An export as one CSV table. Its cells are ids, numbers and fixed words, so none is a formula."""

import csv
import io
from typing import Any

import msgspec

from git_grip.study.anonymity import FOCUSES, OTHER
from git_grip.study.export import Export, OutcomeRow, QuizRow, RecallRow, SkipRow

_KINDS = {QuizRow: "quiz", SkipRow: "skip", RecallRow: "recall", OutcomeRow: "outcome"}
_FIELDS = dict.fromkeys(field for kind in _KINDS for field in kind.__struct_fields__)
_FOCUS_COLUMNS = {focus: "focus_" + focus.replace(" ", "_") for focus in (*FOCUSES, OTHER)}


def as_csv(export: Export) -> str:
    text = io.StringIO()
    fields = [field for field in _FIELDS if field != "grades"]
    columns = ["kind", "installation_id", *fields, *_FOCUS_COLUMNS.values()]
    writer = csv.DictWriter(text, columns, extrasaction="ignore")
    writer.writeheader()
    for row in (*export.quizzes, *export.skips, *export.recalls, *export.outcomes):
        cells = {"kind": _KINDS[type(row)], "installation_id": export.installation_id}
        shares = _focus_shares(row) if isinstance(row, QuizRow) else {}
        writer.writerow(cells | msgspec.to_builtins(row) | shares)
    return text.getvalue()


def _focus_shares(quiz: QuizRow) -> dict[str, Any]:
    """The percentage earned of the points for each focus."""
    points: dict[str, tuple[int, int]] = {}
    for grade in quiz.grades:
        earned, most = points.get(grade.focus, (0, 0))
        points[grade.focus] = earned + grade.score, most + grade.max_score
    return {
        _FOCUS_COLUMNS[focus]: round(100 * earned / most)
        for focus, (earned, most) in points.items()
        if most
    }
