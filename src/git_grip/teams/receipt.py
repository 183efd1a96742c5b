"""A receipt, as it is stored: one line of JSON in a note. Anyone may have written the line."""

import io
import os
from collections.abc import Iterable
from datetime import datetime
from itertools import islice
from typing import Annotated, Literal, NamedTuple
from urllib.parse import quote, unquote_to_bytes

import msgspec
from msgspec import Meta

MAX_LINES = 200_000

_Name = Annotated[str, Meta(max_length=254, pattern=r"\A[^\x00-\x1f]*\Z")]


class Receipt(msgspec.Struct, frozen=True, kw_only=True):
    """Fields may be added within a version, since readers pass over those they do not know."""

    version: Literal[1]
    outcome: Literal["pass", "skip"]
    by: _Name  # an email address
    at: Annotated[datetime, Meta(tz=True)]
    score: Annotated[int, Meta(ge=0, le=100)] | None
    engine: _Name
    channel: _Name
    strength: _Name
    attempt: Annotated[int, Meta(ge=0, le=1_000_000)]
    files: dict[str, bytes]  # percent-encoded path to tokens; see quiz/gate/fingerprint.py
    blobs: dict[str, list[str]] = {}  # for those paths, whole changes that it covers: "OLD..NEW"
    asked: dict[str, bytes] = {}  # the tokens of the lines that a checked question was on
    needs: dict[str, bytes] | None = None  # None in a receipt of grip 1.0
    author: _Name = ""  # who wrote the questions
    unplantable: bool = False  # it is weak because no plant could be had


class SignedReceipt(NamedTuple):
    receipt: Receipt
    body: bytes  # exactly as it was signed
    signature: str
    commit: str  # the one that its note sits on


class _Line(msgspec.Struct):
    receipt: msgspec.Raw
    signature: Annotated[str, Meta(max_length=16_000, pattern=r"\A[A-Za-z0-9+/=]*\Z")] = ""


def path_of(key: str) -> str:
    return os.fsdecode(unquote_to_bytes(key))


def file_key(path: str) -> str:
    return quote(os.fsencode(path))


def encode_body(receipt: Receipt) -> bytes:
    return msgspec.json.encode(receipt)


def encode_line(body: bytes, signature: str) -> bytes:
    return msgspec.json.encode(_Line(msgspec.Raw(body), signature))


def parse(notes: Iterable[tuple[str, bytes]]) -> tuple[list[SignedReceipt], int]:
    """The receipts in the notes, and the number of lines that hold none or are past the limit."""
    lines = ((on, line) for on, note in notes for line in io.BytesIO(note) if not line.isspace())
    parsed = [_parse_line(*line) for line in islice(lines, MAX_LINES)]
    return list(filter(None, parsed)), parsed.count(None) + sum(1 for _ in lines)


def _parse_line(commit: str, text: bytes) -> SignedReceipt | None:
    try:
        line = msgspec.json.decode(text, type=_Line)
        body = bytes(line.receipt)
        return SignedReceipt(msgspec.json.decode(body, type=Receipt), body, line.signature, commit)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        return None
