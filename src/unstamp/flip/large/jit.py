"""Compile hot loops with Numba, caching the machine code where that is possible."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core.caching import FunctionCache
from numpy.typing import NDArray

Ints = NDArray[np.int32]
Longs = NDArray[np.int64]
Floats = NDArray[np.float64]
Random = NDArray[np.uint64]

_Function = TypeVar("_Function", bound=Callable[..., Any])


class _OptionalCache(FunctionCache):  # type: ignore[misc]
    """Numba's cache, except that a full, read-only or damaged one only costs a compile."""

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        try:
            return super().load_overload(sig, target_context)
        except Exception:  # Unpickling a damaged file can raise anything.
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, sig: Any, data: Any) -> None:
        with suppress(OSError):
            super().save_overload(sig, data)


def _compiled(function: _Function, **options: bool) -> _Function:
    dispatcher = numba.njit(nogil=True, error_model="numpy", **options)(function)
    with suppress(RuntimeError):  # Numba found no folder that it may write to.
        dispatcher._cache = _OptionalCache(function)
    return cast("_Function", dispatcher)


def kernel(function: _Function) -> _Function:
    """Compile a function that releases the interpreter lock while it runs."""
    return _compiled(function)


def hot(function: _Function) -> _Function:
    """Compile a kernel that allocates nothing.

    Such a kernel needs no reference counts, which otherwise cost more than the work
    itself wherever a tuple of arrays is passed to a helper.
    """
    return _compiled(function, _nrt=False)


def random_state(*seeds: int) -> Random:
    """Return a state for `below` and `chance` that depends only on the seeds."""
    return np.random.SeedSequence(seeds).generate_state(1, np.uint64).astype(np.uint64)


@hot
def below(state: Random, bound: int) -> int:
    """Draw from range(bound), for a bound up to 2**31, with a 64-bit congruential generator."""
    state[0] = state[0] * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
    bits: Any = np.int64(state[0] >> np.uint64(32))
    drawn: int = bits * bound >> 32
    return drawn


@hot
def chance(state: Random) -> float:
    """Draw from the interval (0, 1]."""
    return (below(state, 1 << 31) + 1) / (1 << 31)
