"""The sparse route: simulated annealing of a packing.

A cycle is worth 1 less the costs of its edges, so short cycles are worth the most. A move
proposes a cycle through a free edge and evicts what that overlaps. Proposals come from a
pool of good cycles, or are made on the spot from free edges, which gives cycles of any
length without listing them.
"""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np

from unstamp.flip.large.graph import Cycles, Graph, across, between, group
from unstamp.flip.large.jit import Floats, Ints, Longs, below, chance, hot
from unstamp.flip.large.packing import FREE, PACKED, Packing, any_free_edge, evict, insert, onward


class Pool(NamedTuple):
    """Cycles, indexed by edge: those through e are through[start[e]:start[e + 1]]."""

    cycles: Cycles
    start: Ints
    through: Ints


def pool_of(graph: Graph, cycles: Cycles) -> Pool:
    """Index cycles by edge."""
    start, order = group(cycles.edge, graph.edges)
    names = np.repeat(np.arange(cycles.size, dtype=np.int32), np.diff(cycles.start))
    return Pool(cycles, start, names[order])


class Annealer(NamedTuple):
    """The settings and working arrays of one cooling run, which starts from an empty packing."""

    cost: Floats  # edge -> its cost
    reroute_share: float  # how many of the proposals are reroutes
    reach: int  # a reroute follows from 2 to reach + 1 free edges
    worth: Floats  # packed cycle -> its worth
    cycle: Ints  # the current proposal
    vertex_mark: Longs
    cycle_mark: Longs
    clock: Longs  # the mark that means "seen just now"


def annealer(graph: Graph, cost: Floats, reroute_share: float, reach: int) -> Annealer:
    """Prepare a cooling run."""
    vertices = len(graph.start)
    return Annealer(
        cost=cost,
        reroute_share=reroute_share,
        reach=reach,
        worth=np.zeros(graph.edges),
        cycle=np.zeros(vertices, np.int32),
        vertex_mark=np.zeros(vertices, np.int64),
        cycle_mark=np.zeros(graph.edges, np.int64),
        clock=np.zeros(1, np.int64),
    )


@hot
def anneal(
    graph: Graph, packing: Packing, pool: Pool, run: Annealer, heat: float, moves: int, best: int
) -> int:
    """Make moves at one temperature, and return how many of them remain.

    Stops early, so that the moment is not lost, when the packing and one cycle of its free
    edges are more than `best` cycles.
    """
    while moves and packing.tally[PACKED] + min(packing.tally[FREE], 1) <= best:
        if packing.tally[FREE] == 0:  # Nothing is left to propose, so make room.
            evict(graph, packing, below(packing.random, len(graph.row)))
        moves -= 1
        edge = any_free_edge(packing)
        if chance(packing.random) <= run.reroute_share:
            length = _reroute(graph, packing, run, edge)
        elif pool.start[edge] < pool.start[edge + 1]:
            length = _from_pool(packing, pool, edge, run.cycle)
        else:
            length = _square(graph, packing, edge, run.cycle)
        if length:
            _consider(graph, packing, run, run.cycle[:length], heat)
            moves = max(0, moves - length // 16)  # A long cycle is the work of many moves.
    return moves


@hot
def _consider(graph: Graph, packing: Packing, run: Annealer, cycle: Ints, heat: float) -> None:
    """Pack a cycle if the Metropolis rule accepts the loss."""
    run.clock[0] += 1
    worth, evicted = 1.0, 0.0
    for edge in cycle:
        worth -= run.cost[edge]
        owner = packing.owner[edge]
        if owner >= 0 and run.cycle_mark[owner] != run.clock[0]:
            run.cycle_mark[owner] = run.clock[0]
            evicted += run.worth[owner]
    loss = (evicted - worth) / heat
    if loss <= 0 or (loss < 20 and chance(packing.random) < math.exp(-loss)):
        insert(graph, packing, cycle)
        run.worth[cycle[0]] = worth


@hot
def _from_pool(packing: Packing, pool: Pool, edge: int, cycle: Ints) -> int:
    """Propose a pooled cycle through an edge; return its length."""
    choices = pool.start[edge + 1] - pool.start[edge]
    name = pool.through[pool.start[edge] + below(packing.random, choices)]
    first = pool.cycles.start[name]
    length: int = pool.cycles.start[name + 1] - first
    for index in range(length):
        cycle[index] = pool.cycles.edge[first + index]
    return length


@hot
def _square(graph: Graph, packing: Packing, edge: int, cycle: Ints) -> int:
    """Propose a 4-cycle on two free edges and any third, if a fourth closes them."""
    one = graph.row[edge] if below(packing.random, 2) else graph.column[edge]
    other = across(graph, edge, one)
    degree = graph.start[other + 1] - graph.start[other]
    before = onward(graph, packing, one, edge)
    after = graph.around[graph.start[other] + below(packing.random, degree)]
    closing = between(graph, across(graph, before, one), across(graph, after, other))
    cycle[0], cycle[1], cycle[2], cycle[3] = before, edge, after, closing
    return 4 if after != edge and closing >= 0 else 0


@hot
def _reroute(graph: Graph, packing: Packing, run: Annealer, edge: int) -> int:
    """Propose a path of free edges, closed by an arc of one packed cycle; return the length."""
    run.clock[0] += 1
    origin = vertex = graph.row[edge] if below(packing.random, 2) else graph.column[edge]
    run.vertex_mark[origin] = run.clock[0]
    steps = 2 + below(packing.random, run.reach)
    for step in range(steps):
        if step:
            edge = onward(graph, packing, vertex, edge)
        run.cycle[step] = edge
        vertex = across(graph, edge, vertex)
        if run.vertex_mark[vertex] == run.clock[0]:
            return step + 1 if vertex == origin else 0
        run.vertex_mark[vertex] = run.clock[0]
    edge = _shared_cycle(graph, packing, run, origin, vertex)
    return 0 if edge < 0 else _follow_arc(graph, packing, run, steps, edge, vertex, origin)


@hot
def _shared_cycle(graph: Graph, packing: Packing, run: Annealer, one: int, other: int) -> int:
    """Draw an edge at `other` whose cycle also passes through `one`, or return -1."""
    for place in range(graph.start[one] + packing.degree[one], graph.start[one + 1]):
        run.cycle_mark[packing.owner[packing.around[place]]] = run.clock[0]
    drawn, found = -1, 0
    for place in range(graph.start[other] + packing.degree[other], graph.start[other + 1]):
        if run.cycle_mark[packing.owner[packing.around[place]]] == run.clock[0]:
            found += 1
            if below(packing.random, found) == 0:
                drawn = packing.around[place]
    return drawn


@hot
def _follow_arc(
    graph: Graph, packing: Packing, run: Annealer, length: int, edge: int, vertex: int, goal: int
) -> int:
    """Extend the proposal from `vertex` along a packed edge, and on round its cycle to `goal`."""
    ahead = packing.after[edge]
    forward = vertex != graph.row[ahead] and vertex != graph.column[ahead]
    while True:
        run.cycle[length] = edge
        length += 1
        vertex = across(graph, edge, vertex)
        if run.vertex_mark[vertex] == run.clock[0]:
            return length if vertex == goal else 0
        edge = packing.after[edge] if forward else packing.before[edge]
