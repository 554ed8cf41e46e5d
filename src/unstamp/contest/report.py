"""What a stress test found."""

from __future__ import annotations

import itertools
import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from types import NoneType
from typing import Any, Literal, get_args

from unstamp._util.files import PathLike, checked_path, create_files
from unstamp.contest.problems import problem_named
from unstamp.contest.trial import Outcome, Trial
from unstamp.drawing import Drawing
from unstamp.errors import InputError, counted, of_type, sequence_of, whole_number

Result = Literal["ok", "cannot judge", "wrong answer", "crash", "timeout", "flood"]


@dataclass(frozen=True, kw_only=True)
class TestReport:
    """How a program did on one test of a folder. A bad test is not run, and has no figures."""

    file: str
    verdict: Result
    reason: str | None = None
    seconds: float | None = None
    megabytes: float | None = None


def passed(tests: Sequence[TestReport]) -> str:
    """Say how many tests passed, and how many could not be judged."""
    verdicts = [test.verdict for test in tests]
    words = f"{verdicts.count('ok')} of {counted(len(tests), 'test')} passed"
    if "cannot judge" in verdicts:
        words += f", and {verdicts.count('cannot judge')} could not be judged"
    return words


@dataclass(frozen=True, kw_only=True)
class Report:
    """What a stress test found. Without a failure, the fields about one are None."""

    problem: str
    verdict: Result
    runs: int
    """All runs, also those that shrank a failure."""
    reason: str | None = None
    input: str | None = None
    expected: str | None = None
    """None also if the right answer could not be proven."""
    actual: str | None = None
    stderr: str | None = None
    """The end of the error stream. Without a failure, of the latest run that wrote to it."""
    family: str | None = None
    minimal: bool | None = None
    """False for a time-out, and if shrinking was cut short by time, Ctrl-C or its own failure."""
    found_in_run: int | None = None
    cases: int = 0
    """How many cases were tried and judged before shrinking. The next three are about these."""
    largest: int = 0
    sizes: tuple[int, ...] = ()
    families: tuple[str, ...] = ()
    unjudged: int = 0
    """How many further cases were tried whose right answer could not be proven."""
    left_out: tuple[str, ...] = ()
    """What there was no time for."""
    remark: str | None = None
    seconds: float | None = None
    """The wall time of the longest run."""
    megabytes: float | None = None
    """The most resident memory of any run."""
    tests: tuple[TestReport, ...] | None = None
    """For a folder, each test's `file`, `verdict`, `reason`, `seconds` and `megabytes`."""

    def __post_init__(self) -> None:
        """Refuse bad values."""
        if self.problem not in ("flip", "addition") or self.verdict not in get_args(Result):
            verdicts = ", ".join(get_args(Result))
            raise InputError(f"the problem is flip or addition, and the verdict one of: {verdicts}")
        for name in ("runs", "cases", "largest", "unjudged"):
            whole_number(name, getattr(self, name), 0)
        for name in ("reason", "input", "expected", "actual", "stderr", "family", "remark"):
            of_type(name, getattr(self, name), str, NoneType)
        for name in ("found_in_run", "seconds", "megabytes"):
            of_type(name, getattr(self, name), int, float, NoneType)
        for name, kind in {"sizes": int, "families": str, "left_out": str}.items():
            sequence_of(name, getattr(self, name), kind)
        if self.tests is not None:
            sequence_of("the tests", self.tests, TestReport)

    def to_json(self) -> dict[str, Any]:
        """Return the object that `stress --json` prints, but for `saved`."""
        values = asdict(self)
        return {
            name: list(each) if isinstance(each, tuple) else each for name, each in values.items()
        }

    def drawings(self) -> list[Drawing]:
        """Draw each case of the failing input with its right answer."""
        problem = problem_named(self.problem)
        cases = problem.read(self.input.encode(), format="contest") if self.input else []
        return [problem.draw(case) for case in cases]

    def save(self, folder: PathLike = ".") -> Path:
        """Write the failing input and its answer under a new name; return the input's path."""
        if self.input is None:
            raise InputError("there is no failure to save")
        folder = checked_path("the folder", folder)
        for number in itertools.count(1):
            stem = f"stress-{self.problem}-{number}"
            if not any(os.path.lexists(Path(folder, stem + end)) for end in (".in", ".out")):
                break
        files = {f"{stem}.in": self.input.encode()}
        if self.expected is not None:
            files[f"{stem}.out"] = self.expected.encode()
        return create_files(folder, files)[0]


def report_on(trial: Trial, failure: Outcome | None, unjudged: int, **coverage: Any) -> Report:
    """Report on the runs so far. `coverage` has the fields that say which cases were judged."""
    report = Report(
        problem=trial.problem.name,
        verdict="ok",
        runs=trial.runs,
        stderr=trial.errors or None,
        unjudged=unjudged,
        remark=trial.dialect.remark or None,
        seconds=trial.seconds if trial.runs else None,
        megabytes=trial.megabytes if trial.runs else None,
        **coverage,
    )
    if failure and failure.fault:
        expected = None
        with suppress(Exception, KeyboardInterrupt):  # Nothing must lose the failure.
            expected = trial.dialect.output_text(failure.cases)
        return replace(
            report,
            verdict=failure.fault,
            reason=failure.reason,
            input=failure.input,
            expected=expected,
            actual=failure.run.output.decode(errors="replace"),
            stderr=failure.run.errors,
        )
    if unjudged:
        reason = f"no answer could be proven for {counted(unjudged, 'case')}"
        return replace(report, verdict="cannot judge", reason=reason)
    return report
