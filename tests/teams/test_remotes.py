import base64
from concurrent.futures import ThreadPoolExecutor

from git_grip.git import notes
from git_grip.git.diffs import read_diff
from git_grip.git.repository import Repository
from git_grip.quiz.gate import fingerprint
from tests.conftest import APP
from tests.support.sandbox import GOOD
from tests.teams.team import NOTES, TAX, TAXED, note_lines, take_quiz


def put_hook(repo, name, script):
    path = repo.path / name
    path.write_text(f"#!/bin/sh\n{script}\n")
    path.chmod(0o755)


def test_a_quiz_at_the_push_leaves_a_receipt_with_no_answer_or_code(team):
    team.dev.commit(TAXED)
    questions = team.dev.json("ask", "--unpushed")["questions"]
    push = team.dev.spawn("git", "push").answer(*[GOOD] * len(questions))
    assert push.finish() == 0
    assert push.shown.count("published 1 receipt") == 1
    [receipt] = team.receipts()
    assert receipt.pop("files").keys() == receipt.pop("blobs").keys() == {"app.py"}
    assert receipt.pop("needs").keys() == {"app.py"}
    del receipt["at"], receipt["strength"], receipt["asked"], receipt["author"]
    assert receipt == {
        "version": 1,
        "outcome": "pass",
        "by": "dev@example.com",
        "score": 100,
        "engine": "fake",
        "channel": "terminal",
        "attempt": 1,
        "unplantable": False,
    }
    assert '"outcome":"pass"' in team.dev.git("log", "-1", "--notes=grip")


def test_receipts_are_opt_in(hooked, origin):
    hooked.commit(TAXED)
    hooked.pass_quiz()
    done = hooked.run("git", "push", env={"GIT_TRACE": "1"}, code=0)
    assert "notes" not in done.stderr
    assert not origin.git("for-each-ref", "refs/notes")


def test_a_blocked_push_publishes_nothing(team):
    team.dev.commit(TAXED)
    take_quiz(team.dev)
    team.dev.commit({"more.py": "X = 1\n"})
    team.dev.push(env={"GRIP_REQUIRE_TTY": "1"}, code=1)
    assert not team.receipts()


def test_lines_and_files_that_were_amended_away_leave_no_token(team):
    team.dev.commit({"app.py": APP + "PASSWORD = 'hunter2'\n" + TAX, "secrets.py": "KEY = 1\n"})
    take_quiz(team.dev)
    team.dev.commit(TAXED | {"secrets.py": None})
    take_quiz(team.dev)
    team.dev.git("reset", "--soft", "main")
    team.dev.git("commit", "-m", "Squashed")
    team.dev.push()
    repo = Repository.open(team.dev.path)
    [pushed] = fingerprint.fingerprints(repo, read_diff(repo, [("main", "topic")], "").files)
    assert team.receipts()
    for receipt in team.receipts():
        assert receipt["files"].keys() == receipt["needs"].keys() == {"app.py"}
        assert fingerprint.split(base64.b64decode(receipt["files"]["app.py"])) <= pushed.tokens
        needs = fingerprint.split_needs(base64.b64decode(receipt["needs"]["app.py"]))
        assert needs <= pushed.needs()


def test_one_remote_never_gets_the_receipts_of_another(team):
    public = team.sandbox.init("public.git", "--bare")
    team.push_passed({"private.py": TAX})
    team.dev.git("switch", "-c", "open", "main")
    team.push_passed({"open.py": "X = 1\n"}, str(public.path), "open")
    [line] = note_lines(public)
    assert "open.py" in line
    assert "private.py" not in line


def test_a_dry_run_publishes_nothing(team):
    team.dev.commit(TAXED)
    take_quiz(team.dev)
    team.dev.git("config", "alias.rehearse", "push -fn")
    for command in (["push", "--dry-run"], ["-C", ".", "push", "origin", "-n"], ["rehearse"]):
        team.dev.git(*command)
        assert not team.receipts()
    team.dev.push()
    assert team.receipts()


def test_a_refusal_never_blocks_and_can_be_made_good(team):
    put_hook(team.origin, "hooks/update", f'[ "$1" != {NOTES} ]')
    said = team.push_passed().stderr
    assert "receipts are not published" in said
    assert "hook declined" in said
    assert team.origin.git("rev-parse", "topic") == team.dev.git("rev-parse", "topic")
    team.dev.grip("receipts", code=2)

    (team.origin.path / "hooks/update").unlink()
    team.dev.grip("receipts")
    team.dev.grip("receipts", "main..topic")
    assert len(team.receipts()) == 1
    assert team.dev.git("for-each-ref", "--format=%(refname)", "refs/notes") == NOTES


def test_unpushed_commits_get_no_receipt_by_hand(team):
    team.dev.commit(TAXED)
    take_quiz(team.dev)
    assert "Push them first" in team.dev.grip("receipts", code=2).stderr


def test_a_password_in_the_url_is_never_shown(team):
    head = team.dev.commit(TAXED)
    take_quiz(team.dev)
    refs = f"refs/heads/topic {head} refs/heads/topic {'0' * 40}\n"
    url = "file://dev:s3cret@/nowhere.git"
    said = team.dev.grip("hook", "pre-push", url, url, input=refs).stderr
    assert "receipts are not published" in said
    said += team.dev.grip("verify", "main..topic", "--fetch", url, code=2).stderr
    assert "s3cret" not in said
    assert notes.without_credentials("at 'https://dev:p@ss@host/x'") == "at 'https://host/x'"


def test_settings_for_branches_do_not_leak_into_the_second_push(team):
    team.dev.git("config", "push.followTags", "true")
    team.dev.git("config", "push.pushOption", "open-a-review")
    team.origin.git("config", "receive.advertisePushOptions", "true")
    put_hook(team.origin, "hooks/pre-receive", 'echo "$GIT_PUSH_OPTION_0" >> options')
    team.push_passed()
    assert (team.origin.path / "options").read_text() == "\nopen-a-review\n"


def test_a_receipt_that_lands_in_the_middle_of_ours_is_kept(team):
    # The first time that notes arrive, someone else's have just landed.
    race = "env -i PATH=$PATH HOME=$HOME git notes --ref=grip add -m theirs main"
    put_hook(team.origin, "hooks/pre-receive", f"[ -e raced ] || {{ touch raced; {race}; }}")
    team.push_passed()
    lines = note_lines(team.origin)
    assert len(lines) == 2
    assert "theirs" in lines


def test_people_who_push_at_once_lose_no_receipt(team):
    people = [team.clone(user=(name, f"{name}@example.com")) for name in ("a", "b", "c")]
    for number, person in enumerate(people):
        person.grip("install")
        person.commit({f"part{number}.py": f"SIZE = {number}\n"})
    skip = {"GRIP_SKIP": "1"}
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda p: p.push("origin", f"HEAD:{p.path.name}", env=skip), people))
    assert sorted(receipt["by"][0] for receipt in team.receipts()) == ["a", "b", "c"]
