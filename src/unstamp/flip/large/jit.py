"""Run each hot loop as plain Python at first, and as machine code once that pays.

A kernel has one source, keeps all its state in arrays, and gives the same result either way. So
the switch can come between any two calls, and cannot be seen in an answer. Numba is not even
imported before the switch.
"""

from __future__ import annotations

import math
import threading
import time
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from unstamp.flip.large import cache

Ints = NDArray[np.int32]
Longs = NDArray[np.int64]
Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]
Random = NDArray[np.uint64]

_Function = TypeVar("_Function", bound=Callable[..., Any])

# A process switches once its kernels have run as Python for about as long as the switch takes.
_LOAD_SECONDS = 0.4  # If the machine code is cached. Importing Numba takes this long.
_COMPILE_SECONDS = 6.0  # If it is not. Compiling takes 10 to 30 s, but later processes gain too.
_LEAST_COMPILE_SECONDS = 1.5  # Three in four icons and glyphs are proven within this.
_SLOWDOWN = 50  # A step's time as Python over its guess: the median on icons and glyphs.

HELPERS: list[tuple[Callable[..., Any], bool]] = []
"""The functions that only kernels call, and whether each allocates."""


class CalledOff(BaseException):
    """Raised by a watcher to stop the compiler, which would rewrite an ordinary Exception."""


class _Process:
    """What all threads share."""

    def __init__(self) -> None:
        self.interpreted = 0.0  # The seconds that kernels have run as Python.
        self.demand = 0.0  # The most that this was ever expected to reach by the end of a step.
        self.lock = threading.Lock()  # Held while a kernel switches.
        self.compiled = 0.0  # The seconds of compiling that are over.
        self.clock_stopped_at: float | None = None


class _Thread(threading.local):
    """What the user of a thread has asked for."""

    patience = _COMPILE_SECONDS
    """The seconds as Python after which it may compile."""
    watcher: Callable[[], object] | None = None
    """Called between the compiler's passes. It may raise CalledOff."""


process, thread = _Process(), _Thread()


def clock() -> float:
    """Return the seconds on a clock that stands still while a kernel is compiled."""
    return process.clock_stopped_at or time.monotonic() - process.compiled


def is_compiling() -> bool:
    """Say whether any thread is compiling a kernel."""
    return process.clock_stopped_at is not None


def patience(time_limit: float) -> float:
    """Return the seconds as Python after which to compile, for work with a time limit.

    A short limit shortens them. Otherwise every run would end before it compiled.
    """
    if time_limit == 0:
        return math.inf
    return min(max(time_limit / 2, _LEAST_COMPILE_SECONDS), _COMPILE_SECONDS)


def expect(seconds: float) -> None:
    """Hear how long the next step would take as machine code, so as to switch before it."""
    process.demand = max(process.demand, process.interpreted + seconds * _SLOWDOWN)


def needs_compiler(seconds: float, kernel: Callable[..., Any]) -> bool:
    """Say whether a kernel has no machine code, and so much work is too much for Python."""
    return seconds * _SLOWDOWN >= _COMPILE_SECONDS and not cast("_Kernel", kernel).is_ready()


class _Kernel:
    """A function that runs as Python until it switches, for good, to machine code."""

    def __init__(self, function: Callable[..., Any], allocates: bool) -> None:
        self._function, self._allocates = function, allocates
        self.machine_code: Callable[..., Any] | None = None
        self._cached: bool | None = None  # Looked up when it first matters.

    def __call__(self, *arguments: Any) -> Any:
        if self.machine_code is None and self._switch_pays():
            self._switch(arguments)
        return (self.machine_code or self._interpret)(*arguments)

    def is_ready(self) -> bool:
        """Say whether the machine code is loaded or cached."""
        if self._cached is None:
            self._cached = cache.holds(self._function.__name__)
        return self._cached or self.machine_code is not None

    def _switch_pays(self) -> bool:
        demand = max(process.demand, process.interpreted)
        return demand > thread.patience or (demand > _LOAD_SECONDS and self.is_ready())

    def _interpret(self, *arguments: Any) -> Any:
        started = time.thread_time()
        result = self._function(*map(_as_python, arguments))
        process.interpreted += time.thread_time() - started
        return result

    def _switch(self, arguments: tuple[Any, ...]) -> None:
        with process.lock:
            if self.machine_code is not None:
                return
            from unstamp.flip.large.compiler import machine_code

            try:
                code = machine_code(self._function, self._allocates, arguments, _between_passes)
                self.machine_code = code or self._interpret
            except CalledOff:
                if thread.patience < math.inf:
                    raise
                self._cached = False  # What the cache holds is for another processor or Numba.
            finally:
                if process.clock_stopped_at is not None:
                    process.compiled = time.monotonic() - process.clock_stopped_at
                    process.clock_stopped_at = None


def _between_passes() -> None:
    if thread.patience == math.inf:
        raise CalledOff
    if process.clock_stopped_at is None:
        if process.compiled == 0:
            import logging

            logging.getLogger("unstamp").warning(
                "unstamp is compiling its routes for large boards. That takes up to half a minute,"
                " and later runs skip it if the code can be cached."
            )
        process.clock_stopped_at = clock()
        process.demand = math.inf  # The other kernels need not wait their turn.
    if thread.watcher:
        thread.watcher()


def _as_python(value: Any) -> Any:
    """Replace arrays by views whose items are Python's own numbers, and so quicker."""
    if isinstance(value, np.ndarray):
        return value.data
    if isinstance(value, np.generic):
        return value.item()
    if isinstance(value, tuple):
        return type(value)(*map(_as_python, value))  # Kernels take only named tuples.
    return value


def kernel(function: _Function) -> _Function:
    """Mark a hot loop. As machine code, it releases the interpreter lock while it runs."""
    return cast("_Function", _Kernel(function, allocates=True))


def hot(function: _Function) -> _Function:
    """Mark a kernel that allocates nothing.

    Such a kernel needs no reference counts, which otherwise cost more than the work
    itself wherever a tuple of arrays is passed to a helper.
    """
    return cast("_Function", _Kernel(function, allocates=False))


def helper(function: _Function) -> _Function:
    """Mark a function that only kernels call, and that allocates nothing.

    It is inlined in its callers. A real call would copy every tuple of arrays, which costs a
    third of a move of the search.
    """
    HELPERS.append((function, False))
    return function


def allocating_helper(function: _Function) -> _Function:
    """Mark a function that only kernels call, and that allocates."""
    HELPERS.append((function, True))
    return function
