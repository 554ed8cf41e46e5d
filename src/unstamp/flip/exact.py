"""The exact search for the fewest flips, for boards with few odd corners.

An odd corner is a lattice point with an odd number of ones around it. A flip toggles its
own four corners, and a board is clear when no corner is odd. Seen as edges between
horizontal and vertical lines, the odd corners split into cycles, and a cycle of 2k corners
takes k - 1 flips. Those can start at any corner of the cycle, with the rectangle that it
spans with its two neighbours. So for any odd corner, some best answer has a flip on it and
on one more odd corner in each of its two lines, and the search tries only such flips.

A flip *wastes* a corner if its fourth was even, and so removes two corners, not four. With
K odd corners and w wasteful flips there are (K + 2w) / 4 flips, so the search allows as
little waste as it can.
"""

from __future__ import annotations

from unstamp.memo import Memo

TYPE_CHECKING = False
if TYPE_CHECKING:
    from unstamp.flip.solution import Rectangle

MOST_CORNERS = 100
"""Beyond this the search is not tried: other routes are quicker."""

Point = tuple[int, int, int, int, int, int, int, int]
"""A lattice point: y, x, the shifts and bits of its row and column, and the rest of each."""


class _GaveUpError(Exception):
    """The search met more dead ends than its budget."""


def _lattice(shape: tuple[int, int]) -> list[Point]:
    """Describe each point of a lattice, indexed by the bit length of its bit."""
    height, width = shape
    row = (1 << width) - 1
    column = ((1 << height * width) - 1) // row
    points = [(0, 0, 0, 0, 0, 0, 0, 0)]
    for y in reversed(range(height)):
        for x in reversed(range(width)):
            up, left = (height - 1 - y) * width, width - 1 - x
            points.append((y, x, up, left, 1 << up, 1 << left, row ^ 1 << left, column ^ 1 << up))
    return points


_LATTICES: Memo[tuple[int, int], list[Point]] = Memo(_lattice, most=64)


class _Search:
    """Depth-first search on sets of odd corners, each held in one integer."""

    __slots__ = ("budget", "dead_ends", "points", "trouble")

    def __init__(self, points: list[Point], budget: float) -> None:
        self.points, self.budget = points, budget
        self.dead_ends: dict[int, int] = {}  # corners -> the most waste that was not enough
        self.trouble = 0  # The last corner found on no 4-cycle: branching on it fails soonest.

    def clear(self, corners: int, waste: int) -> list[Rectangle] | None:
        """Return flips that clear the corners with at most so much waste, if there are any."""
        points, dead_ends = self.points, self.dead_ends
        pivot = points[(corners & self.trouble or corners).bit_length()]
        y, x, up, left, row, column, rest_of_row, rest_of_column = pivot
        # Times a column, a row is copied to each line of that column: all the fourth corners.
        fourths = (corners >> up & rest_of_row) * (corners >> left & rest_of_column)
        choices, spare = fourths & corners, waste
        while True:
            while choices:
                fourth = choices.bit_length()
                y2, x2, _, _, row2, column2, _, _ = points[fourth]
                rest = corners ^ (row | row2) * (column | column2)
                if not rest or dead_ends.get(rest, -1) < spare:
                    flips = self.clear(rest, spare) if rest else []
                    if flips is not None:
                        if y > y2:
                            y, y2 = y2, y
                        flips.append((y, x, y2, x2) if x < x2 else (y, x2, y2, x))
                        return flips
                choices ^= 1 << fourth - 1
            if spare == 0 or spare < waste:
                break
            choices, spare = fourths & ~corners, waste - 1
        if not fourths & corners:
            self.trouble = row * column
        dead_ends[corners] = waste
        if len(dead_ends) > self.budget:
            raise _GaveUpError
        return None


def clear_lattice(corners: int, height: int, width: int, budget: float) -> list[Rectangle] | None:
    """Return the fewest flips for odd corners given as bits, or None after `budget` dead ends."""
    if not corners:
        return []
    search = _Search(_LATTICES[height, width], budget)
    waste = bin(corners).count("1") // 2 % 2
    try:
        while (flips := search.clear(corners, waste)) is None:
            waste += 2
    except _GaveUpError:
        return None
    flips.reverse()
    return flips


def clear_corners(corners: list[tuple[int, int]], budget: float = 10_000) -> list[Rectangle] | None:
    """Do the same for a list of (y, x), on a lattice of only the lines in use."""
    ys, xs = sorted({y for y, _ in corners}), sorted({x for _, x in corners})
    last = len(ys) * len(xs) - 1
    bits = sum(1 << last - ys.index(y) * len(xs) - xs.index(x) for y, x in corners)
    flips = clear_lattice(bits, len(ys), len(xs), budget)
    return flips and [
        (ys[top], xs[left], ys[bottom], xs[right]) for top, left, bottom, right in flips
    ]
