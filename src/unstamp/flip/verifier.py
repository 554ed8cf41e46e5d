"""The public verifiers, for answers from anywhere."""

from __future__ import annotations

from unstamp.errors import VerificationError, quoted
from unstamp.flip.formats import as_board
from unstamp.flip.replay import check_clears
from unstamp.flip.solution import CERTIFICATE_VERSION, Certificate, Solution

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Mapping
    from typing import Any

    from unstamp.flip.formats import BoardLike
    from unstamp.flip.solution import Rectangle


def verify(board: BoardLike, rectangles: Iterable[Iterable[int]] | Solution) -> None:
    """Raise VerificationError unless the rectangles lie on the board and clear it.

    >>> verify(["11", "10"], [(0, 0, 2, 2), (1, 1, 2, 2)])
    >>> verify(["11", "10"], [(0, 0, 2, 2)])
    Traceback (most recent call last):
    unstamp.errors.VerificationError: after the flips, the cell in row 1, column 1 is 1
    """
    if isinstance(rectangles, Solution):
        rectangles = rectangles.rectangles
    if not hasattr(rectangles, "__iter__"):
        raise VerificationError(f"expected a sequence of rectangles, not {quoted(rectangles)}")
    check_clears(as_board(board), map(_rectangle, rectangles))


def _rectangle(given: Any) -> Rectangle:
    try:
        top, left, bottom, right = (side.__index__() for side in given)
    except (TypeError, ValueError, AttributeError):
        raise VerificationError(f"{quoted(given)} is not four integers") from None
    return top, left, bottom, right


def verify_certificate(board: BoardLike, certificate: Certificate | Mapping[str, Any]) -> int:
    """Return the lower bound that a certificate proves, or raise VerificationError.

    The certificate is a solution's, or the same as it stands in JSON.

    >>> verify_certificate(["10", "01"], {"version": 1, "lower_bound": 2, "weights": [1] * 6})
    2
    """
    from unstamp.flip.certificate import proven_bound

    fields = vars(certificate) if isinstance(certificate, Certificate) else certificate
    try:
        version, claimed, weights = fields["version"], fields["lower_bound"], fields["weights"]
        weights = list(weights)
    except (KeyError, TypeError):
        raise VerificationError("a certificate has a version, a lower_bound and weights") from None
    if version != CERTIFICATE_VERSION:
        raise VerificationError(f"this release does not know certificate version {quoted(version)}")
    proven = proven_bound(as_board(board), weights)
    if claimed != proven:
        raise VerificationError(f"the weights prove a bound of {proven}, not {quoted(claimed)}")
    return proven
