"""Share threads fairly among tasks, in an order that with one thread is always the same."""

from __future__ import annotations

import heapq
import threading
from collections.abc import Sequence

from unstamp.flip.large.piece import Piece, Task


class Workers:
    """Threads that always advance the task whose guessed total of seconds is the least."""

    def __init__(self, tasks: Sequence[tuple[Piece, Task]], jobs: int) -> None:
        """Start the threads. They end when each task has ended or its piece is done."""
        self._tasks = tasks
        self._waiting = [(0.0, number) for number in range(len(tasks))]
        self._lock = threading.Lock()
        self._failure: BaseException | None = None
        self._threads = [
            threading.Thread(target=self._work, name="unstamp")
            for _ in range(min(jobs, len(tasks)))
        ]
        for thread in self._threads:
            thread.start()

    def wait(self, seconds: float) -> bool:
        """Wait a while, and say whether all threads have ended. Raises what a task raised."""
        running = [thread for thread in self._threads if thread.is_alive()]
        if running:
            running[0].join(seconds)
        if self._failure:
            raise self._failure
        return not running

    def _work(self) -> None:
        while True:
            with self._lock:
                if not self._waiting:
                    return
                spent, number = heapq.heappop(self._waiting)
            piece, task = self._tasks[number]
            try:
                seconds = None if piece.done else next(task, None)
            except BaseException as failure:
                self._failure = failure
                return
            if seconds is not None:
                with self._lock:
                    heapq.heappush(self._waiting, (spent + seconds, number))
