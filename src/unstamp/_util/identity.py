"""Tell whether paths lead to the same file, however they are spelled."""

from __future__ import annotations

import os
from collections.abc import Iterable

Identity = tuple[int, int, str]
"""A file's device and number, which all its names share, and its real path if it has no number."""


def identity(file: str | os.PathLike[str] | int) -> Identity | None:
    """Return the identity of the file that a path or a descriptor leads to, if there is one."""
    try:
        status = os.stat(file)
    except (OSError, ValueError):
        return None
    if status.st_ino or isinstance(file, int):
        return status.st_dev, status.st_ino, ""
    return status.st_dev, 0, os.path.normcase(os.path.realpath(file))  # As on a WebDAV drive.


def identities(files: Iterable[str | os.PathLike[str] | int]) -> set[Identity]:
    """Return the identities of those files that exist."""
    return set(filter(None, map(identity, files)))
