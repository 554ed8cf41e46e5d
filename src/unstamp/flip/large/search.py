"""The task that looks for better answers: the dense walk, then ever longer cooling runs."""

from __future__ import annotations

import itertools
import math
import random

import numpy as np

from unstamp.flip.large.anneal import Annealer, Pool, anneal, annealer, pool_of
from unstamp.flip.large.complete import complete
from unstamp.flip.large.jit import random_state
from unstamp.flip.large.listing import cycles_up_to
from unstamp.flip.large.packing import FREE, empty_packing
from unstamp.flip.large.piece import Piece, Task
from unstamp.flip.large.walk import walk

_MOVE_SECONDS = 1e-7
_MOST_MOVES_PER_STEP = 400_000
_MOST_REACH = 30
_NEARLY_THERE = 6


def search(piece: Piece, seed: int, worker: int) -> Task:
    """Improve a piece's answer for as long as the caller keeps asking."""
    if worker == 0:
        yield from dense_walk(piece, seed)
    else:
        yield 0.1 + 20 * piece.graph.edges * _MOVE_SECONDS  # The walk often ends the matter.
    yield from cooling_runs(piece, random.Random(f"{seed}/{worker}"))


def dense_walk(piece: Piece, seed: int) -> Task:
    """Walk on from the greedy answer until the bound is met or the walk stalls."""
    graph, packing = piece.graph, piece.packing
    packing.random[:] = random_state(seed)
    steps = min(50 * graph.edges, 2_000_000)
    stalls = 0
    while stalls < 3 + graph.edges // 200_000:
        yield steps * _MOVE_SECONDS
        free = packing.tally[FREE]
        walk(graph, packing, np.zeros(4, np.int32), steps)
        piece.offer(complete(graph, packing))
        stalls = stalls + 1 if packing.tally[FREE] == free else 0


def cooling_runs(piece: Piece, dice: random.Random) -> Task:
    """Anneal again and again, each time for longer and with other settings.

    No one setting suits every board, so they are drawn from the ranges that work.
    """
    graph = piece.graph
    squares = pool_of(graph, piece.squares())
    # A fit to measurements: the more 4-cycles an edge can choose from, the colder it freezes.
    choices = len(squares.through) / graph.edges
    freezing = 1 / (2.6 + 1.2 * math.log(max(choices, 10)))
    for attempt in itertools.count():
        # The last few cycles turn up most often just above freezing, so some runs stay there.
        simmer = piece.count - piece.lower_bound <= _NEARLY_THERE and dice.random() < 0.7
        least = 0.38 if simmer and choices < 50 else 0.3
        keep = dice.uniform(least, 0.47)  # The worth of a typical cycle.
        hottest, coldest = (1.12 * freezing, 0.89 * freezing) if simmer else (1 / 4.8, 1 / 11)
        heats = keep * hottest, keep * coldest
        length = graph.edges / piece.best.size
        cost, pool = np.full(graph.edges, 1 / length), squares
        if piece.weights is not None and dice.random() < 0.7:
            trust = dice.uniform(0.3, 0.9)
            cost += trust * (piece.weights / piece.weights.mean() / length - cost)
            # Good splits are made of cycles that the weights call light, whatever their length.
            limit = int(piece.lightest * dice.uniform(1.1, 1.4))
            light, whole = cycles_up_to(graph, piece.weights, limit, 50 * graph.edges, 10_000_000)
            pool = pool_of(graph, light) if whole else squares
        reach = dice.randint(2, min(round(length), _MOST_REACH))
        run = annealer(graph, cost * (1 - keep), dice.uniform(0.05, 0.3 if simmer else 0.45), reach)
        moves = graph.edges * 200 * 1.5 ** min(attempt, 14)
        yield from _cool(piece, pool, run, heats, int(moves), dice.getrandbits(32))


def _cool(
    piece: Piece, pool: Pool, run: Annealer, heats: tuple[float, float], moves: int, seed: int
) -> Task:
    """Anneal from an empty packing, cooling geometrically from one heat to the other."""
    graph = piece.graph
    packing = empty_packing(graph, random_state(seed))
    hottest, coldest = heats
    step = min(20_000 + 10 * graph.edges, _MOST_MOVES_PER_STEP)
    steps = max(moves // step, 4)
    for index in range(steps):
        yield step * _MOVE_SECONDS
        heat = hottest * (coldest / hottest) ** (index / (steps - 1))
        left = step
        while left and not piece.done:
            left = anneal(graph, packing, pool, run, heat, left, piece.best.size)
            piece.offer(complete(graph, packing))
