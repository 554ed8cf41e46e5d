"""Rewrite Markdown, R's labels and quoted fields with plain separators, line for line."""

from __future__ import annotations

from unstamp.reading.cells import PREVIEW, delimiter_of, fields_of, number_in
from unstamp.reading.lines import list_opening


def without_markup(text: bytes) -> bytes:
    """Return a text whose fields are parted by plain separators alone."""
    if b"[" in text and b",]" in text and b"[," in text:  # One byte is far quicker to look for.
        import re

        return re.sub(rb"(?m)^ *\[(\d+),\]|\[,(\d+)\]", rb"n\1\2", text)
    if b"|" in text and b"-" in text:
        text = _without_markdown(text)
    if b'"' in text or b"'" in text:
        lines = text.split(b"\n")
        for place, line in enumerate(lines):
            if list_opening(line[:PREVIEW]) is not None:
                break  # In a list, each string is a row.
            lines[place] = with_whole_fields(line)
        text = b"\n".join(lines)
    return text


def with_whole_fields(line: bytes) -> bytes:
    """Part a line's fields by semicolons, if one of them has a separator within its quotes.

    >>> with_whole_fields(b'"north, upper","1,0",0'), with_whole_fields(b'"1,0,1"')
    (b'north, upper;1,0;0', b'"1,0,1"')
    """
    quote = b'"' if b'"' in line else b"'"
    parts = line.split(quote)
    outside, inside = b"x".join(parts[::2]), b"".join(parts[1::2])
    delimiter = delimiter_of(outside) or b" "
    is_one_field = outside.strip(b" \t,;") == b"x"  # It may be longer than `csv` allows.
    if is_one_field or not any(each in inside for each in (delimiter, b";", b"\t")):
        return line
    is_prose = delimiter == b" " and not line.lstrip().startswith(quote)  # As in `A "big one"`.
    if is_prose or len(parts) % 2 == 0:  # An odd quote is an apostrophe.
        return line
    import csv

    try:
        (fields,) = csv.reader(
            [line.decode(errors="replace").strip(" ")],
            delimiter=delimiter.decode(),
            quotechar=quote.decode(),
            skipinitialspace=True,
            strict=True,
        )
    except csv.Error:
        return line  # Such as a title with quotation marks.
    if _holds_row_in_one_field([field.encode() for field in fields if field]):
        return line
    return ";".join(field.replace(";", ",") for field in fields).encode()


def _holds_row_in_one_field(fields: list[bytes]) -> bool:
    """Whether the last field is a whole row, after a label, as in `r1,"1,0,1"`."""
    if len(fields) != 2:
        return False
    are_numbers = all(number_in(field) is not None for field in fields)  # As `"1,0","0,0"` are.
    return len(fields_of(fields[1])) > 1 and not are_numbers


def _without_markdown(text: bytes) -> bytes:
    lines = text.split(b"\n")
    rules = [
        place
        for place, line in enumerate(lines)
        if place and b"|" in line and b"-" in line and not line.translate(None, b"|-: \t")
    ]
    if not rules:
        return text
    # In a table's body, no empty cell is a margin.
    saved = [_without_pipes(line, empty=b"NA") for line in lines]
    for place in rules:
        above = place - 1 if lines[place - 1].strip() else max(place - 2, 0)
        header = _without_pipes(lines[above], empty=b"")
        # Of two unnamed columns, the header 0, 1 would pass for cells.
        is_unnamed = not header.strip(b";") or header == b"0;1"
        saved[above], saved[place] = b"", b"" if is_unnamed else header  # That leaves no gap.
    return b"\n".join(saved)


def _without_pipes(line: bytes, empty: bytes) -> bytes:
    if b"|" not in line:
        return line
    fields = line.strip().removeprefix(b"|").removesuffix(b"|").split(b"|")
    return b";".join(field.strip() or empty for field in fields)
