"""The one loop of a build, for the library and the command alike."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from unstamp._util.batch import each_file
from unstamp._util.identity import identities
from unstamp._util.interrupts import held_ctrl_c
from unstamp.errors import UnstampError
from unstamp.flip.board import Board
from unstamp.flip.building.folder import Folder
from unstamp.flip.building.pruning import name_or_prune
from unstamp.flip.building.results import Results
from unstamp.flip.formats.inputs import Inputs
from unstamp.flip.solution import Interrupted, Solution
from unstamp.flip.solver import Solver

if TYPE_CHECKING:
    from unstamp.flip.formats.inputs import Input

Reader = Callable[[str], tuple[Iterable[Board], list[Solution]]]
"""Returns a file's boards, and verified answers to start from, if there are any."""

# A file of several boards is written whole each time. So that this takes only a small part of the
# time, it waits until the unsaved boards took ten times as long as the last writing.
_SOLVING_PER_WRITING = 10


class Builder:
    """Brings a folder of results up to date with some inputs."""

    def __init__(self, inputs: Inputs, folder: Folder, solver: Solver) -> None:
        """Nothing is written yet."""
        self._inputs, self._folder, self._solver = inputs, folder, solver
        self.removed = 0
        """How many results were pruned."""

    def run(
        self,
        read: Reader,
        keep_going: bool,
        prune: bool,
        on_board: Callable[[Solution, bool, float], object] = lambda *_: None,
    ) -> Iterator[tuple[str, list[Solution]] | UnstampError]:
        """Yield each file with its results, or with `keep_going` its error. Last, prune.

        `on_board` gets each result, whether it was kept, and the time limit that it has used up.
        """
        folder, sources = self._folder, identities(name for name, _ in self._inputs.files)
        built: list[str] = []

        def build_file(file: Input) -> tuple[str, list[Solution]]:
            name, place = file
            boards, starts = read(name)
            results = Results(name, place, list(boards), folder, sources)
            solutions: list[Solution] = []
            for solution, is_kept in build_boards(results, self._solver, starts):
                on_board(solution, is_kept, results.time_limits[len(solutions)])
                solutions.append(solution)
            built.append(name)
            return name, solutions

        try:
            yield from each_file(self._inputs.found, build_file, keep_going)
        finally:
            folder.name_the_out_of_date()
        self.removed = name_or_prune(folder, self._inputs, built, prune)


def build_boards(
    results: Results,
    solver: Solver,
    starts: Sequence[Solution] = (),
    clock: Callable[[], float] = time.monotonic,
) -> Iterator[tuple[Solution, bool]]:
    """Yield each board's result, and whether it was kept with no search. `starts` are verified."""
    boards = results.boards
    for index, start in enumerate(starts):
        results.offer(index, start)
    saved_at, writing = clock(), 0.0
    for index, board in enumerate(boards):
        best = results.best[index]
        is_kept = _is_close(best, solver) or results.time_limits[index] >= solver.time_limit
        try:
            if not is_kept:
                results.offer(index, solver.solve(board, best))
                if not _is_close(results.best[index], solver) and not solver.was_hampered:
                    results.note_time_limit(index, solver.time_limit)
        except KeyboardInterrupt as interrupt:
            with suppress(KeyboardInterrupt), held_ctrl_c():  # A second press changes nothing.
                if isinstance(interrupt, Interrupted):
                    results.offer(index, interrupt.solution)
                results.save()
            raise
        is_last = index == len(boards) - 1
        if is_last or (not is_kept and clock() - saved_at >= _SOLVING_PER_WRITING * writing):
            started = clock()
            results.save()
            saved_at = clock()
            writing = saved_at - started
        if solution := results.best[index]:
            yield solution, is_kept
    if not boards:
        results.save()
    results.look_at_other_formats()


def _is_close(solution: Solution | None, solver: Solver) -> bool:
    return solution is not None and solver.gap.allows(solution.count, solution.lower_bound)
