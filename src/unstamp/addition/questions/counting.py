"""How many additions print as a picture: the number of paths through its layers.

The count has about as many digits as the picture has columns, so carrying it along column
by column would take quadratic time. Instead, short runs of layers become matrices of path
counts between groups of states, and these are multiplied in a balanced tree.
"""

from __future__ import annotations

from operator import mul

from unstamp._util.memo import Memo
from unstamp.addition.automaton.steps import START, members
from unstamp.addition.automaton.trellis import Layer, Trellis
from unstamp.addition.formats import as_picture
from unstamp.addition.formats.fonts import as_font

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from unstamp.addition.formats import PictureLike
    from unstamp.addition.formats.fonts import FontLike

Matrix = list[list[int]]
Group = tuple[list[int], list[tuple[int, int]]]
"""States with the same steps, and for each target of those the number of columns to it."""

_RUN = 64  # Layers in one matrix: few enough that its counts stay a few hundred bits long.
_WIDE = 500  # From here on, GMP's faster multiplication repays its import.


def count(picture: PictureLike, *, font: FontLike = "jury") -> int:
    """Count the additions that print as a picture.

    >>> count("? ?? ? ?? ? ?? ? ?? ?")
    55
    """
    trellis = Trellis(as_picture(picture), as_font(font))
    live = trellis.live_layers()
    if live is None:
        return 0
    layers = trellis.reach(1 << START, live)
    number: Callable[[int], int] = int
    if len(layers) > _WIDE:
        from gmpy2 import mpz

        number = mpz
    groups: Memo[Layer, list[Group]] = Memo(lambda layer: _groups(trellis, layer))
    last: list[Group] = [(list(members(trellis.endings)), [])]

    def paths(start: int, stop: int) -> Matrix:
        if stop - start <= _RUN:
            ends = groups[layers[stop]] if stop < len(layers) else last
            return _run_matrix([groups[layer] for layer in layers[start:stop]], ends, number)
        middle = (start + stop) // 2
        left, right = paths(start, middle), list(zip(*paths(middle, stop), strict=True))
        return [[sum(map(mul, row, column)) for column in right] for row in left]

    return int(paths(0, len(layers))[0][0])


def _groups(trellis: Trellis, layer: Layer) -> list[Group]:
    sources: dict[int, list[int]] = {}
    for state in members(layer.sources):
        sources.setdefault(layer.steps[state], []).append(state)
    into = list(enumerate(trellis.automaton.into))
    return [
        (states, [(target, (columns & to).bit_count()) for target, to in into if columns & to])
        for columns, states in sources.items()
    ]


def _run_matrix(run: list[list[Group]], ends: list[Group], number: Callable[[int], int]) -> Matrix:
    """Count the paths from each first group to each group of ends, side by side in one number."""
    bits = 7 * len(run) + 1  # A place has at most 100 columns after any one state.
    shifts = range(0, bits * len(run[0]), bits)
    ways = [0] * 32
    for shift, (states, _) in zip(shifts, run[0], strict=True):
        ways[states[0]] = number(1 << shift)
    for groups in run:
        before, ways = ways, [0] * 32
        for states, targets in groups:
            total = sum([before[state] for state in states])
            for target, columns in targets:
                ways[target] += total * columns
    totals = [sum(ways[state] for state in states) for states, _ in ends]
    return [[(total >> shift) & ((1 << bits) - 1) for total in totals] for shift in shifts]


def decimal(number: int) -> str:
    """Return a count in decimal, past the limit of `str` and in nearly linear time."""
    if number.bit_length() < 2000:  # Python's limit is never set below 640 digits.
        return str(number)
    from gmpy2 import mpz

    return str(mpz(number))
