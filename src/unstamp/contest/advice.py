"""Tell a failure of the set-up from a fault of the program, and name the option that helps."""

from __future__ import annotations

import os
import re
import shlex
import signal
from collections.abc import Sequence
from contextlib import suppress

from unstamp.contest.runner import Runner
from unstamp.contest.scratch import Files, twin
from unstamp.contest.trial import Outcome, Trial

_FILE_NAME = re.compile(r"[\w-]+\.in\b|\binput\.txt\b", re.IGNORECASE)
_STACK = (
    "Deep recursion is a common cause, and judges often allow a larger stack"
    " than `ulimit -s` gives here."
)
RAISE_TIMEOUT = "If it is only slow, raise --timeout."
_MOST_SUSPECTS = 3  # Files that changed, and are each worth a run: an output, a log and one more.


class FilesAdvice:
    """Names the options for a program that uses files, and was not given them."""

    def __init__(self, trial: Trial) -> None:
        """Look at the current folder, before the first run."""
        self._trial = trial
        self._before = {} if trial.runner.files.used else _files_here()
        self._written: str | None = None  # Empty once it is known that there is no such file.

    def hint(self, failure: Outcome) -> str:
        """Return the hint for a failure, if there is one."""
        if self._trial.runner.files.used or failure.run.output.strip():
            return ""
        if self._written is None:
            self._written = self._written_file(failure)
        if name := self._written:
            return _use_files(f"it wrote the file {name}", twin(name, "out", "in"), name)
        if wanted := _FILE_NAME.search(failure.run.errors):
            return _use_files(f"it looks for {wanted[0]}", wanted[0], twin(wanted[0], "in", "out"))
        return ""

    def _written_file(self, failure: Outcome) -> str:
        """Return a file that the program writes.

        Another process may have changed a file here, as `tee` does. So the program must write it
        again in a scratch folder.
        """
        changed = [name for name, when in _files_here().items() if self._before.get(name) != when]
        changed.sort(key=lambda name: ("out" not in name.lower(), name))
        for name in changed[:_MOST_SUSPECTS]:
            for input in dict.fromkeys([twin(name, "out", "in"), None]):
                with Runner(self._trial.runner.command, Files(input, name)) as runner:
                    runner.run(failure.input.encode(), self._trial.timeout)
                    if runner.output.is_file():
                        return name
        return ""


def _files_here() -> dict[str, int]:
    """Return when each file in the current folder was last written."""
    with suppress(OSError), os.scandir() as entries:
        return {each.name: each.stat().st_mtime_ns for each in entries if each.is_file()}
    return {}


def _use_files(sign: str, input: str | None, output: str | None) -> str:
    options = shlex.join(["--input-file", input or "NAME", "--output-file", output or "NAME"])
    return f"{sign}; for a program that uses files, add {options}"


def heap_advice(command: Sequence[str], memory: float) -> str:
    """Return the hint for a Java program that is over a limit in megabytes, if it needs one."""
    is_java = "java" in map(os.path.basename, command)
    if not is_java or any(word.startswith("-Xmx") for word in command):
        return ""
    heap = int(memory / 2)  # The other half is for the virtual machine itself.
    return f"Java lets garbage pile up unless its heap is bounded: add -Xmx{heap}m after java"


def advised(failure: Outcome, *hints: str) -> str:
    """Return the reason for a failure, with any hints, and what a signal may mean."""
    reason = "; ".join(filter(None, [failure.reason, *hints]))
    if failure.fault == "crash" and failure.run.code == -signal.SIGSEGV:
        reason += f".\n{_STACK}"
    return reason
