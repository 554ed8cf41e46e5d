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

from unstamp._util.memo import Memo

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
    column = ((1 << (height * width)) - 1) // row

    def describe(point: int) -> Point:
        up, left = divmod(point - 1, width)

        def flip(opposite: int) -> tuple[int, Rectangle]:
            up2, left2 = divmod(opposite - 1, width)
            top, bottom = sorted((height - 1 - up, height - 1 - up2))
            start, stop = sorted((width - 1 - left, width - 1 - left2))
            bits = ((1 << (up * width)) | (1 << (up2 * width))) * ((1 << left) | (1 << left2))
            return bits, (top, start, bottom, stop)

        return up * width, left, row ^ (1 << left), column ^ (1 << (up * width)), Memo(flip)

    return [describe(max(point, 1)) for point in range(height * width + 1)]


_LATTICES: Memo[tuple[int, int], list[Point]] = Memo(_lattice, most=32)


class Search:
    """Depth-first search on sets of odd corners, each held in one integer."""

    __slots__ = ("budget", "careful", "corners", "dead_ends", "pivots", "points", "width")

    def __init__(self, height: int, width: int, corners: int) -> None:
        """Take the odd corners of a lattice as binary digits in reading order."""
        self.points, self.width, self.corners = _LATTICES[height, width], width, corners
        self.budget: float = _HASTY_BUDGET
        self.dead_ends: dict[int, int] = {}  # corners -> the most waste that was not enough
        self.pivots: dict[int, int] = {}  # corners -> the point on which that was shown
        self.careful = False

    def tightest(self, corners: int) -> int:
        """Return the corner on the fewest 4-cycles: branching there fails soonest."""
        best, fewest, rest = 0, len(self.points), corners
        while rest and fewest:
            point = rest.bit_length()
            rest ^= 1 << (point - 1)
            up, left, rest_of_row, rest_of_column, _ = self.points[point]
            fourths = ((corners >> up) & rest_of_row) * ((corners >> left) & rest_of_column)
            cycles = (fourths & corners).bit_count() if fourths & (fourths - 1) else 0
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
        fourths = ((corners >> up) & rest_of_row) * ((corners >> left) & rest_of_column)
        thrifty = fourths & corners
        while thrifty:
            fourth = thrifty.bit_length()
            bits, rectangle = flip_to[fourth]
            flips = [] if bits == corners else self.clear(corners ^ bits, waste)
            if flips is not None:
                flips.append(rectangle)
                return flips
            thrifty ^= 1 << (fourth - 1)
        wasteful = fourths & ~corners if waste else 0
        while wasteful:
            fourth = wasteful.bit_length()
            bits, rectangle = flip_to[fourth]
            flips = self.clear(corners ^ bits, waste - 1)
            if flips is not None:
                flips.append(rectangle)
                return flips
            wasteful ^= 1 << (fourth - 1)
        self.dead_ends[corners] = waste
        self.pivots[corners] = pivot
        if len(self.dead_ends) > self.budget:
            raise _GaveUpError
        return None

    def fewest(self, budget: float) -> list[Rectangle] | None:
        """Return the fewest flips that clear the corners, or None after `budget` dead ends."""
        corners = self.corners
        if not corners:
            return []
        waste = corners.bit_count() // 2 % 2
        while True:
            try:
                flips = self.clear(corners, waste)
            except _GaveUpError:
                if self.careful:
                    return None
                self.careful, self.budget = True, budget
                continue
            if flips:
                flips.reverse()
                return flips
            waste += 2

    def branches(self, needed: int) -> tuple[tuple[int, int], ...]:
        """Return the proof that the flips which `fewest` found are needed, by the rule "flips"."""
        branches: list[tuple[int, int]] = []
        refuted: dict[int, int] = {}

        def visit(corners: int, flips: int) -> None:
            if corners.bit_count() > 4 * flips or refuted.get(corners, -1) >= flips:
                return
            pivot = self.pivots[corners]
            branches.append(divmod(len(self.points) - 1 - pivot, self.width))
            up, left, rest_of_row, rest_of_column, flip_to = self.points[pivot]
            fourths = ((corners >> up) & rest_of_row) * ((corners >> left) & rest_of_column)
            while fourths:
                fourth = fourths.bit_length()
                visit(corners ^ flip_to[fourth][0], flips - 1)
                fourths ^= 1 << (fourth - 1)
            refuted[corners] = flips

        visit(self.corners, needed - 1)
        return tuple(branches)


class SparseSearch(Search):
    """The same search for a list of (y, x), on a lattice of only the lines in use."""

    __slots__ = ("xs", "ys")

    def __init__(self, corners: list[tuple[int, int]]) -> None:
        """Find the lines in use."""
        self.ys, self.xs = sorted({y for y, _ in corners}), sorted({x for _, x in corners})
        height, width = len(self.ys), len(self.xs)
        places = (self.ys.index(y) * width + self.xs.index(x) for y, x in corners)
        bits = sum(1 << (height * width - 1 - place) for place in places)
        super().__init__(max(height, 1), max(width, 1), bits)

    def fewest(self, budget: float) -> list[Rectangle] | None:
        """Return the fewest flips, or None after `budget` dead ends."""
        flips, ys, xs = super().fewest(budget), self.ys, self.xs
        if flips is None:
            return None
        return [(ys[top], xs[left], ys[bottom], xs[right]) for top, left, bottom, right in flips]

    def branches(self, needed: int) -> tuple[tuple[int, int], ...]:
        """Return the proof that the flips which `fewest` found are needed."""
        return tuple((self.ys[y], self.xs[x]) for y, x in super().branches(needed))
