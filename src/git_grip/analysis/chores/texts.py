"""Changelogs and translations: files of words, in formats that cannot hold code."""

import re
from functools import cache

from git_grip.analysis.compare.edits import Label
from git_grip.analysis.compare.forms import Form
from git_grip.analysis.labels import FilePair
from git_grip.diff import FileDiff, Line

CHANGELOG = Label("chore", "a changelog")
TRANSLATIONS = Label("chore", "translations")
_BOOKKEEPING = Label("formatting", "only dates and source locations change")

_IN_A_CHANGELOG_PATH = ("change", "release", "history", "news")  # spares the two patterns below
# In lower case and among code, a file called "history" or "news" may be anything.
_CHANGELOG_FILE = (
    r"(?i:/(change-?log|release[-_]?notes)|(^|/docs?)/(changes|history|news|releases)"
    r"|/(?-i:CHANGES|HISTORY|NEWS|RELEASES))([-_.]v?\d[\d.x]*)?(\.(mdx?|markdown|rst|adoc|txt))?$"
)
_CHANGELOG_ENTRY = (
    r"(/(changelogs?(\.d)?|\.changeset|newsfragments|news\.d|release[-_]?notes)|^/changes)/.*"
    r"\.(md|rst|txt|feature|bugfix|doc|removal|misc)$|^/releasenotes/notes/[^/]+\.yaml$"
)
_READ_BY_CODE = r"/(s?bin|scripts?|fixtures?|testdata|templates?|prompts?)/|requirements[^/]*$"
_CATALOGUE = r"\.(pot?|xliff?|xlf|strings|stringsdict|xcstrings|arb)$|/values[^/]*/strings\.xml$"
# These hold translations only if a language is named in the path, where LOCALE stands.
_TRANSLATED = (
    r"/(_?locales?|locali[sz]ations?|i18n|l10n|langs?|translations?)/(.*[/._])?LOCALE"
    r"(\.\w+|/(?!.*(config|rules|schema|package|index)\w*\.).+)$"
    r"|/messages/LOCALE\.json$|/\w*messages_LOCALE\.properties$|\.LOCALE\.resx$"
)
_DATA = (".json", ".yml", ".yaml", ".toml", ".properties", ".ini", ".xml", ".ftl", ".resx")
_NOT_WORDS = (
    r"""(?i)<script|<iframe|<%|<\?php|javascript:|\son[a-z]+=|\s!!?(ruby|python)/"""
    r"""|^\s*["']?[\w.-]+["']?\s*[:=]\s*(true|false|-?\d+),?\s*$"""
)
_GETTEXT_BOOKKEEPING = rb'#:|"(POT-Creation|PO-Revision)-Date:'
_LITERAL_KINDS = (
    *("string", "quoted", "key", "pair", "object", "=>", *"{}:,"),
    *("array_creation_expression", "array_element_initializer"),
)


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


def excuse_translated_literals(comparison: FilePair) -> None:
    """In a translation that is written as code, excuse the edits to its table of strings."""
    file = comparison.file
    if _is_translated(file.path) and _is_translated(file.old_path):
        for edit in comparison.edits:
            forms = [form for side in (edit.old, edit.new) if side for form in side.walk()]
            in_table = all(parent.kind in _LITERAL_KINDS for parent in edit.parents)
            if in_table and all(map(_is_plain_literal, forms)):
                edit.label = TRANSLATIONS


def _is_plain_literal(form: Form) -> bool:
    return form.kind in _LITERAL_KINDS and not re.search(_NOT_WORDS, form.text or "")


def _is_more_than_words(line: Line) -> bool:
    return re.search(_NOT_WORDS, re.sub(r"`[^`]*`", "", line.text)) is not None


def _named(path: str, is_deleted: bool) -> Label | None:
    rooted = "/" + path.lower()
    if re.search(_CATALOGUE, rooted) or (rooted.endswith(_DATA) and _is_translated(path)):
        return TRANSLATIONS
    if not any(map(rooted.__contains__, _IN_A_CHANGELOG_PATH)):
        return None
    # A release gathers the entries and deletes them, but never the changelog itself.
    is_log = re.search(_CHANGELOG_FILE, f"/{path}") and not is_deleted
    if (is_log or re.search(_CHANGELOG_ENTRY, rooted)) and not re.search(_READ_BY_CODE, rooted):
        return CHANGELOG
    return None


def _is_translated(path: str) -> bool:
    rooted = "/" + path.lower()
    # The pattern with every language in it is slow to compile, so a loose one goes first.
    is_likely = re.search(_TRANSLATED.replace("LOCALE", r"[\w@-]+"), rooted)
    return bool(is_likely and re.search(_TRANSLATED.replace("LOCALE", _any_locale()), rooted))


@cache
def _any_locale() -> str:
    from locale import locale_alias

    codes = {name.partition("_")[0] for name in locale_alias}
    languages = "|".join(code for code in codes if len(code) in (2, 3))
    return rf"({languages})([-_@][a-z0-9]{{2,5}}){{0,2}}"
