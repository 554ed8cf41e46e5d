#!/usr/bin/env python3
"""Accept exactly the inputs that the statement allows. To raise its limit, change this one."""

import sys

MOST_WIDTH = 100


def is_valid(text: str) -> bool:
    """Say whether a text is a width and nine rows, spaced as the statement says."""
    first, _, rows = text.partition("\n")
    if first not in [str(width) for width in range(1, MOST_WIDTH + 1)]:
        return False
    horizontal = " 0" * int(first) + "\n"
    vertical = "0" + horizontal
    return rows.replace("1", "0") == (horizontal + vertical) * 4 + horizontal


def main() -> None:
    """Exit with 42 if the standard input is valid, and with 43 if it is not."""
    sys.exit(42 if is_valid(sys.stdin.buffer.read().decode("latin-1")) else 43)


if __name__ == "__main__":
    main()
