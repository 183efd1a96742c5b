import shlex

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from git_grip.agents.arguments import read_arguments
from git_grip.agents.powershell import as_posix
from git_grip.agents.shell import git_calls

PUSHES = [
    "git push",
    "git  push --no-verify origin main",
    "/usr/bin/git push",
    "\\git 'push'",
    'g"i"t pu""sh',
    "git \\\n  push",
    "git -c user.name='A B' --no-pager -C . push",
    "git --git-dir .git --work-tree=. push",
    "make test && git push",
    "false || git push",
    "true;git push",
    "ls\ngit push\n",
    "ls\r\ngit push\r\n",
    "git push 2>&1 | tail -n 3",
    "git >log push",
    "git push &",
    "(git push)",
    "{ git push; }",
    "! git push",
    "if git push; then echo ok; fi",
    'for r in a b; do git push "$r"; done',
    "case x in x) git push;; esac",
    'echo "$(git push)"',
    "out=`git push`",
    "A=1 B='x y' git push",
    "G=git; $G push",
    "env -u X A=1 git push",
    "sudo -u me timeout 30 nice -n 5 git push",
    "time git push",
    "command git push",
    "uv run git push",
    "pwsh -NoProfile -Command 'if ($?) { git push }'",
    "cmd.exe /c git push",
    "jj git push -b main",
    "echo origin | xargs git push",
    "bash -lc 'cd . && git push'",
    "sh -c \"sh -c 'git push'\"",
    "eval 'git push'",
    "bash <<'END'\ngit push\nEND",
    "sh <<< 'git push'",
    "cat <<END && git push\nit's text\nEND",
    "cat <<END; git push\nit's text\nEND",
    "git commit -m \"$(cat <<'END'\nDon't (ever) \"stop\nEND\n)\" && git push",
    "# it's a comment\ngit push",
    "echo a#b; git push",
    "cat >out <<'END'\n\\n <b>\nEND\ngit push",
    pytest.param("true && " * 400 + "git push", id="long chain"),
    pytest.param(f"cat <<END\n{' ' * 300}x\nEND\ngit push", id="deep indentation"),
    pytest.param("A=x;" + "A=$A$A;" * 60 + "git push", id="doubling variable"),
]
MENTIONS = [
    "git commit -m 'git push'",
    'git commit -m "fix; git push && more"',
    "git commit -m \"$(cat <<'END'\nStop\n\ngit push\nEND\n)\"",
    "cat > notes <<'END'\ngit push\n$(git push)\nEND",
    "echo git push",
    "sudo echo git push",
    "echo '$(git push)' '`git push`'",
    "echo a \\; git push",
    "grep -r 'git push' .",
    "ls # git push",
    "git stash push",
    "git log --grep push",
    "git -C push status",
    "git help push",
    "git --help push",
    "legit push",
    "bash -c 'echo git push'",
    "bash script.sh <<END\ngit push\nEND",
    "docker push git",
    "",
]
PIECES = [*"\"'`$(){}<>|&;#\\\n\0 =\ud800é", "<<E", "\nE\n", "git", "push", "sh -c", "cd", "-C"]


def pushes(script, folder="."):
    return [call for call in git_calls(script, str(folder)) if call.words[0] == "push"]


@pytest.mark.parametrize("script", PUSHES)
def test_a_push_is_found(script):
    assert len(pushes(script)) == 1


@pytest.mark.parametrize("script", MENTIONS)
def test_a_mention_is_no_push(script):
    assert pushes(script) == []


@pytest.mark.parametrize(
    ("script", "folder"),
    [
        ("git -C 'a b' -C c push", "a b/c"),
        ("cd a\\ b && git -C c push", "a b/c"),
        ('D="a b"; cd "$D/c"; git push', "a b/c"),
        ("cd 'a b'; cd ..; git push", "."),
        ("(cd 'a b'); git push", "."),
        ("cd 'a b' && git push | tail", "a b"),
        ("cd 'a b' && git status | tail; git push", "a b"),
        ("sh -c 'cd a*'; git push", "."),
        ("env -C 'a b' git push", "a b"),
        ('cd "$(git rev-parse --show-toplevel)" && git push', "."),
    ],
)
def test_the_folder_follows_the_shell(tmp_path, script, folder):
    (tmp_path / "a b/c").mkdir(parents=True)
    [push] = pushes(script, tmp_path)
    assert (tmp_path / folder).samefile(push.folder)


@pytest.mark.parametrize(
    ("script", "count"),
    [
        ("git status; if ($LASTEXITCODE -eq 0) { git push } else { exit 1 }", 1),
        ("if ($?) {\r\n  Git.exe `\r\n push 2>&1 | Out-Null\r\n}", 1),
        (r'& "C:\Program Files\Git\cmd\git.exe" push', 1),
        ("git commit -m @'\nDon't\ngit push\n'@\n$out = git push", 1),
        ('git commit -m "a `"b`" c:\\" && git push', 1),
        ("try { git push } catch { Write-Host 'it''s no git push' }", 1),
        ("Write-Host 'a; git push' # it's; git push", 0),
        ("<# git push\ngit push #> git status", 0),
    ],
)
def test_powershell_is_read_too(script, count):
    assert len(pushes(as_posix(script))) == count


def test_powershell_sets_the_folder_and_variables(tmp_path):
    (tmp_path / "a b/c").mkdir(parents=True)
    script = r"Set-Location -Path '.\a b'; $env:A = '1'; git -C .\c push"
    [push] = pushes(as_posix(script), tmp_path)
    assert (tmp_path / "a b/c").samefile(push.folder) and push.variables == {"A": "1"}


def test_a_variable_reaches_only_the_commands_that_it_is_set_for():
    calls = git_calls("A=1 git status; (export B=1); export C=1; git push", ".")
    assert [call.variables for call in calls] == [{"A": "1"}, {"C": "1"}]


@pytest.mark.parametrize(
    ("script", "value"),
    [
        ("A=1; export A; git push", "1"),
        ("declare -x A=1; sh -c 'git push'", "1"),
        ("A=1; git push", ""),
        ("(export A=1; true); git push", ""),
        ("export A=1 & git push", ""),
        ("f() { export A=1; }; git push", ""),
        ("export A=1; unset A; git push", ""),
        ("export A=1; env -u A git push", ""),
    ],
)
def test_git_sees_only_what_is_exported(script, value):
    [push] = pushes(script)
    assert push.variables.get("A", "") == value


@pytest.mark.parametrize(
    ("words", "does_nothing"),
    [("--dry-run --no-dry-run", False), ("-n --no-dry", False), ("--no-delete -d o x", True)],
)
def test_the_last_of_two_opposite_options_wins(words, does_nothing):
    assert read_arguments("push", words.split()).does_nothing == does_nothing


@pytest.mark.parametrize(
    ("words", "sources"),
    [
        ("", ["HEAD"]),
        ("-fu origin", ["HEAD"]),
        ("-o ci.skip origin +a:b c :gone", ["a", "c"]),
        ("origin --tags", []),
        ("origin tag v1", ["v1"]),
    ],
)
def test_the_sources_of_a_push(words, sources):
    assert [source for source, _ in read_arguments("push", words.split()).refspecs] == sources


def test_a_message_is_no_option():
    assert read_arguments("commit", ["-am", "--dry-run"]) == ({"--all", "-m"}, [])


@settings(derandomize=True, database=None, deadline=None, max_examples=200)
@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_quoted_noise_neither_hides_nor_makes_a_push(noise):
    git_calls(noise, ".")
    commit = f"git commit -m {shlex.quote(noise + '; git push')}"
    assert len(pushes(commit)) == 0
    assert len(pushes(f"{commit} && git push")) == 1
