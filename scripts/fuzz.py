"""Fuzz one of grip's parsers, guided by coverage: python scripts/fuzz.py PARSER [libFuzzer flags]

It stops after a minute, or at the first fault, whose input it saves as crash-* or timeout-*.
"""

import contextlib
import json
import shlex
import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["git_grip"]):
    from git_grip.agents.intents import Outlook
    from git_grip.agents.shell import git_calls
    from git_grip.engines.base import Question
    from git_grip.engines.plant import marking
    from git_grip.errors import GripError
    from git_grip.git.patch import parse_patch
    from git_grip.masking import mask
    from git_grip.quiz.attempt.relay import parse_answers
    from git_grip.teams import receipt
    from git_grip.teams.ledger import JudgedReceipt
    from git_grip.teams.summary import Verification

ROOT = Path(__file__).parents[1]
FLAGS = ("-max_total_time=60", "-timeout=5", "-max_len=1000", "-len_control=0")


ROWS = ("def f(n):", "    if n > 3:", "        return g(n)")
KEY = {"row": 2, "planted": ROWS[1:2], "real": ["    if n >= 3:"], "line": 2, "places": []}
QUESTION = Question(
    text="",
    kind="value",
    focus="",
    file="a.py",
    lines=(1, 3),
    code=(),
    rows=ROWS,
    key=KEY | {"options": ["if n >= 3:", "if n < 3:", "if n == 3:"]},
)


def text_of(data: bytes) -> str:
    return data.decode(errors="replace")


def diff(data: bytes) -> None:
    for hunks in parse_patch(data).values():
        for hunk in hunks or ():
            assert all(line.sign.encode() + line.raw in data for line in hunk.lines)


def mend(data: bytes) -> None:
    grade = marking.mark(QUESTION, text_of(data))
    assert not grade.hint or (grade.credit == 0 and ">= 3" not in grade.hint)


def answers_json(data: bytes) -> None:
    with contextlib.suppress(GripError):
        answers = parse_answers(text_of(data), "answers")
        assert len(answers) <= 5 and all(isinstance(answer, str) for answer in answers)


def receipts(data: bytes) -> None:
    found, _ = receipt.parse([data])
    summary = Verification(
        "a..b", "a..b", [], [JudgedReceipt(one.receipt, "") for one in found], False
    )
    json.dumps(summary.as_json())
    summary.as_markdown().encode()
    assert "\x1b" not in summary.as_text()
    sorted(one.receipt.at for one in found)


def shell(data: bytes) -> None:
    for call in git_calls(text_of(data), "."):
        Outlook().after(call)
    calls = git_calls(f"git commit -m {shlex.quote(text_of(data))} && git push", ".")
    assert [call.words[0] for call in calls] == ["commit", "push"]


def masking(data: bytes) -> None:
    masked = mask(text_of(data))
    assert masked.count("\n") == data.count(b"\n") and mask(masked) == masked


SEEDS = {
    diff: [
        "diff --git a/f b/f\nindex 1..2 100644\n@@ -1,2 +1,2 @@ f\n a\n-b\n\\ No newline\n+c\n"
        "diff --git a/g b/g\nindex 0..3\nBinary files a/g and b/g differ\n"
    ],
    mend: [marking.real_answer(QUESTION), "line 1+ `x = 1`  # y", "3-"],
    answers_json: ['["4, 3", "a\\u00e9\n"]', '{"Answers": ["a", 1e9, null]}'],
    receipts: [(ROOT / "tests/teams/receipts-v1.jsonl").read_text()],
    shell: [
        "cd ~/a && A=1 env -u B git -C x -c a=b push -fu origin +a:b 2>&1 | tail >f &",
        "export G=git; (unset A; $G commit -am \"$(cat <<'E'\nx\nE\n)\"); sh -c 'eval git pull .'",
    ],
    masking: [
        'password = "a b c d"\nENV API_TOKEN abcd\ncurl -u a:bcd x://u:p@q@h <secret>abc</secret>',
        "getenv('API_KEY', 'abcdef')\ntoken: a1b2c3d4e5 Bearer abcdefghijklmnop1",
    ],
}


def main() -> None:
    parsers = {parser.__name__: parser for parser in SEEDS}
    if len(sys.argv) < 2 or sys.argv[1] not in parsers:
        sys.exit(f"{__doc__}\nPARSER is one of {', '.join(parsers)}.")
    parser = parsers[sys.argv[1]]
    corpus = tempfile.mkdtemp(prefix="grip-fuzz-")
    for number, seed in enumerate(SEEDS[parser]):
        Path(corpus, str(number)).write_text(seed)
    atheris.Setup([sys.argv[0], corpus, *FLAGS, *sys.argv[2:]], parser)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
