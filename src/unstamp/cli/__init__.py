"""The command line. It parses arguments and prints; everything else is the library's."""

from __future__ import annotations

import gc
import sys
import warnings

from unstamp.cli.streams import STANDARD_ERROR, discard, say
from unstamp.errors import InputWarning, UndecidedError, UnstampError

_INTERRUPTED, _PIPE_CLOSED = 130, 141  # What a shell reports for SIGINT and SIGPIPE.
# Between garbage collections. At Python's default they take a twentieth of a large run, though
# answers and sweeps hold hardly any cycles to collect.
_ALLOCATIONS = 100_000


def main(arguments: list[str] | None = None) -> int:
    """Run the command, by default that of this process, and return its exit code."""
    words = sys.argv[1:] if arguments is None else arguments
    if arguments is None:
        gc.set_threshold(_ALLOCATIONS)
        if not sys.warnoptions:  # Those of Pillow and NumPy are for programmers. Users get notes.
            warnings.simplefilter("ignore")
            warnings.simplefilter("default", InputWarning)
    checking = words[:1] == ["check"]
    failed = 3 if checking else 2  # From a checker, 1 and 2 would blame the contestant.
    STANDARD_ERROR.broken = False
    try:
        code = _dispatch(words)
        sys.stdout.flush()
    except UnstampError as error:
        say(str(error))
        code = 3 if isinstance(error, UndecidedError) else failed
    except KeyboardInterrupt:
        code = _INTERRUPTED
    except MemoryError:
        say("out of memory")
        code = failed
    except BrokenPipeError:
        discard(sys.stdout)
        code = failed if checking else _PIPE_CLOSED
    except OSError as error:
        discard(sys.stdout)
        say(f"cannot write: {error.strerror}" if error.strerror else str(error))
        code = failed
    except Exception as error:
        if not checking:
            raise
        say(f"the checker failed: {error!r}")
        code = failed
    return failed if checking and STANDARD_ERROR.broken else code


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
