"""Read someone's output: spells, IOI's lists, readable lists or JSON."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from unstamp.errors import InputError, quoted
from unstamp.flip.formats.answers import SPELL
from unstamp.reading.nested import json_objects

_NUMBER = r"(-?\d{1,18})"
_HEADLINE = re.compile(r"(\d{1,18}) flips? on \d+x\d+\b.*")
_LISTED = re.compile(rf"rows {_NUMBER}:{_NUMBER}, columns {_NUMBER}:{_NUMBER}")
_COUNT = re.compile(r"(\d{1,18})")
_IOI = re.compile(r"\s+".join([_NUMBER] * 4))


@dataclass
class Claim:
    """What an output says about one board."""

    count: int
    rectangles: list[Any] | None = None
    fields: dict[str, Any] = field(default_factory=dict)  # All of a JSON result.


def read_claims(text: str, *, spells_only: bool = False, counts: bool = False) -> list[Claim]:
    """Return the claims in an output. With `counts`, a number needs no rectangles after it."""
    lines = [(number, line.strip()) for number, line in enumerate(text.rstrip().split("\n"), 1)]
    first = next((line for _, line in lines if line), None)
    if first is None:
        return []
    if not spells_only and first.startswith("{"):
        return [_from_json(number, fields) for number, fields in json_objects(text)]
    if not spells_only and _HEADLINE.fullmatch(first):
        return list(_lists(lines, _HEADLINE, _LISTED, counts))
    if not spells_only and (first.startswith("#") or _COUNT.fullmatch(first)):
        return list(_lists([line for line in lines if line[1][:1] != "#"], _COUNT, _IOI, counts))
    for number, line in lines:
        if line != SPELL * (len(line) // len(SPELL)):
            raise InputError(f"{quoted(line)} is not a spell, which is {SPELL!r} repeated", number)
    return [Claim(len(line) // len(SPELL)) for _, line in lines]


def _from_json(line: int, fields: dict[str, Any]) -> Claim:
    rectangles = fields.get("rectangles")
    if not isinstance(rectangles, list):
        raise InputError("the result has no list of rectangles", line)
    count = fields.get("count", len(rectangles))
    if type(count) is not int or type(fields.get("lower_bound", 0)) is not int:
        raise InputError("count and lower_bound must be integers", line)
    return Claim(count, rectangles, fields)


def _lists(
    lines: list[tuple[int, str]], heading: re.Pattern[str], entry: re.Pattern[str], counts: bool
) -> Iterator[Claim]:
    found: list[tuple[int, int, list[tuple[int, ...]]]] = []
    for number, line in lines:
        if found and (match := entry.fullmatch(line)):
            a, b, c, d = map(int, match.groups())
            found[-1][2].append((c - 1, a - 1, d, b) if entry is _IOI else (a, c, b, d))
        elif match := heading.fullmatch(line):
            found.append((number, int(match[1]), []))
        elif line:
            raise InputError(f"{quoted(line)} is neither a count nor a rectangle", number)
    for number, count, rectangles in found:
        if count and not rectangles and not counts:
            raise InputError("a count alone is no answer: give the spell or the rectangles", number)
        yield Claim(count, rectangles or (None if counts else []))
