"""Judge an output, as a testlib checker does."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Literal

from unstamp.contest.problems import problem_named
from unstamp.errors import InputError, UndecidedError, VerificationError, seconds
from unstamp.problem import Judging, Problem
from unstamp.reading.source import Door, plain_text
from unstamp.record import Record

if TYPE_CHECKING:
    from unstamp.reading.source import Source

_STATUSES = ("accepted", "wrong answer", "unreadable output", "cannot judge")


class Verdict(Record):
    """The outcome of a check, and the reason for it."""

    status: Literal["accepted", "wrong answer", "unreadable output", "cannot judge"]
    message: str

    @property
    def exit_code(self) -> int:
        """The code that testlib gives this status, from 0 to 3."""
        return _STATUSES.index(self.status)

    def __str__(self) -> str:
        """Return the status and the reason."""
        return f"{self.status}: {self.message}"


def check(
    problem: str,
    input: Source,
    output: Source,
    answer: Source | None = None,
    *,
    any_valid: bool = False,
    font: Any = "jury",
    time_limit: float = 30.0,
    **reading: Any,
) -> Verdict:
    """Judge an output for an input. Each is a path, an open stream or bytes.

    No `answer` is needed. If one is given, it decides where the optimum cannot be proven
    within `time_limit`, and a wrong one makes the verdict `cannot judge`. `any_valid`
    accepts any addition that fits. Further keywords go to the problem's `read`.
    """
    rules = problem_named(problem)
    limit = seconds("the time limit", time_limit)
    try:
        cases = rules.read(input, **reading)
        jury = None if answer is None else _text(answer)
    except InputError as error:
        return Verdict(status="cannot judge", message=str(error))
    judging = Judging(answer=jury, any_valid=any_valid, time_limit=limit, font=font)
    return verdict_on(rules, cases, output, judging)


def verdict_on(
    problem: Problem[Any], cases: Sequence[Any], output: Source, judging: Judging
) -> Verdict:
    """Judge an output for cases that are already read."""
    try:
        with Door(output):
            return Verdict(status="accepted", message=problem.judge(cases, _text(output), judging))
    except VerificationError as error:
        return Verdict(status="wrong answer", message=str(error))
    except InputError as error:
        return Verdict(status="unreadable output", message=str(error))
    except UndecidedError as error:
        return Verdict(status="cannot judge", message=str(error))


def _text(source: Source) -> str:
    with Door(source) as door:
        return plain_text(door.read()).decode()
