"""`unstamp check`."""

from __future__ import annotations

from argparse import ArgumentParser
from typing import Any

from unstamp import contest
from unstamp.cli.options import add_any, add_reading
from unstamp.cli.streams import harmless, note, source, write
from unstamp.errors import InputError

EXAMPLES = {
    "flip": """\
unstamp check flip boards.txt my-output.txt
unstamp check flip board.pbm proof.json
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
    add_any(parser)
    if problem == "flip":
        add("--time-limit", type=float, metavar="SECONDS", help="to solve a board (default: 30)")
    add_reading(parser, problem)


def run(problem: str, input: str, output: str, answer: str | None, **options: Any) -> int:
    """Print the verdict."""
    names = [input, output] if answer is None else [input, output, answer]
    if names.count("-") > 1:
        raise InputError("only one of the files can be standard input")
    verdict = contest.check(problem, *map(source, names), note=note, **options)
    write(harmless(str(verdict)))
    return verdict.exit_code
