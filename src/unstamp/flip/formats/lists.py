"""Bracketed lists as programs print them: JSON, Python, NumPy, PyTorch, C, Java and MATLAB."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from itertools import accumulate

from unstamp.errors import InputError, quoted
from unstamp.flip.board import DIGITS, Board, from_rows
from unstamp.flip.formats.grid import Reading, from_nested, gap_doubts, refuse_dots, shape_doubts
from unstamp.reading.cells import PREVIEW, spell
from unstamp.reading.lines import Line, Sheet, list_opening
from unstamp.reading.nested import MOST_DEPTH, too_deep
from unstamp.reading.unused import grid_doubts, row_doubts

_CLOSING = {b"[": b"]", b"{": b"}", b"(": b")"}
_BRACKET = re.compile(rb"[][{}()]")
_CALL = re.compile(rb"[A-Za-z_][\w.]*\Z")
_STRING = re.compile(rb"\"[^\"\n]*\"|'[^'\n]*'")
_ALL_ONES = bytes.maketrans(b"0", b"1")
_WRAPPED_AT = 70  # NumPy breaks a long row of a vector between this column and the 75th.

# What says nothing about the cells: comments, keyword arguments such as dtype, and type names.
_COMMENT = re.compile(
    rb"//.*|/\*(?s:.*?)(?:\*/|\Z)|^[ \t]*(?:# |#$|```).*|(?<=[]}),])[ \t]+# .*", re.MULTILINE
)
_KEYWORD = re.compile(rb",\s*+\w++=(?:\([^()]*\)|[^,()\[\]]*+)")
_SCALAR = re.compile(rb"np\.\w++\(([^][()]*+)\)|np\.(True|False)_")


@dataclass
class _List:
    """One pair of brackets, with either lists or values in it."""

    line: int
    closing: bytes
    is_call: bool = False  # As in array(...), which adds no level.
    items: list[_List] = field(default_factory=list)
    values: bytes = b""


def read_lists(sheet: Sheet, several: bool) -> Reading:
    """Read a list of rows, or rows that are each a list. With `several`, read many of the first."""
    lists = _parse(_cleaned(sheet.text[sheet.start :]), sheet.first_number)
    if not lists:
        raise InputError("there is no list", sheet.first_number)
    doubts: list[str] = []
    if len(lists) > 1 and not any(each.items or b";" in each.values for each in lists):
        boards = [from_rows(map(_row, lists))]
        wrapped = accumulate((each.values.count(b"\n") for each in lists), initial=0)
        doubts += gap_doubts([each.line - n for each, n in zip(lists, wrapped, strict=False)])
    elif len(lists) == 1 or several:
        boards = [_board(each, doubts) for each in lists]
    else:
        raise InputError("more data follows the list", lists[1].line)
    columns = boards[0].columns
    unused = grid_doubts(sheet, columns) or row_doubts(sheet, columns, is_packed=columns == 1)
    return Reading(boards, doubts + unused)


def _cleaned(text: bytes) -> bytes:
    def only_line_feeds(match: re.Match[bytes]) -> bytes:
        return b"\n" * match[0].count(b"\n")

    if b"/" in text or b"#" in text or b"`" in text:
        text = _COMMENT.sub(only_line_feeds, text)
    if b"np." in text:
        text = _SCALAR.sub(rb"\1\2", text)
    return _KEYWORD.sub(only_line_feeds, text) if b"=" in text else text


def _parse(text: bytes, line: int) -> list[_List]:
    """Return the outermost lists. Between them may stand only `name =` and the like."""
    top = _List(line, b"")
    stack, place = [top], 0
    while True:
        if len(stack) == 1:
            start = _next_list(text, place, line)
            if start is None:
                return top.items
            line, place = line + text.count(b"\n", place, start), start
        bracket = _BRACKET.search(text, place)
        if bracket is None:
            raise InputError("this list is never closed", stack[-1].line)
        between, current = text[place : bracket.start()], stack[-1]
        call = _CALL.search(between[-100:]) if bracket[0] == b"(" else None
        if bracket[0] in _CLOSING or current.items:
            _expect_nothing(between[: len(between) - len(call[0])] if call else between, line)
        else:
            current.values = between
        line, place = line + between.count(b"\n"), bracket.end()
        if bracket[0] in _CLOSING:
            stack.append(_List(line, _CLOSING[bracket[0]], is_call=bool(call)))
            if len(stack) > MOST_DEPTH + 1:
                raise too_deep(line)
        elif bracket[0] != current.closing:
            raise InputError(f"{quoted(bracket[0])} closes no bracket", line)
        else:
            stack.pop()
            stack[-1].items += current.items if current.is_call and current.items else [current]


def _next_list(text: bytes, place: int, line: int) -> int | None:
    """Return where the next outermost list opens, or None at the end of the text."""
    visible = re.compile(rb"[^\s,;)]").search(text, place)
    if visible is None:
        return None
    rest = text[visible.start() : visible.start() + PREVIEW].partition(b"\n")[0]
    opening = 0 if rest[:1] in _CLOSING else list_opening(rest)
    if opening is None:
        _expect_nothing(text[place : visible.start()] + rest, line)
    return visible.start() + (opening or 0)


def _expect_nothing(text: bytes, line: int) -> None:
    stray = text.lstrip(b" \t\n\v\f,;")
    if stray:
        line += text[: len(text) - len(stray)].count(b"\n")
        refuse_dots(stray[:3], line)
        raise InputError(f"{quoted(stray.strip())} stands outside the rows", line)


def _board(outer: _List, doubts: list[str]) -> Board:
    if outer.items:
        return from_rows(map(_row, outer.items))
    values = outer.values
    if _STRING.search(values):
        _expect_nothing(_STRING.sub(b"", values), outer.line)
        try:
            return from_nested([each[1:-1] for each in _STRING.findall(values)])
        except InputError as error:
            raise InputError(error.cause, outer.line) from None
    # MATLAB ends a row with a semicolon, or with a line break.
    breaks_rows = b"," not in values or b";" in values
    lines = values.split(b"\n") if breaks_rows else [values]
    rows = [
        _cells(number, row)
        for number, line in enumerate(lines, outer.line)
        for row in line.split(b";")
        if row.strip()
    ]
    if len(rows) > 1 and b";" not in values and len(lines[0]) >= _WRAPPED_AT:
        doubts.append("took each line of the list for a row, though it may be one wrapped row")
    if not rows:
        raise InputError("the list is empty", outer.line)
    board = from_rows(rows)
    doubts += shape_doubts(board, sum(1 for line in values.split(b"\n") if line.strip()))
    return board


def _row(row: _List) -> Line:
    if row.items:
        raise InputError("a board has 2 dimensions, but this list has more", row.line)
    if b";" in row.values:
        raise InputError("a row cannot hold a semicolon", row.line)
    return _cells(row.line, row.values)


def _cells(number: int, values: bytes) -> Line:
    refuse_dots(values, number)
    values = values.strip().removesuffix(b",")
    if values.startswith(b",") or values.endswith(b","):
        raise InputError("a value is empty", number)
    for separator in (b", ", b",", b" "):  # The usual printouts, at speed.
        cells = values[:: len(separator) + 1]
        if (values + separator).translate(_ALL_ONES) == (b"1" + separator) * len(cells):
            return number, cells
    fields = values.split(b",") if b"," in values else values.split()
    return number, spell([each.strip(b" \t\n\"'") for each in fields], DIGITS, number)
