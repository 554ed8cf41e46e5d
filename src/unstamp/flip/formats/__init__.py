"""Read boards: files recognised by their content, and Python objects."""

from __future__ import annotations

import os

from unstamp.errors import InputError, quoted, whole_number
from unstamp.flip.board import Board, inverted
from unstamp.flip.formats.grid import from_nested
from unstamp.flip.formats.notes import NoShadesNote, NoTextNote
from unstamp.flip.formats.text import ONE_BOARD, read_text
from unstamp.reading.source import (
    BinaryError,
    NamedSource,
    check_format,
    encoded,
    is_netpbm,
    plain_text,
    warn,
)
from unstamp.reading.table import LABELLED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any

    from numpy.typing import NDArray
    from PIL.Image import Image

    from unstamp.reading.source import Note, Source

    BoardLike = Board | str | Iterable[str | bytes | Iterable[object]] | NDArray[Any] | Image

_TEXT_FORMATS = ("contest", "grid", "grids", "sized", *LABELLED, "lists", "json")
FORMATS = (*_TEXT_FORMATS, "npy", "pbm", "xbm", "image")
_THRESHOLD = 128
_DOCUMENTS = (b"%PDF-", b"%!PS", b"/* XPM", b"P7\n", b"<svg", b"<?xml")  # They pass for text.


def read(
    source: Source | Image,
    *,
    format: str | None = None,
    threshold: int = _THRESHOLD,
    invert: bool = False,
    note: Note | None = None,
    ones: str | None = None,
    alpha: bool = False,
) -> Iterator[Board]:
    """Yield the boards in a file, given as a path, an open stream or bytes, or in a Pillow image.

    The `format` is recognised unless it is given. A pixel darker than `threshold` is 1, or
    with `alpha` one that is opaque. In text, `ones` are the characters that are 1, or the
    value among separated cells. `invert` swaps 0 and 1.
    Doubts go to `note`, by default as an InputWarning. Bad input raises
    InputError, after the boards that came before it.

    >>> [board.rows for board in read(b"2  1 0 0 1  1  1  0")]
    [2, 1]
    """
    check_format(format, FORMATS)
    threshold = whole_number("the threshold", threshold, 0, 256)
    if ones is not None and not (isinstance(ones, str) and ones and ones.isprintable()):
        raise InputError(f"the ones must be one or more characters, not {quoted(ones)}")
    ones = ones and (plain_text(encoded(ones)).decode() or ones)  # As the text will be.
    given: Any = source
    if _is_pillow(given):
        from unstamp.flip.formats.image import Cut, from_pillow

        with NamedSource(getattr(given, "filename", "") or b"", note) as named:
            yield from_pillow(given, Cut(threshold, invert, alpha), named.note)
        return
    with NamedSource(given, note) as named:
        data, not_text = named.read(), None
        declared = format or _format_of(data)
        is_raw = declared in ("npy", "image") or (declared == "pbm" and is_netpbm(data))
        if not is_raw:
            try:
                data = plain_text(data)
            except BinaryError as error:
                if format is not None:
                    raise
                format, not_text = "image", error
        format = format or _format_of(data)
        if ones is not None and format in ("image", "pbm", "xbm", "npy"):
            named.note(NoTextNote("--ones has no effect, since this file is not text"))
        if (alpha or threshold != _THRESHOLD) and format != "image":
            cause = "since this file has no shades"
            named.note(NoShadesNote(f"--threshold and --alpha have no effect, {cause}"))
        if format == "image":
            from unstamp.flip.formats.image import Cut, read_image

            yield read_image(data, Cut(threshold, invert, alpha), named.note, not_text)
        else:
            boards = _read_cells(data, format, ones, named.note)
            yield from map(inverted, boards) if invert else boards


def _is_pillow(given: object) -> bool:
    return hasattr(given, "getbands")


def _format_of(data: bytes) -> str | None:
    """Name the format of a file that starts as no title would."""
    if is_netpbm(data) or data.startswith(_DOCUMENTS):
        return "pbm" if data.startswith((b"P1", b"P4")) else "image"
    head = data[:2000]
    if b"/*" in head or b"//" in head:  # A comment, such as a licence, can be of any length.
        head = data
    if b"#define" in head and b"_bits" in head:
        return "xbm"
    return "npy" if data.startswith(b"\x93NUMPY") else None


def _read_cells(data: bytes, format: str | None, ones: str | None, note: Note) -> Iterable[Board]:
    if format == "pbm":
        from unstamp.flip.formats.bitmaps import read_pbm

        return [read_pbm(data)]
    if format == "xbm":
        from unstamp.flip.formats.bitmaps import read_xbm

        return [read_xbm(data)]
    if format == "npy":
        from unstamp.flip.formats.array import read_npy

        return [read_npy(data)]
    return read_text(data, format, ones, note)


def as_board(board: BoardLike) -> Board:
    r"""Validate a board given as nested sequences, strings, a NumPy array or a Pillow image.

    >>> print(as_board("#.#\n.#."))
    101
    010
    >>> as_board([[1, 0], [1]])
    Traceback (most recent call last):
    unstamp.errors.InputError: row 2 has 1 cell, but row 1 has 2
    """
    given: Any = board
    if isinstance(board, Board):
        return board
    if isinstance(board, os.PathLike) or hasattr(board, "read"):
        raise _not_a_file(board)
    if isinstance(board, (str, bytes)):
        return _from_text(board)
    if _is_pillow(board):
        return next(read(given))
    if hasattr(board, "__array__"):
        from unstamp.flip.formats.array import from_array

        return from_array(board)
    return from_nested(board)


def _from_text(text: str | bytes) -> Board:
    try:
        plain = plain_text(encoded(text) if isinstance(text, str) else text)
        boards = list(read_text(plain, ONE_BOARD, None, warn))
    except InputError:
        is_one_line = isinstance(text, str) and "\n" not in text
        if is_one_line and (os.path.exists(text) or os.path.splitext(text)[1][1:].isalpha()):
            raise _not_a_file(text) from None
        raise
    if len(boards) != 1:
        raise InputError(f"expected one board, not {len(boards)}")
    return boards[0]


def _not_a_file(given: object) -> InputError:
    return InputError(f"{quoted(given)} is not a board; for the boards in a file, call flip.read")
