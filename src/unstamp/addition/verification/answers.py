"""The public verifier, for additions from anywhere."""

from __future__ import annotations

from unstamp.addition.formats import as_picture
from unstamp.addition.formats.fonts import as_font
from unstamp.addition.verification.overprint import check_prints

TYPE_CHECKING = False
if TYPE_CHECKING:
    from unstamp.addition.formats import PictureLike
    from unstamp.addition.formats.fonts import FontLike


def verify(
    picture: PictureLike, first: str, second: str, sum: str, *, font: FontLike = "jury"
) -> None:
    """Raise VerificationError unless three lines are an addition that prints as a picture.

    >>> from unstamp.addition import render
    >>> verify(render(2, 2), "2", "2", "4")
    >>> verify(render(2, 2), "2", "2", "5")
    Traceback (most recent call last):
    unstamp.errors.VerificationError: not a sum: the first two lines do not add up to the third
    """
    check_prints(as_picture(picture), (first, second, sum), as_font(font))
