"""Edge weights by iterative scaling.

The best weights are the dual of the linear program that packs cycles in fractions. Give each
cycle in a pool the fraction exp((1 - its weight) / T), and adjust one edge's weight at a time
so that the fractions through it add up to 1. As T falls, the weights approach that dual.
"""

from __future__ import annotations

import math
from collections.abc import Generator
from typing import NamedTuple

import numpy as np

from unstamp.flip.large.bounds.pricing import light_cycles, lightest_first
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


class Weighing(NamedTuple):
    """Positive integer weights on the edges, and a weight that no cycle is under."""

    weights: Longs
    lightest: int

    @property
    def cycles(self) -> float:
        """The most cycles that a split can have."""
        return int(self.weights.sum()) / self.lightest

    @property
    def flips(self) -> int:
        """The fewest flips that an answer can have."""
        return len(self.weights) // 2 - int(self.weights.sum()) // self.lightest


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
        self._floor = np.where(soft, 1 / _ONE, 0.25)
        self._weight = np.full(graph.edges, 0.25)
        self._temperature = _FIRST_TEMPERATURE
        self._names = np.random.default_rng(0).integers(1 << 62, size=graph.edges)

    @property
    def cold(self) -> bool:
        """Whether the last stage is over."""
        return self._temperature < _LAST_TEMPERATURE

    def stage(self) -> Generator[float, None, Weighing]:
        """Sweep at one temperature, add the cycles that are then light, and cool."""
        graph, weight, temperature = self._graph, self._weight, self._temperature
        pool = self._squares.join(self._long)
        fraction = (1 - pool.totals(weight)) / temperature
        awake = np.flatnonzero(fraction > -_DORMANT)
        pool, fraction = pool.select(awake), np.exp(np.minimum(fraction[awake], 500))
        first, places = group(pool.edge, graph.edges)
        through = np.repeat(np.arange(pool.size, dtype=np.int32), np.diff(pool.start))[places]
        for _ in range(_SWEEPS):
            yield (len(through) + 5 * graph.edges) * _UPDATE_SECONDS
            _sweep(weight, self._floor, first, through, fraction, temperature)
        weights = np.ceil(weight * _ONE).astype(np.int64)
        found, lightest = yield from price(graph, weights, int((1 + _WANTED * temperature) * _ONE))
        long = self._long.join(found)
        self._long = long.select(np.unique(long.totals(self._names), return_index=True)[1])
        self._temperature *= _COOLING
        return Weighing(weights, lightest)


def price(graph: Graph, weights: Longs, limit: int) -> Generator[float, None, tuple[Cycles, int]]:
    """Return cycles longer than 4 within a limit, and a weight that no cycle at all is under.

    Only rows with an edge under 1/4 are searched: a cycle through none of them weighs 1 or more.
    """
    ordered = lightest_first(graph, weights)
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


@hot
def _sweep(
    weight: Floats, floor: Floats, first: Ints, through: Ints, fraction: Floats, temperature: float
) -> None:
    """Adjust each edge in turn. The cycles through edge e are through[first[e]:first[e + 1]]."""
    for edge in range(len(weight)):
        total = 1e-300
        for place in range(first[edge], first[edge + 1]):
            total += fraction[through[place]]
        if total <= 1 and weight[edge] <= floor[edge]:
            continue
        step = max(_OVERSHOOT * math.log(total), -_LONGEST_FALL)
        step = max(step, (floor[edge] - weight[edge]) / temperature)
        weight[edge] = max(weight[edge] + step * temperature, floor[edge])
        factor = math.exp(-step)
        for place in range(first[edge], first[edge + 1]):
            fraction[through[place]] *= factor
