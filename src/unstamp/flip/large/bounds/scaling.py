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
from unstamp.flip.large.bounds.listing import Weighted, cycles_through
from unstamp.flip.large.bounds.pricing import light_cycles, lightest_first
from unstamp.flip.large.bounds.sets import Sets, indexed, overfilled
from unstamp.flip.large.graph import NO_CYCLES, Cycles, Graph, group
from unstamp.flip.large.jit import Floats, Ints, Longs, hot
from unstamp.flip.large.squares import list_squares

_ONE = 1 << 24  # The integer for a weight of 1. Rounding costs under 0.03 in 200,000 cycles.
# Tried on fax pages and photos: a start at 0.005 loses half a flip of the bound, and cooling by
# 0.7 or 0.8 changes it by less than that.
_FIRST_TEMPERATURE = 0.05
_LAST_TEMPERATURE = 0.00001
_COOLING = 0.75
_SWEEPS = 20  # At each temperature.
_OVERSHOOT = 1.5  # Steps are longer than the exact ones, which speeds convergence below 2.
_LONGEST_FALL = 3.0  # In one step, in units of T, lest an edge drop past unpooled cycles.
_WANTED = 2.0  # A cycle joins the pool if it weighs less than 1 + this * T,
_DORMANT = 15.0  # and rests while it weighs more than 1 + this * T, at a fraction under 1e-6.
_CYCLES_PER_ROW = 8  # That one search by shortest paths adds.
_PAIRS_PER_STEP = 3_000_000  # Of neighbouring edges, in a search by shortest paths: some 20 ms.
_UPDATE_SECONDS = 4e-9

# On icons, reheating to 0.01 gains a tenth less. 0.04 ends with the same bounds, and is slower.
_REHEATED = 0.02
_SEARCHED = 0.001, 0.012  # Sets are looked for between these temperatures.
_CYCLES_PER_EDGE = 8  # A balanced edge has no more than e**_WANTED pooled cycles that are wanted.
_EDGES_PER_STEP = 200  # To list from.
_MOST_LISTING_STEPS = 20_000_000  # For those: some 0.1 s. The verifier could not follow anyway.


class Weighing(NamedTuple):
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
        self._squares = Cycles(
            np.arange(0, 4 * size + 1, 4, dtype=np.int32), found[: 4 * size].copy()
        )
        self._long = NO_CYCLES
        self._sets = indexed(NO_CYCLES, graph.edges)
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

    def stage(self) -> Generator[float, None, Weighing]:
        """Sweep at one temperature, add the cycles and sets that are then wanted, and cool."""
        graph, temperature = self._graph, self._temperature
        pool, fraction = yield from self._balance()
        weights = np.ceil(self._weight * _ONE).astype(np.int64)
        weights, set_weights = weights[: graph.edges], weights[graph.edges :]
        sets, weighed = self._sets, np.flatnonzero(set_weights)
        if len(weighed) < len(set_weights):
            sets = indexed(sets.members.select(weighed), graph.edges)
        weighted = Weighted(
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
        return Weighing(weights, lightest, sets, weighted.set_weight)

    def _firsts(self, lists: Cycles) -> Longs:
        """Return the index of the first list with each choice of edges."""
        return np.unique(lists.totals(self._names), return_index=True)[1]

    def _add_sets(self, found: Cycles) -> None:
        members = self._sets.members.join(found)
        self._sets = indexed(members.select(np.sort(self._firsts(members))), self._graph.edges)
        rows = self._graph.edges + self._sets.members.size
        self._weight = np.pad(self._weight, (0, rows - len(self._weight)))

    def _balance(self) -> Generator[float, None, tuple[Cycles, Floats]]:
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
        first, places = group(np.concatenate((pool.edge, edges + met), dtype=np.int32), len(weight))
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


def price_by_paths(weighted: Weighted, limit: int) -> Generator[float, None, tuple[Cycles, int]]:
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
    return NO_CYCLES.join(*found), lightest


def price_by_listing(weighted: Weighted, limit: int) -> Generator[float, None, tuple[Cycles, int]]:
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
    return NO_CYCLES.join(*found), lightest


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
