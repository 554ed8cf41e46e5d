"""The settings of the search, in units of its temperature.

`make bench ARGS=settings` runs the search with each one raised and lowered, on boards of
several kinds. docs/benchmarks.md has the table from which these values were chosen.
"""

from __future__ import annotations

from typing import NamedTuple


class Settings(NamedTuple):
    """A packed cycle of n edges is worth its weights + reward * n - penalty * (n - 4) / 2."""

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
