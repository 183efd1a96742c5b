"""Review comments, from the JSON that GitHub or GitLab gives."""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct

from git_grip.errors import GripError
from git_grip.files import read_large_text
from git_grip.study.export import MAX_INPUT_BYTES

_PAGE_START = re.compile(r"\S")
_MEND = "Save the output of `gh api --paginate repos/OWNER/NAME/pulls/comments`."


class Review(NamedTuple):
    commits: tuple[str, ...]
    comments: int


class Reviews(NamedTuple):
    found: list[Review]
    complete: bool  # the file lists comments, so a change that it never names had none


class _Person(Struct):
    login: str = ""
    type: str = ""


class _Commit(Struct):
    oid: str = ""


class _ForgeItem(Struct):
    """A pull request, a merge request or a comment: the fields of each that are of use."""

    author: _Person | None = None
    user: _Person | None = None
    body: str | None = None
    commit_id: str | None = None
    original_commit_id: str | None = None
    merge_commit: _Commit | None = msgspec.field(default=None, name="mergeCommit")
    merge_commit_sha: str | None = None
    squash_commit_sha: str | None = None
    sha: str | None = None
    head_ref_oid: str | None = msgspec.field(default=None, name="headRefOid")
    commits: list[_Commit] | int = 0
    comments: "list[_ForgeItem] | int | None" = None
    reviews: "list[_ForgeItem] | None" = None
    review_comments: int | None = None
    user_notes_count: int | None = None


def read_reviews(path: str) -> Reviews:
    try:
        items = msgspec.convert(
            list(_items(read_large_text(path, MAX_INPUT_BYTES))), list[_ForgeItem]
        )
    except (ValueError, RecursionError, msgspec.ValidationError) as error:
        raise GripError(f"{path} is not a list of reviews: {error}. {_MEND}") from error
    found = [review for item in items if (review := _review(item))]
    if items and not found:
        raise GripError(f"Nothing in {path} has both a commit id and comments. {_MEND}")
    return Reviews(found, any(item.commit_id for item in items))


def _items(text: str) -> Iterator[Any]:
    """A paginated reply is several lists, one after another."""
    position = 0
    if not text.strip():
        raise ValueError("it is empty")
    while start := _PAGE_START.search(text, position):
        page, position = json.JSONDecoder().raw_decode(text, start.start())
        yield from page if isinstance(page, list) else [page]


def _review(item: _ForgeItem) -> Review | None:
    listed = item.commits if isinstance(item.commits, list) else []
    commits = (
        *(item.commit_id, item.original_commit_id, item.merge_commit_sha, item.squash_commit_sha),
        *(item.sha, item.head_ref_oid, *(c.oid for c in [item.merge_commit, *listed] if c)),
    )
    comments = int(not _is_bot(item)) if item.commit_id else _comments_on(item)
    named = tuple(commit.lower() for commit in commits if commit)
    return Review(named, comments) if named and comments is not None else None


def _comments_on(request: _ForgeItem) -> int | None:
    parts = request.comments, request.reviews, request.review_comments, request.user_notes_count
    counts = [
        part
        if isinstance(part, int)
        else sum(bool(c.body) and not _is_bot(c) and not _same_author(c, request) for c in part)
        for part in parts
        if part is not None
    ]
    return max(sum(counts), 0) if counts else None


def _is_bot(comment: _ForgeItem) -> bool:
    person = comment.user or comment.author or _Person()
    return person.type == "Bot" or person.login.endswith(("[bot]", "github-actions"))


def _same_author(comment: _ForgeItem, request: _ForgeItem) -> bool:
    return comment.author is not None and comment.author == request.author
