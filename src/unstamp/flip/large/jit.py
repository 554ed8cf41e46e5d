"""Run each hot loop as plain Python at first, and as machine code once that pays.

A kernel has one source, keeps all its state in arrays, and gives the same result either way. So
the switch can come between any two calls, and cannot be seen in an answer. Numba is not even
imported before the switch.
"""

from __future__ import annotations

import math
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from unstamp.flip.large.backend import Backend, Code, NoMachineCodeError, Source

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

KERNELS: list[Source] = []
HELPERS: list[Source] = []
"""The functions that only kernels call."""


class CalledOff(BaseException):
    """Ends the work that called a kernel. The compiler would rewrite an ordinary Exception."""


class _WatcherFailed(BaseException):
    """Carries a watcher's error, as its argument, unchanged through the compiler."""


def patience_for(time_limit: float) -> float:
    """Return the seconds as Python after which to compile, for work with a time limit.

    A short limit shortens them. Otherwise every run would end before it compiled.
    """
    return min(max(time_limit / 2, _LEAST_COMPILE_SECONDS), _COMPILE_SECONDS)


def fits_python(guess: float, seconds: float) -> bool:
    """Say whether work that takes `guess` seconds as machine code fits into some as Python."""
    return guess * _SLOWDOWN < seconds


class _Allowance(NamedTuple):
    may_compile: bool = True
    may_interpret: bool = True
    patience: float = _COMPILE_SECONDS
    watcher: Callable[[], object] = lambda: None


class _Thread(threading.local):
    allowance = _Allowance()


class Switch:
    """Decides, at each call of a kernel, whether it runs as Python or as machine code."""

    def __init__(self, clock: Callable[[], float], backend: Backend) -> None:
        """Start with every kernel as Python."""
        self._clock, self._backend = clock, backend
        self._thread = _Thread()
        self._lock = threading.Lock()  # Held while a kernel is loaded or compiled.
        self._code: dict[Source, Code] = {}
        self._uncached: set[Source] = set()
        self._interpreted = 0.0  # The seconds in which some kernel ran as Python.
        self._counted_until = -math.inf
        self._demand = 0.0  # The most that those were ever expected to reach by the end of a step.
        self._compiling_seconds = 0.0  # Of the compiling that is over.
        self._stopped_at: float | None = None
        self._has_compiled = False
        self._obstacle: str | None = None  # Why there is no machine code, once that was tried.
        self._is_obstacle_told = False

    def now(self) -> float:
        """Return the seconds on a clock that stands still while a kernel is compiled."""
        stopped_at = self._stopped_at
        return self._clock() - self._compiling_seconds if stopped_at is None else stopped_at

    @property
    def is_compiling(self) -> bool:
        """Whether any thread is compiling a kernel."""
        return self._stopped_at is not None

    @property
    def obstacle(self) -> str | None:
        """Why there is no machine code, if it was tried and there is none."""
        return self._obstacle

    def news(self) -> str | None:
        """Return the obstacle, but only the first time that there is one."""
        if self._is_obstacle_told:
            return None
        self._is_obstacle_told = self._obstacle is not None
        return self._obstacle

    @contextmanager
    def allowed(
        self,
        *,
        may_compile: bool = True,
        may_interpret: bool = True,
        patience: float = _COMPILE_SECONDS,
        watcher: Callable[[], object] = lambda: None,
    ) -> Iterator[None]:
        """Say what the kernels that this thread calls within the block may do.

        They are compiled after `patience` seconds as Python. If machine code cannot or may not be
        had, and the work is too large for Python, `may_interpret` is false and they raise
        CalledOff. `watcher` is called before each kernel and between the compiler's passes.
        Whatever it raises comes out of the block.
        """

        def watch() -> None:
            try:
                watcher()
            except Exception as error:
                raise _WatcherFailed(error) from None

        before = self._thread.allowance
        self._thread.allowance = _Allowance(may_compile, may_interpret, patience, watch)
        try:
            yield
        except _WatcherFailed as failed:
            raise failed.args[0] from None
        finally:
            self._thread.allowance = before

    def expect(self, guess: float) -> None:
        """Hear how long the next work would take as machine code, so as to switch before it."""
        self._demand = max(self._demand, self._interpreted + guess * _SLOWDOWN)

    def call(self, kernel: Source, arguments: tuple[Any, ...]) -> Any:
        """Run a kernel, one way or the other."""
        allowance = self._thread.allowance
        allowance.watcher()
        code = self._code.get(kernel) or self._switch(kernel, arguments, allowance)
        if code:
            return code(*arguments)
        if not allowance.may_interpret and (self._obstacle or not allowance.may_compile):
            raise CalledOff
        started = self.now()
        result = kernel.function(*map(_as_python, arguments))
        ended = self.now()
        self._interpreted += max(ended - max(started, self._counted_until), 0)  # Threads overlap.
        self._counted_until = ended
        return result

    def _switch(
        self, kernel: Source, arguments: tuple[Any, ...], allowance: _Allowance
    ) -> Code | None:
        """Return a kernel's machine code, if getting that pays now and can be done."""
        demand = max(self._demand, self._interpreted)
        compiling_pays = allowance.may_compile and demand >= allowance.patience
        loading_pays = kernel not in self._uncached and (demand > _LOAD_SECONDS or compiling_pays)
        if self._obstacle or not (loading_pays or compiling_pays):
            return None
        with self._lock:
            code = self._code.get(kernel)  # Another thread may have been first.
            try:
                if loading_pays and not code:
                    code = self._backend.load(kernel, arguments)
                if compiling_pays and not code:
                    code = self._compile(kernel, arguments, allowance.watcher)
            except NoMachineCodeError as error:
                self._obstacle = str(error)
            if code:
                self._code[kernel] = code
            else:
                self._uncached.add(kernel)
        return code

    def _compile(
        self, kernel: Source, arguments: tuple[Any, ...], watcher: Callable[[], object]
    ) -> Code:
        def between_passes() -> None:
            if not self._has_compiled:
                import logging

                logging.getLogger("unstamp").warning(
                    "unstamp is compiling its routes for large boards. That takes up to half a"
                    " minute, and later runs skip it if the code can be cached."
                )
            self._has_compiled = True
            self._demand = math.inf  # The other kernels need not wait their turn.
            watcher()

        stopped_at = self._stopped_at = self.now()
        try:
            return self._backend.compile(kernel, arguments, between_passes)
        finally:
            self._compiling_seconds = self._clock() - stopped_at
            self._stopped_at = None


backend = Backend(HELPERS)
switch = Switch(time.monotonic, backend)


def _as_python(value: Any) -> Any:
    """Replace arrays by views whose items are Python's own numbers, and so quicker."""
    if isinstance(value, np.ndarray):
        return value.data
    if isinstance(value, np.generic):
        return value.item()
    if isinstance(value, tuple):
        return type(value)(*map(_as_python, value))  # Kernels take only named tuples.
    return value


def _switching(function: _Function, allocates: bool) -> _Function:
    source = Source(function, allocates)
    KERNELS.append(source)
    return cast("_Function", lambda *arguments: switch.call(source, arguments))


def kernel(function: _Function) -> _Function:
    """Mark a hot loop. As machine code, it releases the interpreter lock while it runs."""
    return _switching(function, allocates=True)


def hot(function: _Function) -> _Function:
    """Mark a kernel that allocates nothing.

    Such a kernel needs no reference counts, which otherwise cost more than the work
    itself wherever a tuple of arrays is passed to a helper.
    """
    return _switching(function, allocates=False)


def helper(function: _Function) -> _Function:
    """Mark a function that only kernels call, and that allocates nothing.

    It is inlined in its callers. A real call would copy every tuple of arrays, which costs a
    third of a move of the search.
    """
    HELPERS.append(Source(function, allocates=False))
    return function


def allocating_helper(function: _Function) -> _Function:
    """Mark a function that only kernels call, and that allocates."""
    HELPERS.append(Source(function, allocates=True))
    return function
