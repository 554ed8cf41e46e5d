"""The one rule for going on after a file that fails."""

from __future__ import annotations

from unstamp.errors import BrokenLinkError, InputError, InTheWayError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator, Sequence
    from typing import TypeVar

    from unstamp.errors import UnstampError

    File = TypeVar("File")
    Result = TypeVar("Result")


def each_file(
    files: Sequence[File | InputError], work: Callable[[File], Result], keep_going: bool
) -> Iterator[Result | UnstampError]:
    """Yield what `work` returns for each file. With `keep_going`, yield its error if it fails.

    An error among the files is one that arose in finding them.
    """
    for file in files:
        try:
            if isinstance(file, InputError):
                raise file
            result = work(file)
        except (InputError, InTheWayError) as error:
            if isinstance(error, BrokenLinkError) and not keep_going and len(files) > 1:
                error.cause += "; use --keep-going to go on without it"
            if not (keep_going and error.file):  # With no file, the fault is in the options.
                raise
            yield error
        else:
            yield result
