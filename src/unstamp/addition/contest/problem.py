"""Addition as the contest tools see it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from importlib.resources import files
from typing import Any

from unstamp.addition.contest import families, pointed
from unstamp.addition.contest.judge import Judge, read_claim
from unstamp.addition.contest.programs import validate_input
from unstamp.addition.font import JURY
from unstamp.addition.formats import read
from unstamp.addition.formats.fonts import as_font
from unstamp.addition.picture import MOST_WIDTH, Picture, toggled
from unstamp.addition.questions.smallest import solve
from unstamp.addition.rendering import render
from unstamp.addition.views import draw
from unstamp.addition.views.figure import font_figure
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
from unstamp.errors import InputError, UndecidedError, VerificationError

_SMALLEST = "choose the smallest first line, and then the\nsmallest second line."
_ORIGINAL = "The original accepts any addition that fits."
_SECONDS = 2  # Over five times what the accepted submission needs.


class Addition:
    """The `Problem` whose input holds one picture."""

    name, case_name = "addition", "picture"
    input_step: int | None = 2  # A segment and a space.
    contest_size, most_size, most_cases = validate_input.MOST_WIDTH, MOST_WIDTH, 1

    def __init__(self) -> None:
        """List the families and the dialect."""
        self.families: Mapping[str, Family[Picture]] = {
            "random": Family(families.random_sum),
            "unambiguous": Family(families.unambiguous),
            "most-ambiguous": Family(families.most_ambiguous),
            "long-carry": Family(families.long_carry, least_size=2),
            "near-miss": Family(families.near_miss),
            "outer-edge": Family(families.outer_edge),
            "stray-carry": Family(families.stray_carry),
            "pair-trap": Family(families.pair_trap, least_size=2),
            "leading-zeros": Family(families.leading_zeros),
        }
        self.dialects: Sequence[Dialect[Picture]] = (Dialect(1, self.input_text, self.output_text),)

    def read(self, source: Any, **options: Any) -> list[Picture]:
        """Return the picture in a file."""
        return [read(source, **options)]

    def flaw(self, case: Picture) -> str:
        """Name an unknown segment, which no program can be asked to read."""
        return "it has ? for a segment" if b"?" in b"".join(case.lines) else ""

    def beyond_statement(self, case: Picture) -> str:
        """Name a picture that is too wide."""
        if case.width <= self.contest_size:
            return ""
        return f"the statement has no picture of width {case.width}, over {self.contest_size}"

    def input_text(self, cases: Sequence[Picture]) -> str:
        """Return the picture as a contest input."""
        return f"{cases[0]}\n"

    def output_text(self, cases: Sequence[Picture]) -> str:
        """Return the smallest addition, or NO."""
        return f"{solve(cases[0])}\n"

    def judge(self, cases: Sequence[Picture], output: str, judging: Judging) -> Judgement:
        """Judge the output, and then the jury's answer by the same rule."""
        try:
            font = as_font(judging.font)
        except InputError as error:
            raise UndecidedError(str(error)) from None
        claim = read_claim(output, statement_format=judging.statement_format)
        judge = Judge(cases[0], font, any_valid=judging.any_valid)
        try:
            verdict = judge.describe(claim)
        except VerificationError as error:
            return Judgement([Finding("wrong answer", f"{error}{judge.other_font(claim)}")])
        if judging.answer is not None:
            try:
                judge.describe(read_claim(judging.answer))
            except (InputError, VerificationError) as error:
                raise UndecidedError(f"the output is right, but not the jury's: {error}") from None
        return Judgement([Finding("accepted", verdict)])

    def made_to_order(self, rng: SeededRandom, size: int, **order: Any) -> Picture:
        """Return the picture of two given `summands`."""
        if set(order) != {"summands"}:
            raise InputError("an optimum belongs to the flip problem")
        return render(*order["summands"])

    def pointed(self, seed: int, largest: int, family: str | None = None) -> list[Pointed[Picture]]:
        """Return the pointed pictures. None is wider than the statement allows."""
        return pointed.pointed_pictures(seed, min(largest, self.contest_size), family)

    def bulk(self, case: Picture) -> tuple[int, int]:
        """Return the width and the number of black segments."""
        return case.width, b"".join(case.lines).count(b"1")

    def simpler(self, case: Picture) -> Iterator[Picture]:
        """Yield pictures that are narrower, or as wide with less black."""
        return (picture for picture in _changed(case) if self.bulk(picture) < self.bulk(case))

    def draw(self, case: Picture) -> Drawing:
        """Draw a picture and its lines."""
        return draw(solve(case))

    def submission(self, any_valid: bool) -> str:
        """Return the name of the solution."""
        return "pair_by_pair.py" if any_valid else "smallest_addition.py"

    def package(self, any_valid: bool) -> Package:
        """Return the statement, the samples and the tests that no family is sure to make."""
        from unstamp.drawing.png import to_png

        samples = [render(26, 48), render(5, 1), toggled(render(5, 1), (0, 0)), render("0125", 347)]
        statement = files("unstamp.addition.contest").joinpath("statement.tex").read_text("utf-8")
        accepted = ["smallest_addition.py"]
        wrong = [
            "tailless_six.py",
            "carry_from_nowhere.py",
            "right_edge_ignored.py",
            "zeros_dropped.py",
        ]
        if any_valid:
            accepted.append("pair_by_pair.py")
            statement = statement.replace("CHOICE", "print any of them.").replace(" ORIGINAL", "")
        else:
            wrong.append("pair_by_pair.py")
            statement = statement.replace("CHOICE", _SMALLEST).replace("ORIGINAL", _ORIGINAL)
        extra = [
            ("zeros", render("0" * self.contest_size, 0)),
            ("six", render(6, 0)),
            ("pair-trap", families.pair_trap(SeededRandom("for every seed"), 2)),
        ]
        return Package(
            title="Overprinted Addition",
            source="After Digital Addition by Mikhail Dvorkin, NEERC Northern Subregional 2016",
            statement=statement,
            figure=to_png(font_figure(JURY)),
            samples=[self.input_text([picture]) for picture in samples],
            extra_tests=[(name, self.input_text([picture])) for name, picture in extra],
            seconds=_SECONDS,
            accepted=accepted,
            wrong=wrong,
        )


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
        yield from (toggled(picture, (row, place)) for place in range(len(line)))
