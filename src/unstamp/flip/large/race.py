"""Run the routes side by side on each piece until answer and bound meet or time is up."""

from __future__ import annotations

import os
import time
from collections.abc import Callable

import numpy as np

from unstamp.flip import exact
from unstamp.flip.board import Board
from unstamp.flip.large.graph import pieces
from unstamp.flip.large.jit import Ints
from unstamp.flip.large.piece import Piece, Task
from unstamp.flip.large.schedule import Workers
from unstamp.flip.large.search import search
from unstamp.flip.large.warm import warm_up
from unstamp.flip.solution import Progress, Proof, Rectangle

_PROOFS: tuple[Proof, ...] = ("corners", "weights", "search", "exact cover")
_SECONDS_PER_CORNER = 1.2e-6  # Kept back for building, verifying and printing the answer.
_MOST_EDGES_IN_SEARCH = 8_000_000  # Each search has its own packing; this caps their memory.


class Race:
    """The work on one board. Its answer and bound are valid whenever `pieces` is set."""

    def __init__(self, board: Board) -> None:
        """Find the odd corners."""
        cells = np.frombuffer(b"".join(board.lines), np.uint8) & 1
        odd = np.pad(cells.reshape(board.rows, board.columns), 1)
        odd = odd[1:] ^ odd[:-1]
        self._y, self._x = (axis.astype(np.int32) for axis in np.nonzero(odd[:, 1:] ^ odd[:, :-1]))
        self._places: list[Ints] = []
        self.pieces: list[Piece] = []

    def run(
        self,
        started: float,
        time_limit: float,
        seed: int,
        jobs: int | None,
        progress: Callable[[Progress], object],
    ) -> None:
        """Work until every piece is proven, or until `time_limit` after `started`."""
        corners = len(self._y)
        compiling = Progress(
            count=corners // 2, lower_bound=-(-corners // 4), seconds=0.0, compiling=True
        )
        before = time.monotonic()
        if warm_up(lambda: progress(compiling)):
            started += time.monotonic() - before
        deadline = started + time_limit - corners * _SECONDS_PER_CORNER
        self._places = list(pieces(self._y, self._x))
        self.pieces = [Piece(self._y[place], self._x[place], deadline) for place in self._places]
        jobs = jobs or _cores()
        workers = Workers(self._tasks(seed, jobs), jobs)
        try:
            while True:
                finished = all(piece.done for piece in self.pieces)
                progress(self._progress(time.monotonic() - started))
                if finished or workers.wait(0.05):
                    break
                self._cancel_done()
        finally:
            self._stop(workers)

    def _tasks(self, seed: int, jobs: int) -> list[tuple[Piece, Task]]:
        unproven = [piece for piece in self.pieces if not piece.done]
        edges = sum(piece.graph.edges for piece in unproven)
        searches = max(1, min(jobs, _MOST_EDGES_IN_SEARCH // max(edges, 1)))
        return [
            (piece, task)
            for piece in unproven
            for task in (prove(piece, jobs), *(search(piece, seed, n) for n in range(searches)))
        ]

    def _progress(self, seconds: float) -> Progress:
        count = sum(piece.count for piece in self.pieces)
        bound = sum(piece.lower_bound for piece in self.pieces)
        return Progress(count=count, lower_bound=bound, seconds=seconds, compiling=False)

    def _cancel_done(self) -> None:
        for piece in self.pieces:
            if piece.done:
                piece.cancel()

    def _stop(self, workers: Workers) -> None:
        """Call the tasks off. One that is deep in a solver may end after this returns."""
        for piece in self.pieces:
            piece.deadline = 0.0
        for _ in range(5):
            self._cancel_done()
            if workers.wait(0.02):
                return

    def rectangles(self) -> tuple[Rectangle, ...]:
        """Return the best answer, in reading order."""
        found = np.concatenate([piece.rectangles() for piece in self.pieces])
        found = found[np.argsort(found[:, 0].astype(np.int64) << 32 | found[:, 1], kind="stable")]
        return tuple(zip(*found.T.tolist(), strict=True))

    def bound(self) -> tuple[int, Proof, list[int]]:
        """Return the lower bound, its least easily checked step, and the corners' weights."""
        bound, proofs = 0, []
        weights = np.ones(len(self._y), np.int64)
        for piece, place in zip(self.pieces, self._places, strict=True):
            # Read in this order, the weights are at least as new as the bound they must prove.
            bound += piece.lower_bound
            proofs.append(piece.proof)
            if piece.weights is not None:
                weights[place] = piece.weights
        return bound, max(proofs, key=_PROOFS.index), weights.tolist()


def prove(piece: Piece, jobs: int) -> Task:
    """Raise a piece's bound: by the exact search if it is small, else by weights and covers."""
    if piece.graph.edges <= exact.MOST_CORNERS:
        yield 0.001
        flips = exact.clear_corners(list(zip(piece.y.tolist(), piece.x.tolist(), strict=True)))
        if flips is not None:
            piece.settle(flips)
    yield 0.02 + piece.graph.edges * 1e-5  # A search often ends before the solvers would load.
    from unstamp.flip.large.bound import linear_program
    from unstamp.flip.large.cover import exact_cover

    # With a thread to spare for the search, a long step here holds nothing up.
    for route in (linear_program, exact_cover):
        yield from (seconds if jobs == 1 else seconds / 8 for seconds in route(piece))


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
