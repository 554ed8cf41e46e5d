"""The search for better answers: ever longer runs in which free edges grow heavier."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from unstamp.flip.large.jit import Floats, Random, switch
from unstamp.flip.large.piece import Piece, Task
from unstamp.flip.large.splits.moves import Rules, Scratch, make_moves, new_scratch, revalue
from unstamp.flip.large.splits.packing import Packing, empty_packing, insert_all
from unstamp.flip.large.squares import count_squares

_MOVE_SECONDS = 3e-7
_MOST_MOVES_PER_STEP = 100_000  # Some 30 ms, after which the search can be stopped.
_LEAST_STEPS = 20  # In a run, so that it cools gradually.
_FIRST_RUN = 30  # Moves for each edge. An easy board needs no more.
_LONGEST_FIRST_RUN = 500_000  # Moves. On a dense page, few of the edges are ever free.
_RUN_GROWTH = 4  # The earlier runs together then cost a third of the latest.
_QUENCH_SHARE = 0.15  # The end of a run, in which the last free edges are driven into cycles.
_MEMORY = 400  # Moves for each edge, over which what an edge has gained shrinks by a factor of e.


class Settings(NamedTuple):
    """A packed cycle of n edges is worth its weights + reward * n - penalty * (n - 4) / 2.

    All are in units of the temperature. `make bench ARGS=settings` halves and doubles each one, and
    docs/benchmarks.md has the table from which these values were chosen.
    """

    penalty: float = 0.24
    """Times the square of the rarity of long cycles in the best split so far."""
    least_penalty: float = 5.0
    """The penalty where long cycles are common."""
    reward: float = 0.4
    """The reward when a run starts, before the penalty's share."""
    reward_per_penalty: float = 0.06
    """That share."""
    cooling: float = 1.0
    """How much the reward rises during a run."""
    quench: float = 1.0
    """How much more it rises at the very end."""
    prior: float = 0.5
    """The weight that an edge starts with, for each factor of e by which its 4-cycles are few."""
    growth: float = 0.0007
    """What a free edge gains in weight each time that it is picked, when a run starts."""
    fade: float = 0.1
    """The share of that which is left when it ends."""
    noise: float = 2.0
    """The most that chance adds to a 4-cycle's worth when several are compared."""


def search(piece: Piece, random: Random, settings: Settings, deadline: float) -> Task:
    """Improve a piece's answer for as long as the caller keeps asking.

    The last run that there is time for is stretched or cut to end at the deadline. Without
    one, which is to say an infinite one, the clock has no effect.
    """
    graph = piece.graph
    choice = np.log1p((yield from count_squares(graph)))
    prior = settings.prior * (choice.mean() - choice)
    packing, scratch = empty_packing(graph, random), new_scratch(graph, prior.copy())
    seconds = 0.0  # That the last run took.
    for run in itertools.count():
        moves = min(graph.edges * _FIRST_RUN, _LONGEST_FIRST_RUN) * _RUN_GROWTH**run
        step = min(moves // _LEAST_STEPS, _MOST_MOVES_PER_STEP)
        started = switch.now()
        if started + seconds * (_RUN_GROWTH + _RUN_GROWTH**2) < deadline:
            stages: Iterable[float] = (done / moves for done in range(0, moves, step))
        else:
            stages = _by_the_clock(started, deadline)
        insert_all(graph, packing, piece.best)
        yield from _run(piece, packing, scratch, prior, settings, stages, step)
        seconds = switch.now() - started


def _by_the_clock(start: float, end: float) -> Iterator[float]:
    """Yield the share of the time that has passed, at least once."""
    now = start
    while now < end:
        yield (now - start) / (end - start)
        now = switch.now()
    yield 1.0


def _run(
    piece: Piece,
    packing: Packing,
    scratch: Scratch,
    prior: Floats,
    settings: Settings,
    stages: Iterable[float],
    step: int,
) -> Task:
    """Make `step` moves at each stage of cooling, from 0 to 1."""
    graph = piece.graph
    for stage in stages:
        yield step * _MOVE_SECONDS
        rules = _rules(piece, settings, stage)
        gained = scratch.weight - prior
        scratch.weight[:] = prior + (gained - gained.mean()) * math.exp(
            -step / graph.edges / _MEMORY
        )
        revalue(packing, scratch, rules)
        left = step
        while left and not piece.done:
            left = make_moves(graph, packing, scratch, rules, left, piece.best.size)
            piece.offer_packing(packing)


def _rules(piece: Piece, settings: Settings, stage: float) -> Rules:
    """Set the temperature from the best split so far.

    If that has a share s fewer cycles than 4-cycles alone would make, long cycles have the
    rarity log(1 / s): about 4 in a photo and 10 in a page of text. Where they are rare the search
    must shun them, and where they are needed it must be free to try them.
    """
    quarter = piece.graph.edges / 4
    rarity = math.log(quarter / max(quarter - piece.best.size, 1))
    penalty = max(settings.penalty * rarity**2, settings.least_penalty)
    reward = settings.reward + settings.reward_per_penalty * penalty + settings.cooling * stage
    reward += settings.quench * max(0.0, 1 - (1 - stage) / _QUENCH_SHARE)
    growth = settings.growth * settings.fade**stage
    return Rules(2 * penalty, penalty / 2 - reward, growth, settings.noise)
