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

_HASTY_BUDGET = 60  # Dead ends before the search starts again, and chooses its corners with care.

Point = tuple[int, int, int, int, "Memo[int, tuple[int, Rectangle]]"]
"""A lattice point: the shifts to its row and its column, the masks for the rest of each, and
its flips by their opposite point. Points are bits, and are named by their bit length."""


class _GaveUpError(Exception):
    """The search met more dead ends than its budget."""


def _lattice(shape: tuple[int, int]) -> list[Point]:
    """Describe each point of a lattice whose top left point is the highest bit."""
    height, width = shape
    row = (1 << width) - 1
    column = ((1 << height * width) - 1) // row

    def describe(point: int) -> Point:
        up, left = divmod(point - 1, width)

        def flip(opposite: int) -> tuple[int, Rectangle]:
            up2, left2 = divmod(opposite - 1, width)
            top, bottom = sorted((height - 1 - up, height - 1 - up2))
            start, stop = sorted((width - 1 - left, width - 1 - left2))
            bits = (1 << up * width | 1 << up2 * width) * (1 << left | 1 << left2)
            return bits, (top, start, bottom, stop)

        return up * width, left, row ^ 1 << left, column ^ 1 << up * width, Memo(flip)

    return [describe(max(point, 1)) for point in range(height * width + 1)]


_LATTICES: Memo[tuple[int, int], list[Point]] = Memo(_lattice, most=32)


class _Search:
    """Depth-first search on sets of odd corners, each held in one integer."""

    __slots__ = ("budget", "careful", "dead_ends", "points")

    def __init__(self, points: list[Point], budget: float) -> None:
        self.points = points
        self.budget = budget
        self.dead_ends: dict[int, int] = {}  # corners -> the most waste that was not enough
        self.careful = False

    def tightest(self, corners: int) -> int:
        """Return the corner on the fewest 4-cycles: branching there fails soonest."""
        best, fewest, rest = 0, len(self.points), corners
        while rest and fewest:
            point = rest.bit_length()
            rest ^= 1 << point - 1
            up, left, rest_of_row, rest_of_column, _ = self.points[point]
            fourths = (corners >> up & rest_of_row) * (corners >> left & rest_of_column)
            cycles = bin(fourths & corners).count("1") if fourths & fourths - 1 else 0
            if cycles < fewest:
                best, fewest = point, cycles
        return best

    def clear(self, corners: int, waste: int) -> list[Rectangle] | None:
        """Return flips that clear the corners with at most so much waste, if there are any."""
        if corners in self.dead_ends and self.dead_ends[corners] >= waste:
            return None
        pivot = self.tightest(corners) if self.careful else corners.bit_length()
        up, left, rest_of_row, rest_of_column, flip_to = self.points[pivot]
        # Times a column, a row is copied to each line of that column: all the fourth corners.
        fourths = (corners >> up & rest_of_row) * (corners >> left & rest_of_column)
        choices = odd = fourths & corners
        spare = waste
        while True:
            while choices:
                fourth = choices.bit_length()
                bits, rectangle = flip_to[fourth]
                if bits == corners:
                    return [rectangle]
                flips = self.clear(corners ^ bits, spare)
                if flips:
                    flips.append(rectangle)
                    return flips
                choices ^= 1 << fourth - 1
            if spare == 0 or spare < waste:
                break
            choices, spare = fourths ^ odd, waste - 1
        self.dead_ends[corners] = waste
        if len(self.dead_ends) > self.budget:
            raise _GaveUpError
        return None


def clear_lattice(corners: int, height: int, width: int, budget: float) -> list[Rectangle] | None:
    """Return the fewest flips for odd corners given as bits, or None after `budget` dead ends."""
    if not corners:
        return []
    search = _Search(_LATTICES[height, width], _HASTY_BUDGET)
    waste = bin(corners).count("1") // 2 % 2
    while True:
        try:
            flips = search.clear(corners, waste)
        except _GaveUpError:
            if search.careful:
                return None
            search.careful, search.budget = True, budget
            continue
        if flips:
            flips.reverse()
            return flips
        waste += 2


def clear_corners(corners: list[tuple[int, int]], budget: float = 2000) -> list[Rectangle] | None:
    """Do the same for a list of (y, x), on a lattice of only the lines in use."""
    ys, xs = sorted({y for y, _ in corners}), sorted({x for _, x in corners})
    last = len(ys) * len(xs) - 1
    bits = sum(1 << last - ys.index(y) * len(xs) - xs.index(x) for y, x in corners)
    flips = clear_lattice(bits, len(ys), len(xs), budget)
    return flips and [
        (ys[top], xs[left], ys[bottom], xs[right]) for top, left, bottom, right in flips
    ]
