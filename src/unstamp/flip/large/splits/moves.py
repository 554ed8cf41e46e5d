"""The moves of the search: propose a cycle through a free edge, and evict what it overlaps.

A packed cycle is worth `prize`, plus the weight of each of its edges less `toll`, all in units
of the temperature. A move is accepted by the Metropolis rule.
"""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np

from unstamp.flip.large.bits import below, chance
from unstamp.flip.large.graph import (
    Graph,
    across,
    between,
    degree,
    lowest_neighbour,
    shared_word,
    word_count,
)
from unstamp.flip.large.jit import Floats, Ints, Longs, helper, hot
from unstamp.flip.large.splits.packing import (
    FREE,
    PACKED,
    Packing,
    any_free_edge,
    evict,
    insert,
    onward,
)
from unstamp.flip.large.squares import quieter_end

# The shares of the kinds of move. The rest, two thirds, close two free edges into a 4-cycle.
# Halving or doubling one of these numbers changed the counts less than another seed does.
_CLOSE_THREE = 1 / 7  # Three free edges, closed by a fourth.
_CLOSE_PATH = 1 / 7  # A longer free path, closed by one or two edges or by an arc of a cycle.
_ANY_SQUARE = 1 / 20  # One free edge and any neighbour, for the edges on very few 4-cycles.
_LONGEST_PATH = 6
_MOST_CHOICES = 12  # Of 4-cycles to compare in one move.
_HOPELESS = 20.0  # A greater loss is accepted less than once in 400 million times.


class Rules(NamedTuple):
    """What a cycle is worth, how fast a free edge grows heavier, and how noisy a choice is."""

    prize: float
    toll: float
    growth: float
    noise: float


class Scratch(NamedTuple):
    """The arrays of one search, beside its packing."""

    weight: Floats  # edge -> its weight
    worth: Floats  # packed cycle -> its worth
    cycle: Ints  # the current proposal
    vertex_mark: Longs
    cycle_mark: Longs
    clock: Longs  # the mark that means "seen in this move"


def new_scratch(graph: Graph, weight: Floats) -> Scratch:
    """Return the arrays for a search that starts with these weights."""
    return Scratch(
        weight=weight,
        worth=np.zeros(graph.edges),
        cycle=np.zeros(graph.vertices + 2, np.int32),
        vertex_mark=np.zeros(graph.vertices, np.int64),
        cycle_mark=np.zeros(graph.edges, np.int64),
        clock=np.zeros(1, np.int64),
    )


@hot
def revalue(packing: Packing, scratch: Scratch, rules: Rules) -> None:
    """Compute the worth of each packed cycle, after the rules or the weights have changed."""
    for edge in range(len(packing.owner)):
        scratch.worth[edge] = rules.prize
    for edge in range(len(packing.owner)):
        if packing.owner[edge] >= 0:
            scratch.worth[packing.owner[edge]] += scratch.weight[edge] - rules.toll


@hot
def make_moves(
    graph: Graph, packing: Packing, scratch: Scratch, rules: Rules, moves: int, best: int
) -> int:
    """Make moves, and return how many of them remain.

    Stops early, so that the moment is not lost, when the packing and one cycle of its free
    edges are more than `best` cycles.
    """
    while moves and packing.tally[PACKED] + min(packing.tally[FREE], 1) <= best:
        if packing.tally[FREE] == 0:  # Nothing is left to propose, so make room.
            evict(graph, packing, below(packing.random, len(graph.row)))
        moves -= 1
        edge = any_free_edge(packing)
        scratch.weight[edge] += rules.growth
        length = _propose(graph, packing, scratch, edge, rules)
        if length:
            _consider(graph, packing, scratch, rules, scratch.cycle[:length])
    return moves


@helper
def _consider(graph: Graph, packing: Packing, scratch: Scratch, rules: Rules, cycle: Ints) -> None:
    """Pack a cycle if the Metropolis rule accepts the loss."""
    scratch.clock[0] += 1
    worth, evicted = rules.prize, 0.0
    for edge in cycle:
        worth += scratch.weight[edge] - rules.toll
        owner = packing.owner[edge]
        if owner >= 0 and scratch.cycle_mark[owner] != scratch.clock[0]:
            scratch.cycle_mark[owner] = scratch.clock[0]
            evicted += scratch.worth[owner]
    loss = evicted - worth
    if loss <= 0 or (loss < _HOPELESS and chance(packing.random) < math.exp(-loss)):
        insert(graph, packing, cycle)
        scratch.worth[cycle[0]] = worth


@helper
def _propose(graph: Graph, packing: Packing, scratch: Scratch, edge: int, rules: Rules) -> int:
    """Write a cycle that starts with a path from a free edge; return its length, or 0."""
    scratch.clock[0] += 1
    draw = chance(packing.random)
    origin = graph.row[edge] if below(packing.random, 2) else graph.column[edge]
    steps, by_arc, any_second = 2, False, False
    if draw < _CLOSE_THREE:
        steps = 3
    elif draw < _CLOSE_THREE + _CLOSE_PATH:
        steps = 2 + below(packing.random, _LONGEST_PATH - 1)
        by_arc = below(packing.random, 2) == 1
    elif draw < _CLOSE_THREE + _CLOSE_PATH + _ANY_SQUARE:
        origin, any_second = across(graph, edge, quieter_end(graph, edge)), True
    vertex = origin
    scratch.vertex_mark[origin] = scratch.clock[0]
    for step in range(steps):
        if step and any_second:
            edge = graph.around[graph.start[vertex] + below(packing.random, degree(graph, vertex))]
        elif step:
            edge = onward(graph, packing, vertex, edge)
        scratch.cycle[step] = edge
        vertex = across(graph, edge, vertex)
        if scratch.vertex_mark[vertex] == scratch.clock[0]:
            return step + 1 if vertex == origin and step > 1 else 0
        scratch.vertex_mark[vertex] = scratch.clock[0]
    if by_arc:
        return _close_by_arc(graph, packing, scratch, steps, vertex, origin)
    if steps % 2 == 0:
        return _close_by_two(graph, packing, scratch, steps, vertex, origin, rules)
    scratch.cycle[steps] = between(graph, vertex, origin)
    return steps + 1 if scratch.cycle[steps] >= 0 else 0


@helper
def _close_by_two(
    graph: Graph,
    packing: Packing,
    scratch: Scratch,
    length: int,
    vertex: int,
    origin: int,
    rules: Rules,
) -> int:
    """Close the path by the two edges through a shared neighbour that gain the most."""
    words = word_count(graph, vertex)
    word = below(packing.random, words)
    best, seen = -np.inf, 0
    for _ in range(words):
        word = word + 1 if word + 1 < words else 0
        bits = shared_word(graph, vertex, origin, word)
        while bits:
            middle = lowest_neighbour(graph, vertex, word, bits)
            bits &= bits - 1
            if scratch.vertex_mark[middle] == scratch.clock[0]:
                continue
            one, other = between(graph, vertex, middle), between(graph, middle, origin)
            gain = (
                scratch.weight[one] + scratch.weight[other] + rules.noise * chance(packing.random)
            )
            if packing.owner[one] >= 0:
                gain -= scratch.worth[packing.owner[one]]
            if packing.owner[other] >= 0 and packing.owner[other] != packing.owner[one]:
                gain -= scratch.worth[packing.owner[other]]
            if gain > best:
                best, scratch.cycle[length], scratch.cycle[length + 1] = gain, one, other
            seen += 1
        if seen >= _MOST_CHOICES:
            break
    return length + 2 if seen else 0


@helper
def _close_by_arc(
    graph: Graph, packing: Packing, scratch: Scratch, length: int, vertex: int, origin: int
) -> int:
    """Close the path by an arc of a packed cycle that passes through both of its ends."""
    edge = _shared_cycle(graph, packing, scratch, origin, vertex)
    if edge < 0:
        return 0
    ahead = packing.after[edge]
    forward = vertex != graph.row[ahead] and vertex != graph.column[ahead]
    while True:
        scratch.cycle[length] = edge
        length += 1
        vertex = across(graph, edge, vertex)
        if scratch.vertex_mark[vertex] == scratch.clock[0]:
            return length if vertex == origin else 0
        edge = packing.after[edge] if forward else packing.before[edge]


@helper
def _shared_cycle(graph: Graph, packing: Packing, scratch: Scratch, one: int, other: int) -> int:
    """Draw an edge at `other` whose cycle also passes through `one`, or return -1."""
    for place in range(graph.start[one] + packing.degree[one], graph.start[one + 1]):
        scratch.cycle_mark[packing.owner[packing.around[place]]] = scratch.clock[0]
    drawn, found = -1, 0
    for place in range(graph.start[other] + packing.degree[other], graph.start[other + 1]):
        if scratch.cycle_mark[packing.owner[packing.around[place]]] == scratch.clock[0]:
            found += 1
            if below(packing.random, found) == 0:
                drawn = packing.around[place]
    return drawn
