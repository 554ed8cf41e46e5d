"""Measure processes, and print tables."""

import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).parent
SHARED = HERE.parent.parent / "shared"
UNSTAMP = Path(sys.executable).with_name("unstamp")


class Measure(NamedTuple):
    """One run of a process."""

    seconds: float
    megabytes: float
    output: bytes


def measure(command, source, codes=(0, 3)):
    """Run a command once, with a file as its standard input. It must exit with one of the codes."""
    target = source.with_name("output")
    words = [sys.executable, "-I", "-S", HERE / "stopwatch.py", source, target, *command]
    done = subprocess.run(words, capture_output=True, check=True, text=True)
    seconds, megabytes, code = map(float, done.stdout.split())
    if code not in codes:
        raise RuntimeError(f"{command} failed: {done.stderr}")
    return Measure(seconds, megabytes, target.read_bytes())


def side_by_side(jobs, rounds):
    """Run (command, source) jobs in turn, round after round, and keep each one's fastest run."""
    runs = [[measure(*job) for job in jobs.values()] for _ in range(rounds)]
    return dict(zip(jobs, map(min, zip(*runs, strict=True)), strict=True))


def heading(title, *columns):
    """Start a table."""
    print(f"\n## {title}\n")
    row(*columns)
    row(*["---"] * len(columns))


def row(*cells):
    """Print a row of a table."""
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def target(text, met):
    """Return a target, marked if it was missed."""
    return text if met else f"{text}: MISSED"
