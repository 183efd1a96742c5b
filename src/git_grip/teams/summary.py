"""The result of `grip verify` as JSON, text and Markdown."""

import shlex
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import groupby
from typing import Any, NamedTuple, get_args

from git_grip.quiz.attempt.report import AUTHORS
from git_grip.teams.ledger import JudgedReceipt
from git_grip.teams.markdown import code_span
from git_grip.teams.verifying import UNCOVERED, Finding, Standing, parts_of
from git_grip.text import count, inert_line

_MAX_ROWS = 100
_MAX_NAME = 300
_MOST_NAMED = 5

Quote = Callable[[str], str]


class Verification(NamedTuple):
    range: str
    to_quiz: str  # the range as the developer's clone can name it
    findings: Sequence[Finding]
    receipts: Sequence[JudgedReceipt]
    signatures_checked: bool

    @property
    def uncovered(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.status in UNCOVERED]

    def as_json(self) -> dict[str, Any]:
        counts = Counter(finding.status for finding in self.findings)
        return {
            "range": self.range,
            "covered": not self.uncovered,
            "counts": {status: counts[status] for status in get_args(Standing)},
            "signatures_checked": self.signatures_checked,
            "parts": [
                {"name": part.section.name, "risky": part.section.risky, "asked": part.asked}
                for part in parts_of(self.findings)
            ],
            "changes": [_finding_json(finding) for finding in self.findings],
            "receipts": [_receipt_json(judged) for judged in self.receipts],
        }

    def as_text(self) -> str:
        lead = [f"grip: {self._headline()}", *_lead_lines(self.findings, inert_line)]
        blocks = lead, self._rows(inert_line), self._advice(lambda text: f"`{text}`")
        return "\n\n".join("\n".join(block) for block in blocks if block)

    def as_markdown(self) -> str:
        lists = _lead_lines(self.findings, code_span), self._rows(code_span)
        lead, rows = ("\n".join(f"- {line}" for line in lines) for lines in lists)
        details = rows and f"<details><summary>Changes and receipts</summary>\n\n{rows}\n</details>"
        parts = ["### grip verify", self._headline(), lead, *self._advice(code_span), details]
        return "\n\n".join(filter(None, parts)) + "\n"

    def _headline(self) -> str:
        if not self.findings:
            return "No changes in this range."
        counts = Counter(finding.label for finding in self.findings)
        labels = ("unquizzed", "skipped", "asked about", "only included", "not checked")
        order = dict.fromkeys([*labels, *counts])
        listed = ", ".join(f"{counts[label]:,} {label}" for label in order if counts[label])
        verdict = "Not covered" if self.uncovered else "Covered"
        unchecked = " Signatures were not checked." * bool(self.receipts)
        whole = count(len(self.findings), "change")
        return f"{verdict}. {whole}: {listed}.{'' if self.signatures_checked else unchecked}"

    def _rows(self, quote: Quote) -> list[str]:
        asked = [finding for finding in self.findings if finding.asked]
        return [
            *_capped(_finding_row(finding, quote) for finding in [*self.uncovered, *asked]),
            *_capped(_receipt_row(judged, quote) for judged in self.receipts),
        ]

    def _advice(self, quote: Quote) -> list[str]:
        """Only --range takes in other people's commits, and --force what is trivial locally."""
        if not self.uncovered:
            return []
        revisions = shlex.quote(self.to_quiz)
        take, send = f"grip quiz --force --range {revisions}", f"grip receipts {revisions}"
        again = "If grip says that it has already passed, run `grip forget` first."
        return [
            f"To cover the rest, run {quote(take)} and then {quote(send)} on the branch.",
            *[again] * any(judged.rejection for judged in self.receipts),
        ]


def _lead_lines(findings: Sequence[Finding], quote: Quote) -> list[str]:
    """What was examined, and what a reviewer should know was not."""

    def named(names: Iterable[str]) -> str:
        quoted = [quote(name[-_MAX_NAME:]) for name in names]
        more = len(quoted) - _MOST_NAMED
        return ", ".join(quoted[:_MOST_NAMED]) + (f" and {more:,} more" if more > 0 else "")

    parts = parts_of(findings)
    missed = [part.section for part in parts if not part.asked]
    lines = []
    if parts:
        asked = f"asked about {len(parts) - len(missed)} of {count(len(parts), 'part')}"
        names = named(section.name for section in missed)
        lines.append(f"{asked}; not asked: {names}" if missed else asked)
    for section in missed:
        if section.risky:
            flags = f" ({quote('; '.join(section.flags))})" if section.flags else ""
            lines.append(f"risky, and nobody examined it: {named([section.name])}{flags}")
    if weak := named(part.section.name for part in parts if part.weak):
        lines.append(f"weak pass, not checked: {weak}")
    for label in ("chore", "not read"):
        files: dict[str, dict[str, None]] = {}
        for finding in findings:
            if finding.label == label:
                files.setdefault(finding.reason, {})[finding.change.file.path] = None
        lines += _capped(f"{label}: {named(files[why])} ({quote(why)})" for why in files)
    return lines


def _capped(rows: Iterable[str]) -> list[str]:
    every = list(rows)
    more = len(every) - _MAX_ROWS
    return [*every[:_MAX_ROWS], f"and {more:,} more; --json lists them all"] if more > 0 else every


def _finding_row(finding: Finding, quote: Quote) -> str:
    change = finding.change
    lines = _runs(finding.asked or change.added) or str(change.lines[0])
    place = quote(f"{change.file.path[-_MAX_NAME:]}:{lines[:_MAX_NAME]}")
    removed = f", {count(len(change.removed), 'line')} removed" if change.removed else ""
    detail = "" if finding.asked else f" ({change.kind}{removed})"
    return f"{finding.label}: {place}{detail}"


def _runs(numbers: Sequence[int]) -> str:
    """Such as "3,7-9"."""
    groups = groupby(enumerate(sorted(numbers)), key=lambda pair: pair[1] - pair[0])
    runs = ([number for _, number in group] for _, group in groups)
    return ",".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)


def _receipt_row(judged: JudgedReceipt, quote: Quote) -> str:
    receipt = judged.receipt
    row = f"receipt: {receipt.outcome} by {quote(receipt.by)} on {receipt.at:%Y-%m-%d}"
    if receipt.outcome == "pass":
        how = quote(", ".join([receipt.engine, receipt.channel, receipt.strength]))
        score = "not checked" if receipt.score is None else f"{receipt.score}/100"
        row += f", {score} at attempt {receipt.attempt} ({how})"
        if receipt.needs is None:
            row += "; from grip 1.0, which did not record what was asked"
        elif receipt.author in AUTHORS and receipt.score is not None:
            row += f"; questions by {AUTHORS[receipt.author]}"
    if refusal := judged.rejection:
        row += f"; {'partly ' if judged.counted else ''}rejected: {refusal}"
    return row


def _finding_json(finding: Finding) -> dict[str, Any]:
    shown = ("lines", "added", "removed", "kind", "section")
    return {
        "file": finding.change.file.path,
        **{name: getattr(finding.change, name) for name in shown},
        "status": finding.status,
        "reason": finding.reason,
        "asked": bool(finding.asked),
        "strength": finding.strength or None,
    }


def _receipt_json(judged: JudgedReceipt) -> dict[str, Any]:
    shown = ("outcome", "by", "score", "engine", "channel", "strength", "attempt", "author")
    return {name: getattr(judged.receipt, name) for name in shown} | {
        "at": judged.receipt.at.isoformat(timespec="seconds"),
        "files": sorted(judged.counted),
        "rejected": judged.rejection or None,
    }
