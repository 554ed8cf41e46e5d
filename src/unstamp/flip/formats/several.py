"""Several boards in one text, parted by blank lines, comments or titles."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise
from typing import TYPE_CHECKING

from unstamp.errors import InputError
from unstamp.flip.board import Board
from unstamp.flip.formats.art import is_prose
from unstamp.flip.formats.lists import read_lists
from unstamp.flip.formats.text import read_text
from unstamp.reading.kinds import BLANK, PREVIEW, is_heading, starts_a_list
from unstamp.reading.sheet import Sheet

if TYPE_CHECKING:
    from unstamp.reading.source import Note


def read_several(text: bytes, ones: str | None, note: Note) -> Iterator[Board]:
    """Read each part as one board, in whichever form it has."""
    lines = text.split(b"\n")
    rows = [place for place, line in enumerate(lines) if _is_row(line, ones)]
    if not rows:
        raise InputError("there are no rows", 1)
    usual = min((below - above for above, below in pairwise(rows)), default=1)
    cuts = [
        above + 1
        for above, below in pairwise(rows)
        if below - above > usual or b"".join(lines[above + 1 : below]).strip(BLANK)
    ]
    for start, stop in pairwise([0, *cuts, len(lines)]):
        while not lines[start].strip(BLANK):
            start += 1
        part = b"\n".join(lines[start:stop]).rstrip(b"\n")
        if any(starts_a_list(line[:PREVIEW]) for line in lines[start:stop]):
            yield from read_lists(Sheet(part, start + 1), note, several=True)
        else:
            yield from read_text(part, None, ones, note, single=True, top=start + 1)


def _is_row(line: bytes, ones: str | None) -> bool:
    content = line[:PREVIEW].strip(BLANK)
    if not content or content.startswith((b"#", b"```")):
        return bool(content) and not is_prose(content.decode(errors="ignore"))
    if ones is not None:
        return True
    return not (is_heading(content) and is_prose(content.decode(errors="ignore")))
