"""Compile hot loops with Numba, caching the machine code where that is possible."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.extending import intrinsic, register_jitable
from numpy.typing import NDArray

from unstamp.flip.large.cache import KernelCache

Ints = NDArray[np.int32]
Longs = NDArray[np.int64]
Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]
Random = NDArray[np.uint64]

_Function = TypeVar("_Function", bound=Callable[..., Any])


def _compiled(function: _Function, **options: bool) -> _Function:
    dispatcher = numba.njit(nogil=True, error_model="numpy", no_cfunc_wrapper=True, **options)(
        function
    )
    with suppress(RuntimeError):  # Numba found no folder that it may write to.
        dispatcher._cache = KernelCache(function)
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


def helper(function: _Function) -> _Function:
    """Compile a `hot` function that only kernels call.

    It is inlined and cached in its callers. A real call would copy every tuple of arrays, which
    costs a third of a move of the search.
    """
    options = {"_nrt": False, "no_cfunc_wrapper": True, "forceinline": True}
    return cast("_Function", register_jitable(error_model="numpy", **options)(function))


def random_state(*seeds: int) -> Random:
    """Return a state for `below` and `chance` that depends only on the seeds."""
    return np.random.SeedSequence(seeds).generate_state(1, np.uint64).astype(np.uint64)


@helper
def below(state: Random, bound: int) -> int:
    """Draw from range(bound), for a bound up to 2**31, with a 64-bit congruential generator."""
    state[0] = state[0] * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
    bits: Any = np.int64(state[0] >> np.uint64(32))
    drawn: int = (bits * bound) >> 32
    return drawn


@helper
def chance(state: Random) -> float:
    """Draw from the interval (0, 1]."""
    return (below(state, 1 << 31) + 1) / (1 << 31)


@intrinsic  # type: ignore[untyped-decorator]
def count_bits(context: Any, word: Any) -> Any:
    """In a kernel, count the ones of an integer with the processor's own instruction."""
    return word(word), lambda _context, builder, _signature, values: builder.ctpop(values[0])
