import random
from pathlib import Path

import pytest
from tree_sitter import Parser

from git_grip.analysis import document, syntax
from git_grip.analysis.languages import LANGUAGES, language_of

ROOT = Path(__file__).parents[2]
SAMPLES = {
    language.name: path
    for path in sorted(ROOT.glob("evals/cases/*/after/**/*.*"))
    if path.is_file() and (language := language_of(path.name))
}


def outline(node):
    return node.type, node.byte_range, tuple(node.end_point), [*map(outline, node.children)]


@pytest.mark.parametrize("name", sorted(SAMPLES))
def test_a_tree_built_from_an_earlier_one_is_that_of_a_fresh_parse(name):
    language, old = language_of(SAMPLES[name].name), SAMPLES[name].read_bytes()
    lines, rng = old.splitlines(keepends=True), random.Random(name)
    for _ in range(25):
        start = rng.choice([0, len(lines), rng.randrange(len(lines))])
        inserted = rng.choices(lines, k=rng.randrange(3))
        new = b"".join([*lines[:start], *inserted, *lines[start + rng.randrange(3) :]])
        before = outline(syntax.parse(language, old).root_node)
        tree = syntax.parse(language, new, earlier=old)
        fresh = Parser(syntax.grammar(language)).parse(new)
        assert outline(tree.root_node) == outline(fresh.root_node)
        assert outline(syntax.parse(language, old).root_node) == before


@pytest.mark.parametrize("language", LANGUAGES, ids=lambda language: language.name)
def test_every_part_of_a_query_file_compiles_by_itself(language):
    empty = document.read_document(f"a.{language.endings[0]}", b"")
    parts = [empty.names_with(prefix) for prefix in ("import.", "listed", "template")]
    assert not any(part["comment"] for part in (empty.form, empty.names, *parts))
