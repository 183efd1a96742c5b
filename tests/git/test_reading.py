"""Reading from git: limits, long requests, ranges and searches."""

import sys

import pytest

from git_grip.git.dry_run import asks_for_dry_run
from git_grip.git.scopes import revision_range
from git_grip.git.scratch import scratch_repository
from git_grip.git.sources import GitSources, blob_sizes

CODE = b"fee()\nfee_of(tax)\ntax = coffee\nx = '\xc3\xa9fee'\n$fee\n"
PROBE = """\
import sys, psutil
from git_grip.git.dry_run import is_dry_run
sys.platform = "win32"
print("dry:", is_dry_run())
"""


@pytest.fixture
def repo(tmp_path):
    return scratch_repository(tmp_path, {"a.py": b"\n"}, {"a.py": CODE}, "Edit")


@pytest.fixture(params=["spawned", "through subprocess"])
def either_way(request, monkeypatch):
    if request.param != "spawned":
        monkeypatch.setattr("git_grip.git.spawn._PIPE_ROOM", -1)


def test_output_is_cut_only_past_the_limit(repo, either_way):
    showing = ("cat-file", "blob", "HEAD:a.py")
    assert repo.head(*showing) == repo.head(*showing, limit=len(CODE)) == (CODE, 0)
    assert repo.head(*showing, limit=len(CODE) - 1) == (CODE[:-1], None)
    assert repo.head("cat-file", "blob", "HEAD:none") == (b"", 128)


@pytest.mark.parametrize("others", [1, 20_000])
def test_a_request_may_be_longer_than_a_pipe_holds(repo, others):
    names = [*(f"HEAD:none-{number}" for number in range(others)), "HEAD:a.py"]
    assert blob_sizes(repo, names) == {"HEAD:a.py": len(CODE)}


def test_a_search_within_an_earlier_one_finds_what_git_would(repo):
    sources = GitSources(repo)
    assert len(sources.search("HEAD", ["fee", "tax"])) == 5
    assert [hit.line for hit in sources.search("HEAD", ["fee"])] == [1, 4, 5]
    assert sources.search("HEAD", ["fee"]) == GitSources(repo).search("HEAD", ["fee"])
    assert sources.search("HEAD^", ["fee"]) == []


def test_a_range_starts_where_its_ends_parted(repo):
    signed = ("-c", "user.name=Dev", "-c", "user.email=dev@example.com")
    other = repo.ask(*signed, "commit-tree", "-p", "HEAD^", "-m", "Other", "HEAD^{tree}")
    for start in ("HEAD^", other):
        assert revision_range(repo, f"{start}..HEAD").spans[0].old == repo.commit_id("HEAD^")


def test_a_search_takes_its_words_as_they_are_written(tmp_path):
    lines = [b"a.b(x)", b"aXb(x)", b"caf\xe9 fee_of", b"fee-ish", b"[id]+$", b"fees", b"a|b"]
    repo = scratch_repository(tmp_path, {"a.txt": b"\n"}, {"a.txt": b"\n".join(lines)}, "Edit")
    hits = GitSources(repo).search("HEAD", ["a.b", "fee", "fee_of", "fee-is", "[id]+$", "a|b"])
    assert [hit.line for hit in hits] == [1, 3, 4, 5, 7]


@pytest.mark.parametrize(
    ("arguments", "dry"),
    [
        *(("--dry", True), ("origin -un", True), ("-o skip -n", True), ("-onotify", False)),
        *(("--no-thin main", False), ("-n --no-dry-run", False), ("-o -n", False)),
    ],
)
def test_dry_run_spellings(arguments, dry):
    assert asks_for_dry_run(arguments.split()) == dry


def test_a_dry_run_is_known_with_neither_proc_nor_ps(project):
    project.write({"probe.py": PROBE})
    hook = project.path / ".git/hooks/pre-push"
    hook.write_text(f"#!/bin/sh\n{sys.executable} probe.py >&2\n")
    hook.chmod(0o755)
    assert "dry: True" in project.push("--dry-run").stderr
    assert "dry: False" in project.push().stderr
