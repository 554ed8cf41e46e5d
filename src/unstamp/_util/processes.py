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
from typing import NamedTuple

POLL = 0.001  # Seconds between looks at a process. Reports give times to a hundredth.
_BETWEEN_LOOKS = 0.05  # Seconds. A look at all processes takes milliseconds of a busy machine.
_IDLE_LOOKS = 3  # In a row. One look can fall between two steps of a script, and see neither run.
_SET_CHILD_SUBREAPER = 36
_STATE, _PARENT, _CPU_TICKS = 0, 1, slice(11, 15)  # Of the fields that `_status` returns.


def adopt_orphans() -> None:
    """Become the parent of each descendant whose own parent ends."""
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_SET_CHILD_SUBREAPER, 1, 0, 0, 0)


def _status(folder: Path) -> list[bytes]:
    """Return the fields after the name in a folder's `stat`, or none if its process has ended."""
    with suppress(OSError):
        return (folder / "stat").read_bytes().rpartition(b")")[2].split()
    return []


def _children() -> defaultdict[int, dict[int, list[bytes]]]:
    """Return the children of each process, each with its status."""
    children: defaultdict[int, dict[int, list[bytes]]] = defaultdict(dict)
    for folder in Path("/proc").glob("[0-9]*"):
        if status := _status(folder):
            children[int(status[_PARENT])][int(folder.name)] = status
    return children


class Look(NamedTuple):
    """What a program's processes have used so far, and whether any thread is ready to run."""

    cpu_seconds: float
    is_ready: bool


def look_at_descendants() -> Look:
    """Look at this process's descendants. Each one's CPU time includes its reaped children's."""
    children, ticks, is_ready = _children(), 0, False
    descendants = children[os.getpid()]
    while descendants:
        process, status = descendants.popitem()
        descendants |= children.pop(process, {})
        ticks += sum(map(int, status[_CPU_TICKS]))
        with suppress(OSError):  # The process may end meanwhile.
            threads = [status, *map(_status, Path(f"/proc/{process}/task").iterdir())]
            is_ready |= any(thread and thread[_STATE] == b"R" for thread in threads)
    return Look(ticks / os.sysconf("SC_CLK_TCK"), is_ready)


class Stopwatch:
    """Times one run. Past the limit by the clock, it may go on while its CPU time is within it."""

    def __init__(
        self, limit: float, clock: Callable[[], float], look: Callable[[], Look] | None
    ) -> None:
        """Start. With no way to `look` at the program, the clock alone decides."""
        self._limit, self._clock, self._look = limit, clock, look
        self._started, self._look_at, self._idle_looks = clock(), limit, 0

    def elapsed(self) -> float:
        """Return the seconds since the start, by the clock."""
        return self._clock() - self._started

    def must_stop(self) -> bool:
        """Say whether a program that still runs is too slow, or is merely waiting."""
        if self.elapsed() <= self._look_at:
            return False
        if self._look is None:
            return True
        cpu_seconds, is_ready = self._look()
        self._idle_looks = 0 if is_ready else self._idle_looks + 1
        self._look_at = self.elapsed() + _BETWEEN_LOOKS
        return cpu_seconds > self._limit or self._idle_looks == _IDLE_LOOKS

    def charged(self, elapsed: float, cpu_seconds: float, was_stopped: bool) -> float:
        """Return the time to report for a run that took so long by the clock and by CPU time."""
        if elapsed <= self._limit or self._look is None:
            return elapsed
        seconds = min(elapsed, cpu_seconds)
        return max(seconds, self._limit) if was_stopped else seconds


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
