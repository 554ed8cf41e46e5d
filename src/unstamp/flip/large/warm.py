"""Load or compile every kernel before the search starts, so that compiling is not timed."""

from __future__ import annotations

import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from functools import cache

import numpy as np
from numba.core import event

from unstamp.flip.large.anneal import anneal, annealer, pool_of
from unstamp.flip.large.graph import pieces
from unstamp.flip.large.jit import random_state
from unstamp.flip.large.listing import light_cycles
from unstamp.flip.large.packing import empty_packing
from unstamp.flip.large.piece import Piece
from unstamp.flip.large.walk import walk


def warm_up(while_compiling: Callable[[], object]) -> bool:
    """Make the kernels ready, and say whether any had to be compiled.

    The compiler has a thread of its own, because it swallows a Ctrl-C in the main one.
    """
    if _loading.cache_info().currsize and _loading().done():
        _loading().result()
        return False
    with event.install_recorder("numba:compile") as compiles:
        while not wait([_loading()], timeout=0.1).done:
            if compiles.buffer:
                while_compiling()
    _loading().result()
    return bool(compiles.buffer)


@cache
def _loading() -> Future[None]:
    future: Future[None] = Future()

    def load() -> None:
        try:
            _run_each_kernel()
        except BaseException as failure:
            future.set_exception(failure)
        else:
            future.set_result(None)

    threading.Thread(target=load, name="unstamp").start()
    return future


def _run_each_kernel() -> None:
    y, x = np.array([[0, 0, 1, 1], [0, 1, 0, 1]], np.int32)
    list(pieces(y, x))
    piece = Piece(y, x, deadline=0.0)
    graph = piece.graph
    packing = empty_packing(graph, random_state(0))
    walk(graph, packing, np.zeros(4, np.int32), 0)
    run = annealer(graph, np.zeros(4), 0.5, 2)
    anneal(graph, packing, pool_of(graph, piece.squares()), run, 1.0, 0, 0)
    light_cycles(graph, np.ones(4, np.int64), 4, np.arange(1), 1)
