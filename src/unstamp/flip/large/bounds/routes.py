"""The tasks that raise a piece's bound."""

from __future__ import annotations

import numpy as np

from unstamp._util.record import unchecked
from unstamp.flip import exact
from unstamp.flip.cycles import cycles_of
from unstamp.flip.large.bounds.refutation import refute
from unstamp.flip.large.bounds.scaling import Dual, Scaling
from unstamp.flip.large.piece import Bound, Piece, Task
from unstamp.flip.large.squares import count_squares
from unstamp.flip.solution import Branching

_POOL_BUDGETS = 50_000, 500_000
"""4-cycles, counted at each soft edge. On scanned pages the first gives the bound of the second
in a quarter of the time. Boards whose edges are all alike need the second."""

_DEAD_ENDS = 2000  # About 50 ms of the exact search, after which weights are quicker.
_REHEATINGS = 6  # On icons each gains a third as much as the last, so the sixth gains little.
_LEAST_GAIN = 0.02  # In cycles. After a reheating with less, as on random boxes, none follows.
# For listing, and again for branching: some 0.2 s while weights may still improve, and then 2 s.
_QUICK_WORK, _FULL_WORK = 20_000_000, 300_000_000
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


class BoundRoutes:
    """The routes that rest on weights. Each goes on from what the ones before have found."""

    def __init__(self, piece: Piece) -> None:
        """Start with no weights."""
        self._piece = piece
        self._squares = np.zeros(0)
        self._scaling: Scaling | None = None  # The one that gave the best weights.
        self._best: Dual | None = None
        self._work_done = 0  # The most that branching has been given with the best weights.
        self._gains = True

    def plan(self) -> list[tuple[str, Task]]:
        """Return the tasks in their order."""
        tasks = []
        for budget in _POOL_BUDGETS:
            tasks += [("weights", self.scale(budget)), ("branching", self.branch(_QUICK_WORK))]
        for _ in range(_REHEATINGS):
            tasks += [("odd sets", self.tighten()), ("branching", self.branch(_QUICK_WORK))]
        return [*tasks, ("branching", self.branch(_FULL_WORK))]

    def scale(self, budget: int) -> Task:
        """Find weights from a pool of about this size, unless an earlier one held everything."""
        if self._scaling is None:
            self._squares = yield from count_squares(self._piece.graph)
            if not self._squares.any():  # Unit weights then prove more than a quarter, and quickly.
                self._piece.verify(Bound(0, "weights"))
        elif self._scaling.all_soft:
            return
        yield from self._cool(Scaling(self._piece.graph, self._squares, budget))

    def tighten(self) -> Task:
        """Cool again with odd sets, unless that gained nothing the last time."""
        if self._scaling and self._best and self._gains:
            before = self._best.cycles
            self._scaling.reheat()
            yield from self._cool(self._scaling)
            self._gains = self._best.cycles < before - _LEAST_GAIN

    def _cool(self, scaling: Scaling) -> Task:
        piece, stages = self._piece, _STAGES_PER_CHECK
        while not scaling.cold:
            dual = yield from scaling.stage()
            if self._best is None or dual.cycles < self._best.cycles:
                self._scaling, self._best, self._work_done = scaling, dual, 0
            best = self._best
            stages += 1
            due = stages >= _STAGES_PER_CHECK or scaling.cold or best.flips == piece.count
            if due and best.flips > piece.bound.flips:
                proof = self._proof(best, best.flips, []) if len(best.set_weights) else None
                piece.prove(Bound(best.flips, "weights", best.weights, proof))
                stages = 0

    def branch(self, work: int) -> Task:
        """Refute one count of cycles after another, until one is met or is too hard."""
        piece, dual = self._piece, self._best
        if dual is None or work <= self._work_done:
            return
        self._work_done, flips = work, max(piece.bound.flips, dual.flips)
        while flips == piece.bound.flips:  # Else the verifier gave up on the step before.
            wanted = piece.graph.edges // 2 - flips
            outcome = yield from refute(piece.graph, dual, self._squares, wanted, work)
            if outcome.split is not None:
                piece.offer(outcome.split)
            if outcome.branches is None:
                return
            flips += 1
            proof = self._proof(dual, flips, outcome.branches.tolist())
            piece.prove(Bound(flips, "exact cover", dual.weights, proof))

    def _proof(self, dual: Dual, flips: int, branches: list[int]) -> Branching:
        piece, members = self._piece, dual.sets.members
        sets = map(piece.corners, np.split(members.item, members.start[1:])[:-1])
        return unchecked(
            Branching,
            piece=piece.corners([0])[0],
            flips=flips,
            lightest=dual.lightest,
            branches=tuple(piece.corners(branches)),
            sets=tuple(zip(dual.set_weights.tolist(), map(tuple, sets), strict=True)),
        )
