"""The user's hold on a long run: the clock, the gap, Ctrl-C, progress and notes."""

from __future__ import annotations

import warnings
from collections.abc import Callable
from dataclasses import dataclass, field

from unstamp._util.interrupts import CtrlC
from unstamp.flip.large.jit import switch
from unstamp.flip.solution import Gap, Progress


@dataclass
class Control:
    """Hears how the run stands, and says whether to go on. Only the calling thread uses it."""

    started: float  # On the switch's clock, like every time here.
    time_limit: float
    gap: Gap
    ctrl_c: CtrlC
    progress: Callable[[Progress], object] | None
    note: Callable[[str], object] | None
    count: int  # The best so far, which at first is what the caller has without any search.
    bound: int
    has_failed: bool = False  # Whether any route has.
    _moved: dict[str, float] = field(default_factory=lambda: {"count": 0.0, "bound": 0.0})

    @property
    def deadline(self) -> float:
        """When the result is due."""
        return self.started + self.time_limit

    def report(self, count: int, bound: int, activity: str) -> bool:
        """Hear the best count and bound, and say whether more work is wanted."""
        seconds = switch.now() - self.started
        if count < self.count:
            self.count, self._moved["count"] = count, seconds
        if bound > self.bound:
            self.bound, self._moved["bound"] = bound, seconds
        self._tell(seconds, activity)
        return not (self.ctrl_c.pressed or self.gap.allows(self.count, self.bound))

    def failed(self, route: str, failure: BaseException) -> None:
        """Say that a route has failed."""
        self.has_failed = True
        cause = ": ".join(filter(None, [type(failure).__name__, str(failure)]))
        self.say(f"{route} failed ({cause}); the answer and the bound are from the other routes")

    def say(self, message: str) -> None:
        """Pass a note on."""
        if self.note:
            self.note(message)
        else:
            warnings.warn(message, RuntimeWarning, stacklevel=2)

    def _tell(self, seconds: float, activity: str) -> None:
        if self.progress is None:
            return
        compiling = switch.is_compiling
        progress = Progress(
            count=self.count,
            lower_bound=self.bound,
            seconds=seconds,
            compiling=compiling,
            activity="compiling" if compiling else activity,
            count_age=seconds - self._moved["count"],
            bound_age=seconds - self._moved["bound"],
        )
        self.progress(progress)
