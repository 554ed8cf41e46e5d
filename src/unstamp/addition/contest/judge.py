"""Judge someone's output for a picture."""

from __future__ import annotations

import io
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from unstamp.addition.font import Font
from unstamp.addition.formats.fonts import as_font, variant_names
from unstamp.addition.picture import Picture
from unstamp.addition.questions.counting import count, decimal
from unstamp.addition.questions.smallest import solve
from unstamp.addition.verification.overprint import check_prints
from unstamp.errors import InputError, VerificationError, quoted
from unstamp.reading.nested import json_objects

_WIDEST_FOR_FONTS = 10_000  # Up to here, trying the seven other fonts takes under a second.


class Claim(NamedTuple):
    """What an output says."""

    lines: list[str]  # Three, or none for NO.
    fields: dict[str, Any]  # Of a JSON result.


def read_claim(text: str, *, statement_format: bool = False) -> Claim:
    """Return what an output says, in the statement's format or in JSON."""
    if statement_format or not text.lstrip().startswith("{"):
        return Claim(_read_lines(text), {})
    (number, fields), *others = json_objects(text)
    lines = [fields.get(key) for key in ("first", "second", "sum")]
    solvable = fields.get("solvable", True)
    if not others and solvable is False:
        return Claim([], fields)
    if others or solvable is not True or not all(isinstance(each, str) for each in lines):
        raise InputError("expected one result, with first, second and sum as strings", number)
    return Claim(list(map(str, lines)), fields)


def _read_lines(text: str) -> list[str]:
    if text.strip() == "NO":
        return []
    first: list[tuple[int, str]] = []  # Four at most, since an output can have millions.
    words = 0
    for number, line in enumerate(io.StringIO(text), 1):
        for word in line.split():
            if not (word.isascii() and word.isdigit()):
                raise InputError(f"expected NO alone, or digits, not {quoted(word)}", number)
            words += 1
            if words <= 4:
                first.append((number, word))
    if not words:
        raise InputError("the output is empty", 1)
    if words != 3:
        raise InputError(f"expected three lines of digits, not {words}", first[-1][0])
    return [word for _, word in first]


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

    def describe(self, claim: Claim) -> str:
        """Describe a right answer, or raise VerificationError."""
        lines, fields = claim
        width = fields.get("width", self.picture.width)
        if type(width) is not int or width != self.picture.width:
            raise VerificationError(f"the width is {self.picture.width}, not {quoted(width)}")
        if "count" in fields and fields["count"] != decimal(count(self.picture, font=self.font)):
            raise VerificationError(f"the count {quoted(fields['count'])} is wrong")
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

    def other_font(self, claim: Claim) -> str:
        """Name the nearest built-in font in which a wrong answer would be right, if any."""
        if not claim.lines:
            return ""  # Most pictures are NO in most fonts, so that is no evidence of one.
        with suppress(VerificationError):
            Judge(self.picture, self.font, any_valid=True).describe(Claim(claim.lines, {}))
            return ""  # It fits in the font in use, so the font is not at fault.
        for name in variant_names() if self.picture.width <= _WIDEST_FOR_FONTS else ():
            with suppress(VerificationError):
                Judge(self.picture, as_font(name), self.any_valid).describe(claim)
                return f"; it would be right in the font {name}, so check the statement's digits"
        return ""


def _short(digits: str) -> str:
    return digits if len(digits) <= 100 else f"{digits[:40]}...{digits[-10:]}"
