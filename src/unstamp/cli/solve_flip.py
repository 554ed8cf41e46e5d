"""`unstamp solve flip`."""

from __future__ import annotations

import os

from unstamp import flip
from unstamp.cli.status import Status
from unstamp.cli.streams import note, say, source, write
from unstamp.errors import InputError
from unstamp.flip.formats.answers import flips, format_solution
from unstamp.flip.solver import TIME_LIMIT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_BATCH = 20_000  # Answers are written together until their boards have so many cells.


def solve_flip(
    files: list[str],
    output_format: str | None = None,
    certificate: bool = False,
    time_limit: float = TIME_LIMIT,
    seed: int = 0,
    jobs: int | None = None,
    **reading: Any,
) -> int:
    """Print an answer for each board of each file."""
    if certificate and output_format not in (None, "json"):
        raise InputError("--certificate is part of the JSON output, and of no other")
    format = output_format or ("json" if certificate else "spell")
    code = cells = 0
    pending: list[str] = []
    with Status() as status:
        progress = status.flips

        def flush() -> None:
            status.clear()
            text = "\n".join(pending)
            if pending:
                pending.clear()
                write(text)

        try:
            for name in files or ["-"]:
                case = _ioi_case(name)
                for number, board in enumerate(flip.read(source(name), note=note, **reading), 1):
                    size = board.rows * board.columns
                    cells += size if size <= 100 else _BATCH
                    if cells >= _BATCH:
                        flush()
                        cells = 0
                    try:
                        solution = flip.solve(
                            board,
                            time_limit=time_limit,
                            seed=seed,
                            jobs=jobs,
                            certificate=certificate,
                            progress=progress,
                        )
                    except flip.Interrupted as interrupt:
                        pending.append(format_solution(interrupt.solution, format, case=case))
                        flush()
                        say(f"{_place(name, number)}: interrupted; {standing(interrupt.solution)}")
                        return 3
                    pending.append(format_solution(solution, format, case=case))
                    if not solution.optimal:
                        flush()
                        say(f"{_place(name, number)}: out of time; {standing(solution)}")
                        code = 3
                flush()
        finally:
            flush()
    return code


def standing(solution: flip.Solution) -> str:
    """Say what is known of an answer that the search did not finish."""
    proven = "proven" if solution.optimal else "not proven"
    return f"{flips(solution.count)}, {proven} shortest; the lower bound is {solution.lower_bound}"


def _place(name: str, number: int) -> str:
    return f"{'<stdin>' if name == '-' else name}: board {number}"


def _ioi_case(name: str) -> int | None:
    """Return the number in a name such as xor7.in."""
    number = os.path.basename(name).removeprefix("xor").partition(".")[0]
    return int(number) if os.path.basename(name).startswith("xor") and number.isdecimal() else None
