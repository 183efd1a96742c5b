"""The git commands that a shell command line would run. It is parsed, never run."""

import os
import re
import shlex
from collections import ChainMap
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from tree_sitter import Node

from git_grip.agents.powershell import as_posix
from git_grip.analysis.languages import language_of
from git_grip.analysis.syntax import parse

_MAX_NESTING = 5
_MAX_WORD_CHARACTERS = 50_000
_MAX_VALUE_CHARACTERS = 4096
_SHELLS = ("sh", "bash", "zsh", "dash", "ksh")
_WINDOWS_SHELLS = ("pwsh", "powershell", "cmd")
# Programs that run the command which follows their own options.
_WRAPPERS = (
    *("builtin", "caffeinate", "command", "doas", "env", "exec", "nice", "nohup", "setsid"),
    *("stdbuf", "sudo", "time", "timeout", "xargs", "bundle", "mise", "poetry", "uv", "run"),
)
# Programs that change no file, unless their output is sent to one.
_READERS = (
    *("cat", "date", "echo", "exit", "false", "grep", "head", "ls", "popd", "printf", "pwd"),
    *("set", "sleep", "tail", "test", "true", "wc"),
)
_GIT_VALUE_OPTIONS = ("-C", "-c", "--git-dir", "--work-tree", "--namespace", "--config-env")
_OWN_SCOPE = (
    *("subshell", "command_substitution", "process_substitution", "pipeline"),
    "function_definition",
)
_HERE_DOCUMENT = r"""(?<!<)<<-? *['"]?\w++['"]?"""
_TO_A_FILE = r"[\d&]*+>[>|]?+\s*+(?!&|/dev/)"
_ASSIGNMENT = re.compile(r"([A-Za-z_]\w*)=(.*)", re.DOTALL)
_VARIABLE = re.compile(r"\$(\w+)|\$\{(\w+)\}")


class GitCall(NamedTuple):
    folder: str
    variables: dict[str, str]  # those that the command line itself passes on to git
    settings: tuple[str, ...]  # given with -c
    words: list[str]  # the subcommand and its arguments
    follows_edits: bool  # another program has run, and may have changed files


@dataclass
class _Shell:
    """What earlier commands have left for later ones."""

    folder: str
    variables: dict[str, str] = field(default_factory=dict)
    exported: set[str] = field(default_factory=set)
    editors: set[str] = field(default_factory=set)  # shared with children, as the files are
    nesting: int = 0

    def child(self, deeper: int = 0) -> "_Shell":
        variables, exported = dict(self.variables), set(self.exported)
        return _Shell(self.folder, variables, exported, self.editors, self.nesting + deeper)

    def export(self, name: str, value: str) -> None:
        self.variables[name] = value
        self.exported.add(name)

    @property
    def environment(self) -> dict[str, str]:
        passed = self.exported | os.environ.keys()
        return {name: value for name, value in self.variables.items() if name in passed}

    def enter(self, path: str) -> None:
        """A folder that is not there may be named by a substitution, so the last one stands."""
        folder = os.path.join(self.folder, path)
        self.folder = folder if os.path.isdir(folder) else self.folder


def git_calls(script: str, folder: str) -> list[GitCall]:
    """In the order of their running, whichever way conditions turn out."""
    return list(_in_script(script, _Shell(folder)))


def _in_script(script: str, shell: _Shell) -> Iterator[GitCall]:
    bash = language_of("script.sh")
    assert bash
    source = _for_grammar(script)
    if shell.nesting > _MAX_NESTING:
        return
    tree = parse(bash, source)
    # A script past the parser's limits is read in pieces, which errs towards finding a command.
    pieces = (piece.strip() for piece in re.split(rb"&&|\n", source) if b"git" in piece)
    for found in [tree] if tree else (parse(bash, piece) for piece in pieces):
        if found:
            yield from _in_node(found.root_node, shell)


def _for_grammar(script: str) -> bytes:
    """It misreads a here-document whose delimiter meets a `;`, or whose body starts with `\\`."""
    script = re.sub(rf"({_HERE_DOCUMENT}) *;(?= *\w)", r"\1 && ", script)
    script = re.sub(rf"({_HERE_DOCUMENT}.{{0,500}}\n)(?=\\)", r"\1:\n", script)
    return script.replace("\0", "").encode(errors="replace") + b"\n"


def _in_node(node: Node, shell: _Shell) -> Iterator[GitCall]:
    for child in node.named_children:
        in_background = child.next_sibling is not None and child.next_sibling.type == "&"
        is_apart = in_background or child.type in _OWN_SCOPE
        yield from _in_node(child, shell.child() if is_apart else shell)
    if node.type == "command":
        words = [_word(part, shell) for part in _parts(node)]
        yield from _in_command(words, _input(node, shell), shell)
    elif node.type == "variable_assignment" and node.parent and node.parent.type != "command":
        name, _, value = _word(node, shell).partition("=")
        shell.variables[name] = value[:_MAX_VALUE_CHARACTERS]
    elif node.type == "declaration_command" and re.match(r"export|\w+ -\w*x", _text(node)):
        shell.exported.update(_text(part).partition("=")[0] for part in node.named_children)
    elif node.type == "unset_command":
        shell.variables.update((_text(part), "") for part in node.named_children)
    elif node.type == "file_redirect" and re.match(_TO_A_FILE, _text(node)):
        shell.editors.add(">")


def _in_command(words: list[str], stdin: str, shell: _Shell) -> Iterator[GitCall]:
    start = _program_index(words)
    if start is None:
        shell.editors.update(words[:1])
        return
    program, arguments = _program(words[start]), words[start + 1 :]
    inner = shell.child(deeper=1)
    for assignment in filter(None, map(_ASSIGNMENT.fullmatch, words[:start])):
        inner.export(*assignment.groups())
    for option, value in pairwise(words[:start]):  # env's
        if option == "-C":
            inner.enter(value)
        elif option == "-u":
            inner.export(value, "")
    if program == "git":
        yield from _git_call(arguments, inner)
    elif program == "eval":
        yield from _in_script(" ".join(arguments), inner)
    elif program in _SHELLS and (script := _shell_script(arguments, stdin)):
        yield from _in_script(script, inner)
    elif program in _WINDOWS_SHELLS:
        script = re.sub(r"(?is)^(.*? )??(-c|-command|//?c) ", "", " ".join(arguments))
        yield from _in_script(as_posix(script), inner)
    elif program == "jj":  # any of its commands may commit and move a branch, and it runs no hooks
        yield from _git_call(["update-ref"], inner)
        if ("git", "push") in pairwise(arguments) and not {"--dry-run", "--help"} & {*arguments}:
            yield from _git_call(["push", "--no-verify"], inner)
    elif program in ("cd", "pushd"):
        paths = (word for word in arguments if not word.startswith("-"))
        shell.enter(next(paths, "."))
    elif program not in _READERS:
        shell.editors.add(program)


def _shell_script(arguments: list[str], stdin: str) -> str:
    for option, value in pairwise(arguments):
        if re.fullmatch(r"-[a-z]*c[a-z]*", option):
            return value
    return "" if arguments and not arguments[0].startswith("-") else stdin


def _program_index(words: list[str]) -> int | None:
    """Past assignments, and past a wrapper with whatever options it takes."""
    first = next((i for i, word in enumerate(words) if not _ASSIGNMENT.fullmatch(word)), None)
    if first is None or _program(words[first]) not in _WRAPPERS:
        return first
    for index in range(first + 1, len(words)):
        program = _program(words[index])
        if program in ("git", "eval", "cd", "jj", *_SHELLS, *_WINDOWS_SHELLS):
            return index
        is_option = words[index].startswith("-") or words[index - 1].startswith("-")
        if not (is_option or program in _WRAPPERS or re.search(r"^\d|=", words[index])):
            break
    return None


def _git_call(arguments: list[str], shell: _Shell) -> Iterator[GitCall]:
    settings: list[str] = []
    words = iter(arguments)
    for word in words:
        if word in ("--help", "-h", "--version"):
            return
        if not word.startswith("-"):
            shell.enter(shell.variables.get("GIT_DIR", "."))
            command = [word, *words]
            yield GitCall(
                shell.folder, shell.environment, tuple(settings), command, bool(shell.editors)
            )
            return
        option, equals, value = word.partition("=")
        if option in _GIT_VALUE_OPTIONS and not equals:
            value = next(words, "")
        if option == "-C":
            shell.enter(value)
        elif option == "--git-dir":
            shell.variables["GIT_DIR"] = value
        elif option == "-c":
            settings.append(value)


def _parts(command: Node) -> list[Node]:
    """The grammar files the words that follow a redirection under it."""
    parts = [child for child in command.named_children if not child.type.endswith("redirect")]
    for redirect in _redirects(command):
        parts += redirect.children_by_field_name("destination")[1:]
    return parts


def _redirects(command: Node) -> list[Node]:
    """The grammar hangs those of a list's last command on the whole list."""
    found = list(command.named_children)
    node = command
    while node.parent and node.parent.type in ("list", "pipeline") and not node.next_sibling:
        node = node.parent
    if node.parent and node.parent.type == "redirected_statement":
        found += node.parent.named_children
    return [child for child in found if child.type.endswith("redirect")]


def _input(command: Node, shell: _Shell) -> str:
    """The here-document or here-string that the command reads."""
    for redirect in _redirects(command):
        for part in redirect.named_children:
            if part.type == "heredoc_body":
                return _text(part)
            if redirect.type == "herestring_redirect":
                return _word(part, shell)
    return ""


def _word(node: Node, shell: _Shell) -> str:
    """Unquoted, with the variables that are known filled in."""
    text = _text(node).replace("\\\n", "")
    try:
        word = " ".join(shlex.split(text)) if len(text) <= _MAX_WORD_CHARACTERS else text
    except ValueError:
        return text
    if node.type == "raw_string":
        return word
    known = ChainMap(shell.variables, {"PWD": shell.folder}, os.environ)
    word = _VARIABLE.sub(lambda match: known.get(match[1] or match[2], match[0]), word)
    return os.path.expanduser(word) if text.startswith("~") else word


def _program(word: str) -> str:
    return os.path.basename(word).lower().removesuffix(".exe")


def _text(node: Node) -> str:
    return (node.text or b"").decode(errors="replace")
