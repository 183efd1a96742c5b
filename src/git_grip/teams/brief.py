"""A range's record as Markdown for a pull request. All that a person wrote or named is code."""

from collections.abc import Iterable, Sequence

from git_grip.teams.markdown import code_span
from git_grip.teams.own import OwnRecord
from git_grip.teams.verifying import Finding, Part, parts_of
from git_grip.text import count, listing

_MOST_SAID = 3  # holds, and notes
_MOST_PLAIN_PARTS = 5  # after these, only a risky or flagged part gets a line of its own
_LONGEST_SAID = 300
_LONGEST_NAME = 80


def as_markdown(record: OwnRecord) -> str:
    parts = parts_of(record.findings)
    skipped = {one.change.section for one in record.findings if one.status == "skipped"}
    holds = [_said(reason) for reason in record.holds]
    answers = {question.replace("`", ""): answer for question, answer in record.notes}
    notes = [f"{_said(question)}: {_said(answer)}" for question, answer in answers.items()]
    blocks = [
        "### Review brief",
        _lead(parts),
        _list("Held by the author", _latest(holds)),
        _list("In the author's words", _latest(notes)),
        _list("Parts, riskiest first", _tour(parts, skipped)),
        _list("Outside the quiz", _outside(record.findings)),
    ]
    return "\n\n".join(filter(None, blocks))


def _lead(parts: Sequence[Part]) -> str:
    if not parts:
        return "Nothing in this range needs a question."
    asked = sum(part.asked for part in parts)
    lead = f"grip checked the author's answers on {asked} of {count(len(parts), 'part')}."
    missed = sum(part.section.risky and not part.asked for part in parts)
    return f"{lead} **Nobody examined {count(missed, 'risky part')}.**" if missed else lead


def _tour(parts: Sequence[Part], skipped: set[str]) -> list[str]:
    lines = []
    folded: dict[str, list[str]] = {}
    for rank, part in enumerate(parts):
        section = part.section
        standing = _standing(part) + " (a quiz was skipped)" * (section.name in skipped)
        if not (rank < _MOST_PLAIN_PARTS or section.risky or section.flags):
            folded.setdefault(standing, []).append(section.name)
            continue
        files = len({change.file.path for change in section.changes})
        facts = [count(files, "file")] * (files > 1) + ["risky"] * section.risky
        name = _name(section.name) + (f" ({', '.join(facts)})" if facts else "")
        flags = "; ".join(map(_flag, section.flags))
        lines.append(f"{name}: {standing}." + (f" Flags: {flags}." if flags else ""))
    return lines + [f"{_names(names)}: {standing}." for standing, names in folded.items()]


def _standing(part: Part) -> str:
    if not part.passed:
        return "asked about, but **some of it has no pass**" if part.asked else "**no pass**"
    if part.asked:
        return "asked about"
    return "weak pass, not checked" if part.weak else "only included in a pass"


def _flag(flag: str) -> str:
    kind, _, files = flag.partition(" in ")
    return f"{kind} in {_name(files)}" if files else kind


def _outside(findings: Sequence[Finding]) -> list[str]:
    titles = {"not read": "Not read", "chore": "Chores"}
    return [
        f"{title}: {_names(paths)}."
        for label, title in titles.items()
        if (paths := [one.change.file.path for one in findings if one.label == label])
    ]


def _list(title: str, lines: Sequence[str]) -> str:
    return "\n- ".join([f"**{title}**", *lines]) if lines else ""


def _latest(lines: list[str]) -> list[str]:
    earlier = len(lines) - _MOST_SAID
    return lines[-_MOST_SAID:] + [f"and {earlier:,} from earlier quizzes"] * (earlier > 0)


def _said(text: str) -> str:
    text = " ".join(text.split())
    return code_span(text if len(text) <= _LONGEST_SAID else f"{text[:_LONGEST_SAID]} [cut]")


def _names(names: Iterable[str]) -> str:
    return listing([_name(name) for name in dict.fromkeys(names)])


def _name(name: str) -> str:
    return code_span(name if len(name) <= _LONGEST_NAME else f"...{name[-_LONGEST_NAME:]}")
