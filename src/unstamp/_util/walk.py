"""List the files under a folder, as people have it."""

from __future__ import annotations

import errno
import os
import re
from collections.abc import Callable

from unstamp.errors import InputError


def _stop(error: InputError) -> None:
    raise error from None


def files_under(
    folder: str,
    enters: Callable[[str], bool] = lambda path: True,
    unreadable: Callable[[InputError], object] = _stop,
) -> list[str]:
    """Return the files' paths below a folder: each folder's own first, with 2 before 10.

    Hidden names, `__MACOSX`, links that loop, and each subfolder whose path `enters` rejects are
    left out. A link to nothing is listed, so that reading it fails. For a folder that cannot be
    read, an InputError is raised, or given to `unreadable`.
    """
    files: list[str] = []
    # Each folder comes with the real paths of the folders that lead to it, itself included.
    waiting = [("", [real_folder(folder)])]
    while waiting:
        below, chain = waiting.pop()
        names, subfolders = _listing(os.path.join(folder, below) if below else folder, unreadable)
        files += [os.path.join(below, name) for name in names]
        for name in reversed(subfolders):
            path = os.path.join(folder, below, name)
            real = real_folder(path)
            if enters(path) and not any(outer.startswith(real) for outer in chain):
                waiting.append((os.path.join(below, name), [*chain, real]))
    return files


def real_folder(folder: str) -> str:
    """Return a folder's real path with a closing slash, so that `a/` is no prefix of `ab/`."""
    return os.path.join(os.path.realpath(folder), "")


def is_link(folder: str) -> bool:
    """Whether a folder is a link to another. Unlike `os.path.islink`, it knows a junction too."""
    parent, name = os.path.split(folder)
    return os.path.realpath(folder) != os.path.join(os.path.realpath(parent), name)


def _listing(
    folder: str, unreadable: Callable[[InputError], object]
) -> tuple[list[str], list[str]]:
    """Return the names of a folder's files, and of its subfolders."""
    files: list[str] = []
    subfolders: list[str] = []
    try:
        with os.scandir(folder) as entries:
            for entry in entries:
                if entry.name.startswith(".") or entry.name == "__MACOSX":
                    continue
                try:
                    (subfolders if entry.is_dir() else files).append(entry.name)
                except OSError as error:
                    if error.errno != errno.ELOOP:
                        unreadable(InputError(f"cannot read: {error.strerror}", file=entry.path))
    except OSError as error:
        unreadable(InputError(f"cannot read: {error.strerror}", file=folder))
    return sorted(files, key=_natural), sorted(subfolders, key=_natural)


def _natural(name: str) -> tuple[str, str]:
    return re.sub(r"\d+", lambda number: number[0].zfill(20), name), name
