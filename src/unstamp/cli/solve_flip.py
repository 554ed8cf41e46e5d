"""`unstamp solve flip`."""

from __future__ import annotations

import sys

from unstamp import flip
from unstamp.cli.batch import each_file, heading
from unstamp.cli.status import Status
from unstamp.cli.streams import say, source, write
from unstamp.errors import InputError
from unstamp.flip.formats.answers import flips, format_solution, ioi_case, json_line
from unstamp.flip.solver import Solver

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

    from unstamp.cli.summary import Summary

SEARCH_OPTIONS = ("time_limit", "seed", "jobs", "gap")
_BATCH = 20_000  # Answers are written together until their boards have so many cells.
_LONG_SPELL = 20  # Flips. More than this fill a line of 80 columns, and cannot be counted by eye.


class _InterruptedError(Exception):
    """Ctrl-C was pressed, and the best answer is printed."""


def solve_flip(
    files: list[str],
    output_format: str | None = None,
    certificate: bool = False,
    start_from: str | None = None,
    keep_going: bool = False,
    explain: bool = False,
    out: str | None = None,
    **reading: Any,
) -> int:
    """Print an answer for each board of each file, or keep them in the folder `out`."""
    _check_options(files, output_format, certificate, explain, out)
    search = {name: reading.pop(name) for name in SEARCH_OPTIONS if name in reading}
    format = output_format or ("json" if certificate or out else "spell")
    saved = None
    if start_from is not None:
        from unstamp.cli.saved import Saved

        saved = Saved(start_from, files or ["-"])
    with Status() as status:
        certificate = certificate or out is not None
        run = _Run(status, format, explain, len(files), certificate=certificate, **search)
        if out or (len(files) > 1 and status.on_terminal):
            run.start_summary()

        def solve_file(name: str) -> None:
            run.begin(name)
            try:
                boards: Iterable[flip.Board] = flip.read(source(name), note=status.note, **reading)
                starts = []
                if saved:
                    boards = list(boards)
                    starts = saved.starts_for(name, boards)
                if out:
                    run.build(list(boards), starts, out)
                else:
                    run.solve_boards(boards, starts)
            except InputError:
                run.failed_to_read()
                raise
            finally:
                run.flush()

        try:
            all_read = each_file(files, solve_file, keep_going)
            code = 2 if not all_read else 3 if run.out_of_time else 0
        except _InterruptedError:
            code = 3
    if run.summary:
        say(str(run.summary))
    return code


def _check_options(
    files: list[str], output_format: str | None, certificate: bool, explain: bool, out: str | None
) -> None:
    if out is not None:
        from unstamp.flip.building import check_names

        check_names(files)
        if not out:
            raise InputError("--out needs the name of a folder")
        if explain:
            raise InputError("--explain prints its words, so it does not go with --out")
    elif certificate and output_format not in (None, "json"):
        raise InputError("--certificate is part of the JSON output, and of no other")
    if explain and output_format in ("ioi", "csv", "svg"):
        raise InputError(f"--explain would spoil the format {output_format}; use it with --json")


class _Run:
    """Solves boards and prints their answers."""

    def __init__(
        self, status: Status, format: str, explain: bool, files: int, **options: Any
    ) -> None:
        self._status, self._format = status, format
        self._files, self._files_begun = files, 0
        self._solver = Solver(progress=self._progress, note=self._note, **options)
        self._name, self._number = "", 0  # The file and the board that are being solved.
        self._took_long = False
        self._explain = explain
        self._pending: list[str] = []
        self._on_terminal = format == "spell" and sys.stdout.isatty()
        self.out_of_time = False
        self.summary: Summary | None = None

    def start_summary(self) -> None:
        from unstamp.cli.summary import Summary

        self.summary = Summary(self._solver.gap)

    def begin(self, name: str) -> None:
        self._name, self._files_begun = name, self._files_begun + 1
        if self.summary:
            self._status.heading = f"file {self._files_begun} of {self._files}: {name}"
            self._status.show("")

    def failed_to_read(self) -> None:
        self._status.clear()
        if self.summary:
            self.summary.unreadable += 1

    def solve_boards(self, boards: Iterable[flip.Board], starts: list[flip.Solution]) -> None:
        cells = 0
        for number, board in enumerate(boards, 1):
            cells += board.rows * board.columns
            if cells >= _BATCH:
                self.flush()
                cells = 0
            self._solve(number, board, starts[number - 1] if starts else None)

    def build(self, boards: list[flip.Board], starts: list[flip.Solution], folder: str) -> None:
        from unstamp.flip.building import build_boards

        self._number = 1
        try:
            built = build_boards(self._name, boards, folder, self._format, self._solver, starts)
            for solution, is_kept in built:
                self._count(solution, is_kept)
                self._number += 1
        except flip.Interrupted as interrupt:
            self._stop(interrupt.solution)

    def _solve(self, number: int, board: flip.Board, start: flip.Solution | None) -> None:
        self._number, self._took_long = number, False
        try:
            solution = self._solver.solve(board, start)
        except flip.Interrupted as interrupt:
            self._finish(interrupt.solution, interrupted=True)
            return
        if self._took_long or not solution.optimal:
            self._finish(solution, interrupted=False)
        else:
            self._add(self._name, number, solution)
            if self.summary:
                self.summary.add(solution, is_kept=False)

    def _progress(self, progress: flip.Progress) -> None:
        if not self._took_long:
            self._took_long = True
            self.flush()  # The earlier answers need not wait.
        self._status.flips(progress)

    def _note(self, message: str) -> None:
        self._status.note(f"{self._place()}: {message}")

    def _place(self) -> str:
        return f"{'<stdin>' if self._name == '-' else self._name}: board {self._number}"

    def _finish(self, solution: flip.Solution, interrupted: bool) -> None:
        """Print an answer that took long, whole even under Ctrl-C, and say how it stands."""
        from unstamp._util.interrupts import held_ctrl_c

        with held_ctrl_c() as ctrl_c:
            self._add(self._name, self._number, solution)
            self.flush()
        if interrupted or ctrl_c.pressed:
            self._stop(solution)
        self._count(solution, is_kept=False)

    def _stop(self, solution: flip.Solution) -> None:
        self._say(f"interrupted; {standing(solution)}")
        raise _InterruptedError

    def _count(self, solution: flip.Solution, is_kept: bool) -> None:
        if self.summary:
            self.summary.add(solution, is_kept)
        if not self._solver.gap.allows(solution.count, solution.lower_bound):
            self._say(f"out of time; {standing(solution)}")
            self.out_of_time = True
        elif not solution.optimal and not is_kept:
            self._say(f"within the gap; {standing(solution)}")

    def _say(self, message: str) -> None:
        self._status.clear()
        say(f"{self._place()}: {message}")

    def _add(self, name: str, number: int, solution: flip.Solution) -> None:
        why = flip.explain(solution) if self._explain else None
        if self._format == "json":
            more = {"explanation": why.to_json()} if why else {}
            self._pending.append(json_line(solution, **more, file=name, dataset=number))
            return
        if self._files > 1 and number == 1 and (why or self._format == "rectangles"):
            self._pending.append(heading(name))
        case = ioi_case(name) if self._format == "ioi" else None
        self._pending.append(format_solution(solution, self._format, case=case))
        if why:
            self._pending.append(f"\n{why}\n")
        elif self._on_terminal and solution.count > _LONG_SPELL:
            self.flush()
            say(f"that is {flips(solution.count)}; --output-format rectangles lists them")

    def flush(self) -> None:
        if self._pending:
            self._status.clear()
            text, self._pending = "\n".join(self._pending), []
            write(text)


def standing(solution: flip.Solution) -> str:
    """Say what is known of an answer that the search did not finish."""
    proven = "proven" if solution.optimal else "not proven"
    return f"{flips(solution.count)}, {proven} shortest; the lower bound is {solution.lower_bound}"
