"""The verifier of lower bounds, in exact integers and the standard library alone.

Give each odd corner a positive weight. In a connected piece of the corner graph with K
corners of total weight W, whose lightest cycle weighs D, at most W // D cycles are
disjoint, so the piece needs at least K / 2 - W // D flips.
"""

from __future__ import annotations

import heapq
from collections import defaultdict
from collections.abc import Iterator, Sequence

from unstamp.errors import VerificationError
from unstamp.flip.board import Board
from unstamp.flip.corners import odd_corners

Graph = dict[int, dict[int, int]]
"""line -> crossing line -> the weight of the odd corner where they meet."""


def proven_bound(board: Board, weights: Sequence[int]) -> int:
    """Return the number of flips that weights on the odd corners prove necessary."""
    graph: Graph = defaultdict(dict)
    corners = 0
    for corners, (y, x) in enumerate(odd_corners(board), 1):
        if corners <= len(weights):
            graph[y][~x] = graph[~x][y] = weights[corners - 1]
    if corners != len(weights):
        raise VerificationError(f"there are {len(weights)} weights for {corners} odd corners")
    if not all(type(weight) is int and weight > 0 for weight in weights):
        raise VerificationError("a weight is not a positive integer")
    cycles = 0
    for piece in _pieces(graph):
        total = sum(sum(edges.values()) for edges in piece.values()) // 2
        cycles += total // _lightest_cycle(piece, total)
    return corners // 2 - cycles


def _pieces(graph: Graph) -> Iterator[Graph]:
    while graph:
        piece = dict([graph.popitem()])
        queue = list(piece)
        for line in queue:
            for other in piece[line]:
                if other in graph:
                    piece[other] = graph.pop(other)
                    queue.append(other)
        yield piece


def _lightest_cycle(graph: Graph, lightest: int) -> int:
    """Return the weight of the lightest cycle, given an upper limit. Uses the graph up."""
    floor = 4 * min(min(edges.values()) for edges in graph.values())
    for source in sorted(graph, key=lambda line: -len(graph[line])):
        if lightest == floor:
            break
        if source in graph:
            lightest = _lightest_near(graph, source, lightest, floor)
            _remove(graph, source)
    return lightest


def _lightest_near(graph: Graph, source: int, lightest: int, floor: int) -> int:
    """Lower the limit to the weight of some cycle, at most that of any through the source.

    An edge outside the shortest-path tree closes a cycle no heavier than itself and the
    paths to its ends, and every cycle through the source has such an edge.
    """
    distance = {source: 0}
    heap = [(0, source, source)]
    while heap and 2 * heap[0][0] < lightest and lightest > floor:
        reached, line, parent = heapq.heappop(heap)
        if reached > distance[line]:
            continue
        for other, weight in graph[line].items():
            further = reached + weight
            if other in distance and other != parent:
                lightest = min(lightest, further + distance[other])
            if other not in distance or further < distance[other]:
                distance[other] = further
                heapq.heappush(heap, (further, other, line))
    return lightest


def _remove(graph: Graph, line: int) -> None:
    """Remove a line, and then every line that is left on no cycle for want of two edges."""
    doomed = [line]
    for gone in doomed:
        for other in graph.pop(gone, ()):
            del graph[other][gone]
            if len(graph[other]) == 1:
                doomed.append(other)
