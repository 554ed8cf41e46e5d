"""Check the options, and choose the route for a board."""

from __future__ import annotations

import time

from unstamp.errors import callback, seconds, whole_number
from unstamp.flip.board import Board
from unstamp.flip.corners import corner_bound
from unstamp.flip.formats import as_board
from unstamp.flip.small import solve_small
from unstamp.flip.solution import Interrupted, as_gap
from unstamp.flip.verification.given import verified_start

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from unstamp.flip.formats import BoardLike
    from unstamp.flip.solution import Progress, Solution
    from unstamp.flip.verification.given import Answer

TIME_LIMIT = 30.0


def solve(
    board: BoardLike,
    *,
    time_limit: float = TIME_LIMIT,
    seed: int = 0,
    jobs: int | None = None,
    certificate: bool = False,
    progress: Callable[[Progress], object] | None = None,
    gap: int | str = 0,
    start_from: Answer | None = None,
    note: Callable[[str], object] | None = None,
) -> Solution:
    """Find the fewest rectangle flips that clear a board.

    The search stops as soon as its answer is within `gap` of its lower bound: a number of
    flips, or a share of the bound such as "0.5%". If `time_limit` seconds pass first, the
    result is the best answer found. `optimal` says whether answer and bound have met.

    Up to `jobs` threads work at once, and one for each core at most; with one job, a proven result
    depends only on the board and the `seed`. The result is never worse than `start_from`: an
    earlier Solution, its JSON object, or rectangles. During long work, `progress` is called many
    times a second, and Ctrl-C raises `Interrupted` once there is a best answer. If one route
    fails, the others go on, and `note` is told; without it there is a RuntimeWarning.

    >>> solution = solve([[1, 1, 1], [1, 0, 1], [1, 1, 1]])
    >>> solution.count, solution.optimal, solution.rectangles
    (2, True, ((0, 0, 3, 3), (1, 1, 2, 2)))
    """
    solver = Solver(time_limit, seed, jobs, gap, certificate, progress, note)
    board, started = as_board(board), time.monotonic()
    start = None if start_from is None else verified_start(board, start_from)
    return solver.solve(board, start, spent=time.monotonic() - started)


def take_search_options(options: dict[str, Any]) -> dict[str, Any]:
    """Remove the options of the search from among those for reading, and return them."""
    names = "time_limit", "seed", "jobs", "gap", "progress"
    return {name: options.pop(name) for name in names if name in options}


class Solver:
    """The options of `solve`, checked once for any number of boards."""

    def __init__(
        self,
        time_limit: float = TIME_LIMIT,
        seed: int = 0,
        jobs: int | None = None,
        gap: int | str = 0,
        certificate: bool = False,
        progress: Callable[[Progress], object] | None = None,
        note: Callable[[str], object] | None = None,
    ) -> None:
        """Raise InputError for a bad option, whether or not a board will need it."""
        self.time_limit = seconds("the time limit", time_limit)
        self._seed = whole_number("the seed", seed, 0)
        self._jobs = None if jobs is None else whole_number("the number of jobs", jobs, 1, 1024)
        self.gap = as_gap(gap)
        self._certificate = bool(certificate)
        self._progress, self._note = callback("progress", progress), callback("note", note)
        self.was_hampered = False
        """Whether the latest search on a large board lacked one of its routes, or Numba."""

    def solve(self, board: Board, start: Solution | None = None, spent: float = 0) -> Solution:
        """Try the exact search, and if the board is too much for that, the other routes.

        `start` is already verified, which has `spent` so many seconds of the time limit.
        """
        started = time.monotonic() - spent
        return solve_small(board, self._certificate) or self._solve_large(board, start, started)

    def _solve_large(self, board: Board, start: Solution | None, started: float) -> Solution:
        from unstamp._util.interrupts import held_ctrl_c

        with held_ctrl_c() as ctrl_c:
            from unstamp.flip.large.control import Control
            from unstamp.flip.large.jit import switch
            from unstamp.flip.large.race import solve_large

            bound = corner_bound(board)
            control = Control(
                started=switch.now() - (time.monotonic() - started),
                time_limit=self.time_limit,
                gap=self.gap,
                ctrl_c=ctrl_c,
                progress=self._progress,
                note=self._note,
                # A sweep takes one flip for each two odd corners.
                count=start.count if start else 2 * bound,
                bound=start.lower_bound if start else bound,
            )
            solution = solve_large(board, control, self._seed, self._jobs, start, self._certificate)
            self.was_hampered = control.has_failed or switch.obstacle is not None
        if ctrl_c.pressed:
            raise Interrupted(solution)
        return solution
