"""The result of `grip verify` as JSON, text and Markdown."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import groupby
from typing import Any, NamedTuple, get_args

from git_grip.teams.ledger import Use
from git_grip.teams.markdown import code_span
from git_grip.teams.verifying import UNCOVERED, Finding, Status
from git_grip.text import count, inert_line

_MAX_ROWS = 100
_MAX_NAME = 300
_NOT_TEXT = ("binary", "lfs", "symlink", "submodule", "hidden")
_MEND = "To cover them, run `grip quiz --branch` and then `grip receipts` on the branch."

Quote = Callable[[str], str]


class Summary(NamedTuple):
    range: str
    findings: Sequence[Finding]
    uses: Sequence[Use]
    signatures_checked: bool

    @property
    def uncovered(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.status in UNCOVERED]

    def as_json(self) -> dict[str, Any]:
        return {
            "range": self.range,
            "covered": not self.uncovered,
            "counts": self._counts(),
            "signatures_checked": self.signatures_checked,
            "changes": [_finding_json(finding) for finding in self.findings],
            "receipts": [_use_json(use) for use in self.uses],
        }

    def as_text(self) -> str:
        mend = [_MEND] if self.uncovered else []
        return "\n".join([*self._rows(inert_line), f"grip: {self._headline()}", *mend])

    def as_markdown(self) -> str:
        rows = "\n".join(f"- {row}" for row in self._rows(code_span))
        parts = ["### grip verify", self._headline(), rows, _MEND if self.uncovered else ""]
        return "\n\n".join(filter(None, parts)) + "\n"

    def _counts(self) -> dict[str, int]:
        counts = Counter(finding.status for finding in self.findings)
        return {status: counts[status] for status in get_args(Status)}

    def _headline(self) -> str:
        if not self.findings:
            return "No changes in this range."
        counts = ", ".join(f"{n:,} {status}" for status, n in self._counts().items() if n)
        verdict = "Not covered" if self.uncovered else "Covered"
        unchecked = self.uses and not self.signatures_checked
        return f"{verdict}: {counts}." + (" Signatures were not checked." if unchecked else "")

    def _rows(self, quote: Quote) -> list[str]:
        shown = [finding for finding in self.findings if finding.status == "passed"]
        unread = [finding for finding in self.findings if finding.change.file.content in _NOT_TEXT]
        return [
            *_capped([_finding_row(finding, quote) for finding in [*self.uncovered, *shown]]),
            *_capped([_unread_row(finding, quote) for finding in unread]),
            *_capped([_use_row(use, quote) for use in self.uses]),
        ]


def _capped(rows: list[str]) -> list[str]:
    more = len(rows) - _MAX_ROWS
    return [*rows[:_MAX_ROWS], f"and {more:,} more; --json lists them all"] if more > 0 else rows


def _finding_row(finding: Finding, quote: Quote) -> str:
    change = finding.change
    lines = _runs(change.added) or str(change.lines[0])
    place = quote(f"{change.file.path[-_MAX_NAME:]}:{lines[:_MAX_NAME]}")
    removed = f", {count(len(change.removed), 'line')} removed" if change.removed else ""
    return f"{finding.status}: {place} ({change.kind}{removed})"


def _unread_row(finding: Finding, quote: Quote) -> str:
    return f"not read: {quote(finding.change.file.path[-_MAX_NAME:])} ({finding.reason})"


def _runs(numbers: Sequence[int]) -> str:
    """Such as "3,7-9"."""
    groups = groupby(enumerate(sorted(numbers)), key=lambda pair: pair[1] - pair[0])
    runs = ([number for _, number in group] for _, group in groups)
    return ",".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)


def _use_row(use: Use, quote: Quote) -> str:
    receipt = use.receipt
    row = f"receipt: {receipt.outcome} by {quote(receipt.by)} on {receipt.at:%Y-%m-%d}"
    if receipt.outcome == "pass":
        how = quote(", ".join([receipt.engine, receipt.channel, receipt.strength]))
        row += f", {receipt.score}/100 at attempt {receipt.attempt} ({how})"
    if refusal := use.rejection:
        row += f"; {'partly ' if use.counted else ''}rejected: {refusal}"
    return row


def _finding_json(finding: Finding) -> dict[str, Any]:
    change = finding.change
    return {
        "file": change.file.path,
        "lines": change.lines,
        "added": change.added,
        "removed": change.removed,
        "kind": change.kind,
        "status": finding.status,
        "reason": finding.reason,
    }


def _use_json(use: Use) -> dict[str, Any]:
    shown = ("outcome", "by", "score", "engine", "channel", "strength", "attempt")
    return {name: getattr(use.receipt, name) for name in shown} | {
        "at": use.receipt.at.isoformat(),
        "files": sorted(use.counted),
        "rejected": use.rejection or None,
    }
