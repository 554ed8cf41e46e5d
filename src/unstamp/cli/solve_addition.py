"""`unstamp solve addition`."""

from __future__ import annotations

from unstamp import addition
from unstamp.addition.counting import decimal
from unstamp.cli.streams import note, source, write
from unstamp.errors import InputError, whole_number

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any


def solve_addition(
    files: list[str],
    json: bool = False,
    count: bool = False,
    every: bool = False,
    limit: int | None = None,
    explain: bool = False,
    nearest: bool = False,
    font: str = "jury",
    format: str | None = None,
) -> int:
    """Print the answers to the questions asked, for each file."""
    if limit is not None and not every:
        raise InputError("--limit goes with --all")
    if limit is not None:
        whole_number("the limit", limit, 1)
    chosen = addition.as_font(font)
    for name in files or ["-"]:
        picture = addition.read(source(name), format=format, note=note)
        total = decimal(addition.count(picture, font=chosen)) if count else None
        why = addition.explain(picture, font=chosen) if explain else None
        answers = _answers(picture, chosen, limit if every else 1, nearest)
        if json:
            _write_json(answers, total, why)
            continue
        if total:
            write(total)
        if not count or every or nearest:
            for number, answer in enumerate(answers):
                write("\n" * (number > 0) + "\n".join([str(answer), *_repairs(answer)]))
        if why:
            write(str(why))
    return 0


def _answers(
    picture: addition.Picture, font: addition.Font, limit: int | None, nearest: bool
) -> Iterator[addition.Solution]:
    """Yield up to so many additions, or else the one answer NO."""
    number = 0
    if not nearest and limit != 1:
        for number, answer in enumerate(addition.solutions(picture, font=font), 1):
            yield answer
            if number == limit:
                break
    if not number:
        yield (addition.nearest if nearest else addition.solve)(picture, font=font)


def _repairs(answer: addition.Solution) -> Iterator[str]:
    for repair in answer.repairs or ():
        given = answer.picture.lines[2 * repair.row + (repair.kind == "vertical")][repair.index]
        colour = "white" if chr(given) == "1" else "black"
        yield f"make {repair.kind} segment ({repair.row}, {repair.index}) {colour}"


def _write_json(
    answers: Iterator[addition.Solution], total: str | None, why: addition.Explanation | None
) -> None:
    import json

    extras: dict[str, Any] = {"count": total} if total else {}
    if why:
        extras["explanation"] = why.to_json()
    for answer in answers:
        write(json.dumps(answer.to_json() | extras))
