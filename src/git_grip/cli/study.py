"""`grip study`."""

import gc
import time
from collections.abc import Callable
from datetime import date
from pathlib import Path
from typing import Any

import click
import msgspec

from git_grip.cli import options
from git_grip.cli.output import emit_json, notice, say
from git_grip.files import cannot_write, refuse_to_overwrite
from git_grip.quiz.workspace import Workspace
from git_grip.reporting.chapters import as_text
from git_grip.store import repositories
from git_grip.study import findings
from git_grip.study.anonymity import Ids
from git_grip.study.collect import collect, keep_outcomes, known_git_dirs
from git_grip.study.estimate import compare
from git_grip.study.export import Export, OutcomeRow, merge, read_export
from git_grip.study.outcomes import LandedChange, follow_changes, main_branch
from git_grip.study.past import DAY
from git_grip.study.report import chapters, report_page
from git_grip.study.reviews import read_reviews
from git_grip.study.spreadsheet import as_csv
from git_grip.text import count

_MOST_DAYS = 1_000_000
_CONTENTS = """\
An export holds salted ids, times, scores, counts, costs, and labels from a fixed list.
It never holds code, paths, messages, questions, answers, feedback, names or addresses.
Nothing is sent anywhere: `grip study export` writes a file."""


def _since(default: int) -> Callable[[options.Command], options.Command]:
    return click.option(
        "--since",
        metavar="DAYS",
        type=click.IntRange(0, _MOST_DAYS),
        default=default,
        help=f"Only the last DAYS days; 0 is all. The default is {default}.",
    )


@click.group()
def study() -> None:
    """Find out from your own history whether passing predicts anything."""
    # A long history is millions of objects with no cycles; scanning them would double the time.
    gc.disable()


@study.command()
@_since(45)
def status(since: int) -> None:
    """Show what an export would hold."""
    git_dirs = known_git_dirs()
    export = collect(git_dirs, since)
    say(f"repositories: {len(git_dirs)}")
    say(f"to export, {f'from the last {since} days' if since else 'of all time'}: {_size(export)}")
    say(f"installation id: {export.installation_id}\n\n{_CONTENTS}")


@study.command()
@_since(45)
@click.option("--out", metavar="FILE", help="Where to write, or - for stdout.")
@click.option(
    "--format",
    "form",
    type=click.Choice(["json", "csv"], case_sensitive=False),
    help="The default is JSON, or CSV if FILE ends in .csv.",
)
def export(since: int, out: str | None, form: str | None) -> None:
    """Write your results from every repository, anonymised, to grip-export-YYYYMMDD.json."""
    form = form or ("csv" if (out or "").lower().endswith(".csv") else "json")
    out = out or f"grip-export-{date.today():%Y%m%d}.{form}"
    found = collect(known_git_dirs(), since)
    if form == "csv":
        content = as_csv(found).encode()
    else:
        content = msgspec.json.format(msgspec.json.encode(found)) + b"\n"
    if out == "-":
        click.echo(content, nl=False)
    else:
        _write(out, content)
        notice(f"{_size(found)}, written to {out}")


@study.command()
@click.option(
    "--days",
    metavar="N",
    type=click.IntRange(1, _MOST_DAYS),
    default=30,
    help="For how long a revert or fix counts. The default is 30.",
)
@_since(365)
@click.option("--ref", help="The branch on which changes land. The default is the main one.")
@click.option("--reviews", metavar="FILE", help="Review comments, as the forge's JSON.")
@options.as_json
def outcomes(days: int, since: int, ref: str | None, reviews: str | None, as_json: bool) -> None:
    """Compare what became of your quizzed, skipped and unquizzed changes in this repository."""
    workspace, ids = Workspace.here(), Ids()
    repo, ref = workspace.repo, ref or main_branch(workspace.repo)
    start = time.time() - since * DAY if since else 0
    changes = follow_changes(
        workspace, ref, start, days, read_reviews(reviews) if reviews else None
    )
    rows = [change.outcome(ids, repo, days) for change in changes]
    with workspace.despite_store_errors():
        keep_outcomes(workspace.database, rows)
        repositories.remember(repo.common_dir)
    if as_json:
        emit_json({"ref": ref, "days": days, **_outcomes_json(changes, rows)})
    elif rows:
        say(as_text([findings.outcomes_chapter(rows)._replace(title=f"Your changes on {ref}")]))
    else:
        say(f"No change of yours is on {ref} in this period, so there are too few to tell.")


@study.command()
@click.argument("exports", metavar="[EXPORT]...", nargs=-1)
@click.option("--out", metavar="FILE", help="The page. The default is grip-report-YYYYMMDD.html.")
def report(exports: tuple[str, ...], out: str | None) -> None:
    """Sum up the given exports, or else your own history, here and on an HTML page."""
    found = merge([*map(read_export, exports)]) if exports else collect(known_git_dirs(), 0)
    out = out or f"grip-report-{date.today():%Y%m%d}.html"
    refuse_to_overwrite(out, exports)
    parts = chapters(found)
    say(as_text(parts))
    _write(out, report_page("grip study", parts).encode())
    notice(f"the page with plots is {out}")


def _outcomes_json(changes: list[LandedChange], rows: list[OutcomeRow]) -> dict[str, Any]:
    return {
        "changes": [
            {
                "commits": [commit.id for commit in change.commits],
                "group": change.group,
                "lines": change.lines,
                "too_young": row.reverted is None,
                "reverted_by": change.reverted_by,
                "fixed_by": change.fixed_by,
                "comments": change.comments,
            }
            for change, row in zip(changes, rows, strict=True)
        ],
        "comparisons": [c._asdict() | {"verdict": c.verdict} for c in compare(rows)],
        "caution": findings.NOT_A_CAUSE,
    }


def _size(export: Export) -> str:
    quizzes = "1 quiz" if len(export.quizzes) == 1 else f"{len(export.quizzes):,} quizzes"
    others = {
        "skip": len(export.skips),
        "recall": len(export.recalls),
        "outcome": len(export.outcomes),
    }
    return ", ".join([quizzes, *(count(number, noun) for noun, number in others.items() if number)])


def _write(path: str, content: bytes) -> None:
    try:
        Path(path).parent.mkdir(parents=True, exist_ok=True)
        Path(path).write_bytes(content)
    except OSError as error:
        raise cannot_write(path, error.strerror) from error
