"""A script that runs a user's program on request, and cleans up after it.

It is a process of its own for two reasons. On Linux it adopts the program's orphans, even
those that left its session, without changing the caller's process. And when the caller
dies, however it dies, the supervisor's input ends. It then kills what is still running,
and removes the run's files.

Its argument is a folder. Each line of its input asks in JSON for one run on the folder's
`input`, into its `output` and `errors`. An input file is copied from `test`, and an output
file to `written`. The reply is one line of JSON, which may be an `error`. Before it may come
lines with a `note`.
"""

from __future__ import annotations

import errno
import json
import os
import select
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import IO, NamedTuple

if __name__ == "__main__":  # The script is started with the standard library alone.
    sys.path.append(str(Path(__file__).parents[2]))

from unstamp._util import processes
from unstamp._util.locks import locked
from unstamp._util.run_files import run_files
from unstamp.errors import OutputError

_BYTES_PER_UNIT = 1 if sys.platform == "darwin" else 1024  # Of ru_maxrss.
# Bytes. A disk with less room counts as full, since a write can fail before the last block is used.
# The longest right output in a contest has 37 kB.
_LEAST_ROOM = 64 << 10


class _Request(NamedTuple):
    command: list[str]
    input_file: str | None
    output_file: str | None
    seconds: float
    most_bytes: int
    kept_bytes: int  # Of the start of an error stream that grows past `most_bytes`.


def _send(**message: object) -> None:
    with suppress(BrokenPipeError):  # The caller has gone, and the end of the input will tell.
        print(json.dumps(message), flush=True)


def _waits_on(folder: str) -> bool:
    _send(note=f"waiting for another run, which has locked {os.path.abspath(folder)}")
    return True


def _pause() -> None:
    if select.select([sys.stdin], [], [], processes.POLL)[0]:
        raise SystemExit  # Nothing is sent during a run, so the caller has gone.


def _size(path: Path) -> int:
    with suppress(OSError):
        return path.stat().st_size
    return 0


def _check_room(folder: str) -> None:
    """Raise OutputError if a folder's disk is full, since a run may have failed for that."""
    try:
        with tempfile.TemporaryFile(dir=folder) as file:
            file.write(bytes(_LEAST_ROOM))
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            cause = f"{error.strerror}, so the run is not judged"
            raise OutputError(f"{os.path.abspath(folder)}: {cause}") from None


def _marks_of_reading(file: IO[bytes]) -> tuple[int, int]:
    """Return a file's offset and access time. Through /dev/stdin or mmap, only the time moves."""
    return os.lseek(file.fileno(), 0, os.SEEK_CUR), os.fstat(file.fileno()).st_atime_ns


def _run(folder: Path, request: _Request, stdin: IO[bytes]) -> dict[str, object]:
    """Run once, and watch the time and the size of the output."""
    output, errors, dropped = folder / "output", folder / "errors", 0
    watched = [output, *([Path(request.output_file)] if request.output_file else [])]
    errors.unlink(missing_ok=True)
    with suppress(OSError):  # Some mounts refuse this. From far back, even a quick read shows.
        os.utime(stdin.fileno(), (0, time.time()))
    unread = _marks_of_reading(stdin)
    with output.open("wb") as out, errors.open("ab") as err:  # Appending goes on after a cut.
        try:
            # A process's peak memory starts at what it had before its exec. A function to call
            # there makes Python use fork, and not vfork, which would count all of this script's.
            program = subprocess.Popen(
                request.command, stdin=stdin, stdout=out, stderr=err, preexec_fn=os.setpgrp
            )
        except (OSError, ValueError) as error:
            return {"ending": "unstarted", "cause": getattr(error, "strerror", str(error))}
    look = processes.look_at_descendants if sys.platform == "linux" else None
    stopwatch, usages, ending = processes.Stopwatch(request.seconds, time.monotonic, look), [], ""
    try:
        while not ending:
            _pause()
            ended, status, usage = os.wait4(program.pid, os.WNOHANG)
            if ended:
                usages.append(usage)
            if max(map(_size, watched)) > request.most_bytes:
                ending = "flood"
            elif ended:
                ending = "exit"
            elif stopwatch.must_stop():
                ending = "timeout"
            elif (size := _size(errors)) > request.most_bytes:
                os.truncate(errors, request.kept_bytes)
                dropped += size - request.kept_bytes
        elapsed = stopwatch.elapsed()
    finally:
        usages += processes.kill_everything(program.pid, is_running=not usages)
        program.returncode = 0  # It was waited for, which Popen must not try again.
    cpu_seconds = sum(usage.ru_utime + usage.ru_stime for usage in usages)
    seconds = stopwatch.charged(elapsed, cpu_seconds, was_stopped=ending == "timeout")
    return {
        "ending": "timeout" if ending == "exit" and seconds > request.seconds else ending,
        "code": os.waitstatus_to_exitcode(status),
        "seconds": seconds,
        "cpu_seconds": cpu_seconds,
        "bytes": _BYTES_PER_UNIT * max(usage.ru_maxrss for usage in usages),
        "dropped": dropped,
        "has_read": _marks_of_reading(stdin) != unread,
    }


def _run_with_files(folder: Path, request: _Request) -> dict[str, object]:
    """Run once, with the program's input file and output file, if it has any."""
    input, written, asked_at = folder / "input", folder / "written", time.monotonic()
    files = request.input_file, request.output_file
    places = [os.path.dirname(path) or "." for path in files if path]
    written.unlink(missing_ok=True)
    with locked(places, _pause, _waits_on), run_files(*files, folder / "test"):
        queued = time.monotonic() - asked_at
        with input.open("rb") as stdin:
            reply = _run(folder, request, stdin)
        for place in dict.fromkeys([str(folder), *places]):
            _check_room(place)
        if request.output_file and os.path.isfile(request.output_file):
            with suppress(PermissionError), open(request.output_file, "rb") as file:
                written.write_bytes(file.read(request.most_bytes))
    return reply | {"queued": queued}


def _end_input(*_: object) -> None:
    """Handle a signal as the caller's end, so that it cannot cut the cleaning up short."""
    os.dup2(os.open(os.devnull, os.O_RDONLY), sys.stdin.fileno())


def _serve(folder: Path) -> None:
    processes.adopt_orphans()
    for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
        signal.signal(number, _end_input)
    try:
        for line in sys.stdin:
            try:
                _send(**_run_with_files(folder, _Request(**json.loads(line))))
            except OutputError as error:
                _send(error=str(error))
            except OSError as error:
                _send(error=f"stopped during a run: {error.filename or folder}: {error.strerror}")
    finally:
        shutil.rmtree(folder, ignore_errors=True)


if __name__ == "__main__":
    _serve(Path(sys.argv[1]))
