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
BLANKS = PADDING + QUOTES
TO_SPACES = bytes.maketrans(PADDING, b" " * len(PADDING))
_LABEL_ENDS = bytes.maketrans(b":=>[]{}()", b" " * 9)
PREVIEW = 4096  # So many bytes of a line are enough to tell its kind.

# The spellings of a cell, in any case. Numbers that equal 0 or 1, such as 1.0, count too.
WORDS = {b"0": "0", b"1": "1", b"?": "?", b"false": "0", b"true": "1"}
MARKS, BACKGROUNDS = "#Xx*Oo@█▓■●⬛", ".·░▒□⬜"  # For 1 and for 0, in art.
_MISSING = (b"nan", b"na", b"n/a", b"null", b"none", b"nil")


def number_in(field: bytes) -> float | None:
    """Return the value of a field that is a number, with a decimal point or comma."""
    try:
        return None if b"_" in field else float(field.replace(b",", b"."))
    except ValueError:
        return None


def _spelled(field: bytes) -> str:
    """Return the cell that a field spells, or '' if it is none."""
    word = field.lower()
    if word in WORDS:
        return WORDS[word]
    number = None if field.isdigit() else number_in(field)
    # The digits must agree with the float: 1e-400 and 1.00000000000000001 are not cells.
    digits = word.partition(b"e")[0].translate(None, b"+-.,0")
    if number == 0 and not digits:
        return "0"
    return "1" if number == 1 and digits == b"1" else ""


SPELLINGS: Memo[bytes, str] = Memo(_spelled, most=256)


def is_cell(field: bytes, marks: str = "") -> bool:
    """Whether a field spells a cell, or in art is drawn in its marks alone."""
    if marks:
        return not field.decode(errors="replace").strip(marks)
    return bool(SPELLINGS[field])


def is_word(field: bytes, marks: str = "") -> bool:
    """Whether a field is a word, and so neither cells, a number, nor a sign of a missing value."""
    if is_cell(field) or number_in(field) is not None or field.lower() in _MISSING:
        return False
    text = field.decode(errors="replace")
    letters = sum(character not in (marks or "01#.?") for character in text)
    if marks and not text.isalpha():  # `Logo` is a word, though `o` is a mark. `#!` is a slip.
        return 2 * letters > len(text) and not is_error(field)
    return letters > 0 and not is_error(field)


def is_error(field: bytes) -> bool:
    """Whether a field is a spreadsheet's error, like `#DIV/0!` or `#NV`, in whatever language."""
    return field.startswith(b"#") and field.decode(errors="replace").isupper()


def delimiter_of(line: bytes) -> bytes:
    """Return what separates a line's fields, or nothing if only spaces do."""
    line = line.strip(BLANKS)
    return next((each for each in (b";", b"\t", b",") if each in line), b"")


def fields_of(line: bytes) -> list[bytes]:
    """Split a line. Padding at the ends goes; inner empty fields stay."""
    line = line.translate(None, QUOTES).strip(PADDING)
    fields = line.split(delimiter_of(line) or None)
    return [field.strip() for field in fields] if b" " in line or b"\t" in line else fields


def tokens_of(line: bytes) -> list[bytes]:
    """Split a line into its fields, and those at their spaces."""
    return b" ".join(fields_of(line)).split()


def free_standing(line: bytes) -> list[bytes]:
    """Split a line at every separator, and where a label ends, as in `Input:1011` or `>>>1011`."""
    return line.translate(TO_SPACES, QUOTES).translate(_LABEL_ENDS).split()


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
