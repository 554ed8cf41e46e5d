"""Go through the files of a `solve` command."""

from __future__ import annotations

from unstamp.cli.streams import one_line, say
from unstamp.errors import InputError, InTheWayError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import TypeVar

    File = TypeVar("File")


def each_file(files: Iterable[File], solve: Callable[[File], object], keep_going: bool) -> bool:
    """Solve each file, and say whether none failed."""
    all_done = True
    for file in files:
        try:
            solve(file)
        except (InputError, InTheWayError) as error:
            if not (keep_going and error.file):  # With no file, the fault is in the options.
                raise
            say(str(error))
            all_done = False
    return all_done


def heading(name: str) -> str:
    """Return the comment line that names a file above its answers."""
    return f"# {one_line(name)}"
