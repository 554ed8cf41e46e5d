"""Flip as the contest tools see it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from importlib.resources import files
from typing import Any

from unstamp.contest_api.problem import (
    Dialect,
    Family,
    Finding,
    Judgement,
    Judging,
    Package,
    Pointed,
    runs,
)
from unstamp.contest_api.seeded import SeededRandom
from unstamp.drawing import Drawing
from unstamp.errors import InputError, UndecidedError, counted
from unstamp.flip.board import MOST_SIDE, Board, from_cells, from_number
from unstamp.flip.contest import families
from unstamp.flip.contest.judge import judge
from unstamp.flip.contest.programs import validate_input
from unstamp.flip.corners import corner_bound
from unstamp.flip.formats import as_board, read
from unstamp.flip.formats.answers import SPELL, format_solution, headline
from unstamp.flip.formats.batch import Batch
from unstamp.flip.formats.claims import Claim, read_claims, read_cut_spells, spaced_line
from unstamp.flip.formats.datasets import contest_text
from unstamp.flip.solver import solve
from unstamp.flip.views import draw
from unstamp.reading.source import NamedSource

_LISTS = "The program prints rectangles, as for IOI 2002, and not the statement's spells."
# Over five times what the accepted submission needs. A search of all boards is too slow.
_SECONDS = 2


class Flip:
    """The `Problem` whose cases are boards."""

    name, case_name = "flip", "board"
    input_step: int | None = None
    contest_size, most_size = validate_input.MOST_SIDE, MOST_SIDE
    most_cases = validate_input.MOST_DATASETS

    def __init__(self) -> None:
        """List the families and the dialects."""
        self.families: Mapping[str, Family[Board]] = {
            "noise": Family(families.noise),
            "boxes": Family(families.boxes),
            "optimum": Family(families.optimum),
            "greedy-trap": Family(families.greedy_trap, least_size=4),
            "extremes": Family(families.extremes),
        }
        self.dialects: Sequence[Dialect[Board]] = (
            Dialect(self.most_cases, self.input_text, self.output_text, answer_text=_spell),
            Dialect(1, self.input_text, _ioi_output, statement_format=False, remark=_LISTS),
            Dialect(1, _ioi_input, _ioi_output, statement_format=False, remark=_LISTS),
        )

    def read(self, source: Any, **options: Any) -> list[Board]:
        """Return the boards in a file. A valid test of the contest needs no guess at its format."""
        if options.get("format") or hasattr(source, "getbands"):
            return list(read(source, **options))
        with NamedSource(source, options.get("note")) as named:
            data = named.read()
            format = "contest" if validate_input.is_valid(data.decode("latin-1")) else None
            options |= {"format": format, "note": named.note}
            return list(read(data, **options))

    def flaw(self, case: Board) -> str:
        """Return nothing, since every board has an answer."""
        return ""

    def beyond_statement(self, case: Board) -> str:
        """Name a board that is clear, or too large."""
        side, ones = self.bulk(case)
        if side > self.contest_size:
            return f"the statement has no board with a side of {side}, over {self.contest_size}"
        return "" if ones else "the statement has no board that is clear"

    def input_text(self, cases: Sequence[Board]) -> str:
        """Return square boards as a contest input."""
        return contest_text(cases)

    def output_text(self, cases: Sequence[Board]) -> str:
        """Return the spells, if all can be proven shortest."""
        return _proven_answers(cases, "spell")

    def judge(self, cases: Sequence[Board], output: str, judging: Judging) -> Judgement:
        """Judge each dataset in turn."""
        if judging.is_cut:
            claims = read_cut_spells(output, cases)
        else:
            claims = read_claims(output, cases, spells_only=judging.statement_format)
        if cases and not claims:
            raise InputError("the output is empty", 1)
        lines, claims = len(claims), _own(claims, cases, judging)
        missing = "no answer, the output has ended"
        if lines and not claims:
            missing = f"no answer: the output is for several files, and none is {judging.file}"
        jury = _jury(judging, cases)
        findings = [judge(*each, judging) for each in zip(cases, claims, jury, strict=False)]
        for board in cases[len(claims) :]:
            score = 0.0 if judging.score else None
            findings.append(Finding("wrong answer", missing, None, corner_bound(board), score))
        others = lines - len(claims)
        remark = f"not examined: {counted(others, 'line')} for other files" if others else ""
        unpaired = _miscount(cases, claims, findings, output, judging.is_cut)
        return Judgement(findings, unpaired, remark)

    def made_to_order(self, rng: SeededRandom, size: int, **order: Any) -> Board:
        """Return a board with a given `optimum`."""
        if set(order) != {"optimum"}:
            raise InputError("summands belong to the addition problem")
        return families.optimum(rng, size, order["optimum"])

    def pointed(self, seed: int, largest: int, family: str | None = None) -> list[Pointed[Board]]:
        """Return none: one run holds hundreds of boards, and those leave little to chance."""
        return []

    def bulk(self, case: Board) -> tuple[int, int]:
        """Return the side and the number of ones."""
        return case.rows, b"".join(case.lines).count(b"1")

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

    def submission(self, any_valid: bool) -> str:
        """Return the name of the solution."""
        if any_valid:
            raise InputError("any_valid belongs to the addition problem")
        return "shortest_spells.py"

    def package(self, any_valid: bool) -> Package:
        """Return the statement, the samples and the tests that no family is sure to make."""
        sample = [
            as_board(rows) for rows in (["1110", "1001", "1011", "0111"], ["10", "01"], ["1"])
        ]
        small = [
            from_number(cells, side, side) for side in (1, 2, 3) for cells in range(1, 2**side**2)
        ]
        hardest = as_board(["10101", "00000"] * 2 + ["10101"])
        trap = as_board(["1001", "0100", "0010", "0000"])
        extra = {"all-small": small, "hardest": [hardest], "greedy-trap": [trap]}
        return Package(
            title="Rectangle Flips",
            source="After Aizu Online Judge 1059, Mysterious Onslaught",
            statement=files("unstamp.flip.contest")
            .joinpath("statement.tex")
            .read_text(encoding="utf-8"),
            figure=draw(solve(sample[0])).png(),
            samples=[contest_text(sample)],
            extra_tests=[(name, contest_text(boards)) for name, boards in extra.items()],
            seconds=_SECONDS,
            accepted=[self.submission(any_valid)],
            wrong=[
                "greedy_corners.py",
                "quarter_of_corners.py",
                "stale_cache.py",
                "shallow_search.py",
            ],
        )


def _miscount(
    cases: Sequence[Board], claims: list[Claim], findings: list[Finding], output: str, is_cut: bool
) -> str:
    """Say how answers do not pair off with the boards. One may then be judged for another."""
    wrong = (
        f"dataset {number}: {finding.message}"
        for number, finding in enumerate(findings[: len(claims)] if is_cut else findings, 1)
        if finding.status == "wrong answer"
    )
    first, is_surplus = next(wrong, None), len(claims) > len(cases)
    is_short = 0 < len(claims) < len(cases) and not is_cut
    faults = []
    if is_surplus or is_short:
        faults.append(f"{counted(len(claims), 'answer')} for {counted(len(cases), 'dataset')}")
    # Spaces may part whole spells, so they are only at fault where there are too many of those.
    spells = sum(claim.count > 0 for claim in claims)
    may_be_too_many = is_cut or spells > sum(b"1" in b"".join(case.lines) for case in cases)
    if (is_surplus or (first and may_be_too_many)) and (line := spaced_line(output)):
        faults.append(f"a spell has no spaces, but there is one in line {line}")
    elif faults and first:
        faults.append(f"the first difference is at {first}")
    return "; ".join(faults)


def _spell(count: int) -> str:
    return SPELL * count + "\n"


def _ioi_input(cases: Sequence[Board]) -> str:
    return contest_text(cases).removesuffix("0\n")


def _ioi_output(cases: Sequence[Board]) -> str:
    return _proven_answers(cases, "ioi")


def _proven_answers(cases: Sequence[Board], format: str) -> str:
    lines = []
    for solution in map(solve, cases):
        if not solution.optimal:
            raise UndecidedError(f"no trusted answer: {headline(solution)}")
        lines.append(format_solution(solution, format) + "\n")
    return "".join(lines)


def _own(claims: list[Claim], cases: Sequence[Board], judging: Judging) -> list[Claim]:
    """Return the claims for the input, if they are those of a batch of files."""
    if judging.file is None or len(claims) == len(cases):  # It may be those files, joined.
        return claims
    match = Batch(claims).match("-" if judging.file == "<stdin>" else judging.file)
    return match.claims if match else []


def _jury(judging: Judging, cases: Sequence[Board]) -> Sequence[Claim | None]:
    if judging.answer is None:
        return [None] * len(cases)
    try:
        claims = _own(read_claims(judging.answer, cases, counts=True), cases, judging)
    except InputError as error:
        raise UndecidedError(f"the jury's answer: {error}") from None
    if len(claims) != len(cases):
        answers, datasets = counted(len(claims), "answer"), counted(len(cases), "dataset")
        raise UndecidedError(f"the jury has {answers} for {datasets}")
    return claims
