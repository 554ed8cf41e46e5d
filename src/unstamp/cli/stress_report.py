"""What `unstamp stress` prints."""

from __future__ import annotations

import os
import textwrap
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import groupby

from unstamp import contest
from unstamp.cli.clipping import clipped, in_view, shortened
from unstamp.cli.status import Status
from unstamp.cli.streams import harmless, one_line, show, write
from unstamp.contest.problems import problem_named
from unstamp.contest.report import TestReport, excerpt_of, passed
from unstamp.errors import counted, listed

_MOST_DRAWINGS = 2
_MOST_NAMED = 3  # Of the files that were not run, so that they take one line.
# Of the error stream. Its first lines hold the cause and the top of a stack trace, and Java's first
# line alone has over 100 characters.
_FIRST_ERROR_LINES, _LAST_ERROR_LINES, _ERROR_COLUMNS = 8, 16, 200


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
        if not failures:
            _describe_remark(report)
        else:
            first = failures[0]
            write(f"\nThe first failure is {one_line(first.file)}.")
            alone = replace(report, verdict=first.verdict, reason=first.reason, seconds=None)
            describe_failure(alone, whole=False)
            write(f"\nTo repeat:\n  {repeat(first.file)}\n")
        if report.other_files:
            write(_not_run(report.other_files))
        write(f"{report.verdict}: {passed(tests, len(report.left_out))}")


def _not_run(files: Sequence[str]) -> str:
    names = listed(files, _MOST_NAMED)
    were = "was" if len(files) == 1 else "were"
    advice = "To run those that are tests, name them as files after --replay."
    return one_line(f"{counted(len(files), 'other file')} {were} not run: {names}. {advice}")


def _describe_remark(report: contest.Report) -> None:
    if report.remark:
        write(harmless(report.remark))


def _describe_cost(report: contest.Report) -> None:
    if report.seconds is not None:
        write(f"Longest run: {report.seconds:.2f} s. Peak memory: {report.megabytes:.0f} MB.")


def _describe_errors(report: contest.Report) -> None:
    lines = (report.stderr or "").expandtabs(4).splitlines()
    if len(lines) > _FIRST_ERROR_LINES + _LAST_ERROR_LINES:
        lines[_FIRST_ERROR_LINES:-_LAST_ERROR_LINES] = ["..."]
    _section("stderr", "\n".join(shortened(line, _ERROR_COLUMNS) for line in lines))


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
    heading = "input"
    # Each dataset of a shrunk input is needed for the failure.
    if (part := excerpt_of(report)) and not whole and not report.minimal:
        heading += f", {part.heading}"
        report = replace(report, input=part.input, expected=part.expected, actual=part.actual)
    text = (report.input or "").removesuffix("\n")
    step = problem_named(report.problem).input_step
    view = in_view(step, text, report.expected or "", report.actual or "")
    if whole:
        _section(heading, text)
    else:
        _section(heading + view.input_place, view.input)
    _section(f"expected{view.place}", "(not proven)" if report.expected is None else view.expected)
    _section(f"actual{view.place}", view.actual if report.actual else "(nothing)")
    _describe_errors(report)
    if clipped(text) != text:
        write(f"\n{verdict}")
    elif report.expected is not None:
        for drawing in report.drawings()[:_MOST_DRAWINGS]:
            write("")
            show(drawing)
