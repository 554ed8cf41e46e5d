"""Share threads fairly among lanes of work, in an order that with one thread is always the same."""

from __future__ import annotations

import heapq
import threading
from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

from unstamp.flip.large import jit
from unstamp.flip.large.jit import switch
from unstamp.flip.large.piece import Piece, StoppedError, Task

_OVERRUN_SECONDS = 0.25  # By which a step as Python may end late. The usual steps take less.


class Lane(NamedTuple):
    """Named tasks on one piece, to be run one after another."""

    piece: Piece
    tasks: deque[tuple[str, Task]]


class Workers:
    """Threads that always advance the lane whose guessed total of seconds is the least."""

    def __init__(self, lanes: Sequence[Lane], patience: float, deadline: float) -> None:
        """Queue the lanes. Without machine code, no step is begun that would pass the deadline."""
        self._lanes, self._patience, self._deadline = lanes, patience, deadline
        # For each lane: the guessed total, its number, and the guess for its next step.
        self._waiting = [(0.0, number, 0.0) for number in range(len(lanes))]
        self._lock = threading.Lock()
        self._threads: list[threading.Thread] = []
        self._activities: dict[int, str] = {}  # thread -> the name of its task
        self.abandoned = False  # Setting this also stops the compiler.
        self.failures: deque[tuple[str, BaseException]] = deque()

    def start(self, jobs: int) -> None:
        """Start the threads. They end when each lane has ended or its piece is done."""
        for number in range(min(jobs, len(self._lanes))):
            thread = threading.Thread(target=self._work, args=(number,), name="unstamp")
            self._threads.append(thread)
            try:
                thread.start()
            except RuntimeError as failure:
                self.failures.append(("starting a thread", failure))
                return

    def wait(self, seconds: float | None) -> bool:
        """Wait a while, or with None to the end, and say whether all threads have ended."""
        for thread in self._threads:
            if thread.is_alive():
                thread.join(seconds)
            if thread.is_alive():
                return False
        return True

    @property
    def activity(self) -> str:
        """The names of the tasks that are running."""
        return ", ".join(sorted(set(self._activities.copy().values())))

    def _watch(self) -> None:
        if self.abandoned:
            raise jit.CalledOff

    def _work(self, thread: int) -> None:
        while True:
            with self._lock:
                if not self._waiting:
                    self._activities.pop(thread, None)
                    return
                spent, number, guess = heapq.heappop(self._waiting)
            left = self._deadline - switch.now() + _OVERRUN_SECONDS
            fits = jit.fits_python(guess, left / len(self._threads))  # As Python, they take turns.
            with switch.allowed(may_interpret=fits, patience=self._patience, watcher=self._watch):
                seconds = self._advance(self._lanes[number], thread)
            if seconds is not None:
                switch.expect(seconds)
                with self._lock:
                    heapq.heappush(self._waiting, (spent + seconds, number, seconds))

    def _advance(self, lane: Lane, thread: int) -> float | None:
        """Take one step and return the guess for the next, or None if the lane has ended."""
        while lane.tasks and not lane.piece.done:
            name, task = lane.tasks[0]
            self._activities[thread] = name
            try:
                return next(task)
            except jit.CalledOff:
                break
            except (StopIteration, StoppedError):
                pass
            except BaseException as failure:  # The other routes, and the answer, are unharmed.
                self.failures.append((name, failure.with_traceback(None)))
            lane.tasks.popleft()
        lane.tasks.clear()
        return None
