"""Random numbers and words of 64 bits, for kernels.

Python's integers never wrap round, and the machine's do. So the first three functions are the only
ones with two bodies: `compiler.py` has those for the machine.
"""

from __future__ import annotations

import numpy as np

from unstamp.flip.large.jit import Random, helper

MULTIPLIER, INCREMENT = 6364136223846793005, 1442695040888963407  # Knuth's, from MMIX.
_WORD = (1 << 64) - 1


def below(state: Random, bound: int) -> int:
    """Draw from range(bound), for a bound up to 2**31, with a 64-bit congruential generator."""
    word: int = (state[0] * MULTIPLIER + INCREMENT) & _WORD
    state[0] = word
    return (word >> 32) * bound >> 32


def count_bits(word: int) -> int:
    """Count the ones of a word."""
    return word.bit_count()


def unsigned(word: int) -> int:
    """Return the 64 bits of a word that may be negative."""
    return word & _WORD


@helper
def chance(state: Random) -> float:
    """Draw from the interval (0, 1]."""
    return (below(state, 1 << 31) + 1) / (1 << 31)


def random_state(*seeds: int) -> Random:
    """Return a state for `below` and `chance` that depends only on the seeds."""
    return np.random.SeedSequence(seeds).generate_state(1, np.uint64).astype(np.uint64)
