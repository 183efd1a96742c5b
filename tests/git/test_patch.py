"""The diff parser, on seeded random edits that real git compares."""

import random

import pytest

from git_grip.git.diffs import read_diff
from git_grip.git.patch import parse_patch
from git_grip.git.scratch import scratch_repository
from git_grip.hooks.refs import parse_refs

AWKWARD = [
    *(b"", b" ", b"-- x", b"++ y", b"--- a/f", b"+++ b/f", b"@@ -1 +1 @@", b"diff --git a/x b/x"),
    *(b"index 1..2", b"Binary files a and b differ", b"\\ No newline at end of file", b"\xff\xfe"),
    *(b"a\rb", b"crlf\r", b"\x0c", b"def f():", b"    return 1", b"    }", b"\xe2\x80\xa8"),
]


def edited(rng, lines, times):
    lines = list(lines)
    for _ in range(times):
        at = rng.randint(0, len(lines))
        lines[at : at + rng.randint(0, 2)] = rng.choices(AWKWARD, k=rng.randint(0, 3))
    return lines


def joined(rng, lines):
    return b"\n".join(lines) + rng.choice([b"", b"\n", b"\n"])


def split(content):
    return content.removesuffix(b"\n").split(b"\n") if content else []


def compare(folder, before, after):
    repo = scratch_repository(folder, before, after, "Edit")
    return {file.path: file for file in read_diff(repo, [("HEAD^", "HEAD")], "").files}


@pytest.mark.parametrize("seed", range(3))
def test_applying_the_parsed_hunks_gives_the_new_file(tmp_path, seed):
    rng = random.Random(seed)
    originals = {f"f{n}": rng.choices(AWKWARD, k=rng.randint(0, 30)) for n in range(150)}
    before = {name: joined(rng, lines) for name, lines in originals.items()}
    after = {name: joined(rng, edited(rng, lines, 3)) for name, lines in originals.items()}
    files = compare(tmp_path, before, after)
    assert set(files) == {name for name in before if before[name] != after[name]}
    for name, file in files.items():
        removed = {line.old for line in file.changed_lines() if line.sign == "-"}
        result = [text for n, text in enumerate(split(before[name]), 1) if n not in removed]
        for line in file.changed_lines():
            if line.sign == "+":
                result.insert(line.new - 1, line.raw)
        assert result == split(after[name])


def test_a_damaged_patch_never_raises():
    rng = random.Random(0)
    patch = b"diff --git a/f b/f\nindex 1..2 100644\n@@ -1,2 +1,2 @@ f\n a\n-b\n+c\n"
    assert [line.raw for line in parse_patch(patch)["1", "2"][0].lines] == [b"a", b"b", b"c"]
    for _ in range(3000):
        damaged = bytearray(patch)
        for _ in range(rng.randint(1, 4)):
            at = rng.randrange(len(damaged))
            damaged[at : at + rng.randint(0, 3)] = rng.choice([b"", b"\n", b"\xff", b"9", b"@@ "])
        assert len(parse_patch(bytes(damaged))) <= 1


def test_ref_lines_are_split_from_the_right():
    new, old, zeros = "a" * 40, "b" * 40, "0" * 40
    lines = (
        f"HEAD@{{0 seconds ago}} {new} refs/heads/x {zeros}\r\n\n"
        f"(delete) {zeros} refs/heads/y {old}\n"
        f"refs/notes/a {old} refs/notes/a {zeros}\n"
        "x --all y --all\n"
    )
    push = parse_refs(lines.encode())
    assert (push.tips, push.published) == ([new], [old])
