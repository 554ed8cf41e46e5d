"""`unstamp draw`."""

from __future__ import annotations

import os
from argparse import ArgumentParser
from typing import Any

from unstamp import addition, flip
from unstamp.cli.options import add_reading, add_search
from unstamp.cli.solve_flip import standing
from unstamp.cli.status import Status
from unstamp.cli.streams import note, say, show, source, write
from unstamp.drawing import Drawing, kind_of
from unstamp.errors import InputError

EXAMPLES = {
    "flip": """\
unstamp draw flip boards.txt
unstamp draw flip logo.png -o steps.html
""",
    "addition": """\
unstamp draw addition picture.txt -o picture.svg
unstamp draw addition smudged.txt --nearest
""",
}


def configure(parser: ArgumentParser, problem: str) -> None:
    """Add the options."""
    parser.set_defaults(run=draw_flip if problem == "flip" else draw_addition)
    add = parser.add_argument
    add("file", nargs="?", default="-", metavar="FILE", help="none, or -, is standard input")
    add("-o", "--out", default=None, help="write a .svg, .png or .html file, not to the terminal")
    add("--title", default=None, metavar="TEXT", help="(default: the name of the input)")
    if problem == "flip":
        add("--dataset", type=int, metavar="N", help="draw only this board of the file, from 1")
        add_search(parser, resuming=False)
    else:
        add("--nearest", action="store_true", help="draw the nearest addition and its repairs")
        add("--start", type=int, metavar="COLUMN", help="the first of at most 200 drawn, from 0")
    add_reading(parser, problem)


def draw_flip(
    file: str, out: str | None, title: str | None, dataset: int | None = None, **options: Any
) -> int:
    """Draw each board in the terminal, or one in a file."""
    title = _prepare(file, out, title)
    search = {
        name: options.pop(name) for name in ("time_limit", "seed", "jobs", "gap") if name in options
    }
    boards = list(flip.read(source(file), note=note, **options))
    numbers = list(range(1, len(boards) + 1))
    if (dataset is not None or not boards) and dataset not in numbers:
        raise InputError(f"no such dataset: the file has {len(boards)}", file=file)
    if out and dataset is None and len(boards) > 1:
        note(f"drew the first of {len(boards)} datasets; --dataset chooses another")
    code = 0
    for number in [dataset or 1] if dataset or out else numbers:
        stopped = False
        with Status() as status:
            try:
                solution = flip.solve(boards[number - 1], progress=status.flips, **search)
            except flip.Interrupted as interrupt:
                solution, stopped = interrupt.solution, True
        if number > 1 and not (dataset or out):
            write("")
        parts = [title, f"dataset {number}" * (len(boards) > 1)]
        _deliver(flip.draw(solution, title=", ".join(filter(None, parts))), out, [file])
        if not solution.optimal:
            say(standing(solution))
            code = 3
        if stopped:
            return 3
    return code


def draw_addition(
    file: str,
    out: str | None,
    title: str | None,
    nearest: bool = False,
    start: int | None = None,
    font: str = "jury",
    format: str | None = None,
) -> int:
    """Draw the picture."""
    title = _prepare(file, out, title)
    picture = addition.read(source(file), format=format, note=note)
    solution = (addition.nearest if nearest else addition.solve)(picture, font=font)
    _deliver(addition.draw(solution, title=title, start=start), out, [file, font])
    return 0


def _prepare(file: str, out: str | None, title: str | None) -> str:
    """Refuse a bad output name before any work is done, and return the title."""
    if out is not None:
        kind_of(out)
    return title if title is not None else "" if file == "-" else os.path.basename(file)


def _deliver(drawing: Drawing, out: str | None, inputs: list[str]) -> None:
    if out is None:
        show(drawing)
    else:
        drawing.save(out, inputs=[0 if name == "-" else name for name in inputs])
