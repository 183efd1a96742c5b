"""Taking files that hold made-up secrets through grip, and looking at everything that comes out."""

import json


def leaks(sandbox, forms):
    """Each form's path, with each place that its secret reached."""
    origin = sandbox.init("origin.git", "--bare")
    repo = sandbox.clone(origin.path, "work")
    repo.commit({"README": "Start\n"})
    repo.publish()
    repo.grip("install")
    repo.commit({form["path"]: form["content"] for form in forms})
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
        (form["path"], place)
        for form in forms
        for place, text in seen.items()
        if any(spelling in text for spelling in _spellings(form["secret"]))
    ]


def _spellings(secret):
    lines = [line.strip() for line in secret.splitlines() if line.strip()]
    return [*lines, *(json.dumps(line)[1:-1] for line in lines)]
