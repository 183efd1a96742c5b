"""A model behind the real command line and the real hook."""

import json
import sys
from pathlib import Path
from threading import Event

import pytest

from tests.engines.model.examiner import HIDDEN, draft, drafts, examine, lesson, marking
from tests.engines.model.samples import AFTER, BEFORE, MEND, RIGHT
from tests.providers.doubles import KEY, Double
from tests.providers.vendors import Failed, Said
from tests.support.sandbox import TIMEOUT

HARNESS = str(Path(__file__).parents[3] / "evals" / "run.py")
ANSWERS = json.dumps([MEND, RIGHT])


def use(double, sandbox):
    settings = {"GRIP_PROVIDER": double.provider, "GRIP_COMMAND": "my-model"}
    sandbox.env |= double.install(sandbox.bin) | settings


@pytest.fixture
def repo(sandbox, project, server):
    """With one unpushed commit that earns a plant and a question from `server`."""
    use(server, sandbox)
    project.commit({"retry.py": BEFORE})
    project.publish()
    project.commit({"retry.py": AFTER})
    project.grip("install")
    return project


def grade(repo, answers=ANSWERS, **options):
    return repo.grip("grade", "--answers", "-", input=answers, **options)


def stored(repo):
    return b"".join(path.read_bytes() for path in repo.state.rglob("*") if path.is_file())


@pytest.mark.parametrize("name", ["openai", "codex", "gemini", "command"])
def test_a_provider_asks_and_grades(name, repo, sandbox):
    with Double(name, examine) as double:
        use(double, sandbox)
        sandbox.env["GRIP_MODEL"] = "test"
        assert HIDDEN not in repo.grip("ask", "--unpushed").stdout
        assert json.loads(grade(repo).stdout)["score"] == 100
    [entry] = repo.history()
    assert (entry["provider"], entry["model"]) == (name, "test")
    assert [call["kind"] for call in entry["calls"]] == ["questions", "grade"]
    assert KEY.encode() not in stored(repo)


def test_an_answer_is_graded_while_the_next_is_typed(repo, server):
    graded = Event()

    def model(prompt):
        if RIGHT in prompt:
            graded.set()
        return examine(prompt)

    server.model = model
    push = repo.spawn("git", "push", env={"GRIP_QUESTIONS": "4"}).answer(MEND, RIGHT)
    push.wait_for_prompt()
    assert graded.wait(TIMEOUT)
    push.send("because it counts\r")
    assert push.finish() == 0
    assert len(server.requests) == 3
    assert "$0.00" in repo.grip("status").stdout


def test_prepared_questions_need_no_call_at_the_push(repo, sandbox, server):
    sandbox.env["GRIP_PREPARE"] = "true"
    repo.grip("prepare")
    assert len(server.requests) == 1
    push = repo.spawn("git", "push")
    push.wait_for_prompt()
    assert len(server.requests) == 1
    push.send("/hold not today\r")
    assert push.finish() == 1
    assert len(server.requests) == 1


def test_a_flagged_question_is_replaced_with_no_call(repo, server):
    push = repo.spawn("git", "push").answer(MEND, "/flag unfair", RIGHT)
    assert push.finish() == 0
    assert "matter 2" in push.shown
    assert len(server.requests) == 2


@pytest.mark.parametrize("answers", [[MEND, "no idea"], ["?", RIGHT]])
def test_a_pass_needs_both_kinds_whatever_the_pass_mark(answers, repo, sandbox):
    sandbox.env["GRIP_PASSING_SCORE"] = "50"
    repo.grip("ask", "--unpushed")
    assert "needs both" in grade(repo, json.dumps(answers), code=1).stdout


def test_asking_costs_no_points_and_is_followed_by_a_fresh_question(repo):
    push = repo.spawn("git", "push").answer(MEND, "/ask what is limit?", RIGHT)
    assert push.finish() == 0
    assert push.shown.index("It counts the tries.") < push.shown.index("And after that?")
    assert repo.history()[0]["score"] == 100


def test_asking_gives_no_open_plant_away(repo, server):
    real = "net.send(url, timeout=limit)"
    repo.commit({"retry.py": AFTER.replace("net.send(url)", real)})
    plants = [
        {"file": "retry.py", "line": 6, "text": "if attempt > limit:"},
        {"file": "retry.py", "line": 8, "text": "net.send(url)"},
    ]
    server.script = [drafts(draft(), plants=plants), lesson(f"It ends in {real}.")]
    push = repo.spawn("git", "push").answer("/ask what happens?", "/hold enough")
    assert push.finish() == 1
    assert "timeout" not in server.requests[1].prompt
    assert "It ends in [withheld]." in push.shown


def test_an_answer_that_doubts_the_change_is_offered_a_hold(repo, origin, server):
    doubt = "I should not ship this"
    server.script = [drafts(draft(), dangers=["It never waits."]), marking("met", doubt, doubt)]
    push = repo.spawn("git", "push").answer(MEND, f"It drops a try. {doubt}.", "")
    assert push.finish() == 1
    assert "It never waits." in push.shown
    assert doubt in repo.grip("status").stdout
    assert origin.git("rev-parse", "main") != repo.git("rev-parse", "main")


def test_the_builtin_quiz_stands_in_unless_told_not_to(repo, server):
    server.model = lambda prompt: Said("", "refused")
    done = repo.grip("ask", "--unpushed")
    assert "refusal" in done.stderr
    assert "fallback" in done.stderr
    assert json.loads(done.stdout)["questions"]
    repo.grip("ask", "--unpushed", env={"GRIP_FALLBACK": "false"}, code=2)


def test_answers_outlive_a_grader_that_fails(repo, server):
    repo.grip("ask", "--unpushed")
    server.script = [Failed("expired")]
    assert repo.spawn("git", "push").answer(MEND, RIGHT).finish() == 1
    assert repo.history() == []
    assert repo.spawn("git", "push").finish() == 0
    assert repo.history()[0]["score"] == 100


def test_fail_open_lets_the_push_through_ungraded(repo, server):
    repo.grip("ask", "--unpushed")
    server.script = [Failed("expired")] * 2
    push = repo.spawn("git", "push", env={"GRIP_FAIL_OPEN": "true"}).answer(MEND, RIGHT)
    assert push.finish() == 0
    assert "ungraded" in push.shown
    assert repo.history() == []


def test_an_appeal_can_turn_a_fail_into_a_pass_once(repo, server):
    repo.grip("ask", "--unpushed")
    grade(repo, json.dumps([MEND, "one try fewer"]), code=1)
    server.script = [marking("met", "one try fewer")]
    repo.grip("appeal", "2", "That is the effect.")
    repo.grip("appeal", "2", "Again.", code=2)
    repo.grip("check", "--unpushed")
    assert repo.history()[-1]["calls"][-1]["kind"] == "appeal"


def test_show_prompt_sends_nothing_and_shows_what_is_then_sent(repo, sandbox, server):
    sandbox.env["GRIP_MAX_DIFF_BYTES"] = "150"
    shown = repo.grip("ask", "--unpushed", "--show-prompt").stdout
    assert server.requests == []
    repo.grip("ask", "--unpushed")
    assert shown.rstrip().endswith(server.requests[0].body["messages"][0]["content"])


def test_a_repositorys_endpoint_gets_nothing_until_it_is_trusted(repo, server):
    with Double("anthropic", examine) as theirs:
        repo.write({".grip.toml": f'base_url = "{theirs.url}"\n'})
        assert "grip trust" in repo.grip("ask", "--unpushed").stderr
        repo.grip("doctor", code=1)
        assert theirs.requests == server.requests == []
        repo.grip("trust")
        repo.grip("ask", "--unpushed")
        assert (len(theirs.requests), server.requests) == (1, [])


def test_a_quiz_is_not_graded_at_the_default_endpoint_once_its_own_is_gone(repo, server):
    with Double("anthropic", examine) as private:
        repo.grip("ask", "--unpushed", env={"GRIP_BASE_URL": private.url})
        grade(repo, code=None)
    assert server.requests == []


def test_doctor_tries_the_model_with_no_code(repo, server):
    server.script = [Said('{"word": "ready"}'), Failed("expired")]
    assert "replied in" in repo.grip("doctor").stdout
    assert "expired" in repo.grip("doctor", code=1).stdout
    assert "limit" not in server.requests[0].prompt


@pytest.mark.parametrize(
    ("flags", "missing"),
    [
        (["--provider", "anthropic"], "ANTHROPIC_API_KEY"),
        (["--provider", "claude-code"], "not on PATH"),
        (["--provider", "ollama", "--model", "qwen3:14b"], "cannot reach"),
    ],
)
def test_the_harness_writes_a_snapshot_or_says_what_is_missing(flags, missing, project, sandbox):
    out = sandbox.root / "snapshot.json"
    command = [sys.executable, HARNESS, *flags, "--repeats", "3", "--cases", "py-page-count"]
    [line] = project.run(*command, "--out", out, code=2).stderr.splitlines()
    assert missing in line
    with Double(flags[1], examine) as double:
        project.run(*command, "--out", out, env=double.install(sandbox.bin), code=0)
    [case] = json.loads(out.read_text())["cases"]
    assert case["arms"]["blank"]["scores"] == [0, 0, 0]
    assert len(double.requests) == 1 + 2 * 3  # the plant is marked with no call
