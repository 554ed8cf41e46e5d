"""Complete a packing: split its free edges into cycles, the shortest first."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from unstamp.flip.large.graph import Graph, Lists, across
from unstamp.flip.large.jit import Ints, helper, hot
from unstamp.flip.large.splits.packing import FREE, Packing


class _Scratch(NamedTuple):
    used: Ints  # place in the list of free edges -> 1 once that edge is in a cycle
    left: Ints  # vertex -> how many of its free edges are unused
    depth: Ints  # vertex -> its depth in the current search, or -1
    home: Ints  # vertex -> the edge by which the search reached it
    queue: Ints


def free_cycles(graph: Graph, packing: Packing) -> Lists:
    """Return a split of the free edges. The packing is unchanged."""
    size = packing.tally[FREE]
    start, edges = np.zeros(size // 4 + 1, np.int32), np.empty(size, np.int32)
    scratch = _Scratch(
        used=np.zeros(size, np.int32),
        left=packing.degree.copy(),
        depth=np.full(graph.vertices, -1, np.int32),
        home=np.empty(graph.vertices, np.int32),
        queue=np.empty(graph.vertices, np.int32),
    )
    return Lists(start[: _split(graph, packing, scratch, start, edges) + 1], edges)


@hot
def _split(graph: Graph, packing: Packing, scratch: _Scratch, start: Ints, edges: Ints) -> int:
    count, size, vertices = 0, len(edges), len(packing.degree)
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
    return count


@helper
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
            if scratch.used[packing.slot[edge, 2]] or edge == home[vertex]:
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
        scratch.used[packing.slot[edge, 2]] = 1
        scratch.left[graph.row[edge]] -= 1
        scratch.left[graph.column[edge]] -= 1
    return length


@helper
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
