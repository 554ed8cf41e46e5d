"""Size the runs of a stress test by what the program has shown that it can do."""

from __future__ import annotations

import math

# Of the timeout, for the datasets of one run. The rest is to spare, since boards differ in cost.
_SHARE = 0.5
_GROWTH = 2  # From one run to the next, so that a few easy boards do not mislead by much.
# A start-up may take this many times the first, and so many seconds more, without any dataset.
_START_FACTOR, _START_SECONDS = 1.5, 0.02
_LEAST_PROBE = 1.0  # Seconds. A right program in Python needs a fifth of this for 300 boards.


class Pace:
    """How many datasets the next run may have, and for how long."""

    def __init__(self, start_up: float, timeout: float, seconds: float) -> None:
        """Start from the time of the smallest input, and from the time for the whole test."""
        self._start_up = _START_FACTOR * start_up + _START_SECONDS
        self._timeout = timeout
        # Most programs take a full run at once. One that does not costs only this much to find out.
        self.probe = 2 * self._start_up + max(_LEAST_PROBE, seconds / 4)
        self.room = math.inf
        self._seconds, self._datasets = 0.0, 0  # Of the runs that ended, without their start-up.

    def ended(self, datasets: int, seconds: float) -> None:
        """Hear of a run that ended in time."""
        self._seconds += max(seconds - self._start_up, 0)
        self._datasets += datasets
        if self.room < math.inf:
            spare = _SHARE * (min(self._timeout, self.probe) - self._start_up)
            fitting = spare / self._each if self._each else math.inf
            self.room = max(1, int(min(fitting, _GROWTH * self.room)))

    def overran(self) -> None:
        """Hear of a run that did not. Start again from one dataset."""
        self.room = 1

    @property
    def _each(self) -> float:
        """The seconds that a dataset has taken on average."""
        return self._seconds / max(self._datasets, 1)

    def explains(self, datasets: int) -> bool:
        """Say whether the program is simply too slow for a run of so many datasets."""
        return datasets * self._each > _SHARE * (min(self._timeout, self.probe) - self._start_up)
