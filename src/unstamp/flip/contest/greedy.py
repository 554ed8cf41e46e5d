"""The greedy rule that looks right and is not: a rectangle on four odd corners, else on three."""

from __future__ import annotations

from unstamp.flip.board import Board


def greedy_count(board: Board) -> int:
    """Return how many flips the rule takes."""
    cells = [0, *(int(line, 2) for line in board.lines), 0]
    edges = [cells[y] ^ cells[y + 1] for y in range(board.rows + 1)]
    rows = [edge ^ (edge << 1) for edge in edges if edge]  # The odd corners of each line, as bits.
    count = sum(_take_fours(rows, y, y + 1) for y in range(len(rows)))
    for y in range(len(rows)):
        while rows[y]:
            two = _lowest_two(rows[y])
            other = next(other for other in range(y + 1, len(rows)) if rows[other] & two & -two)
            rows[y] ^= two
            rows[other] ^= two
            count += 1 + _take_fours(rows, other, y)
    return count


def _take_fours(rows: list[int], y: int, start: int) -> int:
    """Flip every rectangle of four odd corners between line y and a line from `start` on."""
    count = 0
    for other in range(start, len(rows)):
        if not rows[y]:
            break
        shared = rows[y] & rows[other] if other != y else 0
        while shared & (shared - 1):
            two = _lowest_two(shared)
            rows[y] ^= two
            rows[other] ^= two
            shared ^= two
            count += 1
    return count


def _lowest_two(bits: int) -> int:
    rest = bits & (bits - 1)
    return bits ^ (rest & (rest - 1))
