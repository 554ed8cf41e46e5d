"""The route for small boards: the exact search, with the simplest certificate that will do."""

from __future__ import annotations

from unstamp.flip import exact
from unstamp.flip.corners import corner_bits, odd_corners
from unstamp.flip.solution import Branching, certificate_of
from unstamp.flip.verification.rectangles import verified

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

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
