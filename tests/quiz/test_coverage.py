"""What a pass covers, on seeded random edits to files whose parts all look alike."""

import random

import pytest

from git_grip.git.diffs import read_diff
from git_grip.git.scratch import scratch_repository
from git_grip.quiz.gate.coverage import Coverage
from git_grip.quiz.gate.fingerprint import fingerprints, join, join_needs
from git_grip.store.passes import Claim

# How a part begins, how a line in it is written, and how it ends.
FORMS = {
    "py": ("class {}:\n    def run(self):", "        {}()", ""),
    "yaml": ("{}:", "  {}: true", ""),
    "yml": ("- name: {}", "  {}: true", ""),
    "toml": ("[{}]", "{} = true", ""),
    "json": ('  {{\n    "name": "{}",', '    "{}": true,', "  },"),
    "cs": ("void {}()\n{{", "    {}();", "}"),
    "js": ('it("{}", () => {{', "  {}();", "});"),
    "sh": ("cd {}", "{}", ""),
}
PARTS = ("first", "second", "third", "fourth")
BODY = [f"step{number}" for number in range(8)]


class Case:
    """A file, and two edits to it. An edit is its part, its position, lines out and lines in."""

    def __init__(self, rng, suffix):
        self.form = FORMS[suffix]
        self.spare, *self.edited = rng.sample(PARTS, 3)
        self.edits = []
        for part in self.edited:
            removed = rng.randint(0, 2)
            added = [f"new{number}" for number in range(rng.randint(not removed, 3))]
            self.edits.append((part, rng.randint(2, 4), removed, added))
        # Someone else's work: a new part, and a change as close to the edit as git can merge.
        self.extra = rng.randint(0, len(PARTS))
        self.theirs = [(self.edited[0], 0, 1, ["theirs"]), (self.spare, 7, 0, ["more"])]

    def text(self, edits=(), rebased=False):
        bodies = {part: list(BODY) for part in PARTS}
        edits = [*edits, *(self.theirs if rebased else ())]
        for part, at, removed, added in sorted(edits, reverse=True):
            bodies[part][at : at + removed] = added
        parts = list(bodies.items())
        if rebased and self.form is not FORMS["sh"]:  # with no structure, a look-alike shifts all
            parts.insert(self.extra or 1, ("extra", BODY))
        head, line, end = self.form
        rows = ([head.format(name), *map(line.format, body), end] for name, body in parts)
        return "".join(f"{row}\n" for part in rows for row in part).encode()

    def variants(self):
        """For each, the old text, the new text, and whether the pass covers it."""
        (part, at, removed, added), other = self.edits
        repeated = (self.spare, at, removed, added)
        altered = (part, at, removed, [*added[:-1], "altered"])
        shortened = [(part, at, removed, added[1:])] if added else []
        return {
            "rebased": (self.text(rebased=True), self.text(self.edits, rebased=True), True),
            "half published": (self.text([other]), self.text(self.edits), True),
            "repeated later": (self.text(self.edits), self.text([*self.edits, repeated]), False),
            "repeated at once": (self.text(), self.text([*self.edits, repeated]), False),
            "moved": (self.text(), self.text([repeated, other]), False),
            "edit dropped": (self.text(), self.text([other]), False),
            "line dropped": (self.text(), self.text([*shortened, other]), False),
            "altered": (self.text(), self.text([altered, other]), False),
        }


class Passes(list):
    def on(self, paths):
        return [claim for claim in self if claim.path in paths]

    def by(self, number):
        return [claim for claim in self if claim.by == number]

    def counts(self, claim):
        return True


def compare(folder, before, after):
    repo = scratch_repository(folder, before, after, "Edit")
    return fingerprints(repo, read_diff(repo, [("HEAD^", "HEAD")], "").files)


def passes_on(prints, first=0):
    """One for each file, by its lines alone."""
    return Passes(
        Claim(number, one.file.path, "", join(one.tokens), join_needs(one.needs()))
        for number, one in enumerate(prints, first)
    )


def covered(prints, passes):
    return {one.file.path for one in prints if Coverage([one], passes).is_complete()}


@pytest.mark.parametrize("seed", range(2))
def test_a_pass_covers_its_rebase_and_squash_and_nothing_else(tmp_path, seed):
    rng = random.Random(seed)
    cases = {f"f{n}.{suffix}": Case(rng, suffix) for suffix in FORMS for n in range(10)}
    start, half, whole = (
        {name: case.text(case.edits[:steps]) for name, case in cases.items()} for steps in range(3)
    )
    at_once = passes_on(compare(tmp_path / "whole", start, whole))
    in_two = passes_on(compare(tmp_path / "first", start, half))
    in_two += passes_on(compare(tmp_path / "second", half, whole), len(cases))
    variants = {name: case.variants() for name, case in cases.items()}
    for kind, (*_, is_covered) in variants["f0.py"].items():
        before, after = ({name: variants[name][kind][side] for name in cases} for side in (0, 1))
        prints = compare(tmp_path / kind, before, after)
        assert len(prints) == len(cases)
        assert covered(prints, at_once) == (set(cases) if is_covered else set()), kind
        if is_covered:
            # In a flat file, one edit can renumber the look-alikes on both sides of the other.
            missed = {name for name in cases.keys() - covered(prints, in_two) if ".sh" not in name}
            assert not missed, f"squashed and {kind}"
