"""Keep compiled kernels on disk, so that what is loaded is never stale.

Numba's own cache has two gaps. It watches only the file that defines a kernel, though the
machine code includes the kernels that it calls. And it writes an index before the data, so
a failed write leaves the index pointing at old code. Here a file's name says all that its
code depends on, and the file appears whole or not at all.

This leans on Numba's private `FunctionCache`. A test notices if that stops working.
"""

from __future__ import annotations

import hashlib
import pickle
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numba
import numpy as np
from numba.core.caching import FunctionCache
from numba.core.serialize import dumps

from unstamp._util.files import replace_file
from unstamp.errors import OutputError


def _digest(data: bytes) -> bytes:
    return hashlib.sha256(data).hexdigest()[:16].encode()


@cache
def _fingerprint() -> str:
    """Sum up the source of every kernel, and the compiler with its settings."""
    sources = [path.read_bytes() for path in sorted(Path(__file__).parent.rglob("*.py"))]
    compiler = numba.__version__, np.__version__, numba.config.BOUNDSCHECK
    return _digest(repr((sources, compiler)).encode()).decode()


class _Files:
    """One kernel's files, one for each signature and processor. Each starts with a checksum."""

    def __init__(self, folder: str, kernel_name: str) -> None:
        self._folder, self._name = Path(folder), kernel_name

    def _path(self, key: Any) -> Path:
        signature, processor, _ = key
        variant = _digest(repr((signature, processor)).encode()).decode()
        return self._folder / f"{self._name}.{_fingerprint()}.{variant}.nbc"

    def load(self, key: Any) -> Any:
        checksum, _, data = self._path(key).read_bytes().partition(b"\n")
        return pickle.loads(data) if checksum == _digest(data) else None

    def save(self, key: Any, code: Any) -> None:
        for path in self._folder.glob(f"{self._name}.*.nbc"):
            if _fingerprint() not in path.name:
                path.unlink(missing_ok=True)
        data = dumps(code)
        replace_file(self._path(key), _digest(data) + b"\n" + data)


class KernelCache(FunctionCache):  # type: ignore[misc]
    """A cache that only costs a compile if it is missing, full, read-only or damaged."""

    def __init__(self, function: Any) -> None:
        """Use the folder that Numba chooses. Raises RuntimeError if none can be written."""
        super().__init__(function)
        python = self._impl.filename_base.rpartition(".")[2]
        self._cache_file = _Files(self.cache_path, f"{function.__name__}.{python}")

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        """Return the machine code for a signature, or None."""
        with suppress(OSError):
            return super().load_overload(sig, target_context)
        return None

    def save_overload(self, sig: Any, data: Any) -> None:
        """Save the machine code for a signature, if that is possible."""
        with suppress(OSError, OutputError):
            super().save_overload(sig, data)
