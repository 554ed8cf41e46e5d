"""Turn a kernel into machine code. Only this module imports Numba."""

from __future__ import annotations

import pickle
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import numba
import numpy as np
from numba.core import event
from numba.extending import intrinsic, overload, register_jitable

from unstamp.flip.large import bits, cache
from unstamp.flip.large.backend import Code, NoMachineCodeError, Source
from unstamp.flip.large.bits import INCREMENT, MULTIPLIER

_OPTIONS = {"error_model": "numpy", "no_cfunc_wrapper": True}
_INLINED = {**_OPTIONS, "_nrt": False, "forceinline": True}


def machine_code(
    kernel: Source,
    helpers: list[Source],
    arguments: tuple[Any, ...],
    between_passes: Callable[[], object],
) -> tuple[Code, Path | None]:
    """Load or compile a kernel for the types of some arguments. Also return its cached file."""
    if numba.config.DISABLE_JIT:
        raise NoMachineCodeError("NUMBA_DISABLE_JIT is set")
    while helpers:
        helper = helpers.pop()
        register_jitable(**(_OPTIONS if helper.allocates else _INLINED))(helper.function)
    dispatcher = numba.njit(nogil=True, _nrt=kernel.allocates, **_OPTIONS)(kernel.function)
    files: list[Path | None] = [None]
    with suppress(Exception):
        _use_our_cache(dispatcher, kernel.function, files.append)
    with event.install_listener("numba:run_pass", _Passes(between_passes)):
        dispatcher.compile(tuple(map(numba.typeof, arguments)))
    return dispatcher, files[-1]


class _Passes(event.Listener):  # type: ignore[misc]
    """Calls back between the compiler's passes in this thread, where it is safe to raise."""

    def __init__(self, callback: Callable[[], object]) -> None:
        self._callback, self._thread = callback, threading.current_thread()

    def on_start(self, _: Any) -> None:
        if threading.current_thread() is self._thread:
            self._callback()

    def on_end(self, _: Any) -> None:
        pass


def _use_our_cache(dispatcher: Any, function: Code, tell: Callable[[Path | None], object]) -> None:
    """Put our files behind the dispatcher's empty cache, and `tell` which file was used.

    This is all that leans on Numba's private interface. If that changes, the errors are
    swallowed and the kernel is compiled each time. A test notices.
    """

    def variant(signature: Any) -> str:
        processor = dispatcher.targetctx.codegen().magic_tuple()
        compiler = numba.__version__, np.__version__, numba.config.BOUNDSCHECK
        return repr((signature, processor, compiler))

    def load(*given: Any) -> Any:
        with suppress(Exception):
            signature, context = given
            if found := cache.load(function, variant(signature)):
                file, data = found
                context.refresh()
                result = numba.core.compiler.CompileResult._rebuild(context, *pickle.loads(data))
                tell(file)
                return result
        return None

    def save(*given: Any) -> None:
        with suppress(Exception):
            signature, result = given
            data = numba.core.serialize.dumps(result._reduce())
            tell(cache.save(function, variant(signature), data))

    dispatcher._cache.load_overload, dispatcher._cache.save_overload = load, save


@intrinsic  # type: ignore[untyped-decorator]
def _population(context: Any, word: Any) -> Any:
    return word(word), lambda _context, builder, _signature, values: builder.ctpop(values[0])


@overload(bits.count_bits, jit_options=_INLINED, strict=False)  # type: ignore[untyped-decorator]
def _count_bits(word: Any) -> Any:
    return lambda word: _population(word)


@overload(bits.unsigned, jit_options=_INLINED, strict=False)  # type: ignore[untyped-decorator]
def _unsigned(word: Any) -> Any:
    return lambda word: word


@overload(bits.below, jit_options=_INLINED, strict=False)  # type: ignore[untyped-decorator]
def _below(state: Any, bound: Any) -> Any:
    def below(state: Any, bound: Any) -> Any:
        state[0] = state[0] * np.uint64(MULTIPLIER) + np.uint64(INCREMENT)
        return np.int64(state[0] >> np.uint64(32)) * bound >> 32

    return below
