"""The verifier of certificates: check their form, and add up what each piece is proven to need."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, pairwise
from typing import Any

from unstamp.errors import InputError, VerificationError, quoted
from unstamp.flip.board import Board
from unstamp.flip.corners import corner_rows
from unstamp.flip.solution import Branching, Certificate, Corner
from unstamp.flip.verification.branching import check_by_cycles, check_by_flips
from unstamp.flip.verification.budget import Budget, steps_for
from unstamp.flip.verification.cycles import OddCorners, lightest_cycle

_Row = tuple[int, int, Sequence[int]]
"""A horizontal line: its y, its odd corners as binary digits, and their weights."""

_BITS_PER_STEP = 256  # Sums of larger weights take longer, so those get fewer steps.


def check_certificate(board: Board, certificate: Certificate) -> None:
    """Raise VerificationError unless a certificate proves exactly its own lower bound."""
    proven = proven_bound(board, certificate.weights, certificate.proofs)
    if proven != certificate.lower_bound:
        what = "the certificate proves" if certificate.proofs else "the weights prove"
        raise VerificationError(
            f"{what} a bound of {proven}, not {quoted(certificate.lower_bound)}"
        )


def proven_bound(board: Board, weights: Sequence[int], given: Sequence[Branching]) -> int:
    """Return what the pieces of a board need in all, by their proofs or else by their weights."""
    rows = _rows(board, weights)
    proofs = {proof.piece: proof for proof in given}
    if len(proofs) < len(given) or (None in proofs and len(proofs) > 1):
        raise VerificationError("two proofs are about the same piece")
    largest = max(chain(weights, (z for proof in given for z, _ in proof.sets)), default=1)
    budget = Budget(steps_for(len(weights)) // (1 + largest.bit_length() // _BITS_PER_STEP))
    if None in proofs:
        return piece_bound(dict(_corners(board, rows)), proofs[None], budget)
    proven = 0
    for piece in _pieces(rows):
        y, bits, _ = piece[0]
        proof = proofs.pop((y, board.columns + 1 - bits.bit_length()), None)
        if proof is None and _has_equal_weights_and_a_square(piece):
            corners = sum(len(row[2]) for row in piece)
            proven += corners // 2 - corners // 4
        else:
            proven += piece_bound(dict(_corners(board, piece)), proof, budget)
    if proofs:
        raise VerificationError(f"no piece has {next(iter(proofs))} as its first corner")
    return proven


def _rows(board: Board, weights: Sequence[int]) -> list[_Row]:
    rows, stop = [], 0
    for y, bits in enumerate(corner_rows(board)):
        if bits:
            start, stop = stop, stop + bits.bit_count()
            rows.append((y, bits, weights[start:stop]))
    if stop != len(weights):
        raise VerificationError(f"there are {len(weights)} weights for {stop} odd corners")
    return rows


def _pieces(rows: list[_Row]) -> list[list[_Row]]:
    """Return the rows of each connected piece, from the top. A shared column joins two rows."""
    pieces: list[tuple[int, list[_Row]]] = []  # Each with its columns.
    for row in rows:
        columns, joined, apart = row[1], [row], []
        for piece in pieces:
            if piece[0] & row[1]:
                piece[1].extend(joined)
                columns, joined = columns | piece[0], piece[1]
            else:
                apart.append(piece)
        pieces = [*apart, (columns, joined)]
    return [sorted(joined) for _, joined in pieces]


def _has_equal_weights_and_a_square(piece: list[_Row]) -> bool:
    """Say if the lightest cycle plainly has four corners, which spares noise a huge graph."""
    has_square = any((above[1] & below[1]).bit_count() > 1 for above, below in pairwise(piece))
    return has_square and len(set(chain.from_iterable(row[2] for row in piece))) == 1


def _corners(board: Board, rows: list[_Row]) -> Iterator[tuple[Corner, int]]:
    for y, bits, weights in rows:
        digits, x = f"{bits:0{board.columns + 1}b}", -1
        for weight in weights:
            x = digits.index("1", x + 1)
            yield (y, x), weight


def piece_bound(piece: OddCorners, proof: Branching | None, budget: Budget) -> int:
    """Return the flips that a piece needs according to its proof, or else to its weights."""
    if proof is None:
        total = sum(piece.values())
        return len(piece) // 2 - total // lightest_cycle(piece, (), total, budget)
    branches = iter(proof.branches)
    try:
        if proof.flips > len(piece) // 2:
            raise VerificationError(f"there are {len(piece)} odd corners")
        if not all(corner in piece for _, corners in proof.sets for corner in corners):
            raise VerificationError("a set holds a point that is not one of its odd corners")
        if proof.lightest is None:
            check_by_flips(list(piece), proof.flips, branches, budget)
        else:
            check_by_cycles(piece, proof.sets, proof.lightest, proof.flips, branches, budget)
        if next(branches, None) is not None:
            raise VerificationError("branches are left over")
    except VerificationError as error:
        what = "the board" if proof.piece is None else f"the piece at {proof.piece}"
        cause = f"the proof that {what} needs {quoted(proof.flips)} flips fails: {error}"
        raise type(error)(cause) from None
    return proof.flips


def parse_certificate(fields: object) -> Certificate:
    """Return the certificate that a JSON object holds, or raise VerificationError."""
    if not isinstance(fields, Mapping) or not {"version", "lower_bound", "weights"} <= set(fields):
        raise VerificationError("a certificate has a version, a lower_bound and weights")
    try:
        version = fields["version"]
        proofs = fields.get("proofs") if version in (2, 3) else []
        if not isinstance(proofs, (list, tuple)):
            raise VerificationError(f"a certificate of version {version} has a list of proofs")
        return Certificate(
            version=version,
            lower_bound=fields["lower_bound"],
            weights=fields["weights"],
            proofs=tuple(_parse_proof(proof, version) for proof in proofs),
        )
    except InputError as error:
        raise VerificationError(str(error)) from None


def _parse_proof(fields: Any, version: int) -> Branching:
    if not isinstance(fields, Mapping) or not {"piece", "rule", "flips", "branches"} <= set(fields):
        raise VerificationError("a proof has a piece, a rule, flips and branches")
    if fields["rule"] not in ("flips", "cycles"):
        raise VerificationError("a proof's rule is 'flips' or 'cycles'")
    if fields["rule"] == "cycles" and fields.get("lightest") is None:
        raise VerificationError("a proof by the rule 'cycles' has a lightest")
    try:
        listed = fields.get("sets", []) if version == 3 else []
        sets = tuple((each["weight"], each["corners"]) for each in listed)
    except (TypeError, KeyError):
        raise VerificationError("a proof's sets are a list, each with weight and corners") from None
    return Branching(
        piece=fields["piece"],
        flips=fields["flips"],
        lightest=fields["lightest"] if fields["rule"] == "cycles" else None,
        branches=fields["branches"],
        sets=sets,
    )
