"""Judge someone's output for a picture."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

from unstamp.addition.font import Font
from unstamp.addition.picture import Picture
from unstamp.addition.questions.smallest import solve
from unstamp.addition.verification.overprint import check_prints
from unstamp.errors import InputError, VerificationError, quoted
from unstamp.reading.nested import json_objects


def read_lines(text: str, *, statement_format: bool = False) -> list[str]:
    """Return the three lines of an output, or none for NO."""
    if text.lstrip().startswith("{") and not statement_format:
        (number, fields), *others = json_objects(text)
        numbers = [fields.get(key) for key in ("first", "second", "sum")]
        if not others and fields.get("solvable") is False:
            return []
        if others or not all(isinstance(each, str) for each in numbers):
            raise InputError("expected one result, with first, second and sum as strings", number)
        return list(map(str, numbers))
    lines = enumerate(text.split("\n"), 1)
    words = [(number, word) for number, line in lines for word in line.split()]
    if not words:
        raise InputError("the output is empty", 1)
    if [word for _, word in words] == ["NO"]:
        return []
    for number, word in words:
        if not (word.isascii() and word.isdigit()):
            raise InputError(f"expected NO alone, or digits, not {quoted(word)}", number)
    if len(words) != 3:
        raise InputError(f"expected three lines of digits, not {len(words)}", words[:4][-1][0])
    return [word for _, word in words]


@dataclass
class Judge:
    """Judges answers for one picture, which it solves at most once."""

    picture: Picture
    font: Font
    any_valid: bool

    @cached_property
    def _smallest(self) -> list[str]:
        best = solve(self.picture, font=self.font)
        return str(best).split() if best.solvable else []

    def describe(self, lines: list[str]) -> str:
        """Describe a right answer, or raise VerificationError."""
        if not lines:
            if self._smallest:
                first, second, total = map(_short, self._smallest)
                raise VerificationError(
                    f"NO, though this addition fits: {first} + {second} = {total}"
                )
            return "no addition fits"
        check_prints(self.picture, lines, self.font)
        if self.any_valid:
            return "a valid addition"
        for name, given, wanted in zip(("first", "second"), lines, self._smallest, strict=False):
            if given != wanted:
                place = next(place for place, digit in enumerate(given) if digit != wanted[place])
                raise VerificationError(
                    f"valid but not the smallest: the {name} line can be {_short(wanted)},"
                    f" with {wanted[place]} for {given[place]} in column {place}"
                    " (if any addition will do, use --any)"
                )
        return "the smallest addition"


def _short(digits: str) -> str:
    return digits if len(digits) <= 100 else f"{digits[:40]}...{digits[-10:]}"
