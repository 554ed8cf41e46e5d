"""`unstamp check`."""

from __future__ import annotations

import os
from argparse import ArgumentParser
from html import escape
from json import dumps
from typing import Any

from unstamp import contest
from unstamp._util.files import replace_file, writing
from unstamp.cli.options import add_any, add_reading
from unstamp.cli.streams import harmless, note, note_unused, source, write
from unstamp.errors import InputError

EXAMPLES = {
    "flip": """\
unstamp check flip boards.txt my-output.txt
unstamp check flip board.pbm proof.json --no-solve
unstamp check flip xor7.in xor7.out jury.out --score --json
""",
    "addition": """\
./my-solution < picture.txt | unstamp check addition picture.txt -
oj test --judge-command 'unstamp check addition --any'
""",
}


def configure(parser: ArgumentParser, problem: str) -> None:
    """Add the options."""
    parser.set_defaults(run=run, problem=problem)
    parser.description = (
        f"{parser.description}\n\n"
        "exit codes: 0 accepted, 1 wrong answer, 2 unreadable output, 3 cannot judge"
    )
    add = parser.add_argument
    add("input", metavar="INPUT", help="the test; one of the files may be - for standard input")
    add("output", metavar="OUTPUT", help="the output to judge")
    add("answer", metavar="ANSWER", nargs="?", default=None, help="the jury's output; not needed")
    add("report", metavar="REPORT", nargs="?", default=None, help="also write the verdict here")
    add("-appes", "-APPES", action="store_true", help="write the report in testlib's XML")
    for label in ("--testset", "--group"):
        add(label, metavar="NAME", help="Polygon's label for the test; all tests are judged alike")
    add("--json", action="store_true", help="print one JSON object")
    add_any(parser, problem)
    if problem == "flip":
        add("--time-limit", type=float, metavar="SECONDS", help="to solve a board (default: 30)")
        add("--no-solve", action="store_true", help="accept only what the output itself proves")
        add("--score", action="store_true", help="accept any list that clears, and score it")
    add_reading(parser, problem)


def run(
    problem: str,
    input: str,
    output: str,
    answer: str | None,
    report: str | None,
    appes: bool = False,
    json: bool = False,
    testset: str = "",
    group: str = "",
    **options: Any,
) -> int:
    """Print the verdict."""
    names = [input, output] if answer is None else [input, output, answer]
    if names.count("-") > 1:
        raise InputError("only one of the files can be standard input")
    if appes and report is None:
        raise InputError("-appes goes after the name of a report file")
    if problem == "flip":
        note_unused(options, ["any_valid"], "for flip, where any shortest answer is right")
    if options.get("no_solve"):
        note_unused(options, ["time_limit"], "with --no-solve")
    verdict = contest.check(problem, *map(source, names), note=note, **options)
    if report is not None:
        text = _as_xml(verdict) if appes else harmless(str(verdict)) + "\n"
        inputs = [0 if name == "-" else name for name in (*names, options.get("font", input))]
        if os.path.exists(report) and not os.path.isfile(report):  # A pipe, or /dev/null.
            with writing(report), open(report, "wb") as stream:
                stream.write(text.encode())
        else:
            replace_file(report, text.encode(), inputs)
    write(dumps(verdict.to_json()) if json else harmless(str(verdict)))
    return verdict.exit_code


def _as_xml(verdict: contest.Verdict) -> str:
    outcome = ("accepted", "wrong-answer", "presentation-error", "fail")[verdict.exit_code]
    message = escape(harmless(verdict.message)).encode("ascii", "xmlcharrefreplace").decode()
    heading = '<?xml version="1.0" encoding="windows-1251"?>'
    return f'{heading}<result outcome = "{outcome}">{message}</result>\n'
