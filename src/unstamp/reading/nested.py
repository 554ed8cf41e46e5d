"""Rows given as Python objects or as JSON."""

from __future__ import annotations

from itertools import islice

from unstamp.errors import InputError, quoted
from unstamp.reading.cells import cells_from, cells_of
from unstamp.reading.markup import with_whole_fields
from unstamp.reading.source import encoded, plain_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator, Sequence
    from typing import Any, TypeVar

    from unstamp.reading.lines import Sheet

    Built = TypeVar("Built")

MOST_DEPTH = 20  # A result with a certificate has six levels.


def json_values(text: str, first_line: int = 1) -> Iterator[tuple[int, Any]]:
    """Yield each JSON value in a text, with the line on which it starts."""
    import json
    import re

    _check_depth(text, first_line)
    decoder, visible = json.JSONDecoder(), re.compile(r"\S")
    line, place, end = first_line, 0, 0
    while start := visible.search(text, end):
        line, place = line + text.count("\n", place, start.start()), start.start()
        try:
            value, end = decoder.raw_decode(text, place)
        except json.JSONDecodeError as error:
            cause = f"bad JSON at column {error.colno}: {error.msg}"
            raise InputError(cause, first_line + error.lineno - 1) from None
        except ValueError:
            raise InputError("bad JSON: a number is too long", line) from None
        yield line, value


def _check_depth(text: str, line: int) -> None:
    import re
    from itertools import accumulate

    outside_strings = re.sub(r'"(?:[^"\\]++|\\.)*+"?', "", text).encode(errors="replace")
    others = bytes(set(range(256)) - set(b"[]{}"))
    steps = outside_strings.translate(bytes.maketrans(b"[{]}", b"\1\1\xff\xff"), others)
    if max(accumulate(memoryview(steps).cast("b")), default=0) > MOST_DEPTH:
        raise too_deep(line)


def too_deep(line: int) -> InputError:
    """Return the error for brackets past the limit."""
    return InputError(f"nested too deeply: the limit is {MOST_DEPTH} levels of brackets", line)


def json_objects(text: str) -> Iterator[tuple[int, dict[str, Any]]]:
    """Yield each JSON object in a text, with the line on which it starts."""
    for line, value in json_values(text):
        if not isinstance(value, dict):
            raise InputError("expected a JSON object", line)
        yield line, value


def saved_fields(saved: object, names: Sequence[str], optional: str) -> dict[str, Any]:
    """Return some fields of a saved result, which is a JSON object or its text."""
    from collections.abc import Mapping

    if isinstance(saved, (str, bytes)):
        text = plain_text(encoded(saved) if isinstance(saved, str) else saved).decode()
        objects = [fields for _, fields in json_objects(text)]
        if len(objects) != 1:
            raise InputError(f"expected one result, not {len(objects)}; load each line by itself")
        saved = objects[0]
    if not isinstance(saved, Mapping):
        raise InputError(f"a saved result is a JSON object, not {quoted(saved)}")
    for name in names:
        if name not in saved:
            raise InputError(f"the saved result has no {name!r}")
    return {name: saved.get(name) for name in (*names, optional)}


def from_json(sheet: Sheet, most_values: int, build: Callable[[object], Built]) -> Built:
    """Build something from a sheet that holds nested lists."""
    text, line = sheet.text[sheet.start :].rstrip(b" \n`"), sheet.first_number
    if text.count(b",") >= most_values:
        raise InputError(f"larger than the limit of {most_values:,} values", line)
    (_, rows), *others = islice(json_values(text.decode(errors="replace"), line), 2)
    if others:
        raise InputError("more data follows the JSON list", others[0][0])
    try:
        return build(rows)
    except InputError as error:
        raise InputError(f"in the JSON that starts here, {error}", line) from None


def items_of(value: Any, what: str) -> Iterator[Any]:
    """Return an iterator over a sequence, or raise InputError."""
    try:
        if not isinstance(value, (dict, set, frozenset)):
            items: Iterator[Any] = iter(value)
            return items
    except TypeError:
        pass
    shown = quoted(value) if isinstance(value, (int, float)) else type(value).__name__
    raise InputError(f"expected a sequence of {what}, not {shown}")


def nested_rows(rows: object, alphabet: bytes) -> Iterator[bytes]:
    """Yield the cells of each row, which is a string or a sequence of values."""
    for number, row in enumerate(items_of(rows, "rows"), 1):
        try:
            if isinstance(row, (str, bytes)):
                line = plain_text(encoded(row) if isinstance(row, str) else row).strip()
                if b"\n" in line:
                    raise InputError("a row cannot hold a line break")
                yield cells_of(with_whole_fields(line), alphabet, None)
            else:
                yield cells_from(items_of(row, "cells"), alphabet)
        except InputError as error:
            raise InputError(f"row {number}: {error.cause}") from None
