"""Load or compile a kernel's machine code, or say why there is none."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from unstamp.flip.large import cache

Code = Callable[..., Any]


class Source(NamedTuple):
    """A function that can be compiled, and whether it allocates."""

    function: Code
    allocates: bool


class NoMachineCodeError(Exception):
    """Numba does not import, is switched off, or fails."""


class _NotCached(BaseException):
    """Stops the compiler as it starts. It would rewrite an ordinary Exception."""


class Backend:
    """Numba and the cache. Numba is imported only if there is something to load or to compile."""

    def __init__(self, helpers: list[Source]) -> None:
        """Take the list of the functions that kernels may call, which may still grow."""
        self._helpers = helpers
        self.files: dict[Source, Path] = {}
        """Where each kernel's machine code was found or kept."""

    def load(self, kernel: Source, arguments: tuple[Any, ...]) -> Code | None:
        """Return the cached code, if there is any that is whole and fits this machine."""

        def stop() -> None:
            raise _NotCached

        try:
            return self.compile(kernel, arguments, stop) if cache.holds(kernel.function) else None
        except _NotCached:
            return None

    def compile(
        self, kernel: Source, arguments: tuple[Any, ...], between_passes: Callable[[], object]
    ) -> Code:
        """Return machine code for the types of some arguments, and keep it if that can be done."""
        try:
            from unstamp.flip.large.compiler import machine_code

            code, file = machine_code(kernel, self._helpers, arguments, between_passes)
        except (NoMachineCodeError, MemoryError):
            raise
        except Exception as error:  # A broken installation can fail in any way.
            cause = str(error).partition("\n")[0]
            raise NoMachineCodeError(f"Numba failed with {type(error).__name__}: {cause}") from None
        if file:
            self.files[kernel] = file
        return code
