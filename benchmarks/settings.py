"""The search alone on one thread, with each of its settings halved and doubled in turn."""

import math
import threading

import numpy as np

from benchmarks import boards
from benchmarks.measure import heading, row
from unstamp import flip
from unstamp.flip.corners import odd_corners
from unstamp.flip.large.bits import random_state
from unstamp.flip.large.piece import Piece
from unstamp.flip.large.splits.search import Settings, search

KINDS = "ccitt2", "ccitt6", "logo"  # A sparse page, a dense page and a drawing.
GUESSED_SECONDS = 3.25  # By the search's own guess, so that the table is the same on any machine.


def run(_, seed):
    """Print the counts under the defaults, and how each change moves them."""
    rng = np.random.default_rng(seed)
    real = {name: cells for name, cells in boards.outside("real") if name in KINDS and seed == 0}
    cases = {**(real or dict(boards.pictures(rng))), "boxes": boards.boxes(rng, 500, 2000)}
    corners = [np.array(list(odd_corners(flip.as_board(b))), np.int32).T for b in cases.values()]

    def counts(settings, seed):
        return np.array([_count(y.copy(), x.copy(), settings, seed) for y, x in corners])

    def changes(settings, seed):
        return " ".join(f"{change:+}" for change in counts(settings, seed) - usual)

    usual = counts(Settings(), seed)
    heading(f"Settings, on {', '.join(cases)}", "setting", "value", "halved", "doubled")
    for name, value in Settings()._asdict().items():
        row(name, value, *(changes(Settings(**{name: value * times}), seed) for times in (0.5, 2)))
    print(f"\nThe defaults give {usual}, and another seed {changes(Settings(), seed + 1)}.")


def _count(y, x, settings, seed):
    piece, spent = Piece(y, x, threading.Event()), 0.0
    for seconds in search(piece, random_state(seed), settings, math.inf):
        spent += seconds
        if piece.done or spent > GUESSED_SECONDS:
            break
    return piece.count
