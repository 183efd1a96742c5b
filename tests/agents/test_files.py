import json
import re
from pathlib import Path

import click
import pytest

from git_grip.agents.known import AGENTS
from git_grip.cli.main import grip
from tests.agents.conftest import GIT_GRIP

ROOT = Path(__file__).parents[2]
OLD_BLOCK = "<!-- grip:start -->\n## grip\n\nAn earlier rule.\n<!-- grip:end -->\n"
SETTINGS = ".claude/settings.json"
INSTRUCTIONS = [
    *sorted(ROOT.glob("plugin/skills/*/SKILL.md")),
    ROOT / "src/git_grip/agents/rules.md",
]


def changed(repo):
    return {line.split()[-1] for line in repo.git("status", "--short", "-uall").splitlines()}


def test_every_file_is_written_once_and_removed_without_trace(project):
    project.grip("agents", "--all", "--dry-run")
    assert changed(project) == set()
    project.grip("agents", "--all")
    assert changed(project) == {name for agent in AGENTS.values() for name in agent.files}
    assert "alwaysApply: true" in (project.path / ".cursor/rules/grip.mdc").read_text()
    assert "unchanged" in project.grip("agents", "--all").stdout
    (project.path / ".github/workflows").mkdir()
    project.grip("agents", "--remove")
    assert changed(project) == set()
    assert {path.name for path in project.path.iterdir()} == {".git", ".github", "app.py"}


@pytest.mark.parametrize("saved", [b"# Ours\n", b"\xef\xbb\xbf# Ours\r\n\r\nMore\r\n"])
def test_the_rest_of_a_file_is_kept_to_the_byte(project, saved):
    project.write({"AGENTS.md": saved})
    project.grip("agents")
    written = (project.path / "AGENTS.md").read_bytes()
    assert written.startswith(saved) and b"grip check --unpushed" in written
    assert written.count(b"\r\n") in (0, written.count(b"\n"))
    project.grip("agents", "--remove")
    assert (project.path / "AGENTS.md").read_bytes() == saved


def test_grip_hooks_block_is_replaced_in_place_and_its_plugin_entry_kept(project):
    plugin = '{"enabledPlugins": {"grip@grip": true}, "extraKnownMarketplaces": {"grip": {}}}'
    project.write({"CLAUDE.md": f"Above\n{OLD_BLOCK}Below\n", SETTINGS: plugin})
    project.grip("agents")
    text = (project.path / "CLAUDE.md").read_text()
    assert re.fullmatch(r"Above\n<!-- grip:start.*grip:end -->\nBelow\n", text, re.DOTALL)
    assert "earlier" not in text
    assert (project.path / SETTINGS).read_text() == plugin
    project.grip("agents", "--remove")
    assert changed(project) == {"CLAUDE.md"}


def test_other_settings_and_hooks_are_kept(project):
    theirs = {"model": "é", "hooks": {"PreToolUse": [{"hooks": [{"command": "lint"}]}]}}
    project.commit({SETTINGS: json.dumps(theirs, indent=4, ensure_ascii=False) + "\n"})
    project.grip("agents", "--agent", "claude-code")
    groups = json.loads((project.path / SETTINGS).read_text())["hooks"]["PreToolUse"]
    assert [group.get("matcher") for group in groups] == [None, "Bash|PowerShell"]
    project.grip("agents", "--remove")
    assert changed(project) == set()


def test_comments_in_a_gate_file_are_read_and_never_lost(sandbox, project):
    sandbox.offer(GIT_GRIP)
    name, comment = ".gemini/settings.json", '// "Ours"\n/* and\nmore */\n'
    theirs = '{"proxy": "http://127.0.0.1:9/*", "half": "\\ud800"}'
    project.commit({name: comment + theirs})
    assert "has comments" in project.grip("agents", code=2).stderr
    assert changed(project) == set()
    project.write({name: theirs})
    project.grip("agents")
    written = (project.path / name).read_text()
    assert json.loads(written).items() > json.loads(theirs).items()
    project.write({name: comment + written})
    assert "unchanged" in project.grip("agents").stdout
    assert "gemini is gated by" in project.grip("doctor", code=1).stdout


def test_doctor_sees_a_plugin_that_the_user_has_enabled_everywhere(sandbox, project):
    sandbox.offer(GIT_GRIP)
    project.write({str(sandbox.home / SETTINGS): '{"enabledPlugins": {"grip@grip": true}}'})
    assert f"claude-code is gated by ~/{SETTINGS}" in project.grip("doctor", code=1).stdout


@pytest.mark.parametrize(
    ("name", "content"),
    [
        (SETTINGS, "{,}"),
        (SETTINGS, '{"hooks": []}'),
        ("CLAUDE.md", "<!-- grip:start -->\nTheir words\n"),
        ("CLAUDE.md", b"caf\xe9"),
    ],
)
def test_a_file_that_cannot_be_edited_is_named_and_nothing_is_written(project, name, content):
    project.commit({name: content})
    assert name in project.grip("agents", code=2).stderr
    assert changed(project) == set()
    assert name in project.grip("init", "-y", "--no-hook").stderr
    assert changed(project) == {".grip.toml", "AGENTS.md"}


def test_links_are_followed_only_within_the_work_tree(sandbox, project):
    (project.path / "CLAUDE.md").symlink_to("AGENTS.md")
    project.write({".clinerules": "One file\n"})
    project.grip("agents")
    assert (project.path / "CLAUDE.md").is_symlink()
    assert (project.path / "AGENTS.md").read_text().count("grip:start") == 1
    assert "grip:start" in (project.path / ".clinerules").read_text()
    (project.path / "GEMINI.md").symlink_to(sandbox.home / ".gitconfig")
    assert "GEMINI.md is a link" in project.grip("agents", "--all", code=2).stderr


def test_init_writes_for_the_agents_in_use(sandbox, project):
    (sandbox.home / ".gemini").mkdir()
    project.grip("init", "-y", "--no-agents")
    assert changed(project) == {".grip.toml"}
    assert re.search(r"gemini +found", project.grip("agents", "--list").stdout)
    project.grip("init", "-y")
    assert changed(project) == {".grip.toml", "AGENTS.md", "GEMINI.md", ".gemini/settings.json"}


@pytest.mark.parametrize("path", INSTRUCTIONS, ids=lambda path: path.parent.name)
def test_instructions_forbid_answering_and_name_real_commands(path):
    text = path.read_text()
    assert "The developer answers, never you" in text
    for name, rest in re.findall(r"`grip (\w+)([^`]*)`", text):
        command = grip.get_command(click.Context(grip), name)
        known = {option for parameter in command.params for option in parameter.opts}
        assert set(re.findall(r"--[\w-]+", rest)) <= known


def test_the_skill_holds_the_same_rules():
    assert INSTRUCTIONS[-1].read_text() in (ROOT / "plugin/skills/grip/SKILL.md").read_text()
