"""Standard input, output and error, as the verbs use them."""

from __future__ import annotations

import os
import sys

from unstamp.errors import InputError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import TextIO

    from unstamp.drawing import Drawing
    from unstamp.reading.source import Source


def source(name: str) -> Source:
    """Return what a file argument stands for."""
    if name != "-":
        return name
    if sys.stdin is None:
        raise InputError("standard input is closed")
    return sys.stdin.buffer


def harmless(text: str) -> str:
    """Return text whose control characters, other than line feeds, are written as escapes."""
    return "".join(c if c.isprintable() or c == "\n" else ascii(c)[1:-1] for c in text)


def one_line(text: str) -> str:
    """Return harmless text in which the line feeds too are written as escapes."""
    return harmless(text).replace("\n", "\\n")


def heading(name: str) -> str:
    """Return the comment line that names a file above its answers."""
    return f"# {one_line(name)}"


def discard(stream: TextIO) -> None:
    """Point a stream that failed at nothing, or Python would fail on it again at exit."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


class _StandardError:
    """Where messages go. One that cannot be written must not cost the user an answer."""

    broken = False

    def write(self, text: str) -> None:
        try:
            if sys.stderr is not None:
                print(text, file=sys.stderr, flush=True)
        except OSError:
            self.broken = True
            discard(sys.stderr)


STANDARD_ERROR = _StandardError()


def say(message: str) -> None:
    """Write a message to standard error."""
    STANDARD_ERROR.write(f"unstamp: {one_line(message)}")


def note(message: str) -> None:
    """Write a note about the input."""
    say(f"note: {message}")


def note_unused(options: Iterable[str], names: Iterable[str], when: str) -> None:
    """Tell of each option among those given that does not apply."""
    for name in names:
        if name in options:
            flag = "any" if name == "any_valid" else name.replace("_", "-")
            note(f"--{flag} has no effect {when}")


def write(text: str) -> None:
    """Write lines to standard output, with escapes for what its encoding lacks."""
    if not text.isascii():
        encoding = sys.stdout.encoding
        text = text.encode(encoding, "backslashreplace").decode(encoding)
    print(text, flush=True)


def show(drawing: Drawing) -> None:
    """Write a drawing in the width, colours and characters that the terminal has."""
    import shutil

    wanted = sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
    color = not os.environ.get("NO_COLOR") and (wanted or bool(os.environ.get("FORCE_COLOR")))
    # In the C locale Python writes UTF-8 all the same, though the terminal may not read it.
    locale = os.environ.get("LC_ALL") or os.environ.get("LC_CTYPE") or os.environ.get("LANG")
    unicode = sys.stdout.encoding.lower().startswith("utf") and locale not in ("C", "POSIX")
    write(drawing.text(shutil.get_terminal_size().columns, color=color, unicode=unicode))
