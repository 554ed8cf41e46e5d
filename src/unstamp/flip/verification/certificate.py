"""The verifier of certificates: check their form, and add up what each piece is proven to need."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from unstamp.errors import VerificationError, quoted
from unstamp.flip.board import Board
from unstamp.flip.corners import odd_corners
from unstamp.flip.solution import Branching, Certificate
from unstamp.flip.verification.branching import MOST_BRANCHES, check_by_cycles, check_by_flips
from unstamp.flip.verification.weights import Corner, Tick, Weights, lightest_cycle, pieces


def check_certificate(board: Board, certificate: Certificate) -> None:
    """Raise VerificationError unless a certificate proves exactly its own lower bound."""
    corners = list(odd_corners(board))
    if len(corners) != len(certificate.weights):
        cause = f"there are {len(certificate.weights)} weights for {len(corners)} odd corners"
        raise VerificationError(cause)
    weights = dict(zip(corners, certificate.weights, strict=True))
    proofs = {proof.piece: proof for proof in certificate.proofs}
    if len(proofs) < len(certificate.proofs) or (None in proofs and len(proofs) > 1):
        raise VerificationError("two proofs are about the same piece")
    if None in proofs:
        proven = piece_bound(weights, proofs.pop(None))
    else:
        proven = sum(piece_bound(each, proofs.pop(min(each), None)) for each in pieces(weights))
    if proofs:
        raise VerificationError(f"no piece has {next(iter(proofs))} as its first corner")
    if proven != certificate.lower_bound:
        what = "the certificate proves" if certificate.proofs else "the weights prove"
        raise VerificationError(
            f"{what} a bound of {proven}, not {quoted(certificate.lower_bound)}"
        )


def piece_bound(piece: Weights, proof: Branching | None, tick: Tick = lambda: None) -> int:
    """Return the flips that a piece needs according to its proof, or else to its weights."""
    if proof is None:
        total = sum(piece.values())
        return len(piece) // 2 - total // lightest_cycle(piece, total, tick)
    branches = iter(proof.branches)
    try:
        if not 0 < proof.flips <= len(piece) // 2:
            raise VerificationError(f"there are {len(piece)} odd corners")
        if len(proof.branches) > MOST_BRANCHES:
            raise VerificationError(f"it has more than {MOST_BRANCHES:,} branches")
        if proof.lightest is None:
            check_by_flips(list(piece), proof.flips, branches)
        else:
            check_by_cycles(piece, proof.lightest, proof.flips, branches, tick)
        if next(branches, None) is not None:
            raise VerificationError("branches are left over")
    except VerificationError as error:
        what = "the board" if proof.piece is None else f"the piece at {proof.piece}"
        cause = f"the proof that {what} needs {quoted(proof.flips)} flips fails: {error}"
        raise VerificationError(cause) from None
    return proof.flips


def parse_certificate(fields: object) -> Certificate:
    """Return the certificate that a JSON object holds, or raise VerificationError."""
    if not isinstance(fields, Mapping) or not {"version", "lower_bound", "weights"} <= set(fields):
        raise VerificationError("a certificate has a version, a lower_bound and weights")
    version, weights = fields["version"], fields["weights"]
    if version not in (1, 2):
        raise VerificationError(f"this release does not know certificate version {quoted(version)}")
    weights = weights.tolist() if hasattr(weights, "tolist") else weights
    if not isinstance(weights, Sequence):
        raise VerificationError("a certificate's weights are a list")
    weights = tuple(each.item() if hasattr(each, "item") else each for each in weights)
    if not all(_is_positive(weight) for weight in weights):
        raise VerificationError("a weight is not a positive integer")
    proofs = fields.get("proofs") if version == 2 else []
    if not isinstance(proofs, (list, tuple)):
        raise VerificationError("a certificate of version 2 has a list of proofs")
    return Certificate(
        version=version,
        lower_bound=fields["lower_bound"],
        weights=weights,
        proofs=tuple(map(_parse_proof, proofs)),
    )


def _parse_proof(fields: object) -> Branching:
    if not isinstance(fields, Mapping) or not {"piece", "rule", "flips", "branches"} <= set(fields):
        raise VerificationError("a proof has a piece, a rule, flips and branches")
    rule, branches = fields["rule"], fields["branches"]
    if rule not in ("flips", "cycles"):
        raise VerificationError("a proof's rule is 'flips' or 'cycles'")
    lightest = fields.get("lightest") if rule == "cycles" else None
    if not _is_positive(fields["flips"]) or (rule == "cycles" and not _is_positive(lightest)):
        raise VerificationError("a proof's flips and lightest are positive integers")
    if not isinstance(branches, (list, tuple)) or len(branches) > MOST_BRANCHES:
        raise VerificationError(f"a proof's branches are a list of at most {MOST_BRANCHES:,}")
    return Branching(
        piece=None if fields["piece"] is None else _parse_corner(fields["piece"]),
        flips=fields["flips"],
        lightest=lightest,
        branches=tuple(map(_parse_corner, branches)),
    )


def _parse_corner(pair: object) -> Corner:
    if isinstance(pair, Sequence) and len(pair) == 2:
        y, x = pair
        if type(y) is type(x) is int and 0 <= y < 2**31 and 0 <= x < 2**31:
            return y, x
    raise VerificationError("a proof names a corner as [y, x], with two whole numbers")


def _is_positive(number: object) -> bool:
    return type(number) is int and number > 0
