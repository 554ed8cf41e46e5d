"""Put Ctrl-C off until a moment at which stopping loses nothing."""

from __future__ import annotations

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager


class CtrlC:
    """A signal handler that only remembers."""

    def __init__(self) -> None:
        """Start unpressed."""
        self.pressed = False

    def __call__(self, *_: object) -> None:
        """Remember the signal."""
        self.pressed = True


@contextmanager
def held_ctrl_c() -> Iterator[CtrlC]:
    """Within the block, Ctrl-C sets `pressed` and raises nothing. Nested blocks share the flag.

    A program's own handler is left in place, and only the main thread gets signals at all.
    """
    handler = signal.getsignal(signal.SIGINT)
    in_main_thread = threading.current_thread() is threading.main_thread()
    if in_main_thread and isinstance(handler, CtrlC):
        yield handler
    elif in_main_thread and handler is signal.default_int_handler:
        ctrl_c = CtrlC()
        signal.signal(signal.SIGINT, ctrl_c)
        try:
            yield ctrl_c
        finally:
            signal.signal(signal.SIGINT, handler)
    else:
        yield CtrlC()
