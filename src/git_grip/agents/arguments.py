"""What the arguments of `git push` and `git commit` ask for."""

from typing import NamedTuple

# The options whose value may be the next word.
_TAKE_VALUES = {
    "push": ("-o", "--push-option", "--repo", "--receive-pack", "--exec", "--recurse-submodules"),
    "commit": (
        *("-m", "-F", "-C", "-c", "-t", "--message", "--file", "--author", "--date", "--fixup"),
        *("--squash", "--reuse-message", "--reedit-message", "--template", "--trailer"),
        "--cleanup",
    ),
}
_SHORT_FORMS = {
    "push": {"-n": "--dry-run", "-d": "--delete", "-h": "--help"},
    "commit": {"-n": "--no-verify", "-a": "--all", "-h": "--help"},
}
_REF_SETS = {
    "--all": ["--branches"],
    "--branches": ["--branches"],
    "--tags": ["--tags"],
    "--mirror": ["--branches", "--tags"],
}


class Arguments(NamedTuple):
    options: frozenset[str]
    operands: list[str]

    @property
    def does_nothing(self) -> bool:
        return bool(self.options & {"--dry-run", "--help", "--delete"})

    @property
    def skips_hooks(self) -> bool:
        return any(option.startswith("--no-veri") for option in self.options)

    @property
    def ref_sets(self) -> list[str]:
        """For a push: rev-list's options for the refs that it sends wholesale."""
        return [refs for option in sorted(self.options) for refs in _REF_SETS.get(option, [])]

    @property
    def refspecs(self) -> list[tuple[str, str]]:
        """For a push: each source, and its destination if that is given. Deletions are left out."""
        specs = [spec.removeprefix("+") for spec in self.operands[1:]]
        if not specs and not self.ref_sets:
            return [("HEAD", "")]
        sides = (("HEAD" if spec == ":" else spec).partition(":")[::2] for spec in specs)
        return [(source, target) for source, target in sides if source and source != "tag"]


def read_arguments(subcommand: str, arguments: list[str]) -> Arguments:
    takes_value, short_forms = _TAKE_VALUES[subcommand], _SHORT_FORMS[subcommand]
    options: set[str] = set()
    operands: list[str] = []
    words = iter(arguments)
    for word in words:
        if word == "--":
            operands += words
        elif word.startswith("--"):
            options = {option for option in options if not _undoes(word, option)} | {word}
            if word in takes_value:
                next(words, None)
        elif word.startswith("-"):
            for position, letter in enumerate(word[1:], 2):
                options.add(short_forms.get(f"-{letter}", f"-{letter}"))
                if f"-{letter}" in takes_value:
                    if position == len(word):
                        next(words, None)
                    break
        else:
            operands.append(word)
    return Arguments(frozenset(options), operands)


def _undoes(word: str, option: str) -> bool:
    """Git takes the last of an option and its opposite, and lets either be cut short."""
    opposite = f"--{word[5:]}" if word.startswith("--no-") else f"--no-{word[2:]}"
    return option.startswith(opposite)
