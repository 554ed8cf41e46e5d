"""Weights for the edges and the odd sets, by iterative scaling.

The best weights are the dual of the linear program that packs cycles in fractions. Its *rows* are
the edges, each with room for one cycle, and the sets, each with room for its pairs. Give each cycle
in a pool the fraction exp((1 - its weight) / T), and adjust one row's weight at a time so that the
fractions fill it exactly. As T falls, the weights approach that dual.
"""

from __future__ import annotations

import math
from collections.abc import Generator
from typing import NamedTuple

import numpy as np

from unstamp.flip.large.bits import random_state
from unstamp.flip.large.bounds.listing import WeightedGraph, cycles_through
from unstamp.flip.large.bounds.pricing import light_cycles, lightest_first
from unstamp.flip.large.bounds.sets import Sets, indexed, overfilled
from unstamp.flip.large.graph import NO_LISTS, Graph, Lists, group
from unstamp.flip.large.jit import Floats, Ints, Longs, hot
from unstamp.flip.large.squares import list_squares

# The integer that stands for a weight of 1. Rounding the weights to such integers raises the bound
# on a split of 200,000 cycles by less than 0.03 cycles.
_ONE = 1 << 24

# The temperatures T, tried on fax pages and photos. Starting at 0.005 loses half a flip of the
# bound. Multiplying T by 0.7 or 0.8 at each stage changes the bound by less than half a flip.
_FIRST_TEMPERATURE = 0.05
_LAST_TEMPERATURE = 0.00001
_COOLING = 0.75
_SWEEPS = 20  # Passes over all rows at each temperature.
# A row's weight moves this many times as far as would fill the row exactly. Any factor between 1
# and 2 converges, and sooner than 1 does.
_OVERSHOOT = 1.5
# The most that a weight falls at once, in units of T. A longer fall could make cycles that are not
# yet in the pool far too light.
_LONGEST_FALL = 3.0
_WANTED = 2.0  # A cycle joins the pool if it weighs less than 1 + _WANTED * T.
_DORMANT = 15.0  # A cycle over 1 + _DORMANT * T has a fraction under 1e-6, and is left out.
_CYCLES_PER_ROW = 8  # The most cycles that join the pool from one search by shortest paths.
_PAIRS_PER_STEP = 3_000_000  # Pairs of neighbouring edges that one step searches: about 20 ms.
_UPDATE_SECONDS = 4e-9  # The guess, as machine code, for one such pair or one cycle of a row.

# The temperature from which cooling with odd sets starts. On icons, 0.01 raises the bound by a
# tenth less, and 0.04 takes longer to reach the same bound.
_REHEATED = 0.02
_SEARCHED = 0.001, 0.012  # The temperatures between which new odd sets are looked for.
# The most cycles that join the pool through one edge. A wanted cycle has a fraction over
# e**-_WANTED, so a balanced edge has room for about this many.
_CYCLES_PER_EDGE = 8
_EDGES_PER_STEP = 200  # Edges whose cycles are listed in one step of the task.
# The most moves of the depth-first search in one such step: about 0.1 s. The verifier would run
# out of its budget on weights that need more.
_MOST_LISTING_STEPS = 20_000_000


class Dual(NamedTuple):
    """Positive integer weights on the edges and on some sets, and a weight no cycle is under."""

    weights: Longs
    lightest: int
    sets: Sets
    set_weights: Longs

    @property
    def total(self) -> int:
        """The most that the cycles of a split can weigh together."""
        return int(self.weights.sum() + self.set_weights @ self.sets.pairs)

    @property
    def cycles(self) -> float:
        """The most cycles that a split can have."""
        return self.total / self.lightest

    @property
    def flips(self) -> int:
        """The fewest flips that an answer can have."""
        return len(self.weights) // 2 - self.total // self.lightest


class Scaling:
    """The weights and the pool. Each call of `stage` cools them a little further.

    Only the *soft* edges, those on the fewest 4-cycles, may weigh less than 1/4. A cycle that
    has none of them is then heavy enough, and a dense page has millions of those.
    """

    def __init__(self, graph: Graph, squares: Floats, budget: int) -> None:
        """Soften edges until the 4-cycles through them, counted in `squares`, reach a budget."""
        self._graph = graph
        order = np.argsort(squares, kind="stable")
        soft = np.zeros(graph.edges, np.bool_)
        soft[order[np.cumsum(squares[order] + 1) <= budget]] = True
        self.all_soft = bool(soft.all())
        found = np.empty(4 * 2 * min(budget, int(squares.sum()) + 1), np.int32)  # Room to spare.
        size = list_squares(graph, soft, found)
        self._squares = Lists(
            np.arange(0, 4 * size + 1, 4, dtype=np.int32), found[: 4 * size].copy()
        )
        self._long = NO_LISTS
        self._sets = indexed(NO_LISTS, graph.edges)
        self._floor = np.where(soft, 1 / _ONE, 0.25)
        self._weight = np.full(graph.edges, 0.25)  # Of each row: the edges, then the sets.
        self._temperature = _FIRST_TEMPERATURE
        self._wants_sets = False
        self._numbers, self._random = np.random.default_rng(0), random_state(0)
        self._names = self._numbers.integers(1 << 62, size=graph.edges)

    @property
    def cold(self) -> bool:
        """Whether the last stage is over."""
        return self._temperature < _LAST_TEMPERATURE

    def reheat(self) -> None:
        """Drop the sets that have come to weigh nothing, and cool again while looking for more."""
        edges = self._graph.edges
        kept = np.flatnonzero(self._weight[edges:])
        self._sets = indexed(self._sets.members.select(kept), edges)
        self._weight = np.concatenate((self._weight[:edges], self._weight[edges:][kept]))
        self._temperature, self._wants_sets = _REHEATED, True

    def stage(self) -> Generator[float, None, Dual]:
        """Sweep at one temperature, add the cycles and sets that are then wanted, and cool."""
        graph, temperature = self._graph, self._temperature
        pool, fraction = yield from self._balance()
        weights = np.ceil(self._weight * _ONE).astype(np.int64)
        weights, set_weights = weights[: graph.edges], weights[graph.edges :]
        sets, weighed = self._sets, np.flatnonzero(set_weights)
        if len(weighed) < len(set_weights):
            sets = indexed(sets.members.select(weighed), graph.edges)
        weighted = WeightedGraph(
            graph, lightest_first(graph, weights), weights, sets, set_weights[weighed]
        )
        price = price_by_listing if len(weighed) else price_by_paths
        found, lightest = yield from price(weighted, int((1 + _WANTED * temperature) * _ONE))
        self._long = self._long.join(found)
        self._long = self._long.select(self._firsts(self._long))
        if self._wants_sets and _SEARCHED[0] < temperature < _SEARCHED[1]:
            names = self._numbers.permutation(self._names)
            self._add_sets((yield from overfilled(pool, fraction, names, self._random)))
        self._temperature *= _COOLING
        return Dual(weights, lightest, sets, weighted.set_weight)

    def _firsts(self, lists: Lists) -> Longs:
        """Return the index of the first list with each choice of edges."""
        return np.unique(lists.totals(self._names), return_index=True)[1]

    def _add_sets(self, found: Lists) -> None:
        members = self._sets.members.join(found)
        self._sets = indexed(members.select(np.sort(self._firsts(members))), self._graph.edges)
        rows = self._graph.edges + self._sets.members.size
        self._weight = np.pad(self._weight, (0, rows - len(self._weight)))

    def _balance(self) -> Generator[float, None, tuple[Lists, Floats]]:
        """Adjust the weights. Return the cycles of the pool that are awake, and their fractions."""
        weight, edges, sets = self._weight, self._graph.edges, self._sets
        pool = self._squares.join(self._long)
        totals = pool.totals(weight)
        awake = np.flatnonzero(totals < 1 + _DORMANT * self._temperature)
        pool = pool.select(awake)
        # A cycle stands in a set's row once for each pair that it takes.
        cycle, met, shared = sets.shares(pool)
        cycle, met = np.repeat(cycle, shared // 2), np.repeat(met, shared // 2)
        totals = totals[awake] + np.bincount(cycle, weight[edges + met], pool.size)
        fraction = np.exp(np.minimum((1 - totals) / self._temperature, 500))
        first, places = group(np.concatenate((pool.item, edges + met), dtype=np.int32), len(weight))
        most_taken = np.ones(len(weight))
        np.maximum.at(most_taken, edges + met, np.repeat(shared // 2, shared // 2))
        rows = _Rows(
            first=first,
            through=np.concatenate((pool.owners(), cycle), dtype=np.int32)[places],
            floor=np.concatenate((self._floor, np.zeros(sets.members.size))),
            room=np.concatenate((np.ones(edges), sets.pairs)),
            most_taken=most_taken,
        )
        for _ in range(_SWEEPS):
            yield (len(rows.through) + 5 * len(weight)) * _UPDATE_SECONDS
            _sweep(weight, rows, fraction, self._temperature)
        return pool, fraction


def price_by_paths(
    weighted: WeightedGraph, limit: int
) -> Generator[float, None, tuple[Lists, int]]:
    """Return cycles longer than 4 within a limit, and a weight that no cycle at all is under.

    Only rows with an edge under 1/4 are searched: a cycle through none of them weighs 1 or more.
    """
    graph, ordered, weights, _, _ = weighted
    sources = np.unique(graph.row[weights < _ONE // 4]).astype(np.int64)
    pairs_per_row = int(np.diff(graph.start)[graph.column].sum()) // graph.rows + graph.vertices
    batch = 1 + _PAIRS_PER_STEP // pairs_per_row
    found, lightest = [], _ONE
    for first in range(0, len(sources), batch):
        rows = sources[first : first + batch]
        yield len(rows) * pairs_per_row * _UPDATE_SECONDS
        cycles, least = light_cycles(ordered, weights, limit, rows, _CYCLES_PER_ROW)
        found.append(cycles)
        lightest = min(lightest, least)
    return NO_LISTS.join(*found), lightest


def price_by_listing(
    weighted: WeightedGraph, limit: int
) -> Generator[float, None, tuple[Lists, int]]:
    """Do the same where sets have weight, so that shortest paths do not show the lightest cycle."""
    graph = weighted.graph
    light = np.flatnonzero(weighted.weight < _ONE // 4).astype(np.int32)
    light = light[np.argsort(graph.column[light], kind="stable")]
    removed = np.zeros(graph.edges, np.bool_)
    found, lightest, steps = [], _ONE, 0
    for start in range(0, len(light), _EDGES_PER_STEP):
        yield (steps + 2 * graph.edges) * _UPDATE_SECONDS
        firsts = light[start : start + _EDGES_PER_STEP]
        most = 2 * _CYCLES_PER_EDGE * _EDGES_PER_STEP
        cycles, left, least = cycles_through(
            weighted, firsts, removed, limit, _CYCLES_PER_EDGE, most, _MOST_LISTING_STEPS
        )
        found.append(cycles.select(np.flatnonzero(np.diff(cycles.start) > 4)))
        steps = _MOST_LISTING_STEPS - int(left)
        lightest = min(lightest, int(least)) if left else 1  # An unfinished list proves nothing.
    return NO_LISTS.join(*found), lightest


class _Rows(NamedTuple):
    """The cycles in row r are through[first[r]:first[r + 1]]."""

    first: Ints
    through: Ints
    floor: Floats  # The least that it may weigh.
    room: Floats
    most_taken: Floats  # By one cycle. A step is that many times shorter, or it would overshoot.


@hot
def _sweep(weight: Floats, rows: _Rows, fraction: Floats, temperature: float) -> None:
    """Adjust each row in turn."""
    for row in range(len(weight)):
        total, floor = 1e-300, rows.floor[row]
        for place in range(rows.first[row], rows.first[row + 1]):
            total += fraction[rows.through[place]]
        if total <= rows.room[row] and weight[row] <= floor:
            continue
        step = max(_OVERSHOOT * math.log(total / rows.room[row]), -_LONGEST_FALL)
        step = max(step / rows.most_taken[row], (floor - weight[row]) / temperature)
        weight[row] = max(weight[row] + step * temperature, floor)
        factor = math.exp(-step)
        for place in range(rows.first[row], rows.first[row + 1]):
            fraction[rows.through[place]] *= factor
