"""Judge one claim about one board."""

from __future__ import annotations

from unstamp.errors import UndecidedError, VerificationError
from unstamp.flip import exact
from unstamp.flip.board import Board
from unstamp.flip.claims import Claim
from unstamp.flip.corners import corner_bits
from unstamp.flip.formats.answers import flips
from unstamp.flip.solver import solve
from unstamp.flip.verifier import verify, verify_certificate


def judge(board: Board, claim: Claim, jury: Claim | None, time_limit: float) -> str:
    """Return what there is to say of a right claim; raise VerificationError for a wrong one.

    Raises UndecidedError if the optimum stays unknown, or the jury's answer is beaten.
    """
    corners = corner_bits(board).bit_count()
    bound, remark = -(-corners // 4), ""
    if claim.rectangles is not None:
        _check_list(board, claim)
        if claim.fields.get("certificate") is not None:
            bound, remark = _check_certificate(board, claim, bound)
    # A result that admits to being unproven is not worth a long search.
    modest = bool(remark) and claim.count > claim.fields.get("lower_bound", 0)
    best = claim.count
    if claim.rectangles is None or (
        bound < claim.count and (corners <= exact.MOST_CORNERS or not modest)
    ):
        try:
            solution = solve(board, time_limit=time_limit)
        except ImportError as error:
            raise UndecidedError(_join(remark, f"solving again needs {error.name}")) from None
        best, bound = solution.count, max(bound, solution.lower_bound)
        remark = remark and _join(remark, f"solving again proves {solution.lower_bound}")

    what = "the spell" if claim.rectangles is None else "the list"
    if claim.count > best:
        raise VerificationError(f"{what} is too long: {flips(claim.count)}, but {best} will do")
    if claim.count < bound:
        raise VerificationError(f"{what} is too short: {flips(claim.count)}, but it takes {bound}")
    if claim.count == bound and (claim.rectangles is not None or best == bound):
        if jury and jury.count != bound:
            raise UndecidedError(f"the jury's answer is {jury.count}, but the optimum is {bound}")
        return remark
    if jury and jury.count == claim.count:
        return _join(remark, f"equal to the jury's answer, which is not proven (at least {bound})")
    if jury and bound <= jury.count < claim.count:
        raise VerificationError(f"{what} is too long: {claim.count}, but the jury has {jury.count}")
    known = "the rectangles clear the board" if claim.rectangles is not None else "possible"
    raise UndecidedError(
        _join(remark, f"{known}, but the optimum is only known to be {bound} to {best}")
    )


def _join(*remarks: str) -> str:
    return "; ".join(filter(None, remarks))


def _check_list(board: Board, claim: Claim) -> None:
    """Check the rectangles, and that what else the claim says agrees with them."""
    rectangles, fields = claim.rectangles or [], claim.fields
    if claim.count != len(rectangles):
        raise VerificationError(f"the count is {claim.count}, but {len(rectangles)} are listed")
    size = fields.get("rows", board.rows), fields.get("columns", board.columns)
    if size != (board.rows, board.columns):
        raise VerificationError(f"the result is not for a board of {board.rows}x{board.columns}")
    verify(board, rectangles)
    bound = fields.get("lower_bound")
    if bound is not None and bound > claim.count:
        raise VerificationError(f"the lower bound {bound} is above the count {claim.count}")
    if bound is not None and fields.get("optimal", bound == claim.count) != (bound == claim.count):
        raise VerificationError(f"'optimal' disagrees with count {claim.count} and bound {bound}")


def _check_certificate(board: Board, claim: Claim, by_corners: int) -> tuple[int, str]:
    """Return the bound that the certificate proves, and which part of the claim that is."""
    proven = verify_certificate(board, claim.fields["certificate"])
    claimed, proof = claim.fields.get("lower_bound", proven), claim.fields.get("proof")
    remark = f"the certificate proves that it takes at least {flips(proven)}"
    if claimed > max(proven, by_corners):
        if proof not in ("search", "exact cover"):
            raise VerificationError(f"the lower bound is {claimed}, but {remark}, and no more")
        remark += f"; it does not cover the step to {claimed}, which came from the {proof}"
    return max(proven, by_corners), remark
