"""What a picture leaves open, or why no addition prints as it."""

from __future__ import annotations

from unstamp._util.memo import Memo
from unstamp._util.record import unchecked
from unstamp.addition.automaton.steps import START, members, without_black
from unstamp.addition.automaton.trellis import Layer, Trellis
from unstamp.addition.formats import as_picture
from unstamp.addition.formats.fonts import as_font, variant_names
from unstamp.addition.solution import Conflict, Explanation

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Literal

    from unstamp.addition.formats import PictureLike
    from unstamp.addition.formats.fonts import FontLike
    from unstamp.addition.picture import Picture

_NO_INK = 0b11 << START  # The two states of a neighbour whose ink does not matter.


def explain(picture: PictureLike, *, font: FontLike = "jury") -> Explanation:
    """Find the digits possible at each place, or a shortest run of columns that is impossible.

    >>> explain("1  ?  0 1  1  1 1  1  1 1  1  0 1  0").first
    ('127',)
    >>> explain("1  0  0 0  0  0 0  0  0 0  0  0 0  0").conflict.reason
    'digits'
    """
    picture, font = as_picture(picture), as_font(font)
    trellis = Trellis(picture, font)
    live = trellis.live_layers()
    if live is None:
        fonts = _fonts_that_fit(picture)
        conflict = _Runs(trellis).conflict()
        return Explanation(
            solvable=False, first=(), second=(), sum=(), conflict=conflict, fonts=fonts
        )
    layers = trellis.reach(1 << START, live)
    first, second, total = (_possible(trellis, layers, line) for line in range(3))
    return unchecked(
        Explanation, solvable=True, first=first, second=second, sum=total, conflict=None, fonts=()
    )


def _fonts_that_fit(picture: Picture) -> tuple[str, ...]:
    """Return the built-in fonts that can print a picture, without needless variants added."""
    found: list[str] = []
    for name in variant_names():
        needless = any(set(other.split(",")) < set(name.split(",")) for other in found)
        if not needless and Trellis(picture, as_font(name)).live_layers():
            found.append(name)
    return tuple(found)


def _possible(trellis: Trellis, layers: list[Layer], line: int) -> tuple[str, ...]:
    having = list(zip("0123456789", trellis.automaton.having[line], strict=True))
    digits: Memo[Layer, str] = Memo(
        lambda layer: "".join([digit for digit, columns in having if layer.columns & columns])
    )
    return tuple(map(digits.__getitem__, layers))


class _Runs:
    """Runs of columns, judged alone: a neighbour outside may give any carry and any ink."""

    def __init__(self, trellis: Trellis) -> None:
        self.trellis, self.symbols = trellis, trellis.symbols
        self.after: Memo[tuple[int, int], int] = Memo(
            lambda key: trellis.forward(key[0], trellis.exact_layer[key[1]])[0]
        )
        self.excused: Memo[int, int] = Memo(without_black)
        self.tolerated: Memo[int, int] = Memo(
            lambda edge: _any_carry(trellis.automaton.endings(without_black(edge)))
        )

    def opening(self, start: int, *, inner: bool = False) -> int:
        """Return the states after the first column of a run."""
        edge, horizontals = divmod(self.symbols[start], 256)
        if start or inner:
            return self.after[_NO_INK, (self.excused[edge] << 8) | horizontals]
        return self.after[1 << START, self.symbols[0]]

    def closing(self, stop: int, *, inner: bool = False) -> int:
        """Return the states in which a run may end."""
        if stop < len(self.symbols):
            return self.tolerated[self.symbols[stop] >> 8]
        return self.tolerated[self.trellis.right_edge] if inner else self.trellis.endings

    def shortest(self) -> tuple[int, int]:
        """Return the leftmost of the shortest impossible runs, in one pass.

        An earlier start leaves a subset of the states that a later one does, so only a few
        distinct sets are alive at once, and each needs only its latest start.
        """
        best = 0, len(self.symbols)
        starts: dict[int, int] = {}
        for place, symbol in enumerate(self.symbols):
            starts = {self.after[states, symbol]: start for states, start in starts.items()}
            starts[self.opening(place)] = place
            closing = self.closing(place + 1)
            for states, start in starts.items():
                if not states & closing and place + 1 - start < best[1] - best[0]:
                    best = start, place + 1
        return best

    def fits_without_carries(self, start: int, stop: int) -> bool:
        """Whether a run could be printed if each column chose its carries freely."""
        states = self.opening(start) if start else self.after[_NO_INK, self.symbols[0]]
        for symbol in self.symbols[start + 1 : stop]:
            states = self.after[_any_carry(states), symbol]
        return bool(_any_carry(states) & self.closing(stop))

    def conflict(self) -> Conflict:
        """Return the shortest impossible run, with the reason."""
        start, stop = self.shortest()
        reason: Literal["digits", "edge", "carry"]
        if not self.opening(start, inner=True) & self.closing(start + 1, inner=True):
            reason = "digits"
        else:
            reason = "carry" if self.fits_without_carries(start, stop) else "edge"
        message = _words(reason, start, stop, len(self.symbols))
        return Conflict(start=start, stop=stop, reason=reason, message=message)


def _any_carry(states: int) -> int:
    """Add to each state its twin with the other carry."""
    return states | sum(1 << (state ^ 1) for state in members(states))


def _words(reason: str, start: int, stop: int, width: int) -> str:
    place = f"Column {start}" if stop - start == 1 else f"Columns {start} to {stop - 1}"
    if reason == "digits":
        why = (
            "no digits fit. No two digits and their sum, with or without a carry, give its segments"
        )
    elif reason == "carry":
        slips = []
        if start == 0:
            slips.append("send a carry out of the leftmost column")
        if stop == width:
            slips.append("need a carry into the rightmost column")
        if stop - start > 1:
            slips.append("need a carry other than the one their neighbour gives")
        why = f"a carry fails. Digits fit the segments, but they {' or '.join(slips)}"
    elif stop - start == 1:
        why = "an outer edge fails. The digits that fit leave a black segment of it unprinted"
    else:
        outer = " or of the outer edge" if start == 0 or stop == width else ""
        why = (
            "a shared edge fails. Digits fit each column, but together they always leave a"
            f" black segment between two columns{outer} unprinted"
        )
    return f"{place} (from 0) cannot be printed: {why}."
