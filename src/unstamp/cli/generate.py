"""`unstamp generate`."""

from __future__ import annotations

import io
import sys
from argparse import ArgumentParser, ArgumentTypeError
from typing import Any

from unstamp import addition, contest
from unstamp.cli.clipping import shortened
from unstamp.cli.options import add_family
from unstamp.cli.streams import note, note_unused, say, write
from unstamp.errors import InputError, quoted

EXAMPLES = {
    "flip": """\
unstamp generate flip --list
unstamp generate flip --family greedy-trap --datasets 20 --seed 7
unstamp generate flip --size 8 --optimum 12
unstamp generate flip --size 1-5 --datasets 100 --out tests
""",
    "addition": """\
unstamp generate addition --summands 37 34
unstamp generate addition --out test --count 3
""",
}
_MOST_DIGITS = 100  # Of a line in a note: as many as the statement allows.


def configure(parser: ArgumentParser, problem: str) -> None:
    """Add the options."""
    parser.set_defaults(run=run, problem=problem)
    add = parser.add_argument
    add("--list", action="store_true", help="list the families and what they catch")
    size = "side (default: 5)" if problem == "flip" else "width (default: 100)"
    add("--size", type=_sizes, metavar="N", help=f"{size}, or a range to mix, as in 1-5")
    add_family(parser, problem, "the first, or with --out each")
    if problem == "flip":
        add("--datasets", type=int, metavar="N", help="boards in one input (default: 1)")
        add("--optimum", type=int, metavar="K", help="boards that need exactly K flips")
    else:
        add("--summands", nargs=2, metavar=("A", "B"), help="the picture of A + B")
    add("--out", metavar="DIR", help="write FAMILY-SEED.in and .out there, and print nothing")
    add("--count", type=int, metavar="N", help="with --out, files for N seeds (default: 1)")


def _sizes(text: str) -> int | tuple[int, int]:
    low, dash, high = text.partition("-")
    try:
        return (int(low), int(high)) if low and dash else int(text)
    except ValueError:
        raise ArgumentTypeError(
            f"expected a number or a range like 1-5, not {quoted(text)}"
        ) from None


def run(problem: str, list: bool = False, out: str | None = None, **options: Any) -> int:
    """Print one input, or write inputs and answers."""
    if "summands" in options:
        note_unused(options, ["size"], "with --summands")
    if list:
        note_unused([*options, *(["out"] if out else [])], [*options, "out"], "with --list")
        write("\n".join(f"{name:<16}{about}" for name, about in contest.families(problem).items()))
    elif out is not None:
        say(f"wrote {len(contest.generate_files(problem, out, **options))} files to {out}")
    elif "count" in options:
        hint = "; see also --datasets" if problem == "flip" else ""
        raise InputError(f"--count goes with --out{hint}")
    else:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(newline="\n")  # A seed gives the same bytes on Windows.
        write(contest.generate(problem, **options).removesuffix("\n"))
    if "summands" in options and not list:
        _note_smaller(*options["summands"])
    return 0


def _note_smaller(first: str, second: str) -> None:
    """Say so if the answer for the picture of two summands is another addition."""
    lines = str(addition.solve(addition.render(first, second))).split()
    if lines[:2] != [first.zfill(len(lines[0])), second.zfill(len(lines[0]))]:
        a, b, total = (shortened(line, _MOST_DIGITS) for line in lines)
        note(f"the smallest addition that prints this picture is another: {a} + {b} = {total}")
