"""Signs that some characters of a drawing are no cells. Each gives the shape that was read."""

from __future__ import annotations

from collections import Counter

_LEAST_DOUBLED = 4  # Rows. A smaller drawing may have its columns in equal pairs by chance.


def width_doubts(rows: list[str]) -> list[str]:
    """Mention art with two characters to a cell: `X ` and two spaces, or `██` and `░░`."""
    width = max(map(len, rows))
    is_spaced_out = width > 3 and len(set(rows)) > 1 and not any(row[1::2].strip() for row in rows)
    is_doubled_square = (
        len(rows) >= _LEAST_DOUBLED
        and width == 2 * len(rows)
        and len(set(rows)) > 2
        and all(row[::2] == row[1::2] for row in rows)
    )
    if is_spaced_out or is_doubled_square:
        return [f"{_shape(rows)}, though there may be two characters to a cell"]
    return []


def make_doubts(rows: list[str], ones: set[str], numbers: list[int]) -> list[str]:
    """Mention a row or column of another make, which `--ones` would turn into zeros unseen.

    `numbers` are the lines on which the rows stand.
    """
    lines_with = Counter(character for row in rows for character in set(row))
    if len(lines_with.keys() - ones) < 2:
        return []  # There is one background, and nothing else.
    beside_ones = set().union(*(row for row in rows if not ones.isdisjoint(row)))
    for place in (0, -1):
        own = set(rows[place]) - ones
        others = {each for each, lines in lines_with.items() if lines > (each in own)} - ones
        has_second_background = len(others) == 1 and not own <= others  # As `Board` above `BWB`.
        has_nothing_in_common = beside_ones and own and beside_ones.isdisjoint(rows[place])
        if has_second_background or has_nothing_in_common:
            return [f"line {numbers[place]}: {_shape(rows)}, with this line as a row"]
    columns = [set(column) for column in zip(*rows, strict=False)]
    among_ones = set().union(*(column for column in columns if column & ones))
    for place, column in enumerate(columns):
        if among_ones and column.isdisjoint(among_ones):  # As the `B` of `B0110`, or a separator.
            return [f"{_shape(rows)}, with the {rows[0][place]!r} of column {place + 1} as a cell"]
    if _is_spaced_like_words(rows):
        return [f"{_shape(rows)}, though the spaces may part longer values"]
    return []


def _is_spaced_like_words(rows: list[str]) -> bool:
    """Whether each row has several words, parted by single spaces or the same in number."""
    counts = {len(row.split()) for row in rows}
    has_wide_gaps = any("  " in row for row in rows)
    return min(counts) > 1 and (len(counts) == 1 or not has_wide_gaps)


def _shape(rows: list[str]) -> str:
    return f"read each character as a cell, which makes {len(rows)}x{max(map(len, rows))}"
