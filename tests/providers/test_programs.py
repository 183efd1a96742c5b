import json
import os
import sys
import tomllib
from itertools import pairwise

import pytest

from git_grip.config.settings import Config
from git_grip.errors import ProviderError
from git_grip.providers.registry import make_provider
from tests.providers.doubles import HANG
from tests.providers.samples import GOOD, PROMPT
from tests.providers.vendors import Failed, Said


def run_of(connect, name, prompt=PROMPT, **settings):
    provider, double = connect(name, GOOD, **settings)
    provider.complete(prompt)
    run = double.requests[0].body
    return run, set(pairwise(run["arguments"]))


@pytest.mark.parametrize("name", ["claude-code", "codex", "gemini"])
def test_agents_run_away_from_the_repository(name, connect, monkeypatch):
    monkeypatch.setenv("GIT_DIR", "/repository/.git")
    monkeypatch.setenv("CLAUDECODE", "1")
    run, _ = run_of(connect, name, model="-odd")
    assert not {"GIT_DIR", "CLAUDECODE"} & set(run["environment"])
    assert not os.path.exists(run["folder"])
    assert "--model=-odd" in run["arguments"]
    assert PROMPT.text not in " ".join(run["arguments"])  # other users can read a command line


def test_claude_has_no_tools_and_reads_no_mentioned_file(connect):
    run, pairs = run_of(connect, "claude-code", model="")
    assert {("--tools", ""), ("--json-schema", json.dumps(PROMPT.schema))} <= pairs
    assert {"--safe-mode", "--strict-mcp-config", "--no-session-persistence"} <= set(
        run["arguments"]
    )
    assert not [word for word in run["arguments"] if word.startswith(("--model", "--bare"))]
    assert run["environment"]["CLAUDE_CODE_DISABLE_ATTACHMENTS"] == "1"


def test_codex_has_no_shell_hooks_or_search(connect):
    run, pairs = run_of(connect, "codex")
    off = ["features.shell_tool=false", "features.hooks=false", 'web_search="disabled"']
    off += ["features.apps=false", "features.multi_agent=false", "features.remote_plugin=false"]
    off += ["features.view_image=false", "tools.view_image=false"]
    assert {("--sandbox", "read-only"), *(("-c", setting) for setting in off)} <= pairs
    assert json.loads(run["files"][dict(pairs)["--output-schema"]]) == PROMPT.schema
    assert run["arguments"][-1] == "-"


def test_claude_gets_a_key_only_on_request(connect, monkeypatch):
    monkeypatch.setenv("ANTHROPIC_API_KEY", "k")
    run, pairs = run_of(connect, "claude-code", effort="low")
    assert "ANTHROPIC_API_KEY" not in run["environment"] and ("--effort", "low") in pairs
    run, _ = run_of(connect, "claude-code", api_key_env="ANTHROPIC_API_KEY")
    assert run["environment"]["ANTHROPIC_API_KEY"] == "k"
    with pytest.raises(ProviderError, match="set api_key_env"):
        connect("claude-code", Failed("Not logged in"))[0].complete(PROMPT)


def test_codex_keeps_the_users_gateway_and_login_but_not_their_servers(connect, tmp_path):
    (tmp_path / ".codex").mkdir()
    (tmp_path / ".codex/config.toml").write_text(
        'profile = "work"\ncli_auth_credentials_store = "keyring"\n'
        '[profiles.work]\nmodel_provider = "corp"\n[mcp_servers.db]\ncommand = "db"\n'
        '[model_providers.corp]\nbase_url = "http://127.0.0.1:9"\n'
        'experimental_bearer_token = "hush1"\nhttp_headers = { X-Key = "hush2" }\n'
    )
    run, pairs = run_of(connect, "codex", effort="high")
    given = tomllib.loads("\n".join(value for option, value in pairs if option == "-c"))
    gateway = given["model_providers"][given["model_provider"]]
    assert (given["cli_auth_credentials_store"], given["model_reasoning_effort"]) == (
        "keyring",
        "high",
    )
    assert gateway["base_url"] == "http://127.0.0.1:9" and "mcp_servers" not in given
    assert run["environment"][gateway["env_key"]] == "hush1"
    assert run["environment"][gateway["env_http_headers"]["X-Key"]] == "hush2"
    assert "hush" not in str(run["arguments"])


def test_gemini_has_no_tools_reads_no_mentioned_file_and_keeps_no_diff(connect, tmp_path):
    provider, double = connect("gemini")
    saved = tmp_path / ".gemini/tmp"
    (saved / "theirs").mkdir(parents=True)

    def save_and_echo(prompt):
        (saved / os.path.basename(double.requests[0].body["folder"]) / "chats").mkdir(parents=True)
        return Said(json.dumps({"echo": prompt.splitlines()[-1]}, ensure_ascii=False))

    double.model, text = save_and_echo, "@a \\@b \N{FULLWIDTH COMMERCIAL AT}"
    assert provider.complete(PROMPT._replace(text=text)).data == {"echo": text}
    run = double.requests[0].body
    [rule] = tomllib.loads(run["files"][dict(pairwise(run["arguments"]))["--policy"]])["rule"]
    assert (rule["toolName"], rule["decision"]) == ("*", "deny")
    assert "@" not in run["stdin"] and os.listdir(saved) == ["theirs"]


def test_a_batch_file_gets_nothing_that_cmd_would_act_on(serve, programs, monkeypatch):
    double = serve("claude-code", GOOD)
    shim = (programs / "claude").rename(programs / "claude.cmd")
    monkeypatch.setattr("shutil.which", lambda name: str(shim))
    make_provider(Config(provider="claude-code")).complete(PROMPT._replace(instructions="a\n<b>"))
    assert double.requests[0].body["files"] == {"system.md": "a\n<b>"}
    with pytest.raises(ProviderError, match="cannot safely"):
        make_provider(Config(provider="claude-code", model="x&calc")).complete(PROMPT)


def test_on_windows_a_command_keeps_its_backslashes(serve, programs, monkeypatch):
    double = serve("command", GOOD)
    with monkeypatch.context() as windows:
        windows.setattr("shutil.which", lambda name: str(programs / name))
        windows.setattr(sys, "platform", "win32")
        provider = make_provider(Config(provider="command", command=r'my-model C:\a "D:\b c\"'))
    provider.complete(PROMPT)
    assert double.requests[0].body["arguments"] == ["C:\\a", "D:\\b c\\"]


def test_a_command_is_split_into_words_but_gets_no_shell(connect):
    run, _ = run_of(connect, "command", command="my-model 'two words' $HOME ; ls")
    assert run["arguments"] == ["two words", "$HOME", ";", "ls"]
    assert run["folder"] == os.getcwd()


def test_a_program_that_overruns_is_stopped(connect):
    provider, double = connect("command", HANG, timeout=1.5)
    with pytest.raises(ProviderError, match="no reply"):
        provider.complete(PROMPT)
    with pytest.raises(ProcessLookupError):
        os.kill(double.requests[0].body["pid"], 0)


@pytest.mark.parametrize(
    ("command", "message"),
    [("my 'model", "quoting"), ("broken", "`broken` failed"), ("loud", "exit status 9: no credit")],
)
def test_a_command_that_cannot_work_says_why(command, message, programs):
    for name, text in {
        "broken": "#!/nowhere\n",
        "loud": "#!/bin/sh\necho no credit >&2\nexit 9",
    }.items():
        (programs / name).write_text(text)
        (programs / name).chmod(0o755)
    with pytest.raises(ProviderError, match=message):
        make_provider(Config(provider="command", command=command)).complete(PROMPT)
