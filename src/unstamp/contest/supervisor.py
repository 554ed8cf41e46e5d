"""A script that runs a user's program on request, and kills everything that it leaves behind.

It is a process of its own for two reasons. On Linux it adopts the program's orphans, even
those that left its session, without changing the caller's process. And when the caller
dies, however it dies, the supervisor's input ends and it cleans up.

Its argument is a folder. Each line of its input asks in JSON for one run on the folder's
`input`, into its `output` and `errors`, and is answered by one line of JSON.
"""

from __future__ import annotations

import ctypes
import json
import os
import resource
import select
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

_SET_CHILD_SUBREAPER = 36
_BYTES_PER_UNIT = 1 if sys.platform == "darwin" else 1024  # Of ru_maxrss.


def _children() -> list[int]:
    children = []
    for status in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError, IndexError):
            if int(status.read_bytes().rpartition(b")")[2].split()[1]) == os.getpid():
                children.append(int(status.parent.name))
    return children


def _size(path: Path) -> int:
    with suppress(OSError):
        return path.stat().st_size
    return 0


def _kill_everything(program: int, is_running: bool) -> list[resource.struct_rusage]:
    """Kill a program and all that it started, and return what each of those processes used."""
    usages = []
    if is_running:
        _kill(program)
        usages.append(os.wait4(program, 0)[2])
    else:  # Its number may be another process's by now, but not while its group has members.
        with suppress(OSError):
            os.killpg(program, signal.SIGKILL)
    with suppress(ChildProcessError):  # Raised once no child is left.
        while True:
            ended, _, usage = os.wait4(-1, os.WNOHANG)
            if ended:
                usages.append(usage)
            else:
                for child in _children():
                    _kill(child)
                time.sleep(0.001)
    return usages


def _kill(process: int) -> None:
    with suppress(OSError):
        os.killpg(process, signal.SIGKILL)
    with suppress(OSError):
        os.kill(process, signal.SIGKILL)


def _run(
    folder: Path,
    command: list[str],
    cwd: str | None,
    seconds: float,
    most_bytes: int,
    files: list[str],
) -> dict[str, object]:
    """Run once. The size of the two streams is watched, and that of the further `files`."""
    output, errors = folder / "output", folder / "errors"
    with (folder / "input").open("rb") as stdin, output.open("wb") as out, errors.open("wb") as err:
        try:
            # A process's peak memory starts at what it had before its exec. A function to call
            # there makes Python use fork, and not vfork, which would count all of this script's.
            program = subprocess.Popen(
                command, stdin=stdin, stdout=out, stderr=err, cwd=cwd, preexec_fn=os.setpgrp
            )
        except (OSError, ValueError) as error:
            return {"ending": "unstarted", "cause": getattr(error, "strerror", str(error))}
    started, usages, ending = time.monotonic(), [], ""
    try:
        while not ending:
            if select.select([sys.stdin], [], [], 0.001)[0]:
                raise SystemExit  # Nothing is sent during a run, so the caller has gone.
            ended, status, usage = os.wait4(program.pid, os.WNOHANG)
            elapsed = time.monotonic() - started
            if ended:
                usages.append(usage)
            if max(map(_size, [output, errors, *map(Path, files)])) > most_bytes:
                ending = "flood"
            elif ended:
                ending = "exit"
            elif elapsed > seconds:
                ending = "timeout"
    finally:
        usages += _kill_everything(program.pid, is_running=not usages)
        program.returncode = 0  # It was waited for, which Popen must not try again.
    return {
        "ending": ending,
        "code": os.waitstatus_to_exitcode(status),
        "seconds": elapsed,
        "cpu_seconds": sum(usage.ru_utime + usage.ru_stime for usage in usages),
        "bytes": _BYTES_PER_UNIT * max(usage.ru_maxrss for usage in usages),
    }


def _serve(folder: Path) -> None:
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    try:
        for request in sys.stdin:
            print(json.dumps(_run(folder, **json.loads(request))), flush=True)
    finally:
        import shutil  # Only now: what this script holds is the least memory that a run can show.

        shutil.rmtree(folder, ignore_errors=True)


if __name__ == "__main__":
    _serve(Path(sys.argv[1]))
