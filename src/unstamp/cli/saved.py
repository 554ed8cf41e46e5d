"""Answers that were saved earlier, for `--start-from` and `--answer`."""

from __future__ import annotations

from collections.abc import Sequence

from unstamp.cli.streams import source
from unstamp.errors import InputError, VerificationError, counted
from unstamp.flip import Board
from unstamp.flip.formats.claims import Claim, read_claims
from unstamp.reading.source import NamedSource, read_text


def saved_lists(name: str, files: list[str], boards: Sequence[Board]) -> list[Claim]:
    """Return a list of rectangles for each board of the input files, not yet replayed."""
    if name == "-" and "-" in files:
        raise InputError("only one of the files can be standard input")
    with NamedSource(source(name)):
        claims = read_claims(read_text(source(name)), boards)
        if any(claim.rectangles is None and claim.count for claim in claims):
            raise InputError("a spell shows no rectangles; save a list, for example with --json")
        if len(claims) != len(boards):
            raise InputError(
                f"{counted(len(claims), 'answer')} for {counted(len(boards), 'board')}"
            )
        for number, (board, claim) in enumerate(zip(boards, claims, strict=True), 1):
            try:
                claim.check_fits(board)
            except VerificationError as error:
                raise InputError(f"answer {number}: {error}") from None
    return claims
