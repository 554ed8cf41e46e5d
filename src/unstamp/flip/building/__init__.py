"""Solve files into a folder of results, and redo only what has changed.

A saved result holds all that a rebuild needs: its rectangles render the board, and its certificate
proves the bound. So it is verified against today's board, and there is no hash, index or database.
"""

from __future__ import annotations

import os
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from unstamp._util.files import PathLike, checked_path
from unstamp._util.interrupts import held_ctrl_c
from unstamp.errors import InputError, InTheWayError, callback
from unstamp.flip.building.folder import Folder
from unstamp.flip.building.pruning import tidy
from unstamp.flip.building.results import Results
from unstamp.flip.formats import read
from unstamp.flip.formats.answers import OUTPUT_FORMATS
from unstamp.flip.formats.inputs import Inputs, is_bitmap
from unstamp.flip.solution import Interrupted, Solution
from unstamp.flip.solver import Solver
from unstamp.reading.source import check_format, warn

if TYPE_CHECKING:
    from unstamp.flip.formats.inputs import Input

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
    solver, kept = _prepared(out, output_format, options)
    name = checked_path("the file", file)
    results = Results(name, os.path.basename(name), list(read(name, **options)), kept)
    return [solution for solution, _ in build_boards(results, solver)]


def build_tree(
    folder: PathLike,
    out: PathLike,
    *,
    output_format: str | None = None,
    prune: bool = False,
    keep_going: bool = False,
    **options: Any,
) -> Iterator[tuple[Path, list[Solution]]]:
    """Do as `build` for each bitmap under a folder, and yield its path with its results.

    Subfolders are mirrored in `out`. With `keep_going`, a file that cannot be read, or whose result
    has a file in its way, gives a note and is left out. Once the last bitmap has been yielded, a
    note names the results whose bitmap is gone, or `prune` removes them.
    """
    solver, kept = _prepared(out, output_format, options)
    options.pop("note", None)
    root = checked_path("the folder", folder)
    if not os.path.isdir(root):
        raise InputError("is not a folder; flip.build takes a single file", file=root)
    with Inputs([root], kept.path, kept.note) as inputs:
        if inputs.failed:
            raise inputs.failed[root]
        for name, place in inputs.files:
            try:
                results = Results(name, place, list(inputs.read(name, **options)), kept)
                solutions = [solution for solution, _ in build_boards(results, solver)]
            except (InputError, InTheWayError) as error:
                if not (keep_going and error.file):
                    raise
                kept.note(str(error))
            else:
                yield Path(name), solutions
    tidy(kept, inputs, prune)


def _prepared(out: PathLike, format: str | None, options: dict[str, Any]) -> tuple[Solver, Folder]:
    """Check what is not for reading, and take the solver's options out of `options`."""
    search = {name: options.pop(name) for name in _SEARCH_OPTIONS if name in options}
    note = callback("note", options.get("note"))
    solver = Solver(certificate=True, note=note, **search)
    check_format(format, OUTPUT_FORMATS)
    return solver, Folder(checked_path("the folder", out), format, note or warn)


def one_for_each_place(files: Sequence[Input]) -> list[Input]:
    """Leave out a file that is named again. Raise InputError if two others have one place."""
    first: dict[str, str] = {}
    kept = []
    for name, place in files:
        if not place or place not in first:  # What has no place is no file, and fails when read.
            first[place] = name
            kept.append((name, place))
        elif os.path.realpath(name) != os.path.realpath(first[place]):
            cause = f"{first[place]} and {name} would both be kept as {place}.json"
            raise InputError(f"{cause}; {_advice_for_namesakes(first[place], name)}")
    return kept


def _advice_for_namesakes(one: str, other: str) -> str:
    if not is_bitmap(one):
        return "rename one, or give each its own --out (naming their folder finds only bitmaps)"
    folder = "."
    with suppress(ValueError):  # One path is absolute, and the other is not.
        folder = os.path.commonpath([one, other]) or folder
    return f"name their folder instead, such as {folder}, or give each its own --out"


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
        is_kept = best is not None and solver.gap.allows(best.count, best.lower_bound)
        try:
            if not is_kept:
                results.offer(index, solver.solve(board, best))
        except KeyboardInterrupt as interrupt:
            with held_ctrl_c():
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
