"""The errors that unstamp raises on purpose."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

FOREVER = 1e9  # Seconds, or about 30 years. Any longer time is taken for this one.
_MOST_LISTED = 20  # Names in a note. More would fill a small terminal.


class UnstampError(Exception):
    """The base of every error below."""


class InputError(UnstampError, ValueError):
    """Input or an option that cannot be used. `file` and `line` are None where unknown."""

    def __init__(self, cause: str, line: int | None = None, file: str | None = None) -> None:
        """Record what is wrong, and where."""
        super().__init__(cause)
        self.cause, self.line, self.file = cause, line, file

    def __str__(self) -> str:
        """Return the file, the line and the cause."""
        place = [self.file, f"line {self.line}" if self.line else None]
        return ": ".join([*filter(None, place), self.cause])


class BrokenLinkError(InputError):
    """An input that is a link to nothing."""


class VerificationError(UnstampError):
    """An answer or a certificate that is not what it claims to be."""


class UndecidedError(UnstampError):
    """A question that needs a proven answer, when none was proven."""


class OutputError(UnstampError):
    """A file that could not be written, or must not be."""


class InTheWayError(OutputError):
    """A file that must not be replaced. Unlike a full disk, it is no bar to other inputs."""

    def __init__(self, cause: str, file: str) -> None:
        """Record why the file stays."""
        super().__init__(cause, file)
        self.cause, self.file = cause, file

    def __str__(self) -> str:
        """Return the file and the cause."""
        return f"{self.file}: {self.cause}"


class InputWarning(UserWarning):
    """Input that was read, but in a way that its author should know about."""


def quoted(text: object) -> str:
    """Return users' text for a message: short, on one line, and free of control characters."""
    if isinstance(text, int) and text.bit_length() > 64:
        return "a huge number"
    try:
        shown = repr(text[:200].decode(errors="replace") if isinstance(text, bytes) else text)
    except (RecursionError, ValueError):  # It is nested deeply, or holds a huge number.
        return f"a huge {type(text).__name__}"
    return shown if len(shown) <= 40 else shown[:36] + "..." + shown[-1]


def counted(number: int, noun: str) -> str:
    """Return a number with a noun that agrees with it."""
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def listed(names: Sequence[str], most: int = _MOST_LISTED) -> str:
    """Return the first of some names, and the number of the rest."""
    more = f" and {len(names) - most} more" if len(names) > most else ""
    return ", ".join(names[:most]) + more


def whole_number(name: str, value: object, least: int, most: int | None = None) -> int:
    """Return an option's value as an int, or raise InputError if it is out of range."""
    if hasattr(value, "__index__") and not isinstance(value, bool):
        number: int = value.__index__()
        if least <= number and (most is None or number <= most):
            return number
    allowed = f"{least} or more" if most is None else f"from {least} to {most:,}"
    raise InputError(f"{name} must be a whole number, {allowed}, not {quoted(value)}")


def checked_lines(lines: object, lengths: list[int], alphabet: bytes) -> tuple[bytes, ...]:
    """Return lines as a tuple, or raise InputError unless they have these lengths and letters."""
    if not isinstance(lines, (tuple, list)) or len(lines) != len(lengths):
        raise InputError(f"expected a tuple of {counted(len(lengths), 'line')}")
    for row, line in enumerate(lines):
        if (
            not isinstance(line, bytes)
            or len(line) != lengths[row]
            or line.translate(None, alphabet)
        ):
            wanted = f"{lengths[row]} bytes from {alphabet.decode()!r}"
            raise InputError(f"row {row + 1} must be {wanted}, not {quoted(line)}")
    return tuple(lines)


def seconds(name: str, value: Any) -> float:
    """Return an option's value as a float, or raise InputError unless it is 0 or more."""
    number = value.item() if getattr(value, "shape", None) == () else value  # NumPy's scalars.
    if isinstance(number, (int, float)) and number >= 0:
        return float(min(number, FOREVER))
    raise InputError(f"{name} must be a number of seconds, 0 or more, not {quoted(value)}")


def callback(name: str, value: Any) -> Callable[[Any], object] | None:
    """Return an option's value, or raise InputError unless it is a function or None."""
    if value is not None and not callable(value):
        raise InputError(f"{name} must be a function, not {quoted(value)}")
    function: Callable[[Any], object] | None = value
    return function


def of_type(name: str, value: object, *kinds: type) -> None:
    """Raise InputError unless a value is of one of some types."""
    if not isinstance(value, kinds):
        wanted = " or ".join("None" if kind is type(None) else kind.__name__ for kind in kinds)
        raise InputError(f"{name} must be of the type {wanted}, not {quoted(value)}")
