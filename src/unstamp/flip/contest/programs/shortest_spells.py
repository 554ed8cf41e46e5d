#!/usr/bin/env python3
"""Mysterious Onslaught: the fewest rectangle flips that clear each board.

Look at the points where grid lines cross, and not at the cells. Call a point an *odd corner* if an
odd number of the four cells around it are 1. Cells outside the board count as 0.

    1 1 0        x . x .
    1 1 1        . . x x        This board has the six odd corners marked x.
                 x . . x

1. A flip toggles its own four corners and no other point, and only the clear board has no odd
   corner. So the task is to remove all odd corners with the fewest rectangles.

2. Every grid line has an even number of odd corners. So you can walk from corner to corner, along
   rows and columns in turn, until the walk closes. The rectangle that a corner spans with its two
   neighbours on such a cycle removes a cycle of four, and makes a longer one two corners shorter.

3. No other kind of flip ever does better: unstamp's page "Methods" has the proof. So take any odd
   corner, and try each rectangle on it and on one more odd corner in its row and in its column.

4. A flip removes at most four odd corners, which cuts the search short.

The search is exact on a board of any size. It is quick up to about 9x9.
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
    for board in read_boards(sys.stdin.read()):
        print("myon" * fewest_flips(board))


if __name__ == "__main__":
    main()
