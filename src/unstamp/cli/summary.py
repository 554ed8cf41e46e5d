"""The line that ends a batch of `solve flip`."""

from __future__ import annotations

from collections import Counter

from unstamp.errors import counted
from unstamp.flip.solution import Gap, Solution


class Summary:
    """Counts results, and holds none of them."""

    def __init__(self, gap: Gap) -> None:
        """Start with no result."""
        self._gap = gap
        self._tally: Counter[str] = Counter()
        self.unreadable = 0

    def add(self, solution: Solution, is_kept: bool) -> None:
        """Count one board."""
        standing = "open"
        if solution.optimal:
            standing = "proven"
        elif self._gap.allows(solution.count, solution.lower_bound):
            standing = "within the gap"
        self._tally.update({"kept" if is_kept else "solved": 1, standing: 1})
        self._tally["flips"] += solution.count

    def __str__(self) -> str:
        """Return the line."""
        tally = self._tally
        work, standing = (
            ", ".join(f"{tally[name]} {name}" for name in names)
            for names in (("kept", "solved"), ("proven", "within the gap", "open"))
        )
        boards = counted(tally["kept"] + tally["solved"], "board")
        flips = counted(tally["flips"], "flip")
        return f"{boards}: {work}; {standing}; {self.unreadable} unreadable; {flips}"
