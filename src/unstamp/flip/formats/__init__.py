"""Read boards: files recognised by their content, and Python objects."""

from __future__ import annotations

import os

from unstamp.errors import InputError, quoted, whole_number
from unstamp.flip.board import Board, inverted
from unstamp.flip.formats.grid import from_nested
from unstamp.flip.formats.text import read_text
from unstamp.reading.labels import LABELLED
from unstamp.reading.signatures import IMAGES, identify
from unstamp.reading.source import BinaryError, NamedSource, check_format, encoded, plain_text, warn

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
_MOST_FOR_A_HINT = 1 << 20  # Bytes of a text that is worth a second reading for a better error.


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
    with `alpha` one that is opaque. In text, `ones` are the characters that are 1. `invert`
    swaps 0 and 1. Doubts go to `note`, by default as an InputWarning. Bad input raises
    InputError, after the boards that came before it.

    >>> [board.rows for board in read(b"2  1 0 0 1  1  1  0")]
    [2, 1]
    """
    check_format(format, FORMATS)
    threshold = whole_number("the threshold", threshold, 0, 256)
    if ones is not None and not (isinstance(ones, str) and ones and ones.isprintable()):
        raise InputError(f"the ones must be one or more characters, not {quoted(ones)}")
    given: Any = source
    if _is_pillow(given):
        from unstamp.flip.formats.image import Cut, from_pillow

        with NamedSource(getattr(given, "filename", "") or b"", note) as named:
            yield from_pillow(given, Cut(threshold, invert, alpha), named.note)
        return
    with NamedSource(given, note) as named:
        kind, data = _kind(named.read(), format)
        if kind in IMAGES or (format == "image" and kind is None):
            from unstamp.flip.formats.image import Cut, read_image

            yield read_image(data, kind, Cut(threshold, invert, alpha), named.note)
        else:
            boards = _read_cells(data, kind, format, ones, named.note)
            yield from map(inverted, boards) if invert else boards


def _is_pillow(given: object) -> bool:
    return hasattr(given, "getbands")


def _kind(data: bytes, format: str | None) -> tuple[str | None, bytes]:
    """Return the kind of a file, or None for other text, and its data."""
    if format in _TEXT_FORMATS:
        return None, plain_text(data)
    if format == "npy":
        return "NPY", data
    try:
        kind, data = identify(data)
    except BinaryError:
        if format is None:
            raise
        kind = None
    return (kind if format in (None, "image") else str(format).upper()), data


def _read_cells(
    data: bytes, kind: str | None, format: str | None, ones: str | None, note: Note
) -> Iterable[Board]:
    if kind == "PBM":
        from unstamp.flip.formats.pbm import read_pbm

        return [read_pbm(data)]
    if kind == "XBM":
        from unstamp.flip.formats.xbm import read_xbm

        return [read_xbm(data)]
    if kind == "NPY":
        from unstamp.flip.formats.array import read_npy

        return [read_npy(data)]
    if kind is not None:
        raise InputError(f"this kind of file is not supported ({kind}); save it as PNG or CSV")
    if format == "grids":
        from unstamp.flip.formats.several import read_several

        return read_several(data, ones, note)
    try:
        return read_text(data, format, ones, note)
    except InputError as error:
        if format is None and "--format" not in error.cause and _holds_several(data, ones):
            cause = f"{error.cause}; --format grids reads the file as several boards"
            raise InputError(cause, error.line) from None
        raise


def _holds_several(text: bytes, ones: str | None) -> bool:
    from unstamp.flip.formats.several import read_several

    try:
        return len(text) < _MOST_FOR_A_HINT and len(list(read_several(text, ones, len))) > 1
    except InputError:
        return False


def as_board(board: BoardLike) -> Board:
    r"""Validate a board given as nested sequences, strings, a NumPy array or a Pillow image.

    >>> print(as_board("#.#\n.#."))
    101
    010
    >>> as_board([[1, 0], [1]])
    Traceback (most recent call last):
    unstamp.errors.InputError: row 2 has 1 cells, but row 1 has 2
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
        boards = list(read_text(plain, None, None, warn, single=True))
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
