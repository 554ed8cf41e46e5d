"""What a stress test found."""

from __future__ import annotations

import itertools
import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any, Literal, NamedTuple

from unstamp._util.files import PathLike, checked_path, create_files
from unstamp.contest.problems import problem_named
from unstamp.contest.trial import Outcome, Trial
from unstamp.contest_api.problem import Dialect
from unstamp.drawing import Drawing
from unstamp.errors import InputError, counted

Result = Literal["ok", "cannot judge", "wrong answer", "crash", "timeout", "flood", "memory limit"]


@dataclass(frozen=True, kw_only=True)
class TestReport:
    """How a program did on one test of a folder. A bad test is not run, and has no figures."""

    file: str
    verdict: Result
    reason: str | None = None
    seconds: float | None = None
    megabytes: float | None = None


def passed(tests: Sequence[TestReport], not_run: int = 0) -> str:
    """Say how many tests passed, how many could not be judged, and how many Ctrl-C left out."""
    verdicts = [test.verdict for test in tests]
    words = f"{verdicts.count('ok')} of {counted(len(tests) + not_run, 'test')} passed"
    if "cannot judge" in verdicts:
        words += f", and {verdicts.count('cannot judge')} could not be judged"
    if not_run:
        words += f"; interrupted, with {counted(not_run, 'test')} not run"
    return words


class Excerpt(NamedTuple):
    """The first dataset with a wrong answer, of an input that has several."""

    heading: str
    input: str
    expected: str | None
    actual: str | None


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
    """Both ends of the error stream. Without a failure, of the latest run that wrote to it."""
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
    """How many further cases could not be judged. A test that cannot be read counts as one."""
    left_out: tuple[str, ...] = ()
    """What there was no time for, or the tests that were not run."""
    remark: str | None = None
    seconds: float | None = None
    """The time of the longest run, as it is held against the timeout."""
    megabytes: float | None = None
    """The most resident memory of any run."""
    tests: tuple[TestReport, ...] | None = None
    """For several tests, each one's `file`, `verdict`, `reason`, `seconds` and `megabytes`."""
    largest_run: int = 0
    """The most cases in one run."""
    other_files: tuple[str, ...] = ()
    """The files of a replayed folder that are not run, nor a jury's output, nor hidden."""
    _excerpt: Excerpt | None = field(default=None, repr=False, compare=False)

    def to_json(self) -> dict[str, Any]:
        """Return the object that `stress --json` prints, but for `saved`."""
        values = asdict(self)
        del values["_excerpt"]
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
    dialect = failure.dialect if failure else trial.dialect
    report = Report(
        problem=trial.problem.name,
        verdict="ok",
        runs=trial.runs,
        stderr=trial.errors or None,
        unjudged=unjudged,
        remark=dialect.remark or None,
        largest_run=trial.largest_run,
        seconds=trial.seconds if trial.runs else None,
        megabytes=trial.megabytes if trial.runs else None,
        **coverage,
    )
    if failure and failure.fault:
        return replace(
            report,
            verdict=failure.fault,
            reason=failure.reason,
            input=failure.input,
            expected=_expected(dialect, failure.cases),
            actual=failure.run.output.decode(errors="replace"),
            stderr=failure.run.errors,
            _excerpt=_excerpt(failure),
        )
    if unjudged:
        reason = f"no answer could be proven for {counted(unjudged, 'case')}"
        return replace(report, verdict="cannot judge", reason=reason)
    return report


def _expected(dialect: Dialect[Any], cases: Sequence[Any]) -> str | None:
    with suppress(Exception, KeyboardInterrupt):  # Nothing must lose the failure.
        return dialect.output_text(cases)
    return None


def _excerpt(failure: Outcome) -> Excerpt | None:
    dialect, place = failure.dialect, failure.first_wrong
    if place is None or len(failure.cases) == 1 or not failure.is_paired:
        return None
    cases, count = failure.cases[place : place + 1], failure.findings[place].count or 0
    if dialect.answer_text:
        actual = dialect.answer_text(count)
    else:
        actual = f"(a list of {counted(count, 'rectangle')})"
    heading = f"dataset {place + 1} of {len(failure.cases)}"
    return Excerpt(heading, dialect.input_text(cases), _expected(dialect, cases), actual)


def excerpt_of(report: Report) -> Excerpt | None:
    """Return the part of a failure to show. It is no public field, and JSON has the whole texts."""
    return report._excerpt
