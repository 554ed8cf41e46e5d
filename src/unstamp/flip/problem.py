"""Flip as the contest tools see it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from importlib.resources import files
from typing import Any

from unstamp.dice import Dice
from unstamp.drawing import Drawing
from unstamp.errors import InputError, UndecidedError, VerificationError
from unstamp.flip import families, programs
from unstamp.flip.board import MOST_SIDE, Board, from_cells, from_number
from unstamp.flip.claims import Claim, read_claims
from unstamp.flip.formats import as_board, read
from unstamp.flip.formats.answers import format_solution, headline
from unstamp.flip.formats.contest import contest_text
from unstamp.flip.judge import judge
from unstamp.flip.solver import solve
from unstamp.flip.views import draw
from unstamp.problem import Family, Judging, Package, Program, runs


class Flip:
    """The `Problem` whose cases are boards."""

    name = "flip"
    contest_size, most_size = programs.CONTEST_SIDE, MOST_SIDE
    most_cases = programs.CONTEST_DATASETS

    def __init__(self) -> None:
        """List the families and the programs."""
        self.families: Mapping[str, Family[Board]] = {
            "noise": Family(families.noise),
            "boxes": Family(families.boxes),
            "optimum": Family(families.optimum),
            "greedy-trap": Family(families.greedy_trap, least_size=4),
            "extremes": Family(families.extremes),
        }
        self.accepted: Program = programs.shortest_spells
        self.validator: Program = programs.is_valid
        self.wrong: Sequence[Program] = (
            programs.greedy_corners,
            programs.quarter_of_corners,
            programs.stale_cache,
            programs.shallow_search,
        )

    def read(self, source: Any, **options: Any) -> list[Board]:
        """Return the boards in a file."""
        return list(read(source, **options))

    def input_text(self, cases: Sequence[Board]) -> str:
        """Return square boards as a contest input."""
        return contest_text(cases)

    def output_text(self, cases: Sequence[Board]) -> str:
        """Return the spells, if all can be proven shortest."""
        lines = []
        for solution in map(solve, cases):
            if not solution.optimal:
                raise UndecidedError(f"no trusted answer: {headline(solution)}")
            lines.append(format_solution(solution) + "\n")
        return "".join(lines)

    def judge(self, cases: Sequence[Board], output: str, judging: Judging) -> str:
        """Judge each dataset in turn. A wrong one outweighs one that cannot be judged."""
        claims = _padded(read_claims(output, spells_only=judging.statement_format), cases)
        if cases and not claims:
            raise InputError("the output is empty", 1)
        jury = _jury(judging.answer, cases)
        remarks, doubts = [], []
        for number, (board, claim) in enumerate(zip(cases, claims, strict=False), 1):
            try:
                remark = judge(board, claim, jury[number - 1], judging.time_limit)
            except VerificationError as error:
                raise VerificationError(f"dataset {number}: {error}") from None
            except UndecidedError as error:
                doubts.append(f"dataset {number}: {error}")
            else:
                remarks += [f"dataset {number}: {remark}"] * bool(remark)
        if len(claims) < len(cases):
            raise VerificationError(f"dataset {len(claims) + 1}: no answer, the output has ended")
        if len(claims) > len(cases):
            raise VerificationError(f"{len(claims)} answers, but only {len(cases)} were asked for")
        if doubts:
            raise UndecidedError("\n".join(doubts))
        return "\n".join([f"{len(cases)} dataset" + "s" * (len(cases) != 1), *remarks])

    def special(self, dice: Dice, size: int, **wishes: Any) -> Board:
        """Return a board with a given `optimum`."""
        if set(wishes) != {"optimum"}:
            raise InputError("summands belong to the addition problem")
        return families.optimum(dice, size, wishes["optimum"])

    def simpler(self, case: Board) -> Iterator[Board]:
        """Drop rows and as many columns; else clear some cells."""
        side, cells = case.rows, b"".join(case.lines)
        candidates = (
            from_cells(
                b"".join(
                    row[:x] + row[x + stop - y :] for row in case.lines[:y] + case.lines[stop:]
                ),
                side - (stop - y),
            )
            for y, stop in runs(side)
            for x in range(0, side - (stop - y) + 1, stop - y)
        )
        yield from (board for board in candidates if b"1" in b"".join(board.lines))
        for start, stop in runs(len(cells)):
            if b"1" in cells[start:stop] and b"1" in cells[:start] + cells[stop:]:
                yield from_cells(cells[:start] + b"0" * (stop - start) + cells[stop:], side)

    def draw(self, case: Board) -> Drawing:
        """Draw a board's flips."""
        return draw(solve(case))

    def package(self) -> Package:
        """Return the statement, the samples and the tests that no family is sure to make."""
        sample = [
            as_board(rows) for rows in (["1110", "1001", "1011", "0111"], ["10", "01"], ["1"])
        ]
        small = [
            from_number(cells, side, side) for side in (1, 2, 3) for cells in range(1, 2**side**2)
        ]
        hardest = as_board(["10101", "00000"] * 2 + ["10101"])
        return Package(
            title="Rectangle Flips",
            source="After Aizu Online Judge 1059, Mysterious Onslaught",
            statement=files("unstamp.flip").joinpath("statement.tex").read_text(encoding="utf-8"),
            figure=draw(solve(sample[0])).png(),
            samples=[contest_text(sample)],
            extra_tests={"all-small": contest_text(small), "hardest": contest_text([hardest])},
        )


def _padded(claims: list[Claim], cases: Sequence[Board]) -> list[Claim]:
    """Restore the empty spells of clear boards at the end, which look like trailing space."""
    if all(claim.rectangles is None for claim in claims):
        while len(claims) < len(cases) and b"1" not in b"".join(cases[len(claims)].lines):
            claims.append(Claim(0))
    return claims


def _jury(answer: str | None, cases: Sequence[Board]) -> Sequence[Claim | None]:
    if answer is None:
        return [None] * len(cases)
    try:
        claims = _padded(read_claims(answer, counts=True), cases)
    except InputError as error:
        raise UndecidedError(f"the jury's answer: {error}") from None
    if len(claims) != len(cases):
        raise UndecidedError(f"the jury has {len(claims)} answers for {len(cases)} datasets")
    return claims
