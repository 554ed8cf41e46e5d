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
from unstamp.flip.solution import as_gap
from unstamp.flip.solver import SMALL_CELLS, solve_small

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
    **reading: Any,
) -> int:
    """Print an answer for each board of each file."""
    if certificate and output_format not in (None, "json"):
        raise InputError("--certificate is part of the JSON output, and of no other")
    if start_from is not None and len(files) > 1:
        raise InputError("--start-from goes with one input file")
    search = {name: reading.pop(name) for name in SEARCH_OPTIONS if name in reading}
    if search:
        flip.solve(["0"], **search)  # Refuses a bad option before any file is read.
    format = output_format or ("json" if certificate else "spell")
    with Status() as status:
        run = _Run(status, format, certificate, search, several=len(files) > 1)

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
        self, status: Status, format: str, certificate: bool, search: dict[str, Any], several: bool
    ) -> None:
        self._status, self._format, self._certificate = status, format, certificate
        self._search, self._several = search, several
        self._pending: list[str] = []
        self._on_terminal = format == "spell" and sys.stdout.isatty()
        self.out_of_time = False

    def solve_boards(self, name: str, boards: Iterable[flip.Board]) -> None:
        cells = 0
        for number, board in enumerate(boards, 1):
            size = board.rows * board.columns
            cells += size
            if cells >= _BATCH:
                self.flush()
                cells = 0
            solution = solve_small(board, self._certificate) if size <= SMALL_CELLS else None
            if solution:
                self._add(name, number, solution)
            else:
                self._solve_large(name, number, board, None)

    def resume_boards(self, name: str, boards: list[flip.Board], answers: str) -> None:
        from unstamp.cli.saved import saved_lists

        claims = saved_lists(answers, [name], boards)
        for number, (board, claim) in enumerate(zip(boards, claims, strict=True), 1):
            start = {**claim.fields, "rectangles": claim.rectangles or []}
            try:
                self._solve_large(name, number, board, start)
            except VerificationError as error:
                raise InputError(f"answer {number}: {error}", file=answers) from None

    def _solve_large(self, name: str, number: int, board: flip.Board, start: Any) -> None:
        from unstamp._util.interrupts import held_ctrl_c

        self.flush()
        place = f"{'<stdin>' if name == '-' else name}: board {number}"
        with held_ctrl_c() as ctrl_c:  # Also while the answer is written.
            try:
                solution = flip.solve(
                    board,
                    certificate=self._certificate,
                    progress=self._status.flips,
                    start_from=start,
                    note=lambda message: self._status.note(f"{place}: {message}"),
                    **self._search,
                )
            except flip.Interrupted as interrupt:
                solution, ctrl_c.pressed = interrupt.solution, True
            self._add(name, number, solution)
            self.flush()
        if ctrl_c.pressed:
            say(f"{place}: interrupted; {standing(solution)}")
            raise _InterruptedError
        if not as_gap(self._search.get("gap", 0)).allows(solution.count, solution.lower_bound):
            say(f"{place}: out of time; {standing(solution)}")
            self.out_of_time = True
        elif not solution.optimal:
            say(f"{place}: within the gap; {standing(solution)}")

    def _add(self, name: str, number: int, solution: flip.Solution) -> None:
        if self._format == "spell":
            self._pending.append(format_solution(solution))
            if self._on_terminal and solution.count > _LONG_SPELL:
                self.flush()
                say(f"that is {flips(solution.count)}; --output-format rectangles lists them")
        elif self._format == "json":
            self._pending.append(json_line(solution, file=name, dataset=number))
        else:
            if self._several and number == 1 and self._format == "rectangles":
                self._pending.append(heading(name))
            self._pending.append(format_solution(solution, self._format, case=_ioi_case(name)))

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
