import random

from pathspec import GitIgnoreSpec

from git_grip.config.paths import matches


def test_the_shortcut_never_changes_what_matches():
    rng = random.Random(0)
    pieces = ["a", "b", ".py", "*", "?", "/", "**/", "[ab]"]
    outcomes = set()
    for _ in range(1500):
        globs = tuple(
            rng.choice(["", "", "!"]) + "".join(rng.choices(pieces, k=rng.randint(1, 4))) + "b"
            for _ in range(2)
        )
        path = "/".join(rng.choices(["a", "b", "ab", "a.py", "a.pyb"], k=rng.randint(1, 3)))
        expected = GitIgnoreSpec.from_lines(globs).match_file(path)
        assert matches(globs, path) == expected, (globs, path)
        outcomes.add(expected)
    assert outcomes == {True, False}
