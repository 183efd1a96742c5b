"""What counts as a pass, as the base branch has it. The branch under review has no say."""

from typing import Any, NamedTuple

from git_grip.config.load import parse_settings
from git_grip.config.paths import min_strength, pass_mark
from git_grip.config.settings import Config
from git_grip.errors import ConfigError
from git_grip.files import PROJECT_FILE, REPOSITORY_FILE, decode, read_text
from git_grip.git.repository import Repository
from git_grip.git.sources import MAX_FILE_BYTES
from git_grip.store.passes import Claim
from git_grip.teams import signing
from git_grip.teams.receipt import Receipt, SignedReceipt

SIGNERS_FILE = ".grip-signers"


class Policy(NamedTuple):
    config: Config
    allowed_signers: str | None  # None if signatures are not checked
    counts_fake: bool = False

    def objection(self, stored: SignedReceipt) -> str:
        """Why the receipt counts for no file; empty if it may count."""
        if stored.receipt.engine == "fake" and not self.counts_fake:
            return "the fake engine never counts"
        if stored.receipt.channel == "relayed" and not self.config.allow_relayed:
            return "its answers were relayed, and allow_relayed is off"
        return "" if self.allowed_signers is None else signing.fault(stored, self.allowed_signers)

    def shortfall(self, receipt: Receipt, claim: Claim) -> str:
        """Why the receipt does not count for the claim's file; empty if it does."""
        if receipt.outcome == "skip":
            return ""
        if not claim.is_strong_enough(min_strength(self.config, claim.path)):
            return "it is a weak pass, and min_strength is full"
        mark = pass_mark(self.config, claim.path)
        return "" if claim.reaches(mark) else f"its score is under the pass mark of {mark}"


def policy_at(repo: Repository, base: str, signers_path: str | None) -> Policy:
    settings: dict[str, Any] = {}
    for name in (PROJECT_FILE, REPOSITORY_FILE):
        settings |= parse_settings(_text_at(repo, base, name) or "", name)
    signers = read_text(signers_path) if signers_path else _text_at(repo, base, SIGNERS_FILE)
    if signers_path and signers is None:
        raise ConfigError(
            f"There is no file {signers_path}. Check the path to the allowed signers."
        )
    return Policy(Config(**settings), signers and "\n".join([*signers.splitlines(), ""]))


def _text_at(repo: Repository, base: str, name: str) -> str | None:
    if not repo.run("ls-tree", base, "--", name):
        return None
    content, code = repo.head("cat-file", "blob", f"{base}:{name}", limit=MAX_FILE_BYTES)
    if code:  # taking it for absent would switch the policy off
        raise ConfigError(f"Cannot read {name} on the base branch. Use a full clone.")
    return decode(content, f"{name} on the base branch")
