"""Run the benchmarks and print their tables as Markdown."""

import argparse
import compileall
import os
import platform
import tempfile
from pathlib import Path

import unstamp
from benchmarks import (
    certificates,
    contest_size,
    everyday,
    judging,
    large_boards,
    mistakes,
    questions,
    real_bitmaps,
    rebuilding,
    replaying,
    settings,
)

PARTS = {
    "contest": contest_size,
    "questions": questions,
    "judging": judging,
    "mistakes": mistakes,
    "replay": replaying,
    "everyday": everyday,
    "build": rebuilding,
    "large": large_boards,
    "real": real_bitmaps,
    "certificates": certificates,
    "settings": settings,
}


def main():
    """Run the parts that were asked for."""
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)}")
    parser.add_argument("--seed", type=int, default=0, help="of the generated inputs")
    options = parser.parse_args()
    if not set(options.parts) <= set(PARTS):
        parser.error(f"the parts are {', '.join(PARTS)}")
    compileall.compile_dir(Path(unstamp.__file__).parent, quiet=1)  # As installing does.
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
    with tempfile.TemporaryDirectory() as folder:
        for name in options.parts or PARTS:
            PARTS[name].run(Path(folder), options.seed)


if __name__ == "__main__":
    main()
