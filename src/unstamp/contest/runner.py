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

from unstamp.errors import InputError, UnstampError, of_type, quoted

Fault = Literal["wrong answer", "crash", "timeout", "flood", "memory limit"]

_MOST_BYTES = 16 << 20  # Of output, beyond the three lines of a wide addition.
_KEPT = 2000  # Bytes kept of a flood, and of each end of the error stream.
# How a script starts, and a program for Linux, Windows (under WSL) or macOS.
_PROGRAM_STARTS = (b"#!", b"\x7fELF", b"MZ", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe")
_COMPILERS = {".c": "gcc -O2", ".cc": "g++ -O2", ".cpp": "g++ -O2", ".rs": "rustc -O"}
_INTERPRETERS = {
    ".go": "go run",
    ".jar": "java -jar",
    ".java": "java",
    ".js": "node",
    ".py": "python3",
    ".rb": "ruby",
    ".sh": "sh",
}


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


@dataclass(frozen=True)
class Files:
    """The files that a program reads and writes in place of the standard streams, if any."""

    input: str | None = None
    output: str | None = None

    def __post_init__(self) -> None:
        """Refuse what is not the plain name of a file."""
        for name in (self.input, self.output):
            of_type("a file's name", name, str, type(None))
            if name is not None and (name in ("", ".", "..") or "/" in name or "\0" in name):
                raise InputError(f"{quoted(name)} is not a file's name without a folder")
        if self.input is not None and self.input == self.output:
            raise InputError("the input file and the output file need different names")

    @property
    def used(self) -> bool:
        """Whether there is any such file."""
        return bool(self.input or self.output)


class Runner:
    """A context in which a command can be run many times, and after which nothing of it runs."""

    def __init__(self, command: Sequence[str], files: Files) -> None:
        """Start the supervisor. A program with files gets a fresh scratch folder for each run."""
        if os.name != "posix":
            raise InputError("stress needs Linux, macOS or WSL")
        self._name, self.files = command[0], files
        self._command = _from_anywhere(command, files) if files.used else list(command)
        self._folder = Path(tempfile.mkdtemp(prefix="unstamp-"))
        self._scratch = self._folder / "scratch"
        self._supervisor = subprocess.Popen(
            [sys.executable, "-I", "-S", Path(__file__).with_name("supervisor.py"), self._folder],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            # Java looks for its classes in the current folder, which is no longer the user's.
            env={"CLASSPATH": os.getcwd(), **os.environ} if files.used else None,
            start_new_session=True,
            text=True,
        )

    def __enter__(self) -> Runner:
        """Return the runner."""
        return self

    def __exit__(self, *_: object) -> None:
        """End the supervisor's input, and wait for it to clean up."""
        self._supervisor.communicate()

    def run(self, data: bytes, timeout: float) -> Run:
        """Run the command on an input."""
        self._lay_out(data)
        output = self._scratch / self.files.output if self.files.output else self._folder / "output"
        most_bytes = _MOST_BYTES + len(data)
        reply = self._ask(
            command=self._command,
            cwd=str(self._scratch) if self.files.used else None,
            seconds=timeout,
            most_bytes=most_bytes,
            files=[str(output)],
        )
        if reply["ending"] == "unstarted":
            raise InputError(f"cannot run {quoted(self._name)}: {reply['cause']}{self._advice()}")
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

    def _lay_out(self, data: bytes) -> None:
        (self._folder / "input").write_bytes(b"" if self.files.input else data)
        if self.files.used:
            shutil.rmtree(self._scratch, ignore_errors=True)
            self._scratch.mkdir(exist_ok=True)
            # A bare word such as `out` or `run` may or may not mean the folder of that name. So
            # the word stays as it is, and a link lets it mean that.
            for word in set(self._command[1:]) - {self.files.input, self.files.output}:
                if os.path.isdir(word) and "/" not in word:
                    (self._scratch / word).symlink_to(os.path.abspath(word))
        if self.files.input:
            (self._scratch / self.files.input).write_bytes(data)

    def _ask(self, **request: object) -> dict[str, Any]:
        with suppress(BrokenPipeError):  # The missing reply will tell.
            print(json.dumps(request), file=self._supervisor.stdin, flush=True)
        line = self._supervisor.stdout.readline() if self._supervisor.stdout else ""
        if not line:
            raise UnstampError("the process that watches the program was killed")
        return dict(json.loads(line))

    def _advice(self) -> str:
        name, quote = self._name, shlex.quote
        if not os.path.isfile(name):
            return "; give each word as its own argument" if " " in name else ""
        stem, ending = os.path.splitext(name)
        program = quote(stem if "/" in stem else f"./{stem}")
        if ending in _COMPILERS:
            build = f"{_COMPILERS[ending]} {quote(name)} -o {quote(stem)}"
            return f"; compile it first with `{build}`, and then give the command `{program}`"
        if ending in _INTERPRETERS:
            return f"; give the command that runs it, `{_INTERPRETERS[ending]} {quote(name)}`"
        path = quote(name if "/" in name else f"./{name}")
        if not os.access(name, os.X_OK):
            steps = f"run `chmod +x {path}` and write {path}"
            return f"; it is not an executable file: if it is a program, {steps}"
        return "" if "/" in name else f"; to run the file in this folder, write {path}"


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


def _from_anywhere(command: Sequence[str], files: Files) -> list[str]:
    """Return a command with its paths made absolute, so that it runs in another folder."""
    words = []
    for place, word in enumerate(command):
        parts = word.split(":")  # As in Java's class path, where `lib/*` is every archive there.
        if len(parts) > 1 and all(os.path.exists(part.removesuffix("*")) for part in parts):
            words.append(":".join(os.path.join(os.getcwd(), part) for part in parts))
            continue
        names_a_file = place > 0 and (word in (".", "..") or os.path.isfile(word))
        is_path = names_a_file or ("/" in word and os.path.exists(word))
        is_ours = os.path.normpath(word) in (files.input, files.output)
        words.append(os.path.join(os.getcwd(), word) if is_path and not is_ours else word)
    return words
