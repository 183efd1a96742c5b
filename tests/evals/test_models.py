import json
import re
import time
from threading import Lock

import pytest

from tests.engines.model.examiner import examine
from tests.evals.harness import asks, reply_to
from tests.providers.doubles import Double
from tests.providers.vendors import INPUT_TOKENS, Failed, Said

MODEL = ("--provider", "openai", "--model", "acme/big:1")


@pytest.fixture
def server(harness):
    with Double("openai", examine) as double:
        harness.environment |= double.install(harness.folder)
        yield double


def test_a_run_is_estimated_counted_and_named_for_its_model(harness, server):
    harness.environment |= {"GRIP_INPUT_PRICE": "1", "GRIP_OUTPUT_PRICE": "0"}
    printed = harness.run(*MODEL, "--cases-dir", harness.cases, "--repeats", "2").stdout
    snapshot = json.loads((harness.folder / "evals/snapshots/openai-acme-big-1.json").read_text())
    calls, usage = len(server.requests), snapshot["summary"]["usage"]
    assert calls / 2 <= int(re.match(r"Estimate: about (\d+) calls", printed)[1]) <= 2 * calls
    assert (usage["calls"], usage["input_tokens"]) == (calls, calls * INPUT_TOKENS)
    assert usage["cost"] == pytest.approx(calls * INPUT_TOKENS / 1e6)
    assert snapshot["summary"]["separation"] == 100
    assert snapshot["summary"]["verdict"]["outcome"] == "unproven"


def test_an_interrupted_run_resumes_without_paying_twice(harness, server):
    def fails_after_three(prompt):
        return examine(prompt) if len(server.requests) <= 3 else Failed("No credit")

    server.model = fails_after_three
    arguments = (*MODEL, "--jobs", "1", "--cases-dir", harness.cases, "--out", "out.json")
    assert "keeps 3 finished results" in harness.run(*arguments, code=2).stderr
    assert not (harness.folder / "out.json").exists()

    server.model = examine
    server.requests.clear()
    usage = harness.snapshot(*arguments)["summary"]["usage"]
    assert len(server.requests) == usage["calls"] - 3
    assert not list(harness.folder.glob("*.partial"))


def test_calls_are_bounded_by_jobs(harness, server):
    lock, under_way, seen = Lock(), [], []

    def slow(prompt):
        with lock:
            under_way.append(prompt)
            seen.append(len(under_way))
        time.sleep(0.02)
        with lock:
            under_way.pop()
        return examine(prompt)

    server.model = slow
    harness.environment["GRIP_QUESTIONS"] = "4"
    harness.snapshot(*MODEL, "--jobs", "2")
    assert max(seen) <= 2


def test_a_model_that_cannot_grade_is_unfit_and_never_scored_as_zero(harness, server):
    server.model = lambda prompt: Said("Hmm.") if "<answer-" in prompt else examine(prompt)
    snapshot = harness.snapshot(*MODEL)
    assert list(snapshot["summary"]["arms"]) == ["blank"]
    assert list(snapshot["errors"]) == ["first", "second"]
    assert snapshot["summary"]["verdict"]["outcome"] == "unfit"


def test_any_provider_can_be_the_live_answerer(harness, server):
    server.model = lambda prompt: Said(json.dumps({"answer": "because"}))
    snapshot = harness.snapshot("--arms", "blind", "--answerer", "openai:acme/big:1")
    assert snapshot["summary"]["arms"]["blind"]["whole"][:2] == [2, 2]
    assert snapshot["label"] == "Live answers by openai acme/big:1."
    assert not any("days * 45" in request.prompt for request in server.requests)


def test_replay_gathers_each_round_and_wants_a_reply_for_each_repeat(harness):
    arguments = ("--provider", "replay", "--repeats", "3", "--repeat-arms", "notes")
    arguments += ("--answers", "answers.json")
    rounds = []
    for name in ("questions", "grades"):
        harness.snapshot(*arguments, "--export", name)
        rounds.append([len(asks(packet)) for packet in (harness.folder / name).glob("*.md")])
        reply_to(harness.folder / name, lambda task, prompt: examine(prompt).text)
        harness.record(name)
    assert rounds == [[2], [2, 2, 2, 2]]  # generic once and notes three times, on both cases
    arms = harness.snapshot(*arguments, "--export", "more")["summary"]["arms"]
    assert "Nothing to export" in harness.printed
    assert (arms["notes"]["whole"][:2], arms["generic"]["whole"][:2]) == ([6, 6], [0, 2])
