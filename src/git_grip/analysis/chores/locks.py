"""The one thing in a lock file that deserves a question: a package that comes from a new place."""

import re
from collections.abc import Callable

from git_grip.diff import FileDiff, Hunk, Line, Sources

_ADDRESS = r"""(?:[a-z+]+://|git@|github:|\bfile:)[^\s"',)]+"""
_HASH = r"sha\d+-[\w+/]{20,}=*|h1:[\w+/]{20,}=*|\b[0-9a-f]{32,}\b"
_HASH_OF_MANIFEST = r'content[-_]hash|PODFILE CHECKSUM|originHash|"sha256":'
# A lock file also links to funding and home pages, from which nothing is fetched.
_FETCHES = (
    r"""\b(resolved|resolution|tarball|registry|remote|location|repositoryURL|index|git)\b"""
    r"""|\b(source|url) =|\burl:|@https?:|"file":|"url":.*(\.git|\.zip|\.gz|zipball|simple)"""
)
_FORGE = r"(?:[\w.]+\.)?(?:github|gitlab)\.com|bitbucket\.org"
_PUBLIC_REGISTRIES = (
    *("registry.npmjs.org", "registry.yarnpkg.com", "pypi.org", "files.pythonhosted.org"),
    *("rubygems.org", "pub.dev", "index.crates.io", "github.com/rust-lang/crates.io-index"),
)


def moved_sources(file: FileDiff, sources: Sources) -> tuple[Hunk, ...]:
    """The hunks that change where a package comes from, or what one version of it holds."""
    lines = [line for line in file.changed_lines() if not re.search(_HASH_OF_MANIFEST, line.text)]
    if not _sides_match(lines, str.strip) and _sides_match(lines, _without_sources):
        return file.hunks
    strangers = {origin for line in lines if (origin := _origin(line))}.difference(
        _PUBLIC_REGISTRIES
    )
    if strangers:
        before = sources.blob(file.old_blob).decode(errors="replace")
        # A new lock file goes with a new manifest, which names any repositories.
        strangers = {
            origin
            for origin in strangers
            if not re.search(rf"[/@]{re.escape(origin)}(\.git)?(?![\w.-])", before)
            and (before or not re.match(_FORGE, origin))
        }
    return tuple(
        hunk
        for hunk in file.hunks
        if _is_readdressed(hunk) or (strangers and strangers & set(map(_origin, hunk.lines)))
    )


def _sides_match(lines: list[Line], view: Callable[[str], str]) -> bool:
    old, new = ([view(line.text) for line in lines if line.sign == sign] for sign in "-+")
    return old == new


def _without_sources(text: str) -> str:
    return re.sub(f"{_ADDRESS}|{_HASH}", "", text).strip()


def _is_readdressed(hunk: Hunk) -> bool:
    """The same entries, in any version, from another folder."""
    lines = [line for line in hunk.lines if line.sign != " "]
    return not _sides_match(lines, _folder) and _sides_match(
        lines, lambda text: re.sub(r"\d+", "", _without_sources(text))
    )


def _folder(text: str) -> str:
    address = re.search(_ADDRESS, text) if "/" in text and re.search(_FETCHES, text) else None
    folder = address[0].rpartition("/")[0] if address else ""
    return re.sub(r"/[0-9a-f]+\b|\d+", "", folder)


def _origin(line: Line) -> str:
    """The host that an added line fetches from; on a forge, the repository too."""
    if line.sign != "+" or b"/" not in line.raw or not re.search(_FETCHES, line.text):
        return ""
    place = rf"(?:://|git@)(?:[^/@\s]+@)?((?:{_FORGE})[/:](?:repos/)?[\w.-]+/[\w.-]+|[\w.-]+)"
    found = re.search(place, line.text)
    return found[1].removesuffix(".git") if found else ""
