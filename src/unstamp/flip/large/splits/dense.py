"""The route for dense boards: split nearly all edges into 4-cycles, never losing one."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from unstamp.flip.large.graph import Graph, across, between
from unstamp.flip.large.jit import Ints, Random, hot
from unstamp.flip.large.splits.packing import FREE, Packing, any_free_edge, insert, onward

if TYPE_CHECKING:
    from unstamp.flip.large.piece import Piece, Task

_REACH = 64  # The later rows with which the greedy rule pairs each row.
_MOVE_SECONDS = 1e-7  # The guess for one move of the walk, as machine code.
_USUAL_MOVES = 50_000  # The moves in one step of the task. Even as Python they take under 0.25 s.
_MOST_MOVES_PER_STEP = 500_000  # On a huge board each move misses the caches, and these take 0.2 s.
# The walk gives up after this many moves for each edge with no gain, or on a huge board after
# _MOST_MOVES_PER_STEP and one move for each edge. Noise of sides 16 to 5000 is settled before
# that, and on any other board the search does better.
_PATIENCE = 30


def dense_walk(piece: Piece, random: Random) -> Task:
    """Walk on from the piece's greedy packing, in place, until the walk stalls."""
    graph, packing = piece.graph, piece.packing._replace(random=random)
    step = min(_PATIENCE * graph.edges, max(graph.edges, _USUAL_MOVES), _MOST_MOVES_PER_STEP)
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


@hot
def pair_rows(graph: Graph, packing: Packing, square: Ints) -> None:
    """Greedily pack the 4-cycles that each row forms with the next few rows.

    On a dense board this takes nearly every edge, and in the order of memory, which
    leaves the walk and its random accesses little to do.
    """
    for row in range(graph.rows):
        for other in range(row + 1, min(row + 1 + _REACH, graph.rows)):
            if packing.degree[row] == 0:
                break
            filled = 0
            for edge in graph.around[graph.start[row] : graph.start[row + 1]]:
                if packing.owner[edge] >= 0:
                    continue
                twin = between(graph, other, graph.column[edge])
                if twin < 0 or packing.owner[twin] >= 0:
                    continue
                if filled:
                    square[2], square[3] = twin, edge
                    insert(graph, packing, square)
                else:
                    square[0], square[1] = edge, twin
                filled = 2 - filled


@hot
def walk(graph: Graph, packing: Packing, square: Ints, steps: int) -> None:
    """Follow three free edges and, if a fourth closes them, pack that 4-cycle; repeat.

    The fourth edge evicts at most one cycle, so the packing never shrinks. Six or fewer
    free edges are one more cycle, which meets the bound of a quarter of the edges.
    `square` is scratch space for four edges.
    """
    for _ in range(steps):
        if packing.tally[FREE] <= 6:
            return
        middle = any_free_edge(packing)
        row, column = graph.row[middle], graph.column[middle]
        before, after = onward(graph, packing, row, middle), onward(graph, packing, column, middle)
        closing = between(graph, across(graph, before, row), across(graph, after, column))
        if closing >= 0:
            square[0], square[1], square[2], square[3] = before, middle, after, closing
            insert(graph, packing, square)
