"""Show by branching that no split has so many cycles, or find one that has.

A cycle's *excess* is its weight less that of the lightest. The excesses of a split into m or
more cycles add up to at most the *slack*, which is the total weight less m times the lightest.
So does the weight of each pair of a set that no cycle takes. Every edge lies on one cycle of the
split, so take an edge and try each cycle that still fits.
"""

from __future__ import annotations

from collections.abc import Generator
from typing import NamedTuple

import numpy as np

from unstamp.flip.large.bounds.listing import WeightedGraph, cycles_through
from unstamp.flip.large.bounds.pricing import lightest_first
from unstamp.flip.large.bounds.scaling import Dual
from unstamp.flip.large.graph import NO_LISTS, Graph, Lists
from unstamp.flip.large.jit import Flags, Floats, Ints, Longs, helper, hot

# These keep a proof well within the verifier's limits, and its check within seconds.
_MOST_NODES = 200_000
_MOST_CYCLES = 2000  # Through one edge. An edge with more is never branched on.
_MOST_STEPS = 300_000  # To list those.

_MOST_EDGES = 4000  # To list the cycles of. Refutations branch only on the hardest edges.
_MOST_LISTED = 1_500_000  # Edges in all lists: some 130 MB. No icon was settled with more.
_MOST_MISSES = 50  # Lists in a row that are cut short, after which easier edges are not tried.
_FIRST_NODES = 1000  # Each fresh start, which knows the failures so far, gets twice as many.
_WORK_PER_STEP = 500_000  # Cycles looked at: about 2 ms, or 0.1 s as Python.
_WORK_SECONDS = 4e-9

_PAUSED, _REFUTED, _FOUND, _STUCK = range(4)
_DEPTH, _NODES, _LEFT, _USED, _WORK = range(5)


class Outcome(NamedTuple):
    """The edges branched on in a refutation, or a split with enough cycles, or neither."""

    branches: Ints | None = None
    split: Lists | None = None


class _Cases(NamedTuple):
    """For some edges, all the cycles through them that are within the slack, lightest first."""

    edge: Ints  # list -> its edge
    first: Ints  # list i is the cycles from first[i] up to first[i + 1]
    cycles: Lists
    excess: Longs
    odd_sets: Lists  # cycle -> the sets in which it has an odd number of edges
    set_weight: Longs


class _Tree(NamedTuple):
    """The state of the depth-first search."""

    used: Flags  # edge -> whether a cycle on the current path has it
    is_even: Flags  # set -> whether an even number of its edges is unused
    failures: Floats  # list -> 1 + how often it had no cycle left
    chosen: Ints  # depth -> the list branched on
    taken: Ints  # depth -> the cycle that is being tried
    branches: Ints  # node -> its edge
    tally: Longs  # the DEPTH, the NODES so far, the slack LEFT, the edges USED, the WORK


def refute(
    graph: Graph, dual: Dual, squares: Floats, wanted: int, work: int
) -> Generator[float, None, Outcome]:
    """Decide whether a split has `wanted` cycles or more, within some work for each half."""
    slack = dual.total - wanted * dual.lightest
    cases = yield from _list_cases(graph, dual, squares, slack, work)
    tree = _Tree(
        used=np.zeros(graph.edges, np.bool_),
        is_even=np.zeros(len(dual.set_weights), np.bool_),
        failures=np.ones(len(cases.edge)),
        chosen=np.zeros(graph.edges // 4 + 1, np.int32),
        taken=np.zeros(graph.edges // 4 + 1, np.int32),
        branches=np.zeros(_MOST_NODES, np.int32),
        tally=np.array([0, 0, slack, 0, 0], np.int64),
    )
    nodes = min(_FIRST_NODES, _MOST_NODES)
    while tree.tally[_WORK] < work:
        yield _WORK_PER_STEP * _WORK_SECONDS
        result = _branch(cases, tree, nodes, tree.tally[_WORK] + _WORK_PER_STEP)
        if result == _REFUTED:
            return Outcome(branches=tree.branches[: tree.tally[_NODES]])
        if result == _FOUND:
            return Outcome(split=cases.cycles.select(tree.taken[: tree.tally[_DEPTH]]))
        if result == _STUCK or tree.tally[_NODES] == _MOST_NODES:
            break
        if tree.tally[_NODES] == nodes:
            nodes = min(2 * nodes, _MOST_NODES)
            tree.used[:] = tree.is_even[:] = False
            tree.tally[:_WORK] = 0, 0, slack, 0
    return Outcome()


def _list_cases(
    graph: Graph, dual: Dual, squares: Floats, slack: int, most_work: int
) -> Generator[float, None, _Cases]:
    """List the cycles through the edges on the fewest 4-cycles. Keep only complete lists."""
    weights, lightest, sets, set_weights = dual
    weighted = WeightedGraph(graph, lightest_first(graph, weights), weights, sets, set_weights)
    removed = np.zeros(graph.edges, np.bool_)
    edges, lists, steps_left = [], [], _MOST_STEPS
    misses = work = listed = 0
    for edge in np.argsort(squares, kind="stable")[:_MOST_EDGES].astype(np.int32)[:, None]:
        steps = 2 * graph.edges + _MOST_STEPS - steps_left  # Shortest paths, and the last list.
        work += steps
        yield steps * _WORK_SECONDS
        cycles, left, _ = cycles_through(
            weighted, edge, removed, lightest + slack, _MOST_CYCLES + 1, _MOST_CYCLES, _MOST_STEPS
        )
        removed[edge], steps_left = False, int(left)
        misses = 0 if steps_left else misses + 1
        if steps_left:
            edges.append(edge[0])
            lists.append(cycles)
            listed += len(cycles.item)
        if misses == _MOST_MISSES or work > most_work or listed > _MOST_LISTED:
            break
    first = np.cumsum([0, *(each.size for each in lists)], dtype=np.int32)
    cycles = NO_LISTS.join(*lists)
    cycle, met, shared = sets.shares(cycles)
    excess = cycles.totals(weights) - lightest
    np.add.at(excess, cycle, set_weights[met] * (shared // 2))
    is_odd = shared % 2 == 1
    start = np.searchsorted(cycle[is_odd], np.arange(cycles.size + 1)).astype(np.int32)
    odd_sets = Lists(start, met[is_odd].astype(np.int32))
    order = np.lexsort((excess, np.repeat(np.arange(len(lists)), np.diff(first))))
    return _Cases(
        edge=np.array(edges, np.int32),
        first=first,
        cycles=cycles.select(order),
        excess=excess[order],
        odd_sets=odd_sets.select(order),
        set_weight=set_weights,
    )


@hot
def _branch(cases: _Cases, tree: _Tree, nodes: int, work: int) -> int:
    """Go on with the search until it ends, has so many nodes, or has reached so much work."""
    tally = tree.tally
    while tally[_NODES] < nodes and tally[_WORK] < work:
        if tally[_USED] == len(tree.used):
            return _FOUND
        chosen = _choose(cases, tree)
        if chosen < 0:
            return _STUCK  # The edges that are left have no complete lists.
        tree.branches[tally[_NODES]] = cases.edge[chosen]
        tally[_NODES] += 1
        cycle = _next_fitting(cases, tree, chosen, cases.first[chosen])
        if cycle < 0:
            tree.failures[chosen] += 1
        while cycle < 0:
            if tally[_DEPTH] == 0:
                return _REFUTED
            tally[_DEPTH] -= 1
            chosen, cycle = tree.chosen[tally[_DEPTH]], tree.taken[tally[_DEPTH]]
            _set_used(cases, tree, cycle, False)
            cycle = _next_fitting(cases, tree, chosen, cycle + 1)
        tree.chosen[tally[_DEPTH]], tree.taken[tally[_DEPTH]] = chosen, cycle
        tally[_DEPTH] += 1
        _set_used(cases, tree, cycle, True)
    return _PAUSED


@helper
def _choose(cases: _Cases, tree: _Tree) -> int:
    """Return the list with the fewest fitting cycles for each past failure."""
    best, least = -1, np.inf
    for index in range(len(cases.edge)):
        if tree.used[cases.edge[index]]:
            continue
        fitting, cycle = 0, cases.first[index] - 1
        while fitting < least * tree.failures[index]:
            found = _next_fitting(cases, tree, index, cycle + 1)
            if found < 0:
                best, least = index, fitting / tree.failures[index]
                break
            fitting, cycle = fitting + 1, found
        if least == 0:
            break
    return best


@helper
def _next_fitting(cases: _Cases, tree: _Tree, index: int, start: int) -> int:
    """Return the next cycle of a list that is unused and within the slack left, or -1."""
    for cycle in range(start, cases.first[index + 1]):
        tree.tally[_WORK] += 1
        if cases.excess[cycle] > tree.tally[_LEFT]:
            break
        place = cases.cycles.start[cycle]
        while place < cases.cycles.start[cycle + 1] and not tree.used[cases.cycles.item[place]]:
            place += 1
        is_free = place == cases.cycles.start[cycle + 1]
        if is_free and _cost(cases, tree, cycle) <= tree.tally[_LEFT]:
            return cycle
    return -1


@helper
def _cost(cases: _Cases, tree: _Tree, cycle: int) -> int:
    """Return a cycle's excess, and the weight of the pairs that taking it would break up."""
    cost: int = cases.excess[cycle]
    for place in range(cases.odd_sets.start[cycle], cases.odd_sets.start[cycle + 1]):
        if tree.is_even[cases.odd_sets.item[place]]:
            cost += cases.set_weight[cases.odd_sets.item[place]]
    return cost


@helper
def _set_used(cases: _Cases, tree: _Tree, cycle: int, used: bool) -> None:
    if used:
        tree.tally[_LEFT] -= _cost(cases, tree, cycle)
    for place in range(cases.cycles.start[cycle], cases.cycles.start[cycle + 1]):
        tree.used[cases.cycles.item[place]] = used
        tree.tally[_USED] += 1 if used else -1
    for place in range(cases.odd_sets.start[cycle], cases.odd_sets.start[cycle + 1]):
        tree.is_even[cases.odd_sets.item[place]] = not tree.is_even[cases.odd_sets.item[place]]
    if not used:
        tree.tally[_LEFT] += _cost(cases, tree, cycle)
