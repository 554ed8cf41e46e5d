"""Why an answer is shortest, in words that can be followed by hand."""

from __future__ import annotations

import textwrap
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from string import ascii_uppercase
from typing import Any, NamedTuple

from unstamp.errors import InputError, counted
from unstamp.flip.cycles import groups_of, split
from unstamp.flip.formats.answers import flips
from unstamp.flip.solution import Corner, Rectangle, Solution
from unstamp.flip.verification.budget import BASE_STEPS, Budget
from unstamp.flip.verification.cycles import lightest_cycle

# What a reader can still follow by hand.
_MOST_CORNERS, _MOST_SIDE = 64, 24
_MOST_BLOCKERS = 6  # Corners that between them lie on all rectangles.
_MOST_LISTED = 20  # Rectangles.

CERTIFICATE_ADVICE = " solve --certificate writes that proof out."
_BY_PROOF = {
    "corners": "Corners that are linked by grid lines form a piece, and a flip removes at most four"
    " corners of a piece. Counting them, piece by piece, shows",
    "weights": "Each odd corner was given a weight, so that every cycle is heavy. The total weight"
    " then allows only so many cycles, which shows",
    "search": "A search tried every flip that a shortest answer could have on one corner, and so on"
    " from there. That shows",
    "exact cover": "Each odd corner was given a weight, so that every cycle is heavy, and a search"
    " tried all the cycles that the total weight allows. That shows",
}


class Cycle(NamedTuple):
    """Odd corners in the order of a walk round them, and the flips of the answer that remove them.

    `rectangles` is empty if the answer, being too long, has no flips for just this cycle.
    """

    corners: tuple[Corner, ...]
    rectangles: tuple[Rectangle, ...]

    @property
    def cost(self) -> int:
        """The flips that it takes."""
        return len(self.corners) // 2 - 1


@dataclass(frozen=True, kw_only=True)
class Explanation:
    """A board's odd corners, split into the cycles of an answer, and what proves its bound."""

    rows: int
    columns: int
    odd_corners: int
    cycles: tuple[Cycle, ...]
    reason: str
    """Why no answer is shorter than the lower bound."""
    is_wasteful: bool = field(default=False, repr=False)
    """Whether the answer has more flips than these cycles take, as a crude one has."""

    @property
    def is_small(self) -> bool:
        """Whether the cycles are few enough to be shown one by one."""
        return self.odd_corners <= _MOST_CORNERS and max(self.rows, self.columns) <= _MOST_SIDE

    def to_json(self) -> dict[str, Any]:
        """Return the object that `solve --explain --json` prints as `explanation`."""
        cycles = [
            {"corners": list(map(list, corners)), "rectangles": list(map(list, rectangles))}
            for corners, rectangles in self.cycles
        ]
        return {"odd_corners": self.odd_corners, "cycles": cycles, "reason": self.reason}

    def __str__(self) -> str:
        """Return the explanation in words."""
        return "\n".join(lines_of(self, 80))


def explain(solution: Solution) -> Explanation:
    """Say why a solution is shortest, or how far that is proven.

    >>> from unstamp import flip
    >>> why = flip.explain(flip.solve(["111", "101", "111"]))
    >>> why.odd_corners, why.cycles[1].corners
    (8, ((1, 1), (1, 2), (2, 2), (2, 1)))
    >>> why.reason
    'A flip removes at most 4 odd corners, so 8 of them need at least 2 flips.'
    """
    if not isinstance(solution, Solution):
        raise InputError(f"explain takes the result of flip.solve, not {type(solution).__name__}")
    cycles = []
    for rectangles, corners in groups_of(solution.rectangles):
        for cycle in split(corners):
            is_theirs = len(cycle) == len(corners) == 2 * len(rectangles) + 2
            cycles.append(Cycle(_from_top_left(cycle), tuple(rectangles) if is_theirs else ()))
    corners = [corner for cycle in cycles for corner in cycle.corners]
    return Explanation(
        rows=solution.rows,
        columns=solution.columns,
        odd_corners=len(corners),
        cycles=tuple(sorted(cycles)),
        reason=_reason(solution, corners),
        is_wasteful=sum(cycle.cost for cycle in cycles) < solution.count,
    )


def _from_top_left(cycle: list[Corner]) -> tuple[Corner, ...]:
    """Return a cycle from its first corner, going first along its horizontal line."""
    start = cycle.index(min(cycle))
    first, *others = cycle[start:] + cycle[:start]
    return (first, *others) if others[0][0] == first[0] else (first, *reversed(others))


def _reason(solution: Solution, corners: list[Corner]) -> str:
    total, bound = len(corners), solution.lower_bound
    quarter = -(-total // 4)
    if bound <= quarter:
        most = "A flip removes at most 4 odd corners"
        return f"{most}, so {total} of them need at least {flips(quarter)}."
    wanted = total // 2 - (bound - 1)
    obstacle = _obstacle(sorted(corners), wanted) if total <= _MOST_CORNERS else None
    if obstacle is None:
        shown = f"{_BY_PROOF[solution.proof]} that it takes at least {flips(bound)}."
        return shown + CERTIFICATE_ADVICE
    return (
        "No answer beats the best such split, which takes half the corners less its cycles."
        f" So {flips(bound - 1)} would need {wanted} cycles. {obstacle}"
    )


def _obstacle(corners: list[Corner], wanted: int) -> str | None:
    """Say why some corners cannot make so many cycles, if there is a simple reason."""
    total, odd = len(corners), set(corners)
    shortest = lightest_cycle(dict.fromkeys(corners, 1), (), total, Budget(BASE_STEPS))
    if shortest * wanted > total:
        return f"But no cycle here has fewer than {shortest} corners, and there are only {total}."
    needed = (6 * wanted - total) // 2  # Each cycle of 4, in place of one of 6, saves 2 corners.
    if needed < 1:
        return None
    squares = [
        ((y, x), (y, right), (bottom, x), (bottom, right))
        for (y, x), (bottom, right) in combinations(corners, 2)
        if y < bottom and x < right and (y, right) in odd and (bottom, x) in odd
    ]
    start = (
        f"Any cycle but a rectangle has 6 corners or more, so with {total} corners, at least"
        f" {needed} of those would be rectangles with no corner in common."
    )
    lonely = sorted(odd.difference(*squares))[: total - 4 * needed + 1]
    if total - len(lonely) < 4 * needed:
        which, rest = " or ".join(map(_point, lonely)), f"the other {total - len(lonely)} corners"
        return f"{start} But no rectangle of odd corners uses {which}, and {rest} are too few."
    for size in range(1, min(needed - 1, _MOST_BLOCKERS) + 1):
        if blockers := _blockers(squares, size):
            which = " or ".join(map(_point, sorted(blockers)))
            limit = f"so there can be only {size}"
            return f"{start} But every rectangle of odd corners uses {which}, {limit}."
    if len(squares) > _MOST_LISTED:
        return None
    if any(len(set().union(*chosen)) == 4 * needed for chosen in combinations(squares, needed)):
        return None
    listed = ", ".join(f"{_point(square[0])}-{_point(square[3])}" for square in squares)
    clash = f"among any {needed} of them, two share a corner"
    return f"{start} But the only rectangles of odd corners are {listed}, and {clash}."


def _blockers(squares: Sequence[tuple[Corner, ...]], most: int) -> list[Corner] | None:
    """Return at most so many corners of which every square has one, if there are such."""
    if not squares:
        return []
    for corner in squares[0] if most else ():
        others = _blockers([square for square in squares if corner not in square], most - 1)
        if others is not None:
            return [corner, *others]
    return None


def sentences_of(why: Explanation) -> list[str]:
    """Return the paragraphs of an explanation. A small board has one for each cycle."""
    if not why.cycles:
        return ["The board is clear already."]
    corners = (
        f"The board has {why.odd_corners} odd corners: points (y,x) with an odd number of ones in"
        " the four cells around them. A flip toggles its own four corners, and a board with no odd"
        " corner is clear."
    )
    cycles = (
        f"The corners split into {counted(len(why.cycles), 'cycle')}, along horizontal and vertical"
        " lines in turn. A cycle of 4 corners is a rectangle and takes 1 flip, and every 2 further"
        " corners take 1 more."
    )
    if why.is_small:
        return [corners, cycles, *map(_described, ascii_uppercase, why.cycles), why.reason]
    lengths = sorted(Counter(len(cycle.corners) for cycle in why.cycles).items())
    kinds = [f"{number} with {length} corners" for length, number in lengths[:3]]
    verb, (shortest, number) = "are", lengths[0]
    if number == 1:
        verb, kinds[0] = "is", f"1 cycle with {shortest} corners"
    if lengths[3:]:
        kinds.append(f"{sum(number for _, number in lengths[3:])} with more")
    listed, cost = ", ".join(kinds), sum(cycle.cost for cycle in why.cycles)
    total = "" if why.is_wasteful else f", which makes {flips(cost)}"
    return [corners, f"{cycles} Here {verb} {listed}{total}.", why.reason]


def _point(corner: Corner) -> str:
    return "({},{})".format(*corner)  # With no space, so that no line ends within it.


def _described(name: str, cycle: Cycle) -> str:
    spans = " and ".join(f"({y},{x})-({v},{u})" for y, x, v, u in cycle.rectangles)
    walk = " ".join(map(_point, cycle.corners))
    return f"Cycle {name} is {walk}. It takes {flips(cycle.cost)}" + (
        f": {spans}." if spans else "."
    )


def lines_of(why: Explanation, width: int) -> Iterator[str]:
    """Yield an explanation as text of a width, with a map of a small board's corners."""
    for number, sentence in enumerate(sentences_of(why)):
        if number:
            yield ""
        yield from textwrap.wrap(sentence, width, break_on_hyphens=False)
        if number == 0 and why.cycles and why.is_small and 3 * (why.columns + 2) <= width:
            yield from ["", *_lattice(why)]


def _lattice(why: Explanation) -> Iterator[str]:
    """Yield the grid's points, with the letter of its cycle on each odd corner."""
    named = zip(ascii_uppercase, why.cycles, strict=False)
    letters = {corner: name for name, cycle in named for corner in cycle.corners}
    yield "   " + "".join(f"{x:3}" for x in range(why.columns + 1))
    for y in range(why.rows + 1):
        yield f"{y:3}" + "".join(f"{letters.get((y, x), '.'):>3}" for x in range(why.columns + 1))
