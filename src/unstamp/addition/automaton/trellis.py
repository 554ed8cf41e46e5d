"""The automaton unrolled over one picture, and the sweeps along it.

A *layer* holds, for one place, the columns allowed after each state. A path from the start
state through all layers is an addition. A picture has few distinct layers and sets of
states, so each sweep memoises its step and costs one look-up per place.
"""

from __future__ import annotations

from unstamp._util.memo import Memo
from unstamp.addition.automaton.steps import AUTOMATA, COLUMNS, START, members, symbols_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import Any

    from unstamp.addition.font import Font
    from unstamp.addition.picture import Picture

MOST_REMEMBERED = 1 << 17
_FIRST = bytes(ord("0") + first for first, _, _ in COLUMNS).ljust(256)
_SECOND = bytes(ord("0") + second for _, second, _ in COLUMNS).ljust(256)


class Layer:
    """The steps at one place. Layers are shared, and compared by identity."""

    __slots__ = ("columns", "highest", "sources", "steps")

    def __init__(self, steps: tuple[int, ...]) -> None:
        """Keep, for each state, the columns allowed after it."""
        self.steps = steps
        self.sources = self.columns = 0
        for state, columns in enumerate(steps):
            if columns:
                self.sources |= 1 << state
                self.columns |= columns
        self.highest = self.columns.bit_length() - 1


class Sweep:
    """A memoised pass that turns each item into a layer, and carries a set of states along."""

    def __init__(self, step: Callable[[int, Any], tuple[int, Layer]]) -> None:
        """Take the function from (states, item) to (next states, layer)."""
        self._step = step
        self._tables: dict[int, dict[Any, Any]] = {}
        self._size = 0

    def __call__(self, states: int, items: Iterable[Any]) -> list[Layer]:
        """Return the layer for each item."""
        layers: list[Layer] = []
        table = self._table(states)
        for item in items:
            try:
                table, layer = table[item]
            except KeyError:
                table, layer = self._learn(table, item)
            layers.append(layer)
        return layers

    def _table(self, states: int) -> dict[Any, Any]:
        """Return the steps known from a set of states, which is itself kept under None."""
        return self._tables.get(states) or self._tables.setdefault(states, {None: states})

    def _learn(self, table: dict[Any, Any], item: Any) -> tuple[dict[Any, Any], Layer]:
        self._size += 1
        if self._size > MOST_REMEMBERED:
            for states, known in self._tables.items():
                known.clear()
                known[None] = states
            self._size = 1
        states, layer = self._step(table[None], item)
        step = table[item] = self._table(states), layer
        return step


class Trellis:
    """The sweeps for one picture."""

    def __init__(self, picture: Picture, font: Font) -> None:
        """Read the picture's symbols."""
        automaton = self.automaton = AUTOMATA[font]
        self.symbols, self.right_edge = symbols_of(picture)
        self.endings = automaton.endings(self.right_edge)
        self.layer_of: Memo[tuple[int, ...], Layer] = Memo(Layer)
        self.exact_layer: Memo[int, Layer] = Memo(
            lambda symbol: Layer(automaton.exact_steps(symbol))
        )
        self.targets: Memo[int, int] = Memo(automaton.targets)
        self._leading_to: Memo[int, int] = Memo(automaton.leading_to)
        self._members: Memo[int, list[int]] = Memo(lambda states: list(members(states)))
        self._prune = Sweep(self._backward)
        self.reach = Sweep(self.forward)
        self._lowest = [Sweep(self._lowest_step(line)) for line in (0, 1)]

    def _backward(self, states: int, layer: Layer) -> tuple[int, Layer]:
        """Keep the steps that lead to one of the states."""
        wanted = self._leading_to[states]
        if layer.columns & ~wanted:
            layer = self.layer_of[tuple([columns & wanted for columns in layer.steps])]
        return layer.sources, layer

    def forward(self, states: int, layer: Layer, wanted: int = -1) -> tuple[int, Layer]:
        """Keep the steps that start at one of the states, with a wanted column."""
        steps = [0] * len(layer.steps)
        for state in self._members[states]:
            steps[state] = layer.steps[state] & wanted
        layer = self.layer_of[tuple(steps)]
        return self.targets[layer.columns], layer

    def _choices(self, states: int, layer: Layer, line: int) -> Iterator[int]:
        """Yield a set of columns for each digit that a line can have here, the lowest first."""
        columns = 0
        for state in self._members[states]:
            columns |= layer.steps[state]
        return filter(columns.__and__, self.automaton.having[line])

    def _lowest_step(self, line: int) -> Callable[[int, Layer], tuple[int, Layer]]:
        return lambda states, layer: self.forward(
            states, layer, next(self._choices(states, layer, line))
        )

    def live_layers(self) -> list[Layer] | None:
        """Return the steps that print the picture and can go on to its end; None if none can."""
        sweep = Sweep(lambda states, symbol: self._backward(states, self.exact_layer[symbol]))
        layers = sweep(self.endings, self.symbols[::-1])
        layers.reverse()
        return layers if (layers[0].sources >> START) & 1 else None

    def additions(self, layers: list[Layer]) -> Iterator[tuple[str, str]]:
        """Yield the two summands of each path through live layers, the smallest first."""
        for with_first in self._lines(layers, 0):
            # With the first line fixed, some steps no longer reach the end.
            live = self._prune((1 << len(self.automaton.states)) - 1, reversed(with_first))
            live.reverse()
            for with_both in self._lines(live, 1):
                columns = bytes([layer.highest for layer in with_both])
                yield columns.translate(_FIRST).decode(), columns.translate(_SECOND).decode()

    def _lines(self, layers: list[Layer], line: int) -> Iterator[list[Layer]]:
        """Yield the layers narrowed to each value of one line, counting up like an odometer."""
        chosen = self._lowest[line](1 << START, layers)
        place = len(layers)
        yield chosen
        while place:
            place -= 1
            states = self.targets[chosen[place - 1].columns] if place else 1 << START
            choices = self._choices(states, layers[place], line)
            for choice in choices:
                if choice & chosen[place].columns:
                    break
            higher = next(choices, None)
            if higher is not None:
                states, chosen[place] = self.forward(states, layers[place], higher)
                chosen[place + 1 :] = self._lowest[line](states, layers[place + 1 :])
                place = len(layers)
                yield chosen
