"""The route for dense boards: walk on from the greedy answer until the walk stalls."""

from __future__ import annotations

import numpy as np

from unstamp.flip.large.answers.packing import FREE
from unstamp.flip.large.answers.walk import walk
from unstamp.flip.large.jit import Random
from unstamp.flip.large.piece import Piece, Task

_MOVE_SECONDS = 1e-7
_MOST_MOVES_PER_STEP = 500_000  # A move on a huge board misses the caches: this is up to 0.2 s.
# Moves for each edge without a gain, up to one step and one more for each edge. Noise of sides
# 16 to 5000 is settled within that, and on anything else the search does better.
_PATIENCE = 30


def dense_walk(piece: Piece, random: Random) -> Task:
    """Improve the piece's greedy packing in place."""
    graph, packing = piece.graph, piece.packing._replace(random=random)
    step = min(_PATIENCE * graph.edges, _MOST_MOVES_PER_STEP)
    idle = 0
    while idle < min(_PATIENCE * graph.edges, _MOST_MOVES_PER_STEP + graph.edges):
        yield step * _MOVE_SECONDS
        free = packing.tally[FREE]
        walk(graph, packing, np.zeros(4, np.int32), step)
        if packing.tally[FREE] < free:
            idle = 0
            piece.offer_packing(packing)
        else:
            idle += step
