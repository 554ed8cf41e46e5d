"""Tell a failure of the set-up from a fault of the program, and name the option that helps."""

from __future__ import annotations

import os
import re
import shlex
from contextlib import suppress

from unstamp.contest.trial import Outcome

_FILE_NAME = re.compile(r"[\w-]+\.in\b|\binput\.txt\b", re.IGNORECASE)


def files_here() -> dict[str, int]:
    """Return when each file in the current folder was last written."""
    with suppress(OSError), os.scandir() as entries:
        return {each.name: each.stat().st_mtime_ns for each in entries if each.is_file()}
    return {}


def advice(first: Outcome, before: dict[str, int] | None) -> str:
    """Explain a failure on the smallest input. `before` is None if files are already in use."""
    if before is not None and not first.run.output.strip():
        written = sorted(name for name, when in files_here().items() if before.get(name) != when)
        written.sort(key=lambda name: "out" not in name.lower())
        if written:
            return _use_files(
                f"it wrote the file {written[0]}", _twin(written[0], "out", "in"), written[0]
            )
        if wanted := _FILE_NAME.search(first.run.errors):
            return _use_files(f"it looks for {wanted[0]}", wanted[0], _twin(wanted[0], "in", "out"))
    if first.fault == "timeout":
        return "this is the smallest input, so start-up is the likely cause: raise --timeout"
    return ""


def _twin(name: str, old: str, new: str) -> str:
    """Return digital.in for digital.out, or output.txt for input.txt."""
    if name.endswith(f".{old}"):
        return name.removesuffix(old) + new
    return new + name.removeprefix(old) if name.startswith(old) else "NAME"


def _use_files(sign: str, input: str, output: str) -> str:
    options = shlex.join(["--input-file", input, "--output-file", output])
    return f"{sign}; for a program that uses files, add {options}"
