"""Turn the pieces' splits into the answer."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from unstamp.flip.cycles import cycles_of
from unstamp.flip.large.graph import Lists, rectangles
from unstamp.flip.large.jit import Flags, Ints
from unstamp.flip.solution import Rectangle


def as_answer(flips: Ints, bound: int) -> tuple[Rectangle, ...]:
    """Return flips in reading order, and so few that their own split has no shorter answer.

    The flips of two cycles may meet in a corner. Their odd corners then split in another way,
    which at times has more cycles. `explain` finds that split, so it must not be the better.
    """
    flips = _in_order(flips)
    while len(flips) > bound:
        is_shared = _shares_a_corner(flips)
        fewer = _split_again(flips[is_shared].tolist())
        if len(fewer) == is_shared.sum():
            break
        flips = _in_order(np.concatenate((flips[~is_shared], fewer)))
    # One object for each number, not for each use of it, saves half the time and memory.
    numbers = np.arange(int(flips.max(initial=0)) + 1).astype(object)
    return tuple(zip(*numbers[flips.T], strict=True))


def _in_order(flips: Ints) -> Ints:
    return flips[np.argsort((flips[:, 0].astype(np.int64) << 32) | flips[:, 1], kind="stable")]


def _shares_a_corner(flips: Ints) -> Flags:
    top, left, bottom, right = flips.T
    corners = [(y, x) for y in (top, bottom) for x in (left, right)]
    meeting = np.zeros((bottom.max() + 1, right.max() + 1), np.int32)
    for corner in corners:
        np.add.at(meeting, corner, np.int32(1))
    is_shared: Flags = np.any([meeting[each] > 1 for each in corners], axis=0)
    return is_shared


def _split_again(flips: Sequence[Rectangle]) -> Ints:
    cycles = list(cycles_of(flips))
    y, x = np.array([corner for cycle in cycles for corner in cycle], np.int32).reshape(-1, 2).T
    start = np.cumsum([0, *map(len, cycles)], dtype=np.int32)
    return rectangles(Lists(start, np.arange(len(y), dtype=np.int32)), y, x)
