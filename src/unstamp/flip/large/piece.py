"""One connected piece of the corner graph, and what the routes know about it so far."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable, Iterator, Sequence

import numpy as np

from unstamp.flip.large.complete import complete
from unstamp.flip.large.graph import NO_CYCLES, Cycles, build, rectangles
from unstamp.flip.large.jit import Ints, Longs, random_state
from unstamp.flip.large.listing import cycles_up_to
from unstamp.flip.large.packing import empty_packing
from unstamp.flip.large.walk import pair_rows
from unstamp.flip.solution import Proof, Rectangle

Task = Iterator[float]
"""Work in steps. Before each step a task yields a guess at its seconds, made without a clock."""

_MOST_SQUARES = 1_500_000


class Piece:
    """The meeting point of the tasks that work on one piece, from any thread."""

    def __init__(self, y: Ints, x: Ints, deadline: float) -> None:
        """Build the graph on the odd corners (y, x), and a first answer by greedy rules."""
        self.y, self.x, self.deadline = y, x, deadline
        self.graph = build(y, x)
        self.packing = empty_packing(self.graph, random_state(0))
        pair_rows(self.graph, self.packing, np.zeros(4, np.int32))
        self.best = complete(self.graph, self.packing)
        self.ceiling = self.graph.edges // 4  # No split has more cycles than this.
        self.proof: Proof = "corners"
        self.weights: Longs | None = None  # The best so far; None stands for all ones.
        self.lightest = 4  # No cycle weighs less under these weights.
        self.cancel: Callable[[], object] = lambda: None  # Interrupts a solver at work.
        self._searched: Sequence[Rectangle] = ()
        self._squares: Cycles | None = None
        self._lock = threading.Lock()
        if self.graph.edges == len(self.graph.start) - 1:  # The piece is a single cycle.
            self.weigh(np.ones(self.graph.edges, np.int64), self.graph.edges)

    @property
    def count(self) -> int:
        """The number of flips in the best answer."""
        return len(self._searched) or self.graph.edges // 2 - self.best.size

    @property
    def lower_bound(self) -> int:
        """The number of flips proven necessary."""
        return self.graph.edges // 2 - self.ceiling

    @property
    def seconds_left(self) -> float:
        """The time until the deadline."""
        return max(0.0, self.deadline - time.monotonic())

    @property
    def done(self) -> bool:
        """Whether the answer is proven or the time is up."""
        return self.count == self.lower_bound or not self.seconds_left

    def offer(self, split: Cycles) -> None:
        """Keep a split of all the edges if it is the best so far."""
        with self._lock:
            if split.size > self.best.size:
                self.best = split

    def cap(self, cycles: int, proof: Proof) -> None:
        """Record a proof that no split has more than so many cycles."""
        if cycles < self.ceiling:
            self.proof, self.ceiling = proof, cycles

    def weigh(self, weights: Longs, lightest: int) -> None:
        """Record better edge weights, and the bound that they prove."""
        self.weights, self.lightest = weights, lightest
        self.cap(int(weights.sum()) // lightest, "weights")

    def settle(self, flips: Sequence[Rectangle]) -> None:
        """Record the answer of the exact search."""
        self._searched = flips
        self.cap(self.graph.edges // 2 - len(flips), "search")

    def squares(self) -> Cycles:
        """Return all 4-cycles, or none if they are too many to keep."""
        if self._squares is None:
            ones = np.ones(self.graph.edges, np.int64)
            most = min(_MOST_SQUARES, self.graph.edges**2)
            squares, whole = cycles_up_to(self.graph, ones, 4, most, 60_000_000)
            self._squares = squares if whole else NO_CYCLES
        return self._squares

    def rectangles(self) -> Ints:
        """Return the best answer, one rectangle to a row."""
        if self._searched:
            return np.array(self._searched, np.int32)
        return rectangles(self.best, self.y, self.x)
