"""What grip-hook 0.5.0 left in a repository keeps working."""

from pathlib import Path

from git_grip.store import history
from tests.support.sandbox import Repo

SAMPLES = Path(__file__).parents[1] / "fixtures/grip-hook"
HISTORY = (SAMPLES / "history.jsonl").read_bytes()


def test_its_files_load_as_they_are(project):
    project.write(
        {
            ".grip.toml": (SAMPLES / "grip.toml").read_bytes(),
            ".git/grip/history.jsonl": HISTORY,
            ".git/grip/passed.json": (SAMPLES / "passed.json").read_bytes(),
        }
    )
    last = project.json("last", "--json")
    assert (last["score"], last["appeals"][0]["index"]) == (90, 4)
    assert "billing/tax.py" in project.grip("last").stdout
    project.stage({"billing/tax.py": "rate = 20\nbase = 100\n"})
    assert project.grip("status").stderr == ""
    assert project.pass_quiz("--staged")["passing_score"] == 85
    assert (project.state / "history.jsonl").read_bytes().startswith(HISTORY)


def test_history_reads_the_same_however_it_was_saved(tmp_path):
    (tmp_path / "history.jsonl").write_bytes(HISTORY)
    clean = history.read(str(tmp_path))
    (tmp_path / "history.jsonl").write_bytes(b"\xef\xbb\xbf" + HISTORY.replace(b"\n", b"\r\n\r\n"))
    assert history.read(str(tmp_path)) == clean
    assert len(clean) == 5


def test_each_worktrees_history_is_brought_in_once(sandbox, project):
    project.git("worktree", "add", "../side")
    lines = HISTORY.splitlines(keepends=True)
    project.write({".git/grip/history.jsonl": b"".join(lines[:2])})
    project.write({".git/worktrees/side/grip/history.jsonl": b"".join(lines[1:])})
    assert Repo(sandbox, sandbox.root / "side").json("last", "--json")["score"] == 90
    project.grip("install")
    assert (project.state / "history.jsonl").read_bytes() == HISTORY
