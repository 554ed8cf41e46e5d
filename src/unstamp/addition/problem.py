"""Addition as the contest tools see it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from importlib.resources import files
from typing import Any

from unstamp.addition import families, programs
from unstamp.addition.font import JURY
from unstamp.addition.fonts import as_font
from unstamp.addition.formats import read
from unstamp.addition.judge import judge, read_lines
from unstamp.addition.picture import MOST_WIDTH, Picture
from unstamp.addition.solver import solve
from unstamp.addition.verifier import render
from unstamp.addition.views import draw
from unstamp.addition.views.figure import font_figure
from unstamp.dice import Dice
from unstamp.drawing import Drawing
from unstamp.errors import InputError, UndecidedError, VerificationError
from unstamp.problem import Family, Judging, Package, Program, runs


class Addition:
    """The `Problem` whose input holds one picture."""

    name = "addition"
    contest_size, most_size, most_cases = programs.CONTEST_WIDTH, MOST_WIDTH, 1

    def __init__(self) -> None:
        """List the families and the programs."""
        self.families: Mapping[str, Family[Picture]] = {
            "random": Family(families.random_sum),
            "unambiguous": Family(families.unambiguous),
            "most-ambiguous": Family(families.most_ambiguous),
            "long-carry": Family(families.long_carry, least_size=2),
            "near-miss": Family(families.near_miss),
            "outer-edge": Family(families.outer_edge),
            "stray-carry": Family(families.stray_carry),
            "pair-trap": Family(families.pair_trap, least_size=2),
        }
        self.accepted: Program = programs.smallest_addition
        self.validator: Program = programs.is_valid
        self.wrong: Sequence[Program] = (
            programs.pair_by_pair,
            programs.tailless_six,
            programs.carry_from_nowhere,
            programs.right_edge_ignored,
        )

    def read(self, source: Any, **options: Any) -> list[Picture]:
        """Return the picture in a file."""
        return [read(source, **options)]

    def input_text(self, cases: Sequence[Picture]) -> str:
        """Return the picture as a contest input."""
        return f"{cases[0]}\n"

    def output_text(self, cases: Sequence[Picture]) -> str:
        """Return the smallest addition, or NO."""
        return f"{solve(cases[0])}\n"

    def judge(self, cases: Sequence[Picture], output: str, judging: Judging) -> str:
        """Judge the output, and then the jury's answer by the same rule."""
        try:
            font = as_font(judging.font)
        except InputError as error:
            raise UndecidedError(str(error)) from None
        lines = read_lines(output, statement_format=judging.statement_format)
        verdict = judge(cases[0], lines, font, any_valid=judging.any_valid)
        if judging.answer is not None:
            try:
                judge(cases[0], read_lines(judging.answer), font, any_valid=judging.any_valid)
            except (InputError, VerificationError) as error:
                raise UndecidedError(f"the output is right, but not the jury's: {error}") from None
        return verdict

    def special(self, dice: Dice, size: int, **wishes: Any) -> Picture:
        """Return the picture of two given `summands`."""
        if set(wishes) != {"summands"}:
            raise InputError("an optimum belongs to the flip problem")
        return render(*wishes["summands"])

    def simpler(self, case: Picture) -> Iterator[Picture]:
        """Yield pictures that are narrower, or as wide with less black."""
        return (picture for picture in _changed(case) if _bulk(picture) < _bulk(case))

    def draw(self, case: Picture) -> Drawing:
        """Draw a picture and its lines."""
        return draw(solve(case))

    def package(self) -> Package:
        """Return the statement, the font and the samples."""
        from unstamp.drawing.png import to_png

        samples = [render(26, 48), render(5, 1), families.toggled(render(5, 1), 0, 0)]
        return Package(
            title="Overprinted Addition",
            source="After Digital Addition by Mikhail Dvorkin, NEERC Northern Subregional 2016",
            statement=files("unstamp.addition").joinpath("statement.tex").read_text("utf-8"),
            figure=to_png(font_figure(JURY)),
            samples=[self.input_text([picture]) for picture in samples],
            extra_tests={"zeros": self.input_text([render("0" * self.contest_size, 0)])},
        )


def _bulk(picture: Picture) -> tuple[int, int]:
    return picture.width, b"".join(picture.lines).count(b"1")


def _changed(picture: Picture) -> Iterator[Picture]:
    """Cut columns or change digits in the addition, which keeps it solvable; or in the picture."""
    best = solve(picture)
    summands = [line for line in (best.first, best.second) if line]
    for start, stop in runs(picture.width):
        if summands:
            yield render(*(line[:start] + line[stop:] for line in summands))
        for kept in (1, 0):  # Of the two edges that meet, keep the left or the right.
            shifts = [kept * (row % 2) for row in range(9)]
            cut = zip(picture.lines, shifts, strict=True)
            lines = tuple(line[: start + shift] + line[stop + shift :] for line, shift in cut)
            yield Picture(width=picture.width - (stop - start), lines=lines)
    for place in range(picture.width if summands else 0):
        for first, second in ("00", "01", "10", "11"):
            pairs = zip(summands, (first, second), strict=True)
            yield render(*(line[:place] + digit + line[place + 1 :] for line, digit in pairs))
    for row, line in enumerate(picture.lines):
        yield from (families.toggled(picture, row, place) for place in range(len(line)))
