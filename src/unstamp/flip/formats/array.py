"""NumPy arrays, in memory and as `.npy` files."""

from __future__ import annotations

import io

import numpy as np
from numpy.lib import format as npy

from unstamp.errors import InputError
from unstamp.flip.board import DIGITS, Board, check_size, from_cells
from unstamp.flip.formats.grid import from_nested
from unstamp.reading.cells import not_a_cell


def from_array(given: object) -> Board:
    """Return the board in anything that NumPy can view as an array."""
    if np.ma.is_masked(given):
        raise InputError("the array has masked cells")
    array = np.asarray(given)
    if array.dtype.kind in "OSU":
        return from_nested(array.tolist())
    _check(array.shape, array.dtype)
    array = array.astype(array.dtype.newbyteorder("="), copy=False)  # NumPy 2.0 can crash without.
    ones = array == 1
    strange = ~ones & (array != 0)
    if strange.any():
        row, column = divmod(int(strange.argmax()), array.shape[1])
        complaint = not_a_cell(array[row, column].item(), DIGITS)
        advice = "compare the array first, as in `array < 128` for dark cells or `array != 0`"
        raise InputError(f"row {row + 1}: value {column + 1} is {complaint}; {advice}")
    return from_cells((ones + np.uint8(ord("0"))).tobytes(), array.shape[1])


def _check(shape: tuple[int, ...], dtype: np.dtype[np.generic]) -> None:
    if len(shape) != 2:
        raise InputError(f"a board has 2 dimensions, but the array has {len(shape)}")
    if dtype.kind not in "biuf":
        raise InputError(f"cells are numbers or booleans, but the array holds {dtype.name}")
    check_size(*shape)


def read_npy(data: bytes) -> Board:
    """Return the board in a `.npy` file. Nothing is ever unpickled."""
    stream = io.BytesIO(data)
    try:
        first = npy.read_magic(stream) == (1, 0)
        header = npy.read_array_header_1_0 if first else npy.read_array_header_2_0
        shape, by_columns, dtype = header(stream)
    except Exception:  # The header is a Python literal, and can be wrong in many ways.
        raise InputError("not a .npy file, or its header is damaged") from None
    _check(shape, dtype)
    size, found = shape[0] * shape[1] * dtype.itemsize, len(data) - stream.tell()
    if found != size:
        raise InputError(f"the header promises {size} bytes of cells, but {found} follow")
    cells = np.frombuffer(data, dtype, offset=stream.tell())
    return from_array(cells.reshape(shape, order="F" if by_columns else "C"))
