"""Keep compiled kernels on disk, so that what is loaded is never stale.

Numba's own cache watches only the file that defines a kernel, though the machine code includes
the helpers from other files. It also cannot be asked what it holds without importing Numba, and
it ignores a folder that is read-only. Here a file's name says all that its code depends on, the
file starts with a checksum, and it appears whole or not at all.
"""

from __future__ import annotations

import hashlib
import os
from collections.abc import Callable
from contextlib import suppress
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path
from typing import Any

from unstamp._util.files import replace_file
from unstamp.errors import OutputError

_SOURCES = Path(__file__).parent


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


def _fingerprint() -> str | None:
    """Sum up the source of every kernel as it is on disk, if it is there at all."""
    with suppress(OSError):
        if source := b"".join(path.read_bytes() for path in sorted(_SOURCES.rglob("*.py"))):
            return _digest(source)
    return None


_IMPORTED = _fingerprint()  # Taken as the kernels are imported, which all need this module.


def holds(kernel: Callable[..., Any]) -> bool:
    """Say whether there is machine code for a kernel's source, though perhaps not for this CPU."""
    return _IMPORTED is not None and any(_files(each, f"{_stem(kernel)}.*") for each in _folders())


def load(kernel: Callable[..., Any], variant: str) -> tuple[Path, bytes] | None:
    """Return the file and the code for some types, processor and compiler, if they are there."""
    for folder in _folders() if _IMPORTED else ():
        with suppress(OSError):
            path = folder / _name(kernel, variant)
            checksum, _, data = path.read_bytes().partition(b"\n")
            if checksum == _digest(data).encode():
                return path, data
    return None


def save(kernel: Callable[..., Any], variant: str, data: bytes) -> Path | None:
    """Keep machine code in the first folder that takes it, in place of any for an older source."""
    if _doubt_about_source():
        return None
    for folder in _folders():
        with suppress(OSError, OutputError):
            folder.mkdir(parents=True, exist_ok=True)
            path = folder / _name(kernel, variant)
            replace_file(path, _digest(data).encode() + b"\n" + data)
            for other in _files(folder, "*"):
                if f".{_IMPORTED}." not in other.name:
                    other.unlink(missing_ok=True)
            return path
    return None


def why_not_kept() -> str:
    """Say why `save` kept nothing."""
    folders = " or ".join(map(str, _folders()))
    advice = "set NUMBA_CACHE_DIR to a folder that can be written"
    return _doubt_about_source() or f"it could not be written to {folders}; {advice}"


def _doubt_about_source() -> str | None:
    """Say why the code in this process may be other than the fingerprint's."""
    if _IMPORTED is None:
        return "unstamp's .py files are missing, so stale code could not be told from fresh"
    if _fingerprint() != _IMPORTED:  # Some module may have been imported after the change.
        return "unstamp's files have changed since this process started"
    return None


def _folders() -> list[Path]:
    installation = f"unstamp-{_digest(os.fsencode(_SOURCES))}"
    if chosen := os.environ.get("NUMBA_CACHE_DIR"):
        return [Path(chosen, installation)]
    users = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    return [_SOURCES / "__pycache__", Path(users, installation)]


def _files(folder: Path, pattern: str) -> list[Path]:
    with suppress(OSError):
        return list(folder.glob(f"{pattern}.nbc"))
    return []


def _stem(kernel: Callable[..., Any]) -> str:
    """Name a kernel by its place in the source, and Python by its binary interface."""
    identity = kernel.__module__, kernel.__code__.co_firstlineno, EXTENSION_SUFFIXES[0]
    return f"{kernel.__name__}.{_digest(repr(identity).encode())}.{_IMPORTED}"


def _name(kernel: Callable[..., Any], variant: str) -> str:
    return f"{_stem(kernel)}.{_digest(variant.encode())}.nbc"
