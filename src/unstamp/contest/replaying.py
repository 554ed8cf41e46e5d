"""Run a program once on each saved input: on one file, or on a folder of tests."""

from __future__ import annotations

import os
import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from unstamp._util.files import PathLike
from unstamp.contest.report import Report, Result, TestReport, passed, report_on
from unstamp.contest.trial import Trial
from unstamp.errors import InputError
from unstamp.reading.source import NamedSource, read_text

if TYPE_CHECKING:
    from unstamp.reading.source import Source

# A folder gets the first of these verdicts that any of its tests has.
_WORST_FIRST: tuple[Result, ...] = ("wrong answer", "crash", "flood", "timeout", "cannot judge")


def replay_file(trial: Trial, source: Source) -> Report:
    """Run one input."""
    text = read_text(source)
    with NamedSource(source):
        cases = trial.problem.read(text.encode(), format="contest")
    outcome = trial.first(cases, text)
    judged = zip(cases, outcome.statuses, strict=False)
    sizes = [trial.problem.bulk(case)[0] for case, status in judged if status != "cannot judge"]
    return report_on(
        trial,
        outcome if outcome.fault else None,
        len(outcome.statuses) - len(sizes),
        **_coverage(sizes),
    )


def replay_folder(trial: Trial, folder: PathLike, tell: Callable[[str], object]) -> Report:
    """Run each `*.in` under a folder."""
    paths = _tests_under(folder)
    tests: list[TestReport] = []
    sizes: list[int] = []
    for path in paths:
        tell(f"test {len(tests) + 1} of {len(paths)}: {path}")
        tests.append(_run_test(trial, path, sizes))
    report = replace(report_on(trial, None, 0, **_coverage(sizes)), tests=tuple(tests), remark=None)
    for verdict in _WORST_FIRST:
        if any(test.verdict == verdict for test in tests):
            return replace(report, verdict=verdict, reason=passed(tests))
    return report


def _coverage(sizes: list[int]) -> dict[str, Any]:
    largest = max(sizes, default=0)
    return {"cases": len(sizes), "largest": largest, "sizes": tuple(sorted(set(sizes)))}


def _tests_under(folder: PathLike) -> list[Path]:
    """List the tests folder by folder, with 2.in before 10.in."""

    def refuse(error: OSError) -> None:
        raise InputError(f"cannot read: {error.strerror}", file=error.filename)

    def padded(name: object) -> str:
        return re.sub(r"\d+", lambda number: number[0].zfill(20), str(name))

    paths = [
        Path(parent, name)
        for parent, _, names in os.walk(folder, onerror=refuse, followlinks=True)
        for name in names
        if name.endswith(".in")
    ]
    if not paths:
        raise InputError("there is no test, named *.in, under this folder", file=os.fspath(folder))
    return sorted(paths, key=lambda path: (padded(path.parent), padded(path.name)))


def _run_test(trial: Trial, path: Path, sizes: list[int]) -> TestReport:
    """Run one test, and add the sizes of its judged cases to `sizes`."""
    try:
        text, answer = read_text(path), _jurys_output(path)
        cases = _cases_in(trial, text)
    except InputError as error:
        if error.file == str(path):
            error.file = None
        return TestReport(file=str(path), verdict="cannot judge", reason=f"bad test: {error}")
    outcome = trial.first(cases, text, answer)
    for case, status in zip(cases, outcome.statuses, strict=False):
        if status != "cannot judge":
            sizes.append(trial.problem.bulk(case)[0])
    verdict: Result = outcome.fault or "ok"
    reason = outcome.reason
    is_as_stated = any(
        text.split() == dialect.input_text(cases).split() for dialect in trial.problem.dialects
    )
    if outcome.fault and not is_as_stated:
        verdict = "cannot judge"
        reason = f"bad test: it is not in the statement's format, which may be why: {reason}"
    elif not outcome.fault and "cannot judge" in outcome.statuses:
        verdict = "cannot judge"
    return TestReport(
        file=str(path),
        verdict=verdict,
        reason=None if verdict == "ok" else reason,
        seconds=outcome.run.seconds,
        megabytes=outcome.run.megabytes,
    )


def _jurys_output(test: Path) -> str | None:
    for ending in (".ans", ".out"):
        if os.path.lexists(test.with_suffix(ending)):
            return read_text(test.with_suffix(ending))
    return None


def _cases_in(trial: Trial, text: str) -> list[Any]:
    """Read a test. Any doubt about it is an error, since the program must not be blamed for it."""
    doubts: list[str] = []
    cases = trial.problem.read(text.encode(), format="contest", note=doubts.append)
    if doubts or not cases:
        raise InputError(doubts[0] if doubts else "it has no dataset")
    return cases
