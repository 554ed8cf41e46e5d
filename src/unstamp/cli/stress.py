"""`unstamp stress`."""

from __future__ import annotations

import json as json_module
import shlex
import textwrap
from argparse import ArgumentParser
from typing import Any

from unstamp import contest
from unstamp.cli.options import add_any, add_family
from unstamp.cli.status import Status
from unstamp.cli.streams import harmless, say, show, write
from unstamp.errors import OutputError

EXAMPLES = {
    "flip": """\
unstamp stress flip -- ./my-solution
unstamp stress flip --size 8 --timeout 10 -- java Main
""",
    "addition": """\
unstamp stress addition -- python3 solution.py
unstamp stress addition --any --json -- ./my-solution
""",
}
_MOST_LINES = 40


def configure(parser: ArgumentParser, problem: str) -> None:
    """Add the options."""
    parser.set_defaults(run=run, problem=problem)
    add = parser.add_argument
    add("command", nargs="*", default=[], metavar="-- COMMAND", help="run as it is, with no shell")
    add("--seconds", type=float, metavar="S", help="how long to look for a failure (default: 20)")
    add("--timeout", type=float, metavar="S", help="how long one run may take (default: 2)")
    add_family(parser, problem, "all")
    add_any(parser)
    add("--out", default=".", metavar="DIR", help="where to save a failing input (default: here)")
    add("--json", action="store_true", help="print one JSON object")


def run(problem: str, command: list[str], out: str, json: bool = False, **options: Any) -> int:
    """Print what the test found."""
    with Status() as status:
        report = contest.stress(problem, command, progress=status.show, **options)
    saved = None
    if report.verdict != "ok":
        try:
            saved = str(report.save(out))
        except OutputError as error:
            say(str(error))
    if json:
        write(json_module.dumps(report.to_json() | {"saved": saved}))
    elif report.verdict == "ok":
        write(f"ok: no failure in {report.runs:,} runs")
    else:
        _describe(report)
        if saved:
            rerun = f"{shlex.join(command)} < {shlex.quote(saved)}"
            flags = ["--any"] * options.get("any_valid", False)
            judge = shlex.join(["unstamp", "check", problem, *flags, saved, "-"])
            write(harmless(f"\nSaved as {saved}. To repeat:\n  {rerun} | {judge}"))
    return int(report.verdict != "ok")


def _describe(report: contest.Report) -> None:
    shrunk = "shrunk until no step kept the failure" if report.minimal else "not fully shrunk"
    write(harmless(f"{report.verdict}: {report.reason}"))
    write(f"Found in the family {report.family}, and {shrunk}.")
    sections = {"input": report.input, "expected": report.expected, "actual": report.actual}
    for name, text in (sections | ({"stderr": report.stderr} if report.stderr else {})).items():
        lines = (text or "(nothing)").removesuffix("\n").split("\n")
        shown = [line if len(line) <= 400 else line[:400] + "..." for line in lines[:_MOST_LINES]]
        shown += [f"... and {len(lines) - _MOST_LINES:,} more lines"] * (len(lines) > _MOST_LINES)
        write(f"\n{name}:\n" + textwrap.indent(harmless("\n".join(shown)), "  "))
    for drawing in report.drawings()[:4]:
        write("")
        show(drawing)
