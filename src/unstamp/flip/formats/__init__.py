"""The front door for boards: files recognised by their content, and Python objects."""

from __future__ import annotations

from unstamp.errors import InputError, whole_number
from unstamp.flip.board import Board, inverted
from unstamp.flip.formats.grid import from_nested
from unstamp.flip.formats.text import read_text
from unstamp.reading.labels import LABELLED
from unstamp.reading.source import BinaryError, Door, check_format, encoded, plain_text, warn

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from unstamp.reading.source import Note, Source

    BoardLike = Board | str | Iterable[str | bytes | Iterable[object]]

FORMATS = ("contest", "grid", "sized", *LABELLED, "json", "npy", "pbm", "image")


def read(
    source: Source,
    *,
    format: str | None = None,
    threshold: int = 128,
    invert: bool = False,
    note: Note | None = None,
) -> Iterator[Board]:
    """Yield the boards in a file, given as a path, an open stream or bytes.

    The `format` is recognised unless it is given. A pixel darker than `threshold` is 1,
    and `invert` swaps 0 and 1. Doubts go to `note`, by default as an InputWarning. Bad
    input raises InputError, after the boards that came before it.

    >>> [board.rows for board in read(b"2  1 0 0 1  1  1  0")]
    [2, 1]
    """
    check_format(format, FORMATS)
    threshold = whole_number("the threshold", threshold, 0, 256)
    with Door(source, note) as door:
        data = door.read()
        kind = format or _signature(data)
        if kind not in ("npy", "pbm", "image"):
            try:
                data = plain_text(data)
                kind = format or _signature(data)
            except BinaryError:
                if format or not _is_image(data):
                    raise
                kind = "image"
        boards: Iterable[Board]
        if kind == "pbm" or (kind == "image" and _signature(data) == "pbm"):
            from unstamp.flip.formats.pbm import read_pbm

            boards = [read_pbm(data)]
        elif kind == "image":
            from unstamp.flip.formats.image import read_image

            yield read_image(data, threshold, invert, door.note)
            return
        elif kind == "npy":
            from unstamp.flip.formats.array import read_npy

            boards = [read_npy(data)]
        else:
            boards = read_text(data, kind, door.note)
        yield from map(inverted, boards) if invert else boards


def _signature(data: bytes) -> str | None:
    """Recognise the formats that could pass for text."""
    if data.startswith(b"\x93NUMPY"):
        return "npy"
    magic, after = data[:2], data[2:200].lstrip()[:1]
    if magic[:1] == b"P" and data[2:3] in b" \t\r\n#" and (after.isdigit() or after == b"#"):
        return "pbm" if magic[1:] in b"14" else "image" if magic[1:] in b"2356" else None
    return None


def _is_image(data: bytes) -> bool:
    from unstamp.flip.formats.image import is_image

    return is_image(data)


def as_board(board: BoardLike) -> Board:
    r"""Validate a board given as nested sequences, as strings or as a NumPy array.

    >>> print(as_board("#.#\n.#."))
    101
    010
    >>> as_board([[1, 0], [1]])
    Traceback (most recent call last):
    unstamp.errors.InputError: row 2 has 1 cells, but row 1 has 2
    """
    if isinstance(board, Board):
        return board
    if isinstance(board, (str, bytes)):
        text = plain_text(encoded(board) if isinstance(board, str) else board)
        first, *others = read_text(text, None, warn, single=True)
        if others:
            raise InputError(f"expected one board, not {1 + len(others)}")
        return first
    if hasattr(board, "__array__"):
        from unstamp.flip.formats.array import from_array

        return from_array(board)
    return from_nested(board)
