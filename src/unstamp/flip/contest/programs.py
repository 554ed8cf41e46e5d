"""Whole contest programs, from input to output, for `export` to assemble. They run on 3.9."""

from __future__ import annotations

from unstamp.flip.board import Board, from_cells
from unstamp.flip.contest.greedy import greedy_count
from unstamp.flip.corners import corner_bits
from unstamp.flip.exact import Search
from unstamp.flip.verification.rectangles import check_clears

CONTEST_SIDE = 5
CONTEST_DATASETS = 1000


def read_boards(text: str) -> list[Board]:
    """Return the boards before the closing 0, or the end of the input."""
    values, boards, place = text.split(), [], 0
    while place < len(values) and (side := int(values[place])):
        start, place = place + 1, place + 1 + side * side
        boards.append(from_cells("".join(values[start:place]).encode(), side))
    return boards


def fewest_flips(board: Board) -> int:
    """Find the fewest flips, check that they clear the board, and count them."""
    flips = Search(board.rows + 1, board.columns + 1, corner_bits(board)).fewest(float("inf"))
    check_clears(board, flips or [])
    return len(flips or [])


def spells(counts: list[int]) -> str:
    """Return the output for these numbers of flips."""
    return "".join("myon" * count + "\n" for count in counts)


def shortest_spells(text: str) -> str:
    """Mysterious Onslaught: the fewest rectangle flips that clear each board."""
    return spells([fewest_flips(board) for board in read_boards(text)])


def greedy_corners(text: str) -> str:
    """Wrong: takes any rectangle on four odd corners, else one on three."""
    return spells([greedy_count(board) for board in read_boards(text)])


def quarter_of_corners(text: str) -> str:
    """Wrong: assumes that all flips but one can remove four odd corners."""
    return spells([(bin(corner_bits(board)).count("1") + 3) // 4 for board in read_boards(text)])


def stale_cache(text: str) -> str:
    """Wrong: keeps answers between datasets, under a key that forgets the size."""
    cache: dict[int, int] = {}
    boards = read_boards(text)
    return spells([cache.setdefault(int(b"".join(b.lines), 2), fewest_flips(b)) for b in boards])


def shallow_search(text: str) -> str:
    """Wrong: assumes that no board needs more than eight flips."""
    return spells([min(fewest_flips(board), 8) for board in read_boards(text)])


def is_valid(text: str) -> bool:
    """Accept exactly the inputs that the statement allows."""
    lines, sides = text.split("\n"), [str(side + 1) for side in range(CONTEST_SIDE)]
    place = datasets = 0
    while place < len(lines) and lines[place] in sides:
        side = int(lines[place])
        rows = [line.split(" ") for line in lines[place + 1 : place + 1 + side]]
        cells = {cell for row in rows for cell in row}
        if [len(row) for row in rows] != [side] * side or cells - {"0"} != {"1"}:
            return False
        place, datasets = place + 1 + side, datasets + 1
    return lines[place:] == ["0", ""] and 1 <= datasets <= CONTEST_DATASETS
