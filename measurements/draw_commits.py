"""Draws real commits for `grip eval --commits-from`, by a rule and never by their looks.

    python measurements/draw_commits.py -n 17 --out commits.json NAME=REPOSITORY...

The latest 500 commits of each repository are put in the order of the SHA-256 of their ids. Of
those that touch source and get a quiz, the first `--skip` are passed over and the next `-n` taken.
"""

import argparse
import json
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from git_grip.config.settings import Config
from git_grip.errors import GitError
from git_grip.evals.cases import shipped_folder
from git_grip.evals.files import digest
from git_grip.evals.paths import NO_SOURCE, main_language
from git_grip.evals.subjects import Subjects, latest

RECENT = 500


def eligible(repository, subjects, no_source):
    for commit in sorted(latest([repository], RECENT), key=lambda commit: digest(commit.id)):
        try:
            subject = subjects.from_commit(commit)
        except GitError:  # a partial clone lacks its largest files
            continue
        if subject.is_quizzed and (main_language(subject.material.diff) == NO_SOURCE) == no_source:
            yield {"name": commit.id, "repository": commit.repository}


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("repositories", nargs="+", metavar="NAME=REPOSITORY")
    parser.add_argument("-n", type=int, required=True)
    parser.add_argument("--skip", type=int, default=0)
    parser.add_argument("--no-source", action="store_true", help="those that touch none instead")
    parser.add_argument("--out", type=Path, required=True)
    options = parser.parse_args()
    with TemporaryDirectory() as scratch:
        subjects = Subjects(Config(), shipped_folder(), Path(scratch))
        cases = [
            case
            for repository in options.repositories
            for case in islice(
                eligible(repository, subjects, options.no_source),
                options.skip,
                options.skip + options.n,
            )
        ]
    options.out.write_text(json.dumps({"cases": cases}, indent=1) + "\n")
    print(f"Wrote {len(cases)} commits to {options.out}.")


if __name__ == "__main__":
    main()
