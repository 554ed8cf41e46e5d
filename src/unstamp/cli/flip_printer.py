"""The answers of `solve flip` on standard output."""

from __future__ import annotations

import sys

from unstamp import flip
from unstamp.cli.flip_run import Run
from unstamp.cli.streams import heading, say, write
from unstamp.flip.formats.answers import flips, format_solution, ioi_case, json_line

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

_BATCH = 20_000  # Answers are written together until their boards have so many cells.
_LONG_SPELL = 20  # Flips. More than this fill a line of 80 columns, and cannot be counted by eye.


class Printer:
    """Solves boards and prints their answers."""

    def __init__(self, run: Run, format: str, explain: bool, is_batch: bool) -> None:
        """In a batch, answers in words stand under their file's name."""
        self._run, self._format, self._explain = run, format, explain
        self._has_headings = is_batch and (explain or format == "rectangles")
        self._on_terminal = format == "spell" and sys.stdout.isatty()
        self._pending: list[str] = []
        self._took_long = False
        run.on_long_work = self._begin_long_work

    def print_answers(self, boards: Iterable[flip.Board], starts: list[flip.Solution]) -> None:
        """Answer the boards of the file in hand, as far as they can be read."""
        cells = 0
        try:
            for index, board in enumerate(boards):
                cells += board.rows * board.columns
                if cells >= _BATCH:
                    self._flush()
                    cells = 0
                self._solve(board, starts[index] if starts else None)
        finally:
            self._flush()

    def _solve(self, board: flip.Board, start: flip.Solution | None) -> None:
        self._took_long = interrupted = False
        try:
            solution = self._run.solver.solve(board, start)
        except flip.Interrupted as interrupt:
            solution, interrupted = interrupt.solution, True
        if interrupted or self._took_long or not solution.optimal:
            from unstamp._util.interrupts import held_ctrl_c

            with held_ctrl_c() as ctrl_c:  # An answer that took long is printed whole.
                self._add(solution)
                self._flush()
            if interrupted or ctrl_c.pressed:
                self._run.stop(solution)
        else:
            self._add(solution)
        self._run.count(solution)

    def _begin_long_work(self) -> None:
        self._took_long = True
        self._flush()  # The earlier answers need not wait.

    def _add(self, solution: flip.Solution) -> None:
        name, number = self._run.name, self._run.number
        why = flip.explain(solution) if self._explain else None
        if self._format == "json":
            more = {"explanation": why.to_json()} if why else {}
            self._pending.append(json_line(solution, **more, file=name, dataset=number))
            return
        if self._has_headings and number == 1:
            self._pending.append(heading(name))
        case = ioi_case(name) if self._format == "ioi" else None
        self._pending.append(format_solution(solution, self._format, case=case))
        if why:
            self._pending.append(f"\n{why}\n")
        elif self._on_terminal and solution.count > _LONG_SPELL:
            self._flush()
            say(f"that is {flips(solution.count)}; --output-format rectangles lists them")

    def _flush(self) -> None:
        if self._pending:
            self._run.status.clear()
            text, self._pending = "\n".join(self._pending), []
            write(text)
