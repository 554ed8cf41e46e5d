"""Square boards for tests, in families named for what they catch."""

from __future__ import annotations

from collections.abc import Callable

from unstamp.contest_api.seeded import SeededRandom
from unstamp.errors import InputError, whole_number
from unstamp.flip.board import Board, from_cells, from_number
from unstamp.flip.contest.greedy import greedy_count
from unstamp.flip.solution import Rectangle
from unstamp.flip.solver import solve
from unstamp.flip.verification.rectangles import flipped

_SEARCHED = 7  # Up to this side, a board can be solved for each candidate.


def noise(rng: SeededRandom, side: int) -> Board:
    """Random cells: general mistakes."""
    while "1" not in (cells := rng.text("01", side * side)):
        pass
    return from_cells(cells.encode(), side)


def boxes(rng: SeededRandom, side: int) -> Board:
    """Several overlapping rectangles: solutions that never flip a 0."""
    while not (cells := flipped(side, side, _boxes(rng, side, rng.between(1, side)))):
        pass
    return from_number(cells, side, side)


def optimum(rng: SeededRandom, side: int, count: int | None = None) -> Board:
    """Boards with a given optimum, by default any: searches that stop too shallow."""
    sure = ((side + 1) // 2) ** 2
    count = rng.between(1, sure) if count is None else whole_number("the optimum", count, 1)
    board = _climb(rng, side, count) if side <= _SEARCHED and count <= side * side else None
    if board is None and count > sure:
        raise InputError(f"found no {side}x{side} board that needs {count} flips; {sure} is sure")
    return board or _distinct_corners(rng, side, count)


def greedy_trap(rng: SeededRandom, side: int) -> Board:
    """Boards on which taking four odd corners, else three, is not shortest: greedy rules."""
    while True:
        if side <= _SEARCHED:
            board = noise(rng, side)
            fewest = solve(board).count
        else:
            fewest = rng.between(side, min(3 * side, side * side // 5))
            board = _distinct_corners(rng, side, fewest)
        if greedy_count(board) > fewest:
            return board


def extremes(rng: SeededRandom, side: int) -> Board:
    """Full boards, corner cells, frames, stripes and dots: slips at borders and limits."""
    last = side - 1
    y0, x0 = rng.pick([0, last]), rng.pick([0, last])
    patterns: list[Callable[[int, int], bool]] = [
        lambda y, x: True,
        lambda y, x: (y, x) == (y0, x0),
        lambda y, x: y in (0, last) or x in (0, last),
        lambda y, x: (y - y0) % 2 == 0,
        lambda y, x: (y - y0 + x - x0) % 2 == 0,
        lambda y, x: (y - y0) % 2 == (x - x0) % 2 == 0,
        lambda y, x: abs(y - y0) == abs(x - x0),
    ]
    black = rng.pick(patterns)
    cells = "".join("1" if black(y, x) else "0" for y in range(side) for x in range(side))
    return from_cells(cells.encode(), side)


def _boxes(rng: SeededRandom, side: int, count: int) -> list[Rectangle]:
    def span() -> list[int]:
        one = rng.between(0, side)
        return sorted((one, (one + rng.between(1, side)) % (side + 1)))

    spans = [(span(), span()) for _ in range(count)]
    return [(top, left, bottom, right) for (top, bottom), (left, right) in spans]


def _climb(rng: SeededRandom, side: int, count: int) -> Board | None:
    """Flip at random, keeping what comes no further from the wanted optimum."""
    cells = reached = 0
    for rectangle in _boxes(rng, side, 4000 if count > ((side + 1) // 2) ** 2 else 20 * count):
        trial = cells ^ flipped(side, side, [rectangle])
        board = from_number(trial, side, side)
        fewest = solve(board).count
        if fewest == count:
            return board
        if fewest >= reached:
            cells, reached = trial, fewest
    return None


def _distinct_corners(rng: SeededRandom, side: int, count: int) -> Board:
    """Plant rectangles that share no corner. Each flip removes at most four, so none is spare."""
    planted: list[Rectangle] = []
    taken: set[tuple[int, int]] = set()
    for top, left, bottom, right in _boxes(rng, side, 6 * count):
        corners = {(top, left), (top, right), (bottom, left), (bottom, right)}
        if len(planted) < count and not corners & taken:
            planted.append((top, left, bottom, right))
            taken |= corners
    if len(planted) < count:  # Too crowded: pair the lines off, and choose pairs of pairs.
        ys, xs = (iter(rng.shuffled(range(side + 1))) for _ in range(2))
        rows, columns = ([sorted(two) for two in zip(it, it, strict=False)] for it in (ys, xs))
        tiles = [(top, left, bottom, right) for top, bottom in rows for left, right in columns]
        planted = rng.shuffled(tiles)[:count]
    return from_number(flipped(side, side, planted), side, side)
