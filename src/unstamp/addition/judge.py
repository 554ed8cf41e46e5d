"""Judge someone's output for a picture."""

from __future__ import annotations

from unstamp.addition.font import Font
from unstamp.addition.picture import Picture
from unstamp.addition.press import check_prints
from unstamp.addition.solver import solve
from unstamp.errors import InputError, VerificationError, quoted
from unstamp.reading.nested import json_objects


def read_lines(text: str, *, statement_format: bool = False) -> list[str]:
    """Return the three lines of an output, or none for NO."""
    if text.lstrip().startswith("{") and not statement_format:
        (number, fields), *others = json_objects(text)
        lines = [fields.get(key) for key in ("first", "second", "sum")]
        if not others and fields.get("solvable") is False:
            return []
        if others or not all(isinstance(line, str) for line in lines):
            raise InputError("expected one result, with first, second and sum as strings", number)
        return list(map(str, lines))
    rows = [(n, line.strip()) for n, line in enumerate(text.split("\n"), 1) if line.strip()]
    if not rows:
        raise InputError("the output is empty", 1)
    if [line for _, line in rows] == ["NO"]:
        return []
    for number, line in rows:
        if not (line.isascii() and line.isdigit()):
            raise InputError(f"expected NO alone, or a line of digits, not {quoted(line)}", number)
    if len(rows) != 3:
        raise InputError(f"expected three lines of digits, not {len(rows)}", rows[:4][-1][0])
    return [line for _, line in rows]


def judge(picture: Picture, lines: list[str], font: Font, *, any_valid: bool) -> str:
    """Describe a right answer, or raise VerificationError."""
    if lines:
        check_prints(picture, lines, font)
        if any_valid:
            return "a valid addition"
    best = solve(picture, font=font)
    right = str(best).split()
    if not lines and best.solvable:
        raise VerificationError(
            "NO, though this addition fits: {} + {} = {}".format(*map(_short, right))
        )
    for name, given, wanted in zip(("first", "second"), lines, right, strict=False):
        if given != wanted:
            place = next(place for place in range(picture.width) if given[place] != wanted[place])
            raise VerificationError(
                f"valid but not the smallest: the {name} line can be {_short(wanted)},"
                f" with {wanted[place]} for {given[place]} in column {place}"
            )
    return "the smallest addition" if lines else "no addition fits"


def _short(digits: str) -> str:
    return digits if len(digits) <= 100 else f"{digits[:40]}...{digits[-10:]}"
