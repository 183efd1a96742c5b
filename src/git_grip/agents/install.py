"""Writing and removing the agents' files in a repository."""

import codecs
import os
import re
import shutil
import stat
from collections.abc import Iterable
from contextlib import suppress
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from git_grip.agents.gate_files import with_gate, without_gate
from git_grip.agents.known import AGENTS
from git_grip.errors import ConfigError
from git_grip.files import read_text, write_whole

_START, _END = "<!-- grip:start -->", "<!-- grip:end -->"
_BLOCK = re.compile(rf"^[ \t]*{_START}.*?{_END}[ \t]*(\r?\n|\Z)", re.DOTALL | re.MULTILINE)
_MARKER = re.compile(rf"^[ \t]*({_START}|{_END})", re.MULTILINE)
_ONLY_FRONT_MATTER = re.compile(r"\s*---\s.*?\s---\s*", re.DOTALL)


class PlannedFile(NamedTuple):
    name: str
    path: Path
    old: str | None  # None for a file that is not there
    new: str | None

    def apply(self) -> None:
        if self.new is None:
            self.path.unlink()
            with suppress(OSError):  # stops at the first folder that holds anything
                for folder in self.path.parents[: self.name.count("/")]:
                    folder.rmdir()
        elif self.old is None:
            write_whole(str(self.path), self.new.encode())
        else:
            marked = self.path.read_bytes().startswith(codecs.BOM_UTF8)
            content = self.new.encode("utf-8-sig" if marked else "utf-8")
            write_whole(str(self.path), content, stat.S_IMODE(self.path.stat().st_mode))


def agents_in_use(root: str) -> list[str]:
    """Those that the repository or this machine shows signs of."""
    return [
        key
        for key, agent in AGENTS.items()
        if any(os.path.exists(os.path.join(root, os.path.expanduser(s))) for s in agent.signs)
        or (agent.program and shutil.which(agent.program))
    ]


def plan_edits(root: str, keys: Iterable[str], remove: bool = False) -> list[PlannedFile]:
    """One for each file that would change. A bad file is refused before any is written."""
    planned: dict[Path, PlannedFile] = {}
    owners = {name: key for key in keys for name in AGENTS[key].files}
    for name, key in owners.items():
        is_rules = name == AGENTS[key].rules
        if key == "cline" and Path(root, ".clinerules").is_file():  # one file, for its folder
            name = ".clinerules"
        path = Path(root, name).resolve()
        if not path.is_relative_to(root) or ".git" in path.relative_to(root).parts:
            raise ConfigError(f"{name} is a link out of the work tree. Choose others with --agent.")
        old = new = read_text(str(path))
        front_matter = AGENTS[key].front_matter
        if not remove:
            new = _with_rules(old or front_matter, name) if is_rules else with_gate(old or "", key)
        elif old:
            new = _without_rules(old, name) if is_rules else without_gate(old, key)
            is_bare = not new.strip() or (front_matter and _ONLY_FRONT_MATTER.fullmatch(new))
            new = None if is_bare and new != old else new
        planned.setdefault(path, PlannedFile(name, path, old, new))
    return [edit for edit in planned.values() if edit.new != edit.old]


def _with_rules(text: str, name: str) -> str:
    newline = "\r\n" if "\r\n" in text else "\n"
    rules = (files(__package__) / "rules.md").read_text("utf-8")
    block = f"{_START}\n{rules}{_END}\n".replace("\n", newline)
    before, *after = _around_blocks(text, name)
    if not after and before.strip():
        before += newline if before.endswith("\n") else newline * 2
    return before + block + "".join(after)


def _without_rules(text: str, name: str) -> str:
    before, *after = _around_blocks(text, name)
    if after and not any(after):
        before = re.sub(r"(?<=\n)\r?\n\Z", "", before)
    return before + "".join(after)


def _around_blocks(text: str, name: str) -> list[str]:
    markers = _MARKER.findall(text)
    pieces = _BLOCK.split(text)[::2]
    if markers != [_START, _END] * (len(pieces) - 1):
        raise ConfigError(f"In {name}, {_START} and {_END} do not pair up. Mend or remove them.")
    return pieces
