"""Go through the files of a `solve` command."""

from __future__ import annotations

from unstamp.cli.streams import harmless, say
from unstamp.errors import InputError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable


def each_file(names: list[str], solve: Callable[[str], object], keep_going: bool) -> bool:
    """Solve each file, by default standard input, and say whether all could be read."""
    all_read = True
    for name in names or ["-"]:
        try:
            solve(name)
        except InputError as error:
            if not (keep_going and error.file):  # With no file, the fault is in the options.
                raise
            say(str(error))
            all_read = False
    return all_read


def heading(name: str) -> str:
    """Return the comment line that names a file above its answers."""
    return "# " + harmless(name).replace("\n", "\\n")
