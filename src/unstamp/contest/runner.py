"""Run a user's program on inputs, through the supervisor."""

from __future__ import annotations

import json
import os
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from unstamp.contest.scratch import Files, Scratch
from unstamp.errors import InputError, UnstampError, quoted

Fault = Literal["wrong answer", "crash", "timeout", "flood", "memory limit"]

_MOST_BYTES = 16 << 20  # Of output, beyond the three lines of a wide addition.
_KEPT = 2000  # Bytes kept of a flood, and of each end of the error stream.
# How a script starts, and a program for Linux, Windows (under WSL) or macOS.
_PROGRAM_STARTS = (b"#!", b"\x7fELF", b"MZ", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe")
_COMPILERS = {".c": "gcc -O2", ".cc": "g++ -O2", ".cpp": "g++ -O2", ".rs": "rustc -O"}
_INTERPRETERS = {".jar": "java -jar", ".js": "node", ".py": "python3", ".rb": "ruby", ".sh": "sh"}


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


class Runner:
    """A context in which a command can be run many times, and after which nothing of it runs."""

    def __init__(self, command: Sequence[str], files: Files) -> None:
        """Start the supervisor. A program with files runs in a scratch folder."""
        if os.name != "posix":
            raise InputError("stress needs Linux, macOS or WSL")
        self.command, self.files = list(command), files
        self._folder = Path(tempfile.mkdtemp(prefix="unstamp-"))
        self._supervisor = subprocess.Popen(
            [sys.executable, "-I", "-S", Path(__file__).with_name("supervisor.py"), self._folder],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
            text=True,
        )
        self._scratch = Scratch(self._folder / "scratch", files) if files.used else None
        self.output = self._folder / "output"
        """Where the output of the latest run is, if it wrote any."""
        if self._scratch and files.output:
            self.output = self._scratch.path / files.output

    def __enter__(self) -> Runner:
        """Return the runner."""
        return self

    def __exit__(self, *_: object) -> None:
        """End the supervisor's input, and wait for it to clean up."""
        self._supervisor.communicate()

    def run(self, data: bytes, timeout: float) -> Run:
        """Run the command on an input."""
        (self._folder / "input").write_bytes(b"" if self.files.input else data)
        if self._scratch:
            self._scratch.prepare(data)
        output, most_bytes = self.output, _MOST_BYTES + len(data)
        reply = self._ask(
            command=self.command,
            cwd=str(self._scratch.path) if self._scratch else None,
            seconds=timeout,
            most_bytes=most_bytes,
            files=[str(output)],
        )
        if reply["ending"] == "unstarted":
            name = self.command[0]
            raise InputError(f"cannot run {quoted(name)}: {reply['cause']}{_how_to_run(name)}")
        errors = _both_ends(self._folder / "errors")
        fault, reason = _fault(reply, timeout, most_bytes)
        written = b""
        if output.is_file():
            with output.open("rb") as stream:
                written = stream.read(_KEPT if fault == "flood" else most_bytes)
        elif not fault:
            fault, reason = "wrong answer", f"it wrote no {output.name}"
        seconds, megabytes = round(reply["seconds"], 3), round(reply["bytes"] / 2**20, 1)
        # Only Linux lets the supervisor wait for all of a killed program's processes.
        cpu_seconds = reply["cpu_seconds"] if sys.platform == "linux" else None
        return Run(written, errors, fault, reason, seconds, cpu_seconds, megabytes, reply["code"])

    def _ask(self, **request: object) -> dict[str, Any]:
        with suppress(BrokenPipeError):  # The missing reply will tell.
            print(json.dumps(request), file=self._supervisor.stdin, flush=True)
        line = self._supervisor.stdout.readline() if self._supervisor.stdout else ""
        if not line:
            raise UnstampError("the process that watches the program was killed")
        return dict(json.loads(line))


def _how_to_run(name: str) -> str:
    """Advise on a word that cannot be run. A judge compiles first, and charges nothing for it."""
    quote = shlex.quote
    if not os.path.isfile(name):
        return "; give each word as its own argument" if " " in name else ""
    stem, ending = os.path.splitext(name)
    if ending == ".java":
        folder, main = os.path.split(stem)
        start = ["java", "-cp", folder, main] if folder else ["java", main]
        return _compile_first(f"javac {quote(name)}", shlex.join(start))
    program = quote(stem if "/" in stem else f"./{stem}")
    if ending == ".go":
        return _compile_first(f"go build -o {quote(stem)} {quote(name)}", program)
    if ending in _COMPILERS:
        return _compile_first(f"{_COMPILERS[ending]} {quote(name)} -o {quote(stem)}", program)
    if ending in _INTERPRETERS:
        return f"; give the command that runs it, `{_INTERPRETERS[ending]} {quote(name)}`"
    path = quote(name if "/" in name else f"./{name}")
    if not os.access(name, os.X_OK):
        steps = f"run `chmod +x {path}` and write {path}"
        return f"; it is not an executable file: if it is a program, {steps}"
    return "" if "/" in name else f"; to run the file in this folder, write {path}"


def _compile_first(build: str, command: str) -> str:
    return f"; compile it first with `{build}`, and then give the command `{command}`"


def is_program(word: str) -> bool:
    """Whether a word can start a command. On some mounts every file is marked executable."""
    path = shutil.which(word)
    if path is None:
        return False
    with suppress(OSError), open(path, "rb") as file:
        return file.read(4).startswith(_PROGRAM_STARTS)
    return True


def _both_ends(path: Path) -> str:
    """Return an error stream, less its middle if it is long. Some tools put the cause first."""
    with path.open("rb") as stream:
        start = stream.read(_KEPT)
        middle = max(path.stat().st_size - 2 * _KEPT, 0)
        stream.seek(middle, os.SEEK_CUR)
        gap = f"\n... and {middle:,} more bytes ...\n".encode() if middle else b""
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
