"""Run a user's program on inputs, through the warden."""

from __future__ import annotations

import json
import os
import signal
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from unstamp.errors import InputError, UnstampError, quoted

_KEPT = 2000  # Bytes kept of a flood, and of the end of the error stream.


@dataclass(frozen=True)
class Run:
    """How one run went. `fault` is None if the program ended well."""

    output: bytes
    errors: str
    fault: Literal["crash", "timeout", "flood"] | None = None
    reason: str = ""


class Runner:
    """A context in which a command can be run many times, and after which nothing of it runs."""

    def __init__(self, command: Sequence[str], timeout: float, most_bytes: int) -> None:
        """Start the warden."""
        if os.name != "posix":
            raise InputError("stress needs Linux, macOS or WSL")
        self._command, self._timeout, self._most_bytes = list(command), timeout, most_bytes
        self._folder = Path(tempfile.mkdtemp(prefix="unstamp-"))
        warden = Path(__file__).with_name("warden.py")
        self._warden = subprocess.Popen(
            [sys.executable, "-I", "-S", warden, self._folder, str(timeout), str(most_bytes)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
            text=True,
        )
        self._send(json.dumps(self._command))

    def __enter__(self) -> Runner:
        """Return the runner."""
        return self

    def __exit__(self, *_: object) -> None:
        """End the warden's input, and wait for it to clean up."""
        self._warden.communicate()

    def _send(self, line: str) -> None:
        with suppress(BrokenPipeError):  # The missing reply will tell.
            print(line, file=self._warden.stdin, flush=True)

    def run(self, text: str) -> Run:
        """Run the command with a text as its standard input."""
        (self._folder / "input").write_bytes(text.encode())
        self._send("run")
        line = self._warden.stdout.readline() if self._warden.stdout else ""
        if not line:
            raise UnstampError("the process that watches the program was killed")
        reply = json.loads(line)
        if reply["ending"] == "unstarted":
            hint = "; give each word as its own argument" * (" " in self._command[0])
            raise InputError(f"cannot run {quoted(self._command[0])}: {reply['cause']}{hint}")
        with (self._folder / "errors").open("rb") as stream:
            stream.seek(max(0, stream.seek(0, os.SEEK_END) - _KEPT))
            errors = stream.read().decode(errors="replace")
        with (self._folder / "output").open("rb") as stream:
            output = stream.read(_KEPT if reply["ending"] == "flood" else self._most_bytes)
        if reply["ending"] == "flood":
            return Run(output, errors, "flood", f"it wrote more than {self._most_bytes:,} bytes")
        if reply["ending"] == "timeout":
            return Run(output, errors, "timeout", f"it still ran after {self._timeout:g} s")
        code = reply["code"]
        if code < 0:
            return Run(output, errors, "crash", f"signal {-code} ({signal.strsignal(-code)})")
        return Run(output, errors, "crash", f"exit code {code}") if code else Run(output, errors)
