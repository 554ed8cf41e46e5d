"""Judge one claim about one board. The first rule that applies gives the verdict.

1. A list must clear the board, and whatever else it says must be true.       wrong answer
2. So must the jury's.                                                        cannot judge
3. With `score`, any list is accepted and scored, and a spell is not. The board is solved only
   to test a bound that the list states and does not prove.
4. Unless the list and its certificate already meet, or `no_solve`, solve the board.
5. The count is below the bound, or above a count that will do.               wrong answer
6. The jury's count is known to be wrong, as when the list beats it.          cannot judge
7. The count is above the jury's.                                             wrong answer
8. The count is proven: it meets the bound, and flips for it are known.       accepted
9. The count is the jury's, and `no_solve` is off.                            accepted
10. Anything else.                                                            cannot judge

A certificate only ever raises the bound, so it cannot get a longer list past rules 4 and 5. One
that is over the verifier's budget may still be true, so it counts as none.
"""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, replace

from unstamp.contest_api.problem import Finding, Judging, Status
from unstamp.errors import VerificationError
from unstamp.flip.board import Board
from unstamp.flip.corners import corner_bound
from unstamp.flip.formats.answers import flips
from unstamp.flip.formats.claims import Claim
from unstamp.flip.solver import solve
from unstamp.flip.verification.budget import TooLongError
from unstamp.flip.verification.given import as_rectangle, verify_certificate
from unstamp.flip.verification.rectangles import check_clears


@dataclass
class _Known:
    """The range in which the optimum is known to lie, and what to say about how."""

    bound: int
    best: int | None  # The fewest flips that were seen to clear the board.
    remarks: list[str]
    par: int = 0  # What a score is measured against.
    unused: str = ""  # Why a certificate was not used, if it was not.


def judge(board: Board, claim: Claim, jury: Claim | None, judging: Judging) -> Finding:
    """Apply the rules."""
    known = _Known(corner_bound(board), None, [])
    try:
        status, reason = _verdict(board, claim, jury, judging, known)
    except ImportError as error:
        status, reason = "cannot judge", f"solving this board needs {error.name or error}"
    message = "; ".join(filter(None, [reason, known.unused, *known.remarks]))
    finding = Finding(status, message, count=claim.count, lower_bound=known.bound)
    if not judging.score or status == "cannot judge":
        return finding
    if status != "accepted":
        return replace(finding, score=0.0)
    score = known.par / claim.count if claim.count else 1.0
    against = f"the jury's {known.par}" if jury else f"a bound of {known.par}"
    parts = [f"score {score:.4f}: {flips(claim.count)} against {against}", reason, known.unused]
    return replace(finding, score=score, message="; ".join(filter(None, parts)))


def _verdict(
    board: Board, claim: Claim, jury: Claim | None, judging: Judging, known: _Known
) -> tuple[Status, str]:
    if claim.rectangles is not None:
        try:
            _check_list(board, claim)
            _weigh_certificate(board, claim, known)
        except VerificationError as error:
            return "wrong answer", str(error)
        known.best = claim.count
    elif known.bound == 0:
        known.best = 0  # The board is clear.

    if jury and jury.rectangles is not None:
        jurys = _Known(corner_bound(board), jury.count, [])
        try:
            _check_list(board, jury)
            _weigh_certificate(board, jury, jurys)
        except VerificationError as error:
            return "cannot judge", f"the jury's list is wrong: {error}"
        if jurys.unused:
            known.remarks.append(f"in the jury's output, {jurys.unused}")
        if not judging.no_solve:  # With that option, the output alone must prove its bound.
            known.bound = max(known.bound, jurys.bound)

    if judging.score:
        return _scored(board, claim, jury, judging, known)

    if jury and claim.rectangles is not None and claim.count < jury.count:
        known.remarks.insert(0, f"the list beats the jury: {claim.count} against {jury.count}")
    if known.best != known.bound and not judging.no_solve:
        _solve(board, judging.time_limit, known)
    return _compare(claim, jury, known, trust_jury=not judging.no_solve)


def _scored(
    board: Board, claim: Claim, jury: Claim | None, judging: Judging, known: _Known
) -> tuple[Status, str]:
    """Apply rule 3."""
    if known.best != claim.count:
        return "wrong answer", "a spell is no answer when lists are scored"
    if jury and jury.count < known.bound:
        return "cannot judge", f"the jury's answer is {jury.count}, but it takes {known.bound}"
    if jury and jury.lower_bound > claim.count:
        return (
            "cannot judge",
            f"the jury says that it takes {jury.lower_bound}, but the list beats that",
        )
    known.par = jury.count if jury else known.bound
    says = f"the list says that it takes {flips(claim.lower_bound)}"
    if jury and jury.count < claim.lower_bound:
        return "wrong answer", f"{says}, but the jury has {jury.count}"
    if claim.lower_bound > known.bound and not judging.no_solve:
        best = _solve(board, judging.time_limit, known)
        if best < claim.lower_bound:
            return "wrong answer", f"{says}, but {best} will do"
    return "accepted", f"{says}, which is not confirmed" if claim.lower_bound > known.bound else ""


def _compare(
    claim: Claim, jury: Claim | None, known: _Known, trust_jury: bool
) -> tuple[Status, str]:
    """Apply rules 5 to 10."""
    what = "the spell" if claim.rectangles is None else "the list"
    count, bound, best = claim.count, known.bound, known.best
    if count < bound:
        return "wrong answer", f"{what} is too short: {flips(count)}, but it takes {bound}"
    if best is not None and count > best:
        return "wrong answer", f"{what} is too long: {flips(count)}, but {best} will do"
    optimum = f"{bound}" if best == bound else f"at least {bound}"
    if best is not None and best > bound:
        optimum = f"only known to be {bound} to {best}"
    if jury and (jury.count < bound or (best is not None and jury.count > best)):
        return "cannot judge", f"the jury's answer is {jury.count}, but the optimum is {optimum}"
    if jury and count > jury.count:
        return "wrong answer", f"{what} is too long: {flips(count)}, but the jury has {jury.count}"
    if best == bound:
        return "accepted", ""
    if jury and count == jury.count and trust_jury:
        return "accepted", f"equal to the jury's answer, which is not proven (at least {bound})"
    if claim.rectangles is None:
        return "cannot judge", f"the spell shows no rectangles, and the optimum is {optimum}"
    return "cannot judge", f"the rectangles clear the board, but the optimum is {optimum}"


def _check_list(board: Board, claim: Claim) -> None:
    """Check the rectangles, and that what else the claim says agrees with them."""
    try:
        claim.check_fits(board)
        check_clears(board, map(tuple, claim.rectangles or []))
    except VerificationError as error:
        if not _clears_if_swapped(board, claim):
            raise
        cause = str(error).removesuffix(f"; the order is {claim.order}")
        swapped = "the list would clear the board with its rows and columns swapped"
        raise VerificationError(f"{cause}; {swapped}; the order is {claim.order}") from None
    bound = claim.fields.get("lower_bound")
    if bound is None:
        return
    if bound > claim.count:
        raise VerificationError(f"the lower bound {bound} is above the count {claim.count}")
    if claim.fields.get("optimal", bound == claim.count) != (bound == claim.count):
        raise VerificationError(f"'optimal' disagrees with count {claim.count} and bound {bound}")


def _clears_if_swapped(board: Board, claim: Claim) -> bool:
    """Whether a list clears the board only once its rows are taken for columns."""
    listed = claim.rectangles or []
    try:
        given = map(as_rectangle, listed)
        check_clears(board, ((left, top, right, bottom) for top, left, bottom, right in given))
    except VerificationError:
        return False
    with suppress(VerificationError):
        check_clears(board, map(as_rectangle, listed))
        return False  # The board is symmetric, and the fault is another.
    return True


def _weigh_certificate(board: Board, claim: Claim, known: _Known) -> None:
    """Raise the bound to what the certificate proves, if there is one."""
    if claim.fields.get("certificate") is None:
        return
    try:
        proven = verify_certificate(board, claim.fields["certificate"])
    except TooLongError as error:
        known.unused = f"the certificate is not used: {error}"
        return
    known.bound = max(known.bound, proven)
    remark = f"the certificate proves that it takes at least {flips(proven)}"
    claimed, proof = claim.fields.get("lower_bound", proven), claim.fields.get("proof")
    if claimed > known.bound:
        # Beside a certificate of version 1, these two kinds of proof were only named.
        if claim.fields["certificate"]["version"] != 1 or proof not in ("search", "exact cover"):
            raise VerificationError(f"the lower bound is {claimed}, but {remark}, and no more")
        remark += f"; it does not cover the step to {claimed}, which came from the {proof}"
    known.remarks.append(remark)


def _solve(board: Board, time_limit: float, known: _Known) -> int:
    """Narrow the range by solving, and return the fewest flips that are now known to do."""
    solution = solve(board, time_limit=time_limit, note=known.remarks.append)
    if known.remarks and solution.lower_bound > known.bound:
        known.remarks.append(f"solving again proves {solution.lower_bound}")
    known.bound = max(known.bound, solution.lower_bound)
    known.best = solution.count if known.best is None else min(known.best, solution.count)
    return known.best
