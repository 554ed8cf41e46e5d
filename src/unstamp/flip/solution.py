"""What the flip solver returns."""

from __future__ import annotations

from unstamp.record import Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Literal

    Proof = Literal["corners", "weights", "search", "exact cover"]
else:
    Proof = str

Rectangle = tuple[int, int, int, int]
"""(top, left, bottom, right), from 0 and half-open: `board[top:bottom, left:right]`."""

CERTIFICATE_VERSION = 1


class Certificate(Record):
    """Weights on the odd corners, in reading order, and the lower bound that they prove."""

    version: int
    lower_bound: int
    weights: tuple[int, ...]


class Solution(Record):
    """Verified flips that clear a board, and a proven bound on how few could."""

    rows: int
    columns: int
    count: int
    lower_bound: int
    optimal: bool
    rectangles: tuple[Rectangle, ...]
    proof: Proof
    """What the last step of `lower_bound` rests on."""
    certificate: Certificate | None

    def to_json(self) -> dict[str, Any]:
        """Return the object that `solve --json` prints."""
        fields = {**vars(self), "rectangles": list(map(list, self.rectangles))}
        del fields["certificate"]
        if self.certificate:
            weights = list(self.certificate.weights)
            fields["certificate"] = {**vars(self.certificate), "weights": weights}
        return fields

    def _repr_svg_(self) -> str:
        from unstamp.flip.views import draw

        return draw(self).svg()


class Progress(Record):
    """The state of a long solve. While `compiling` is true, the clock has not started."""

    count: int
    lower_bound: int
    seconds: float
    compiling: bool


class Interrupted(KeyboardInterrupt):
    """Ctrl-C during a long solve. `solution` is the best answer so far, verified."""

    def __init__(self, solution: Solution) -> None:
        """Keep the answer."""
        super().__init__()
        self.solution = solution
