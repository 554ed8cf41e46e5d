"""The one interface through which the contest tools see a problem."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Literal, Protocol, TypeVar

from unstamp.contest_api.seeded import SeededRandom
from unstamp.drawing import Drawing

Case = TypeVar("Case")
Status = Literal["accepted", "wrong answer", "unreadable output", "cannot judge"]


@dataclass(frozen=True)
class Family(Generic[Case]):
    """A kind of test. `make` takes a generator and a size; its docstring says what it catches."""

    make: Callable[[SeededRandom, int], Case]
    least_size: int = 1


@dataclass(frozen=True)
class Pointed(Generic[Case]):
    """A case that is aimed at a mistake which random ones nearly always miss."""

    kind: str  # The name of its family, if it belongs to one.
    aim: str  # Words that can follow "aimed at".
    case: Case


@dataclass(frozen=True)
class Judging:
    """How to judge an output."""

    answer: str | None = None  # The jury's output.
    any_valid: bool = False
    statement_format: bool = False  # Refuse the other formats that `solve` writes.
    is_cut: bool = False  # The output is the whole lines that a program printed before its end.
    time_limit: float = 30.0
    font: Any = "jury"
    no_solve: bool = False
    score: bool = False
    file: str | None = None  # The input's name, if the output may hold other files' answers too.


@dataclass(frozen=True)
class Finding:
    """The verdict on one case, with the figures behind it where the problem has any."""

    status: Status
    message: str
    count: int | None = None  # None if the output has no answer for the case.
    lower_bound: int | None = None
    score: float | None = None


@dataclass(frozen=True)
class Judgement:
    """The findings on an output: one for each case, and any about the whole."""

    findings: Sequence[Finding]
    unpaired: str = ""  # How the answers do not pair off with the cases, if they do not.
    remark: str = ""  # What to add if the output is accepted.


@dataclass(frozen=True)
class Dialect(Generic[Case]):
    """One way in which programs for a problem read and write."""

    most_cases: int  # In one input, within the contest's limits.
    input_text: Callable[[Sequence[Case]], str]
    output_text: Callable[[Sequence[Case]], str]  # The right output; may raise UndecidedError.
    statement_format: bool = True  # Whether only the statement's form of output is read.
    remark: str = ""  # What to tell the user of a program that is found to speak it.
    answer_text: Callable[[int], str] | None = None  # One dataset's output, if its count fixes it.


@dataclass(frozen=True)
class Package:
    """What a problem brings to an ICPC package."""

    title: str
    source: str
    statement: str  # LaTeX, which includes figure.png.
    figure: bytes
    samples: Sequence[str]
    # Names and inputs. With the samples, they fail each wrong program, whatever the seed.
    extra_tests: Sequence[tuple[str, str]]
    seconds: int  # The time limit.
    accepted: Sequence[str]  # The names of files in the problem's `contest/programs`.
    wrong: Sequence[str]


class Problem(Protocol[Case]):
    """A problem whose input file holds a sequence of cases."""

    name: str
    case_name: str  # What a case is called in a report.
    # If an answer's lines run along its input's rows: the input's characters for each of theirs.
    input_step: int | None
    families: Mapping[str, Family[Case]]
    contest_size: int
    most_size: int
    most_cases: int  # In one file, within the contest's limits.
    dialects: Sequence[Dialect[Case]]  # The statement's own comes first.

    def read(self, source: Any, **options: Any) -> list[Case]:
        """Return the cases in a file of any format."""

    def flaw(self, case: Case) -> str:
        """Say why a case that was read cannot be a test, if it cannot."""

    def beyond_statement(self, case: Case) -> str:
        """Say how a case differs from all that the statement allows, if it does."""

    def input_text(self, cases: Sequence[Case]) -> str:
        """Return cases as a contest input."""

    def output_text(self, cases: Sequence[Case]) -> str:
        """Return the right output, or raise UndecidedError."""

    def judge(self, cases: Sequence[Case], output: str, judging: Judging) -> Judgement:
        """Judge an output for some cases.

        Raises InputError if the output cannot be read, and UndecidedError if the jury's cannot.
        """

    def made_to_order(self, rng: SeededRandom, size: int, **order: Any) -> Case:
        """Return a case made to order, or raise InputError if the order does not apply."""

    def pointed(self, seed: int, largest: int, family: str | None = None) -> list[Pointed[Case]]:
        """Return the pointed cases up to a size, the most telling first: all, or one family's."""

    def bulk(self, case: Case) -> tuple[int, int]:
        """Return a case's side or width, and how much is in it. A simpler case has less."""

    def simpler(self, case: Case) -> Iterator[Case]:
        """Yield valid cases that are strictly simpler, the boldest steps first."""

    def draw(self, case: Case) -> Drawing:
        """Draw a case and its solution."""

    def submission(self, any_valid: bool) -> str:
        """Return the name of the program to learn from, or raise InputError if there is none."""

    def package(self, any_valid: bool) -> Package:
        """Return the problem's own parts of a package, or raise InputError if there is none."""


def runs(length: int) -> Iterator[tuple[int, int]]:
    """Yield runs to cut from a sequence, leaving something: halves, quarters, down to items."""
    size = length // 2
    while size:
        yield from ((start, min(start + size, length)) for start in range(0, length, size))
        size //= 2
