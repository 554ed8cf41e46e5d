#!/usr/bin/env python3
"""Wrong: takes any rectangle on four odd corners, or else one on three.

A rectangle on four odd corners may use corners that two other such rectangles need.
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


def greedy_flips(corners: Corners) -> int:
    """Keep taking the first of the rectangles that remove the most corners."""
    flips = 0
    while corners:
        rectangles = [
            frozenset({(y, x), (y, other_x), (other_y, x), (other_y, other_x)})
            for y, x in sorted(corners)
            for same_y, other_x in sorted(corners)
            if same_y == y and other_x > x
            for other_y, same_x in sorted(corners)
            if same_x == x and other_y > y
        ]
        corners ^= max(rectangles, key=lambda rectangle: len(rectangle & corners))
        flips += 1
    return flips


def main() -> None:
    """Print a spell for each board."""
    for board in read_boards(sys.stdin.read()):
        print("myon" * greedy_flips(odd_corners(board)))


if __name__ == "__main__":
    main()
