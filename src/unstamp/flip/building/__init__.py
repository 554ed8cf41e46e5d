"""Solve a file into a folder of results, and redo only what has changed.

A saved result holds all that a rebuild needs: its rectangles render the board, and its certificate
proves the bound. So it is verified against today's board, and there is no hash, index or database.
"""

from __future__ import annotations

import os
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from unstamp._util.files import PathLike, checked_path
from unstamp._util.interrupts import held_ctrl_c
from unstamp.errors import InputError
from unstamp.flip.board import Board
from unstamp.flip.building.results import Results
from unstamp.flip.formats import read
from unstamp.flip.formats.answers import OUTPUT_FORMATS
from unstamp.flip.solution import Interrupted, Solution
from unstamp.flip.solver import Solver
from unstamp.reading.source import check_format

_SEARCH_OPTIONS = "time_limit", "seed", "jobs", "gap", "progress"
# A file of several boards is written whole each time. So that this takes only a small part of the
# time, it waits until the unsaved boards took ten times as long as the last writing.
_SOLVING_PER_WRITING = 10


def build(
    file: PathLike, out: PathLike, *, output_format: str | None = None, **options: Any
) -> list[Solution]:
    """Keep the results for a file's boards in the folder `out`, and return them.

    For `a.png` they are in `a.png.json`, with their certificates, and an `output_format` such as
    `svg` in `a.png.svg`. A saved result that is verified and good enough is not touched, and an
    open one is improved. `options` are those of `read`, and `time_limit`, `seed`, `jobs`, `gap`
    and `progress`. Raises OutputError rather than replace a file that is not such a result.
    """
    search = {name: options.pop(name) for name in _SEARCH_OPTIONS if name in options}
    solver = Solver(certificate=True, note=options.get("note"), **search)
    check_format(output_format, OUTPUT_FORMATS)
    name, folder = checked_path("the file", file), checked_path("the folder", out)
    boards = list(read(name, **options))
    built = build_boards(name, boards, folder, output_format, solver)
    return [solution for solution, _ in list(built)]


def check_names(files: Sequence[str]) -> None:
    """Raise InputError unless each file's results can have a name of their own."""
    if not files or "-" in files:
        raise InputError("--out names each result after its file, so standard input cannot be used")
    for name, times in Counter(map(os.path.basename, files)).items():
        if times > 1:
            one, other, *_ = (file for file in files if os.path.basename(file) == name)
            cause = f"{one} and {other} would both be kept as {name}.json"
            raise InputError(f"{cause}; rename one, or give each its own --out")


def build_boards(
    name: str,
    boards: Sequence[Board],
    folder: str,
    format: str | None,
    solver: Solver,
    starts: Sequence[Solution] = (),
    clock: Callable[[], float] = time.monotonic,
) -> Iterator[tuple[Solution, bool]]:
    """Yield each board's result, and whether it was kept with no search. `starts` are verified."""
    results = Results(name, boards, folder, format)
    for place, start in enumerate(starts):
        results.offer(place, start)
    saved_at, writing = clock(), 0.0
    for place, board in enumerate(boards):
        best = results.best[place]
        is_kept = best is not None and solver.gap.allows(best.count, best.lower_bound)
        try:
            if not is_kept:
                results.offer(place, solver.solve(board, best))
        except KeyboardInterrupt as interrupt:
            with held_ctrl_c():
                if isinstance(interrupt, Interrupted):
                    results.offer(place, interrupt.solution)
                results.save()
            raise
        is_last = place == len(boards) - 1
        if is_last or (not is_kept and clock() - saved_at >= _SOLVING_PER_WRITING * writing):
            started = clock()
            results.save()
            saved_at = clock()
            writing = saved_at - started
        if solution := results.best[place]:
            yield solution, is_kept
    if not boards:
        results.save()
