"""Print the addition of two numbers."""

from __future__ import annotations

from unstamp.addition.digits import add
from unstamp.addition.formats.fonts import as_font
from unstamp.addition.picture import check_width
from unstamp.addition.verification.overprint import overprint
from unstamp.errors import InputError, quoted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from unstamp.addition.formats.fonts import FontLike
    from unstamp.addition.picture import Picture


def render(first: int | str, second: int | str, *, font: FontLike = "jury") -> Picture:
    """Print the addition of two numbers, padded with zeros to the length of the longest line.

    >>> print(render(7, 4))
    2
     1 1
    1 1 1
     1 0
    1 1 1
     1 1
    1 1 1
     1 0
    0 1 1
     0 0
    """
    first, second = _digits(first), _digits(second)
    width = max(len(first), len(second))
    total = add(first.zfill(width), second.zfill(width))
    check_width(len(total))
    return overprint([line.zfill(len(total)) for line in (first, second, total)], as_font(font))


def _digits(number: object) -> str:
    if hasattr(number, "__index__") and not isinstance(number, bool):
        from decimal import Decimal  # Unlike str, it takes integers of any length.

        number = str(Decimal(number.__index__()))
    if isinstance(number, str) and number.isascii() and number.isdigit():
        return number
    raise InputError(f"a summand is made of the digits 0 to 9, unlike {quoted(number)}")
