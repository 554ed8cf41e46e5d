"""`unstamp solve flip`."""

from __future__ import annotations

from unstamp.cli.batch import each_file
from unstamp.cli.flip_printer import Printer
from unstamp.cli.flip_run import Run, StoppedError
from unstamp.cli.status import Status
from unstamp.cli.streams import say, source
from unstamp.errors import InputError, InTheWayError
from unstamp.flip.formats.inputs import Inputs

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

    from unstamp.flip import Board
    from unstamp.flip.formats.inputs import Input

SEARCH_OPTIONS = ("time_limit", "seed", "jobs", "gap")


def solve_flip(
    files: list[str],
    output_format: str | None = None,
    certificate: bool = False,
    start_from: str | None = None,
    keep_going: bool = False,
    explain: bool = False,
    out: str | None = None,
    prune: bool = False,
    **reading: Any,
) -> int:
    """Print an answer for each board of each file, or keep them in the folder `out`."""
    _check_options(files, output_format, certificate, explain, out)
    search = {name: reading.pop(name) for name in SEARCH_OPTIONS if name in reading}
    format = output_format or ("json" if certificate or out else "spell")
    with Status() as status, Inputs(files or ["-"], out, status.note) as inputs:
        if prune and not (out and inputs.folders):
            raise InputError("--prune needs --out, and a folder among the inputs")
        wanted = inputs.files
        if out:
            from unstamp.flip.building import one_for_each_place

            wanted = one_for_each_place(wanted)
        saved = None
        if start_from is not None:
            from unstamp.cli.saved import Saved

            saved = Saved(start_from, [name for name, _ in wanted])
        run = Run(status, len(wanted), certificate=certificate or bool(out), **search)
        printer = keeper = None
        if out:
            from unstamp.cli.flip_keeper import Keeper

            keeper = Keeper(run, out, format)
        else:
            printer = Printer(run, format, explain, len(wanted) > 1 or bool(inputs.folders))
        if out or inputs.folders or (len(wanted) > 1 and status.on_terminal):
            from unstamp.cli.summary import Summary

            run.summary = Summary(run.solver.gap, len(inputs.others))

        def solve_file(file: Input) -> None:
            name, place = file
            run.begin(name)
            try:
                boards: Iterable[Board] = inputs.read(source(name), **reading)
                starts = []
                if saved:
                    boards = list(boards)
                    starts = saved.starts_for(name, boards)
                if keeper:
                    keeper.keep(place, boards, starts)
                elif printer:
                    printer.print_answers(boards, starts)
            except (InputError, InTheWayError) as error:
                status.clear()
                if run.summary:
                    run.summary.add_failure(error)
                raise

        try:
            all_done = each_file(wanted, solve_file, keep_going)
            code = 2 if not all_done else 3 if run.out_of_time else 0
            if keeper and run.summary:
                run.summary.removed = keeper.finish(inputs, prune)
        except StoppedError:
            code = 3
    if run.summary:
        say(str(run.summary))
    return code


def _check_options(
    files: list[str], output_format: str | None, certificate: bool, explain: bool, out: str | None
) -> None:
    if out is not None:
        if not files or "-" in files:
            raise InputError(
                "--out names each result after its file, so standard input cannot be used"
            )
        if not out:
            raise InputError("--out needs the name of a folder")
        if explain:
            raise InputError("--explain prints its words, so it does not go with --out")
    elif certificate and output_format not in (None, "json"):
        raise InputError("--certificate is part of the JSON output, and of no other")
    if explain and output_format in ("ioi", "csv", "svg"):
        raise InputError(f"--explain would spoil the format {output_format}; use it with --json")
