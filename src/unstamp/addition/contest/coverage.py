"""Tests for a package that aim at what random pictures nearly always miss."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice, product

from unstamp.addition.digits import add
from unstamp.addition.picture import Picture
from unstamp.addition.questions.smallest import solutions, solve
from unstamp.addition.rendering import render
from unstamp.contest_api.seeded import SeededRandom

Summands = tuple[str, str]

_DIGITS = "0123456789"
# Most columns hide behind a smaller one that prints alike, unless their neighbours give them away.
# Each column that occurs in any smallest answer occurs in one between two of these neighbours,
# which are a first and a second digit, or none. They were picked greedily from all of width 3.
_LEFT = ("", "51", "32", "26", "01", "10", "17")
_RIGHT = ("", "77", "25", "32", "71", "47")


def every_column(rng: SeededRandom, width: int) -> list[Picture]:
    """Return pictures whose answers have every column, of two digits and a carry, that any has."""
    blocks = [
        (left[:1] + first + right[:1], left[1:] + second + right[1:])
        for left, first, second, right in product(_LEFT, _DIGITS, _DIGITS, _RIGHT)
    ]
    answers: list[Summands] = []
    covered: set[tuple[str, ...]] = set()
    for block in rng.shuffled(blocks):
        columns = set(zip(*block, add(*block), strict=False))
        if columns <= covered or not _is_smallest(block):
            continue
        covered |= columns
        for place, (first, second) in enumerate(answers):
            joined = first + block[0], second + block[1]
            if len(joined[0]) <= width and _is_smallest(joined):
                answers[place] = joined
                break
        else:
            answers.append(block)
    return [render(*summands) for summands in answers]


def _is_smallest(summands: Summands) -> bool:
    smallest = solve(render(*summands))
    return (smallest.first, smallest.second) == summands


def second_line_ties(rng: SeededRandom, widths: tuple[int, ...]) -> Iterator[Picture]:
    """Yield a picture of each width whose smallest first line goes with several second lines."""
    for width in widths:
        while True:
            picture = render(*(rng.text("01234", 1) + rng.text(_DIGITS, width - 1) for _ in "ab"))
            firsts = [each.first for each in islice(solutions(picture), 2)]
            if len(firsts) == 2 and firsts[0] == firsts[1]:
                yield picture
                break
