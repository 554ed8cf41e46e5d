"""`unstamp stress`."""

from __future__ import annotations

import os
import shlex
import textwrap
from argparse import ArgumentParser
from collections.abc import Sequence
from itertools import groupby
from json import dumps
from typing import Any

from unstamp import contest
from unstamp.cli.options import add_any, add_family
from unstamp.cli.status import Status
from unstamp.cli.streams import harmless, note_unused, say, show, source, write
from unstamp.contest.report import TestReport, passed
from unstamp.errors import OutputError, counted

EXAMPLES = {
    "flip": """\
unstamp stress flip -- ./my-solution
unstamp stress flip --size 8 --timeout 10 -- java Main
unstamp stress flip --replay tests -- ./my-solution
""",
    "addition": """\
unstamp stress addition -- python3 solution.py
unstamp stress addition --any --input-file digital.in --output-file digital.out -- ./a.out
""",
}
_MOST_LINES, _MOST_COLUMNS = 16, 76  # Of each text shown, so that the verdict stays in view.
_MOST_DRAWINGS = 2


def configure(parser: ArgumentParser, problem: str) -> None:
    """Add the options."""
    parser.set_defaults(run=run, problem=problem)
    add = parser.add_argument
    add("command", nargs="*", default=[], metavar="-- COMMAND", help="run as it is, with no shell")
    add("--seconds", type=float, metavar="S", help="how long to look for a failure (default: 20)")
    add("--timeout", type=float, metavar="S", help="how long one run may take (default: 2)")
    size = "side (default: 5)" if problem == "flip" else "width (default: 100)"
    add("--size", type=int, metavar="N", help=f"the largest {size}")
    add_family(parser, problem, "all")
    add_any(parser, problem)
    add("--input-file", metavar="NAME", help="the file that the program reads, if it uses one")
    add("--output-file", metavar="NAME", help="the file that it writes")
    add("--out", default=".", metavar="DIR", help="where to save a failing input (default: here)")
    add("--replay", type=source, metavar="PATH", help="only run this input, or each *.in under it")
    add("--json", action="store_true", help="print one JSON object")


def run(problem: str, command: list[str], out: str, json: bool = False, **options: Any) -> int:
    """Print what the test found."""
    if problem == "flip":
        note_unused(options, ["any_valid"], "for flip, where any shortest answer is right")
    if "replay" in options:
        note_unused(options, ["seconds", "family", "size", "seed"], "with --replay")
    with Status() as status:
        report = contest.stress(problem, command, progress=status.show, **options)
    saved = None
    if report.input is not None and "replay" not in options:
        try:
            saved = str(report.save(out))
        except OutputError as error:
            say(str(error))
    if json:
        write(dumps(report.to_json() | {"saved": saved}))
    elif report.tests is not None:
        _describe_tests(report, report.tests)
    elif report.input is None:
        _describe_coverage(report)
    else:
        _describe_failure(report, whole=saved is None and "replay" not in options)
        if saved:
            write(harmless(f"\nSaved as {saved}. To repeat:"))
            write(f"  {_repeat(report, command, saved, options)}")
    return {"ok": 0, "cannot judge": 3}.get(report.verdict, 1)


def _describe_tests(report: contest.Report, tests: Sequence[TestReport]) -> None:
    """Show a line for each test and for each folder, and then the verdict."""
    names = [harmless(test.file).replace("\n", "\\n") for test in tests]
    width = max(map(len, names))
    for name, test in zip(names, tests, strict=True):
        cost = "" if test.seconds is None else f"{test.seconds:6.2f} s {test.megabytes:5.0f} MB"
        reason = harmless(test.reason or "").partition("\n")[0]
        write(f"{name:{width}}  {test.verdict:12} {cost:17}  {reason}".rstrip())
    write("")
    by_folder: dict[str, list[TestReport]] = {}
    for name, test in zip(names, tests, strict=True):
        by_folder.setdefault(os.path.dirname(name) or ".", []).append(test)
    if len(by_folder) > 1:
        for folder, inside in by_folder.items():
            write(f"{folder}: {passed(inside)}")
    _describe_cost(report)
    if report.verdict == "ok":
        _describe_errors(report)
    write(f"{report.verdict}: {passed(tests)}")


def _describe_cost(report: contest.Report) -> None:
    if report.seconds is not None:
        write(f"Longest run: {report.seconds:.2f} s. Peak memory: {report.megabytes:.0f} MB.")


def _describe_errors(report: contest.Report) -> None:
    last_lines = (report.stderr or "").splitlines()[-_MOST_LINES:]
    _section("stderr", _clipped("\n".join(last_lines)))


def _section(name: str, text: str) -> None:
    if text:
        write(f"\n{name}:\n" + textwrap.indent(harmless(text), "  "))


def _describe_coverage(report: contest.Report) -> None:
    summary = f"no failure in {counted(report.runs, 'run')} with {counted(report.cases, 'case')}"
    write(f"{report.verdict}: " + ", and ".join(filter(None, [report.reason, summary])))
    lines = {
        "Sizes": _ranges(report.sizes),
        "Families": report.families,
        "Left out" if report.unjudged else "Left out for lack of time": report.left_out,
    }
    for name, items in lines.items():
        if items:
            write(textwrap.fill(f"{name}: {', '.join(items)}.", 100, break_on_hyphens=False))
    if report.remark:
        write(textwrap.fill(report.remark, 100, break_on_hyphens=False))
    _describe_cost(report)
    _describe_errors(report)


def _ranges(sizes: tuple[int, ...]) -> list[str]:
    """Return 1, 2, 3, 7 as "1 to 3" and "7"."""
    groups = groupby(enumerate(sizes), key=lambda each: each[1] - each[0])
    stretches = [[size for _, size in group] for _, group in groups]
    return [f"{each[0]} to {each[-1]}" if len(each) > 1 else f"{each[0]}" for each in stretches]


def _describe_failure(report: contest.Report, whole: bool) -> None:
    """Show a failure. Unless `whole`, a long input is left to the saved file."""
    verdict = harmless(f"{report.verdict}: {report.reason}")
    write(verdict)
    if report.family:
        shrunk = "shrunk until no step kept the failure" if report.minimal else "not fully shrunk"
        if report.verdict == "timeout":
            shrunk = "the smallest input that overran"
        family = "" if report.family == "mixed" else f", in the family {report.family}"
        write(f"Found in run {report.found_in_run}{family}, and {shrunk}.")
    if report.remark:
        write(report.remark)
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
    lines = text.removesuffix("\n").split("\n")
    shown = [
        line if len(line) <= _MOST_COLUMNS else line[: _MOST_COLUMNS - 3] + "..."
        for line in lines[:_MOST_LINES]
    ]
    if len(lines) > _MOST_LINES:
        shown.append(f"... and {counted(len(lines) - _MOST_LINES, 'more line')}")
    return "\n".join(shown)


def _repeat(report: contest.Report, command: list[str], saved: str, options: dict[str, Any]) -> str:
    """Return a line for the shell that fails in the same way."""
    saved = os.path.join(".", saved) if saved.startswith("-") else saved
    flags = ["--any"] if options.get("any_valid") else []
    uses_files = "input_file" in options or "output_file" in options
    if report.verdict == "wrong answer" and not uses_files and "=" not in command[0]:
        check = ["unstamp", "check", report.problem, *flags, saved, "-"]
        return f"{_joined(command)} < {_joined([saved])} | {_joined(check)}"
    for name in ("timeout", "input_file", "output_file"):
        if name in options:
            flags.append(f"--{name.replace('_', '-')}={options[name]}")
    return _joined(["unstamp", "stress", report.problem, *flags, "--replay", saved, "--", *command])


def _joined(words: list[str]) -> str:
    """Quote words for any POSIX shell, in printable characters that survive being copied."""
    quoted = []
    for word in words:
        body = word.rstrip("\n")  # A shell drops the line feeds at the end of what printf prints.
        if word.isprintable():
            quoted.append(shlex.quote(word))
        else:
            plain = set(range(32, 127)) - set(b"'\\")
            escaped = "".join(chr(b) if b in plain else f"\\0{b:03o}" for b in os.fsencode(body))
            ending = shlex.quote(word[len(body) :]) if body != word else ""
            quoted.append(f"\"$(printf %b '{escaped}')\"{ending}")
    return " ".join(quoted)
