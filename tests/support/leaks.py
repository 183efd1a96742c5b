"""Taking files that hold made-up secrets through grip, and looking at everything that comes out."""

import json
import random
import re
import string
from pathlib import Path
from typing import NamedTuple

# A form's `shape` says which kind of character to draw, so that no key-like text is committed.
_DRAWN = {
    "a": string.ascii_lowercase,
    "A": string.ascii_uppercase,
    "9": string.digits,
    "f": "0123456789abcdef",
}


class Form(NamedTuple):
    path: str
    content: str
    secret: str
    blind: bool  # written by a model that had not seen the masking code


def made_up_forms(seed=0):
    draw = random.Random(seed).choice
    forms = []
    for line in Path(__file__).with_name("secret_forms.jsonl").read_text().splitlines():
        form = json.loads(line)
        drawn = re.sub("[aA9f]", lambda kind: draw(_DRAWN[kind[0]]), form.get("shape", ""))
        secret = drawn or form["secret"]
        forms.append(
            Form(form["path"], form["text"].replace("@@", secret), secret, "blind" in form)
        )
    return forms


def leaks(sandbox, forms):
    """Each form's path, with each place that its secret reached."""
    origin = sandbox.init("origin.git", "--bare")
    repo = sandbox.clone(origin.path, "work")
    repo.commit({"README": "Start\n"})
    repo.publish()
    repo.grip("install")
    repo.commit({form.path: form.content for form in forms})
    scope = ("--unpushed", "--force")
    seen = {"the prompt": repo.grip("ask", *scope, "--show-prompt").stdout}
    seen["plan"] = repo.grip("plan", "--unpushed", "--json").stdout
    for provider in ("builtin", "fake"):
        asked = repo.grip("ask", *scope, "--provider", provider).stdout
        seen[f"ask ({provider})"] = asked
        if questions := json.loads(asked).get("questions"):
            answer = "" if provider == "builtin" else "because it is long enough"
            answers = json.dumps([answer] * len(questions))
            graded = repo.grip("grade", "--answers", "-", input=answers, code=None)
            seen[f"grade ({provider})"] = graded.stdout
        if provider == "builtin":
            repo.grip("forget")
    repo.push(env={"GRIP_SKIP": "1", "GRIP_RECEIPTS": "1"})
    seen["a receipt"] = origin.git("log", "-p", "--glob=refs/notes/*", "--not", "--branches")
    stored = (path.read_bytes() for path in repo.state.rglob("*") if path.is_file())
    seen["the history or the database"] = b"".join(stored).decode(errors="replace")
    return [
        (form.path, place) for form in forms for place, text in seen.items() if form.secret in text
    ]
