"""Complete a packing: split its free edges into cycles, the shortest first."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from unstamp.flip.large.graph import Cycles, Graph, across
from unstamp.flip.large.jit import Ints, hot, kernel
from unstamp.flip.large.packing import Packing


class _Scratch(NamedTuple):
    used: Ints  # edge -> 1 once it is in a cycle
    left: Ints  # vertex -> how many of its free edges are unused
    depth: Ints  # vertex -> its depth in the current search, or -1
    home: Ints  # vertex -> the edge by which the search reached it
    queue: Ints


@kernel
def complete(graph: Graph, packing: Packing) -> Cycles:
    """Return a split of all edges that includes the packed cycles. The packing is unchanged."""
    size, vertices = len(graph.row), len(packing.degree)
    start, edges = np.zeros(size // 4 + 1, np.int32), np.empty(size, np.int32)
    count = _copy_packed(packing, start, edges)
    scratch = _Scratch(
        np.zeros(size, np.int32),
        packing.degree.copy(),
        np.full(vertices, -1, np.int32),
        np.empty(vertices, np.int32),
        np.empty(vertices, np.int32),
    )
    # Only at a crossing is there a choice. Once none is left, the rest are lone cycles.
    radius, least = 2, 4
    while start[count] < size:
        crossings = 0
        for vertex in range(vertices):
            while scratch.left[vertex] >= least:
                length = _cut_cycle(graph, packing, scratch, vertex, radius, edges[start[count] :])
                if length == 0:
                    crossings += 1
                    break
                start[count + 1] = start[count] + length
                count += 1
        radius, least = (radius + 1 + radius // 4, 4) if crossings else (vertices, 2)
    return Cycles(start[: count + 1], edges)


@hot
def _copy_packed(packing: Packing, start: Ints, edges: Ints) -> int:
    count = filled = 0
    for name in range(len(edges)):
        if packing.owner[name] == name:
            edge = name
            while filled == start[count] or edge != name:
                edges[filled] = edge
                filled += 1
                edge = packing.after[edge]
            count += 1
            start[count] = filled
    return count


@hot
def _cut_cycle(
    graph: Graph, packing: Packing, scratch: _Scratch, source: int, radius: int, cycle: Ints
) -> int:
    """Use up the first cycle that a breadth-first search meets; return its length, or 0."""
    depth, home, queue = scratch.depth, scratch.home, scratch.queue
    queue[0], depth[source], home[source] = source, 0, -1
    head, tail, length = 0, 1, 0
    while head < tail and depth[queue[head]] < radius and length == 0:
        vertex = queue[head]
        head += 1
        for place in range(graph.start[vertex], graph.start[vertex] + packing.degree[vertex]):
            edge = packing.around[place]
            if scratch.used[edge] or edge == home[vertex]:
                continue
            other = across(graph, edge, vertex)
            if depth[other] >= 0:
                length = _trace(graph, home, edge, vertex, cycle)
                break
            queue[tail], depth[other], home[other] = other, depth[vertex] + 1, edge
            tail += 1
    for vertex in queue[:tail]:
        depth[vertex] = -1
    for edge in cycle[:length]:
        scratch.used[edge] = 1
        scratch.left[graph.row[edge]] -= 1
        scratch.left[graph.column[edge]] -= 1
    return length


@hot
def _trace(graph: Graph, home: Ints, closing: int, near: int, cycle: Ints) -> int:
    """Write out the cycle that an edge from `near` to the next level closes in the tree."""
    far = across(graph, closing, near)
    one, other, arm = near, across(graph, home[far], far), 0
    while one != other:
        one, other, arm = across(graph, home[one], one), across(graph, home[other], other), arm + 1
    cycle[arm] = closing
    for step in range(arm):
        cycle[arm - 1 - step] = home[near]
        near = across(graph, home[near], near)
    for step in range(arm + 1):
        cycle[arm + 1 + step] = home[far]
        far = across(graph, home[far], far)
    return 2 * arm + 2
