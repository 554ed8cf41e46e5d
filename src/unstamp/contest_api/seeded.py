"""Random choices that a seed fixes on every platform and in every version of Python."""

from __future__ import annotations

import random
from collections.abc import Sequence
from typing import TypeVar

Item = TypeVar("Item")


class SeededRandom:
    """Uses `random.random` alone, the only method whose sequence Python promises to keep."""

    def __init__(self, *seeds: int | str) -> None:
        """Start the sequence that belongs to these seeds."""
        self._random = random.Random("/".join(map(str, seeds))).random

    def between(self, least: int, most: int) -> int:
        """Draw an integer, both ends included."""
        return least + int(self._random() * (most - least + 1))

    def pick(self, items: Sequence[Item]) -> Item:
        """Draw an item."""
        return items[self.between(0, len(items) - 1)]

    def text(self, alphabet: str, length: int) -> str:
        """Draw a string. Repeat a letter in the alphabet to make it likelier."""
        draw, size = self._random, len(alphabet)
        return "".join([alphabet[int(draw() * size)] for _ in range(length)])

    def shuffled(self, items: Sequence[Item]) -> list[Item]:
        """Return the items in a random order."""
        return sorted(items, key=lambda _: self._random())
