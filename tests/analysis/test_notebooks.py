"""A notebook is its cells' source. Its outputs are no change, and go nowhere."""

import json

import pytest

from git_grip.git.notebooks import cells_of
from tests.engines.model.examiner import examine
from tests.providers.doubles import Double

OUTPUT = "patient_4711"
KEEP = "def keep(scores):\n    kept = scores[scores > 0.5]\n    return kept\n"


def notebook(*sources, run=1, rows=1, language="python"):
    printed = [f"{OUTPUT} keep({run}, {row})\n" for row in range(rows)]
    outputs = [{"output_type": "stream", "name": "stdout", "text": printed}]
    cells = [
        {"cell_type": "markdown", "source": source[3:]}
        if source.startswith("md:")
        else {
            "cell_type": "code",
            "execution_count": run,
            "id": f"cell-{run}",
            "outputs": outputs,
            "source": source.splitlines(keepends=True),
        }
        for source in sources
    ]
    metadata = {"kernelspec": {"language": language}, "language_info": {"version": f"3.{run}"}}
    return json.dumps({"cells": cells, "metadata": metadata, "nbformat": 4}, indent=1)


def plan(scratch, before, after):
    return scratch.plan({"a.ipynb": before}, {"a.ipynb": after})


def test_running_it_again_is_no_change_however_large_the_outputs(scratch):
    (change,) = plan(scratch, notebook(KEEP), notebook(KEEP, run=2, rows=100_000)).changes
    assert (change.kind, change.quizzed, change.file.hunks) == ("metadata", False, ())


@pytest.mark.parametrize(
    ("before", "after", "is_asked"),
    [
        ("%matplotlib inline\nf(a,b)", "%matplotlib inline\nf(a, b)  # both", False),
        ("%%sql\nselect a from b", "%%sql\nSELECT a\nFROM b -- all", False),
        ("md:# Teh ```plot```", "md:# The ```plot```", False),
        ("if a:\n    b()\n    c()", "if a:\n    b()\nc()", True),
        ("!rm a", "!rm -r a", True),
        ("a = !ls #b", "a = !ls #c", True),
        ("%%writefile a.txt\n# b", "%%writefile a.txt\n# c", True),
        ("md:f()", "f()", True),
        ("a = '''\n```\n# b\n'''", "a = '''\n```\n# c\n'''", True),
    ],
)
def test_a_cell_is_read_in_its_own_language(scratch, before, after, is_asked):
    assert bool(plan(scratch, notebook(before), notebook(after)).targets) == is_asked


def test_a_kernel_with_no_grammar_is_compared_as_text(scratch):
    sides = (notebook(source, language="R") for source in ("a <- 1", "a < -1"))
    assert plan(scratch, *sides).targets


@pytest.mark.parametrize("broken", ["<<<<<<< HEAD\n" + notebook(KEEP), '{"worksheets": []}'])
def test_a_notebook_that_cannot_be_read_is_a_change_with_no_lines(scratch, broken):
    (change,) = plan(scratch, notebook(KEEP), broken).changes
    assert (change.quizzed, change.file.content, change.file.hunks) == (True, "unread", ())


def test_a_byte_order_mark_and_line_ends_make_no_difference():
    plain = notebook(KEEP)
    windows = "\ufeff" + notebook(KEEP.replace("\n", "\r\n")).replace("\n", "\r\n")
    assert cells_of(windows.encode()) == cells_of(plain.encode())


def test_a_search_finds_cells_and_not_outputs(scratch):
    diff, sources = scratch.diff({"a.ipynb": notebook(KEEP)}, {"a.ipynb": notebook(KEEP, run=2)})
    hits = sources.search(diff.files[0].new_revision, ["keep"])
    assert [(hit.line, hit.text) for hit in hits] == [(2, "def keep(scores):")]


def test_the_model_gets_the_changed_cell_and_no_output(project, sandbox):
    secret = 'db_password = "Zq8vLk2Rw9XnT4bYc7"'
    project.commit({"a.ipynb": notebook("load()", KEEP, rows=400)})
    project.publish()
    turned = f"{KEEP.replace('>', '<')}{secret}"
    project.commit({"a.ipynb": notebook("load()", turned, run=2, rows=400)})
    prompts = []
    with Double("openai", lambda prompt: prompts.append(prompt) or examine(prompt)) as double:
        sandbox.env |= double.install(sandbox.bin)
        sandbox.env |= {"GRIP_PROVIDER": "openai", "GRIP_MODEL": "test"}
        asked = project.grip("ask", "--unpushed").stdout
    stored = b"".join(path.read_bytes() for path in project.state.rglob("*") if path.is_file())
    assert "scores < 0.5" in str(prompts)
    for text in (str(prompts), asked, stored.decode(errors="replace")):
        assert OUTPUT not in text
        assert "Zq8vLk2Rw9XnT4bYc7" not in text
