"""Claude Code as a plain model, on the user's own login."""

import json
import os
from typing import Any

from msgspec import Struct

from git_grip.config.settings import Config
from git_grip.providers.base import (
    CallUsage,
    ClaudeUsage,
    Prompt,
    RefusedError,
    Reply,
    UnusableReplyError,
)
from git_grip.providers.program import Program, empty_folder, model_flag

# Safe mode drops the user's hooks, plugins and CLAUDE.md. `--bare` would drop their login too.
_AS_A_PLAIN_MODEL = ("--safe-mode", "--strict-mcp-config", "--no-session-persistence")
_NO_FILE_MENTIONS = {"CLAUDE_CODE_DISABLE_ATTACHMENTS": "1"}  # or `@path` in a diff reads that file
_KEY = "ANTHROPIC_API_KEY"
_KEY_WITHHELD = f'To use {_KEY} in place of a login, set api_key_env = "{_KEY}".'


class _Result(Struct):
    is_error: bool
    subtype: str = ""
    result: str | None = None
    errors: list[str] = []
    stop_reason: str | None = None
    structured_output: dict[str, Any] | None = None
    total_cost_usd: float | None = None
    usage: ClaudeUsage | None = None


class ClaudeCodeProvider:
    name = "claude-code"

    def __init__(self, config: Config) -> None:
        self.model = config.model
        self._program = Program.find(self.name, "claude", config.timeout)
        self._effort = [] if config.effort == "none" else ["--effort", config.effort]
        # Claude Code bills a key in place of the subscription, so it gets one only on request.
        self._key = os.getenv(config.api_key_env) if config.api_key_env else None

    def complete(self, prompt: Prompt) -> Reply:
        arguments = [
            *("-p", "--output-format", "json", "--json-schema", json.dumps(prompt.schema)),
            *("--tools", "", *_AS_A_PLAIN_MODEL),
            *self._effort,
            *model_flag(self.model),
        ]
        with empty_folder() as folder:
            system = ["--system-prompt", prompt.instructions]
            if self._program.is_batch_file:  # which takes no line break in an argument
                (folder / "system.md").write_bytes(prompt.instructions.encode())
                system = ["--system-prompt-file", "system.md"]
            variables = {**_NO_FILE_MENTIONS, _KEY: self._key}
            output = self._program.run([*arguments, *system], prompt.text, folder, variables)
        result = self._program.decode(output, _Result)
        usage = result.usage.as_usage() if result.usage else CallUsage()
        usage = usage._replace(cost=result.total_cost_usd)
        if result.stop_reason == "refusal":
            raise RefusedError(self.name, result.result or "", usage)
        if result.is_error and result.subtype != "error_max_structured_output_retries":
            reason = result.result or " ".join(result.errors) or result.subtype
            hint = _KEY_WITHHELD if os.getenv(_KEY) and not self._key else ""
            raise self._program.failure(reason, hint)
        if result.is_error or result.structured_output is None:
            raise UnusableReplyError(self.name, "was not a JSON object", usage)
        return Reply(result.structured_output, usage)
