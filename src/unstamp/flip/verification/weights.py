"""The lightest cycle of the corner graph, on which every bound by weights rests.

Give each odd corner a positive weight. If the K corners of a connected piece weigh W in all,
and no cycle weighs less than D, then a split has at most W // D cycles, and so the piece needs
at least K / 2 - W // D flips.
"""

from __future__ import annotations

import heapq
from collections import defaultdict
from collections.abc import Callable, Iterator

Corner = tuple[int, int]
"""(y, x). As vertices of the graph, its horizontal line is y and its vertical line is ~x."""

Weights = dict[Corner, int]
"""The odd corners of a board or a piece, in reading order, with their weights."""

Graph = dict[int, dict[int, int]]
"""line -> crossing line -> the weight of the odd corner where they meet."""

Tick = Callable[[], object]
"""Called often during a long check. It may raise, to call the check off."""


def graph_of(weights: Weights) -> Graph:
    """Return the corner graph. Each line's corners keep their order."""
    graph: Graph = defaultdict(dict)
    for (y, x), weight in weights.items():
        graph[y][~x] = graph[~x][y] = weight
    return dict(graph)


def pieces(weights: Weights) -> Iterator[Weights]:
    """Yield the connected pieces."""
    graph = graph_of(weights)
    while graph:
        piece = dict([graph.popitem()])
        queue = list(piece)
        for line in queue:
            for other in piece[line]:
                if other in graph:
                    piece[other] = graph.pop(other)
                    queue.append(other)
        rows = sorted(line for line in piece if line >= 0)
        yield {(y, ~line): weight for y in rows for line, weight in piece[y].items()}


def lightest_cycle(piece: Weights, limit: int, tick: Tick) -> int:
    """Return the weight of the lightest cycle, or `limit` if none is lighter than that."""
    are_equal = len(set(piece.values())) == 1
    graph = graph_of(piece if are_equal else dict(sorted(piece.items(), key=lambda pair: pair[1])))
    least = {line: min(edges.values()) for line, edges in graph.items()}
    # Cycles have even lengths, so under equal weights they differ by two edges or more.
    lightest, step = limit, 1
    if are_equal and limit % (2 * min(least.values())) == 0:
        step = 2 * min(least.values())
    for source in sorted(graph, key=lambda line: (least[line], -len(graph[line]))):
        # The lines with lighter corners are gone, and a cycle has at least four corners.
        if 4 * least[source] >= lightest:
            break
        if source in graph:
            tick()
            lightest = _lightest_near(graph, least, source, lightest, step)
            _remove(graph, source)
    return lightest


def _lightest_near(graph: Graph, least: dict[int, int], source: int, limit: int, step: int) -> int:
    """Lower the limit to the weight of some cycle, at most that of any through the source.

    An edge outside the shortest-path tree closes a cycle no heavier than itself and the paths
    to its ends, and every cycle through the source has such an edge. It is enough to see that
    edge from its nearer end, where it weighs less than the limit less twice the distance.
    """
    distance = {source: 0}
    heap = [(0, source, source)]
    while heap:
        reached, line, parent = heapq.heappop(heap)
        if reached > distance[line]:
            continue
        for other, weight in graph[line].items():
            if 2 * reached + weight > limit - step:
                break  # A line's edges come lightest first.
            further = reached + weight
            if other in distance and other != parent:
                limit = min(limit, further + distance[other])
            if other not in distance or further < distance[other]:
                distance[other] = further
                if 2 * further + least[other] <= limit - step:
                    heapq.heappush(heap, (further, other, line))
    return limit


def _remove(graph: Graph, line: int) -> None:
    """Remove a line, and then every line that is left on no cycle for want of two edges."""
    doomed = [line]
    for gone in doomed:
        for other in graph.pop(gone, ()):
            del graph[other][gone]
            if len(graph[other]) == 1:
                doomed.append(other)
