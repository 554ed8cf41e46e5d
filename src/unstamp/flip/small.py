"""The route for small boards: the exact search, with the simplest certificate that will do."""

from __future__ import annotations

from unstamp._util.record import unchecked
from unstamp.flip import exact
from unstamp.flip.corners import corner_bits, odd_corners
from unstamp.flip.solution import Branching, certificate_of
from unstamp.flip.verification.rectangles import verified

TYPE_CHECKING = False
if TYPE_CHECKING:
    from unstamp.flip.board import Board
    from unstamp.flip.solution import Certificate, Solution

SMALL_CELLS = 100
_DEAD_ENDS = 20_000  # The exact search gives up after about as long as NumPy takes to load.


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
        return verified(board, tuple(flips), count, "corners", shown)
    shown = _certify_search(board, search, count) if certificate else None
    return verified(board, tuple(flips), count, "search", shown)


def _certify_search(board: Board, search: exact.Search, count: int) -> Certificate:
    """Return unit weights if they prove the count, and else the search's own proof, verified."""
    from unstamp.flip.verification.certificate import proven_bound

    weights = (1,) * corner_bits(board).bit_count()
    if proven_bound(board, weights, ()) == count:
        return certificate_of(count, weights)
    branches = search.branches(count)
    proof = unchecked(Branching, piece=None, flips=count, lightest=None, branches=branches, sets=())
    return certificate_of(proven_bound(board, weights, (proof,)), weights, (proof,))
