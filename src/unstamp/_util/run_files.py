"""A program's input file and output file, which exist only during one run.

No file that was there before the run is moved, changed or removed.
"""

from __future__ import annotations

import filecmp
import os
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from unstamp._util.files import create_files, writing
from unstamp.errors import OutputError


@contextmanager
def run_files(input_file: str | None, output_file: str | None, test: Path) -> Iterator[None]:
    """Within the block, the input file holds the test, and the output file's path is free."""
    paths = [path for path in (input_file, output_file) if path]
    for path in paths:
        if not os.path.isdir(folder := os.path.dirname(path) or "."):
            raise OutputError(f"{path}: there is no folder {folder}")
    if taken := list(filter(os.path.lexists, paths)):
        are, them = ("is", "it") if len(taken) == 1 else ("are", "them")
        raise OutputError(
            f"{' and '.join(taken)} {are} in the way: stress makes the program's files anew for"
            f" each run, and never replaces yours. Move {them}, or run from an empty folder:"
            " `mkdir empty; cd empty`. There, put ../ before the path of the program and of any"
            " test, as in `../a.out` or `python3 ../sol.py`. For a Java class, add -cp .. instead,"
            " as in `java -cp .. Main`"
        )
    create_files(".", dict.fromkeys(paths, b""))
    with ExitStack() as stack:
        if output_file:  # It only showed that the program can write there, and will not be blamed.
            os.unlink(output_file)
            stack.callback(Path(output_file).unlink, missing_ok=True)
        if input_file:
            with writing(input_file):
                try:
                    shutil.copyfile(test, input_file)
                except OSError:
                    os.unlink(input_file)
                    raise
            stack.callback(_remove_input, input_file, test)
        yield


def _remove_input(path: str, test: Path) -> None:
    filecmp.clear_cache()  # It trusts size and time, and two runs can have the same.
    if os.path.isfile(path) and filecmp.cmp(path, test, shallow=False):
        os.unlink(path)
    elif os.path.lexists(path):
        raise OutputError(f"stopped, since {path} was changed during a run; it is left as it is")
