"""Whether anything but the code that uses it could go by a declaration's name."""

import re

from tree_sitter import Node

from git_grip.analysis.document import text_of
from git_grip.analysis.paths import kind_of
from git_grip.analysis.proofs import conventions
from git_grip.analysis.proofs.project import Project, UnshownError
from git_grip.analysis.proofs.publishing import is_private
from git_grip.analysis.proofs.scopes import ancestors
from git_grip.analysis.proofs.sites import NameSwap, NameUse

_PLAIN_BASES = {"extends", "implements", "public", "object", "ABC", "Generic", "Protocol"}
_REGISTERING_BASE = re.compile(r"Model|Base\b|Schema|Document|Migration|Command|TestCase|Serializ")
_SETTINGS_FILE = re.compile(r"(^|/)(settings|conf|config)(/\w+)?\.py$")


def check_declaration(project: Project, site: NameSwap) -> None:
    old, document = site.old, site.old.document
    holders = old.holders
    described = [node for node in (*ancestors(old.node)[:2], *holders[:1]) if node.parent]
    if (
        any(conventions.is_special_name(name, old.path) for name in site.names)
        or _SETTINGS_FILE.search(old.path)
        or any(conventions.is_registered(document, node) for node in described)
    ):
        raise UnshownError(f"a tool or framework may go by the name `{old.name}`")
    if old.place == "member":
        _check_member(project, site)
    elif holders and any(map(_REGISTERING_BASE.search, _bases(old, holders[0]))):
        raise UnshownError(f"a framework may go by the name `{old.name}`")


def has_foreign_base(project: Project, use: NameUse) -> bool:
    """Whether the class around a use inherits from one that the diff does not show."""
    document = use.document
    holder = document.names.around("class", use.node)
    if holder is None:
        return False
    named = document.form.around("definition", holder)
    bases = _bases(use, holder) or (_bases(use, named) if named else [])
    words = {word for base in bases for word in re.findall(r"\w+", re.sub(r"[<\[].*", "", base))}
    known = [project.scopes(comparison.old) for comparison in project.comparisons]
    return any(not any(scopes.defines(word) for scopes in known) for word in words - _PLAIN_BASES)


def _check_member(project: Project, site: NameSwap) -> None:
    old, document = site.old, site.old.document
    hidden = is_private(document, old.node)
    if not hidden and conventions.COMMON_MEMBERS.intersection(site.names):
        raise UnshownError(f"`{old.name}` or `{site.new.name}` is also a member of built-in types")
    is_method = old.has("method") or old.has("declared")
    is_own_state = old.name.startswith("_") and not is_method and old.has("field")
    if not hidden and not is_own_state and has_foreign_base(project, old):
        raise UnshownError(f"a base class may go by the name `{old.name}`")
    if is_method and not re.match(r"(get|set|is)[A-Z]", old.name):
        return
    users = [path for path in project.mentions(text_of(old.owner)) if kind_of(path) != "prose"]
    for path in (project.new_path(old.path), *users):
        user = project.document(path)
        if user and re.search(conventions.SERIALISER, user.source):
            raise UnshownError(f"`{old.name}` may be serialised, in {path}")


def _bases(use: NameUse, holder: Node) -> list[str]:
    captures = use.document.names
    header = [node for node in holder.children if node != holder.child_by_field_name("body")]
    nodes = [*header, *(inner for node in header for inner in node.children)]
    return [text_of(node) for node in nodes if captures.has("base", node)]
