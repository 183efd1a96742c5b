import re

import pytest

from git_grip.errors import GripError
from git_grip.evals.packets import Item, export_packets, read_replies
from tests.evals.harness import AFTER, asks, mend, reply_to, write_case

LIVE = ("--provider", "builtin", "--arms", "author,reader,blind", "--rate")
LIVE += ("--answers", "answers.json")
MEMORY = "Fees start later and cost more."


def play(task, text):
    """An author who knows the code, a reader who gives up at first, and a blind guesser."""
    if "40 to 90 words" in task:
        return MEMORY
    if "rate them" in task:
        return "YYNY"
    if "cannot see" in task:
        return "1-"
    return mend(text) if "You wrote the change" in task else ""


def test_three_rounds_describe_then_answer_and_rate_then_take_second_plants(harness):
    def play_round(name):
        summary = harness.snapshot(*LIVE, "--export", name)["summary"]
        reply_to(harness.folder / name, play)
        harness.record(name)
        return summary, [path.read_text() for path in (harness.folder / name).glob("*.md")]

    summary, first = play_round("one")
    assert summary["gaps"]["author"] == {"missing": 2}
    assert "not answered (2)" in harness.printed
    [descriptions] = [text for text in first if "40 to 90 words" in text]
    assert "planted" not in descriptions
    [blind] = [text for text in first if "cannot see" in text]
    assert "days" not in blind

    summary, second = play_round("two")
    assert summary["open_turns"] == 2  # the reader's second plants
    for text in first + second:
        assert not re.search("blind|reader", text)
        assert ("Key: " in text) == ("rate them" in text)
        assert (MEMORY in text) == ("rate them" in text or "You wrote the change" in text)

    snapshot = harness.snapshot(*LIVE, "--export", "three")
    assert "Nothing to export" in harness.printed
    assert snapshot["label"] == "By a script."
    arms, measures = snapshot["summary"]["arms"], snapshot["summary"]["measures"]
    assert [arms[arm]["with_plant"][:2] for arm in arms] == [[0, 2], [2, 2], [0, 2]]
    assert list(arms) == ["blind", "author", "reader"]
    rated = [measures[name][:2] for name in ("central", "good", "good_first", "good_later")]
    assert rated == [[2, 2], [0, 2], [0, 2], [0, 0]]

    # Another engine reuses the descriptions, but not that of a change which is no longer the same.
    write_case(harness.cases, "second", AFTER.replace("45", "55"))
    summary = harness.snapshot("--arms", "author", "--answers", "answers.json")["summary"]
    assert summary["gaps"]["description"] == {"missing": 1}


def test_the_right_row_with_another_mend_is_asked_its_second_step(harness):
    arguments = ("--provider", "builtin", "--arms", "reader", "--answers", "answers.json")

    def roughly(task, text):
        choices = re.findall(r"^([a-z])\) (.*)", text, re.MULTILINE)
        real = mend(text).partition(" ")[2].split()
        return next(
            (letter for letter, c in choices if c.split() == real), mend(text) + " or days2"
        )

    for name in ("one", "two"):
        harness.snapshot(*arguments, "--export", name)
        reply_to(harness.folder / name, roughly)
        harness.record(name)
    assert "You answered: " in "".join(p.read_text() for p in (harness.folder / "two").glob("*.md"))
    summary = harness.snapshot(*arguments)["summary"]
    assert (summary["arms"]["reader"]["whole"][:2], summary["open_turns"]) == ([2, 2], 0)


@pytest.mark.parametrize(("roles", "expected"), [(1, 3), (3, 8)])
def test_packets_are_of_bounded_size_and_keep_roles_apart(roles, expected, tmp_path):
    items = [
        Item("Answer.", f"case {case}", f"role {role}", f"case {case}\n{'x' * 9_000}")
        for case in range(20)
        for role in range(roles)
    ]
    packets = [asks(path) for path in export_packets(items, tmp_path)]
    assert len(packets) == expected
    assert sum(len(set(packet.values())) for packet in packets) == len(items)


def test_a_copy_is_kept_from_another_that_shows_its_real_line(tmp_path):
    planted = Item("Mend.", "one", "reader", "1 if a > b:", file="f", real_line="if a >= b:")
    later = Item("Mend.", "two", "reader", "1 if a >= b:\n2 stop()", file="f", real_line="go()")
    assert len(export_packets([planted, later], tmp_path)) == 2


@pytest.mark.parametrize(
    ("name", "reply", "expected"),
    [
        ("txt", "\ufeffMy answers:\r\n\r\n[1] 4: a[2]\r\n  more\r\n", "4: a[2]\n  more"),
        ("json", '{"1": "4-"}', "4-"),
        ("txt", "[2] x", GripError),
        ("txt", "[1] x\n[1] y", GripError),
        ("txt", "x", GripError),
    ],
)
def test_replies_are_read_by_number(name, reply, expected, tmp_path):
    item = Item("Answer.", "case", "role", "Well?")
    [packet] = export_packets([item], tmp_path)
    packet.with_suffix(f".reply.{name}").write_bytes(reply.encode())
    if expected is GripError:
        with pytest.raises(GripError, match=packet.stem):
            read_replies(tmp_path)
    else:
        assert read_replies(tmp_path) == ({item.id: expected}, 0)


def test_an_answer_lapses_when_its_instructions_change():
    item = Item("Grade kindly.", "case", "notes", "Is it right?")
    assert item.id != item._replace(instructions="Grade strictly.").id
