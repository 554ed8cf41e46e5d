"""From a path, stream or bytes to plain text, with every problem tied to its file."""

from __future__ import annotations

import os

from unstamp.errors import BrokenLinkError, InputError, InputWarning, callback, quoted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import IO

    Source = str | os.PathLike[str] | bytes | IO[bytes] | IO[str]
    Note = Callable[[str], object]

MOST_BYTES = 1 << 30

_LFS_POINTER = b"version https://git-lfs.github.com/spec/"
_TEXT = bytes([9, 10, 11, 12, 13, *range(32, 127), *range(128, 256)])
# A byte that is not UTF-8 is decoded as a surrogate. Those here are what Windows-1252 means by it.
_LOOKALIKES = {
    " ": "\xa0\u2002\u2003\u2007\u2009\u200a\u202f\u3000\udca0",
    "\n": "\x85\u2028\u2029",
    '"': "\u201c\u201d\u2018\u2019\udc91\udc92\udc93\udc94",
    "\xb7": "\udcb7",
    "": "\ufeff\u200b\u200e\u200f\u2060\ufe0e\ufe0f",  # The last two choose an emoji's style.
}


class BinaryError(InputError):
    """Data that is not text."""


def warn(message: str) -> None:
    """Pass a note on as an InputWarning."""
    import warnings

    warnings.warn(message, InputWarning, stacklevel=2)


class NamedSource:
    """A context that puts a source's name on the errors and notes that arise in reading it."""

    def __init__(self, source: Source, note: Note | None = None) -> None:
        """Name a source. Nothing is read yet."""
        self._source, self._note = source, callback("note", note) or warn
        name = source if isinstance(source, (str, os.PathLike)) else getattr(source, "name", None)
        self.name = os.fspath(name) if isinstance(name, (str, os.PathLike)) else None

    def __enter__(self) -> NamedSource:
        """Return the source."""
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        """Name the file in an input error."""
        if isinstance(error, InputError) and error.file is None:
            error.file = self.name

    def note(self, message: str) -> None:
        """Tell the user something about the source. A note keeps its class, which is its kind."""
        self._note(type(message)(f"{self.name}: {message}") if self.name else message)

    def read(self) -> bytes:
        """Return all of the source."""
        data = self._contents()
        if data.startswith(_LFS_POINTER):
            raise InputError("this is a Git LFS pointer, and not the file; run `git lfs pull`")
        return data

    def _contents(self) -> bytes:
        source = self._source
        try:
            if isinstance(source, bytes):
                return source
            if isinstance(source, (str, os.PathLike)):
                with open(source, "rb") as file:
                    return _read_all(file)
            if hasattr(source, "read"):
                return _read_all(source)
        except InputError:
            raise
        except (OSError, ValueError) as error:
            if isinstance(error, FileNotFoundError) and self.name and os.path.islink(self.name):
                cause = f"cannot read: it is a broken link, to {os.readlink(self.name)}"
                raise BrokenLinkError(cause) from None
            cause = f"cannot read: {getattr(error, 'strerror', None) or error}"
            if isinstance(source, str) and "\n" in source:
                cause += "; a string is taken for a path, and not for the file's text"
                raise InputError(cause, file=quoted(source)[1:-1]) from None
            raise InputError(cause) from None
        raise InputError(f"expected a path, a stream or bytes, not {type(source).__name__}")


def read_text(source: Source) -> str:
    """Return all of a source as plain text."""
    with NamedSource(source) as named:
        return plain_text(named.read()).decode()


def _read_all(stream: IO[bytes] | IO[str]) -> bytes:
    try:
        size = os.fstat(stream.fileno()).st_size
    except (OSError, AttributeError):
        size = 0
    chunks: list[bytes] = []
    total = 0
    while max(size, total) <= MOST_BYTES:
        wanted = max(size + 1 - total, 1 << 20)
        chunk = stream.read(wanted)
        chunks.append(encoded(chunk) if isinstance(chunk, str) else chunk)
        total += len(chunk)
        # Asking again after a short read would make a terminal wait for a second Ctrl-D.
        if not chunk or (len(chunk) < wanted and hasattr(stream, "isatty") and stream.isatty()):
            return b"".join(filter(None, chunks))
    raise InputError(f"larger than the limit of {MOST_BYTES:,} bytes")


def encoded(text: str) -> bytes:
    """Return any string as UTF-8."""
    return text.encode(errors="backslashreplace")


def plain_text(data: bytes) -> bytes:
    """Return text in any usual encoding as UTF-8, with ordinary spaces and line feeds."""
    if not data.isascii() or b"\0" in data:  # Contest inputs must not wait for `json` to load.
        import json

        try:
            text = data.decode(json.detect_encoding(data), errors="surrogateescape")
        except UnicodeDecodeError:
            raise BinaryError("binary data, or damaged text", 1) from None
        for plain, lookalikes in _LOOKALIKES.items():
            for character in lookalikes:
                text = text.replace(character, plain)
        data = text.encode(errors="surrogateescape").decode(errors="replace").encode()
    data = data.rstrip(b"\x1a")  # The end-of-file mark of DOS.
    if b"\r" in data:
        data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    junk = data.translate(None, _TEXT)
    if junk:
        line = line_at(data, data.index(junk[0]))
        raise BinaryError(f"binary data (byte 0x{junk[0]:02x}) where text should be", line)
    return data


def is_netpbm(data: bytes) -> bool:
    """Whether data starts as a PBM, PGM, PPM or PFM image does, any of which may be all text."""
    is_named = data[:1] == b"P" and data[1:2] in b"1234567fF" and data[2:3] in b" \t\r\n#"
    after = data[2:2000].lstrip()[:1]
    return is_named and (after.isdigit() or after == b"#")


def line_at(text: bytes, offset: int) -> int:
    """Return the number of the line that holds an offset."""
    return text.count(b"\n", 0, offset) + 1


def natural(field: bytes) -> int | None:
    """Return the value of a string of digits, capped far above every limit; else None."""
    if not field.isdigit():
        return None
    digits = field.lstrip(b"0")
    return int(digits or b"0") if len(digits) < 19 else 10**18


def check_format(name: str | None, known: tuple[str, ...]) -> None:
    """Raise InputError unless a format is known, or None."""
    if name is not None and name not in known:
        raise InputError(f"unknown format {quoted(name)}; choose from {', '.join(known)}")
