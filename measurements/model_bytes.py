"""Bytes sent to a model for one whole quiz, by grip and by grip-hook, on the same real diffs.

    python -m measurements.model_bytes --peer PATH/TO/grip-hook/bin/grip NAME=REPOSITORY...

Both use their `openai` provider against a loopback server, which counts the request bodies. It
fills every hidden text (rubric, summary) with the same sentence, and every answer is the same.
"""

import argparse
import json
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.engines.model.examiner import HIDDEN, examine
from tests.providers.doubles import Double
from tests.providers.vendors import Said

SNAPSHOT = Path(__file__).parent.parent / "evals" / "snapshots" / "model-bytes.json"
RANGES = [(1, 0), (2, 1), (3, 2), (4, 3), (5, 4), (10, 0), (30, 0), (100, 0), (300, 0)]
SENTENCE = "words of about the length that a model would write, " * 4
ANSWER = "It now stops one step sooner, because the limit itself counts as the last allowed try."


def filled(schema, root, index=0):
    """Any value that follows a schema. A number in a list's item is the item's index."""
    if "$ref" in schema:
        return filled(root["$defs"][schema["$ref"].rpartition("/")[2]], root, index)
    if schema["type"] == "object":
        return {name: filled(part, root, index) for name, part in schema["properties"].items()}
    if schema["type"] == "array":
        return [filled(schema["items"], root, at) for at in range(schema.get("minItems", 5))]
    return SENTENCE if schema["type"] == "string" else index


def as_grips_model(server, prompt):
    return Said(examine(prompt).text.replace(HIDDEN, SENTENCE))


def as_peers_model(server, prompt):
    schema = server.requests[-1].body["response_format"]["json_schema"]["schema"]
    return Said(json.dumps(filled(schema, schema)))


def quiz(program, model, clone, span):
    """Take one quiz. None if the program finds nothing to ask."""
    with Double("openai") as server, TemporaryDirectory() as home:
        server.model = lambda prompt: model(server, prompt)
        environment = {
            "HOME": home,
            "PATH": os.defpath,
            "OPENAI_API_KEY": "none",
            "GRIP_PROVIDER": "openai",
            "GRIP_MODEL": "test",
            "GRIP_BASE_URL": f"{server.url}/v1",
        }

        def run(*arguments, stdin=""):
            command = [program, *arguments]
            done = subprocess.run(
                command, input=stdin, cwd=clone, env=environment, capture_output=True, text=True
            )
            if done.returncode > 1:
                sys.exit(f"{command} failed: {done.stderr}")
            return json.loads(done.stdout)

        questions = run("ask", "--range", span).get("questions")
        if not questions:
            return None
        run("grade", "--answers", "-", stdin=json.dumps([ANSWER] * len(questions)))
        sizes = [len(request.content) for request in server.requests]
        return {"questions": len(questions), "calls": len(sizes), "bytes": sum(sizes)}


def git(folder, *arguments):
    return subprocess.run(["git", "-C", folder, *arguments], capture_output=True, check=True).stdout


def measure(name, repository, peer):
    grip = str(Path(sys.executable).with_name("grip"))
    for old, new in RANGES:
        ids = git(repository, "rev-parse", f"HEAD~{old}", f"HEAD~{new}").decode().split()
        span = "..".join(ids)
        row = {"repository": name, "range": span, "patch_bytes": len(git(repository, "diff", span))}
        for tool, program, model in [
            ("grip", grip, as_grips_model),
            ("peer", peer, as_peers_model),
        ]:
            with TemporaryDirectory() as clone:
                git(".", "clone", "--quiet", "--shared", "--no-checkout", repository, clone)
                row[tool] = quiz(program, model, clone, span)
        print(row)
        yield row


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peer", required=True, help="grip-hook 0.5.0's `grip` program")
    parser.add_argument("repositories", nargs="+", metavar="NAME=REPOSITORY")
    options = parser.parse_args()
    named = (argument.split("=", 1) for argument in options.repositories)
    rows = [row for name, path in named for row in measure(name, path, options.peer)]
    SNAPSHOT.write_text(json.dumps({"diffs": rows}, indent=1) + "\n")


if __name__ == "__main__":
    main()
