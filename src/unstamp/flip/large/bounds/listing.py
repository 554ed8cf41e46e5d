"""List every cycle through an edge that is no heavier than a limit."""

from __future__ import annotations

import numpy as np

from unstamp.flip.large.bounds.pricing import shortest_paths
from unstamp.flip.large.graph import Cycles, Graph, across
from unstamp.flip.large.jit import Longs, kernel


@kernel
def cycles_through(
    graph: Graph, ordered: Graph, weight: Longs, first: int, limit: int, most: int, steps: int
) -> tuple[Cycles, bool, int]:
    """Return the cycles, whether they are all there, and how many of the steps are left.

    The list is cut short after `most` cycles or `steps` steps. Each cycle starts at the edge
    `first` and goes along its row; they come in lexicographic order. `ordered` is the same
    graph from `lightest_first`. The search turns back where the shortest way home is too heavy.
    """
    vertices, home = len(graph.start) - 1, graph.column[first]
    distance = shortest_paths(ordered, weight, home + 0, limit).distance  # + 0 widens to 64 bits.
    start = np.zeros(most + 1, np.int32)
    edges = np.empty(12 * most + vertices, np.int32)
    path = np.empty(vertices + 1, np.int32)
    place = np.empty(vertices + 1, np.int32)
    on_path = np.zeros(vertices, np.bool_)
    count, depth, vertex, total = 0, 1, graph.row[first], weight[first]
    path[0], place[1], on_path[vertex] = first, graph.start[vertex], True
    while depth and steps > 0 and count < most and start[count] <= 12 * most:
        steps -= 1
        if place[depth] == graph.start[vertex + 1]:
            on_path[vertex] = False
            steps -= depth
            depth -= 1
            total -= weight[path[depth]]
            vertex = across(graph, path[depth], vertex)
            continue
        edge = path[depth] = graph.around[place[depth]]
        place[depth] += 1
        other = across(graph, edge, vertex)
        if edge == first or on_path[other] or total + weight[edge] + distance[other] > limit:
            continue
        if other == home:
            for index in range(depth + 1):
                edges[start[count] + index] = path[index]
            start[count + 1] = start[count] + depth + 1
            count += 1
        else:
            vertex, depth, total = other, depth + 1, total + weight[edge]
            on_path[vertex], place[depth] = True, graph.start[vertex]
    return Cycles(start[: count + 1].copy(), edges[: start[count]].copy()), depth == 0, steps
