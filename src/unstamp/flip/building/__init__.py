"""Solve files into a folder of results, and redo only what has changed.

A saved result holds all that a rebuild needs: its rectangles render the board, and its certificate
proves the bound. So it is verified against today's board, and there is no hash, index or database.
"""

from __future__ import annotations

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from unstamp._util.files import PathLike, checked_path
from unstamp.errors import InputError, UnstampError, callback
from unstamp.flip.board import Board
from unstamp.flip.building.builder import Builder, build_boards
from unstamp.flip.building.folder import Folder
from unstamp.flip.building.results import Results
from unstamp.flip.formats import read
from unstamp.flip.formats.answers import OUTPUT_FORMATS
from unstamp.flip.formats.inputs import Inputs
from unstamp.flip.formats.notes import BatchNotes
from unstamp.flip.solution import Solution
from unstamp.flip.solver import Solver, take_search_options
from unstamp.reading.source import check_format, warn


def build(
    file: PathLike, out: PathLike, *, output_format: str | None = None, **options: Any
) -> list[Solution]:
    """Keep the results for a file's boards in the folder `out`, and return them.

    For `a.png` they are in `a.png.json`, with their certificates, and an `output_format` such as
    `svg` in `a.png.svg`. A saved result that is verified and good enough is not touched, and an
    open one is improved if `time_limit` is longer than the one that it ran out of. `options` are
    those of `read`, and `time_limit`, `seed`, `jobs`, `gap` and `progress`. Raises OutputError
    rather than replace a file that is not such a result.
    """
    solver, kept = _prepared(out, output_format, options)
    name = checked_path("the file", file)
    results = Results(name, os.path.basename(name), list(read(name, **options)), kept)
    solutions = [solution for solution, _ in build_boards(results, solver)]
    kept.name_the_out_of_date()
    return solutions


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

    Subfolders are mirrored in `out`. With `keep_going`, a file or subfolder that cannot be read, or
    whose result has a file in its way, gives a note and is left out. Once the last bitmap has been
    yielded, a note names the results whose bitmap is gone, or `prune` removes them.
    """
    solver, kept = _prepared(out, output_format, options)
    options.pop("note", None)
    root = checked_path("the folder", folder)
    if not os.path.isdir(root):
        raise InputError("is not a folder; flip.build takes a single file", file=root)
    inputs = Inputs([root], kept.path)
    keep_going = keep_going and bool(inputs.files)  # With no bitmap there is nothing to go on to.
    with BatchNotes(kept.note) as note:

        def boards_of(name: str) -> tuple[Iterator[Board], list[Solution]]:
            return read(name, note=note, **options), []

        for outcome in Builder(inputs, kept, solver).run(boards_of, keep_going, prune):
            if isinstance(outcome, UnstampError):
                kept.note(str(outcome))
            else:
                name, solutions = outcome
                yield Path(name), solutions


def _prepared(out: PathLike, format: str | None, options: dict[str, Any]) -> tuple[Solver, Folder]:
    """Check what is not for reading, and take the solver's options out of `options`."""
    note = callback("note", options.get("note"))
    solver = Solver(certificate=True, note=note, **take_search_options(options))
    check_format(format, OUTPUT_FORMATS)
    return solver, Folder(checked_path("the folder", out), format, note or warn)
