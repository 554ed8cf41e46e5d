"""Choose the route for a board, and verify what it finds."""

from __future__ import annotations

import time

from unstamp.errors import VerificationError, seconds, whole_number
from unstamp.flip import exact
from unstamp.flip.board import Board
from unstamp.flip.corners import corner_bits, odd_corners, sweep
from unstamp.flip.formats import as_board
from unstamp.flip.replay import check_clears
from unstamp.flip.solution import CERTIFICATE_VERSION, Certificate, Interrupted, Solution

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from unstamp.flip.formats import BoardLike
    from unstamp.flip.solution import Progress, Proof, Rectangle

TIME_LIMIT = 30.0
_SMALL_CELLS = 100
_DEAD_ENDS = 20_000  # The exact search gives up after about as long as Numba takes to load.


def solve(
    board: BoardLike,
    *,
    time_limit: float = TIME_LIMIT,
    seed: int = 0,
    jobs: int | None = None,
    certificate: bool = False,
    progress: Callable[[Progress], object] | None = None,
) -> Solution:
    """Find the fewest rectangle flips that clear a board.

    The search stops as soon as its answer meets its lower bound. If `time_limit` seconds
    pass first, the result is the best answer found, with `optimal` false. `jobs` threads
    work at once, by default one for each core; with one job, a proven result depends only
    on the board and the `seed`. During long work, `progress` is called many times a second,
    and Ctrl-C raises `Interrupted`, which holds the best answer.

    >>> solution = solve([[1, 1, 1], [1, 0, 1], [1, 1, 1]])
    >>> solution.count, solution.optimal, solution.rectangles
    (2, True, ((0, 0, 3, 3), (1, 1, 2, 2)))
    """
    if time_limit is not TIME_LIMIT or seed != 0 or jobs is not None:
        time_limit, seed = seconds("the time limit", time_limit), whole_number("the seed", seed, 0)
        jobs = jobs if jobs is None else whole_number("the number of jobs", jobs, 1, 1024)
    if not isinstance(board, Board):
        board = as_board(board)
    started = time.monotonic()
    bits = corner_bits(board)
    corners = bits.bit_count()
    flips = None
    if board.rows * board.columns <= _SMALL_CELLS:
        flips = exact.clear_lattice(bits, board.rows + 1, board.columns + 1, _DEAD_ENDS)
    elif corners <= exact.MOST_CORNERS:
        flips = exact.clear_corners(list(odd_corners(board)), _DEAD_ENDS // 3)
    if flips is None:
        return _solve_large(board, corners, started, time_limit, seed, jobs, certificate, progress)
    proof: Proof = "corners" if 4 * len(flips) < corners + 4 else "search"
    shown = _certify(board, [1] * corners) if certificate else None
    return _verified(board, tuple(flips), len(flips), proof, shown)


def _solve_large(
    board: Board,
    corners: int,
    started: float,
    time_limit: float,
    seed: int,
    jobs: int | None,
    certificate: bool,
    progress: Callable[[Progress], object] | None,
) -> Solution:
    race, interrupted = None, False
    try:
        from unstamp.flip.large.race import Race

        race = Race(board)
        race.run(started, time_limit, seed, jobs, progress or (lambda _: None))
    except KeyboardInterrupt:
        interrupted = True
    by_corners = -(-corners // 4)
    if race and race.pieces:
        flips, (bound, proof, weights) = race.rectangles(), race.bound()
    else:
        flips, bound, proof, weights = sweep(board), by_corners, "corners", [1] * corners
    shown = None
    if certificate or proof == "weights":
        shown = _certify(board, weights)
        if shown.lower_bound < bound and proof in ("corners", "weights"):
            raise VerificationError(f"the weights prove {shown.lower_bound} flips, not {bound}")
        if shown.lower_bound > bound:  # The verifier also finds lightest cycles above 4.
            bound, proof = shown.lower_bound, "weights"
    solution = _verified(board, flips, bound, proof, shown if certificate else None)
    if interrupted:
        raise Interrupted(solution)
    return solution


def _certify(board: Board, weights: list[int]) -> Certificate:
    from unstamp.flip.certificate import proven_bound

    bound = proven_bound(board, weights)
    return Certificate(version=CERTIFICATE_VERSION, lower_bound=bound, weights=tuple(weights))


def _verified(
    board: Board,
    flips: tuple[Rectangle, ...],
    bound: int,
    proof: Proof,
    certificate: Certificate | None,
) -> Solution:
    check_clears(board, flips)
    count = len(flips)
    if bound > count:
        raise VerificationError(f"a bound of {bound} is above an answer of {count} flips")
    return Solution(
        rows=board.rows,
        columns=board.columns,
        count=count,
        lower_bound=bound,
        optimal=bound == count,
        rectangles=flips,
        proof=proof,
        certificate=certificate,
    )
