"""Finding a repository and running git in it."""

import os

from git_grip.errors import GitError
from git_grip.git.spawn import Outcome, outcome_of

# These tie git to the repository whose hook is running.
_LOCATING = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_PREFIX")
# These change what a diff or a pathspec means, whatever the options say.
_DISTORTING = (
    *("GIT_DIFF_OPTS", "GIT_EXTERNAL_DIFF", "GIT_GLOB_PATHSPECS", "GIT_NOGLOB_PATHSPECS"),
    "GIT_ICASE_PATHSPECS",
)
_WHERE = ("rev-parse", "--git-common-dir", "--git-dir", "--is-inside-work-tree", "--show-cdup")
_PINNED = {
    "GIT_LITERAL_PATHSPECS": "1",
    "GIT_NO_LAZY_FETCH": "1",  # a partial clone would go to the network for a missing object
    "GIT_OPTIONAL_LOCKS": "0",
}


class NotARepositoryError(GitError):
    pass


class Repository:
    """`read`, `ask` and `head` start git without importing `subprocess`, which is slow."""

    def __init__(self, folder: str, environment: dict[str, str]) -> None:
        self.folder = folder
        self.environment = environment
        self.skip_branches: tuple[str, ...] = ()  # the setting, once a workspace has read it
        found, code = outcome_of(self._command(*_WHERE), environment)
        if code != 0:
            raise NotARepositoryError(
                f"{folder} is not in a usable git repository "
                f"({_reason(self._complete(_WHERE)[2])}). Change to one, or run `git init`."
            )
        common_dir, git_dir, inside, up, *_ = os.fsdecode(found).split("\n")
        self.common_dir = os.path.realpath(os.path.join(folder, common_dir))
        self.git_dir = os.path.realpath(os.path.join(folder, git_dir))
        self.work_tree = os.path.realpath(os.path.join(folder, up)) if inside == "true" else None
        self.folder = self.work_tree or self.git_dir

    @classmethod
    def open(cls, path: "str | os.PathLike[str] | None" = None) -> "Repository":
        """Open the repository at `path`, or else the one that git would use here."""
        dropped = _DISTORTING if path is None else _DISTORTING + _LOCATING
        environment = {name: value for name, value in os.environ.items() if name not in dropped}
        return cls(os.path.abspath(path or "."), environment | _PINNED)

    def read(self, *args: str, stdin: bytes = b"") -> bytes:
        """For a command that changes nothing, so can be run again to learn why it failed."""
        output, code = outcome_of(self._command(*args), self.environment, stdin)
        return output if code == 0 else self.run(*args, stdin=stdin)

    def run(self, *args: str, stdin: bytes = b"", env: dict[str, str] | None = None) -> bytes:
        code, stdout, stderr = self._complete(args, stdin, env)
        if code:
            detail = f" (git {' '.join(args)})" if os.environ.get("GRIP_DEBUG") else ""
            raise GitError(f"git failed: {_reason(stderr)}{detail}")
        return stdout

    def ask(self, *args: str) -> str | None:
        """The output as text without its last newline, or None if git says no."""
        stdout, code = self.head(*args)
        return None if code else stdout.decode(errors="surrogateescape").removesuffix("\n")

    def transcript(self, *args: str, env: dict[str, str]) -> str:
        """All that git prints, however it ends."""
        _, stdout, stderr = self._complete(args, env=env)
        return (stdout + stderr).decode(errors="replace")

    def head(self, *args: str, limit: int | None = None) -> Outcome:
        """At most `limit` bytes of output, and the exit code, which is None if there was more."""
        return outcome_of(self._command(*args), self.environment, limit=limit)

    def commit_id(self, revision: str) -> str | None:
        return self.ask("rev-parse", "-q", "--verify", "--end-of-options", revision + "^{commit}")

    def empty_tree(self) -> str:
        return self.read("hash-object", "-t", "tree", "--stdin").decode().strip()

    def _complete(
        self, args: tuple[str, ...], stdin: bytes = b"", env: dict[str, str] | None = None
    ) -> tuple[int, bytes, bytes]:
        from git_grip.git.process import complete

        return complete(self._command(*args), self.environment | (env or {}), stdin)

    def _command(self, *args: str) -> list[str]:
        return ["git", "-C", self.folder, *args]


def _reason(stderr: bytes) -> str:
    lines = stderr.decode(errors="replace").strip().splitlines() or ["no reason given"]
    fatal = next((line for line in lines if line.startswith("fatal: ")), lines[-1])
    return fatal.removeprefix("fatal: ")
