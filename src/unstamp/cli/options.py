"""Options that several verbs share."""

from __future__ import annotations

import importlib
from argparse import SUPPRESS, ArgumentParser


def add_reading(parser: ArgumentParser, problem: str) -> None:
    """Add the options that say how to read an input."""
    formats = importlib.import_module(f"unstamp.{problem}.formats").FORMATS
    add = parser.add_argument_group("reading the input").add_argument
    add("--format", choices=formats, metavar="NAME", help=f"do not guess: {', '.join(formats)}")
    if problem == "flip":
        add("--threshold", type=int, metavar="0..256", help="darker pixels are 1 (default: 128)")
        add("--alpha", action="store_true", help="opaque pixels are 1, whatever their colour")
        add("--ones", metavar="VALUE", help="in text, the characters or the value that are 1")
        add("--invert", action="store_true", help="swap 0 and 1")
    else:
        add(
            "--font",
            help="jury (default), a font file, or any of tailless-6,hooked-7,tailless-9",
        )


def add_search(parser: ArgumentParser, *, resuming: bool) -> None:
    """Add the options of the search on large boards."""
    add = parser.add_argument_group("large boards").add_argument
    add("--time-limit", type=float, metavar="SECONDS", help="for each board (default: 30)")
    add("--seed", type=int, metavar="N", help="of the random search (default: 0)")
    add("--jobs", type=int, metavar="N", help="the most threads (default: one for each core)")
    add("--gap", help="stop once the count is within N flips, or P%%, of the bound")
    if resuming:
        add("--start-from", metavar="ANSWER", help="go on from a saved answer and its certificate")


def add_any(parser: ArgumentParser, problem: str) -> None:
    """Add the option that drops the rule of the smallest addition. For flip it gets a note."""
    about = "accept any addition that fits" if problem == "addition" else SUPPRESS
    parser.add_argument("--any", action="store_true", dest="any_valid", help=about)


def add_family(parser: ArgumentParser, problem: str, default: str) -> None:
    """Add the options that choose generated inputs."""
    add = parser.add_argument
    add("--family", metavar="NAME", help=f"see 'generate {problem} --list' (default: {default})")
    add("--seed", type=int, metavar="N", help="the same seed gives the same inputs (default: 0)")
