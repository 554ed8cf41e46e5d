"""Lock folders, so that two runs of unstamp take turns there."""

from __future__ import annotations

import math
import os
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress

from unstamp._util.identity import identity

# Seconds. A build holds a lock to save one input, and a search for one run, by default of 2 s.
LONG_WAIT = 3.0


@contextmanager
def locked(
    folders: Iterable[str],
    pause: Callable[[], object],
    waits_on: Callable[[str], bool],
    long_wait: float = LONG_WAIT,
    clock: Callable[[], float] = time.monotonic,
) -> Iterator[None]:
    """Lock each folder that can be locked. On Windows or a network share, go on without.

    While another process has a lock, `pause` is called. After a long wait, `waits_on` is asked once
    whether to keep waiting for that folder.
    """
    distinct = {found: folder for folder in folders if (found := identity(folder))}
    with ExitStack() as stack:
        for _, folder in sorted(distinct.items()):  # In one order, or two runs might wait forever.
            with suppress(ImportError, OSError):
                descriptor = os.open(folder, os.O_RDONLY)
                stack.callback(os.close, descriptor)
                ask_at = clock() + long_wait
                while not _try_lock(descriptor):
                    if clock() >= ask_at:
                        if not waits_on(folder):
                            break
                        ask_at = math.inf
                    pause()
        yield


def _try_lock(descriptor: int) -> bool:
    import fcntl

    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True
