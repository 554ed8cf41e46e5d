"""`unstamp solve flip`."""

from __future__ import annotations

from unstamp import flip
from unstamp._util.batch import each_file
from unstamp.cli.flip_printer import Printer
from unstamp.cli.flip_run import Run, StoppedError
from unstamp.cli.status import Status
from unstamp.cli.streams import say, source
from unstamp.errors import InputError, UnstampError
from unstamp.flip.formats.inputs import Inputs
from unstamp.flip.formats.notes import BatchNotes
from unstamp.flip.solver import take_search_options

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

    from unstamp.flip.building.builder import Reader
    from unstamp.flip.formats.inputs import Input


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
    search = take_search_options(reading)
    format = output_format or ("json" if certificate or out else "spell")
    inputs = Inputs(files or ["-"], out)
    if prune and not (out and inputs.folders):
        raise InputError("--prune needs --out, and a folder among the inputs")
    names = [name for name, _ in inputs.files]
    is_batch = len(inputs.found) > 1 or bool(inputs.folders)
    saved = None
    if start_from is not None:
        from unstamp.cli.saved import Saved

        saved = Saved(start_from, names, is_batch)
    with Status() as status, BatchNotes(status.note) as note:
        run = Run(status, len(names), certificate=certificate or bool(out), **search)
        if out or inputs.folders or (is_batch and status.on_terminal):
            from unstamp.cli.summary import Summary

            run.summary = Summary(run.solver.gap, len(inputs.others))

        def read(name: str) -> tuple[Iterable[flip.Board], list[flip.Solution]]:
            run.begin(name)
            boards: Iterable[flip.Board] = flip.read(source(name), note=note, **reading)
            if saved is None:
                return boards, []
            boards = list(boards)
            return boards, saved.starts_for(name, boards)

        try:
            if out:
                _build(inputs, read, run, out, format, keep_going, prune)
            else:
                _print(inputs, read, run, Printer(run, format, explain, is_batch), keep_going)
            code = 2 if run.has_failed else 3 if run.out_of_time else 0
        except StoppedError:
            code = 3
    if run.summary:
        say(str(run.summary))
    return code


def _print(inputs: Inputs, read: Reader, run: Run, printer: Printer, keep_going: bool) -> None:
    def answer(file: Input) -> None:
        name, _ = file
        printer.print_answers(*read(name))

    for error in each_file(inputs.found, answer, keep_going):
        if error:
            run.fail(error)


def _build(
    inputs: Inputs, read: Reader, run: Run, out: str, format: str, keep_going: bool, prune: bool
) -> None:
    from unstamp.flip.building.builder import Builder
    from unstamp.flip.building.folder import Folder

    builder = Builder(inputs, Folder(out, format, run.status.note), run.solver)
    try:
        for outcome in builder.run(read, keep_going, prune, on_board=run.count):
            if isinstance(outcome, UnstampError):
                run.fail(outcome)
    except flip.Interrupted as interrupt:
        run.stop(interrupt.solution)
    if run.summary:
        run.summary.removed = builder.removed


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
