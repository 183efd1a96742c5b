"""What is pushed. With `require_tty` and no terminal, a push is blocked if a quiz is owed."""

import shlex
import sys

import pytest

from tests.conftest import APP
from tests.support.sandbox import GOOD
from tests.support.systems import needs_linux

FIX = APP.replace("> 50", ">= 50")


@pytest.fixture(autouse=True)
def strict(sandbox):
    sandbox.env |= {"GRIP_REQUIRE_TTY": "1", "GRIP_PROVIDER": "fake"}


def take(repo, *push_args):
    """Pass the quiz of a real push, and give what was shown."""
    terminal = repo.spawn("git", "push", *push_args).answer(*[GOOD] * 5)
    assert terminal.finish() == 0, terminal.shown
    return terminal.shown


def new_repository(sandbox, *options):
    remote = sandbox.init("empty.git", "--bare", *options)
    repo = sandbox.init("new", *options)
    repo.git("remote", "add", "origin", str(remote.path))
    repo.grip("install")
    return repo


def test_a_bluff_is_blocked_and_a_real_answer_lands(hooked, origin):
    tip = hooked.commit({"app.py": FIX})
    bluff = hooked.spawn("git", "push").answer(*["no"] * 5)
    assert bluff.finish() == 1
    assert "grip skip" in bluff.shown
    assert origin.git("rev-parse", "main") != tip
    take(hooked)
    assert origin.git("rev-parse", "main") == tip
    assert [(q["passed"], q["attempt"]) for q in hooked.history()] == [(False, 1), (True, 2)]


@pytest.mark.parametrize("object_format", ["sha1", "sha256"])
def test_a_root_commit_is_compared_with_the_empty_tree(sandbox, object_format):
    repo = new_repository(sandbox, f"--object-format={object_format}")
    repo.commit({"app.py": APP})
    assert "app.py" in take(repo, "origin", "main")


def test_a_long_history_gets_one_quiz_on_own_work(sandbox):
    repo = new_repository(sandbox)
    stream = []
    for number in range(5000):
        who = "dev" if number % 50 == 0 else f"other{number % 7}"
        text = f"limit = {number}\n"
        stream.append(
            f"commit refs/heads/main\ncommitter {who} <{who}@example.com> {10**9 + number} +0000\n"
            f"data 1\nx\nM 100644 inline {who}.py\ndata {len(text)}\n{text}\n"
        )
    repo.git("fast-import", "--quiet", input="".join(stream))
    shown = take(repo, "origin", "main")
    assert "dev.py" in shown
    assert "other1.py" not in shown
    assert "4,900 commits by others" in shown
    assert "60 older commits" in shown


def test_a_new_branch_is_new_only_where_no_remote_has_it(hooked):
    hooked.git("switch", "-c", "same")
    assert "grip" not in hooked.push("origin", "same").stderr.replace(str(hooked.path.parent), "")
    hooked.commit({"app.py": FIX})
    hooked.push("origin", "same:other", code=1)


def test_several_refs_share_one_quiz(hooked):
    hooked.commit({"shared.py": "x = 1\n"})
    for name in "ab":
        hooked.git("switch", "-c", name, "main")
        hooked.commit({f"{name}.py": f"{name} = 2\n", "both.py": "y = 3\n"}, name)
    assert "4 changes in" in take(hooked, "origin", "a", "b")
    assert len(hooked.history()) == 1


def test_tags_are_peeled(hooked):
    hooked.git("tag", "-a", "-m", "old", "published")
    hooked.git("tag", "blob", "HEAD:app.py")
    hooked.push("origin", "published", "blob")
    hooked.commit({"app.py": FIX})
    hooked.git("tag", "-a", "-m", "new", "unpublished")
    hooked.push("origin", "unpublished", code=1)


def test_a_deletion_and_an_empty_push_are_silent(hooked):
    hooked.publish("HEAD:refs/heads/x")
    hooked.commit({"app.py": FIX})
    assert "grip:" not in hooked.push("origin", ":x").stderr
    assert hooked.push("origin", "origin/main:main").stderr == "Everything up-to-date\n"
    assert hooked.grip("hook", "pre-push", "origin", "url").stderr == ""


def test_the_pushed_commit_counts_and_not_head_or_the_files(hooked):
    hooked.commit({"pushed.py": "x = 1\n"})
    hooked.git("switch", "--detach")
    hooked.commit({"later.py": "y = 1\n"}, "later work")
    hooked.write({"pushed.py": "dirty = True\n"})
    shown = take(hooked, "origin", "main@{0 seconds ago}:refs/heads/y")
    assert "x = 1" in shown.replace("\x1b[94m", "").replace("\x1b[0m", "")
    assert "later.py" not in shown
    assert "dirty" not in shown


def test_a_force_push_after_a_rebase_is_free(hooked, teammate):
    hooked.git("switch", "-c", "feature")
    hooked.commit({"app.py": FIX})
    take(hooked, "origin", "feature")
    teammate.commit({"app.py": "import os\n\n\n" + APP + "\n\nLIMIT = 3\n"})
    teammate.publish()
    hooked.git("pull", "--rebase", "origin", "main")
    assert "already passed" in hooked.push("-f", "origin", "feature").stderr


def test_published_work_is_not_new_after_a_rebase(hooked, teammate):
    hooked.git("switch", "-c", "feature")
    hooked.commit({"app.py": FIX})
    hooked.publish()
    teammate.commit({"theirs.py": "z = 1\n"})
    teammate.publish()
    hooked.git("pull", "--rebase", "origin", "main")
    hooked.push("-f", "origin", "feature")


def test_an_unknown_remote_tip_falls_back_and_the_pass_is_kept(hooked, teammate):
    teammate.commit({"theirs.py": "z = 1\n"})
    teammate.publish()
    hooked.commit({"app.py": FIX})
    assert "theirs.py" not in take(hooked, "-f", "--dry-run")
    hooked.push(code=1)  # git's own refusal
    hooked.push("-f")


def test_work_on_any_remote_is_not_new_and_two_urls_need_one_quiz(sandbox, hooked):
    forks = [sandbox.init(name, "--bare") for name in ("b.git", "c.git", "d.git")]
    hooked.push("../b.git", "main")
    hooked.commit({"app.py": FIX})
    for fork in forks[1:]:
        hooked.git("remote", "set-url", "--add", "--push", "origin", str(fork.path))
    take(hooked)
    assert forks[2].git("rev-parse", "main") == hooked.git("rev-parse", "main")


def test_a_url_with_a_password_is_never_stored(hooked):
    line = f"refs/heads/main {hooked.commit({'app.py': FIX})} refs/heads/main {'0' * 40}\n"
    url = "https://dev:hunter2@example.invalid/x.git"
    done = hooked.grip("hook", "pre-push", url, url, input=line, env={"GRIP_REQUIRE_TTY": "0"})
    stored = b"".join(path.read_bytes() for path in hooked.state.iterdir())
    assert b"unquizzed" in stored
    assert "hunter2" not in done.stderr + stored.decode(errors="replace")


def test_a_clean_merge_adds_nothing(hooked, teammate):
    teammate.commit({"theirs.py": "z = 1\n"})
    teammate.publish()
    hooked.commit({"app.py": FIX})
    hooked.pass_quiz()
    hooked.git("pull", "--no-rebase", "--no-edit")
    hooked.push()


def test_a_conflicted_merge_is_asked_only_about_its_resolution(hooked, teammate):
    teammate.commit({"app.py": APP.replace("> 50", "> 80"), "theirs.py": "z = 1\n"})
    teammate.publish()
    hooked.commit({"app.py": FIX, "mine.py": "m = 1\n"})
    hooked.pass_quiz()
    hooked.git("pull", "--no-rebase", code=1)
    hooked.commit({"app.py": APP.replace("> 50", ">= 80"), "slipped_in.py": "x = 1\n"})
    hooked.push(code=1)
    assert hooked.pass_quiz()["diff"]["files"] == ["app.py", "slipped_in.py"]
    hooked.push()


def test_commits_by_others_are_not_asked_about(hooked, teammate):
    teammate.commit({"theirs.py": "z = 1\n"})
    hooked.git("pull", str(teammate.path), "main")
    assert "1 commit by others" in hooked.push().stderr


def test_a_commit_made_for_another_author_is_own_work(hooked):
    hooked.commit({"app.py": FIX}, "Fix", "--author=Agent <agent@example.com>")
    hooked.push(code=1)


@pytest.mark.parametrize("published", [True, False])
def test_a_teammates_patch_can_be_picked_but_not_altered(hooked, teammate, published):
    teammate.git("switch", "-c", "theirs")
    picked = teammate.commit({"app.py": FIX})
    if published:
        teammate.publish()
    hooked.git("fetch", "origin" if published else str(teammate.path), "theirs")
    hooked.git("cherry-pick", picked)
    hooked.push("--dry-run")
    hooked.commit({"mine.py": "m = 1\n"}, "Picked", "--amend")
    plan = hooked.json("plan", "--unpushed", "--json")
    assert [change["file"] for change in plan["changes"] if change["quizzed"]] == ["mine.py"]


def test_work_that_was_pushed_with_its_revert_is_new_when_it_comes_back(hooked):
    hooked.commit({"app.py": FIX})
    hooked.git("revert", "--no-edit", "HEAD")
    hooked.push()
    hooked.git("revert", "--no-edit", "HEAD")
    hooked.push(code=1)


def test_the_edge_of_a_shallow_clone_is_not_new_work(sandbox, origin, project):
    project.commit({"second.py": "x = 1\n"})
    project.publish()
    shallow = sandbox.clone(f"file://{origin.path}", "shallow", "--depth", "1")
    shallow.git("remote", "remove", "origin")
    shallow.commit({"app.py": FIX})
    assert shallow.json("ask", "--unpushed")["diff"]["files"] == ["app.py"]


def test_a_partial_clone_works_offline(sandbox, origin, project):
    first = project.git("rev-parse", "HEAD")
    project.commit({"app.py": FIX})
    project.publish()
    origin.git("config", "uploadpack.allowFilter", "true")
    partial = sandbox.clone(f"file://{origin.path}", "partial", "--filter=blob:none")
    origin.path.rename(origin.path.with_name("offline"))
    tip = partial.commit({"new.py": "x = 1\n"})
    line = f"refs/heads/main {tip} refs/heads/main {'1' * 40}\n"
    assert "quiz is owed" in partial.grip("hook", "pre-push", input=line, code=2).stderr
    assert partial.json("ask", "--range", f"{first}..HEAD")["diff"]["files"] == ["app.py", "new.py"]


def test_gerrit_is_quizzed_once_and_notes_never(hooked):
    hooked.git("notes", "add", "-m", "x = 1")
    hooked.push("origin", "refs/notes/commits")
    hooked.commit({"app.py": FIX})
    take(hooked, "origin", "HEAD:refs/for/main%topic=a")
    hooked.push("origin", "HEAD:refs/for/main%topic=b")


def test_the_pass_outlives_a_dropped_connection(hooked, origin):
    needs_linux("the timeout command")
    tip = hooked.commit({"app.py": FIX})
    terminal = hooked.spawn("git", "push", "--receive-pack=timeout 1 git receive-pack")
    terminal.answer(*[GOOD] * 4).wait_for_prompt()
    hooked.run("sleep", "1")
    terminal.send(GOOD + "\r")
    assert terminal.finish() != 0
    hooked.push()
    assert origin.git("rev-parse", "main") == tip


@pytest.mark.parametrize("seconds", [0, 600])
def test_only_a_long_quiz_says_that_pushing_again_is_free(hooked, seconds):
    hooked.commit({"app.py": FIX})
    # The hook's clock jumps ahead once the questions are stored.
    late = (
        "import time; from git_grip import entry; from git_grip.store import attempts\n"
        "now, add = time.time, attempts.add\n"
        f"def add_late(*args): add(*args); time.time = lambda: now() + {seconds}\n"
        "attempts.add = add_late; entry.main()"
    )
    hook = shlex.join([sys.executable, "-c", late, "hook", "pre-push"])
    (hooked.path / ".git/hooks/pre-push").write_text(f"#!/bin/sh\n{hook}\n")
    assert ("push again: the pass is saved" in take(hooked)) == bool(seconds)


def test_a_squash_merge_of_a_published_branch_is_not_new_but_its_revert_is(hooked, teammate):
    teammate.git("switch", "-c", "theirs")
    teammate.commit({"app.py": FIX})
    teammate.commit({"app.py": FIX + "LIMIT = 3\n", "new.py": "x = 1\n"})
    teammate.publish()
    hooked.git("fetch")
    hooked.git("merge", "--squash", "origin/theirs")
    hooked.git("commit", "-m", "Squashed")
    hooked.push()
    hooked.commit({"app.py": FIX})
    hooked.push(code=1)


def test_a_teammates_commit_stays_theirs_after_their_branch_is_gone(hooked, teammate):
    teammate.commit({"theirs.py": "z = 1\n"})
    hooked.git("pull", str(teammate.path), "main")
    hooked.git("fetch", "origin")
    hooked.git("rebase", "--force-rebase", "origin/main")
    hooked.push()


def test_a_block_names_a_command_that_lifts_it(hooked):
    hooked.git("switch", "-c", "side")
    hooked.commit({"app.py": FIX})
    hooked.git("switch", "main")
    said = hooked.push("origin", "side", code=1).stderr
    hooked.pass_quiz(*said.partition("`grip quiz ")[2].partition("`")[0].split())
    hooked.push("origin", "side")
