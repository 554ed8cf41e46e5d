"""Tell whether paths lead to the same file, however they are spelled."""

from __future__ import annotations

import os
from collections.abc import Iterable

Identity = tuple[int, int]
"""A file's device and number, which all its names share."""


def identity(path: str) -> Identity | None:
    """Return the identity of the file that a path leads to, if there is one."""
    try:
        status = os.stat(path)
    except (OSError, ValueError):
        return None
    return status.st_dev, status.st_ino


def identities(paths: Iterable[str]) -> set[Identity]:
    """Return the identities of those files that exist."""
    return set(filter(None, map(identity, paths)))
