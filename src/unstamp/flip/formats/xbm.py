"""X bitmaps, which are C source. A set bit is 1, and the lowest bit comes first."""

from __future__ import annotations

import re

from unstamp.errors import InputError, quoted
from unstamp.flip.board import Board, check_size, from_cells
from unstamp.reading.source import line_at, natural

_COMMENT = re.compile(rb"/\*.*?(?:\*/|\Z)", re.DOTALL)
_ARRAY = re.compile(rb"\b(char|short)\s++\w*_bits\s*\[\s*\d*\s*\]\s*=\s*\{([^}]*+)\}")


def read_xbm(text: bytes) -> Board:
    """Return the board in an XBM file."""
    text = _COMMENT.sub(lambda comment: b"\n" * comment[0].count(b"\n"), text)
    width, height = (
        re.search(rb"#define\s+\S*%s\s+(\d+)" % side, text) for side in (b"width", b"height")
    )
    array = _ARRAY.search(text)
    if not (width and height and array):
        raise InputError("an XBM file defines a width and a height, then an array of bits", 1)
    rows, columns, line = (
        natural(height[1]) or 0,
        natural(width[1]) or 0,
        line_at(text, array.start()),
    )
    check_size(rows, columns, line_at(text, height.start()))
    if text[array.end() :].strip(b" \t\n;"):
        raise InputError("more data follows the array of bits", line_at(text, array.end()))
    bits = 8 if array[1] == b"char" else 16
    words = array[2].replace(b",", b" ").split()
    stride = -(-columns // bits)
    if len(words) != rows * stride:
        cause = (
            f"a {columns}x{rows} bitmap takes {rows * stride} values, but there are {len(words)}"
        )
        raise InputError(cause, line)
    digits = {word: _digits(word, bits, line) for word in set(words)}
    cells = b"".join(map(digits.__getitem__, words))
    starts = range(0, len(cells), stride * bits)
    return from_cells(b"".join(cells[start : start + columns] for start in starts), columns)


def _digits(word: bytes, bits: int, line: int) -> bytes:
    try:
        value = int(word, 0)
    except ValueError:
        value = -1
    if not 0 <= value < 1 << bits:
        raise InputError(f"{quoted(word)} is not a number of {bits} bits", line)
    return f"{value:0{bits}b}"[::-1].encode()
