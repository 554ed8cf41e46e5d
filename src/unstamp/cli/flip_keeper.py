"""The answers of `solve flip` in a folder of results."""

from __future__ import annotations

from collections.abc import Iterable

from unstamp import flip
from unstamp.cli.flip_run import Run
from unstamp.flip.building import build_boards
from unstamp.flip.building.folder import Folder
from unstamp.flip.building.pruning import tidy
from unstamp.flip.building.results import Results
from unstamp.flip.formats.inputs import Inputs


class Keeper:
    """Solves the boards that have changed, and keeps their answers."""

    def __init__(self, run: Run, out: str, format: str) -> None:
        """Nothing is written yet."""
        self._run, self._folder = run, Folder(out, format, run.status.note)

    def keep(self, place: str, boards: Iterable[flip.Board], starts: list[flip.Solution]) -> None:
        """Bring the results of the file in hand up to date."""
        results = Results(self._run.name, place, list(boards), self._folder)
        try:
            for solution, is_kept in build_boards(results, self._run.solver, starts):
                self._run.count(solution, is_kept)
        except flip.Interrupted as interrupt:
            self._run.stop(interrupt.solution)

    def finish(self, inputs: Inputs, prune: bool) -> int:
        """Name or remove the results whose bitmap is gone, and return how many were removed."""
        return tidy(self._folder, inputs, prune)
