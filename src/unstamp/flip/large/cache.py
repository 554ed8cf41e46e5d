"""Keep compiled kernels on disk, so that what is loaded is never stale.

Numba's own cache watches only the file that defines a kernel, though the machine code includes
the helpers from other files. It also cannot be asked what it holds without importing Numba, and
it ignores a folder that is read-only. Here a file's name says all that its code depends on, the
file starts with a checksum, and it appears whole or not at all.
"""

from __future__ import annotations

import functools
import hashlib
import os
import sys
from contextlib import suppress
from pathlib import Path

from unstamp._util.files import replace_file
from unstamp.errors import OutputError

_SOURCES = Path(__file__).parent


def holds(kernel: str) -> bool:
    """Say whether there is machine code for today's source of a kernel."""
    return any(_files(folder, f"{_family(kernel)}.{_fingerprint()}") for folder in _folders())


def load(kernel: str, variant: str) -> bytes | None:
    """Return a kernel's machine code for some types, processor and compiler, if it is there."""
    for folder in _folders():
        with suppress(OSError):
            checksum, _, data = (folder / _name(kernel, variant)).read_bytes().partition(b"\n")
            if checksum == _digest(data).encode():
                return data
    return None


def save(kernel: str, variant: str, data: bytes) -> None:
    """Keep machine code in the first folder that takes it, in place of any for an older source."""
    for folder in _folders():
        with suppress(OSError, OutputError):
            folder.mkdir(parents=True, exist_ok=True)
            replace_file(folder / _name(kernel, variant), _digest(data).encode() + b"\n" + data)
            for path in _files(folder, _family(kernel)):
                if _fingerprint() not in path.name:
                    path.unlink()
            return


def _folders() -> list[Path]:
    installation = f"unstamp-{_digest(os.fsencode(_SOURCES))}"
    if chosen := os.environ.get("NUMBA_CACHE_DIR"):
        return [Path(chosen, installation)]
    users = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    return [_SOURCES / "__pycache__", Path(users, installation)]


def _files(folder: Path, start: str) -> list[Path]:
    with suppress(OSError):
        return list(folder.glob(f"{start}.*.nbc"))
    return []


def _family(kernel: str) -> str:
    return f"{kernel}.{sys.implementation.cache_tag}"


def _name(kernel: str, variant: str) -> str:
    return f"{_family(kernel)}.{_fingerprint()}.{_digest(variant.encode())}.nbc"


@functools.cache
def _fingerprint() -> str:
    """Sum up the source of every kernel."""
    return _digest(b"".join(path.read_bytes() for path in sorted(_SOURCES.rglob("*.py"))))


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]
