"""Small cases, and an answerer who works through packets."""

import json
import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
TOPICS = ("what", "why", "edge", "risk", "test")
BEFORE = "def fee(days):\n    if days > 3:\n        return days * 35\n    return 0\n"
AFTER = "def fee(days):\n    if days > 7:\n        return days * 45\n    return 10\n"


def notes(text):
    return {topic: f"{text} ({topic})" for topic in TOPICS}


def write_case(folder, name, after=AFTER, **description):
    """A case in grip-hook's layout, unless `description` says otherwise."""
    for side, code in (("before", BEFORE), ("after", after)):
        (folder / name / side).mkdir(parents=True, exist_ok=True)
        (folder / name / side / "fees.py").write_text(code)
    fields = description or {"title": name, "notes": notes("Later, because people complained")}
    (folder / name / "case.json").write_text(json.dumps(fields))


def asks(packet):
    """The text of each item of a packet, by its number."""
    pattern = r"^---- Item \[(\d+)\]\n(.*?)(?=\n\n---- Item |\n\n======== |\n\Z)"
    return dict(re.findall(pattern, packet.read_text(), re.DOTALL | re.MULTILINE))


def reply_to(folder, answer):
    """`answer` is given the packet's instructions and one item."""
    for packet in folder.glob("*.md"):
        task = packet.read_text().partition("Use this file alone")[0]
        lines = (f"[{number}] {answer(task, text)}\n" for number, text in asks(packet).items())
        packet.with_suffix(".reply.txt").write_text("".join(lines))


def mend(text):
    """The right answer to a copy of AFTER, found by comparing the two."""
    rows, real = re.findall(r"^\d+ (.*)", text, re.MULTILINE), AFTER.splitlines()
    at = next(
        (n for n, pair in enumerate(zip(rows, real, strict=False)) if len(set(pair)) > 1), len(rows)
    )
    if len(rows) < len(real):
        return f"{at}+ {' '.join(real[at : at + len(real) - len(rows)])}"
    return f"{at + 1}: {real[at]}" if len(rows) == len(real) else f"{at + 1}-"
