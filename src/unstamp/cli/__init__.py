"""The command line. It parses arguments and prints; everything else is the library's."""

from __future__ import annotations

import os
import sys

from unstamp.cli.streams import say
from unstamp.errors import UndecidedError, UnstampError

_INTERRUPTED, _PIPE_CLOSED = 130, 141  # What a shell reports for SIGINT and SIGPIPE.


def main(arguments: list[str] | None = None) -> int:
    """Run the command, by default that of this process, and return its exit code."""
    words = sys.argv[1:] if arguments is None else arguments
    try:
        code = _dispatch(words)
        sys.stdout.flush()
    except UnstampError as error:
        say(str(error))
        code = 3 if isinstance(error, UndecidedError) or words[:1] == ["check"] else 2
    except KeyboardInterrupt:
        code = _INTERRUPTED
    except MemoryError:
        say("out of memory")
        code = 2
    except OSError as error:
        # Drop what is buffered, or Python would fail again at exit, with a traceback.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not isinstance(error, BrokenPipeError):
            say(f"cannot write: {error.strerror}")
        code = _PIPE_CLOSED if isinstance(error, BrokenPipeError) else 2
    threading = sys.modules.get("threading")
    if arguments is None and threading and threading.active_count() > 1:
        os._exit(code)  # A compiler or solver that was called off may take a while to notice.
    return code


def _dispatch(words: list[str]) -> int:
    if sys.stdout is None:
        raise UnstampError("standard output is closed")
    plain = not any(word.startswith("-") and word != "-" for word in words)
    # Importing argparse takes longer than solving a contest input, so plain solving skips it.
    if plain and words[:2] == ["solve", "flip"]:
        from unstamp.cli.solve_flip import solve_flip

        return solve_flip(words[2:])
    if plain and words[:2] == ["solve", "addition"]:
        from unstamp.cli.solve_addition import solve_addition

        return solve_addition(words[2:])
    from unstamp.cli.parser import parse

    options = parse(words)
    code: int = options.pop("run")(**options)
    return code
