"""Run a user's program on generated inputs until it fails, then shrink the input."""

from __future__ import annotations

import itertools
import os
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, Literal

from unstamp import errors
from unstamp.contest.checking import verdict_on
from unstamp.contest.generating import checked_size
from unstamp.contest.problems import problem_named
from unstamp.contest.runner import Runner
from unstamp.contest.shrinking import shrink
from unstamp.dice import Dice
from unstamp.drawing import Drawing
from unstamp.files import PathLike, create_files
from unstamp.problem import Judging, Problem
from unstamp.record import Record

_SHRINKING_SECONDS = 60


class Report(Record):
    """What a stress test found. For `ok`, the fields about a failure are None."""

    problem: str
    verdict: Literal["ok", "wrong answer", "crash", "timeout", "flood"]
    runs: int
    reason: str | None = None
    input: str | None = None
    expected: str | None = None
    actual: str | None = None
    stderr: str | None = None
    family: str | None = None
    minimal: bool | None = None
    """False if shrinking was cut short, by time or by Ctrl-C."""

    def to_json(self) -> dict[str, Any]:
        """Return the object that `stress --json` prints, but for `saved`."""
        return {name: getattr(self, name) for name in Report.__annotations__}

    def drawings(self) -> list[Drawing]:
        """Draw each case of the failing input with its right answer."""
        problem = problem_named(self.problem)
        cases = problem.read(self.input.encode(), format="contest") if self.input else []
        return [problem.draw(case) for case in cases]

    def save(self, folder: PathLike = ".") -> Path:
        """Write the failing input and its answer under a new name; return the input's path."""
        if self.input is None or self.expected is None:
            raise errors.InputError("there is no failure to save")
        for number in itertools.count(1):
            stem = f"stress-{self.problem}-{number}"
            files = {f"{stem}.in": self.input.encode(), f"{stem}.out": self.expected.encode()}
            if not any(os.path.lexists(Path(folder, name)) for name in files):
                break
        return create_files(folder, files)[0]


def stress(
    problem: str,
    command: Sequence[str],
    *,
    seconds: float = 20.0,
    timeout: float = 2.0,
    seed: int = 0,
    size: int | None = None,
    family: str | None = None,
    any_valid: bool = False,
    progress: Callable[[str], object] | None = None,
) -> Report:
    """Test a program, given as its words, for about so many `seconds`, small inputs first.

    One run may take `timeout` seconds. `size` is the largest side or width, by default the
    contest's. Inputs come from one `family` or from all. `progress` gets a line per run.
    """
    rules = problem_named(problem)
    if isinstance(command, str) or not command:
        raise errors.InputError("give the command to test as a list of words, after --")
    seconds, timeout = errors.seconds("the time", seconds), errors.seconds("the timeout", timeout)
    size = checked_size(rules, size)
    inputs = _inputs(rules, errors.whole_number("the seed", seed, 0), size, family)
    judging = Judging(any_valid=any_valid, statement_format=True)
    tell = progress or (lambda _: None)
    with Runner(list(map(os.fspath, command)), timeout, (16 << 20) + 4 * size) as runner:
        trial = _Trial(rules, runner, judging)
        deadline = time.monotonic() + seconds
        for name, largest, cases in inputs:
            tell(f"run {trial.runs + 1}: {name}, size {largest}")
            if trial.fails(cases):
                return trial.shrunk(name, tell)
            if time.monotonic() >= deadline:
                break
    return Report(problem=problem, verdict="ok", runs=trial.runs)


def _inputs(
    problem: Problem[Any], seed: int, most: int, only: str | None
) -> Iterator[tuple[str, int, list[Any]]]:
    """Yield a family, a size and cases: first each size in rising order, then sizes at random."""
    families = {name: each for name, each in problem.families.items() if only in (None, name)}
    if not any(each.least_size <= most for each in families.values()):
        known = ", ".join(problem.families)
        raise errors.InputError(
            f"no family {errors.quoted(only)} at this size; choose from {known}"
        )
    dice = Dice(problem.name, seed)
    rising = sorted({min(round(1.6**step), most) for step in range(40)} | {min(5, most)})
    drawn = (dice.pick([most, dice.between(1, most), dice.pick(rising)]) for _ in itertools.count())
    for sweep, size in enumerate(itertools.chain(rising, drawn)):
        for name, family in families.items():
            if family.least_size > size:
                continue
            yield name, size, [family.make(dice, size)]
            if problem.most_cases > 1:
                # Sizes go up and down within a file, and a case may recur: both upset kept state.
                count = dice.between(
                    2, 6 if sweep < len(rising) else max(2, min(40, 1000 // size**2))
                )
                sizes = [
                    dice.pick([size, dice.between(family.least_size, size)]) for _ in range(count)
                ]
                cases = [family.make(dice, each) for each in sizes]
                yield name, size, cases + [dice.pick(cases)] * dice.between(0, 1)


class _OutOfTimeError(Exception):
    """Shrinking has had its time."""


class _Trial:
    """Runs the program, and remembers its latest failure of the first kind seen."""

    def __init__(self, problem: Problem[Any], runner: Runner, judging: Judging) -> None:
        self._problem, self._runner, self._judging = problem, runner, judging
        self.runs = 0
        self._cases: list[Any] = []
        self._failure: dict[str, Any] = {}

    def fails(self, cases: list[Any]) -> bool:
        text = self._problem.input_text(cases)
        run = self._runner.run(text)
        self.runs += 1
        kind: str | None = run.fault
        reason = run.reason
        if kind is None:
            verdict = verdict_on(self._problem, cases, run.output, self._judging)
            if verdict.status in ("accepted", "cannot judge"):
                return False
            kind, reason = "wrong answer", verdict.message
        if kind != self._failure.get("verdict", kind):
            return False
        actual = run.output.decode(errors="replace")
        failure = {"verdict": kind, "reason": reason, "actual": actual, "stderr": run.errors}
        self._cases, self._failure = cases, {**failure, "input": text}
        return True

    def shrunk(self, family: str, tell: Callable[[str], object]) -> Report:
        deadline = time.monotonic() + _SHRINKING_SECONDS

        def still_fails(cases: list[Any]) -> bool:
            if time.monotonic() > deadline:
                raise _OutOfTimeError
            tell(f"{self._failure['verdict']}: shrinking, at {len(self._failure['input'])} bytes")
            return self.fails(cases)

        minimal = True
        try:
            shrink(self._problem, self._cases, still_fails)
        except (_OutOfTimeError, KeyboardInterrupt):
            minimal = False
        return Report(
            problem=self._problem.name,
            runs=self.runs,
            expected=self._problem.output_text(self._cases),
            family=family,
            minimal=minimal,
            **self._failure,
        )
