"""The processes that a program starts. Only on Linux are those found that leave its group."""

from __future__ import annotations

import ctypes
import os
import resource
import signal
import sys
import time
from contextlib import suppress
from pathlib import Path

POLL = 0.001  # Seconds between looks at a process. Reports give times to a hundredth.
_SET_CHILD_SUBREAPER = 36


def adopt_orphans() -> None:
    """Become the parent of each descendant whose own parent ends."""
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_SET_CHILD_SUBREAPER, 1, 0, 0, 0)


def _children() -> list[int]:
    children = []
    for status in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError, IndexError):
            if int(status.read_bytes().rpartition(b")")[2].split()[1]) == os.getpid():
                children.append(int(status.parent.name))
    return children


def kill_everything(program: int, is_running: bool) -> list[resource.struct_rusage]:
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
                time.sleep(POLL)
    return usages


def _kill(process: int) -> None:
    with suppress(OSError):
        os.killpg(process, signal.SIGKILL)
    with suppress(OSError):
        os.kill(process, signal.SIGKILL)
