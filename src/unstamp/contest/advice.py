"""Tell a failure of the set-up from a fault of the program, and name the option that helps."""

from __future__ import annotations

import os
import signal
from collections.abc import Sequence

from unstamp.contest.trial import Outcome, Trial

_STACK = (
    "Deep recursion is a common cause, and judges often allow a larger stack"
    " than `ulimit -s` gives here."
)
RAISE_TIMEOUT = "If it is only slow, raise --timeout."


def files_advice(trial: Trial, failure: Outcome) -> str:
    """Return the hints for a program that may use other files than its options say."""
    run, files, hints = failure.run, trial.runner.files, []
    if not trial.has_been_right:
        if not files.input and not run.has_read and run.fault != "timeout":
            hints.append("if it reads a file, add --input-file NAME")
        if not files.output and not run.fault and not run.output:
            hints.append("if it writes a file, add --output-file NAME")
    if run.has_only_printed:
        hints.append("it printed something, and if that is its answer, drop --output-file")
    return "; ".join(hints)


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
