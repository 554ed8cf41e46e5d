"""Baseline: flip a rectangle on four odd corners, else on three. Prints the count."""

import sys

from unstamp import flip
from unstamp.flip.contest.greedy import greedy_count

if __name__ == "__main__":
    print(*map(greedy_count, flip.read(sys.stdin.buffer)))
