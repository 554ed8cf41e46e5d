#!/usr/bin/env python3
"""Wrong: keeps answers between datasets, under a key that forgets the board's size.

The 2x2 board 01/11 needs two flips. The 3x3 board 000/000/111 has the same key, and needs one.
"""

import sys
from collections.abc import Iterator

Board = list[list[int]]
Corners = frozenset[tuple[int, int]]


def read_boards(text: str) -> Iterator[Board]:
    """Yield the boards before the closing 0, or the end of the input."""
    values = map(int, text.split())
    while side := next(values, 0):
        yield [[next(values) for _ in range(side)] for _ in range(side)]


def odd_corners(board: Board) -> Corners:
    """Return the (y, x) of each point that has an odd number of ones around it."""
    corners: set[tuple[int, int]] = set()
    for y, row in enumerate(board):
        for x, cell in enumerate(row):
            if cell:
                corners ^= {(y, x), (y, x + 1), (y + 1, x), (y + 1, x + 1)}
    return frozenset(corners)


def can_clear(corners: Corners, flips: int, too_few: dict[Corners, int]) -> bool:
    """Say whether so many flips can remove all the corners. `too_few` remembers failures."""
    if not corners:
        return True
    if len(corners) > 4 * flips or too_few.get(corners, 0) >= flips:
        return False
    y, x = min(corners)
    other_ys = [other_y for other_y, same_x in corners if same_x == x and other_y != y]
    other_xs = [other_x for same_y, other_x in corners if same_y == y and other_x != x]
    for other_y in other_ys:
        for other_x in other_xs:
            rectangle = {(y, x), (y, other_x), (other_y, x), (other_y, other_x)}
            if can_clear(corners ^ rectangle, flips - 1, too_few):
                return True
    too_few[corners] = flips
    return False


def fewest_flips(board: Board) -> int:
    """Allow one more flip at a time, until the board can be cleared."""
    corners = odd_corners(board)
    too_few: dict[Corners, int] = {}
    flips = 0
    while not can_clear(corners, flips, too_few):
        flips += 1
    return flips


def main() -> None:
    """Print a spell for each board."""
    answers: dict[int, int] = {}
    for board in read_boards(sys.stdin.read()):
        key = int("".join(str(cell) for row in board for cell in row), 2)
        if key not in answers:
            answers[key] = fewest_flips(board)
        print("myon" * answers[key])


if __name__ == "__main__":
    main()
