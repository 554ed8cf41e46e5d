"""List the cycles through an edge that are no heavier than a limit, with the sets' weights."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from unstamp.flip.large.bounds.pricing import shortest_paths
from unstamp.flip.large.bounds.sets import Sets
from unstamp.flip.large.graph import Graph, Lists, across
from unstamp.flip.large.jit import Flags, Ints, Longs, helper, kernel


class WeightedGraph(NamedTuple):
    """A graph with weights on its edges and on some odd sets."""

    graph: Graph
    ordered: Graph  # The same, from `lightest_first`.
    weight: Longs
    sets: Sets
    set_weight: Longs


class _Search(NamedTuple):
    """The state of the depth-first search, and the cycles that it has found."""

    path: Ints  # depth -> the edge taken
    place: Ints  # depth -> the next place in `around` to try
    total: Longs  # depth -> the weight of the path so far
    on_path: Flags  # vertex -> whether the path has it
    is_odd: Flags  # set -> whether the path has an odd number of its edges
    start: Ints
    edges: Ints
    tally: Longs  # the cycles FOUND, the STEPS left, the LIGHTEST weight found


_FOUND, _STEPS, _LIGHTEST = range(3)
_ROOM = 12  # Edges for each cycle, on average, before a list counts as too long.


@kernel
def cycles_through(
    weighted: WeightedGraph,
    firsts: Ints,
    removed: Flags,
    limit: int,
    quota: int,
    most: int,
    steps: int,
) -> tuple[Lists, int, int]:
    """List the cycles through each of some edges, and mark that edge as removed.

    Past a `quota` for one edge, only ever lighter cycles are listed. Return the cycles, the steps
    that are left, and the lightest weight within the limit, or else the limit and 1. If `most`
    cycles or the steps are not enough, no steps are left, and the list proves nothing.

    Each cycle starts at its edge and goes along the row. They come in lexicographic order.
    """
    graph = weighted.graph
    vertices = len(graph.start) - 1
    search = _Search(
        np.empty(vertices + 1, np.int32),
        np.empty(vertices + 1, np.int32),
        np.zeros(vertices + 1, np.int64),
        np.zeros(vertices, np.bool_),
        np.zeros(len(weighted.set_weight), np.bool_),
        np.zeros(most + 1, np.int32),
        np.empty(_ROOM * most + vertices, np.int32),
        np.zeros(3, np.int64),
    )
    search.tally[_STEPS], search.tally[_LIGHTEST] = steps, limit + 1
    home, distance = -1, search.total
    for first in firsts:
        if search.tally[_STEPS] == 0:
            break
        if graph.column[first] != home:
            home = graph.column[first] + 0  # The sum has 64 bits, as the heap's items must.
            distance = shortest_paths(weighted.ordered, weighted.weight, home, limit).distance
        removed[first] = True
        _list(weighted, search, distance, removed, first, limit, quota)
    start = search.start[: search.tally[_FOUND] + 1]
    cycles = Lists(start.copy(), search.edges[: start[-1]].copy())
    return cycles, search.tally[_STEPS], search.tally[_LIGHTEST]


@helper
def _list(
    weighted: WeightedGraph,
    search: _Search,
    distance: Longs,
    removed: Flags,
    first: int,
    limit: int,
    quota: int,
) -> None:
    """Search depth first, and turn back where even the shortest way home is too heavy."""
    graph, tally = weighted.graph, search.tally
    home, vertex, depth, steps = graph.column[first], graph.row[first], 1, tally[_STEPS]
    search.path[0], search.place[1], search.on_path[vertex] = first, graph.start[vertex], True
    search.total[1] = weighted.weight[first]
    _toggle_sets(weighted.sets, search, first)
    while depth and steps > 0:
        steps -= 1
        if search.place[depth] == graph.start[vertex + 1]:
            search.on_path[vertex] = False
            depth -= 1
            _toggle_sets(weighted.sets, search, search.path[depth])
            vertex = across(graph, search.path[depth], vertex)
            continue
        edge = search.path[depth] = graph.around[search.place[depth]]
        search.place[depth] += 1
        other, total = across(graph, edge, vertex), search.total[depth] + weighted.weight[edge]
        if total + distance[other] > limit or removed[edge] or search.on_path[other]:
            continue
        for each in weighted.sets.at[weighted.sets.first[edge] : weighted.sets.first[edge + 1]]:
            if search.is_odd[each]:
                total += weighted.set_weight[each]
        if total + distance[other] > limit:
            continue
        if other != home:
            vertex, depth = other, depth + 1
            search.on_path[vertex], search.place[depth] = True, graph.start[vertex]
            search.total[depth] = total
            _toggle_sets(weighted.sets, search, edge)
        elif _keep(search, depth + 1):
            tally[_LIGHTEST] = min(tally[_LIGHTEST], total)
            quota -= 1
            if quota <= 0:
                limit = total - 1
        else:
            steps = 0
    tally[_STEPS] = steps


@helper
def _toggle_sets(sets: Sets, search: _Search, edge: int) -> None:
    for each in sets.at[sets.first[edge] : sets.first[edge + 1]]:
        search.is_odd[each] = not search.is_odd[each]


@helper
def _keep(search: _Search, length: int) -> bool:
    """Add the path to the list, if there is room."""
    found = search.tally[_FOUND]
    filled = search.start[found]
    if found + 1 == len(search.start) or filled + length > len(search.edges):
        return False
    for index in range(length):
        search.edges[filled + index] = search.path[index]
    search.start[found + 1] = filled + length
    search.tally[_FOUND] += 1
    return True
