"""Compile every kernel now, so that no later board waits."""

from __future__ import annotations

import math
import threading
from collections.abc import Callable
from itertools import islice
from pathlib import Path

import numpy as np

from unstamp.errors import OutputError, UnstampError, callback
from unstamp.flip.large import cache, jit
from unstamp.flip.large.bits import random_state
from unstamp.flip.large.bounds.refutation import refute
from unstamp.flip.large.bounds.scaling import Scaling
from unstamp.flip.large.graph import pieces
from unstamp.flip.large.piece import Piece, Task
from unstamp.flip.large.splits.dense import dense_walk
from unstamp.flip.large.splits.search import Settings, search

_STEPS = 5  # Of a task that goes on without end. It has called each of its kernels by then.


def precompile(*, progress: Callable[[str], object] | None = None) -> Path:
    """Compile all of the solver for large boards, and return the folder where the code is kept.

    `progress` is called often, with a line of text. Raises UnstampError if nothing can be
    compiled, and OutputError if the code cannot be kept.
    """
    tell = callback("progress", progress) or (lambda _: None)
    files = jit.backend.files

    def watch() -> None:
        tell(f"{len(files)} of {len(jit.KERNELS)} kernels are compiled")

    try:
        with jit.switch.allowed(patience=0, may_interpret=False, watcher=watch):
            _call_every_kernel()
    except jit.CalledOff:
        raise UnstampError(f"nothing can be compiled: {jit.switch.obstacle}") from None
    if not all(kernel in files and files[kernel].exists() for kernel in jit.KERNELS):
        raise OutputError(f"the compiled code was not kept: {cache.why_not_kept()}")
    return files[jit.KERNELS[0]].parent


def _call_every_kernel() -> None:
    """Take each route on a small graph, so that the kernels meet the types that they always do."""
    # Each line has four corners, at places that leave few 4-cycles, so no route ends at once.
    y = np.repeat(np.arange(12, dtype=np.int32), 4)
    x = np.sort((y.reshape(-1, 4) + np.array([0, 1, 3, 7], np.int32)) % 12).ravel()
    (place,) = pieces(y, x)
    piece = Piece(y[place], x[place], threading.Event())
    squares = np.ones(piece.graph.edges)
    list(islice(dense_walk(piece, random_state(0)), _STEPS))
    list(islice(search(piece, random_state(0), Settings(), math.inf), _STEPS))

    def bound() -> Task:
        scaling = Scaling(piece.graph, squares, piece.graph.edges**2)
        dual = yield from scaling.stage()
        yield from refute(piece.graph, dual, squares, dual.total // dual.lightest, work=1)
        scaling.reheat()
        while not scaling.cold:
            yield from scaling.stage()

    list(bound())
