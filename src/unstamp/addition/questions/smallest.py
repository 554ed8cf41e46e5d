"""The smallest addition, and all the others in order."""

from __future__ import annotations

from unstamp.addition.automaton.trellis import Trellis
from unstamp.addition.digits import add
from unstamp.addition.formats import as_picture
from unstamp.addition.formats.fonts import as_font
from unstamp.addition.solution import Solution
from unstamp.addition.verification.overprint import check_prints

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from unstamp.addition.font import Font
    from unstamp.addition.formats import PictureLike
    from unstamp.addition.formats.fonts import FontLike
    from unstamp.addition.picture import Picture


def solve(picture: PictureLike, *, font: FontLike = "jury") -> Solution:
    """Find the smallest addition that prints as a picture, in time linear in its width.

    Smallest means the smallest first line, and then the smallest second.

    >>> solve("1  1  0 1  1  1 1  1  1 1  1  0 1  0")
    Solution(width=1, solvable=True, first='2', second='2', sum='4')
    """
    return next(answers_or_no(as_picture(picture), as_font(font)))


def solutions(picture: PictureLike, *, font: FontLike = "jury") -> Iterator[Solution]:
    """Yield every addition that prints as a picture, the smallest first, each in linear time.

    >>> [found.sum for found in solutions("? ?? ? ?? ? ?? ? ?? ?")][:4]
    ['0', '1', '2', '3']
    """
    return _solutions(as_picture(picture), as_font(font))


def answers_or_no(picture: Picture, font: Font) -> Iterator[Solution]:
    """Yield every addition, the smallest first, or else the one answer NO."""
    solvable = False
    for solution in _solutions(picture, font):
        solvable = True
        yield solution
    if not solvable:
        yield _solution(picture, font, (None, None, None))


def _solutions(picture: Picture, font: Font) -> Iterator[Solution]:
    trellis = Trellis(picture, font)
    layers = trellis.live_layers()
    for first, second in trellis.additions(layers) if layers else ():
        lines = first, second, add(first, second)
        check_prints(picture, lines, font)
        yield _solution(picture, font, lines)


def _solution(picture: Picture, font: Font, lines: tuple[str | None, ...]) -> Solution:
    first, second, total = lines
    return Solution(
        width=picture.width,
        solvable=first is not None,
        first=first,
        second=second,
        sum=total,
        repairs=None,
        picture=picture,
        font=font,
    )
