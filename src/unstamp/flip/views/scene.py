"""What there is to show of a list of flips, whatever it is drawn on."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from unstamp.errors import counted
from unstamp.flip.board import Board, from_number
from unstamp.flip.corners import corner_bits
from unstamp.flip.explanation import Explanation, explain
from unstamp.flip.formats.answers import flips, headline
from unstamp.flip.solution import Rectangle, Solution
from unstamp.flip.verification.rectangles import flipped

MOST_STEPS = 35  # With the last board, they fill six rows of six. More are shown as stages.


@dataclass(frozen=True)
class Panel:
    """A board on the way, and the flip about to be made on it, if one is shown."""

    caption: str
    board: Board
    flip: Rectangle | None = None


@dataclass(frozen=True)
class Scene:
    """Flips, and the cells that they leave, as binary digits in reading order."""

    rows: int
    columns: int
    rectangles: tuple[Rectangle, ...]
    left: int
    headline: str
    is_puzzle: bool = False  # Then `left` is the board itself, and no mistake.
    why: Explanation | None = None

    @property
    def first_left_over(self) -> Rectangle | None:
        """The first cell that the flips should have cleared, if there is one."""
        if not self.left or self.is_puzzle:
            return None
        row, column = divmod(self.rows * self.columns - self.left.bit_length(), self.columns)
        return row, column, row + 1, column + 1

    def odd_corners(self) -> Panel:
        """Return the points of the grid as a board whose ones are the odd corners."""
        lattice = from_number(corner_bits(self.after(0)), self.rows + 1, self.columns + 1)
        return Panel("odd corners", lattice)

    def after(self, made: int) -> Board:
        """Return the board after so many flips."""
        cells = self.left ^ flipped(self.rows, self.columns, self.rectangles[made:])
        return from_number(cells, self.rows, self.columns)

    def last(self) -> Panel:
        """Return the board after all the flips."""
        caption = "" if self.is_puzzle else "left over" if self.left else "clear"
        return Panel(caption, self.after(len(self.rectangles)))

    def steps(self) -> Iterator[Panel]:
        """Yield the board before each flip, and after the last."""
        for made, rectangle in enumerate(self.rectangles):
            yield Panel(f"flip {made + 1}", self.after(made), rectangle)
        yield self.last()

    def stages(self, count: int) -> list[Panel]:
        """Return up to so many boards, evenly spaced from the first to the last."""
        total = len(self.rectangles)
        places = sorted({total * stage // (count - 1) for stage in range(count)} - {total})
        panels = [
            Panel(f"after {flips(made)}" if made else "the board", self.after(made))
            for made in places
        ]
        return [*panels, self.last()]


def scene_of(solution: Solution, explained: bool) -> Scene:
    """Return the scene of a solution, whose board is what its flips add up to."""
    why = explain(solution) if explained else None
    return Scene(
        solution.rows, solution.columns, solution.rectangles, 0, headline(solution), why=why
    )


def scene_of_puzzle(board: Board) -> Scene:
    """Return the scene of a board alone."""
    cells, words = int(b"".join(board.lines), 2), f"A board of {board.rows}x{board.columns}"
    return Scene(board.rows, board.columns, (), cells, words, is_puzzle=True)


def scene_of_answer(board: Board, rectangles: tuple[Rectangle, ...]) -> Scene:
    """Return the scene of anyone's flips. Nothing is said of whether fewer would do."""
    left = int(b"".join(board.lines), 2) ^ flipped(board.rows, board.columns, rectangles)
    words = f"{flips(len(rectangles))} on {board.rows}x{board.columns}, as given: "
    if left:
        row, column = divmod(board.rows * board.columns - left.bit_length(), board.columns)
        cells = counted(left.bit_count(), "cell")
        words += f"not clear, with {cells} left over, from row {row}, column {column}"
    else:
        words += "the board is cleared"
    return Scene(board.rows, board.columns, rectangles, left, words)
