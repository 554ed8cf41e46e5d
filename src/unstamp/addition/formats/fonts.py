"""Fonts by name, and font files."""

from __future__ import annotations

import os

from unstamp.addition.font import JURY, Font, segments_of
from unstamp.errors import InputError, quoted
from unstamp.reading.source import NamedSource, plain_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Mapping, Sequence

    FontLike = Font | str | os.PathLike[str] | Sequence[str] | Mapping[int, str]

VARIANTS = {"tailless-6": (6, "cdefg"), "hooked-7": (7, "abcf"), "tailless-9": (9, "abcfg")}
FILE_VERSION = 1


def as_font(font: FontLike) -> Font:
    """Return a font given by name, as a font file's path, or as the ten digits' segments.

    A name is `jury`, or any of `tailless-6`, `hooked-7` and `tailless-9` joined by commas.

    >>> as_font("tailless-6,hooked-7").digits[6:8]
    ('cdefg', 'abcf')
    """
    if isinstance(font, Font):
        return font
    if isinstance(font, str):
        names = [name.strip() for name in font.replace("+", ",").split(",")]
        if all(name == "jury" or name in VARIANTS for name in names):
            changes = dict(VARIANTS[name] for name in names if name != "jury")
            return Font(digits=tuple(changes.get(*pair) for pair in enumerate(JURY.digits)))
        if not os.path.lexists(font):
            known = ", ".join(["jury", *VARIANTS])
            raise InputError(f"no such font file, and not made of the names {known}", file=font)
    if isinstance(font, (str, os.PathLike)):
        with NamedSource(font) as named:
            return _parse(plain_text(named.read()).decode())
    try:
        if len(font) == 10:
            return Font(digits=tuple(font[digit] for digit in range(10)))
    except (TypeError, LookupError):
        pass
    raise InputError("a font is a name, a path, or the segments of each of the ten digits")


def variant_names() -> Iterator[str]:
    """Yield the name of every built-in font, the nearest to the jury's first."""
    from itertools import combinations

    yield "jury"
    for size in range(1, len(VARIANTS) + 1):
        yield from map(",".join, combinations(VARIANTS, size))


def _parse(text: str) -> Font:
    digits: dict[int, str] = {}
    last = 1
    for number, line in enumerate(text.split("\n"), 1):
        words = line.partition("#")[0].translate(dict.fromkeys(b":=,;\"'", " ")).split()
        if not words:
            continue
        last = number
        if words[:2] == ["unstamp", "font"] and not digits:
            if words[2:] != [str(FILE_VERSION)]:
                version = quoted(" ".join(words[2:]))
                raise InputError(f"this release does not know font version {version}", number)
        elif words[0] not in list("0123456789"):
            cause = f"expected a digit and its segments, as in '7 abc', not {quoted(line.strip())}"
            raise InputError(cause, number)
        elif (digit := int(words[0])) in digits:
            raise InputError(f"the digit {digit} is given twice", number)
        else:
            digits[digit] = segments_of(digit, "".join(words[1:]), number)
    missing = [str(digit) for digit in range(10) if digit not in digits]
    if missing:
        raise InputError(f"the font ends without the digits {', '.join(missing)}", last)
    return Font(digits=tuple(digits[digit] for digit in range(10)))
