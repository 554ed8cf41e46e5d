"""Borrow the paths of a program's input file and output file, for one run.

What the user has at such a path is renamed, which keeps its bytes, mode, time and links. After the
run it is renamed back. So between runs, the folder is as the user left it.
"""

from __future__ import annotations

import fcntl
import filecmp
import itertools
import os
import shlex
import shutil
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from unstamp._util.identity import identities, identity
from unstamp.errors import OutputError

_SAVED = ".unstamp-saved"
_LONG_WAIT = 3.0  # Seconds. Another search holds a lock for one run, by default for 2 s at most.


@contextmanager
def locked_folders(
    paths: Iterable[str],
    pause: Callable[[], object],
    note: Callable[[str], object],
    clock: Callable[[], float] = time.monotonic,
) -> Iterator[None]:
    """Lock the folders that hold some paths. While another process has one, `pause` is called."""
    folders = {}
    for path in paths:
        folder = os.path.dirname(path) or "."
        if not (found := identity(folder)):
            raise OutputError(f"{path}: there is no folder {folder}")
        folders[found] = folder
    with ExitStack() as stack:
        for _, folder in sorted(folders.items()):  # In one order, or two runs might wait forever.
            with _failing_as(f"{folder}: cannot lock this folder"):
                descriptor = os.open(folder, os.O_RDONLY)
                stack.callback(os.close, descriptor)
                note_at = clock() + _LONG_WAIT
                while not _try_lock(descriptor):
                    pause()
                    if clock() > note_at:
                        note(f"waiting for another run, which has locked {os.path.abspath(folder)}")
                        note_at = float("inf")
        yield


def _try_lock(descriptor: int) -> bool:
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


@contextmanager
def borrowed(
    path: str, test: Path | None, command: Sequence[str], note: Callable[[str], object]
) -> Iterator[None]:
    """Within the block, a path has a copy of a test, or with no test nothing."""
    _check(path, command)
    is_moved = os.path.lexists(path)
    unwritable = f"{path}: a run with this file needs to write in its folder"
    if is_moved:
        with _failing_as(unwritable):
            os.rename(path, path + _SAVED)
    written = None
    try:
        with _failing_as(unwritable):
            if test:
                shutil.copyfile(test, path)
                written = test
            else:  # Find out now if the program cannot write here, or it would be blamed.
                Path(path).touch()
                os.unlink(path)
        yield
    finally:
        moved = f" (your own file is now {path}{_SAVED})" if is_moved else ""
        with _failing_as(f"{path}: cannot clean up after the run{moved}"):
            kept = _clear(path, written)
            if is_moved:
                _put_back(path, note)
        if kept:
            change = "was changed" if test else "became a folder"
            raise OutputError(f"stopped, since {path} {change} during a run; it is kept as {kept}")


def _check(path: str, command: Sequence[str]) -> None:
    """Raise OutputError if what is at a path must not be moved."""
    if os.path.lexists(path + _SAVED):
        move = shlex.join(["mv", "--", path + _SAVED, path])
        raise OutputError(
            f"{path}{_SAVED} is your own {path}, which a run that was cut off did not put back."
            f" To put it back over {path}, run `{move}`. If you do not need it, remove it"
        )
    if os.path.lexists(path) and not (os.path.islink(path) or os.path.isfile(path)):
        raise OutputError(f"{path}: is not a regular file, so a run cannot use its name")
    if identity(path) in identities([shutil.which(command[0]) or command[0], *command[1:]]):
        raise OutputError(
            f"{path}: the command names this file, so it is not moved aside for a run;"
            " give the program's input file or output file another name"
        )


def _clear(path: str, test: Path | None) -> str | None:
    """Remove a run's file. What may be the user's work gets a new name, which is returned."""
    if not os.path.lexists(path):
        return None
    is_folder = os.path.isdir(path) and not os.path.islink(path)
    if not is_folder and (test is None or _holds(path, test)):
        os.unlink(path)
        return None
    names = (f"{path}.unstamp-kept-{number}" for number in itertools.count(1))
    kept = next(name for name in names if not os.path.lexists(name))
    os.rename(path, kept)
    return kept


def _holds(path: str, test: Path) -> bool:
    filecmp.clear_cache()  # It trusts size and time, and two runs can have the same.
    with suppress(OSError):
        return filecmp.cmp(path, test, shallow=False)
    return False


def _put_back(path: str, note: Callable[[str], object]) -> None:
    if os.path.lexists(path + _SAVED):
        os.rename(path + _SAVED, path)
    else:  # As when the program empties that folder.
        note(f"your own {path} is not back: {path}{_SAVED} was moved or removed during a run")


@contextmanager
def _failing_as(words: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise OutputError(f"{words}: {error.strerror}") from None
