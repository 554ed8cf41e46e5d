"""A set of edge-disjoint cycles that local search can change in constant time.

Edges outside every cycle are *free*. The free edges keep every degree even, so they
always split into further cycles, and any packing can be completed to an answer.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from unstamp.flip.large.bits import below
from unstamp.flip.large.graph import Graph, Lists
from unstamp.flip.large.jit import Ints, Longs, Random, helper, hot

FREE, PACKED = range(2)


class Packing(NamedTuple):
    """Mutable arrays that describe a packing. A cycle is named by one of its edges."""

    owner: Ints  # edge -> its cycle, or -1 if free
    before: Ints  # edge -> the previous edge round its cycle
    after: Ints  # edge -> the next edge round its cycle
    around: Ints  # as Graph.around, but with each vertex's free edges first
    degree: Ints  # vertex -> how many free edges it has
    free: Ints  # the free edges, then the others
    slot: Ints  # edge -> its places in `around` (at its row, at its column) and in `free`
    tally: Longs  # how many edges are FREE, how many cycles are PACKED
    random: Random


def empty_packing(graph: Graph, random: Random) -> Packing:
    """Return the packing in which every edge is free."""
    edges = np.arange(graph.edges, dtype=np.int32)
    slot = np.empty((graph.edges, 3), np.int32)
    slot[graph.around[: graph.edges], 0] = edges
    slot[graph.around[graph.edges :], 1] = edges + graph.edges
    slot[:, 2] = edges
    return Packing(
        owner=np.full(graph.edges, -1, np.int32),
        before=np.zeros(graph.edges, np.int32),
        after=np.zeros(graph.edges, np.int32),
        around=graph.around.copy(),
        degree=np.diff(graph.start),
        free=edges,
        slot=slot,
        tally=np.array([graph.edges, 0], np.int64),
        random=random,
    )


@helper
def _move(edges: Ints, slot: Ints, which: int, edge: int, place: int) -> None:
    """Swap an edge to a place in one of the lists that `slot` indexes."""
    other, old = edges[place], slot[edge, which]
    edges[old], slot[other, which] = other, old
    edges[place], slot[edge, which] = edge, place


@helper
def _set_free(graph: Graph, packing: Packing, edge: int, free: bool) -> None:
    """Carry an edge over the border between free and packed, in all three lists."""
    step, border = (1, 0) if free else (-1, -1)
    for side in range(2):
        vertex = graph.column[edge] if side else graph.row[edge]
        place = graph.start[vertex] + packing.degree[vertex] + border
        _move(packing.around, packing.slot, side, edge, place)
        packing.degree[vertex] += step
    _move(packing.free, packing.slot, 2, edge, packing.tally[FREE] + border)
    packing.tally[FREE] += step


@helper
def evict(graph: Graph, packing: Packing, edge: int) -> None:
    """Free the whole cycle that holds an edge, if one does."""
    if packing.owner[edge] >= 0:
        packing.tally[PACKED] -= 1
    while packing.owner[edge] >= 0:
        packing.owner[edge] = -1
        _set_free(graph, packing, edge, True)
        edge = packing.after[edge]


@helper
def insert(graph: Graph, packing: Packing, cycle: Ints) -> None:
    """Pack a cycle, evicting every cycle that shares an edge with it."""
    for edge in cycle:
        evict(graph, packing, edge)
    last = cycle[-1]
    for edge in cycle:
        packing.owner[edge], packing.before[edge], packing.after[last] = cycle[0], last, edge
        _set_free(graph, packing, edge, False)
        last = edge
    packing.tally[PACKED] += 1


@helper
def any_free_edge(packing: Packing) -> int:
    """Draw a free edge."""
    edge: int = packing.free[below(packing.random, packing.tally[FREE])]
    return edge


@helper
def onward(graph: Graph, packing: Packing, vertex: int, arrival: int) -> int:
    """Draw a free edge at a vertex, other than the free edge by which a walk arrived."""
    first, others = graph.start[vertex], packing.degree[vertex] - 1
    edge: int = packing.around[first + below(packing.random, others)]
    if edge == arrival:
        edge = packing.around[first + others]
    return edge


@hot
def insert_all(graph: Graph, packing: Packing, cycles: Lists) -> None:
    """Pack each of some cycles."""
    for cycle in range(len(cycles.start) - 1):
        insert(graph, packing, cycles.item[cycles.start[cycle] : cycles.start[cycle + 1]])


def packed_cycles(packing: Packing) -> Lists:
    """Return a copy of the packed cycles."""
    start = np.zeros(packing.tally[PACKED] + 1, np.int32)
    cycles = Lists(start, np.empty(len(packing.owner) - packing.tally[FREE], np.int32))
    _copy(packing, cycles)
    return cycles


@hot
def _copy(packing: Packing, cycles: Lists) -> None:
    count = filled = 0
    for name in range(len(packing.owner)):
        if packing.owner[name] == name:
            edge = name
            while filled == cycles.start[count] or edge != name:
                cycles.item[filled] = edge
                filled += 1
                edge = packing.after[edge]
            count += 1
            cycles.start[count] = filled
