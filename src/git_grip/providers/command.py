"""Any program that reads a prompt on stdin and prints the reply."""

import shlex
import sys

from git_grip.config.settings import Config
from git_grip.errors import ProviderError
from git_grip.providers.base import CallUsage, Prompt, Reply, parse_reply
from git_grip.providers.program import Program


class CommandProvider:
    name = "command"

    def __init__(self, config: Config) -> None:
        self.model = config.model
        # On Windows a backslash parts folders, and escapes nothing.
        line = config.command.replace("\\", "\0") if sys.platform == "win32" else config.command
        try:
            words = [word.replace("\0", "\\") for word in shlex.split(line)]
        except ValueError as error:
            raise ProviderError(f"command: {error} in `command`. Correct its quoting.") from None
        if not words:
            raise ProviderError("command: no program is chosen. Set `command`.")
        self._program = Program.find(self.name, words[0], config.timeout)
        self._arguments = words[1:]

    def complete(self, prompt: Prompt) -> Reply:
        output = self._program.run(self._arguments, prompt.as_one_text(), folder=None)
        if output.returncode:
            raise self._program.crash(output)
        return parse_reply(self.name, output.stdout.decode(errors="replace"), CallUsage())
