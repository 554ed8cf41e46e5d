"""Run a user's program on inputs, through the supervisor."""

from __future__ import annotations

import json
import os
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from unstamp._util.files import writing
from unstamp.contest.starting import how_to_run, script_fault
from unstamp.errors import InputError, OutputError, UnstampError, of_type, quoted

Fault = Literal["wrong answer", "crash", "timeout", "flood", "memory limit"]

_MOST_BYTES = 16 << 20  # Of output, beyond the three lines of a wide addition.
_KEPT = 2000  # Bytes kept of a flood, and of each end of the error stream.
_NOT_FOUND = 127  # The exit code of `env`, if the program that it is to start is not there.


@dataclass(frozen=True)
class Files:
    """The files that a program reads and writes in place of the standard streams, if any."""

    input: str | None = None
    output: str | None = None

    def __post_init__(self) -> None:
        """Refuse what is not the relative path of a file."""
        for name in (self.input, self.output):
            of_type("a file's name", name, str, type(None))
        places = set()
        for path in self.paths:
            folder, name = os.path.split(path)
            if name in ("", ".", "..") or os.path.isabs(path) or "\0" in path:
                raise InputError(f"{quoted(path)} is not the relative path of a file")
            places.add((os.path.realpath(folder), name))
        if len(places) < len(self.paths):
            raise InputError("the input file and the output file need different names")

    @property
    def paths(self) -> list[str]:
        """Those of the two that are given."""
        return [path for path in (self.input, self.output) if path is not None]


@dataclass(frozen=True)
class Run:
    """How one run went. `fault` is None if the program ended well."""

    output: bytes
    errors: str
    fault: Fault | None
    reason: str
    seconds: float
    cpu_seconds: float | None  # None where it is not known.
    megabytes: float  # The peak of its largest process.
    code: int = 0  # The exit code, or minus the signal.
    has_read: bool = True  # Whether it read any of its standard input.
    has_only_printed: bool = False  # Whether it printed something, and wrote no output file.


class Runner:
    """A context in which a command can be run many times, and after which nothing of it runs."""

    def __init__(self, command: Sequence[str], files: Files, note: Callable[[str], object]) -> None:
        """Start the supervisor, in the current folder."""
        if os.name != "posix":
            raise InputError("stress needs Linux, macOS or WSL")
        self.command, self.files, self._note = list(command), files, note
        self._queued = 0.0  # Seconds.
        self._folder = Path(tempfile.mkdtemp(prefix="unstamp-"))
        # Not a pipe, which would fill up: macOS can write a line here at each fork.
        self._errors = tempfile.TemporaryFile("w+", errors="replace")  # noqa: SIM115
        self._supervisor = subprocess.Popen(
            [sys.executable, "-I", "-S", Path(__file__).with_name("supervisor.py"), self._folder],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._errors,
            start_new_session=True,
            text=True,
        )

    def __enter__(self) -> Runner:
        """Return the runner."""
        return self

    def __exit__(self, *_: object) -> None:
        """End the supervisor's input, and wait for it to clean up. Pass on what it still says."""
        self._errors.close()
        for message in map(json.loads, self._supervisor.communicate()[0].splitlines()):
            if text := message.get("note") or message.get("error"):
                self._note(text)

    def clock(self) -> float:
        """Return a time in seconds, which stands still while another search has the files."""
        return time.monotonic() - self._queued

    def run(self, data: bytes, timeout: float) -> Run:
        """Run the command on an input. Raise OutputError if its files cannot be used."""
        folder, files, most_bytes = self._folder, self.files, _MOST_BYTES + len(data)
        with writing(folder):
            (folder / "input").write_bytes(b"" if files.input else data)
            if files.input:
                (folder / "test").write_bytes(data)
        reply = self._ask(
            command=self.command,
            input_file=files.input,
            output_file=files.output,
            seconds=timeout,
            most_bytes=most_bytes,
            kept_bytes=_KEPT,
        )
        self._queued += reply["queued"]
        name, is_unstarted = self.command[0], reply["ending"] == "unstarted"
        if (is_unstarted or reply["code"] == _NOT_FOUND) and (cause := script_fault(name)):
            raise InputError(f"cannot run {quoted(name)}: {cause}")
        if is_unstarted:
            raise InputError(f"cannot run {quoted(name)}: {reply['cause']}{how_to_run(name)}")
        fault, reason = _fault(reply, timeout, most_bytes)
        output, has_only_printed = b"", False
        try:
            with (folder / ("written" if files.output else "output")).open("rb") as stream:
                output = stream.read(_KEPT if fault == "flood" else most_bytes)
        except FileNotFoundError:
            if not fault:
                fault, reason = "wrong answer", f"it wrote no {files.output}"
                has_only_printed = (folder / "output").stat().st_size > 0
        return Run(
            output=output,
            errors=_both_ends(folder / "errors", reply["dropped"]),
            fault=fault,
            reason=reason,
            seconds=round(reply["seconds"], 3),
            # Only Linux lets the supervisor wait for all of a killed program's processes.
            cpu_seconds=reply["cpu_seconds"] if sys.platform == "linux" else None,
            megabytes=round(reply["bytes"] / 2**20, 1),
            code=reply["code"],
            has_read=reply["has_read"],
            has_only_printed=has_only_printed,
        )

    def _ask(self, **request: object) -> dict[str, Any]:
        with suppress(BrokenPipeError):  # The missing reply will tell.
            print(json.dumps(request), file=self._supervisor.stdin, flush=True)
        for message in map(json.loads, self._supervisor.stdout or ()):
            if "error" in message:
                raise OutputError(message["error"])
            if "note" not in message:
                return dict(message)
            self._note(message["note"])
        self._errors.seek(0)
        last_line = self._errors.read().strip().rpartition("\n")[2]
        ending = f"failed: {last_line}" if last_line else "was killed"
        raise UnstampError(f"the process that watches the program {ending}")


def _both_ends(path: Path, dropped: int) -> str:
    """Return an error stream, less its middle if it is long. Some tools put the cause first.

    The supervisor has `dropped` at least so many bytes from that middle already.
    """
    with path.open("rb") as stream:
        start = stream.read(_KEPT)
        middle = max(path.stat().st_size - 2 * _KEPT, 0)
        stream.seek(middle, os.SEEK_CUR)
        count = f"at least {middle + dropped:,}" if dropped else f"{middle:,}"
        gap = f"\n... and {count} more bytes ...\n".encode() if middle or dropped else b""
        return (start + gap + stream.read(_KEPT)).decode(errors="replace")


def _fault(reply: dict[str, Any], timeout: float, most_bytes: int) -> tuple[Fault | None, str]:
    if reply["ending"] == "flood":
        return "flood", f"it wrote more than {most_bytes:,} bytes"
    if reply["ending"] == "timeout":
        return "timeout", f"it still ran after {timeout:g} s"
    code = reply["code"]
    if code < 0:
        return "crash", f"signal {-code} ({signal.strsignal(-code)})"
    return ("crash", f"exit code {code}") if code else (None, "")
