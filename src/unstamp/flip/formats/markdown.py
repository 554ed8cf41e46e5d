"""Markdown tables. They are rewritten with semicolons, line for line, for the readers."""

from __future__ import annotations

from unstamp.reading.sheet import numbered_lines


def _is_rule(line: bytes) -> bool:
    return b"|" in line and b"-" in line and not line.translate(None, b"|-: \t")


def is_markdown(text: bytes) -> bool:
    """Whether a text has the rule that stands below a table's header."""
    return b"|" in text and any(_is_rule(line) for _, _, line in numbered_lines(text))


def without_pipes(text: bytes) -> bytes:
    """Return the text with each table as a spreadsheet would save it."""
    lines: list[bytes] = []
    in_body = False
    for _, _, line in numbered_lines(text):
        if _is_rule(line) and lines:
            # Of two unnamed columns, the header 0, 1 would pass for cells.
            is_unnamed = not lines[-1].strip(b";") or lines[-1] == b"0;1"
            header = b"" if is_unnamed else lines[-1]
            lines[-1:] = [b"", header]  # The header moves down, so that no gap is left.
            in_body = True
        elif b"|" in line:
            fields = line.strip().removeprefix(b"|").removesuffix(b"|").split(b"|")
            empty = b"NA" if in_body else b""  # In a table, no empty cell is a margin.
            lines.append(b";".join(field.strip() or empty for field in fields))
        else:
            lines.append(line)
    return b"\n".join(lines)
