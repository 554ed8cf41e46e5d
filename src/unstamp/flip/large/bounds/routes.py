"""The tasks that raise a piece's bound."""

from __future__ import annotations

import math
from collections.abc import Generator

from unstamp.flip import exact
from unstamp.flip.large.answers.resume import cycles_of
from unstamp.flip.large.bounds.refutation import refute
from unstamp.flip.large.bounds.scaling import Scaling, Weighing
from unstamp.flip.large.jit import Floats
from unstamp.flip.large.piece import Bound, Piece, Task
from unstamp.flip.large.squares import count_squares
from unstamp.flip.solution import Branching

POOL_BUDGETS = 50_000, 500_000
"""4-cycles, counted at each soft edge. On scanned pages the first gives the bound of the second
in a quarter of the time. Boards whose edges are all alike need the second."""

_DEAD_ENDS = 2000  # About 50 ms of the exact search, after which weights are quicker.
_STAGES_PER_CHECK = 6  # A check by the verifier takes about as long as two or three stages.


def exact_search(piece: Piece) -> Task:
    """Settle a small piece."""
    if piece.graph.edges > exact.MOST_CORNERS:
        return
    yield 0.001
    corners = piece.corners()
    search = exact.SparseSearch(corners)
    flips = search.fewest(_DEAD_ENDS)
    if flips is not None:
        piece.offer_cycles(list(cycles_of(flips)))
        branches = search.branches(len(flips))
        proof = Branching(piece=corners[0], flips=len(flips), lightest=None, branches=branches)
        piece.prove(Bound(len(flips), "search", branching=proof))


class Weigher:
    """The two routes that rest on weights. The second uses what the first has found."""

    def __init__(self, piece: Piece) -> None:
        """Start with no weights."""
        self._piece = piece
        self._found: tuple[Weighing, Floats] | None = None  # Until `branch` has used it.
        self._cycles = math.inf
        self._exhausted = False

    def scale(self, budget: int) -> Task:
        """Find weights from a pool of about this size, unless an earlier one held everything."""
        if self._exhausted:
            return
        squares = yield from count_squares(self._piece.graph)
        if not squares.any():  # Unit weights then prove more than a quarter, and quickly.
            self._piece.verify(Bound(0, "weights"))
        scaling = Scaling(self._piece.graph, squares, budget)
        self._exhausted = scaling.all_soft
        best = yield from self._cool(scaling)
        if best.cycles < self._cycles:
            self._found, self._cycles = (best, squares), best.cycles

    def _cool(self, scaling: Scaling) -> Generator[float, None, Weighing]:
        piece, best, unchecked = self._piece, None, _STAGES_PER_CHECK
        while best is None or not scaling.cold:
            weighing = yield from scaling.stage()
            if best is None or weighing.cycles < best.cycles:
                best = weighing
            unchecked += 1
            due = unchecked >= _STAGES_PER_CHECK or scaling.cold or best.flips == piece.count
            if due and best.flips > piece.bound.flips:
                piece.prove(Bound(best.flips, "weights", best.weights))
                unchecked = 0
        return best

    def branch(self) -> Task:
        """Refute one count of cycles after another, until one is met or is too hard."""
        if self._found is None:
            return
        piece, (weighing, squares) = self._piece, self._found
        self._found = None
        while True:
            flips = piece.bound.flips
            outcome = yield from refute(
                piece.graph, weighing, squares, piece.graph.edges // 2 - flips
            )
            if outcome.split is not None:
                piece.offer(outcome.split)
            if outcome.branches is None:
                return
            proof = Branching(
                piece=piece.corners([0])[0],
                flips=flips + 1,
                lightest=weighing.lightest,
                branches=tuple(piece.corners(outcome.branches)),
            )
            piece.prove(Bound(flips + 1, "exact cover", weighing.weights, proof))
