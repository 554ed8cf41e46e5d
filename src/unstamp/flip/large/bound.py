"""The lower bound: edge weights from the duals of the cycle-packing linear program.

If every cycle weighs at least D, no split has more than sum(weights) // D cycles. The
duals are rounded to integers and D is *computed* for them, so the bound is exact however
far the solver got.
"""

from __future__ import annotations

from collections.abc import Generator
from typing import Any

import highspy
import numpy as np

from unstamp.flip.large.graph import NO_CYCLES, Cycles
from unstamp.flip.large.jit import Longs
from unstamp.flip.large.listing import light_cycles
from unstamp.flip.large.piece import Piece, Task

_SCALE = 1 << 24  # The integer weight of a cycle whose dual constraint is tight.
_CLOSE = 0.01  # The program counts as solved when its two values are within so many cycles.


def linear_program(piece: Piece) -> Task:
    """Tighten a piece's weights by column generation."""
    edges = piece.graph.edges
    yield edges * 1e-5
    fresh, columns = _distinct(piece.squares().join(piece.best)), 0
    program = _program(piece)
    bound = edges / 4
    while fresh.size:
        columns += fresh.size
        yield 0.01 + columns * min(edges, 3000) * 1e-7
        ones = np.ones(len(fresh.edge))
        limits = np.zeros(fresh.size), np.full(fresh.size, np.inf)
        gains = -ones[: fresh.size]
        program.addCols(fresh.size, gains, *limits, len(ones), fresh.start[:-1], fresh.edge, ones)
        program.setOptionValue("time_limit", program.getRunTime() + piece.seconds_left)
        program.run()
        solution = program.getSolution()
        if not solution.dual_valid:
            return
        duals = np.clip(-np.nan_to_num(solution.row_dual), 0, 1)
        weights = np.maximum(1, np.ceil(duals * _SCALE)).astype(np.int64)
        fresh, lightest = yield from _price(piece, weights)
        if weights.sum() / lightest < bound:
            bound = weights.sum() / lightest
            piece.weigh(weights, lightest)
        if bound + program.getObjectiveValue() < _CLOSE:
            return


def _program(piece: Piece) -> Any:
    """Return a program with one row per edge and no cycles yet."""
    program: Any = highspy.Highs()  # type: ignore[no-untyped-call]
    # An interior point spreads the weights evenly, which leaves far fewer cycles to price.
    options = {"solver": "ipx", "run_crossover": "off", "ipm_optimality_tolerance": 1e-7}
    for name, value in {"output_flag": False, "presolve": "off", **options}.items():
        program.setOptionValue(name, value)
    program.cbIpmInterrupt.subscribe(lambda event: event.interrupt(piece.done))
    edges = piece.graph.edges
    empty = np.zeros(edges, np.int32), np.zeros(0, np.int32), np.zeros(0)
    program.addRows(edges, np.full(edges, -np.inf), np.ones(edges), 0, *empty)
    return program


def _price(piece: Piece, weights: Longs) -> Generator[float, None, tuple[Cycles, int]]:
    """Return some cycles that are too light, and a weight that no cycle is under."""
    graph = piece.graph
    limit = lightest = _SCALE - _SCALE // 100_000
    # Every cycle meets both sides of the graph, so the smaller side reaches them all.
    sides = np.split(np.arange(len(graph.start) - 1), [graph.rows])
    sources = min(sides, key=len)
    each = min(max(3, graph.edges // len(sources)), 30)
    found = NO_CYCLES
    batch = max(1, 2_000_000 // graph.edges)
    for first in range(0, len(sources), batch):
        some = sources[first : first + batch]
        yield len(some) * graph.edges * 2e-8
        cycles, least = light_cycles(graph, weights, limit, some, each)
        found, lightest = found.join(cycles), min(lightest, least)
    return _distinct(found), lightest


def _distinct(cycles: Cycles) -> Cycles:
    """Drop repeats, told by a hash. A collision would only lose a column, never the bound."""
    keys = np.random.default_rng(0).integers(1 << 62, size=cycles.edge.max(initial=0) + 1)
    return cycles.select(np.unique(cycles.totals(keys), return_index=True)[1])
