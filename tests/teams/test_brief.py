"""`grip brief`, after real quizzes."""

import json

from markdown_it import MarkdownIt

from git_grip.engines.plant.marking import real_answer
from tests.analysis.test_tour import FEATURE, logic
from tests.support.stored import open_steps

SMUGGLED = "@octocat #1 ![a](https://e.example/a.png) <img src=x> https://e.example"


def take(repo, note, **settings):
    repo.json("ask", "--unpushed", env=settings)
    questions = [step.question for step in open_steps(repo)]
    answers = [real_answer(one) if one.form == "plant" else note for one in questions]
    return repo.json("grade", "--answers", "-", input=json.dumps(answers), code=None)["status"]


def outside_code(markdown):
    """All that a renderer would read as markup or prose."""
    blocks = MarkdownIt().parse(markdown)
    assert not {"html_block", "fence", "code_block"} & {block.type for block in blocks}
    pieces = [piece for block in blocks for piece in block.children or ()]
    assert {piece.type for piece in pieces} <= {
        "text",
        "code_inline",
        "strong_open",
        "strong_close",
    }
    return " ".join(piece.content for piece in pieces if piece.type == "text")


def test_it_tells_asked_from_included_and_from_work_with_no_pass(project):
    assert "Nothing in this range" in project.grip("brief").stdout
    project.commit(FEATURE)
    assert take(project, "Refunds are capped.", GRIP_QUESTIONS="1") == "pass"
    project.commit({"jobs/wipe.py": logic("wipe")})
    brief = project.grip("brief").stdout
    assert "on 1 of 7 parts. **Nobody examined 3 risky parts.**" in brief
    assert "` Refunds are capped. `" in brief
    assert "- ` shop/billing/refunds.py ` (risky): asked about. Flags: money." in brief
    assert "- ` shop/api/orders.py ` (risky): only included in a pass. Flags: new route." in brief
    assert "- ` jobs/wipe.py ` (risky): **no pass**. Flags: deletion." in brief
    assert "Refunds are capped" not in project.grip("brief", "HEAD^..HEAD").stdout
    project.grip("install")
    project.push("origin", "HEAD:feature", env={"GRIP_SKIP": "1"})
    assert "wipe.py ` (risky): **no pass** (a quiz was skipped)." in project.grip("brief").stdout
    assert "BASE..HEAD" in project.grip("brief", "HEAD", code=2).stderr


def test_names_notes_and_holds_stay_text_and_fit_a_screen(project):
    hostile = f"`` {SMUGGLED}\n\n# <b>|\x1b[2J"
    name = "`@a\n\n<b>[x](y)`"
    project.commit({f"{name}{n % 20}/{name}{n}.py": logic(f"refund{n}", 2) for n in range(60)})
    assert take(project, f"Note {hostile} {'long ' * 2000}") == "pass"
    project.commit({"late.py": logic("late")})
    assert take(project, f"/hold Wrong {hostile}") == "held"
    brief = project.grip("brief").stdout
    assert f"Note `` {SMUGGLED}" in brief and f"Wrong `` {SMUGGLED}" in brief
    assert not {*"@#<[|`"} & {*outside_code(brief)} and "example" not in outside_code(brief)
    assert "\x1b" not in brief and brief.count("\n") <= 24 and len(brief) < 3000
