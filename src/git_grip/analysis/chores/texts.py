"""Changelogs and translations: files of words, in formats that cannot hold code."""

import re
from functools import cache

from git_grip.analysis.compare.forms import Form
from git_grip.analysis.labels import Comparison, Label
from git_grip.diff import FileDiff, Line

CHANGELOG = Label("chore", "a changelog")
TRANSLATIONS = Label("chore", "translations")
_BOOKKEEPING = Label("formatting", "only dates and source locations change")

_CHANGELOG_FILE = (
    r"/(change-?log|changes|history|news|releases|release[-_]?notes)([-_.]v?\d[\d.x]*)?"
    r"(\.(md|markdown|rst|adoc|txt))?$"
)
_CHANGELOG_ENTRY = (
    r"/(changelogs?(\.d)?|\.changeset|newsfragments|news\.d|release[-_]?notes)/.*"
    r"\.(md|rst|txt|feature|bugfix|doc|removal|misc)$|^/releasenotes/notes/[^/]+\.yaml$"
)
_READ_BY_CODE = r"/(s?bin|scripts?|fixtures?|testdata|templates?|prompts?)/|requirements[^/]*$"
_CATALOGUE = r"\.(pot?|xliff?|xlf|strings|stringsdict|xcstrings|arb)$|/values[^/]*/strings\.xml$"
# These hold translations only if the language is in the path, as the group `code`.
_LOCALE = r"(?P<code>[a-z]{2,3})([-_@][a-z0-9]{2,5}){0,2}"
_FOLDER = r"/(_?locales?|i18n|l10n|langs?|translations?)/(.*[/._])?"
_TRANSLATED = (
    rf"{_FOLDER}{_LOCALE}\.\w+$",
    rf"{_FOLDER}{_LOCALE}/.+$",
    rf"/messages/{_LOCALE}\.json$",
    rf"/\w*messages_{_LOCALE}\.properties$",
    rf"\.{_LOCALE}\.resx$",
)
_DATA = (".json", ".yml", ".yaml", ".toml", ".properties", ".ini", ".xml", ".ftl", ".resx")
_NOT_WORDS = (
    r"""(?i)<script|<iframe|<%|<\?php|javascript:|\son[a-z]+=\\?["']|\s!!?(ruby|python)/"""
    r"""|^\s*["']?[\w.-]+["']?\s*[:=]\s*(true|false|-?\d+),?\s*$"""
)
_GETTEXT_BOOKKEEPING = rb'#:|"(POT-Creation|PO-Revision)-Date:'
_LITERAL_KINDS = ("string", "key", "pair", "object", "array_element_initializer", "=>", *"{}:,")


def chore_of(file: FileDiff) -> Label | None:
    """What the file is by its name, which it must have had before too. Its lines may gainsay it."""
    if "100755" in (file.old_mode, file.new_mode):
        return None
    label = _named(file.path, file.status == "deleted")
    return label if label and label == _named(file.old_path, False) else None


def label_text(file: FileDiff, chore: Label) -> dict[Line, Label]:
    """The chore, on every line but those that a browser, a template or a program would act on."""
    lines = list(file.changed_lines())
    if all(re.match(_GETTEXT_BOOKKEEPING, line.raw) for line in lines):
        return dict.fromkeys(lines, _BOOKKEEPING)
    more = Label(None, "it holds code or a setting, not only words")
    return {line: more if _is_more_than_words(line) else chore for line in lines}


def excuse_translated_literals(comparison: Comparison) -> None:
    """In a translation that is written as code, excuse the edits to its table of strings."""
    file = comparison.file
    if _is_translated(file.path) and _is_translated(file.old_path):
        for edit in comparison.edits:
            forms = [form for side in (edit.old, edit.new) if side for form in side.walk()]
            in_table = all(_is_table(parent) for parent in edit.parents)
            if in_table and all(map(_is_plain_literal, forms)):
                edit.excuse, edit.reason = TRANSLATIONS.excuse, TRANSLATIONS.reason


def _is_table(form: Form) -> bool:
    return form.kind in _LITERAL_KINDS or form.kind == "array_creation_expression"


def _is_plain_literal(form: Form) -> bool:
    return form.kind in _LITERAL_KINDS and not re.search(_NOT_WORDS, form.text or "")


def _is_more_than_words(line: Line) -> bool:
    return re.search(_NOT_WORDS, re.sub(r"`[^`]*`", "", line.text)) is not None


def _named(path: str, is_deleted: bool) -> Label | None:
    rooted = "/" + path.lower()
    if re.search(_CATALOGUE, rooted) or (rooted.endswith(_DATA) and _is_translated(path)):
        return TRANSLATIONS
    # A release gathers the entries and deletes them, but never the changelog itself.
    is_log = re.search(_CHANGELOG_FILE, rooted) and not is_deleted
    if (is_log or re.search(_CHANGELOG_ENTRY, rooted)) and not re.search(_READ_BY_CODE, rooted):
        return CHANGELOG
    return None


def _is_translated(path: str) -> bool:
    rooted = "/" + path.lower()
    matches = (re.search(pattern, rooted) for pattern in _TRANSLATED)
    return any(match and match["code"] in _language_codes() for match in matches)


@cache
def _language_codes() -> frozenset[str]:
    from locale import locale_alias

    return frozenset(name.partition("_")[0] for name in locale_alias)
