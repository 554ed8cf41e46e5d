"""The options of `unstamp solve`."""

from __future__ import annotations

from argparse import ArgumentParser
from typing import Any

from unstamp.cli.options import add_reading, add_search

EXAMPLES = {
    "flip": """\
unstamp solve flip boards.txt
unstamp solve flip board.txt --explain
unstamp solve flip logo.png --output-format rectangles --time-limit 5
unstamp solve flip board.pbm --json --certificate > proof.json
unstamp solve flip board.pbm --start-from proof.json --gap 0.1% --certificate
unstamp solve flip icons --out build --output-format svg --prune
""",
    "addition": """\
unstamp solve addition picture.txt
unstamp solve addition picture.txt --all --limit 10
unstamp solve addition smudged.txt --nearest --font tailless-6,hooked-7
""",
}


def configure(parser: ArgumentParser, problem: str) -> None:
    """Add the options."""
    add = parser.add_argument
    about = "none, or -, is standard input"
    if problem == "flip":
        about += "; a folder is every bitmap under it"
    add("files", nargs="*", default=[], metavar="FILE", help=about)
    add("--keep-going", action="store_true", help="report a bad file, and go on to the next")
    if problem == "flip":
        _configure_flip(parser)
    else:
        from unstamp.cli.solve_addition import solve_addition

        parser.set_defaults(run=solve_addition)
        flag: dict[str, Any] = {"action": "store_true"}
        add("--json", **flag, help="print one line of JSON for each answer")
        add("--count", **flag, help="print how many additions fit")
        add("--explain", **flag, help="show the possible digits, or why there are none")
        either = parser.add_mutually_exclusive_group().add_argument
        either("--nearest", **flag, help="change the fewest segments that give an answer")
        either("--all", **flag, dest="every", help="print every addition, the smallest first")
        add("--limit", type=int, metavar="N", help="with --all, stop after N")
    add_reading(parser, problem)


def _configure_flip(parser: ArgumentParser) -> None:
    from unstamp.cli.solve_flip import solve_flip
    from unstamp.flip.formats.answers import OUTPUT_FORMATS

    parser.set_defaults(run=solve_flip)
    either = parser.add_mutually_exclusive_group().add_argument
    names = ", ".join(OUTPUT_FORMATS)
    either(
        "--output-format", choices=OUTPUT_FORMATS, metavar="NAME", help=f"{names} (default: spell)"
    )
    either(
        "--json",
        action="store_const",
        const="json",
        dest="output_format",
        help="print one line of JSON for each board, with its rectangles and bound",
    )
    parser.add_argument(
        "--certificate", action="store_true", help="add a proof of the bound; implies --json"
    )
    parser.add_argument("--explain", action="store_true", help="say why no answer is shorter")
    about = "keep each file's result in DIR/NAME.json, and solve only what has changed"
    parser.add_argument("--out", metavar="DIR", help=about)
    about = "with --out and a folder, remove the results whose bitmap is gone"
    parser.add_argument("--prune", action="store_true", help=about)
    add_search(parser, resuming=True)
