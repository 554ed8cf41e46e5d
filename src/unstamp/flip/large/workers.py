"""Share threads fairly among lanes of work, in an order that with one thread is always the same."""

from __future__ import annotations

import heapq
import threading
from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

from unstamp.flip.large import jit
from unstamp.flip.large.piece import Piece, StoppedError, Task


class Lane(NamedTuple):
    """Named tasks on one piece, to be run one after another."""

    piece: Piece
    tasks: deque[tuple[str, Task]]


class Workers:
    """Threads that always advance the lane whose guessed total of seconds is the least."""

    def __init__(self, lanes: Sequence[Lane]) -> None:
        """Queue the lanes."""
        self._lanes = lanes
        self._waiting = [(0.0, number) for number in range(len(lanes))]
        self._lock = threading.Lock()
        self._threads: list[threading.Thread] = []
        self._activities: dict[int, str] = {}  # thread -> the name of its task
        self.abandoned = False  # Setting this also stops the compiler.
        self.failures: deque[tuple[str, BaseException]] = deque()

    def start(self, jobs: int, patience: float) -> None:
        """Start the threads. They end when each lane has ended or its piece is done."""
        for number in range(min(jobs, len(self._lanes))):
            thread = threading.Thread(target=self._work, args=(number, patience), name="unstamp")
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

    def _watch_compiler(self) -> None:
        if self.abandoned:
            raise jit.CalledOff

    def _work(self, thread: int, patience: float) -> None:
        jit.thread.patience, jit.thread.watcher = patience, self._watch_compiler
        while True:
            with self._lock:
                if not self._waiting:
                    self._activities.pop(thread, None)
                    return
                spent, number = heapq.heappop(self._waiting)
            seconds = self._advance(self._lanes[number], thread)
            if seconds is not None:
                jit.expect(seconds)
                with self._lock:
                    heapq.heappush(self._waiting, (spent + seconds, number))

    def _advance(self, lane: Lane, thread: int) -> float | None:
        """Take one step and return the guess for the next, or None if the lane has ended."""
        while lane.tasks and not lane.piece.done:
            name, task = lane.tasks[0]
            self._activities[thread] = name
            try:
                return next(task)
            except (StopIteration, StoppedError, jit.CalledOff):
                pass
            except BaseException as failure:  # The other routes, and the answer, are unharmed.
                self.failures.append((name, failure.with_traceback(None)))
            lane.tasks.popleft()
        lane.tasks.clear()
        return None
