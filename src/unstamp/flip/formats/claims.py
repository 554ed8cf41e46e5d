"""Read someone's output: spells, IOI's lists, readable lists, CSV or JSON."""

from __future__ import annotations

import json
import re
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from unstamp.errors import InputError, VerificationError, quoted
from unstamp.flip.board import Board
from unstamp.flip.formats.answers import SPELL
from unstamp.reading.nested import json_values

Line = tuple[int, str]

_NUMBER = r"(-?\d{1,18})"
_HEADLINE = re.compile(r"(\d{1,18}) flips? on (\d{1,18})x(\d{1,18})\b(.*)")
_AT_LEAST = re.compile(r"at least (-?\d{1,100})")
_LISTED = re.compile(rf"rows {_NUMBER}:{_NUMBER}, columns {_NUMBER}:{_NUMBER}")
_COUNT = re.compile(r"(\d{1,18})")
_IOI = re.compile(r"\s+".join([_NUMBER] * 4))
_CSV_HEADER = re.compile(
    r"\s*[,;]\s*".join(f'"?{name}"?' for name in ("top", "left", "bottom", "right"))
)
_CSV_ROW = re.compile(r"\s*[,;]\s*".join([f'"?{_NUMBER}"?'] * 4))


@dataclass
class Claim:
    """What an output says about one board. A spell has no rectangles."""

    count: int
    rectangles: list[Any] | None = None
    fields: dict[str, Any] = field(default_factory=dict)  # What else it says, under JSON's keys.
    written: Sequence[str] = ()  # The rectangles as they stand in a text.
    order: str = "[top, left, bottom, right], from 0, and without the bottom and the right"

    @property
    def lower_bound(self) -> int:
        """The flips that it says the board needs at least."""
        bound: int = self.fields.get("lower_bound", self.count if self.fields.get("optimal") else 0)
        return bound

    def check_fits(self, board: Board) -> None:
        """Raise VerificationError unless the list is whole, and is for a board of this size."""
        rectangles, size = self.rectangles or [], f"{board.rows}x{board.columns}"
        if self.count != len(rectangles):
            raise VerificationError(
                f"the count is {self.count}, but the list has {len(rectangles)}"
            )
        if (
            self.fields.get("rows", board.rows) != board.rows
            or self.fields.get("columns", board.columns) != board.columns
        ):
            raise VerificationError(f"the result is not for a board of {size}")
        for place, rectangle in enumerate(rectangles):
            if not _is_on(board, rectangle):
                shown = quoted(self.written[place] if self.written else json.dumps(rectangle))
                cause = f"{shown} is not a rectangle on a {size} board"
                raise VerificationError(f"{cause}; the order is {self.order}")


def _is_on(board: Board, rectangle: Any) -> bool:
    if not isinstance(rectangle, (list, tuple)) or list(map(type, rectangle)) != [int] * 4:
        return False
    top, left, bottom, right = rectangle
    return bool(0 <= top < bottom <= board.rows and 0 <= left < right <= board.columns)


def read_claims(
    text: str, boards: Sequence[Board], *, spells_only: bool = False, counts: bool = False
) -> list[Claim]:
    """Return the claims in an output. With `counts`, a number needs no rectangles after it."""
    lines = [(number, line.strip()) for number, line in enumerate(text.rstrip().split("\n"), 1)]
    listed = [(number, line) for number, line in lines if line and not line.startswith("#")]
    first = listed[0][1] if listed and not spells_only else ""
    if first.startswith(("{", "[")):
        return [_from_json(number, value) for number, value in json_values(text)]
    if _HEADLINE.fullmatch(first):
        return _counted(_lists(listed, _HEADLINE, _LISTED), _from_readable, counts)
    if _COUNT.fullmatch(first):
        return _counted(_lists(listed, _COUNT, _IOI), _from_ioi, counts)
    if _CSV_HEADER.fullmatch(first):
        return _counted(_lists(listed, _CSV_HEADER, _CSV_ROW), _from_csv, counts)
    one_each = [line.strip() for line in text.removesuffix("\n").split("\n")]
    if (
        text.strip()
        and len(one_each) == len(boards)
        and all(len(each.split()) < 2 for each in one_each)
    ):
        return [Claim(_flips_in(word, number)) for number, word in enumerate(one_each, 1)]
    return _spells(lines if text.strip() else [], boards)


def _flips_in(spell: str, line: int) -> int:
    if spell != SPELL * (len(spell) // len(SPELL)):
        raise InputError(f"{quoted(spell)} is not a spell, which is {SPELL!r} repeated", line)
    return len(spell) // len(SPELL)


def _spells(lines: list[Line], boards: Sequence[Board]) -> list[Claim]:
    """Match spells with boards, where there is not exactly one line for each.

    An empty line is the spell of a clear board, or else spacing.
    Only if that leaves a board without a spell is an empty line taken as its answer.
    """
    words = [(number, word) for number, line in lines for word in line.split() or [""]]
    counts = deque(_flips_in(word, number) for number, word in words)
    clear = [b"1" not in b"".join(board.lines) for board in boards]
    spacing = len(counts) - counts.count(0) >= clear.count(False)
    claims: list[Claim] = []
    for is_clear in clear:
        while counts and counts[0] == 0 and not is_clear and (spacing or not claims):
            counts.popleft()
        if not counts and not is_clear:
            break
        claims.append(Claim(counts.popleft() if counts else 0))
    return claims + [Claim(count) for count in counts if count]


def _from_json(line: int, value: Any) -> Claim:
    if isinstance(value, list):
        return Claim(len(value), value)
    rectangles = value.get("rectangles") if isinstance(value, dict) else None
    if not isinstance(rectangles, list):
        raise InputError("the result has no list of rectangles", line)
    count = value.get("count", len(rectangles))
    if any(
        type(value.get(key, 0)) is not int for key in ("count", "lower_bound", "rows", "columns")
    ):
        raise InputError("count, lower_bound, rows and columns must be integers", line)
    if type(value.get("optimal", False)) is not bool:
        raise InputError("optimal must be true or false", line)
    return Claim(count, rectangles, value)


_List = tuple[int, re.Match[str], list[re.Match[str]]]
"""The line of a heading, the heading, and the entries under it."""


def _lists(lines: list[Line], heading: re.Pattern[str], entry: re.Pattern[str]) -> list[_List]:
    found: list[_List] = []
    for number, line in lines:
        if found and (match := entry.fullmatch(line)):
            found[-1][2].append(match)
        elif match := heading.fullmatch(line):
            found.append((number, match, []))
        else:
            raise InputError(f"{quoted(line)} is neither a heading nor a rectangle", number)
    return found


def _counted(
    lists: list[_List], build: Callable[[re.Match[str], list[Any]], Claim], counts: bool
) -> list[Claim]:
    claims = []
    for number, heading, entries in lists:
        claim = build(heading, [tuple(map(int, entry.groups())) for entry in entries])
        claim.written = [entry[0] for entry in entries]
        if claim.count and not entries:
            if not counts:
                raise InputError(
                    "a count alone is no answer: give the spell or the rectangles", number
                )
            claim.rectangles = None
        claims.append(claim)
    return claims


def _from_ioi(heading: re.Match[str], entries: list[Any]) -> Claim:
    rectangles = [(top - 1, left - 1, bottom, right) for left, right, top, bottom in entries]
    return Claim(int(heading[1]), rectangles, order="left right top bottom, from 1 and inclusive")


def _from_csv(_: re.Match[str], entries: list[Any]) -> Claim:
    return Claim(len(entries), entries)


def _from_readable(heading: re.Match[str], entries: list[Any]) -> Claim:
    count, rows, columns = map(int, heading.group(1, 2, 3))
    fields: dict[str, Any] = {"rows": rows, "columns": columns}
    if "proven shortest" in heading[4]:
        fields["optimal"] = "not proven shortest" not in heading[4]
    if bound := _AT_LEAST.search(heading[4]):
        fields["lower_bound"] = int(bound[1])
    rectangles = [(top, left, bottom, right) for top, bottom, left, right in entries]
    return Claim(
        count, rectangles, fields, order="rows TOP:BOTTOM, columns LEFT:RIGHT, as in a slice"
    )
