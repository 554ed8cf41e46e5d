"""Portable bitmaps, plain (P1) and raw (P4), with the standard library. Black is 1."""

from __future__ import annotations

import re

from unstamp._util.record import unchecked
from unstamp.errors import InputError
from unstamp.flip.board import DIGITS, Board, check_size, from_cells
from unstamp.reading.cells import not_a_cell
from unstamp.reading.source import line_at, natural

_COMMENT = rb"#[^\r\n]*+"
_GAP = rb"(?:\s|" + _COMMENT + rb")++"
_HEADER = re.compile(rb"P([14])" + _GAP + rb"(\d++)" + _GAP + rb"(\d++)(?:" + _COMMENT + rb")?\s")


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
