"""`unstamp solve addition`."""

from __future__ import annotations

import sys
from itertools import islice

from unstamp import addition
from unstamp._util.batch import each_file
from unstamp.addition.questions.counting import decimal
from unstamp.addition.questions.smallest import answers_or_no
from unstamp.addition.solution import repairs_in_words
from unstamp.cli.streams import heading, note, say, source, write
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
    keep_going: bool = False,
) -> int:
    """Print the answers to the questions asked, for each file."""
    if limit is not None and not every:
        raise InputError("--limit goes with --all")
    if limit is not None:
        whole_number("the limit", limit, 1)
    chosen = addition.as_font(font)

    def solve_file(name: str) -> None:
        picture = addition.read(source(name), format=format, note=note)
        total = decimal(addition.count(picture, font=chosen)) if count else None
        why = addition.explain(picture, font=chosen) if explain else None
        answers = _answers(picture, chosen, limit if every else 1, nearest)
        if json:
            _write_json(name, answers, total, why)
            return
        if len(files) > 1 and (explain or nearest):
            write(heading(name))
        if total:
            write(total)
        if not count or every or nearest:
            for number, answer in enumerate(answers):
                if number:
                    write("")
                write("\n".join([str(answer), *repairs_in_words(answer)]))
        if why:
            write(str(why))

    code = 0
    for error in each_file(files or ["-"], solve_file, keep_going):
        if error:
            say(str(error))
            code = 2
    return code


def _answers(
    picture: addition.Picture, font: addition.Font, limit: int | None, nearest: bool
) -> Iterator[addition.Solution]:
    """Yield up to so many additions, or else the one answer NO."""
    if nearest:
        yield addition.nearest(picture, font=font)
    else:
        yield from islice(answers_or_no(picture, font), limit and min(limit, sys.maxsize))


def _write_json(
    name: str,
    answers: Iterator[addition.Solution],
    total: str | None,
    why: addition.Explanation | None,
) -> None:
    import json

    extras: dict[str, Any] = {"count": total} if total else {}
    if why:
        extras["explanation"] = why.to_json()
    for answer in answers:
        write(json.dumps(answer.to_json() | extras | {"file": name, "dataset": 1}))
