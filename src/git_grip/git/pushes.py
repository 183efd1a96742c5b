"""What a push sends. Every hook run loads this, so it imports next to nothing."""

from git_grip.git.branches import is_exempt, published_refs
from git_grip.git.repository import Repository

MAX_COMMITS = 20_000
# A revision that is unknown here, or is no commit, is passed over.
WALK = ("rev-list", "--ignore-missing", f"--max-count={MAX_COMMITS}")


class Update:
    """One ref of a push. Whatever it lacks is empty."""

    def __init__(self, tip: str, published: str = "", ref: str = "") -> None:
        self.tip = tip
        self.published = published  # what the remote says it has
        self.branch = ref.removeprefix("refs/heads/") if ref.startswith("refs/heads/") else ""


class Push:
    def __init__(self, *updates: Update) -> None:
        self.updates = updates
        self.tips = [update.tip for update in updates if update.tip]
        self.published = [update.published for update in updates if update.published]

    def commit_ids(self, repo: Repository) -> list[str]:
        return repo.read(*WALK, *new_in(repo, self.tips, self.published), "--").decode().split()

    def split(self, skip_branches: tuple[str, ...]) -> tuple["Push", "Push"]:
        """The part that is quizzed, and the part that is exempt."""
        exempt = [update for update in self.updates if is_exempt(skip_branches, update.branch)]
        return Push(*(update for update in self.updates if update not in exempt)), Push(*exempt)


def new_in(repo: Repository, tips: list[str], published: list[str]) -> list[str]:
    """The revision arguments for what the tips reach and no remote has, as far as is known here."""
    return [*tips, "--not", *published_refs(repo), *published]
