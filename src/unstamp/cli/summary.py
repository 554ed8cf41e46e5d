"""The line that ends a batch of `solve flip`."""

from __future__ import annotations

from collections import Counter

from unstamp.errors import InTheWayError, counted
from unstamp.flip.solution import Gap, Solution


class Summary:
    """Counts results, and holds none of them."""

    def __init__(self, gap: Gap, others: int) -> None:
        """Start with no result. `others` is how many files of the folders are not read."""
        self._gap, self._others = gap, others
        self._tally: Counter[str] = Counter()
        self.removed = 0

    def add(self, solution: Solution, is_kept: bool) -> None:
        """Count one board."""
        standing = "open"
        if solution.optimal:
            standing = "proven"
        elif self._gap.allows(solution.count, solution.lower_bound):
            standing = "within the gap"
        self._tally.update({"kept" if is_kept else "solved": 1, standing: 1})
        self._tally["flips"] += solution.count

    def add_failure(self, error: Exception) -> None:
        """Count one file that has no result."""
        self._tally["refused" if isinstance(error, InTheWayError) else "unreadable"] += 1

    def __str__(self) -> str:
        """Return the line."""
        tally = self._tally
        work, standing = (
            ", ".join(f"{tally[name]} {name}" for name in names)
            for names in (("kept", "solved"), ("proven", "within the gap", "open"))
        )
        boards = counted(tally["kept"] + tally["solved"], "board")
        failures = f"{tally['unreadable']} unreadable"
        if tally["refused"]:
            failures += f", {tally['refused']} with a file in the way"
        parts = [f"{boards}: {work}", standing, failures, counted(tally["flips"], "flip")]
        if self._others:
            parts.append(f"{counted(self._others, 'other file')} not read")
        if self.removed:
            parts.append(f"{counted(self.removed, 'result')} removed")
        return "; ".join(parts)
