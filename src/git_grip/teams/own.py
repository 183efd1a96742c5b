"""What this clone's own records say of a range. No remote is asked."""

import os
from typing import NamedTuple

from git_grip.git.commits import list_commits
from git_grip.git.outgoing import as_work
from git_grip.quiz.gate.holds import standing_holds
from git_grip.quiz.workspace import Workspace
from git_grip.store import history
from git_grip.teams.issuing import receipts_for
from git_grip.teams.ledger import Ledger
from git_grip.teams.policy import Policy
from git_grip.teams.receipt import SignedReceipt, encode_body
from git_grip.teams.verifying import Finding, Verifier


class OwnRecord(NamedTuple):
    findings: list[Finding]  # as `grip verify` would have them, once the receipts are published
    notes: list[tuple[str, str]]  # each question that was answered in words, with its answer
    holds: list[str]  # the reasons


def own_record(workspace: Workspace, base: str, tip: str) -> OwnRecord:
    repo, config = workspace.repo, workspace.config
    work = as_work(repo, list_commits(repo, tip, f"^{base}"), [], "")
    issued = receipts_for(workspace, work)
    unsigned = [SignedReceipt(one, encode_body(one), "", tip) for one in issued.values()]
    ledger = Ledger(unsigned, Policy(config, None, counts_fake=workspace.terms.fake))
    findings = Verifier(repo, config, ledger).verify(base, tip)

    counted = [judged.receipt for judged in ledger.judged if judged.counted]
    quizzes = {record.quiz_id for record, receipt in issued.items() if receipt in counted}
    entries = (entry for entry in history.read(workspace.folder) if entry.quiz_id in quizzes - {""})
    paths = {os.fsencode(finding.change.file.path) for finding in findings}
    holds = [
        record.reason
        for record, scope in standing_holds(workspace, tip)
        if any(file.path in paths for file in scope.files)
    ]
    return OwnRecord(findings, [note for entry in entries for note in entry.notes], holds)
