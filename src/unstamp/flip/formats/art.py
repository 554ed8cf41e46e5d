"""Boards drawn in characters. They are rewritten in digits, line for line, for the readers."""

from __future__ import annotations

import re
from collections.abc import Callable
from itertools import pairwise

from unstamp.errors import InputError, quoted
from unstamp.flip.board import MOST_SIDE, check_size
from unstamp.reading.cells import BACKGROUNDS, BLANKS, MARKS, PREVIEW, fields_of, number_in
from unstamp.reading.lines import COMMENT, LIST, ROW, kind_of, numbered_lines

_ART = MARKS + BACKGROUNDS
_PADDING = frozenset(BLANKS.decode())
# Lines like `# A`, `# Logo` and `!Name`, but not a spaced row like `# - #`, nor a packed `!..!`.
_COMMENTS = re.compile(r"(?m)^ *(?:# (?:\w *$|.*[^\s,;]{2})|!.*(?:: |[a-z]{3})|```).*")
_PARTS_OF_CELLS = "▀▄▌▐▖▗▘▙▚▛▜▝▞▟" + "".join(map(chr, range(0x2801, 0x2900)))  # And Braille.


def _is_size(line: bytes) -> bool:
    numbers = fields_of(line) if len(line) < 100 else []
    return 0 < len(numbers) <= 2 and all(map(bytes.isdigit, numbers))


def _characters(text: bytes) -> set[str]:
    return set(text.decode(errors="ignore")) - _PADDING


def marks_of(text: bytes, ones: str | None, among_others: bool = False) -> str:
    """Return the characters that may be cells, if a text is art or has art `among_others`.

    It is art if some row is drawn and none is in digits, but for sizes above their rows.
    """
    if ones is not None:  # Any character outside the comments is then a cell.
        drawn = _COMMENTS.sub("", text.decode())
        return _ART + ones + "".join(set(drawn) - _PADDING)
    found = after_size = False
    for _, line in numbered_lines(text):
        characters = _characters(line[:PREVIEW])
        if characters and characters <= set(_ART):
            found, after_size = True, False
            if among_others and characters != {"#"}:
                break
        elif not among_others and kind_of(line, _ART) in (ROW, LIST):
            has_digits = "0" in characters or "1" in characters or characters.isdisjoint(_ART)
            if after_size or (has_digits and not _is_size(line)):
                return ""
            after_size = _is_size(line) and not (found and characters == {"0"})
    else:
        if among_others:
            return marks_of(text, None)
    return _ART if found and not after_size else ""


class Art:
    """A text whose rows are rewritten. `marks` are the characters that were cells."""

    def __init__(self, text: bytes, marks: str, ones: str | None, top: int) -> None:
        """Take `ones` for the ones, or else find the one mark that the text uses."""
        raw = text.removesuffix(b"\n").split(b"\n")
        kinds = [kind_of(line, marks) for line in raw]
        self._lines, self._top, self._given = [line.decode() for line in raw], top, ones is not None
        self.doubts: list[str] = []
        has_digits = any(character.isdigit() for character in ones or "")
        self._sizes = {at for at, line in enumerate(raw) if _is_size(line) and not has_digits}
        self.has_sizes = bool(self._sizes)
        self._rows = [at for at, kind in enumerate(kinds) if kind in (ROW, LIST)]
        self._rows = [at for at in self._rows if at not in self._sizes]
        self._is_life = any(
            kind == COMMENT and line.startswith(b"!") for kind, line in zip(kinds, raw, strict=True)
        )
        rows = [fields_of(raw[at]) for at in self._rows] if ones else []
        used = set().union(*(self._lines[at] for at in self._rows))
        is_delimited = not used.isdisjoint(",;\t")
        if ones and _are_values(rows, ones.encode(), is_delimited):
            self.marks = ""
            self._rewrite_values(rows, ones.encode())
        else:
            self.marks = "".join(each for each in marks if each in used or not each.isalpha())
            self._rewrite_marks(used, ones, is_delimited)
        self.text = "\n".join(self._lines).encode()

    def _rewrite_values(self, rows: list[list[bytes]], one: bytes) -> None:
        """Write 1 for one value, and 0 for the others. Beside numbers, a word stays as it is."""
        values, number = set().union(*rows) - {b""}, number_in(one)
        if number is not None:
            values = {value for value in values if number_in(value) is not None}
        ones = {value for value in values if value == one or number_in(value) == number is not None}
        if not ones:
            self.doubts.append(f"the value {quoted(one)} of --ones does not occur")
        elif len(values - ones) > 1:
            self.doubts.append(f"took all {len(values - ones)} other values for 0")
        digits = dict.fromkeys(values, b"0") | dict.fromkeys(ones, b"1")
        for at, row in zip(self._rows, rows, strict=True):
            self._lines[at] = b";".join(digits.get(value, value) for value in row).decode()

    def _rewrite_marks(self, used: set[str], ones: str | None, is_delimited: bool) -> None:
        marks = set(ones) if ones else used.intersection(MARKS)
        zeros = used - marks - _PADDING if ones else used.intersection(BACKGROUNDS)
        if not ones:
            self._refuse_others(marks, zeros)
        elif marks - used:
            self.doubts.append(f"the mark {min(marks - used)!r} of --ones does not occur")
        digits = dict.fromkeys(map(ord, zeros), "0") | dict.fromkeys(map(ord, marks), "1")
        rows = [self._lines[at] for at in self._rows]
        is_ragged = ones and zeros == {"."} and len({len(row.rstrip()) for row in rows}) > 1
        if is_delimited:
            pass
        elif self._is_life or (is_ragged and " " not in used):
            digits.setdefault(ord(" "), "0")
            self._fill_in(pad=True, is_expected=self._is_life)
        elif " " in marks or self._spaces_are_cells(rows, zeros):
            digits.setdefault(ord(" "), "0")
            self._fill_in(pad=not zeros, is_expected=bool(zeros))
        else:
            self._mention_empty_line()
        for at in self._rows:
            self._lines[at] = self._lines[at].translate(digits)

    def _refuse_others(self, marks: set[str], zeros: set[str]) -> None:
        """Refuse a second mark, a second background, or any other character."""
        seen: set[str] = set()
        for at in self._rows:
            seen |= set(self._lines[at]) - _PADDING
            if strange := seen - marks - zeros:
                cause = f"{min(strange)!r} is neither the mark nor the background"
                raise InputError(cause, self._top + at)
            for alike in (sorted(seen & marks), sorted(seen & zeros)):
                if len(alike) > 1:
                    cause = f"the board has both {alike[0]!r} and {alike[1]!r}"
                    raise InputError(cause, self._top + at)

    def _spaces_are_cells(self, rows: list[str], zeros: set[str]) -> bool:
        """Spaces are cells unless another character is the background, or they only separate."""
        if zeros:
            spaced = [row for row in rows if all(len(word) == 1 for word in row.split())]
            if not self._given or spaced == rows or not any(" " in row.strip() for row in rows):
                return False
            if 2 * len(spaced) >= len(rows):
                self.doubts.append("took the spaces for cells, since some line is not spaced out")
            return True
        if self._given or len(set(rows)) != 1:
            return True
        words = rows[0].split(" ")
        if len(words) > 1 and all(len(word) == 1 for word in words):
            remedy = f"--ones '{words[0]}' takes them for cells"
            self.doubts.append(f"took the spaces for separators; {remedy}")
            return False
        return True

    def _mention_empty_line(self) -> None:
        """In art an empty line may be a row, unless it is spacing between all of several rows."""
        gaps = [
            above + 1
            for above, below in pairwise(self._rows)
            if below > above + 1 and not any(self._lines[above + 1 : below])
        ]
        if gaps and not 1 < len(gaps) == len(self._rows) - 1 and not self._sizes:
            self.doubts.append(f"line {self._top + gaps[0]} is empty, and was not taken for a row")

    def _fill_in(self, pad: bool, is_expected: bool) -> None:
        """Restore what is often left out: zeros at the ends of rows, and rows of only zeros."""
        lines, rows = self._lines, self._rows
        if not rows:
            return
        blank = [at for at, line in enumerate(lines) if not line.strip(" ")]
        inner = {at for at in blank if lines[at] or rows[0] < at < rows[-1]}
        self._rows = sorted({*rows, *inner})
        width = max(len(lines[at]) for at in rows)
        trimmed = self._rows if any("." in lines[at] for at in rows) else sorted(inner)
        filled = [at for at in trimmed if len(lines[at]) != width]
        if (outer := set(blank) - inner) and not self._is_life:
            self.doubts.append(
                f"line {self._top + min(outer)} is empty, and was not taken for a row"
            )
        if filled and not is_expected:
            what = "blank" if filled[0] in inner else "short"
            self.doubts.append(f"line {self._top + filled[0]} is {what}, and was filled with zeros")
        if pad and not self._sizes and all(len(lines[at].rstrip(" ")) < width for at in rows):
            self.doubts.append("took the spaces at the ends of the lines for cells")
        drawn, cells = set(self._rows), 0
        for at, line in enumerate(lines):
            if at in self._sizes:
                width = min(int(fields_of(line.encode())[-1]), MOST_SIDE)
            elif at in drawn and (pad or not line):
                cells += width
                check_size(1, max(cells, 1), self._top + at)
                lines[at] = line.ljust(width)


def _are_values(rows: list[list[bytes]], one: bytes, is_delimited: bool) -> bool:
    """Whether `--ones` names a whole value, as 255 does among separated cells."""
    values = {value for row in rows for value in row}
    is_separated = any(len(row) > 1 for row in rows)
    is_long = any(len(value.decode()) > 1 for value in values)
    if number_in(one) is not None and len(one) > 1 and (one in values or len(set(one)) < len(one)):
        return True
    return is_separated and is_long and (is_delimited or (len(one.decode()) > 1 and one in values))


def advice_on_marks(text: bytes, works: Callable[[str], bool]) -> str:
    """Name `--ones` if the rows are in just two characters or values, and it works for one."""
    lines = [line for line in text.split(b"\n") if kind_of(line, _ART) != COMMENT]
    characters = _characters(b"".join(line for line in lines if not _is_size(line)))
    values = {value.decode() for row in map(fields_of, lines) if len(row) > 1 for value in row}
    if not characters.isdisjoint(_PARTS_OF_CELLS):
        return "; art with several cells to a character is not read, so save it as an image"
    for pair in (characters, values):
        if 0 < len(pair) <= 2 and not pair <= set("01[]{}()") and works(max(pair)):
            return f"; name what stands for 1 with --ones, as in --ones {quoted(max(pair))}"
    return ""
