"""Gemini CLI as a plain model, on the user's own login."""

import hashlib
import os
import shutil
from pathlib import Path

from msgspec import Struct, field

from git_grip.config.settings import Config
from git_grip.providers.base import CallUsage, Prompt, Reply, parse_reply
from git_grip.providers.program import Program, empty_folder, model_flag

_DENY_ALL_TOOLS = b'[[rule]]\ntoolName = "*"\ndecision = "deny"\npriority = 999\n'
_LIKE_AT = "\N{FULLWIDTH COMMERCIAL AT}\N{SMALL COMMERCIAL AT}\N{CIRCLED LATIN SMALL LETTER A}"


class _Tokens(Struct):
    prompt: int = 0
    candidates: int = 0
    cached: int = 0
    thoughts: int = 0


class _Model(Struct):
    tokens: _Tokens = field(default_factory=_Tokens)


class _Stats(Struct):
    models: dict[str, _Model] = {}


class _Error(Struct):
    message: str = ""


class _Result(Struct):
    response: str = ""
    stats: _Stats = field(default_factory=_Stats)
    error: _Error | None = None


class GeminiProvider:
    name = "gemini"

    def __init__(self, config: Config) -> None:
        self.model = config.model
        self._program = Program.find(self.name, "gemini", config.timeout)

    def complete(self, prompt: Prompt) -> Reply:
        # Gemini CLI reads the file that `@path` names, and passes an escaping backslash on.
        text = prompt.as_one_text()
        at = min(_LIKE_AT, key=text.count)
        if "@" in text:
            text = f"Below, {at} stands for the ASCII at sign.\n\n{text.replace('@', at)}"
        with empty_folder() as parent:
            policy = parent / "deny.toml"
            policy.write_bytes(_DENY_ALL_TOOLS)
            arguments = [
                *("-o", "json", "-e", "none", "--allowed-mcp-server-names", "none"),
                *("--skip-trust", "--policy", str(policy), *model_flag(self.model)),
                *("-p", "Reply now, with the JSON object only."),
            ]
            folder = parent.resolve() / f"grip-{os.urandom(8).hex()}"
            folder.mkdir()
            try:
                output = self._program.run(arguments, text, folder)
            finally:
                _delete_conversation(folder)
        result = self._program.decode(output, _Result)
        if result.error:
            raise self._program.failure(result.error.message)
        if output.returncode:
            raise self._program.crash(output)
        return parse_reply(self.name, result.response.replace(at, "@"), _usage(result.stats))


def _delete_conversation(folder: Path) -> None:
    """Gemini CLI saves it under the folder's name or, in older versions, its path's hash."""
    saved = Path(os.getenv("GEMINI_CLI_HOME") or Path.home(), ".gemini")
    for name in (folder.name, hashlib.sha256(os.fsencode(folder)).hexdigest()):
        for kind in ("tmp", "history"):
            shutil.rmtree(saved / kind / name, ignore_errors=True)


def _usage(stats: _Stats) -> CallUsage:
    tokens = [model.tokens for model in stats.models.values()]
    if not tokens:
        return CallUsage()
    return CallUsage(
        input_tokens=sum(used.prompt for used in tokens),
        output_tokens=sum(used.candidates + used.thoughts for used in tokens),
        cached_tokens=sum(used.cached for used in tokens),
    )
