"""`grip eval`: measure the quiz."""

import sys
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeVar

import click
from click.core import ParameterSource

from git_grip.cli.output import notice, say
from git_grip.errors import GripError
from git_grip.evals.arms import DEFAULT_ARMS
from git_grip.evals.compare import comparison
from git_grip.evals.files import write_text
from git_grip.evals.packets import export_packets, read_replies
from git_grip.evals.recorded import Recorded
from git_grip.evals.report import html_report
from git_grip.evals.request import Request
from git_grip.evals.results import make_snapshot
from git_grip.evals.runner import Run
from git_grip.evals.sections import heading, sections, usage_line, verdict_line
from git_grip.evals.snapshot import load_snapshot, save_snapshot
from git_grip.reporting.chapters import as_text
from git_grip.text import count

T = TypeVar("T")
Command = Callable[..., None]
_FILE = click.Path(dir_okay=False, path_type=Path)
_FOLDER = click.Path(file_okay=False, path_type=Path)


def _list_option(flag: str, default: str, description: str) -> Callable[[Command], Command]:
    def split(_context: click.Context, _option: click.Parameter, text: str) -> tuple[str, ...]:
        return tuple(name.strip() for name in text.split(",") if name.strip())

    return click.option(flag, default=default, callback=split, metavar="A,B", help=description)


def _count_option(
    *flags: str, default: int, most: int, description: str
) -> Callable[[Command], Command]:
    kind = click.IntRange(1, most)
    return click.option(*flags, type=kind, default=default, show_default=True, help=description)


@click.group("eval", invoke_without_command=True)
@click.option("--provider", help="The provider to measure, or `replay`.")
@click.option("--model", help="Its model.")
@click.option("--difficulty", help="easy, normal or hard.")
@click.option("--passing-score", type=int, help="The pass mark, 0 to 100.")
@_list_option("--arms", ",".join(DEFAULT_ARMS), "Arms, `fixed`, `guess` or `all`.")
@_count_option("--repeats", default=1, most=100, description="Times to grade each arm.")
@_list_option("--repeat-arms", "all", "Repeat only these arms.")
@_list_option("--cases", "", "Only these cases.")
@click.option("--cases-dir", type=_FOLDER, help="A folder of your own cases.")
@click.option("--split", type=click.Choice(["train", "test"]), help="Only this split.")
@click.option("--history", multiple=True, metavar="[NAME=]REPO", help="Real commits. Repeatable.")
@_count_option("-n", "number", default=200, most=10_000, description="Commits of each repository.")
@click.option("--commits-from", type=_FILE, help="The same commits as this snapshot.")
@click.option("--answers", type=_FILE, help="Recorded live answers and `replay` replies.")
@click.option("--answerer", metavar="PROVIDER[:MODEL]", help="A model to answer the live arms.")
@click.option("--export", type=_FOLDER, help="Write what is unanswered here, as packets.")
@click.option("--rate", is_flag=True, help="Have the plants and questions rated.")
@click.option("--label", default="", help="How this run was made, for the snapshot.")
@_count_option("--jobs", default=4, most=64, description="Model calls at once.")
@click.option("--out", type=_FILE, help="The snapshot. [evals/snapshots/PROVIDER-MODEL.json]")
@click.option("--html", type=_FILE, help="The report. [beside the snapshot]")
@click.pass_context
def evaluate(context: click.Context, /, **options: Any) -> None:
    """Measure whether the quiz tells understanding from bluff.

    \b
      grip eval --arms all --repeats 3
      grip eval --provider ollama --model qwen3:14b
      grip eval --history . -n 200
    """
    if context.invoked_subcommand:
        if any(context.get_parameter_source(o) is ParameterSource.COMMANDLINE for o in options):
            raise click.UsageError(f"Put options after `{context.invoked_subcommand}`.")
        return
    if options["history"] and context.get_parameter_source("arms") is ParameterSource.DEFAULT:
        options["arms"] = ("fixed",)
    request = Request(**options)
    run = Run(request)
    with TemporaryDirectory(prefix="grip-eval-") as scratch:
        subjects, unread = request.subjects(run.config, Path(scratch), _progress)
        say(run.estimate(subjects))
        trials = list(_progress(run.trials(subjects), len(subjects)))
    label = " ".join(filter(None, [request.label, *run.recorded.labels]))
    snapshot = make_snapshot(trials, unread, run.config, request.repeats, label)
    report = request.html or run.out.with_name(f"{run.out.name.removesuffix('.json')}.html")
    save_snapshot(snapshot, run.out)
    write_text(report, html_report(snapshot, trials))
    say(f"{heading(snapshot)}\n\n{as_text(list(sections(snapshot).values()))}\n")
    say(f"{usage_line(snapshot)}\n{verdict_line(snapshot)}")
    say(f"Wrote {run.out} and {report}.")
    if request.export and run.recorded.wanted:
        # The journal stays: the next round must meet the questions that were exported.
        packets = export_packets(run.recorded.wanted, request.export)
        say(f"Wrote {count(len(packets), 'packet')}. Give each to a fresh answerer, then import.")
        for packet in packets:
            say(f"  {packet} ({packet.stat().st_size // 1000 + 1} kB)")
        return
    run.journal.path.unlink(missing_ok=True)
    if request.export:
        say("Nothing to export: everything is answered.")


@evaluate.command("import")
@click.argument("folder", type=_FOLDER)
@click.option("--answers", type=_FILE, required=True, help="The answers file to add them to.")
@click.option("--label", required=True, help="Who or what answered, for the snapshot.")
def import_replies(folder: Path, answers: Path, label: str) -> None:
    """Record the replies to a folder of exported packets."""
    replies, missing = read_replies(folder)
    if not replies:
        raise GripError(f"{folder} holds no replies. Save each as NAME.reply.txt beside NAME.md.")
    Recorded(answers).add(replies, label)
    say(f"Recorded {count(len(replies), 'answer')} in {answers}.")
    if missing:
        notice(f"{count(missing, 'item')} had no reply. The next --export asks again.")


@evaluate.command()
@click.argument("a", type=_FILE)
@click.argument("b", type=_FILE)
def compare(a: Path, b: Path) -> None:
    """Compare two snapshots, arm by arm."""
    first, second = load_snapshot(a), load_snapshot(b)
    section = comparison(first, second)
    for letter, snapshot in (("A", first), ("B", second)):
        say(
            f"{letter}: {heading(snapshot)}\n   {usage_line(snapshot)}\n   {verdict_line(snapshot)}"
        )
    say(f"\n{section.text()}")


def _progress(items: Iterable[T], length: int) -> Iterator[T]:
    with click.progressbar(
        items, length, show_pos=True, file=sys.stderr, hidden=not sys.stderr.isatty()
    ) as bar:
        yield from bar
