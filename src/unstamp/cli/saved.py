"""Answers that were saved earlier, for `--start-from` and `--answer`."""

from __future__ import annotations

from collections.abc import Sequence

from unstamp.cli.streams import note, source
from unstamp.errors import InputError, VerificationError, counted
from unstamp.flip import Board, Solution, verify
from unstamp.flip.formats.batch import Batch, Match, NamesakesError
from unstamp.flip.formats.claims import Claim, read_claims
from unstamp.flip.verification.given import verified_start
from unstamp.reading.source import NamedSource, read_text


class Saved:
    """A file of answers for some inputs. It is read once, however many they are."""

    def __init__(self, name: str, inputs: list[str], is_batch: bool = False) -> None:
        """Read the file's text. `is_batch` says that the inputs are a folder's, or several."""
        if name == "-" and "-" in inputs:
            raise InputError("only one of the files can be standard input")
        self._named, self._inputs = NamedSource(source(name)), inputs
        self._text = read_text(source(name))
        self._batch: Batch | None = None
        self._is_batch = is_batch

    def lists_for(self, file: str, boards: Sequence[Board]) -> list[Claim]:
        """Return a list for each of a file's boards, not yet replayed, or none if it has none."""
        match = self._match(file, boards)
        if match is None:
            return []
        for number, claim in enumerate(match.claims, 1):
            if claim.rectangles is not None and claim.count != len(claim.rectangles):
                counts = f"the count is {claim.count}, but the list has {len(claim.rectangles)}"
                note(f"{self._named.name}: answer {number}: {counts}; the list is drawn")
                claim.count = len(claim.rectangles)
        return self._fitting(file, boards, match.claims)

    def starts_for(self, file: str, boards: Sequence[Board]) -> list[Solution]:
        """Return the verified answer for each of a file's boards, or none if it has none."""
        try:
            match = self._match(file, boards)
        except NamesakesError as error:
            if not self._is_batch:
                raise
            note(f"{error}, or it starts afresh")
            return []
        if match is None:
            return []
        try:
            return self._verified(file, boards, match.claims)
        except InputError:
            if not match.is_guess:
                raise
            return []

    def _match(self, file: str, boards: Sequence[Board]) -> Match | None:
        with self._named:
            batch = self._batch = self._batch or Batch(
                read_claims(self._text, boards), self._inputs
            )
            if batch.claims and not batch.files and len(self._inputs) > 1:
                raise InputError("these answers name no files, so they go with one input")
            if len(batch.files) == 1 and not self._is_batch:  # They were given for this one file.
                return Match(batch.claims, is_guess=False)
            if len(batch.files) > 1 and _clear(batch.claims, boards):  # It is those files, joined.
                return Match(batch.claims, is_guess=True)
            return batch.match(file)

    def _fitting(self, file: str, boards: Sequence[Board], claims: list[Claim]) -> list[Claim]:
        """Return the claims, or raise InputError unless each is a list on its board."""
        with self._named:
            if any(claim.rectangles is None and claim.count for claim in claims):
                raise InputError(
                    "a spell shows no rectangles; save a list, for example with --json"
                )
            if len(claims) != len(boards):
                answers = counted(len(claims), "answer")
                raise InputError(f"{answers} for {counted(len(boards), 'board')}{self._of(file)}")
        for number, (board, claim) in enumerate(zip(boards, claims, strict=True), 1):
            try:
                claim.check_fits(board)
            except VerificationError as error:
                raise self._fault(file, number, error) from None
        return claims

    def _verified(self, file: str, boards: Sequence[Board], claims: list[Claim]) -> list[Solution]:
        starts: list[Solution] = []
        for board, claim in zip(boards, self._fitting(file, boards, claims), strict=True):
            try:
                answer = claim.fields | {"rectangles": claim.rectangles or []}
                starts.append(verified_start(board, answer))
            except VerificationError as error:
                raise self._fault(file, len(starts) + 1, error) from None
        return starts

    def _fault(self, file: str, number: int, error: VerificationError) -> InputError:
        return InputError(f"answer {number}{self._of(file)}: {error}", file=self._named.name)

    def _of(self, file: str) -> str:
        return f" of {file}" if len(self._inputs) > 1 else ""


def _clear(claims: Sequence[Claim], boards: Sequence[Board]) -> bool:
    """Whether some lists are for just these boards, one each."""
    if len(claims) != len(boards):
        return False
    try:
        for board, claim in zip(boards, claims, strict=True):
            verify(board, claim.rectangles or [])
    except VerificationError:
        return False
    return True
