"""Choose the route for a board, and verify what it finds."""

from __future__ import annotations

import time

from unstamp._util.record import unchecked
from unstamp.errors import VerificationError, seconds, whole_number
from unstamp.flip import exact
from unstamp.flip.board import Board
from unstamp.flip.corners import corner_bits, corner_bound, odd_corners, sweep
from unstamp.flip.formats import as_board
from unstamp.flip.solution import Branching, Interrupted, Solution, as_gap, certificate_of
from unstamp.flip.verification.rectangles import check_clears

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable

    from unstamp.flip.formats import BoardLike
    from unstamp.flip.large.control import Control
    from unstamp.flip.solution import Certificate, Progress, Proof, Rectangle
    from unstamp.flip.verification.answers import Answer

TIME_LIMIT = 30.0
SMALL_CELLS = 100
_DEAD_ENDS = 20_000  # The exact search gives up after about as long as Numba takes to load.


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

    `jobs` threads work at once, by default one for each core; with one job, a proven result
    depends only on the board and the `seed`. The result is never worse than `start_from`: an
    earlier Solution, its JSON object, or rectangles. During long work, `progress` is called many
    times a second, and Ctrl-C raises `Interrupted`, which holds the best answer. If one route
    fails, the others go on, and `note` is told; without it there is a RuntimeWarning.

    >>> solution = solve([[1, 1, 1], [1, 0, 1], [1, 1, 1]])
    >>> solution.count, solution.optimal, solution.rectangles
    (2, True, ((0, 0, 3, 3), (1, 1, 2, 2)))
    """
    if time_limit is not TIME_LIMIT or seed != 0 or jobs is not None or gap != 0:
        time_limit, seed = seconds("the time limit", time_limit), whole_number("the seed", seed, 0)
        jobs = jobs if jobs is None else whole_number("the number of jobs", jobs, 1, 1024)
        as_gap(gap)
    if not isinstance(board, Board):
        board = as_board(board)
    started = time.monotonic()
    start = None if start_from is None else _verified_start(board, start_from)
    solution = solve_small(board, certificate)
    if solution:
        return solution

    from unstamp._util.interrupts import held_ctrl_c
    from unstamp.flip.large.control import Control

    with held_ctrl_c() as ctrl_c:
        bound = corner_bound(board)
        count = 2 * bound  # A sweep takes no more: one flip for each two odd corners.
        if start:
            count, bound = start.count, start.lower_bound
        control = Control(started, time_limit, as_gap(gap), ctrl_c, progress, note, count, bound)
        solution = _solve_large(board, control, seed, jobs, start, certificate)
    if ctrl_c.pressed:
        raise Interrupted(solution)
    return solution


def solve_small(board: Board, certificate: bool = False) -> Solution | None:
    """Solve by the exact search alone, or return None if the board is too much for it."""
    bits = corner_bits(board)
    corners = bits.bit_count()
    if board.rows * board.columns <= SMALL_CELLS:
        search = exact.Search(board.rows + 1, board.columns + 1, bits)
        flips = search.fewest(_DEAD_ENDS)
    elif corners <= exact.MOST_CORNERS:
        search = exact.SparseSearch(list(odd_corners(board)))
        flips = search.fewest(_DEAD_ENDS // 3)
    else:
        return None
    if flips is None:
        return None
    count = len(flips)
    if count == -(-corners // 4):
        shown = certificate_of(count, (1,) * corners) if certificate else None
        return _verified(board, tuple(flips), count, "corners", shown)
    shown = _certify_search(board, search, count) if certificate else None
    return _verified(board, tuple(flips), count, "search", shown)


def _certify_search(board: Board, search: exact.Search, count: int) -> Certificate:
    """Return unit weights if they prove the count, and else the search's own proof, verified."""
    from unstamp.flip.verification.certificate import piece_bound
    from unstamp.flip.verification.weights import pieces

    weights = dict.fromkeys(odd_corners(board), 1)
    may_suffice = not _is_one_piece_with_a_square(weights)  # That proves only a quarter.
    if may_suffice and sum(piece_bound(piece, None) for piece in pieces(weights)) == count:
        return certificate_of(count, tuple(weights.values()))
    proof = Branching(piece=None, flips=count, lightest=None, branches=search.branches(count))
    return certificate_of(piece_bound(weights, proof), tuple(weights.values()), (proof,))


def _is_one_piece_with_a_square(corners: Iterable[tuple[int, int]]) -> bool:
    """Say if the corner graph is plainly connected and has a 4-cycle, as for most small boards."""
    rows: dict[int, int] = {}
    for y, x in corners:
        rows[y] = rows.get(y, 0) | (1 << x)
    first, *others = sorted(rows.values(), key=int.bit_count, reverse=True)
    reached = first
    for row in others:
        if not row & reached:
            return False
        reached |= row
    return any((first & row).bit_count() > 1 for row in others)


def _verified_start(board: Board, answer: Answer) -> Solution:
    """Return an earlier answer with only the bound that can be verified, and its certificate."""
    from unstamp.flip.verification.answers import answer_parts

    flips, certificate = answer_parts(board, answer)
    bound = corner_bound(board)
    if certificate is None or certificate.lower_bound < bound:
        # Unit weights may prove more than a quarter, unless that many flips are enough.
        quarter = Branching(piece=None, flips=bound, lightest=4, branches=())
        proofs = () if len(flips) == bound else (quarter,)
        certificate = certificate_of(bound, (1,) * corner_bits(board).bit_count(), proofs)
    if certificate.lower_bound == bound:
        return _verified(board, flips, bound, "corners", certificate)
    proof: Proof = "weights"
    if any(each.branches for each in certificate.proofs):
        proof = "exact cover" if any(each.lightest for each in certificate.proofs) else "search"
    return _verified(board, flips, certificate.lower_bound, proof, certificate)


def _solve_large(
    board: Board,
    control: Control,
    seed: int,
    jobs: int | None,
    start: Solution | None,
    certificate: bool,
) -> Solution:
    """Run the race from the start's answer, and keep the start's bound if that stays the better."""
    from unstamp.flip.large.race import Race

    race = Race(board, control)
    try:
        if not (start and control.gap.allows(start.count, start.lower_bound)):
            race.run(seed, jobs, start.rectangles if start else ())
    except KeyboardInterrupt:  # From `progress`, or from the program's own signal handler.
        control.ctrl_c.pressed = True
    if race.pieces:
        flips, (bound, proof) = race.rectangles(), race.bound()
    else:
        start = start or _verified_start(board, sweep(board))
        flips, bound, proof = start.rectangles, 0, "corners"
    if start and start.lower_bound > bound:
        shown = start.certificate if certificate else None
        return _verified(board, flips, start.lower_bound, start.proof, shown)
    return _verified(board, flips, bound, proof, race.certificate() if certificate else None)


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
    return unchecked(
        Solution,
        rows=board.rows,
        columns=board.columns,
        count=count,
        lower_bound=bound,
        optimal=bound == count,
        rectangles=flips,
        proof=proof,
        certificate=certificate,
    )
