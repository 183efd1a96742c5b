"""What an engine is given and what it gives back."""

from collections.abc import Set
from typing import Any, Literal, Protocol, runtime_checkable

from msgspec import Struct

from git_grip.analysis.changes import Material
from git_grip.hashing import sha256

QuestionKind = Literal["explain", "value", "choice"]
MAX_QUESTION_CHARACTERS = 600
LETTERS = "abcdefghijklmnop"


class Row(Struct, frozen=True, array_like=True):
    """A line of code shown with a question."""

    sign: str  # "+", "-", " ", or "@" for a gap
    number: int  # in the old file for "-", else in the new
    text: str


class Question(Struct, frozen=True, kw_only=True):
    """A question. `real`, `rubric` and `key` stay hidden until it is graded."""

    text: str  # plain text with `code` in backticks
    kind: QuestionKind
    focus: str  # such as "behaviour" or "edge case"
    file: str
    lines: tuple[int, int]
    code: tuple[Row, ...]
    form: str = ""  # "plant" for a planted fault
    section: str = ""  # the part of the change that it is about
    rows: tuple[str, ...] = ()  # a plant's copy, which `code` holds too
    message: str = ""  # the commit message that stands above a copy
    real: tuple[Row, ...] = ()  # the real diff of what a copy spans
    note: str = ""  # a line on the form of the answer, or on how it is checked
    weight: int = 1  # its share of the 100 points, relative to the others; 0 for a note
    rubric: str = ""  # what is wanted, in words
    key: dict[str, Any] = {}  # JSON: all that the engine needs to grade, with no repository

    @property
    def id(self) -> str:
        """The same for the same question in any attempt."""
        wording = "\0".join([self.file, self.text, *self.rows])
        return sha256(wording.encode(errors="replace")).hexdigest()[:16]

    @property
    def spelled_out(self) -> str:
        """With the form of its answer, for a reader who is shown nothing else."""
        return f"{self.text}\n({self.note})" if self.note else self.text


class Call(Struct, frozen=True, kw_only=True):
    """What one request to a model took."""

    kind: str  # "questions", "grade", "appeal" or "explain"
    seconds: float = 0
    input_tokens: int | None = None  # cached ones included
    output_tokens: int | None = None
    cached_tokens: int | None = None
    cost: float | None = None  # dollars


class Paper(Struct, frozen=True, kw_only=True):
    """The questions of one attempt."""

    summary: str  # gives no answer away
    questions: tuple[Question, ...]
    spares: tuple[Question, ...] = ()  # stand in, best first, after a slip or a flag
    weak: bool = False  # nothing here is checked for truth, so a pass is of the weaker kind
    unplantable: bool = False  # no later sitting could check more
    author: str = "grip"  # who proposed the plants: "grip", "model" or "agent"
    refusals: tuple[str, ...] = ()  # why proposed plants were not used
    dangers: tuple[str, ...] = ()  # that a model saw; shown after grading
    notice: str = ""  # shown before the first question
    verdicts: tuple[tuple[int, str], ...] = ()  # closing words, each from a lowest score
    calls: tuple[Call, ...] = ()


class Grade(Struct, frozen=True, kw_only=True):
    credit: float  # 0 to 1
    feedback: str  # says what was wanted
    hint: str = ""  # the answer could not be read: say this, and ask again where that is possible
    choices: tuple[str, ...] = ()  # a plant's second step, which settles the mark
    doubt: str = ""  # where the answer says that the change itself is wrong
    calls: tuple[Call, ...] = ()


class Engine(Protocol):
    """Writes and grades. A model's failure is a `ProviderError`, never a low grade."""

    name: str  # the provider, as history records it
    model: str
    slow: bool  # grade in the background while the next answer is typed

    def write(self, material: Material, seed: int, revealed: Set[str]) -> Paper:
        """Write at least one question. `revealed` stands for those whose answers were shown."""

    def grade(self, question: Question, answer: str) -> Grade: ...

    def appeal(self, question: Question, answer: str, justification: str) -> Grade: ...


class Lesson(Struct, frozen=True):
    explanation: str
    question: Question | None  # a fresh one, in place of a question in words
    calls: tuple[Call, ...] = ()


@runtime_checkable
class Tutor(Protocol):
    def explain(self, question: Question, code: tuple[Row, ...], asked: str) -> Lesson:
        """Answer the person's own question about the code that is given, and no other."""
