"""Read someone's output: spells, IOI's lists, readable lists, CSV or JSON."""

from __future__ import annotations

import io
import json
import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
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
    return _collected(_claims(text, boards, spells_only, counts), boards)


def read_cut_spells(text: str, boards: Sequence[Board]) -> list[Claim]:
    """Return the spells in the first lines of an output. The rest might have had any others."""
    return _collected(_spells(_spell_counts(text), boards, is_cut=True), boards)


def spaced_line(text: str) -> int | None:
    """Return the number of the first line that has a space between two spells."""
    found = re.search(rf"{SPELL}[^\S\n]+{SPELL}", text)
    return text.count("\n", 0, found.start()) + 1 if found else None


def _collected(claims: Iterable[Claim], boards: Sequence[Board]) -> list[Claim]:
    """Keep the claims. A surplus one is only ever counted, unless it is a line of a batch."""
    kept: list[Claim] = []
    surplus = Claim(0, [])
    for claim in claims:
        kept.append(claim if len(kept) < len(boards) or "rectangles" in claim.fields else surplus)
    return kept


def _claims(text: str, boards: Sequence[Board], spells_only: bool, counts: bool) -> Iterable[Claim]:
    top, first = (1, "") if spells_only else next(_listed(text), (1, ""))
    if first.startswith(("{", "[")):
        return (_from_json(number, value) for number, value in json_values(text))
    if _HEADLINE.fullmatch(first):
        return _counted(_lists(text, _HEADLINE, _LISTED, _readable_order), _from_readable, counts)
    if _COUNT.fullmatch(first):
        return _counted(_lists(text, _COUNT, _IOI, _ioi_order), _from_ioi, counts)
    if _CSV_HEADER.fullmatch(first):
        return _counted(_lists(text, _CSV_HEADER, _CSV_ROW, lambda *row: row), _from_csv, counts)
    if _CSV_ROW.fullmatch(first):
        raise InputError("the header top,left,bottom,right is missing above these rectangles", top)
    if _IOI.fullmatch(first):
        raise InputError("the count of these rectangles is missing above them", top)
    if _LISTED.fullmatch(first):
        raise InputError("the count, as in '2 flips on 4x5', is missing above these flips", top)
    if text.strip() and text.removesuffix("\n").count("\n") == len(boards) - 1:
        lines = list(_lines(text))
        if all(len(line.split(maxsplit=1)) < 2 for _, line in lines):
            return (Claim(_flips_in(word, number)) for number, word in lines)
    return _spells(_spell_counts(text.rstrip()), boards, is_cut=False)


def _lines(text: str) -> Iterator[Line]:
    """Yield the lines one by one, since an output can have millions."""
    return enumerate(map(str.strip, io.StringIO(text)), 1)


def _listed(text: str) -> Iterator[Line]:
    return ((number, line) for number, line in _lines(text) if line and not line.startswith("#"))


def _flips_in(spell: str, line: int) -> int:
    if spell != SPELL * (len(spell) // len(SPELL)):
        raise InputError(f"{quoted(spell)} is not a spell, which is {SPELL!r} repeated", line)
    return len(spell) // len(SPELL)


def _spell_counts(text: str) -> deque[int]:
    """Return the flips of each spell, and 0 for each empty line."""
    words = ((number, word) for number, line in _lines(text) for word in line.split() or [""])
    return deque(_flips_in(word, number) for number, word in words)


def _spells(counts: deque[int], boards: Sequence[Board], is_cut: bool) -> Iterator[Claim]:
    """Match spells with boards, where there is not exactly one line for each.

    An empty line is the spell of a clear board, or else spacing. Only if that leaves a board
    without a spell, in a whole output, is an empty line taken as its answer.
    """
    clear = [b"1" not in b"".join(board.lines) for board in boards]
    spacing = is_cut or len(counts) - counts.count(0) >= clear.count(False)
    for index, is_clear in enumerate(clear):
        while counts and counts[0] == 0 and not is_clear and (spacing or index == 0):
            counts.popleft()
        if not counts and (is_cut or not is_clear):
            return
        yield Claim(counts.popleft() if counts else 0)
    yield from (Claim(count) for count in counts if count)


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


_List = tuple[int, re.Match[str], list[tuple[int, ...]], list[str]]
"""The line of a heading, the heading, the rectangles under it, and those as they were written."""


def _lists(
    text: str,
    heading: re.Pattern[str],
    entry: re.Pattern[str],
    order: Callable[..., tuple[int, ...]],
) -> Iterator[_List]:
    """Yield each list once it is whole. `order` makes a rectangle of an entry's numbers."""

    @lru_cache  # A program that is caught in a loop prints the same few lines millions of times.
    def parsed(line: str) -> tuple[tuple[int, ...], str] | None:
        match = entry.fullmatch(line)
        return (order(*map(int, match.groups())), line) if match else None

    last: _List | None = None
    for number, line in _listed(text):
        if last and (found := parsed(line)):
            last[2].append(found[0])
            last[3].append(found[1])
        elif match := heading.fullmatch(line):
            if last:
                yield last
            last = number, match, [], []
        else:
            raise InputError(f"{quoted(line)} is neither a heading nor a rectangle", number)
    if last:
        yield last


def _counted(
    lists: Iterable[_List], build: Callable[[re.Match[str], list[Any]], Claim], counts: bool
) -> Iterator[Claim]:
    for number, heading, rectangles, written in lists:
        claim = build(heading, rectangles)
        claim.written = written
        if claim.count and not rectangles:
            if not counts:
                raise InputError(
                    "a count alone is no answer: give the spell or the rectangles", number
                )
            claim.rectangles = None
        yield claim


def _ioi_order(left: int, right: int, top: int, bottom: int) -> tuple[int, ...]:
    return top - 1, left - 1, bottom, right


def _from_ioi(heading: re.Match[str], rectangles: list[Any]) -> Claim:
    return Claim(int(heading[1]), rectangles, order="left right top bottom, from 1 and inclusive")


def _from_csv(_: re.Match[str], rectangles: list[Any]) -> Claim:
    return Claim(len(rectangles), rectangles)


def _readable_order(top: int, bottom: int, left: int, right: int) -> tuple[int, ...]:
    return top, left, bottom, right


def _from_readable(heading: re.Match[str], rectangles: list[Any]) -> Claim:
    count, rows, columns = map(int, heading.group(1, 2, 3))
    fields: dict[str, Any] = {"rows": rows, "columns": columns}
    if "proven shortest" in heading[4]:
        fields["optimal"] = "not proven shortest" not in heading[4]
    if bound := _AT_LEAST.search(heading[4]):
        fields["lower_bound"] = int(bound[1])
    return Claim(
        count, rectangles, fields, order="rows TOP:BOTTOM, columns LEFT:RIGHT, as in a slice"
    )
