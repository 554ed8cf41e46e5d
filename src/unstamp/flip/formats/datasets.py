"""The contest's format: datasets of a size n and n*n cells, until a 0 or the end of input."""

from __future__ import annotations

from itertools import islice
from struct import Struct

from unstamp._util.memo import Memo
from unstamp._util.record import unchecked
from unstamp.errors import InputError, counted, quoted
from unstamp.flip.board import DIGITS, MOST_SIDE, Board, check_size
from unstamp.flip.formats.grid import Reading
from unstamp.reading.cells import QUOTES, SPELLINGS, TO_SPACES, not_a_cell
from unstamp.reading.source import natural
from unstamp.reading.unused import dataset_doubts

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from unstamp.reading.lines import Sheet

_SIZES: Memo[bytes, int | None] = Memo(natural, most=256)
_ROWS: Memo[int, Struct] = Memo(lambda size: Struct(f"{size}s" * size), most=16)


def _values(text: bytes) -> bytes:
    """Return a text's values, each followed by exactly one space."""
    values = (text + b" ").translate(TO_SPACES, QUOTES)
    while b"  " in values:
        values = values.replace(b"  ", b" ")
    return values.lstrip()


class Datasets:
    """A sheet read as a contest file, as far as that goes, without regard to line breaks."""

    def __init__(self, sheet: Sheet) -> None:
        """Read datasets up to the closing 0, the end of the text, or the first fault."""
        self._sheet = sheet
        self._values = _values(sheet.body())
        self._found: list[tuple[int, bytes]] = []
        self.leftover = b""  # What follows the closing 0.
        self.closed = self.cut_short = False
        self.error: InputError | None = None
        try:
            self._read()
        except InputError as error:
            self.error = error
        self.sizes = {size for size, _ in self._found}  # Of the complete datasets.
        self.whole = not self.error and not self.leftover

    def has_a_usual_layout(self) -> bool:
        """Whether it is one line, or one value or packed row to a line, or each size has a line.

        A single row of the wrong length does not count against it, as `reading` speaks of that.
        """
        widths = [_values(line).count(b" ") for _, line in self._sheet.rows()]
        if len(widths) == 1 or (set(widths) == {1} and b"," not in self._sheet.body()):
            return True
        ending = [1] if self.closed else []
        by_rows = [width for size, _ in self._found for width in (1, *[size] * size)] + ending
        by_boards = [width for size, _ in self._found for width in (1, size * size)] + ending
        if widths in (by_rows, by_boards) and max(widths) > 1:
            return True
        return _first_slip(self._sheet)[1] is not None

    def _read(self) -> None:
        values, place, found = self._values, 0, self._found
        while place < len(values):
            start = values.index(b" ", place) + 1
            size = _SIZES[values[place : start - 1]]
            if size == 0:
                self.closed, self.leftover = True, values[start:]
                return
            if size is None:
                shown = quoted(values[place : start - 1])
                raise InputError(f"the size of a board is {shown}, not a number", self._line(place))
            if size > MOST_SIDE:
                check_size(size, size, self._line(place))
            end = start + 2 * size * size
            cells = values[start:end:2]
            if cells.strip(DIGITS) or values.count(b" ", start, end) != size * size:
                cells, end = self._read_slowly(size, start)
            found.append((size, cells))
            place = end

    def _read_slowly(self, size: int, place: int) -> tuple[bytes, int]:
        """Read cells that are spelled out or packed into rows, or find what is wrong."""
        values, cells = self._values, bytearray()
        dataset = f"dataset {len(self._found) + 1}"
        while len(cells) < size * size:
            if place == len(values):
                self.cut_short = True
                cause = f"the input ends after {len(cells)} of the {size * size} cells of {dataset}"
                raise InputError(cause, self._line(place - 1))
            end = values.index(b" ", place)
            value = values[place:end]
            packed = len(value) == size and len(cells) % size == 0 and not value.strip(DIGITS)
            if not packed and SPELLINGS[value] not in ("0", "1"):
                row, column = divmod(len(cells), size)
                cause = (
                    f"{dataset}, row {row + 1}: value {column + 1} is {not_a_cell(value, DIGITS)}"
                )
                raise InputError(cause, self._line(place))
            cells += value if packed else SPELLINGS[value].encode()
            place = end + 1
        return bytes(cells), place

    def _line(self, place: int) -> int:
        """Return the line of the value at a place."""
        before, number = self._values.count(b" ", 0, place), 1
        for number, line in self._sheet.rows():  # noqa: B007
            before -= _values(line).count(b" ")
            if before < 0:
                break
        return number

    def reading(self, *, trust_lines: bool) -> Reading:
        """Return the boards before the first fault, and that fault.

        A row with a cell too few takes the closing 0 for a cell, and one with a cell too
        many starts a 1x1 board. With `trust_lines`, the line breaks expose such slips.
        """
        found, error, doubts = self._found, self.error, dataset_doubts(self._sheet, self.sizes)
        sound = self.closed and self.whole
        if trust_lines and (not sound or 1 in self.sizes):
            before, slip = _first_slip(self._sheet)
            if slip and sound:
                doubts.append(
                    f"{slip}; line breaks were ignored, as --format contest does silently"
                )
            elif slip and before <= len(found):
                found, error = found[:before], slip
                if self.whole:
                    slip.cause += " (--format contest ignores line breaks)"
        if self.leftover and not error:
            line = self._line(len(self._values) - len(self.leftover))
            if self.leftover.translate(None, b"01 "):
                doubts.append(f"line {line}: the data after the closing 0 was not read")
            else:
                error = InputError("too many cells: there are more after the closing 0", line)
        boards = (
            unchecked(Board, rows=size, columns=size, lines=_ROWS[size].unpack(cells))
            for size, cells in found
        )
        return Reading(boards if found else (), doubts, error)


def _first_slip(sheet: Sheet) -> tuple[int, InputError | None]:
    """Find a dataset laid out as in the statement but for one row; count those before it."""
    lines = ((number, _values(line)) for number, line in sheet.rows())
    size = 0
    for before, (number, values) in enumerate(lines):
        if size > 1 and values.count(b" ") == size and not values.translate(None, b"01 "):
            cause = f"dataset {before} has more than {size} rows"
            return before - 1, InputError(cause, number)
        size = natural(values[:-1]) or 0
        if not 0 < size <= MOST_SIDE:
            break
        widths = [(number, values.count(b" ")) for number, values in islice(lines, size)]
        odd = [(number, width) for number, width in widths if width != size]
        if size > 1 and len(widths) == size and len(odd) == 1:
            cause = f"a row of dataset {before + 1} has {counted(odd[0][1], 'value')}"
            return before, InputError(f"{cause}, not {size}", odd[0][0])
        if odd:
            break
    return 0, None


def contest_text(boards: Iterable[Board]) -> str:
    """Return square boards as a contest file."""
    lines = []
    for board in boards:
        lines += [str(board.rows), *(" ".join(line.decode()) for line in board.lines)]
    return "\n".join([*lines, "0\n"])
