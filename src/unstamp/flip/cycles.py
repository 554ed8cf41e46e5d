"""Turn any list of flips into a split of the odd corners that is at least as good."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence

from unstamp.flip.solution import Corner, Rectangle


def cycles_of(flips: Sequence[Rectangle]) -> Iterator[list[Corner]]:
    """Yield cycles of odd corners, each in the order of a walk round it."""
    for _, corners in groups_of(flips):
        yield from split(corners)


def groups_of(flips: Sequence[Rectangle]) -> Iterator[tuple[list[Rectangle], list[Corner]]]:
    """Pair off the flips that share a corner. Yield each group of them, and its corners left.

    A group of g flips has at least g - 1 pairs, and so at most 2g + 2 corners left. Even as a
    single cycle, those cost no more than g flips. In a shortest answer they are a single cycle.
    """
    parent: list[int] = []
    unpaired: dict[Corner, int] = {}

    def root(flip: int) -> int:
        while parent[flip] != flip:
            parent[flip] = parent[parent[flip]]
            flip = parent[flip]
        return flip

    for flip, (top, left, bottom, right) in enumerate(flips):
        parent.append(flip)
        for corner in ((top, left), (top, right), (bottom, left), (bottom, right)):
            if corner in unpaired:
                parent[root(unpaired.pop(corner))] = flip
            else:
                unpaired[corner] = flip
    groups: defaultdict[int, tuple[list[Rectangle], list[Corner]]] = defaultdict(lambda: ([], []))
    for flip, rectangle in enumerate(flips):
        groups[root(flip)][0].append(rectangle)
    for corner, flip in unpaired.items():
        groups[root(flip)][1].append(corner)
    yield from groups.values()


def split(corners: list[Corner]) -> Iterator[list[Corner]]:
    """Walk from line to line, and cut a cycle off whenever the walk meets itself."""
    crossing: defaultdict[int, dict[int, Corner]] = defaultdict(dict)
    for y, x in corners:
        crossing[y][~x] = crossing[~x][y] = y, x
    for line in list(crossing):
        walk: list[Corner] = []
        arrival = {line: 0}  # line -> the length of the walk when it got there
        while crossing[line]:
            other, corner = crossing[line].popitem()
            del crossing[other][line]
            walk.append(corner)
            line = other
            if line in arrival:
                yield walk[arrival[line] :]
                del walk[arrival[line] :]
                while len(arrival) > len(walk) + 1:
                    arrival.popitem()
            else:
                arrival[line] = len(walk)
