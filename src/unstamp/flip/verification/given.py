"""The public verifiers, for rectangles and certificates that a caller gives."""

from __future__ import annotations

from unstamp.errors import VerificationError, quoted
from unstamp.flip.board import Board
from unstamp.flip.corners import corner_bits, corner_bound
from unstamp.flip.formats import as_board
from unstamp.flip.solution import Branching, Certificate, Solution, certificate_of
from unstamp.flip.verification.rectangles import check_clears, verified

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Mapping
    from typing import Any

    from unstamp.flip.formats import BoardLike
    from unstamp.flip.solution import Proof, Rectangle

    Answer = Solution | Mapping[str, Any] | Iterable[Iterable[int]]


def verify(board: BoardLike, rectangles: Iterable[Iterable[int]] | Solution) -> None:
    """Raise VerificationError unless the rectangles lie on the board and clear it.

    >>> verify(["11", "10"], [(0, 0, 2, 2), (1, 1, 2, 2)])
    >>> verify(["11", "10"], [(0, 0, 2, 2)])
    Traceback (most recent call last):
    unstamp.errors.VerificationError: after the flips, the cell in row 1, column 1 is 1
    """
    if isinstance(rectangles, Solution):
        rectangles = rectangles.rectangles
    check_clears(as_board(board), as_rectangles(rectangles))


def as_rectangles(given: Any) -> tuple[Rectangle, ...]:
    """Return rectangles as tuples of four ints, or raise VerificationError."""
    if not hasattr(given, "__iter__"):
        raise VerificationError(f"expected a sequence of rectangles, not {quoted(given)}")
    return tuple(map(as_rectangle, given))


def as_rectangle(given: Any) -> Rectangle:
    """Return one rectangle as four ints, or raise VerificationError."""
    try:
        top, left, bottom, right = given
        if bool not in (type(top), type(left), type(bottom), type(right)):
            return top.__index__(), left.__index__(), bottom.__index__(), right.__index__()
    except (TypeError, ValueError, AttributeError):
        pass
    raise VerificationError(f"{quoted(given)} is not four integers")


def verify_certificate(board: BoardLike, certificate: Certificate | Mapping[str, Any]) -> int:
    """Return the lower bound that a certificate proves, or raise VerificationError.

    The certificate is a solution's, or the same as it stands in JSON.

    >>> verify_certificate(["10", "01"], {"version": 1, "lower_bound": 2, "weights": [1] * 6})
    2
    """
    return _verified_certificate(as_board(board), certificate).lower_bound


def verified_start(board: Board, answer: Answer) -> Solution:
    """Return an earlier answer with only the bound that can be verified, and its certificate."""
    rectangles: Any = answer
    given = None
    if isinstance(answer, Solution):
        rectangles, given = answer.rectangles, answer.certificate
    elif hasattr(answer, "get"):
        rectangles, given = answer.get("rectangles"), answer.get("certificate")
    flips = as_rectangles(rectangles)
    certificate = None if given is None else _verified_certificate(board, given)
    bound = corner_bound(board)
    if certificate is None or certificate.lower_bound < bound:
        # Unit weights may prove more than a quarter, unless that many flips are enough.
        proofs = []
        if 0 < bound < len(flips):
            proofs.append(Branching(piece=None, flips=bound, lightest=4, branches=()))
        certificate = certificate_of(bound, (1,) * corner_bits(board).bit_count(), tuple(proofs))
    if certificate.lower_bound == bound:
        return verified(board, flips, bound, "corners", certificate)
    proof: Proof = "weights"
    if any(each.branches for each in certificate.proofs):
        proof = "exact cover" if any(each.lightest for each in certificate.proofs) else "search"
    return verified(board, flips, certificate.lower_bound, proof, certificate)


def _verified_certificate(board: Board, given: Certificate | Mapping[str, Any]) -> Certificate:
    from unstamp.flip.verification.certificate import check_certificate, parse_certificate

    certificate = parse_certificate(given.to_json() if isinstance(given, Certificate) else given)
    check_certificate(board, certificate)
    return certificate
