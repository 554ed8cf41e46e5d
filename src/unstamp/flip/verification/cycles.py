"""The light cycles of the corner graph, on which every bound by weights rests.

Each odd corner has a positive weight, and so may some *odd sets* of corners. Any corners weigh
their own weights, and a set's weight once for each pair of them that lies in that set. The parts
of a split then weigh no more than the whole. So if the K corners of a piece weigh W, and no cycle
weighs less than D, a split has at most W // D cycles, and the piece needs K / 2 - W // D flips.
"""

from __future__ import annotations

import heapq
from collections import defaultdict
from collections.abc import Iterator, Sequence

from unstamp.flip.solution import Corner, OddSet
from unstamp.flip.verification.budget import Budget

OddCorners = dict[Corner, int]
"""The odd corners of a board or a piece, in reading order, with their weights."""

Cycle = tuple[int, tuple[Corner, ...], tuple[int, ...]]
"""A cycle's weight, its corners, and the sets in which it has an odd number of them."""


class Graph:
    """The corner graph. The corner (y, x) joins the line y with the line ~x."""

    def __init__(self, piece: OddCorners, sets: Sequence[OddSet] = ()) -> None:
        """Keep each line's corners in the order of their weights."""
        self.lines: defaultdict[int, dict[int, int]] = defaultdict(dict)
        """line -> crossing line -> the weight of the corner where they meet"""
        for y, x in sorted(piece, key=piece.__getitem__):
            self.lines[y][~x] = self.lines[~x][y] = piece[y, x]
        self.set_weights = [weight for weight, _ in sets]
        self.sets_at: dict[Corner, list[int]] = {}
        for number, (_, corners) in enumerate(sets):
            for corner in corners:
                self.sets_at.setdefault(corner, []).append(number)

    def remove(self, line: int) -> None:
        """Remove a line, and then every line that is left on no cycle for want of two corners."""
        doomed = [line]
        for gone in doomed:
            for other in self.lines.pop(gone, ()):
                del self.lines[other][gone]
                if len(self.lines[other]) == 1:
                    doomed.append(other)


def lightest_cycle(piece: OddCorners, sets: Sequence[OddSet], limit: int, budget: Budget) -> int:
    """Return the weight of the lightest cycle, or `limit` if none is lighter than that.

    Search through one line, remove it, and go on. The busiest go first, which spares each later
    search their corners.
    """
    graph, lightest = Graph(piece, sets), limit
    # Cycles have even lengths, so if all corners weigh the same, cycles differ by two of them.
    least, *others = set(piece.values())
    grain = 1 if others or sets else 2 * least
    for home in sorted(graph.lines, key=lambda line: -len(graph.lines[line])):
        # A lighter cycle has four corners or more, so one of them weighs under a quarter.
        corners = graph.lines.get(home)
        if not corners or 4 * next(iter(corners.values())) >= lightest:
            continue
        lighter = (lightest - 1) // grain * grain
        distance, closed = shortest_paths(graph, home, lighter, budget)
        if closed <= lighter and not sets:
            lightest = closed
        elif closed <= lighter:  # That was without the sets, which can only add weight.
            for first in list(corners):
                for weight, _, _ in cycles_from(graph, home, first, distance, lighter, budget):
                    lightest = min(lightest, weight)
                del graph.lines[home][first], graph.lines[first][home]
        graph.remove(home)
    return lightest


def shortest_paths(
    graph: Graph, home: int, limit: int, budget: Budget
) -> tuple[dict[int, int], int]:
    """Run Dijkstra's algorithm by the corners' own weights, far enough for cycles within a limit.

    Return the distance of each line within half the limit, and the weight of the lightest closed
    walk, if that is within the limit. Such a walk is a corner outside the tree with the paths to
    its two lines, and it holds a cycle. Each cycle through `home` has such a corner, and it is
    enough to see that corner from its nearer line.
    """
    distance, closed = {home: 0}, limit + 1
    heap = [(0, home, home)]
    while heap:
        reached, line, parent = heapq.heappop(heap)
        if reached > distance[line]:
            continue
        steps = 1
        for other, weight in graph.lines[line].items():
            if 2 * reached + weight > limit:
                break
            steps += 1
            further = reached + weight
            if other in distance and other != parent:
                closed = min(closed, further + distance[other])
            if other not in distance or further < distance[other]:
                distance[other] = further
                if 2 * further < limit:
                    heapq.heappush(heap, (further, other, line))
        budget.spend(steps)
    return distance, closed


def cycles_from(
    graph: Graph, home: int, first: int, distance: dict[int, int], limit: int, budget: Budget
) -> Iterator[Cycle]:
    """Yield each cycle within a limit that goes from the line `home` to the line `first`.

    The search is depth first, and turns back where even the shortest way home is too heavy.
    """
    visited = {home}
    path: list[Corner] = []
    odd: set[int] = set()  # The sets in which the path has an odd number of corners.
    # For each line of the path: the line, the weight so far, and the corners not yet tried.
    stack = [(home, 0, iter([(first, graph.lines[home][first])]))]
    while stack:
        line, total, untried = stack[-1]
        for other, weight in untried:
            if other not in distance or total + weight + distance[other] > limit:
                continue
            if other in visited and not (other == home and len(path) > 1):
                continue
            corner = (line, ~other) if line >= 0 else (other, ~line)
            sets = graph.sets_at.get(corner, ())
            further = total + weight
            if sets:
                budget.spend(len(sets))
                further += sum(graph.set_weights[each] for each in sets if each in odd)
                if further + distance[other] > limit:
                    continue
            if other == home:
                budget.spend(len(path) + len(odd))
                yield further, (*path, corner), tuple(odd.symmetric_difference(sets))
                continue
            budget.spend(len(graph.lines[other]))
            visited.add(other)
            path.append(corner)
            odd.symmetric_difference_update(sets)
            stack.append((other, further, iter(graph.lines[other].items())))
            break
        else:
            stack.pop()
            if path:
                visited.remove(line)
                odd.symmetric_difference_update(graph.sets_at.get(path.pop(), ()))
