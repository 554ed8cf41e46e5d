"""The processes that a program starts. Only on Linux are those found that leave its group."""

from __future__ import annotations

import ctypes
import os
import resource
import signal
import sys
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

POLL = 0.001  # Seconds between looks at a process. Reports give times to a hundredth.
_BETWEEN_LOOKS = 0.05  # Seconds. A look at all processes takes milliseconds of a busy machine.
_SET_CHILD_SUBREAPER = 36


def adopt_orphans() -> None:
    """Become the parent of each descendant whose own parent ends."""
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_SET_CHILD_SUBREAPER, 1, 0, 0, 0)


def _children() -> defaultdict[int, list[int]]:
    """Return the children of each process."""
    children = defaultdict(list)
    for status in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError, IndexError):
            parent = int(status.read_bytes().rpartition(b")")[2].split()[1])
            children[parent].append(int(status.parent.name))
    return children


def longest_wait() -> float:
    """Return the most seconds that a thread of any descendant has waited for a processor."""
    children, nanoseconds = _children(), 0
    descendants = children[os.getpid()]
    while descendants:
        process = descendants.pop()
        descendants += children.pop(process, [])
        with suppress(OSError):  # The process may end meanwhile, and so may each thread.
            for thread in list(Path(f"/proc/{process}/task").iterdir()):
                with suppress(OSError, IndexError):
                    waited = (thread / "schedstat").read_bytes().split()[1]
                    nanoseconds = max(nanoseconds, int(waited))
    return nanoseconds / 1e9


class Stopwatch:
    """Wall time. Once a limit has passed, waiting for a processor is taken off."""

    def __init__(self, limit: float, clock: Callable[[], float], wait: Callable[[], float]) -> None:
        """Start. `wait` says how long the program has waited so far, as far as that still shows."""
        self._limit, self._clock, self._wait = limit, clock, wait
        self._started, self._waited, self._look_at = clock(), 0.0, limit

    def seconds(self) -> float:
        """Return the time that the program is charged."""
        elapsed = self._clock() - self._started
        if elapsed > self._look_at:
            self._waited = max(self._waited, self._wait())  # What has ended no longer shows.
            self._look_at = min(elapsed + _BETWEEN_LOOKS, self._limit + self._waited)
        return elapsed - self._waited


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
                for child in _children()[os.getpid()]:
                    _kill(child)
                time.sleep(POLL)
    return usages


def _kill(process: int) -> None:
    with suppress(OSError):
        os.killpg(process, signal.SIGKILL)
    with suppress(OSError):
        os.kill(process, signal.SIGKILL)
