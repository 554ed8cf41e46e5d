"""`unstamp draw`."""

from __future__ import annotations

import os
from argparse import ArgumentParser
from typing import Any

from unstamp import addition, flip
from unstamp.cli.flip_run import standing
from unstamp.cli.options import add_reading, add_search
from unstamp.cli.saved import Saved
from unstamp.cli.status import Status
from unstamp.cli.streams import note, note_unused, say, show, source, write
from unstamp.drawing import Drawing, kind_of
from unstamp.errors import InputError
from unstamp.flip.solution import as_gap
from unstamp.flip.solver import take_search_options
from unstamp.reading.source import NamedSource

EXAMPLES = {
    "flip": """\
unstamp draw flip boards.txt
unstamp draw flip board.txt --explain -o why.svg
unstamp draw flip logo.png -o steps.html
unstamp draw flip xor7.in --answer xor7.out -o answer.svg
""",
    "addition": """\
unstamp draw addition picture.txt -o picture.svg
unstamp draw addition smudged.txt --nearest
unstamp draw addition picture.txt --unsolved -o handout.png
""",
}


def configure(parser: ArgumentParser, problem: str) -> None:
    """Add the options."""
    parser.set_defaults(run=draw_flip if problem == "flip" else draw_addition)
    add = parser.add_argument
    add("file", nargs="?", default="-", metavar="FILE", help="none, or -, is standard input")
    add("-o", "--out", default=None, help="write a .svg, .png or .html file, not to the terminal")
    add("--title", default=None, metavar="TEXT", help="(default: the name of the input)")
    either = parser.add_mutually_exclusive_group().add_argument
    either("--unsolved", action="store_true", help="draw only the puzzle; do not solve")
    if problem == "flip":
        either("--explain", action="store_true", help="mark the odd corners, and say why")
        add("--dataset", type=int, metavar="N", help="draw only this board of the file, from 1")
        either(
            "--answer", metavar="FILE", help="draw these rectangles, right or wrong; do not solve"
        )
        add_search(parser, resuming=False)
    else:
        either("--nearest", action="store_true", help="draw the nearest addition and its repairs")
        add("--start", type=int, metavar="COLUMN", help="the first of at most 200 drawn, from 0")
    add_reading(parser, problem)


def draw_flip(
    file: str,
    out: str | None,
    title: str | None,
    dataset: int | None = None,
    answer: str | None = None,
    explain: bool = False,
    unsolved: bool = False,
    **options: Any,
) -> int:
    """Draw each board in the terminal, or one in a file."""
    is_title_given = title is not None
    title = _prepare(file, out, title)
    search = take_search_options(options)
    if answer or unsolved:
        note_unused(search, search, "when nothing is solved")
    boards = list(flip.read(source(file), note=note, **options))
    numbers = _chosen(len(boards), dataset, file, only_one=out is not None)
    claims = Saved(answer, [file]).lists_for(file, boards) if answer else []
    if answer and not claims:
        raise InputError(f"these are the results of several files, and none is {file}", file=answer)
    code = 0
    for number in numbers:
        board, words = boards[number - 1], title
        if len(numbers) > 1 or (len(boards) > 1 and not is_title_given):
            words = f"{title}, dataset {number}" if title else f"dataset {number}"
        if number != numbers[0]:
            write("")
        if unsolved:
            _deliver(flip.draw(board, title=words, unsolved=True), out, [file])
            continue
        if answer:
            with NamedSource(source(answer)):
                drawing = flip.draw(board, title=words, answer=claims[number - 1].rectangles or [])
            _deliver(drawing, out, [file, answer])
            continue
        solution, interrupted = _solve(board, search)
        _deliver(flip.draw(solution, title=words, explain=explain), out, [file])
        if not solution.optimal:
            say(standing(solution))
        if interrupted:
            return 3
        if not as_gap(search.get("gap", 0)).allows(solution.count, solution.lower_bound):
            code = 3
    return code


def _chosen(count: int, dataset: int | None, file: str, only_one: bool) -> list[int]:
    """Return the numbers of the datasets to draw."""
    if not count or (dataset is not None and not 1 <= dataset <= count):
        raise InputError(f"no such dataset: the file has {count}", file=file)
    if dataset is not None:
        return [dataset]
    if only_one and count > 1:
        note(f"drew the first of {count} datasets; --dataset chooses another")
    return [1] if only_one else list(range(1, count + 1))


def _solve(board: flip.Board, search: dict[str, Any]) -> tuple[flip.Solution, bool]:
    """Return the best answer, and whether Ctrl-C was pressed."""
    with Status() as status:
        try:
            return flip.solve(board, progress=status.flips, note=status.note, **search), False
        except flip.Interrupted as interrupt:
            return interrupt.solution, True


def draw_addition(
    file: str,
    out: str | None,
    title: str | None,
    nearest: bool = False,
    start: int | None = None,
    font: str = "jury",
    format: str | None = None,
    unsolved: bool = False,
) -> int:
    """Draw the picture."""
    title = _prepare(file, out, title)
    picture = addition.read(source(file), format=format, note=note)
    if unsolved:
        note_unused(["font"] if font != "jury" else [], ["font"], "when nothing is solved")
        drawing = addition.draw(picture, title=title, start=start, unsolved=True)
        _deliver(drawing, out, [file, font], is_handout=True)
        return 0
    solution = (addition.nearest if nearest else addition.solve)(picture, font=font)
    _deliver(addition.draw(solution, title=title, start=start), out, [file, font])
    return 0


def _prepare(file: str, out: str | None, title: str | None) -> str:
    """Refuse a bad output name before any work is done, and return the title."""
    if out is not None:
        kind_of(out)
    return title if title is not None else "" if file == "-" else os.path.basename(file)


def _deliver(
    drawing: Drawing, out: str | None, inputs: list[str], is_handout: bool = False
) -> None:
    if out is None:
        show(drawing)
    else:
        drawing.save(out, inputs=[0 if name == "-" else name for name in inputs])
        if is_handout or kind_of(out) != "html":  # Any other page has the advice on it.
            for advice in drawing.advice:
                say(advice)
