"""A program's input file and output file, which exist only during one run.

No file that was there before the run is moved, changed or removed.
"""

from __future__ import annotations

import filecmp
import os
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from unstamp.errors import OutputError


@contextmanager
def run_files(input_file: str | None, output_file: str | None, test: Path) -> Iterator[None]:
    """Within the block, the input file holds the test, and the output file's path is free."""
    if taken := [path for path in (input_file, output_file) if path and os.path.lexists(path)]:
        are, them = ("is", "it") if len(taken) == 1 else ("are", "them")
        raise OutputError(
            f"{' and '.join(taken)} {are} in the way: stress makes the program's files anew for"
            f" each run, and never replaces yours. Move {them}, or run from an empty folder"
        )
    with ExitStack() as stack:
        if input_file:
            _create(input_file, test)
            stack.callback(_remove_input, input_file, test)
        if output_file:
            # Find out now if the program cannot write here, or it would be blamed.
            _create(output_file, Path(os.devnull))
            _remove(output_file)
            stack.callback(_remove, output_file)
        yield


def _create(path: str, source: Path) -> None:
    """Copy a file to a path where nothing is, whole or not at all."""
    if not os.path.isdir(folder := os.path.dirname(path) or "."):
        raise OutputError(f"{path}: there is no folder {folder}")
    with _failing_as(f"{path}: cannot make this file for a run"), open(path, "xb") as file:
        try:
            with source.open("rb") as stream:
                shutil.copyfileobj(stream, file)
            file.flush()
        except OSError:
            os.unlink(path)
            raise


def _remove_input(path: str, test: Path) -> None:
    if os.path.lexists(path) and not _holds(path, test):
        raise OutputError(f"stopped, since {path} was changed during a run; it is left as it is")
    _remove(path)


def _holds(path: str, test: Path) -> bool:
    filecmp.clear_cache()  # It trusts size and time, and two runs can have the same.
    with suppress(OSError):
        return filecmp.cmp(path, test, shallow=False)
    return False


def _remove(path: str) -> None:
    with _failing_as(f"{path}: cannot remove this after a run"):
        Path(path).unlink(missing_ok=True)


@contextmanager
def _failing_as(words: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise OutputError(f"{words}: {error.strerror}") from None
