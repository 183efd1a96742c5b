"""How long a person waits in a real `git push`, with a model that takes three seconds a call.

python -m measurements.model_waiting
"""

import json
import os
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from tests.engines.model.examiner import examine
from tests.engines.model.samples import AFTER, BEFORE, RIGHT
from tests.providers.doubles import Double
from tests.support.sandbox import Sandbox

SNAPSHOT = Path(__file__).parent.parent / "evals" / "snapshots" / "model-waiting.json"
CALL_SECONDS = 3
TYPING_SECONDS = 1
QUESTIONS = 3
RUNS = 5


def slow_model(prompt):
    time.sleep(CALL_SECONDS)
    return examine(prompt)


def one_push(prepared):
    with TemporaryDirectory() as folder, Double("anthropic", slow_model) as server:
        sandbox = Sandbox(Path(folder))
        sandbox.env |= server.install(sandbox.bin) | {
            "GRIP_PROVIDER": "anthropic",
            "GRIP_PREPARE": str(prepared),
            "GRIP_QUESTIONS": str(QUESTIONS),
        }
        repo = sandbox.clone(sandbox.init("origin.git", "--bare").path, "work")
        repo.commit({"retry.py": BEFORE})
        repo.publish()
        repo.grip("install")
        repo.commit({"retry.py": AFTER})
        if prepared:
            time.sleep(2 * CALL_SECONDS)

        started = time.monotonic()
        push = repo.spawn("git", "push")
        push.expect_exact("What of matter 1")
        first_question = time.monotonic() - started
        for _ in range(QUESTIONS):
            push.wait_for_prompt()
            time.sleep(TYPING_SECONDS)
            push.send(f"{RIGHT}\r")
        started = time.monotonic()
        push.expect_exact("Passed")
        after_last_answer = time.monotonic() - started
        push.finish()
        return first_question, after_last_answer


def measure(prepared):
    first, last = zip(*(one_push(prepared) for _ in range(RUNS)), strict=True)
    return {
        "prepared": prepared,
        "first_question": {"median": round(median(first), 2), "most": round(max(first), 2)},
        "after_last_answer": {"median": round(median(last), 2), "most": round(max(last), 2)},
    }


if __name__ == "__main__":
    figures = {
        "call_seconds": CALL_SECONDS,
        "runs": RUNS,
        "pushes": [measure(True), measure(False)],
    }
    figures |= {"cores": os.cpu_count(), "load_average": round(os.getloadavg()[0], 1)}
    SNAPSHOT.write_text(json.dumps(figures, indent=1) + "\n")
    print(figures)
