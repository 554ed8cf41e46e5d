"""Tell a failure of the set-up from a fault of the program, and name the option that helps."""

from __future__ import annotations

import os
import re
import shlex
import signal
from contextlib import suppress

from unstamp.contest.trial import Outcome

_FILE_NAME = re.compile(r"[\w-]+\.in\b|\binput\.txt\b", re.IGNORECASE)
_STACK = (
    "Deep recursion is a common cause, and judges often allow a larger stack"
    " than `ulimit -s` gives here."
)
RAISE_TIMEOUT = "If it is only slow, raise --timeout."


def files_here() -> dict[str, int]:
    """Return when each file in the current folder was last written."""
    with suppress(OSError), os.scandir() as entries:
        return {each.name: each.stat().st_mtime_ns for each in entries if each.is_file()}
    return {}


def files_advice(failure: Outcome, before: dict[str, int] | None) -> str:
    """Name the options for a program that uses files. `before` is None if they are given."""
    if before is None or failure.run.output.strip():
        return ""
    written = sorted(name for name, when in files_here().items() if before.get(name) != when)
    written.sort(key=lambda name: "out" not in name.lower())
    if written:
        name = written[0]
        return _use_files(f"it wrote the file {name}", _twin(name, "out", "in"), name)
    if wanted := _FILE_NAME.search(failure.run.errors):
        return _use_files(f"it looks for {wanted[0]}", wanted[0], _twin(wanted[0], "in", "out"))
    return ""


def advised(failure: Outcome, hint: str) -> str:
    """Return the reason for a failure, with a hint if there is one, and what a signal may mean."""
    reason = "; ".join(filter(None, [failure.reason, hint]))
    if failure.fault == "crash" and failure.run.code == -signal.SIGSEGV:
        reason += f".\n{_STACK}"
    return reason


def _twin(name: str, old: str, new: str) -> str:
    """Return digital.in for digital.out, or output.txt for input.txt."""
    if name.endswith(f".{old}"):
        return name.removesuffix(old) + new
    return new + name.removeprefix(old) if name.startswith(old) else "NAME"


def _use_files(sign: str, input: str, output: str) -> str:
    options = shlex.join(["--input-file", input, "--output-file", output])
    return f"{sign}; for a program that uses files, add {options}"
