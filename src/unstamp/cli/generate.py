"""`unstamp generate`."""

from __future__ import annotations

from argparse import ArgumentParser
from typing import Any

from unstamp import contest
from unstamp.cli.options import add_family
from unstamp.cli.streams import note_unused, say, write
from unstamp.errors import InputError

EXAMPLES = {
    "flip": """\
unstamp generate flip --list
unstamp generate flip --family greedy-trap --datasets 20 --seed 7
unstamp generate flip --size 8 --optimum 12
""",
    "addition": """\
unstamp generate addition --summands 37 34
unstamp generate addition --out test --count 3
""",
}


def configure(parser: ArgumentParser, problem: str) -> None:
    """Add the options."""
    parser.set_defaults(run=run, problem=problem)
    add = parser.add_argument
    add("--list", action="store_true", help="list the families and what they catch")
    add_family(parser, problem, "the first, or with --out each")
    if problem == "flip":
        add("--datasets", type=int, metavar="N", help="boards in one input (default: 1)")
        add("--optimum", type=int, metavar="K", help="boards that need exactly K flips")
    else:
        add("--summands", nargs=2, metavar=("A", "B"), help="the picture of A + B")
    add("--out", metavar="DIR", help="write FAMILY-SEED.in and .out there, and print nothing")
    add("--count", type=int, metavar="N", help="with --out, files for N seeds (default: 1)")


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
        write(contest.generate(problem, **options).removesuffix("\n"))
    return 0
