"""What standard error says while `solve flip` runs: the board in hand, and how each one ends."""

from __future__ import annotations

from unstamp import flip
from unstamp.cli.status import Status
from unstamp.cli.streams import say
from unstamp.flip.formats.answers import flips
from unstamp.flip.solver import Solver

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from unstamp.cli.summary import Summary


class StoppedError(Exception):
    """Ctrl-C was pressed, and the best answer is printed or kept."""


class Run:
    """The solver, and where it is among the files and their boards."""

    def __init__(self, status: Status, files: int, **options: Any) -> None:
        """`options` are the solver's."""
        self.status = status
        self.solver = Solver(progress=self._progress, note=self._note, **options)
        self.name, self.number = "", 0  # The file and the board that are being solved.
        self.on_long_work: Callable[[], None] = lambda: None
        self.out_of_time = self.has_failed = False
        self.summary: Summary | None = None
        self._files, self._files_begun = files, 0

    def begin(self, name: str) -> None:
        """Go on to the first board of the next file."""
        self.name, self.number = name, 1
        self._files_begun += 1
        if self.summary:
            self.status.heading = f"file {self._files_begun} of {self._files}: {name}"
            self.status.show("")

    def count(self, solution: flip.Solution, is_kept: bool = False, time_used: float = 0) -> None:
        """Say how a board stands if it is not proven, and go on to the next."""
        if self.summary:
            self.summary.add(solution, is_kept)
        if not solution.optimal:
            if not self.solver.gap.allows(solution.count, solution.lower_bound):
                kept = f"kept, and only a --time-limit over {time_used:g} searches on"
                self._say(f"{kept if is_kept else 'out of time'}; {standing(solution)}")
                self.out_of_time = True
            elif not is_kept:
                self._say(f"within the gap; {standing(solution)}")
        self.number += 1

    def fail(self, error: Exception) -> None:
        """Tell of a file or a folder that has no answers."""
        self.status.clear()
        say(str(error))
        self.has_failed = True
        if self.summary:
            self.summary.add_failure(error)

    def stop(self, solution: flip.Solution) -> None:
        """End the run after Ctrl-C."""
        self._say(f"interrupted; {standing(solution)}")
        raise StoppedError

    def _progress(self, progress: flip.Progress) -> None:
        self.on_long_work()
        self.status.flips(progress)

    def _note(self, message: str) -> None:
        self.status.note(f"{self._place()}: {message}")

    def _say(self, message: str) -> None:
        self.status.clear()
        say(f"{self._place()}: {message}")

    def _place(self) -> str:
        return f"{'<stdin>' if self.name == '-' else self.name}: board {self.number}"


def standing(solution: flip.Solution) -> str:
    """Say what is known of an answer that the search did not finish."""
    proven = "proven" if solution.optimal else "not proven"
    return f"{flips(solution.count)}, {proven} shortest; the lower bound is {solution.lower_bound}"
