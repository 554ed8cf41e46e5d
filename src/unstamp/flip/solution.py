"""What the flip solver returns."""

from __future__ import annotations

from unstamp._util.record import Record, unchecked
from unstamp.errors import InputError, VerificationError, quoted, whole_number

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import Any, Literal

    Proof = Literal["corners", "weights", "search", "exact cover"]
else:
    Proof = str

PROOFS: tuple[Proof, ...] = ("corners", "weights", "search", "exact cover")
"""What a bound can rest on, the easiest to check first."""

NEWEST_CERTIFICATE = 3
"""The last version that this release can verify."""

Rectangle = tuple[int, int, int, int]
"""(top, left, bottom, right), from 0 and half-open: `board[top:bottom, left:right]`."""


Corner = tuple[int, int]
"""A lattice point (y, x), where (0, 0) is the top left point of the board."""

OddSet = tuple[int, tuple[Corner, ...]]
"""A weight, and an odd number of corners. It counts once for each pair of them."""


class Branching(Record):
    """A proof by cases that one piece of the corner graph, or the whole board, needs `flips`."""

    piece: Corner | None
    """The piece's first odd corner, or None for the whole board."""
    flips: int
    lightest: int | None
    """For cases by cycles, a weight that no cycle is under. None for cases by flips."""
    branches: tuple[Corner, ...]
    sets: tuple[OddSet, ...] = ()

    def _check(self) -> None:
        if self.lightest is None and self.sets:
            raise InputError("only a proof by the rule 'cycles' has sets")
        sets = [(whole_number("a set's weight", z, 1), _corners(each)) for z, each in self.sets]
        if any(len(set(each)) < len(each) or len(each) % 2 == 0 for _, each in sets):
            raise InputError("a set has an odd number of corners, all different")
        vars(self).update(
            piece=None if self.piece is None else _corners([self.piece])[0],
            flips=whole_number("a proof's flips", self.flips, 1),
            branches=_corners(self.branches),
            sets=tuple(sets),
        )
        if self.lightest is not None:
            vars(self)["lightest"] = whole_number("a proof's lightest", self.lightest, 1)

    def to_json(self) -> dict[str, Any]:
        """Return the object that stands in a certificate."""
        fields: dict[str, Any] = {"piece": self.piece and list(self.piece), "rule": "flips"}
        if self.lightest is not None:
            fields.update(rule="cycles", lightest=self.lightest)
        if self.sets:
            fields["sets"] = [{"weight": z, "corners": list(map(list, c))} for z, c in self.sets]
        return {**fields, "flips": self.flips, "branches": list(map(list, self.branches))}


def _corners(pairs: Any) -> tuple[Corner, ...]:
    if not isinstance(pairs, (list, tuple)):
        raise InputError("a proof's corners are a list")
    for pair in pairs:
        is_pair = isinstance(pair, (list, tuple)) and len(pair) == 2
        if not (is_pair and all(type(each) is int and 0 <= each < 2**31 for each in pair)):
            raise InputError("a proof names a corner as [y, x], with two whole numbers")
    return tuple(map(tuple, pairs))


class Certificate(Record):
    """The proof of a lower bound: weights on the odd corners and, from version 2, `proofs`."""

    version: int
    lower_bound: int
    weights: tuple[int, ...]
    proofs: tuple[Branching, ...] = ()

    def _check(self) -> None:
        version = whole_number("a certificate's version", self.version, 1)
        if version > NEWEST_CERTIFICATE:
            cause = f"this release does not know certificate version {quoted(version)}"
            raise InputError(f"{cause}; upgrade unstamp")
        weights: Any = self.weights
        weights = weights.tolist() if hasattr(weights, "tolist") else weights
        if not isinstance(weights, (list, tuple)):
            raise InputError("a certificate's weights are a list")
        if set(map(type, weights)) != {int} or min(weights) < 1:
            weights = [whole_number("a weight", weight, 1) for weight in weights]
        proofs = self.proofs
        if not isinstance(proofs, (list, tuple)) or set(map(type, proofs)) - {Branching}:
            raise InputError("a certificate's proofs are those of another certificate")
        if version < _version_for(proofs):
            raise InputError(f"these proofs need a certificate of version {_version_for(proofs)}")
        bound = whole_number("the lower bound", self.lower_bound, 0)
        vars(self).update(
            version=version, lower_bound=bound, weights=tuple(weights), proofs=tuple(proofs)
        )

    def to_json(self) -> dict[str, Any]:
        """Return the object that stands in a result."""
        fields: dict[str, Any] = {
            "version": self.version,
            "lower_bound": self.lower_bound,
            "weights": list(self.weights),
        }
        if self.version != 1:
            fields["proofs"] = [proof.to_json() for proof in self.proofs]
        return fields


def _version_for(proofs: tuple[Branching, ...]) -> int:
    if any(proof.sets for proof in proofs):
        return 3
    return 2 if proofs else 1


def certificate_of(
    lower_bound: int, weights: tuple[int, ...], proofs: tuple[Branching, ...] = ()
) -> Certificate:
    """Return a certificate of the oldest version that can hold it."""
    version = _version_for(proofs)
    return unchecked(
        Certificate, version=version, lower_bound=lower_bound, weights=weights, proofs=proofs
    )


class Solution(Record):
    """Verified flips that clear a board, and a proven bound on how few could."""

    rows: int
    columns: int
    count: int
    lower_bound: int
    optimal: bool
    rectangles: tuple[Rectangle, ...]
    proof: Proof
    """The hardest step in the proof of `lower_bound`."""
    certificate: Certificate | None

    def _check(self) -> None:
        from operator import index

        rows, columns = whole_number("rows", self.rows, 1), whole_number("columns", self.columns, 1)
        try:
            rectangles = tuple(
                (t, x, b, r) for t, x, b, r in (map(index, each) for each in self.rectangles)
            )
        except (TypeError, ValueError):
            raise InputError("each rectangle is four whole numbers") from None
        if not all(0 <= t < b <= rows and 0 <= x < r <= columns for t, x, b, r in rectangles):
            raise InputError(f"a rectangle is not on a board of {rows}x{columns}")
        bound = whole_number("the lower bound", self.lower_bound, 0, len(rectangles))
        if self.count != len(rectangles) or self.optimal != (bound == self.count):
            raise InputError("count, lower_bound and optimal must agree with the rectangles")
        vars(self).update(rows=rows, columns=columns, count=len(rectangles), lower_bound=bound)
        vars(self).update(optimal=bool(self.optimal), rectangles=rectangles)
        if self.certificate is not None and not isinstance(self.certificate, Certificate):
            vars(self)["certificate"] = _parsed(self.certificate)

    @classmethod
    def from_json(cls, saved: Mapping[str, Any] | str | bytes) -> Solution:
        """Load what `to_json` returned, or a line that `solve --json` printed.

        Only its form is checked. `verify` and `verify_certificate` hold it against a board.

        >>> from unstamp import flip
        >>> solution = flip.solve(["10", "01"], certificate=True)
        >>> Solution.from_json(solution.to_json()) == solution
        True
        """
        from unstamp.reading.nested import saved_fields

        names = "rows", "columns", "count", "lower_bound", "optimal", "rectangles", "proof"
        solution = cls(**saved_fields(saved, names, optional="certificate"))
        if solution.proof not in PROOFS:
            raise InputError(f"a proof is one of {', '.join(PROOFS)}, not {quoted(solution.proof)}")
        return solution

    def to_json(self) -> dict[str, Any]:
        """Return the object that `solve --json` prints."""
        fields = {**vars(self), "rectangles": list(map(list, self.rectangles))}
        del fields["certificate"]
        if self.certificate:
            fields["certificate"] = self.certificate.to_json()
        return fields

    def _repr_svg_(self) -> str:
        from unstamp.flip.views import draw

        return draw(self).svg()


def _parsed(certificate: object) -> Certificate:
    from unstamp.flip.verification.certificate import parse_certificate

    try:
        return parse_certificate(certificate)
    except VerificationError as error:
        raise InputError(str(error)) from None


class Gap(Record):
    """How far above the bound a count may be for a search to stop."""

    flips: int
    percent: float
    """Of the bound."""

    def allows(self, count: int, bound: int) -> bool:
        """Say whether a count is close enough to a bound."""
        return count - bound <= self.flips or 100 * (count - bound) <= self.percent * bound


def as_gap(gap: object) -> Gap:
    """Return the gap that a number of flips, or a text such as "3" or "0.5%", stands for."""
    try:
        if not isinstance(gap, str):
            return unchecked(Gap, flips=whole_number("the gap", gap, 0), percent=0.0)
        if gap.isdecimal():
            return Gap(flips=int(gap), percent=0.0)
        if gap.endswith("%") and 0 <= float(gap[:-1]) < float("inf"):
            return Gap(flips=0, percent=float(gap[:-1]))
    except ValueError:
        pass
    raise InputError(f"the gap must be a number of flips or a share like 0.5%, not {quoted(gap)}")


class Progress(Record):
    """The state of a long solve. While `compiling` is true, the clock stands still."""

    count: int
    lower_bound: int
    seconds: float
    compiling: bool
    activity: str = ""
    """What is being worked on."""
    count_age: float = 0.0
    """The seconds since `count` last moved."""
    bound_age: float = 0.0


class Interrupted(KeyboardInterrupt):
    """Ctrl-C during a long solve. `solution` is the best answer so far, verified."""

    def __init__(self, solution: Solution) -> None:
        """Keep the answer."""
        super().__init__()
        self.solution = solution

    def __reduce__(self) -> tuple[type[Interrupted], tuple[Solution]]:
        """Keep the answer when pickled, as a process pool does."""
        return type(self), (self.solution,)
