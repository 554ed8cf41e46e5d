"""Find light cycles in a weighted graph: the lightest at each edge, or all under a limit."""

from __future__ import annotations

import heapq

import numpy as np

from unstamp.flip.large.graph import Cycles, Graph, across
from unstamp.flip.large.jit import Ints, Longs, hot, kernel

FAR = 1 << 60


@kernel
def _shortest_paths(
    graph: Graph, weight: Longs, source: int, lowest: int, radius: int
) -> tuple[Longs, Ints]:
    """Dijkstra among vertices from `lowest` up: distances to `radius`, and the edges home."""
    distance = np.full(len(graph.start) - 1, FAR, np.int64)
    home = np.full(len(graph.start) - 1, -1, np.int32)
    distance[source] = 0
    heap = [(0, source)]
    while heap:
        reached, vertex = heapq.heappop(heap)
        if reached == distance[vertex]:
            for edge in graph.around[graph.start[vertex] : graph.start[vertex + 1]]:
                other, further = across(graph, edge, vertex), reached + weight[edge]
                if other >= lowest and further <= radius and further < distance[other]:
                    distance[other], home[other] = further, edge
                    heapq.heappush(heap, (further, other))
    return distance, home


@kernel
def cycles_up_to(
    graph: Graph, weight: Longs, limit: int, most: int, steps: int
) -> tuple[Cycles, bool]:
    """List each cycle of weight at most `limit` once, and say whether the list is complete.

    It is cut short after `most` cycles or `steps` steps. A cycle is found from its lowest
    vertex, by a depth-first search that turns back where even the shortest way home is
    too heavy.
    """
    vertices = len(graph.start) - 1
    start = np.zeros(most + 1, np.int32)
    edges = np.empty(12 * most + vertices, np.int32)
    count = 0
    path = np.empty(vertices + 1, np.int32)
    place = np.empty(vertices + 1, np.int32)
    on_path = np.zeros(vertices, np.bool_)
    for source in range(graph.rows):
        distance, _ = _shortest_paths(graph, weight, source, source, limit // 2)
        steps -= vertices // 8
        vertex, depth, total = source, 0, 0
        place[0] = graph.start[source]
        while depth or place[0] < graph.start[source + 1]:
            steps -= 1
            if steps < 0 or count == most or start[count] > 12 * most:
                return Cycles(start[: count + 1].copy(), edges[: start[count]].copy()), False
            if place[depth] == graph.start[vertex + 1]:
                on_path[vertex] = False
                depth -= 1
                total -= weight[path[depth]]
                vertex = across(graph, path[depth], vertex)
                continue
            edge = path[depth] = graph.around[place[depth]]
            place[depth] += 1
            other = across(graph, edge, vertex)
            if on_path[other] or total + weight[edge] + distance[other] > limit:
                continue
            if other != source:
                vertex, depth, total = other, depth + 1, total + weight[edge]
                on_path[vertex], place[depth] = True, graph.start[vertex]
            elif path[0] < edge:  # Of the two ways round, keep one.
                for index in range(depth + 1):
                    edges[start[count] + index] = path[index]
                start[count + 1] = start[count] + depth + 1
                count += 1
    return Cycles(start[: count + 1].copy(), edges[: start[count]].copy()), True


@kernel
def light_cycles(
    graph: Graph, weight: Longs, limit: int, sources: Longs, each: int
) -> tuple[Cycles, int]:
    """Return up to `each` cycles under `limit` through each of the source vertices.

    The second result is the weight of the lightest cycle through any of them, or `limit`.
    Weights are positive. Such a cycle is an edge and the shortest paths to its two ends.
    """
    start, edges = [np.int32(0)], [np.int32(0)][:0]
    lightest = limit
    for source in sources:
        distance, home = _shortest_paths(graph, weight, source, 0, limit // 2)
        heaviest_first = [(0, np.int64(0))][:0]  # Empty, with a type that Numba can see.
        for row in range(graph.rows):
            if distance[row] == FAR:
                continue
            for edge in graph.around[graph.start[row] : graph.start[row + 1]]:
                column = graph.column[edge]
                total = distance[row] + weight[edge] + distance[column]
                if total >= limit or edge == home[row] or edge == home[column]:
                    continue
                if _branch(graph, home, row, source) != _branch(graph, home, column, source):
                    lightest = min(lightest, total)
                    heapq.heappush(heaviest_first, (-total, np.int64(edge)))
                    if len(heaviest_first) > each:
                        heapq.heappop(heaviest_first)
        for _, closing in heaviest_first:
            outward = _way_home(graph, home, graph.row[closing])
            outward.reverse()
            outward.append(np.int32(closing))
            edges.extend(outward)
            edges.extend(_way_home(graph, home, graph.column[closing]))
            start.append(np.int32(len(edges)))
    return Cycles(np.array(start), np.array(edges)), lightest


@hot
def _branch(graph: Graph, home: Ints, vertex: int, source: int) -> int:
    """Return the edge by which the shortest path to a vertex leaves the source."""
    edge = -1
    while vertex != source:
        edge = home[vertex]
        vertex = across(graph, edge, vertex)
    return edge


@kernel
def _way_home(graph: Graph, home: Ints, vertex: int) -> list[np.int32]:
    way = []
    while home[vertex] >= 0:
        way.append(home[vertex])
        vertex = across(graph, home[vertex], vertex)
    return way
