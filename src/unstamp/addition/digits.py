"""Arithmetic on lines of digits, which may be too long for `int` and `str`."""

from __future__ import annotations


def add(first: str, second: str) -> str:
    """Return the sum of two lines of equal length, one digit longer if it must be.

    With one digit to a byte and 246 added to each, a byte carries exactly when its digits
    pass 9, so one addition of integers does it, in linear time.
    """
    width = len(first)
    bias = int.from_bytes(bytes([256 - 10 - 2 * ord("0")]) * width, "big")
    total = int.from_bytes(first.encode(), "big") + int.from_bytes(second.encode(), "big") + bias
    digits = bytes.maketrans(bytes([*range(10), *range(246, 256)]), b"0123456789" * 2)
    text = total.to_bytes(width + 1, "big").translate(digits).decode()
    return text[1:] if text[0] == "0" else text
