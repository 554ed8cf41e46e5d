"""What `unstamp stress` prints."""

from __future__ import annotations

import os
import textwrap
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import groupby

from unstamp import contest
from unstamp.cli.status import Status
from unstamp.cli.streams import harmless, one_line, show, write
from unstamp.contest.problems import problem_named
from unstamp.contest.report import TestReport, passed
from unstamp.errors import counted

_MOST_LINES, _MOST_COLUMNS = 16, 76  # Of each text shown, so that the verdict stays in view.
_MOST_DRAWINGS = 2
# Of the error stream, beside its last lines. They hold the cause and the top of a stack trace, and
# Java's first line alone has over 100 characters.
_FIRST_ERROR_LINES, _ERROR_COLUMNS = 8, 200


class Table:
    """A line for each of several tests, and what follows those."""

    def __init__(self, files: Sequence[str], status: Status) -> None:
        """Make room for the longest name."""
        self._width = max(len(one_line(file)) for file in files)
        self._status = status

    def add(self, test: TestReport) -> None:
        """Show a test that has ended."""
        cost = "" if test.seconds is None else f"{test.seconds:6.2f} s {test.megabytes:5.0f} MB"
        reason = harmless(test.reason or "").partition("\n")[0]
        name = one_line(test.file)
        self._status.clear()
        write(f"{name:{self._width}}  {test.verdict:12} {cost:17}  {reason}".rstrip())

    def finish(self, report: contest.Report, repeat: Callable[[str], str]) -> None:
        """Show each folder's count, the first failure, and last the verdict."""
        tests = report.tests or ()
        write("")
        by_folder: dict[str, list[TestReport]] = {}
        for test in tests:
            by_folder.setdefault(os.path.dirname(test.file) or ".", []).append(test)
        if len(by_folder) > 1:
            for folder, inside in by_folder.items():
                write(f"{one_line(folder)}: {passed(inside)}")
        _describe_cost(report)
        if report.verdict == "ok":
            _describe_errors(report)
        failures = [test for test in tests if test.verdict not in ("ok", "cannot judge")]
        if failures:
            first = failures[0]
            write(f"\nThe first failure is {one_line(first.file)}.")
            alone = replace(report, verdict=first.verdict, reason=first.reason, seconds=None)
            describe_failure(alone, whole=False)
            write(f"\nTo repeat:\n  {repeat(first.file)}\n")
        write(f"{report.verdict}: {passed(tests, len(report.left_out))}")


def _describe_remark(report: contest.Report) -> None:
    if report.remark:
        write(report.remark)


def _describe_cost(report: contest.Report) -> None:
    if report.seconds is not None:
        write(f"Longest run: {report.seconds:.2f} s. Peak memory: {report.megabytes:.0f} MB.")


def _describe_errors(report: contest.Report) -> None:
    lines = (report.stderr or "").expandtabs(4).splitlines()
    if len(lines) > _FIRST_ERROR_LINES + _MOST_LINES:
        lines[_FIRST_ERROR_LINES:-_MOST_LINES] = ["..."]
    _section("stderr", "\n".join(_shortened(line, _ERROR_COLUMNS) for line in lines))


def _section(name: str, text: str) -> None:
    if text:
        write(f"\n{name}:\n" + textwrap.indent(harmless(text), "  "))


def describe_coverage(report: contest.Report, is_search: bool) -> None:
    """Show what was tried, where nothing failed."""
    summary = f"no failure in {counted(report.runs, 'run')} with {counted(report.cases, 'case')}"
    parts = [report.reason, summary if is_search or report.cases else None]
    write(harmless(f"{report.verdict}: " + ", and ".join(filter(None, parts))))
    lines = {
        "Sizes": _ranges(report.sizes),
        "Families": report.families,
        "Left out" if report.unjudged else "Left out for lack of time": report.left_out,
    }
    for name, items in lines.items():
        if items:
            write(textwrap.fill(f"{name}: {', '.join(items)}.", 100, break_on_hyphens=False))
    if is_search and report.largest_run > 1:
        most = problem_named(report.problem).most_cases
        write(f"The largest run had {report.largest_run} datasets, and a test may have {most:,}.")
    _describe_remark(report)
    _describe_cost(report)
    _describe_errors(report)


def _ranges(sizes: tuple[int, ...]) -> list[str]:
    """Return 1, 2, 3, 7 as "1 to 3" and "7"."""
    groups = groupby(enumerate(sizes), key=lambda each: each[1] - each[0])
    stretches = [[size for _, size in group] for _, group in groups]
    return [f"{each[0]} to {each[-1]}" if len(each) > 1 else f"{each[0]}" for each in stretches]


def describe_failure(report: contest.Report, whole: bool) -> None:
    """Show a failure. Unless `whole`, a long input is left to the saved file."""
    verdict = harmless(f"{report.verdict}: {report.reason}")
    write(verdict)
    if report.family:
        shrunk = "shrunk until no step kept the failure" if report.minimal else "not fully shrunk"
        if report.verdict == "timeout":
            shrunk = "the smallest input that overran"
        family = "" if report.family in ("mixed", "pointed") else f", in the family {report.family}"
        write(f"Found in run {report.found_in_run}{family}, and {shrunk}.")
    _describe_remark(report)
    _describe_cost(report)
    text = report.input or ""
    is_bulky = _clipped(text) != text.removesuffix("\n")
    _section("input", text.removesuffix("\n") if whole else _clipped(text))
    _section("expected", "(not proven)" if report.expected is None else _clipped(report.expected))
    _section("actual", _clipped(report.actual or "(nothing)"))
    _describe_errors(report)
    if is_bulky:
        write(f"\n{verdict}")
    elif report.expected is not None:
        for drawing in report.drawings()[:_MOST_DRAWINGS]:
            write("")
            show(drawing)


def _clipped(text: str) -> str:
    text = text.removesuffix("\n")
    lines = text.split("\n", _MOST_LINES)[:_MOST_LINES]
    shown = [_shortened(line, _MOST_COLUMNS) for line in lines]
    if more := text.count("\n") + 1 - len(lines):
        shown.append(f"... and {counted(more, 'more line')}")
    return "\n".join(shown)


def _shortened(line: str, columns: int) -> str:
    return line if len(line) <= columns else line[: columns - 3] + "..."
