"""A figure as a list of shapes, which becomes SVG or PNG alike."""

from __future__ import annotations

import math
import textwrap
from dataclasses import dataclass, field

INK, PAPER, FAINT, MUTED = "#1f2430", "#ffffff", "#e4e7ec", "#5b6472"
# From Okabe and Ito's palette, whose colours stay distinct with colour blindness.
BLUE, ORANGE, GREEN, RED = "#0072b2", "#e69f00", "#009e73", "#d55e00"

MARGIN = 20
LETTER_WIDTH = 0.56  # A generous guess at the width of a letter, per unit of font size.

Point = tuple[float, float]


@dataclass(frozen=True)
class Shape:
    """A polygon."""

    points: tuple[Point, ...]
    fill: str | None = None
    stroke: str | None = None
    thickness: float = 1
    opacity: float = 1  # Of the fill.


@dataclass(frozen=True)
class Label:
    """A line of text on the baseline y, starting or centred at x."""

    x: float
    y: float
    text: str
    size: float = 13
    color: str = MUTED
    centred: bool = False


@dataclass(frozen=True)
class Bitmap:
    """Rows of the ASCII digits 0 and 1, stretched over a box."""

    x: float
    y: float
    width: float
    height: float
    lines: tuple[bytes, ...]

    @property
    def is_fine(self) -> bool:
        """Whether a cell is smaller than a unit, which is one pixel on most screens."""
        return len(self.lines) > self.height or len(self.lines[0]) > self.width


def corners(x: float, y: float, width: float, height: float) -> tuple[Point, ...]:
    """Return the polygon of a box."""
    return (x, y), (x + width, y), (x + width, y + height), (x, y + height)


def ring(x: float, y: float, radius: float) -> tuple[Point, ...]:
    """Return a polygon that passes for a circle."""
    turns = (math.tau * corner / 24 for corner in range(24))
    return tuple((x + radius * math.cos(turn), y + radius * math.sin(turn)) for turn in turns)


@dataclass
class Figure:
    """Shapes in the order of painting. The height grows as rows of them are added."""

    width: float
    description: str
    height: float = MARGIN
    items: list[Shape | Label | Bitmap] = field(default_factory=list)

    def write(self, text: str, size: float = 13, color: str = MUTED) -> None:
        """Add a paragraph at the bottom."""
        for line in textwrap.wrap(text, int((self.width - 2 * MARGIN) / (LETTER_WIDTH * size))):
            self.items.append(Label(MARGIN, self.height + size, line, size, color))
            self.height += 1.45 * size
