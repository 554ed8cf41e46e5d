"""`unstamp solve flip`."""

from __future__ import annotations

import os
import sys

from unstamp import flip
from unstamp.cli.batch import each_file, heading
from unstamp.cli.status import Status
from unstamp.cli.streams import note, say, source, write
from unstamp.errors import InputError, VerificationError
from unstamp.flip.formats.answers import flips, format_solution, json_line
from unstamp.flip.solver import Solver

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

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
    **reading: Any,
) -> int:
    """Print an answer for each board of each file."""
    if certificate and output_format not in (None, "json"):
        raise InputError("--certificate is part of the JSON output, and of no other")
    if explain and output_format in ("ioi", "csv", "svg"):
        raise InputError(f"--explain would spoil the format {output_format}; use it with --json")
    if start_from is not None and len(files) > 1:
        raise InputError("--start-from goes with one input file")
    search = {name: reading.pop(name) for name in SEARCH_OPTIONS if name in reading}
    format = output_format or ("json" if certificate else "spell")
    with Status() as status:
        run = _Run(status, format, explain, len(files) > 1, certificate=certificate, **search)

        def solve_file(name: str) -> None:
            try:
                boards = flip.read(source(name), note=note, **reading)
                if start_from is None:
                    run.solve_boards(name, boards)
                else:
                    run.resume_boards(name, list(boards), start_from)
            finally:
                run.flush()

        try:
            all_read = each_file(files, solve_file, keep_going)
        except _InterruptedError:
            return 3
    if not all_read:
        return 2
    return 3 if run.out_of_time else 0


class _Run:
    """Solves boards and prints their answers."""

    def __init__(
        self, status: Status, format: str, explain: bool, several: bool, **options: Any
    ) -> None:
        self._status, self._format, self._several = status, format, several
        self._solver = Solver(progress=self._progress, note=self._note, **options)
        self._name, self._number = "", 0  # The file and the board that are being solved.
        self._took_long = False
        self._explain = explain
        self._pending: list[str] = []
        self._on_terminal = format == "spell" and sys.stdout.isatty()
        self.out_of_time = False

    def solve_boards(self, name: str, boards: Iterable[flip.Board]) -> None:
        cells = 0
        for number, board in enumerate(boards, 1):
            cells += board.rows * board.columns
            if cells >= _BATCH:
                self.flush()
                cells = 0
            self._solve(name, number, board, None)

    def resume_boards(self, name: str, boards: list[flip.Board], answers: str) -> None:
        from unstamp.cli.saved import saved_lists

        claims = saved_lists(answers, [name], boards)
        for number, (board, claim) in enumerate(zip(boards, claims, strict=True), 1):
            start = {**claim.fields, "rectangles": claim.rectangles or []}
            try:
                self._solve(name, number, board, start)
            except VerificationError as error:
                raise InputError(f"answer {number}: {error}", file=answers) from None

    def _solve(self, name: str, number: int, board: flip.Board, start: Any) -> None:
        self._name, self._number, self._took_long = name, number, False
        try:
            solution = self._solver.solve(board, start)
        except flip.Interrupted as interrupt:
            self._finish(interrupt.solution, interrupted=True)
            return
        if self._took_long or not solution.optimal:
            self._finish(solution, interrupted=False)
        else:
            self._add(name, number, solution)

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
            say(f"{self._place()}: interrupted; {standing(solution)}")
            raise _InterruptedError
        if not self._solver.gap.allows(solution.count, solution.lower_bound):
            say(f"{self._place()}: out of time; {standing(solution)}")
            self.out_of_time = True
        elif not solution.optimal:
            say(f"{self._place()}: within the gap; {standing(solution)}")

    def _add(self, name: str, number: int, solution: flip.Solution) -> None:
        why = flip.explain(solution) if self._explain else None
        if self._format == "json":
            more = {"explanation": why.to_json()} if why else {}
            self._pending.append(json_line(solution, **more, file=name, dataset=number))
            return
        if self._several and number == 1 and (why or self._format == "rectangles"):
            self._pending.append(heading(name))
        case = _ioi_case(name) if self._format == "ioi" else None
        self._pending.append(format_solution(solution, self._format, case=case))
        if why:
            self._pending.append(f"\n{why}\n")
        elif self._on_terminal and solution.count > _LONG_SPELL:
            self.flush()
            say(f"that is {flips(solution.count)}; --output-format rectangles lists them")

    def flush(self) -> None:
        self._status.clear()
        if self._pending:
            text, self._pending = "\n".join(self._pending), []
            write(text)


def standing(solution: flip.Solution) -> str:
    """Say what is known of an answer that the search did not finish."""
    proven = "proven" if solution.optimal else "not proven"
    return f"{flips(solution.count)}, {proven} shortest; the lower bound is {solution.lower_bound}"


def _ioi_case(name: str) -> int | None:
    """Return the number in a name such as xor7.in."""
    number = os.path.basename(name).removeprefix("xor").partition(".")[0]
    return int(number) if os.path.basename(name).startswith("xor") and number.isdecimal() else None
