"""Portable bitmaps (P1 and P4) and X bitmaps, with the standard library. Black is 1."""

from __future__ import annotations

import re

from unstamp._util.record import unchecked
from unstamp.errors import InputError, quoted
from unstamp.flip.board import DIGITS, Board, check_size, from_cells
from unstamp.reading.cells import not_a_cell
from unstamp.reading.source import line_at, natural

_COMMENT = rb"#[^\r\n]*+"
_GAP = rb"(?:\s|" + _COMMENT + rb")++"
_HEADER = re.compile(rb"P([14])" + _GAP + rb"(\d++)" + _GAP + rb"(\d++)(?:" + _COMMENT + rb")?\s")
_C_COMMENT = re.compile(rb"/\*.*?(?:\*/|\Z)|//[^\n]*+", re.DOTALL)
_ARRAY = re.compile(
    rb"\b(char|short|uint8_t)[\s\w.-]{0,99}_bits\s*\[\s*\d*\s*\][\s\w]*+=\s*\{([^}]*+)\}"
)


def read_pbm(data: bytes) -> Board:
    """Return the board in a PBM file."""
    header = _HEADER.match(data)
    if not header:
        raise InputError("a PBM file starts with P1 or P4, its width and its height", 1)
    columns, rows = natural(header[2]) or 0, natural(header[3]) or 0
    line = line_at(data, header.start(3))
    check_size(rows, columns, line)
    if header[1] == b"1":
        return from_cells(_plain_cells(data, header.end(), rows * columns), columns)
    raster, stride = data[header.end() :], -(-columns // 8)
    size = rows * stride
    if header[0].endswith(b"\r") and raster.startswith(b"\n") and len(raster) > size:
        raster = raster[1:]
    if len(raster) < size or raster[size:].strip():
        cause = f"a {columns}x{rows} bitmap takes {size} bytes, but {len(raster)} follow"
        raise InputError(cause, line)
    bits = f"{int.from_bytes(raster[:size]):0{8 * size}b}".encode()
    lines = tuple([bits[start : start + columns] for start in range(0, len(bits), 8 * stride)])
    return unchecked(Board, rows=rows, columns=columns, lines=lines)


def _plain_cells(data: bytes, start: int, size: int) -> bytes:
    text = data[:start] + re.sub(_COMMENT, b"", data[start:])
    cells = text[start:].translate(None, b" \t\r\n\v\f")
    strange = cells.translate(None, DIGITS)[:1]
    if strange:
        line = line_at(text, text.index(strange, start))
        raise InputError(f"a pixel is {not_a_cell(strange, DIGITS)}", line)
    if len(cells) != size:
        cause = f"the header promises {size} pixels, but {len(cells)} follow"
        raise InputError(cause, line_at(text, len(text.rstrip())))
    return cells


def read_xbm(text: bytes) -> Board:
    """Return the board in an XBM file, which is C source. The lowest bit comes first."""
    text = _C_COMMENT.sub(lambda comment: b" " + b"\n" * comment[0].count(b"\n"), text)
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
    bits = 16 if array[1] == b"short" else 8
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
