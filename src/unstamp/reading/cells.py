"""One line of cells, however they are spelled and separated. A cell is one byte of an alphabet."""

from __future__ import annotations

from unstamp._util.memo import Memo
from unstamp.errors import InputError, quoted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

SEPARATORS = b" \t,;"
PADDING = SEPARATORS + b"\n\v\f"
QUOTES = b"\"'"
TO_SPACES = bytes.maketrans(PADDING, b" " * len(PADDING))


def number_in(field: bytes) -> float | None:
    """Return the value of a field that is a number, with a decimal point or comma."""
    try:
        return None if b"_" in field else float(field.replace(b",", b"."))
    except ValueError:
        return None


def _spelled(field: bytes) -> str:
    """Return the cell that a field spells, or '' if it is none."""
    word = field.lower()
    if word in (b"false", b"true"):
        return "1" if word == b"true" else "0"
    if field in (b"0", b"1", b"?"):
        return field.decode()
    number = None if field.isdigit() else number_in(field)
    # The digits must agree with the float: 1e-400 and 1.00000000000000001 are not cells.
    digits = word.partition(b"e")[0].translate(None, b"+-.,0")
    if number == 0 and not digits:
        return "0"
    return "1" if number == 1 and digits == b"1" else ""


SPELLINGS: Memo[bytes, str] = Memo(_spelled, most=256)


def fields_of(line: bytes) -> list[bytes]:
    """Split a line. Padding at the ends goes; inner empty fields stay."""
    line = line.translate(None, QUOTES).strip(PADDING)
    for delimiter in (b";", b"\t", b","):
        if delimiter in line:
            fields = line.split(delimiter)
            if b" " in line or (delimiter == b";" and b"\t" in line):
                return [field.strip() for field in fields]
            return fields
    return line.split()


def cells_of(line: bytes, alphabet: bytes, number: int | None) -> bytes:
    """Return the cells on line `number`."""
    line = line.translate(None, QUOTES).strip(PADDING)
    for cells, between in ((line[::2], line[1::2]), (line, b"")):
        regular = between[:1] in SEPARATORS and not between.strip(between[:1])
        if regular and not cells.translate(None, alphabet):
            return cells
    fields = fields_of(line)
    if b" " in line and b"," not in line and b";" not in line:  # Tabs that only align.
        fields = line.split()
    if len(fields) == 1 and not SPELLINGS[fields[0]] and number_in(fields[0]) is None:
        fields = [character.encode() for character in fields[0].decode(errors="replace")]
    return spell(fields, alphabet, number)


def spell(fields: list[bytes], alphabet: bytes, number: int | None) -> bytes:
    """Return the cells that fields spell, one each."""
    cells = "".join(map(SPELLINGS.__getitem__, fields)).encode()
    if len(cells) == len(fields) and not cells.translate(None, alphabet):
        return cells
    place, field = next(
        (place, field)
        for place, field in enumerate(fields, 1)
        if not SPELLINGS[field] or SPELLINGS[field].encode() not in alphabet
    )
    raise InputError(f"value {place} is {not_a_cell(field, alphabet)}", number)


def not_a_cell(value: object, alphabet: bytes) -> str:
    """Word the complaint about a value."""
    *others, last = map(chr, alphabet)
    shown = "empty" if isinstance(value, bytes) and not value else quoted(value)
    return f"{shown}, not {', '.join(others)} or {last}"


def cells_from(values: Iterable[object], alphabet: bytes) -> bytes:
    """Return the cells for Python values: numbers, booleans, strings, or None for `?`."""
    known: dict[object, int] = {chr(cell): cell for cell in alphabet}
    known |= {0: ord("0"), 1: ord("1")} | ({None: ord("?")} if b"?" in alphabet else {})
    cells = bytearray()
    for value in values:
        try:
            cells.append(known[() if type(value) is tuple else value])  # A deep hash can crash.
        except (KeyError, TypeError):
            raise InputError(f"value {len(cells) + 1} is {not_a_cell(value, alphabet)}") from None
    return bytes(cells)
