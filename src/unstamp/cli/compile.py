"""`unstamp compile`."""

from __future__ import annotations

from argparse import ArgumentParser

from unstamp import flip
from unstamp.cli.status import Status
from unstamp.cli.streams import harmless, write

EXAMPLES = {"flip": "unstamp compile flip\nNUMBA_CACHE_DIR=/opt/cache unstamp compile flip\n"}


def configure(parser: ArgumentParser, problem: str) -> None:
    """Add the options, of which there are none."""
    parser.set_defaults(run=run)


def run() -> int:
    """Compile, and say where the code is."""
    with Status() as status:
        folder = flip.precompile(progress=status.show)
    write(harmless(f"The compiled code is kept in {folder}"))
    return 0
