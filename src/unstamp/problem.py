"""The one interface through which the contest tools see a problem."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Protocol, TypeVar

from unstamp.dice import Dice
from unstamp.drawing import Drawing

Case = TypeVar("Case")
Program = Callable[[str], object]


@dataclass(frozen=True)
class Family(Generic[Case]):
    """A kind of test. `make` takes dice and a size; its docstring says what it catches."""

    make: Callable[[Dice, int], Case]
    least_size: int = 1


@dataclass(frozen=True)
class Judging:
    """How to judge an output."""

    answer: str | None = None  # The jury's output.
    any_valid: bool = False
    statement_format: bool = False  # Refuse the other formats that `solve` writes.
    time_limit: float = 30.0
    font: Any = "jury"


@dataclass(frozen=True)
class Package:
    """What a problem brings to an ICPC package."""

    title: str
    source: str
    statement: str  # LaTeX, which includes figure.png.
    figure: bytes
    samples: Sequence[str]
    extra_tests: Mapping[str, str]


class Problem(Protocol[Case]):
    """A problem whose input file holds a sequence of cases."""

    name: str
    families: Mapping[str, Family[Case]]
    contest_size: int
    most_size: int
    most_cases: int  # In one file, within the contest's limits.
    accepted: Program
    wrong: Sequence[Program]
    validator: Program

    def read(self, source: Any, **options: Any) -> list[Case]:
        """Return the cases in a file of any format."""

    def input_text(self, cases: Sequence[Case]) -> str:
        """Return cases as a contest input."""

    def output_text(self, cases: Sequence[Case]) -> str:
        """Return the right output, or raise UndecidedError."""

    def judge(self, cases: Sequence[Case], output: str, judging: Judging) -> str:
        """Describe a right output.

        Raises VerificationError if it is wrong, InputError if it cannot be read, and
        UndecidedError if it cannot be judged.
        """

    def special(self, dice: Dice, size: int, **wishes: Any) -> Case:
        """Return a case made to order, or raise InputError if the wishes do not apply."""

    def simpler(self, case: Case) -> Iterator[Case]:
        """Yield valid cases that are strictly simpler, the boldest steps first."""

    def draw(self, case: Case) -> Drawing:
        """Draw a case and its solution."""

    def package(self) -> Package:
        """Return the problem's own parts of a package."""


def runs(length: int) -> Iterator[tuple[int, int]]:
    """Yield runs to cut from a sequence, leaving something: halves, quarters, down to items."""
    size = length // 2
    while size:
        yield from ((start, min(start + size, length)) for start in range(0, length, size))
        size //= 2
