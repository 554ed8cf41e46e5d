"""The automaton that reads a picture from left to right, one column of digits at a time.

A *column* is a first digit, a second digit and the carry that it receives from the right.
There are 200, and a set of them is the bits of an integer.

A *state* is all that one column tells the next: the carry it expects, and which of the
four vertical segments between them it has inked. A set of states is also an integer.

A *symbol* is what the picture shows at one place: the four vertical segments of its left
edge and its five horizontal segments, each group as a number in base 3.

This module alone knows which column may follow which. It gives each step a *cost*: how
many known segments the step prints otherwise than the picture shows them. Solving,
listing, counting and explaining use the steps that cost nothing; repairing uses them all.
"""

from __future__ import annotations

import sys

from unstamp._util.memo import Memo

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from unstamp.addition.font import Font
    from unstamp.addition.picture import Picture

WHITE, BLACK, UNKNOWN = range(3)
COLUMNS = [
    (first, second, carry) for first in range(10) for second in range(10) for carry in (0, 1)
]
START = 0
"""The state left of the picture: no ink, and no carry may leave. With a carry it is 1."""


def members(bits: int) -> Iterator[int]:
    """Yield the members of a set, the lowest first."""
    while bits:
        yield (bits & -bits).bit_length() - 1
        bits &= bits - 1


def _base3(rows: Sequence[bytes]) -> bytes:
    """Combine rows into one byte per place, the first row as the lowest digit."""
    total = 0
    for power, row in enumerate(rows):
        shades = bytes(shade * 3**power for shade in (WHITE, BLACK, UNKNOWN))
        total += int.from_bytes(row.translate(bytes.maketrans(b"01?", shades)), "big")
    return total.to_bytes(len(rows[0]), "big")


def symbols_of(picture: Picture) -> tuple[Sequence[int], int]:
    """Return each place's symbol, `256 * edge + horizontals`, and the picture's right edge."""
    edges = _base3(picture.lines[1::2])
    pairs = bytearray(2 * picture.width)
    high = int(sys.byteorder == "little")
    pairs[high::2], pairs[1 - high :: 2] = edges[:-1], _base3(picture.lines[::2])
    return memoryview(pairs).cast("H"), edges[-1]


def without_black(edge: int) -> int:
    """Return an edge whose black segments are excused, as if a neighbour inked them."""
    return sum(3**row * UNKNOWN for row in range(4) if edge // 3**row % 3 != WHITE)


def _shades(code: int) -> tuple[int, int]:
    """Return which segments of a group are known, and which of those are black."""
    shades = [code // 3**row % 3 for row in range(5)]
    known = sum((shade != UNKNOWN) << row for row, shade in enumerate(shades))
    return known, sum((shade == BLACK) << row for row, shade in enumerate(shades))


_SHADES: Memo[int, tuple[int, int]] = Memo(_shades)


def _cost(ink: int, code: int) -> int:
    known, black = _SHADES[code]
    return ((ink & known) ^ black).bit_count()


class Automaton:
    """The steps between states in one font."""

    def __init__(self, font: Font) -> None:
        """Sort the columns by what they show to the left, inside, and to the right."""
        top_down = [
            [sum((name in digit) << row for row, name in enumerate(names)) for digit in font.digits]
            for names in ("fe", "agd", "bc")
        ]
        self._lefts: dict[tuple[int, int], int] = {}
        self._insides: dict[int, int] = {}
        rights = {0: [0, 0]}
        self.having = [[0] * 10 for _ in range(3)]
        """For each of the three lines and each digit, the columns that have it there."""
        for column, (first, second, carry) in enumerate(COLUMNS):
            bit = 1 << column
            carry_out, total = divmod(first + second + carry, 10)
            left, inside, right = (
                ink[first] | (ink[second] << 1) | (ink[total] << 2) for ink in top_down
            )
            self._lefts[left, carry_out] = self._lefts.get((left, carry_out), 0) | bit
            self._insides[inside] = self._insides.get(inside, 0) | bit
            rights.setdefault(right, [0, 0])[carry] |= bit
            for line, digit in enumerate((first, second, total)):
                self.having[line][digit] |= bit
        self.states = [(ink, carry) for ink in rights for carry in (0, 1)]
        """Each state's ink and carry. Two states that differ only in the carry are adjacent."""
        self.into = [rights[ink][carry] for ink, carry in self.states]
        """For each state, the columns that lead to it."""
        self.inside: Memo[int, list[int]] = Memo(self._inside)
        """For horizontals, the columns by their cost there."""
        self.across: Memo[int, list[list[int]]] = Memo(self._across)
        """For an edge and a state, the columns that can follow, by their cost on that edge."""

    def _inside(self, horizontals: int) -> list[int]:
        by_cost = [0] * 6
        for ink, columns in self._insides.items():
            by_cost[_cost(ink, horizontals)] |= columns
        return by_cost

    def _across(self, edge: int) -> list[list[int]]:
        costs = [_cost(ink, edge) for ink in range(16)]
        by_cost = [[0] * 5 for _ in self.states]
        for (left, carry_out), columns in self._lefts.items():
            for state in range(carry_out, len(self.states), 2):
                by_cost[state][costs[self.states[state][0] | left]] |= columns
        return by_cost

    def closing_costs(self, edge: int) -> list[int | None]:
        """Return each state's cost at the picture's right edge, where no carry can come from."""
        return [None if carry else _cost(ink, edge) for ink, carry in self.states]

    def endings(self, edge: int) -> int:
        """Return the states that fit the picture's right edge exactly."""
        return sum(1 << state for state, cost in enumerate(self.closing_costs(edge)) if cost == 0)

    def exact_steps(self, symbol: int) -> tuple[int, ...]:
        """Return for each state the columns that print a symbol exactly."""
        inside = self.inside[symbol & 255][0]
        return tuple([by_cost[0] & inside for by_cost in self.across[symbol >> 8]])

    def targets(self, columns: int) -> int:
        """Return the states that some of these columns lead to."""
        return sum([1 << state for state, into in enumerate(self.into) if columns & into])

    def leading_to(self, states: int) -> int:
        """Return the columns that lead to one of these states."""
        return sum([self.into[state] for state in members(states)])


AUTOMATA: Memo[Font, Automaton] = Memo(Automaton, most=16)
