"""Pictures for tests, in families named for what they catch."""

from __future__ import annotations

from collections.abc import Callable

from unstamp.addition.automaton.steps import COLUMNS, START, members
from unstamp.addition.automaton.trellis import Trellis
from unstamp.addition.digits import add
from unstamp.addition.font import JURY
from unstamp.addition.picture import Picture, toggled
from unstamp.addition.questions.explanation import explain
from unstamp.addition.questions.smallest import solve
from unstamp.addition.verification.overprint import overprint
from unstamp.contest_api.seeded import SeededRandom

_DIGITS = "0123456789"


def random_sum(rng: SeededRandom, width: int) -> Picture:
    """Random summands: general mistakes, and a wrong font."""
    return _printed(*_summands(rng, width))


def unambiguous(rng: SeededRandom, width: int) -> Picture:
    """Pictures of exactly one addition: mistakes that a choice would hide."""
    # These columns have no carries, which keeps each redrawn column's effect local.
    pairs = [(str(a), str(b)) for a in range(10) for b in range(10 - a)]
    columns = [rng.pick(pairs) for _ in range(width)]
    while True:
        picture = _printed(*map("".join, zip(*columns, strict=True)))
        first, second, _ = explain(picture).forced
        loose = [place for place in range(width) if "?" in first[place] + second[place]]
        if not loose:
            return picture
        for place in loose:
            columns[place] = rng.pick(pairs)


def most_ambiguous(rng: SeededRandom, width: int) -> Picture:
    """All black but one corner segment: searches that list every addition, and wrong order."""
    black = Picture(width=width, lines=tuple(b"1" * (width + row % 2) for row in range(9)))
    return toggled(black, (7, 0))


def long_carry(rng: SeededRandom, width: int) -> Picture:
    """One carry that runs through every column: dropped carries."""
    middle, last = rng.text(_DIGITS, width - 2), rng.between(1, 9)
    lead = rng.between(0, 8)
    nines = middle.translate(str.maketrans(_DIGITS, _DIGITS[::-1]))
    first = f"{lead}{middle}{last}"
    return _printed(first, f"{rng.between(0, 8 - lead)}{nines}{rng.between(10 - last, 9)}")


def near_miss(rng: SeededRandom, width: int) -> Picture:
    """NO, one segment from solvable: checks that skip a segment."""

    def attempt() -> Picture:
        row = rng.between(0, 8)
        return toggled(random_sum(rng, width), (row, rng.between(0, width - 1 + row % 2)))

    return _until_unsolvable(attempt)


def outer_edge(rng: SeededRandom, width: int) -> Picture:
    """NO, for one segment of the left or right edge: edges that are not matched exactly."""
    return _until_unsolvable(
        lambda: toggled(random_sum(rng, width), (rng.pick([1, 3, 5, 7]), rng.pick([0, width])))
    )


def stray_carry(rng: SeededRandom, width: int) -> Picture:
    """NO, but for a carry that leaves on the left or enters on the right: loose ends."""

    def attempt() -> Picture:
        first, second = rng.text(_DIGITS, width), rng.text(_DIGITS, width)
        total = add(first + "5", second + rng.pick("05"))[-width - 1 : -1]
        return overprint([first, second, total], JURY)

    return _until_unsolvable(attempt)


def pair_trap(rng: SeededRandom, width: int) -> Picture:
    """Pictures where the smallest pair per column is not the answer: the wrong order."""
    while True:
        picture = random_sum(rng, width)
        smallest = solve(picture)
        if _smallest_pairs(Trellis(picture, JURY)) != [smallest.first, smallest.second]:
            return picture


def leading_zeros(rng: SeededRandom, width: int) -> Picture:
    """Answers whose three lines start with zeros: lines that are printed as integers."""
    while True:
        zeros = rng.between(1, max(width - 1, 1))
        picture = _printed(*("0" * zeros + line for line in _summands(rng, width - zeros)))
        if all(line.startswith("0") for line in str(solve(picture)).split()):
            return picture


def _smallest_pairs(trellis: Trellis) -> list[str]:
    """Return the summands that take the smallest pair of digits in each column in turn."""
    states, columns = 1 << START, []
    for layer in trellis.live_layers() or []:
        lowest = next(members(trellis.forward(states, layer)[1].columns))
        states = trellis.forward(states, layer, 0b11 << (lowest // 2 * 2))[0]  # With either carry.
        columns.append(COLUMNS[lowest])
    return ["".join(str(column[line]) for column in columns) for line in (0, 1)]


def _summands(rng: SeededRandom, width: int) -> tuple[str, str]:
    while True:
        first, second = rng.text(_DIGITS, width), rng.text(_DIGITS, width)
        if len(add(first, second)) == width:
            return first, second


def _printed(first: str, second: str) -> Picture:
    return overprint([first, second, add(first, second)], JURY)


def _until_unsolvable(attempt: Callable[[], Picture]) -> Picture:
    while Trellis(picture := attempt(), JURY).live_layers():
        pass
    return picture
