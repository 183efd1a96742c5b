"""The languages whose names grip does not follow across files: edits to real files, and commits.

Comments and the places for planted changes are found with Pygments, not with grip's grammars.
"""

import json
import posixpath
import re
import tempfile
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from random import Random

from pygments.lexers import get_lexer_by_name
from pygments.token import Comment, Name, Number, String

from git_grip.analysis.languages import language_of
from git_grip.analysis.paths import kind_of
from git_grip.config.settings import Config
from git_grip.diff import Diff
from git_grip.engines.builtin.engine import BuiltinEngine
from git_grip.git.listing import list_files
from git_grip.git.repository import Repository
from git_grip.git.sources import GitSources
from git_grip.quiz.gate.material import build
from git_grip.quiz.gate.reading import read_listed
from measurements.triviality import formatters
from measurements.triviality.history import UNREAD
from measurements.triviality.scratch import Scratch
from measurements.triviality.trials import SIZES, Trial

_LOG = "log -3000 --no-merges --min-parents=1 --no-renames --name-only --format=%x00%H"
_COMMITS = 20
_LEXERS = {"vue": "html", "svelte": "html", "hcl": "terraform", "notebook": "python"}
_LEXERS["html with Django"] = "html+django"
# For each edit: the kind of token, what to find in it, and what to put there.
_REWORDING = (Comment, r" ([A-Za-z]+) ([a-z]+)\b", r" \1 also \2")
_PLANTS = {
    "number": (Number, r"\d+", r"1\g<0>"),
    "name": (Name, r"[A-Za-z]{4,}", r"\g<0>z"),
    "word in a string": (String, r"[a-z]{3,}", r"\g<0>z"),
    "space in a string": (String, r"(?<=[a-z]{2})(?=[a-z]{2})", " "),
}


def trials(repo: Repository, tip: str, language: str, count: int, seed: int) -> Iterator[Trial]:
    sources, random = GitSources(repo), Random(f"{seed} {language}")
    paths = [path for path in sources.paths(tip) if _is_in(language, path)]
    random.shuffle(paths)
    read = ((path, repo.run("cat-file", "blob", f"{tip}:{path}")) for path in paths)
    with tempfile.TemporaryDirectory() as folder:
        scratch = Scratch(Path(folder))
        for path, source in islice((each for each in read if len(each[1]) in SIZES), count):
            name, text = posixpath.basename(path), source.decode("utf-8-sig")
            for edit, plant, before, after in _edits(language, name, text, random):
                asked = bool(scratch.plan({name: before}, {name: after}).questions)
                yield Trial(language, edit, plant, asked, path, before, after)


def planted_commits(repo: Repository, tip: str, language: str) -> dict[str, object]:
    """The latest commits in which source of the language is quizzed, each cut to that source."""
    planted = {}
    log = repo.run(*_LOG.split(), tip)
    for commit, *paths in (entry.splitlines() for entry in log.decode().split("\0")[1:]):
        own = {path for path in paths if _is_in(language, path) and kind_of(path) != "test"}
        listed = [f for f in list_files(repo, f"{commit}^", commit) if f.path in own] if own else []
        material = build(repo, Diff("", read_listed(repo, listed, Config()), (commit,)), Config())
        if material.plan.questions:
            questions = BuiltinEngine().write(material, 0, set()).questions
            planted[commit] = any(question.form == "plant" for question in questions)
        if len(planted) == _COMMITS:
            break
    return {"commits": len(planted), "no_plant": [c for c in planted if not planted[c]]}


def _is_in(language: str, path: str) -> bool:
    found = language_of(path)
    return bool(found) and found.name == language.split()[0] and kind_of(path) not in UNREAD


def _edits(language: str, name: str, text: str, random: Random) -> Iterator[tuple[str, ...]]:
    """Each edit and plant, with the text before and after. The plants hide in the reformat."""
    command = random.choice(formatters.COMMANDS[language])
    rewrites_code = "ktlint-disable" in text  # ktlint turns that comment into an annotation
    before, after = (not rewrites_code and formatters.reformat(command, name, text)) or (text, text)
    if before != after:
        yield "format", "", before, after
    edited = _edited_cell if language == "notebook" else _edited
    lexer = _LEXERS.get(language, language)
    if reworded := edited(lexer, text, _REWORDING, random):
        yield "comment", "", text, reworded
    for plant, change in _PLANTS.items():
        if planted := edited(lexer, after, change, random):
            yield "format", plant, before, planted


def _edited(lexer: str, text: str, change: tuple[object, str, str], random: Random) -> str | None:
    """The text with one replacement in one token of the kind, if it has any."""
    kind, pattern, replacement = change
    places = [
        (start + match.start(), start + match.end(), match.expand(replacement))
        for start, found, value in get_lexer_by_name(lexer).get_tokens_unprocessed(text)
        if (Comment if found is String.Doc else found) in kind and found is not Comment.Preproc
        if not (lexer == "python" and _is_docstring(text, start))
        if text.startswith(value, start) and (match := re.search(pattern, value))
    ]
    if not places:
        return None
    start, end, new = random.choice(places)
    return text[:start] + new + text[end:]


def _is_docstring(text: str, position: int) -> bool:
    """One in plain quotes, which Pygments takes for any other string."""
    start = text.rfind("\n", 0, position) + 1
    return re.match(r' *"[^"\n]*" *(\n|$)', text[start:]) is not None


def _edited_cell(
    lexer: str, text: str, change: tuple[object, str, str], random: Random
) -> str | None:
    notebook = json.loads(text)
    for cell in random.sample(notebook["cells"], len(notebook["cells"])):
        is_code = cell["cell_type"] == "code"
        if is_code and (source := _edited(lexer, "".join(cell["source"]), change, random)):
            cell["source"] = source.splitlines(keepends=True)
            return json.dumps(notebook, indent=1)
    return None
