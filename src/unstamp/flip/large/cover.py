"""The last gap: decide with CP-SAT whether the bound can be met.

Call a cycle's weight above the lightest its *excess*. The excesses of a split into m
cycles add up to sum(weights) - m * lightest, so no cycle with more excess than that can
occur. If all the others can be listed, an exact cover by them settles whether m is
possible. A list that was cut short proves nothing, so it is never used.
"""

from __future__ import annotations

import itertools
from typing import Any

import numpy as np

from unstamp.flip.large.anneal import pool_of
from unstamp.flip.large.graph import Cycles
from unstamp.flip.large.jit import Longs
from unstamp.flip.large.listing import cycles_up_to
from unstamp.flip.large.piece import Piece, Task

_MOST_CYCLES = 150_000


def exact_cover(piece: Piece) -> Task:
    """Meet the bound, or refute it and try the next, while the candidates can be listed."""
    graph = piece.graph
    weights = np.ones(graph.edges, np.int64) if piece.weights is None else piece.weights
    while True:
        yield 0.1
        slack = int(weights.sum()) - piece.ceiling * piece.lightest
        limit = piece.lightest + slack
        cycles, whole = cycles_up_to(graph, weights, limit, _MOST_CYCLES, 50_000_000)
        if not whole:
            return
        excess = cycles.totals(weights) - piece.lightest
        # Clause learning alone is usually quickest, but some gaps need linear relaxations.
        for attempt in itertools.count():
            effort = 2.0**attempt
            yield (effort if attempt else 0.2) + cycles.size * 1e-4
            if _decide(piece, cycles, excess, slack, effort, relax=attempt % 2 == 1):
                break


def _decide(
    piece: Piece, cycles: Cycles, excess: Longs, slack: int, effort: float, *, relax: bool
) -> bool:
    """Look for a split whose excesses fit in the slack; say whether that was settled."""
    from ortools.sat.python import cp_model

    model = cp_model.CpModel()
    chosen = [model.new_bool_var("") for _ in range(cycles.size)]
    pool = pool_of(piece.graph, cycles)
    for names in np.split(pool.through, pool.start[1:-1]):
        model.add_exactly_one([chosen[name] for name in names.tolist()])
    model.add(cp_model.LinearExpr.weighted_sum(chosen, excess.tolist()) <= slack)

    solver: Any = cp_model.CpSolver()
    settings = solver.parameters
    if relax:
        model.maximize(cp_model.LinearExpr.sum(chosen))
        model.add(cp_model.LinearExpr.sum(chosen) == piece.ceiling)
    settings.linearization_level = 2 if relax else 0
    settings.cp_model_presolve = settings.catch_sigint_signal = False
    settings.cp_model_probing_level = settings.symmetry_level = 0
    settings.num_workers = 1
    settings.max_deterministic_time = effort
    settings.max_time_in_seconds = piece.seconds_left
    piece.cancel = solver.stop_search
    status = solver.solve(model)
    if status == cp_model.INFEASIBLE:
        piece.cap(piece.ceiling - 1, "exact cover")
    elif status in (cp_model.OPTIMAL, cp_model.FEASIBLE):
        piece.offer(cycles.select(np.flatnonzero(list(solver.response_proto.solution))))
    else:
        return False
    return True
