"""Odd sets of edges, and a search for those that a fractional packing overfills.

A cycle *takes* one pair of a set for each two of its edges there. A set of 2k + 1 edges has only
k pairs to give to a split, but fractions of cycles that overlap can take up to half a pair more.
"""

from __future__ import annotations

from collections.abc import Generator
from typing import NamedTuple

import numpy as np

from unstamp.flip.large.bits import chance
from unstamp.flip.large.graph import NO_LISTS, Lists, group
from unstamp.flip.large.jit import Floats, Ints, Longs, Random, helper, hot

# Each of these was halved and doubled on 13 icons that weights on edges alone leave open. Two
# reheatings raise those icons' bounds by 23 flips in all, and no such change added one more flip.
_LEAST_FRACTION = 0.02  # A cycle with a smaller fraction is left out of the search for sets.
_MAJOR_FRACTION = 0.25  # A set starts only from an edge of a cycle with a larger fraction.
_LEAST_OVERFILL = 0.05  # The pairs by which the cycles must overfill a set for it to be kept.
_LARGEST = 15  # The most edges in a set.
# A cycle is open if a set has an odd number of its edges, and a set is overfilled only if the
# fractions of its open cycles add up to less than 1. A set stops growing once they reach this sum.
_MOST_OPEN = 2.5
_NOISE = 0.2  # The most pairs that chance adds to an edge's gain, so that tries differ.
_TRIES = 2  # The sets that are grown from each starting edge.
_MOST_NEW_PER_EDGE = 3  # The most new sets that one search may put an edge into.

_TRIES_PER_STEP = 500  # The sets that one step of the task grows: about 5 ms.
_TRY_SECONDS = 1e-5  # The guess for growing one set, as machine code.


class Sets(NamedTuple):
    """Odd sets. The sets that hold edge e are at[first[e]:first[e + 1]]."""

    members: Lists  # set -> its edges
    first: Ints
    at: Ints

    @property
    def pairs(self) -> Ints:
        """How many pairs each set has to give."""
        return np.diff(self.members.start) // 2

    def shares(self, cycles: Lists) -> tuple[Longs, Longs, Longs]:
        """Return each cycle and set that meet, in order, and how many edges they share."""
        if not self.members.size:
            return (np.zeros(0, np.int64),) * 3
        found = Lists(self.first, self.at).select(cycles.item)
        cycle = np.repeat(cycles.owners(), np.diff(found.start)).astype(np.int64)
        sets = self.members.size
        meetings, edges = np.unique(cycle * sets + found.item, return_counts=True)
        return meetings // sets, meetings % sets, edges


def indexed(members: Lists, edges: int) -> Sets:
    """Return the sets with these members, in a graph of so many edges."""
    first, places = group(members.item, edges)
    return Sets(members, first, members.owners()[places])


class _Growth(NamedTuple):
    """The arrays for growing one set. A cycle is *open* if the set has an odd part of it."""

    cycles: Lists
    through: Lists  # edge -> its cycles
    fraction: Floats
    is_open: Ints
    gain: Floats  # edge -> the fractions of its open cycles, which is the pairs that it would add
    is_member: Ints
    random: Random


def overfilled(
    cycles: Lists, fraction: Floats, names: Longs, random: Random
) -> Generator[float, None, Lists]:
    """Return sets that the cycles overfill, the worst first. `names` are random, for each edge."""
    kept = np.flatnonzero(fraction > _LEAST_FRACTION)
    cycles, fraction = _one_edge_of_each_kind(cycles.select(kept), names), fraction[kept]
    first, places = group(cycles.item, len(names))
    through = Lists(first, cycles.owners()[places])
    is_open, is_member = np.zeros(cycles.size, np.int32), np.zeros(len(names), np.int32)
    growth = _Growth(cycles, through, fraction, is_open, np.zeros(len(names)), is_member, random)
    major = cycles.select(np.flatnonzero(fraction > _MAJOR_FRACTION))
    starts = np.repeat(np.unique(major.item), _TRIES)
    edges = np.zeros((len(starts), _LARGEST), np.int32)
    sizes, overfill = np.zeros(len(starts), np.int32), np.zeros(len(starts))
    for start in range(0, len(starts), _TRIES_PER_STEP):
        part = slice(start, start + _TRIES_PER_STEP)
        yield len(starts[part]) * _TRY_SECONDS
        _grow_sets(growth, starts[part], edges[part].reshape(-1), sizes[part], overfill[part])

    found: dict[frozenset[int], None] = {}
    uses = np.zeros(len(names), np.int32)
    for index in np.argsort(-overfill, kind="stable")[: np.sum(overfill > _LEAST_OVERFILL)]:
        members = edges[index, : sizes[index]]
        if uses[members].max() < _MOST_NEW_PER_EDGE and frozenset(members.tolist()) not in found:
            found[frozenset(members.tolist())] = None
            uses[members] += 1
    if not found:
        return NO_LISTS
    stops = np.cumsum([0, *map(len, found)], dtype=np.int32)
    return Lists(stops, np.array([edge for each in found for edge in sorted(each)], np.int32))


def _one_edge_of_each_kind(cycles: Lists, names: Longs) -> Lists:
    """Of the edges that lie on the same cycles keep one, and drop those on a single cycle.

    Two such edges in a set only cancel, though each looks like the other's best partner.
    """
    kind = np.zeros(len(names), np.int64)
    np.add.at(kind, cycles.item, (cycles.totals(names) ** 2 >> 8)[cycles.owners()])
    order = np.argsort(names)
    kept = np.zeros(len(names), np.bool_)
    kept[order[np.unique(kind[order], return_index=True)[1]]] = True
    kept &= np.bincount(cycles.item, minlength=len(names)) > 1
    before = np.concatenate(([0], np.cumsum(kept[cycles.item]))).astype(np.int32)
    return Lists(before[cycles.start], cycles.item[kept[cycles.item]])


@hot
def _grow_sets(growth: _Growth, starts: Ints, edges: Ints, sizes: Ints, overfill: Floats) -> None:
    """From each start, keep adding the edge that adds the most pairs. Keep the best odd prefix."""
    for index in range(len(starts)):
        members = edges[index * _LARGEST : (index + 1) * _LARGEST]
        edge, size, pairs = starts[index], 0, 0.0
        while edge >= 0 and size < _LARGEST and size - 2 * pairs < _MOST_OPEN:
            pairs += growth.gain[edge]
            members[size] = edge
            size += 1
            _toggle(growth, edge)
            # A larger set must be clearly better, since it is harder to price.
            if size % 2 and pairs - size // 2 > overfill[index] + _LEAST_OVERFILL:
                sizes[index], overfill[index] = size, pairs - size // 2
            edge = _best_partner(growth, members[:size])
        for edge in members[:size]:
            _toggle(growth, edge)


@helper
def _toggle(growth: _Growth, edge: int) -> None:
    """Put an edge into the set, or take it out."""
    cycles, through = growth.cycles, growth.through
    growth.is_member[edge] ^= 1
    for cycle in through.item[through.start[edge] : through.start[edge + 1]]:
        growth.is_open[cycle] ^= 1
        change = growth.fraction[cycle] if growth.is_open[cycle] else -growth.fraction[cycle]
        for other in cycles.item[cycles.start[cycle] : cycles.start[cycle + 1]]:
            growth.gain[other] += change


@helper
def _best_partner(growth: _Growth, members: Ints) -> int:
    """Return an edge outside the set with about the greatest gain, or -1 if none has any."""
    cycles, through = growth.cycles, growth.through
    best, most = -1, 0.0
    for edge in members:
        for cycle in through.item[through.start[edge] : through.start[edge + 1]]:
            if not growth.is_open[cycle]:
                continue
            for other in cycles.item[cycles.start[cycle] : cycles.start[cycle + 1]]:
                if not growth.is_member[other] and growth.gain[other] + _NOISE > most:
                    gain = growth.gain[other] + _NOISE * chance(growth.random)
                    if gain > most:
                        best, most = other, gain
    return best
