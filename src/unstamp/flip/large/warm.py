"""Load or compile every kernel before the search starts, so that compiling is not timed."""

from __future__ import annotations

import math
import threading
from collections.abc import Callable
from itertools import islice
from typing import Any

import numpy as np
from numba.core import event

from unstamp.flip.large.answers.dense import dense_walk
from unstamp.flip.large.answers.search import search
from unstamp.flip.large.answers.settings import Settings
from unstamp.flip.large.bounds.refutation import refute
from unstamp.flip.large.bounds.scaling import Scaling, Weighing, price
from unstamp.flip.large.graph import pieces
from unstamp.flip.large.jit import random_state
from unstamp.flip.large.piece import Bound, Piece

_ready = threading.Event()


class _Passes(event.Listener):  # type: ignore[misc]
    """Calls back between the compiler's passes in this thread, where it is safe to raise."""

    def __init__(self, callback: Callable[[], object]) -> None:
        self._callback, self._thread = callback, threading.current_thread()

    def on_start(self, _: Any) -> None:
        if threading.current_thread() is self._thread:
            self._callback()

    def on_end(self, _: Any) -> None:
        pass


class _CalledOff(BaseException):
    """Carries what the callback raised past the compiler, which would rewrite an Exception."""


def warm_up(while_compiling: Callable[[], object]) -> None:
    """Make the kernels ready. If any must be compiled, call back often; that may raise."""

    def callback() -> None:
        try:
            while_compiling()
        except Exception as error:
            raise _CalledOff(error) from None

    if not _ready.is_set():
        try:
            with event.install_listener("numba:run_pass", _Passes(callback)):
                _run_each_kernel()
        except _CalledOff as called_off:
            raise called_off.args[0] from None
        _ready.set()


def _run_each_kernel() -> None:
    """Take a few steps of each route on a single rectangle."""
    y, x = np.array([[0, 0, 1, 1], [0, 1, 0, 1]], np.int32)
    list(pieces(y, x))
    piece = Piece(y, x, threading.Event())
    piece.bound = Bound(0, "corners")  # Or the search would see nothing to do.
    graph, squares = piece.graph, np.ones(4)
    for task in (
        dense_walk(piece, random_state(0)),
        search(piece, random_state(0), Settings(), math.inf),
        Scaling(graph, squares, 8).stage(),
        price(graph, np.ones(4, np.int64), 4),
        refute(graph, Weighing(np.ones(4, np.int64), 4), squares, 1),
    ):
        list(islice(task, 30))
