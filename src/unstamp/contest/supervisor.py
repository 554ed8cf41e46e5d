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
import select
import shutil
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

_SET_CHILD_SUBREAPER = 36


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


def _kill_everything(program: subprocess.Popen[bytes]) -> None:
    with suppress(OSError):
        os.killpg(program.pid, signal.SIGKILL)
    program.kill()
    program.wait()
    with suppress(ChildProcessError):  # Raised once no child is left.
        while True:
            if os.waitpid(-1, os.WNOHANG)[0] == 0:
                for orphan in _children():
                    with suppress(OSError):
                        os.killpg(orphan, signal.SIGKILL)
                    with suppress(OSError):
                        os.kill(orphan, signal.SIGKILL)
                time.sleep(0.001)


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
            program = subprocess.Popen(
                command, stdin=stdin, stdout=out, stderr=err, cwd=cwd, process_group=0
            )
        except (OSError, ValueError) as error:
            return {"ending": "unstarted", "cause": getattr(error, "strerror", str(error))}
    deadline = time.monotonic() + seconds
    try:
        while True:
            code = program.poll()
            if max(map(_size, [output, errors, *map(Path, files)])) > most_bytes:
                return {"ending": "flood"}
            if code is not None:
                return {"ending": "exit", "code": code}
            if time.monotonic() > deadline:
                return {"ending": "timeout"}
            if select.select([sys.stdin], [], [], 0.002)[0]:
                raise SystemExit  # Nothing is sent during a run, so the caller has gone.
    finally:
        _kill_everything(program)


def _serve(folder: Path) -> None:
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    try:
        for request in sys.stdin:
            print(json.dumps(_run(folder, **json.loads(request))), flush=True)
    finally:
        shutil.rmtree(folder, ignore_errors=True)


if __name__ == "__main__":
    _serve(Path(sys.argv[1]))
