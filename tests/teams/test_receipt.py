import json
import shutil
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from git_grip.git import notes
from git_grip.git.repository import Repository
from git_grip.teams import receipt
from git_grip.teams.ledger import JudgedReceipt
from git_grip.teams.summary import Verification
from tests.conftest import APP
from tests.teams.team import TAXED

# Written by the first release. Every later one must accept it: never regenerate it.
SAMPLE = Path(__file__).with_name("receipts-v1.jsonl")
SIGNERS = Path(__file__).with_name("receipts-v1.signers")
LINE = SAMPLE.read_bytes().strip()
seeded = settings(derandomize=True, database=None, deadline=None, max_examples=150)
json_values = st.recursive(
    st.none() | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
    max_leaves=4,
)


def with_fields(**fields):
    line = json.loads(LINE)
    return json.dumps(line | {"receipt": line["receipt"] | fields}).encode()


def read_and_show(note):
    found, unreadable = receipt.parse([("", note)])
    summary = Verification(
        "a..b", "a..b", [], [JudgedReceipt(one.receipt, "") for one in found], False
    )
    json.dumps(summary.as_json())
    assert "\x1b" not in summary.as_text()
    summary.as_markdown().encode()
    return found, unreadable


@pytest.mark.skipif(not shutil.which("ssh-keygen"), reason="OpenSSH is not installed")
def test_a_signed_version_1_receipt_still_covers_its_change(project):
    project.commit(TAXED)
    project.git("notes", "--ref=grip", "add", "-F", str(SAMPLE))
    report = project.json("verify", "HEAD~..HEAD", "--json", "--allowed-signers", str(SIGNERS))
    assert report["receipts"][0]["files"] == ["app.py"]
    project.commit({"app.py": "import os\n" + APP}, "Other content", "--amend")
    project.commit({"app.py": "import os\n" + TAXED["app.py"]})
    project.grip("verify", "HEAD~..HEAD", code=1)


def test_blank_lines_line_ends_and_new_fields_do_no_harm():
    found, unreadable = receipt.parse([("", LINE + b"\r\n\n" + with_fields(mood="fine"))])
    assert (len(found), unreadable) == (2, 0)
    assert found[0].receipt == found[1].receipt


@pytest.mark.parametrize(
    "line",
    [
        with_fields(version=2),
        with_fields(score=101),
        with_fields(at="2026-12-01T10:00:00"),
        with_fields(by="a\0b"),
        with_fields(by="dev@example.com\n"),
        with_fields(by="\ud800"),
        with_fields(files={"a": "not base64"}),
        LINE.replace(b"app.py", b"\xff"),
        LINE.replace(b'"signature":"', b'"signature":"\\n'),
        b'{"receipt":' + b"[" * 100_000,
    ],
    ids=range(10),
)
def test_a_damaged_line_is_counted_and_spoils_no_other(line):
    found, unreadable = read_and_show(line + b"\n" + LINE)
    assert (len(found), unreadable) == (1, 1)


@seeded
@given(st.integers(0, len(LINE)), st.integers(0, 8), st.binary(max_size=8))
def test_no_edit_to_the_bytes_breaks_the_reader(start, length, inserted):
    found, unreadable = read_and_show(LINE[:start] + inserted + LINE[start + length :])
    assert found or unreadable


@seeded
@given(st.sampled_from(receipt.Receipt.__struct_fields__), json_values)
def test_no_value_in_a_field_breaks_the_reader(name, value):
    found, unreadable = read_and_show(with_fields(**{name: value}))
    assert len(found) + unreadable == 1


def test_lines_past_the_limit_are_counted(monkeypatch):
    monkeypatch.setattr(receipt, "MAX_LINES", 2)
    found, unreadable = receipt.parse([("", LINE)] * 5)
    assert (len(found), unreadable) == (2, 3)


def test_of_too_many_notes_the_newest_are_read(project, monkeypatch):
    monkeypatch.setattr(notes, "MAX_NOTE_BYTES", 10)
    monkeypatch.setattr(notes, "MAX_TOTAL_BYTES", 12)
    for text in ("first", "second", "third", "far too large"):
        project.commit({"file": text})
        project.git("notes", "--ref=grip", "add", "-m", text)
    contents, left_out = notes.read(Repository.open(project.path), notes.REF)
    assert ([content.strip() for _, content in contents], left_out) == ([b"third", b"first"], 2)
