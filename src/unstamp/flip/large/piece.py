"""One connected piece of the corner graph, with its best split and its best verified bound."""

from __future__ import annotations

import threading
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from unstamp.errors import VerificationError
from unstamp.flip.large.bits import random_state
from unstamp.flip.large.graph import NO_LISTS, Lists, build
from unstamp.flip.large.jit import Ints, Longs
from unstamp.flip.large.ledger import Ledger
from unstamp.flip.large.splits.complete import free_cycles
from unstamp.flip.large.splits.dense import pair_rows
from unstamp.flip.large.splits.packing import PACKED, Packing, empty_packing, packed_cycles
from unstamp.flip.solution import Branching, Proof
from unstamp.flip.verification.budget import Budget, TooLongError, steps_for
from unstamp.flip.verification.certificate import piece_bound

Task = Iterator[float]
"""Work in steps. Before each step a task yields a guess at its seconds, made without a clock."""


class StoppedError(Exception):
    """The work on a piece was called off in the middle of a step."""


class Bound(NamedTuple):
    """How many flips a piece needs, and its part of the certificate that says so."""

    flips: int
    proof: Proof
    weights: Longs | None = None  # None stands for all ones.
    branching: Branching | None = None
    steps: int = 0  # That the verifier took.


class Piece:
    """The meeting point of the tasks that work on one piece, from any thread."""

    def __init__(
        self, y: Ints, x: Ints, stop: threading.Event, ledger: Ledger | None = None
    ) -> None:
        """Build the graph on the odd corners (y, x), and a first answer by greedy rules.

        `ledger` is shared with the board's other pieces, if there are any.
        """
        self.y, self.x, self._stop = y, x, stop
        self._ledger = ledger or Ledger(len(y))
        self._lock = threading.Lock()
        self.graph = build(y, x)
        self.best = NO_LISTS
        self.bound = Bound(-(-self.graph.edges // 4), "corners")
        self.packing = empty_packing(self.graph, random_state(0))
        pair_rows(self.graph, self.packing, np.zeros(4, np.int32))
        self.offer_packing(self.packing)
        if self.graph.edges == self.graph.vertices:  # The piece is a single cycle.
            self.prove(Bound(self.count, "weights"))

    @property
    def count(self) -> int:
        """The number of flips in the best answer."""
        return self.graph.edges // 2 - self.best.size

    @property
    def done(self) -> bool:
        """Whether the answer is proven or the run is over."""
        return self.count == self.bound.flips or self._stop.is_set()

    def corners(self, edges: Sequence[int] | Ints | slice = slice(None)) -> list[tuple[int, int]]:
        """Return the (y, x) of some edges, by default of all."""
        return list(zip(self.y[edges].tolist(), self.x[edges].tolist(), strict=True))

    def offer(self, split: Lists) -> None:
        """Keep a split of all the edges if it is the best so far."""
        with self._lock:
            if split.size > self.best.size:
                self.best = split

    def offer_packing(self, packing: Packing) -> None:
        """Offer a packing together with the cycles that its free edges make."""
        rest = free_cycles(self.graph, packing)
        if packing.tally[PACKED] + rest.size > self.best.size:
            self.offer(packed_cycles(packing).join(rest))

    def offer_cycles(self, cycles: Sequence[Sequence[tuple[int, int]]]) -> None:
        """Offer a split whose cycles are given as corners."""
        y, x = np.array([corner for cycle in cycles for corner in cycle], np.int64).T
        edges = np.searchsorted((self.y.astype(np.int64) << 32) | self.x, (y << 32) | x)
        start = np.cumsum([0, *map(len, cycles)], dtype=np.int32)
        self.offer(Lists(start, edges.astype(np.int32)))

    def prove(self, bound: Bound) -> None:
        """Keep a better bound, once the independent verifier agrees with it."""
        if bound.flips > self.bound.flips:
            self.verify(bound)

    def verify(self, bound: Bound) -> None:
        """Ask the verifier what a bound's evidence proves, which may be more than it claims."""
        weights = [1] * self.graph.edges if bound.weights is None else bound.weights.tolist()
        piece = dict(zip(self.corners(), weights, strict=True))
        budget = Budget(steps_for(len(piece)), self._check_stop)  # As if the piece were alone.
        try:
            proven = piece_bound(piece, bound.branching, budget)
        except TooLongError:
            return  # A bound that nobody could check does not count.
        if proven < bound.flips:
            raise VerificationError(f"the weights prove {proven} flips, not {bound.flips}")
        with self._lock:
            is_better = proven > self.bound.flips
            if is_better and self._ledger.exchange(len(piece), self.bound.steps, budget.spent):
                self.bound = bound._replace(flips=proven, steps=budget.spent)

    def _check_stop(self) -> None:
        if self._stop.is_set():
            raise StoppedError

    def branching(self) -> Branching | None:
        """Return the proof that a certificate needs for this piece, beside the weights."""
        if self.bound.proof != "corners":
            return self.bound.branching
        # With no proof, the verifier looks for the lightest cycle. That must have four corners, or
        # it proves another bound, and the search must have its share of the budget.
        has_square = (np.diff(self.best.start) == 4).any() or self.count == self.bound.flips
        if has_square and not self._ledger.has_lent:
            return None
        (first,) = self.corners([0])
        return Branching(piece=first, flips=self.bound.flips, lightest=4, branches=())
