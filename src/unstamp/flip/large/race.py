"""Run the routes side by side on each piece until answer and bound meet or time is up."""

from __future__ import annotations

import math
import os
import threading
from collections import defaultdict, deque
from collections.abc import Sequence

import numpy as np

from unstamp.flip.board import Board
from unstamp.flip.corners import sweep
from unstamp.flip.cycles import cycles_of
from unstamp.flip.large import jit
from unstamp.flip.large.answer import as_answer
from unstamp.flip.large.bits import random_state
from unstamp.flip.large.bounds.routes import BoundRoutes, exact_search
from unstamp.flip.large.control import Control
from unstamp.flip.large.graph import pieces, rectangles
from unstamp.flip.large.jit import Ints, switch
from unstamp.flip.large.ledger import Ledger
from unstamp.flip.large.piece import Piece, Task
from unstamp.flip.large.splits.dense import dense_walk
from unstamp.flip.large.splits.search import Settings, search
from unstamp.flip.large.workers import Lane, Workers
from unstamp.flip.solution import PROOFS, Certificate, Proof, Rectangle, Solution, certificate_of
from unstamp.flip.verification.given import verified_start
from unstamp.flip.verification.rectangles import verified

_MOST_EDGES_IN_SEARCH = 4_000_000  # Each search holds 80 bytes for an edge; this caps their sum.
_POLL_SECONDS = 0.02
# Guesses for each odd corner, as for a step: setting up a scan, and solving a QR code.
_SET_UP_SECONDS, _SOLVE_SECONDS = 3e-7, 6e-6
# Building and verifying the answer takes about as long as this many times setting the
# pieces up, as measured on noise of sides 2000 and 5000. Both are linear in the board.
_FINISH_PER_SETUP = 1.0
_LEAST_PER_SETUP = 0.1  # Time that the routes get even so, if any is left. It settles noise.
_STOP_SECONDS = 0.05  # For the threads to end their steps.
# A set-up that is guessed to take this long as Python is begun whatever the limit, since the answer
# without one is twice too long. That is 400,000 odd corners: 3 s of noise, or 8 s of a scan.
_SURE_SET_UP_SECONDS = 6.0
_BRIEF_SECONDS = 0.1  # After Ctrl-C, a set-up of about this length is finished, for its answer.


def solve_large(
    board: Board,
    control: Control,
    seed: int,
    jobs: int | None,
    start: Solution | None,
    certificate: bool,
) -> Solution:
    """Run the race from the start's answer, and keep the start's bound if that stays the better."""
    race = _Race(board, control)
    try:
        if not (start and control.gap.allows(start.count, start.lower_bound)):
            race.run(seed, jobs, start.rectangles if start else ())
    except KeyboardInterrupt:  # From the set-up, from `progress`, or from a signal handler.
        if not (race.pieces or start):
            raise
        control.ctrl_c.pressed = True
    if race.pieces:
        bound, proof = race.bound()
        flips = as_answer(race.rectangles(), bound)
    elif start:
        flips, bound, proof = start.rectangles, 0, "corners"
        if not start.optimal:
            flips = as_answer(np.array(flips, np.int32), start.lower_bound)
    else:
        start = verified_start(board, sweep(board))
        flips, bound, proof = start.rectangles, 0, "corners"
    if start and start.lower_bound > bound:
        shown = start.certificate if certificate else None
        return verified(board, flips, start.lower_bound, start.proof, shown)
    return verified(board, flips, bound, proof, race.certificate() if certificate else None)


class _Race:
    """The work on one board. Its answer and bound are valid whenever `pieces` is set."""

    def __init__(self, board: Board, control: Control) -> None:
        """Do nothing yet."""
        self._board, self._control = board, control
        self._stop = threading.Event()
        self._places: list[Ints] = []
        self._ledger = Ledger(0)
        self.pieces: list[Piece] = []

    def run(self, seed: int, jobs: int | None, start: Sequence[Rectangle]) -> None:
        """Work until the control says stop or no route is left. No thread outlives the call."""
        control = self._control
        before = switch.now()
        found = self._set_up()
        self._report_obstacle()
        if not found:
            return
        now = switch.now()
        deadline = control.deadline - _FINISH_PER_SETUP * (now - before) - _STOP_SECONDS
        deadline = max(deadline, min(now + _LEAST_PER_SETUP * (now - before), control.deadline))
        _resume(found, start)
        self.pieces = found
        if not self._go_on("first answer", deadline):
            return
        jobs = jobs or _cores()
        threads = min(jobs, _cores())  # More would only make every step, and stopping, slower.
        # With one job, the clock must have no effect on the result.
        lanes = self._lanes(seed, threads, math.inf if jobs == 1 else deadline)
        workers = Workers(lanes, jit.patience_for(control.time_limit), deadline)
        try:
            workers.start(threads)
            ended = False
            while not ended:
                ended = workers.wait(_POLL_SECONDS)
                self._report_failures(workers)
                if not self._go_on(workers.activity or "finishing", deadline):
                    break
            self._stop.set()
            # A kernel that is half compiled is finished, or the next board would start it again.
            while not (ended or control.ctrl_c.pressed or switch.obstacle):
                ended = workers.wait(_POLL_SECONDS)
        finally:
            self._stop.set()
            workers.abandoned = True
            workers.wait(None)
        self._report_failures(workers)
        if self._ledger.has_refused and control.count > control.bound:
            control.say("a bound was left out, since the pieces' proofs are too long to check")

    def _set_up(self) -> list[Piece]:
        """Return the pieces with their greedy answers, or none if that cannot be done."""
        board, control = self._board, self._control
        has_time = control.time_limit > 0
        try:
            cells = np.frombuffer(b"".join(board.lines), np.uint8) & 1
            odd = np.pad(cells.reshape(board.rows, board.columns), 1)
            odd = odd[1:] ^ odd[:-1]
            y, x = (axis.astype(np.int32) for axis in np.nonzero(odd[:, 1:] ^ odd[:, :-1]))
            guess = len(y) * _SET_UP_SECONDS
            switch.expect(len(y) * _SOLVE_SECONDS if has_time else guess)
            self._ledger = Ledger(len(y))
            with switch.allowed(
                may_compile=has_time,
                may_interpret=jit.fits_python(guess, max(control.time_limit, _SURE_SET_UP_SECONDS)),
                patience=jit.patience_for(control.time_limit),
                watcher=lambda: self._watch_set_up(guess),
            ):
                self._places = list(pieces(y, x))
                return [Piece(y[at], x[at], self._stop, self._ledger) for at in self._places]
        except MemoryError as failure:
            control.failed("building the corner graph", failure)
        except jit.CalledOff:  # The board is too large for Python, and has no machine code.
            pass
        return []

    def _watch_set_up(self, guess: float) -> None:
        control = self._control
        if switch.is_compiling:
            control.report(control.count, control.bound, "compiling")
        if control.ctrl_c.pressed and (switch.is_compiling or guess > _BRIEF_SECONDS):
            raise KeyboardInterrupt

    def _lanes(self, seed: int, jobs: int, deadline: float) -> list[Lane]:
        """Plan for each open piece a lane of answers, one of bounds, and more for more jobs."""
        unproven = [piece for piece in self.pieces if not piece.done]
        edges = sum(piece.graph.edges for piece in unproven)
        searches = max(1, min(jobs, _MOST_EDGES_IN_SEARCH // max(edges, 1)))
        lanes = []
        for piece in unproven:
            plans: list[list[tuple[str, Task]]] = [[] for _ in range(max(searches, 2))]
            plans[0] = [("dense walk", dense_walk(piece, random_state(seed)))]
            plans[1] = [("exact search", exact_search(piece)), *BoundRoutes(piece).plan()]
            for number in range(searches):
                random = random_state(seed, number + 1)
                plans[number].append(("search", search(piece, random, Settings(), deadline)))
            lanes += [Lane(piece, deque(plan)) for plan in plans]
        return lanes

    def _go_on(self, activity: str, deadline: float) -> bool:
        count = sum(piece.count for piece in self.pieces)
        bound = sum(piece.bound.flips for piece in self.pieces)
        return self._control.report(count, bound, activity) and switch.now() < deadline

    def _report_failures(self, workers: Workers) -> None:
        while workers.failures:
            self._control.failed(*workers.failures.popleft())
        self._report_obstacle()

    def _report_obstacle(self) -> None:
        if cause := switch.news():
            self._control.say(f"there is no machine code ({cause}), so the search is far slower")

    def rectangles(self) -> Ints:
        """Return the flips of the best splits."""
        return np.concatenate([rectangles(piece.best, piece.y, piece.x) for piece in self.pieces])

    def bound(self) -> tuple[int, Proof]:
        """Return the lower bound, and its hardest step."""
        bounds = [piece.bound for piece in self.pieces]
        proof = max((bound.proof for bound in bounds), key=PROOFS.index)
        return sum(bound.flips for bound in bounds), proof

    def certificate(self) -> Certificate:
        """Put together the parts that the verifier has accepted for each piece."""
        weights = np.ones(sum(map(len, self._places)), np.int64)
        for piece, place in zip(self.pieces, self._places, strict=True):
            if piece.bound.weights is not None:
                weights[place] = piece.bound.weights
        proofs = tuple(filter(None, (piece.branching() for piece in self.pieces)))
        return certificate_of(self.bound()[0], tuple(weights.tolist()), proofs)


def _resume(found: list[Piece], start: Sequence[Rectangle]) -> None:
    """Give each piece its share of a saved answer, if there is one."""
    if not start:
        return
    piece_of_row = {y: piece for piece in found for y in np.unique(piece.y).tolist()}
    shares = defaultdict(list)
    for cycle in cycles_of(start):
        shares[piece_of_row[cycle[0][0]]].append(cycle)
    for piece, cycles in shares.items():
        piece.offer_cycles(cycles)


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
