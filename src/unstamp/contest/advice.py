"""Tell a failure of the set-up from a fault of the program, and name the option that helps."""

from __future__ import annotations

import os
import re
import shlex
import signal
import time
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from unstamp.contest.starting import PROGRAM_ENDINGS
from unstamp.contest.trial import Outcome, Trial
from unstamp.errors import listed

# How an error stream names a file that could not be opened.
_NOT_OPENED = [
    r"no such file or directory(?::|, open) '(.+)'",  # Python and Node.
    r"(?:FileNotFound|NoSuchFile)Exception: (.+?)(?: \(.*)?$",  # Java.
    r"([^\s'\"]+\.\w+)['\"]?:? (?:no such file|not found)",  # C's perror, Go and Unix tools.
    r"(?:not open|n't open|to open|error opening):? (?:file:? )?['\"]?([^\s'\"]+\.\w+)",
]
_STACK = (
    "Deep recursion is a common cause, and judges often allow a larger stack"
    " than `ulimit -s` gives here."
)
RAISE_TIMEOUT = "If it is only slow, raise --timeout."
_TICK = 0.02  # Seconds. Linux moves the clock for the times of files at least every 0.01 s.
_MOST_NAMED = 3  # Of the files that a run changed: an output, a log and one more.


class _Seen(NamedTuple):
    """What one more run showed."""

    changed: list[str]  # Files of the current folder.
    ignores_input: bool


class FilesAdvice:
    """Names the options for a program that uses files, from what was seen and with no guess."""

    def __init__(self, trial: Trial) -> None:
        """Nothing is looked at until a run has failed."""
        self._trial, self._files = trial, trial.runner.files
        self._seen: _Seen | None = None

    def hint(self, failure: Outcome) -> str:
        """Return the hint for a failure, if there is one."""
        found = dict(filter(None, [self._about_input(failure), self._about_output(failure)]))
        hints = []
        if found:
            signs, options = ", and ".join(found), " ".join(found.values())
            hints.append(f"{signs}; for a program that uses files, add {options}")
        if failure.run.has_only_printed and not (self._seen and self._seen.changed):
            hints.append("it printed something, and if that is its answer, drop --output-file")
        return "; ".join(hints)

    def _about_input(self, failure: Outcome) -> tuple[str, str] | None:
        """Return a sign that the program reads another file than it was given, and the option."""
        if failure.run.has_read and failure.run.output.strip():
            return None  # Whatever file it missed, it went on to answer.
        if name := _missing_file(failure.run.errors, self._files.paths):
            return f"it could not open {name}", _option("--input-file", name)
        is_suspect = not failure.run.has_read and (failure.run.fault is None or _is_silent(failure))
        if is_suspect and not self._files.input and self._look(failure).ignores_input:
            return "it ignores standard input", "--input-file NAME"
        return None

    def _about_output(self, failure: Outcome) -> tuple[str, str] | None:
        """Return a sign that the program answers in another file, and the option."""
        if self._trial.has_answered or not _is_silent(failure):
            return None
        changed = self._look(failure).changed
        if not changed:
            return None
        name = changed[0] if len(changed) == 1 else "NAME"
        return f"a run changed {listed(changed, _MOST_NAMED)}", _option("--output-file", name)

    def _look(self, failure: Outcome) -> _Seen:
        """Run the program once more, the first time that this is asked.

        A program can read a file as its standard input and leave no trace, through `/dev/stdin` or
        `mmap`. So one that left none now gets a pipe: it either empties that, or fares otherwise.
        """
        if self._seen is None:
            before, first = _files_here(), failure.run
            time.sleep(_TICK)
            is_piped = not (first.has_read or self._files.input)
            run = self._trial.runner.run(failure.input.encode(), self._trial.timeout, is_piped)
            changed = [name for name, when in _files_here().items() if before.get(name) != when]
            is_same = (run.output, run.code) == (first.output, first.code)
            # A program that crashed or overran may not have got as far as reading.
            has_ended = run.fault in (None, "wrong answer")
            ignores_input = is_piped and not run.has_read and is_same and has_ended
            self._seen = _Seen(sorted(changed), ignores_input)
        return self._seen


def _is_silent(failure: Outcome) -> bool:
    """Whether a run gave no output, or ended well with one that is no answer."""
    return not failure.run.output.strip() or not (failure.run.fault or failure.statuses)


def _missing_file(errors: str, given: Sequence[str]) -> str | None:
    """Return the path of a data file that an error stream names, and that is indeed not there."""
    for pattern in _NOT_OPENED:
        for name in re.findall(pattern, errors.replace("\0", ""), re.IGNORECASE | re.MULTILINE):
            path = os.path.relpath(name) if os.path.isabs(name) else name
            is_missing = os.path.isdir(os.path.dirname(path) or ".") and not os.path.exists(path)
            if is_missing and path not in given and not path.endswith(PROGRAM_ENDINGS):
                return str(path)
    return None


def _files_here() -> dict[str, int]:
    """Return when each file in the current folder was last written."""
    with suppress(OSError), os.scandir() as entries:
        return {each.name: each.stat().st_mtime_ns for each in entries if each.is_file()}
    return {}


def _option(flag: str, path: str) -> str:
    return shlex.join([flag, f"./{path}" if path.startswith("-") else path])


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
