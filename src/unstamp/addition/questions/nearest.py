"""The nearest addition: a cheapest path through the automaton, where a changed segment costs 1."""

from __future__ import annotations

from unstamp._util.memo import Memo
from unstamp.addition.automaton.steps import START
from unstamp.addition.automaton.trellis import Layer, Trellis
from unstamp.addition.digits import add
from unstamp.addition.formats import as_picture
from unstamp.addition.formats.fonts import as_font
from unstamp.addition.solution import Repair, Solution
from unstamp.addition.verification.overprint import check_sum, differences, overprint
from unstamp.errors import VerificationError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from unstamp.addition.formats import PictureLike
    from unstamp.addition.formats.fonts import FontLike

Costs = tuple[int | None, ...]
"""For each state, the least cost from it to the end, above the best state's; None if no way."""


def nearest(picture: PictureLike, *, font: FontLike = "jury") -> Solution:
    """Find the addition that needs the fewest segments changed, the smallest among ties.

    >>> found = nearest("1  1  1 0  1  1 1  1  1 1  1  0 1  0")
    >>> found.solvable, found.first, found.second, found.sum, found.repairs
    (False, '5', '0', '5', (Repair(kind='horizontal', row=4, index=0),))
    """
    picture, font = as_picture(picture), as_font(font)
    trellis = Trellis(picture, font)
    layers, least = _cheapest_layers(trellis)
    first, second = next(trellis.additions(layers))
    lines = first, second, add(first, second)
    check_sum(lines, picture.width)
    repairs = tuple(
        Repair(kind="vertical" if row % 2 else "horizontal", row=row // 2, index=index)
        for row, index in differences(picture, overprint(lines, font))
    )
    if len(repairs) != least:
        raise VerificationError(f"the nearest addition needs {len(repairs)} repairs, not {least}")
    return Solution(
        width=picture.width,
        solvable=not repairs,
        first=first,
        second=second,
        sum=lines[2],
        repairs=repairs,
        picture=picture,
        font=font,
    )


def _cheapest_layers(trellis: Trellis) -> tuple[list[Layer], int]:
    """Return the steps that stay on a cheapest way to the end, and that way's cost."""
    steps: Memo[tuple[Costs, int], tuple[Costs, int, Layer]]
    steps = Memo(lambda known: _step_back(trellis, *known))
    costs = tuple(trellis.automaton.closing_costs(trellis.right_edge))
    layers, total = [], 0
    for symbol in trellis.symbols[::-1]:
        costs, least, layer = steps[costs, symbol]
        total += least
        layers.append(layer)
    layers.reverse()
    return layers, total + (costs[START] or 0)


def _step_back(trellis: Trellis, after: Costs, symbol: int) -> tuple[Costs, int, Layer]:
    """Return the costs before a symbol, what they all have in common, and the best steps."""
    automaton = trellis.automaton
    by_cost: dict[int, int] = {}  # The columns, by their cost inside and from there on.
    for later, into in zip(after, automaton.into, strict=True):
        if later is not None:
            for cost, columns in enumerate(automaton.inside[symbol & 255], later):
                if columns & into:
                    by_cost[cost] = by_cost.get(cost, 0) | (columns & into)
    ranked = sorted(by_cost.items())
    best = [_cheapest(across, ranked) for across in automaton.across[symbol >> 8]]
    least = min(cost for cost, columns in best if columns)
    before = tuple([cost - least if columns else None for cost, columns in best])
    return before, least, trellis.layer_of[tuple([columns for _, columns in best])]


def _cheapest(across: list[int], ranked: list[tuple[int, int]]) -> tuple[int, int]:
    """Return the least sum of a column's two costs, and the columns that have it."""
    least, cheapest = 1 << 30, 0
    for later, columns in ranked:
        if later > least:
            break
        for cost, allowed in enumerate(across, later):
            if allowed & columns:
                if cost < least:
                    least, cheapest = cost, allowed & columns
                elif cost == least:
                    cheapest |= allowed & columns
                break
    return least, cheapest
