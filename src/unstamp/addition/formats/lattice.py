"""Read a picture as `draw` prints it: five lines of `_`, `|` and `?`, perhaps in several bands."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from unstamp.addition.picture import Picture, check_width
from unstamp.errors import InputError, quoted

if TYPE_CHECKING:
    from unstamp.reading.source import Note

_BAND = re.compile(r"columns (\d{1,18}) to (\d{1,18})")
_PART = re.compile(r"columns\s+\d+\s+to\s+\d+\s+are\s+drawn")
_DRAWN = re.compile(r"[ _|?+x=^]*")
# A segment that must become black is white in the picture, and the other way round.
_SHADES = {" ": "0", "+": "0", "?": "?", "x": "1"}
_HEIGHT = 5


def is_lattice(text: bytes) -> bool:
    """Whether a text has a line of strokes, and none of digits alone."""
    lines = [line.strip() for line in text.decode().split("\n")]
    has_digits = sum(bool(re.fullmatch(r"[01][01?\s,;]*", line)) for line in lines) > 1
    return not has_digits and any(_DRAWN.fullmatch(line) and line.strip("? ") for line in lines)


def read_lattice(text: bytes, note: Note) -> Picture:
    """Return the picture. The words around it, and the three lines beside it, are passed over."""
    if part := _PART.search(text.decode()):
        raise InputError(f"the drawing shows only a part of the picture: {quoted(part[0])}")
    lines = [line.rstrip() for line in text.decode().split("\n")]
    headings = [
        (place, band) for place, line in enumerate(lines) if (band := _BAND.fullmatch(line))
    ]
    if not headings:
        rows = _band(lines, 0, None, note)
    else:
        rows, stops = [""] * 9, [place for place, _ in headings[1:]] + [len(lines)]
        for (place, band), stop in zip(headings, stops, strict=True):
            if int(band[1]) != len(rows[0]) or int(band[2]) < int(band[1]):
                raise InputError(f"expected the columns from {len(rows[0])} on", place + 1)
            check_width(int(band[2]) + 1, place + 1)
            more = _band(lines[place + 1 : stop], place + 1, int(band[2]) + 1 - int(band[1]), note)
            rows = _joined(rows, more, place + 1)
    return Picture(width=len(rows[0]), lines=tuple(row.encode() for row in rows))


def _joined(left: list[str], right: list[str], line: int) -> list[str]:
    """Join two bands, which both draw the edge between them."""
    if not left[0]:
        return right
    if any(left[row][-1] != right[row][0] for row in (1, 3, 5, 7)):
        raise InputError("this band's left edge is not the right edge of the one before", line)
    return [left[row] + right[row][row % 2 :] for row in range(9)]


def _band(lines: list[str], above: int, width: int | None, note: Note) -> list[str]:
    """Return the nine rows of the one lattice in some lines, below `above` other lines."""
    drawn = [place for place, line in enumerate(lines) if line and _DRAWN.fullmatch(line)]
    strokes = [place for place in drawn if lines[place].strip(" ^")]
    equals = next((place for place in drawn if "=" in lines[place]), None)
    summary = next((place for place, line in enumerate(lines) if line.startswith("NO")), None)
    is_bare = False
    if equals is not None:  # The sum stands beside the lattice, two columns from its edge.
        top, width = equals - _HEIGHT, (lines[equals].index("=") - 3) // 2
        lines, strokes = [line[: 2 * width + 1] for line in lines], []
    elif width is not None:
        top = 0
    elif summary is not None and "" in lines[summary:]:
        top = lines.index("", summary) + 1
    elif strokes:
        # Of the five lines, only the top one is blank in a picture that has an answer.
        is_bare, top = True, strokes[0] - 1 if "|" in lines[strokes[0]] else strokes[0]
        if strokes[-1] < top + _HEIGHT - 1:
            raise InputError(
                f"a lattice has {_HEIGHT} lines, and this one ends early", above + strokes[-1] + 1
            )
    else:
        raise InputError("there is no lattice of _, | and ?", above + 1)
    for place in strokes:
        if not top <= place < top + _HEIGHT:
            raise InputError(
                f"a lattice has {_HEIGHT} lines, and this is a further one", above + place + 1
            )
    block = [lines[place] if 0 <= place < len(lines) else "" for place in range(top, top + _HEIGHT)]
    if is_bare:
        block = _dedented(block, note)
    width = width or max(map(len, block)) // 2
    check_width(width, above + max(top, 0) + 1)
    rows = []
    for offset, line in enumerate(block):
        number = above + top + offset + 1
        if len(line) > 2 * width + 1 or (offset == 0 and line[::2].strip()):
            raise InputError("a stroke lies outside the lattice", number)
        line = line.ljust(2 * width + 1)
        if offset:
            rows.append(_shades(line[::2], "|", number))
        rows.append(_shades(line[1::2], "_", number))
    return rows


def _dedented(block: list[str], note: Note) -> list[str]:
    """Remove an indent. A lattice starts with `|` at the margin, or with `_` one place from it."""
    indent = min(len(line) - len(line.lstrip()) for line in block if line)
    stroke = next((line.index("|") for line in block if "|" in line), 0)
    indent -= (indent - stroke) % 2
    if indent > 1:
        note(f"took the {indent} spaces on the left for an indent, and not for white segments")
    return [line[indent:] if indent >= 0 else " " + line for line in block]


def _shades(marks: str, stroke: str, line: int) -> str:
    shades = _SHADES | {stroke: "1"}
    for mark in marks:
        if mark not in shades:
            raise InputError(
                f"{quoted(mark)} stands where the lattice has {stroke}, ? or a space", line
            )
    return marks.translate(str.maketrans(shades))
