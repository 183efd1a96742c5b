"""Config files, trust, `init` and `skip`."""

import pytest

from tests.conftest import APP

FIX = APP.replace("> 50", ">= 50")


def setting(repo, key, *flags, **options):
    row = repo.json("config", "--json", *flags, **options)[key]
    return row["value"], row["origin"]


def test_each_layer_beats_the_one_below(sandbox, project):
    assert setting(project, "passing_score") == (70, "default")
    user_file = sandbox.home / ".config/grip/config.toml"
    project.write({str(user_file): "passing_score = 1"})
    assert setting(project, "passing_score") == (1, str(user_file))
    project.write({"pyproject.toml": "[tool.grip]\npassing-score = 2"})
    assert setting(project, "passing_score") == (2, "pyproject.toml")
    project.write({".grip.toml": "passing_score = 3"})
    assert setting(project, "passing_score") == (3, ".grip.toml")
    sandbox.env["GRIP_PASSING_SCORE"] = "4"
    assert setting(project, "passing_score") == (4, "env GRIP_PASSING_SCORE")
    assert setting(project, "passing_score", "--passing-score", "5")[0] == 5


def test_a_file_reads_the_same_however_it_was_saved(project):
    project.write({".grip.toml": b'\xef\xbb\xbf\r\nDifficulty = "HARD"\r\n\r\n'})
    assert setting(project, "difficulty")[0] == "hard"


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("passing_score = 1".encode("utf-16"), ["UTF-8"]),
        ("passing_score = true", ["passing_score", "whole number"]),
        ("passing_score = 101", ["0 to 100"]),
        ("timeout = nan", ["timeout", "number"]),
        ("passing_score = ", ["not valid TOML"]),
        ("a = " + "[" * 5000, ["not valid TOML"]),
        ("[[paths]]\nskip = true", ["rule 1", "match"]),
        ("fail_open = true\nfail-open = false", ["twice"]),
    ],
    ids=range(8),
)
def test_a_bad_file_is_named_with_its_fault(project, content, words):
    project.write({".grip.toml": content})
    said = project.grip("status", code=2).stderr
    assert all(word in said for word in [".grip.toml", *words])
    assert said.count("\n") == 1


def test_an_unknown_key_is_a_warning_with_a_suggestion(project):
    project.write({".grip.toml": "pasing_score = 1"})
    assert "`passing_score`" in project.grip("status").stderr


def test_bad_settings_block_with_a_way_out_that_works(hooked):
    hooked.commit({"app.py": FIX, ".grip.toml": "passing_score = true"})
    assert "grip skip" in hooked.push(code=1).stderr
    hooked.grip("skip")
    hooked.push()


def test_the_strictest_path_rule_wins_even_over_a_flag(hooked):
    rules = (
        '[[paths]]\nmatch = "pay/**"\npassing_score = 85\n[[paths]]\nmatch = "ex"\nskip = true\n'
    )
    hooked.write({".grip.toml": rules})
    hooked.stage({"ex/a.py": "x = 1\n"})
    assert hooked.json("ask")["status"] == "nothing-to-quiz"
    hooked.stage({"app.py": FIX})
    assert hooked.json("ask", "--passing-score", "10")["passing_score"] == 10
    hooked.stage({"pay/a.py": "x = 1\n"})
    assert hooked.json("ask", "--passing-score", "10")["passing_score"] == 85


@pytest.mark.parametrize(
    ("variable", "excusing", "not_excusing"),
    [
        ("GRIP_EXCLUDE", "x,*.py", "app.py"),
        ("GRIP_SKIP_PATHS", "app.py, lib/**", "lib/**"),
        ("GRIP_MIN_CHANGED_LINES", "4", "3"),
    ],
)
def test_settings_that_excuse_a_change(hooked, variable, excusing, not_excusing):
    hooked.stage({"app.py": FIX, "lib/b.py": "x = 1\n"})
    hooked.grip("check", "--staged", env={variable: excusing})
    hooked.grip("check", "--staged", env={variable: not_excusing}, code=1)


def test_a_repository_cannot_choose_a_command_until_trusted(project):
    project.stage({"app.py": FIX})
    project.write({".grip.toml": 'provider = "command"\ncommand = "touch ../ran"\n'})
    project.write({".env": "GRIP_PROVIDER=command\n"})
    assert "grip trust" in project.grip("ask").stderr
    assert setting(project, "provider")[0] == "builtin"
    assert "touch ../ran" in project.grip("trust").stdout
    assert setting(project, "command")[0] == "touch ../ran"
    project.write({".grip.toml": 'provider = "command"\ncommand = "touch ../other"\n'})
    assert setting(project, "command")[0] == ""


def test_an_untrusted_endpoint_never_falls_through_to_the_vendors(project):
    project.write({".grip.toml": 'base_url = "http://127.0.0.1:9"\n'})
    assert setting(project, "provider", "--provider", "anthropic")[0] == "builtin"


def test_init_approves_only_what_was_chosen(project):
    project.grip("init", "-y", "--provider", "ollama", "--model", "m", "--passing-score", "80")
    assert setting(project, "provider")[0] == "ollama"
    assert project.json("status", "--json")["hooks"]["pre-push"] == "installed"

    theirs = '# Ours.\nbase_url = "http://127.0.0.1:9"\n[[paths]]\nmatch = "a"\n'
    project.write({".grip.toml": theirs})
    project.grip("init", "-y", "--provider", "openai")
    text = (project.path / ".grip.toml").read_text()
    assert text == theirs
    assert setting(project, "provider")[0] == "builtin"
    project.grip("init", "-y", "--provider", "openai", "--force")
    assert setting(project, "provider")[0] == "openai"


def test_builtin_is_announced_once(project):
    project.stage({"app.py": FIX})
    assert "builtin engine" in project.grip("ask").stderr
    assert "builtin engine" not in project.grip("ask").stderr


def test_skip_lasts_one_run_and_a_pause_until_resume(sandbox, hooked):
    sandbox.env["GRIP_REQUIRE_TTY"] = "true"
    hooked.commit({"app.py": FIX})
    hooked.grip("skip")
    assert hooked.json("statusline", "--json")["skipping"] == "the next hook run"
    hooked.push()
    hooked.commit({"a.py": "x = 1\n"})
    hooked.push(code=1)
    hooked.grip("skip", "--hours", "1")
    hooked.push()
    hooked.commit({"a.py": "x = 2\n"})
    hooked.push()
    hooked.grip("resume")
    hooked.commit({"a.py": "x = 3\n"})
    hooked.push(code=1)
    assert hooked.json("status", "--json")["recent"]["skip"] == 3
