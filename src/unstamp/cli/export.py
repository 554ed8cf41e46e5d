"""`unstamp export`."""

from __future__ import annotations

import os
import re
from argparse import ArgumentParser

from unstamp import contest
from unstamp.cli.streams import note, note_unused, say

EXAMPLES = {
    "flip": "unstamp export flip --submission solution.py\n",
    "addition": "unstamp export addition --package overprinted\n"
    "unstamp export addition --package original --any\n",
}


def configure(parser: ArgumentParser, problem: str) -> None:
    """Add the options."""
    parser.set_defaults(run=run, problem=problem)
    either = parser.add_mutually_exclusive_group(required=True).add_argument
    either("--submission", metavar="FILE", help="write a solution as one new Python file")
    either("--package", metavar="DIR", help="write an ICPC package into a new or empty folder")
    parser.add_argument(
        "--seed", type=int, metavar="N", help="of the secret tests (default: a new one)"
    )
    if problem == "addition":
        about = "for the original task, which accepts any addition that fits"
        parser.add_argument("--any", action="store_true", dest="any_valid", help=about)


def run(
    problem: str,
    submission: str | None = None,
    package: str = "",
    any_valid: bool = False,
    **options: int,
) -> int:
    """Write the file or the folder."""
    if submission is not None:
        contest.export_submission(problem, submission, any_valid=any_valid)
        note_unused(options, ["seed"], "with --submission")
        if not submission.endswith(".py"):
            note(f"the solution is in Python, whatever the name {submission} suggests")
        say(f"wrote {submission}")
    else:
        seed = contest.export_package(problem, package or ".", any_valid=any_valid, **options)
        if not re.fullmatch("[a-z0-9]+", os.path.basename(os.path.abspath(package))):
            note("verifyproblem wants a folder whose name has only small letters and digits")
        say(f"wrote {package}" + ("" if "seed" in options else f", with the new --seed {seed}"))
    return 0
