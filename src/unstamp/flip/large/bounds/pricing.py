"""Find the lightest cycle of a weighted graph, and light cycles through each line."""

from __future__ import annotations

import heapq
from typing import NamedTuple

import numpy as np

from unstamp.flip.large.graph import Graph, Lists, across
from unstamp.flip.large.jit import Ints, Longs, allocating_helper, helper, kernel

FAR = 1 << 60


class Tree(NamedTuple):
    """Shortest paths from one source."""

    distance: Longs  # vertex -> its distance, or FAR
    home: Ints  # vertex -> the first edge of its way to the source
    branch: Ints  # vertex -> the last edge of that way
    depth: Ints  # vertex -> how many edges that way has


def lightest_first(graph: Graph, weight: Longs) -> Graph:
    """Return the graph with the edges at each vertex in the order of their weights."""
    vertex = np.repeat(np.arange(graph.vertices), np.diff(graph.start))
    order = np.argsort(vertex * (int(weight.max()) + 1) + weight[graph.around], kind="stable")
    return graph._replace(around=graph.around[order])


@allocating_helper
def shortest_paths(graph: Graph, weight: Longs, source: int, limit: int) -> Tree:
    """Run Dijkstra's algorithm out to half of a limit, in a graph from `lightest_first`.

    Every vertex of a cycle through the source that weighs at most the limit is that near.
    """
    vertices = len(graph.start) - 1
    tree = Tree(
        np.full(vertices, FAR, np.int64),
        np.full(vertices, -1, np.int32),
        np.full(vertices, -1, np.int32),
        np.zeros(vertices, np.int32),
    )
    tree.distance[source] = 0
    heap = [(0, source)]
    while heap:
        reached, vertex = heapq.heappop(heap)
        if reached > tree.distance[vertex]:
            continue
        for place in range(graph.start[vertex], graph.start[vertex + 1]):
            edge = graph.around[place]
            other, further = across(graph, edge, vertex), reached + weight[edge]
            if 2 * further > limit:
                break
            if further < tree.distance[other]:
                tree.distance[other], tree.home[other] = further, edge
                tree.branch[other] = edge if vertex == source else tree.branch[vertex]
                tree.depth[other] = tree.depth[vertex] + 1
                if 2 * (further + weight[graph.around[graph.start[other]]]) <= limit:
                    heapq.heappush(heap, (further, other))
    return tree


@kernel
def light_cycles(
    graph: Graph, weight: Longs, limit: int, sources: Longs, each: int
) -> tuple[Lists, int]:
    """Return up to `each` cycles longer than 4 and no heavier than `limit` through each source.

    The second result is the weight of the lightest cycle through any source, if that is
    within the limit, and else FAR. The graph is from `lightest_first`. Such a cycle is an edge
    with the shortest paths to its ends, and the edge is seen from its nearer end.
    """
    start = np.zeros(len(sources) * each + 1, np.int32)
    edges = np.empty(len(graph.start), np.int32)
    totals, closings = np.empty(each, np.int64), np.empty(each, np.int32)
    count, lightest = 0, FAR
    for source in sources:
        tree = shortest_paths(graph, weight, source, limit)
        totals[:] = limit + 1
        lightest = min(lightest, _best_closings(graph, weight, tree, limit, totals, closings))
        for choice in range(each):
            if totals[choice] > limit:
                continue
            if len(edges) < start[count] + len(graph.start):
                edges = np.concatenate((edges, edges))
            length = _trace(graph, tree, closings[choice], edges[start[count] :])
            start[count + 1] = start[count] + length
            count += 1
    return Lists(start[: count + 1], edges[: start[count]]), lightest


@helper
def _best_closings(
    graph: Graph, weight: Longs, tree: Tree, limit: int, totals: Longs, closings: Ints
) -> int:
    """Keep the edges that close the lightest long cycles; return the lightest of any length."""
    lightest, worst = FAR, 0
    for near in range(len(tree.distance)):
        for place in range(graph.start[near], graph.start[near + 1]):
            edge = graph.around[place]
            if 2 * tree.distance[near] + weight[edge] > limit:
                break
            far = across(graph, edge, near)
            total = tree.distance[near] + weight[edge] + tree.distance[far]
            if total > limit or tree.distance[far] < tree.distance[near]:
                continue
            if edge == tree.home[far] or tree.branch[near] == tree.branch[far]:
                continue
            lightest = min(lightest, total)
            if total < totals[worst] and tree.depth[near] + tree.depth[far] > 3:
                totals[worst], closings[worst] = total, edge
                for choice in range(len(totals)):
                    if totals[choice] > totals[worst]:
                        worst = choice
    return lightest


@helper
def _trace(graph: Graph, tree: Tree, closing: int, cycle: Ints) -> int:
    """Write the cycle that an edge closes in the tree, and return its length."""
    row, column = graph.row[closing], graph.column[closing]
    middle = tree.depth[row]
    length: int = middle + 1 + tree.depth[column]
    cycle[middle] = closing
    for place in range(middle - 1, -1, -1):
        cycle[place] = tree.home[row]
        row = across(graph, tree.home[row], row)
    for place in range(middle + 1, length):
        cycle[place] = tree.home[column]
        column = across(graph, tree.home[column], column)
    return length
