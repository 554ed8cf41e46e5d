"""Boards drawn in characters. They are rewritten in digits, line for line, for the readers."""

from __future__ import annotations

import re
from collections.abc import Callable
from itertools import pairwise

from unstamp.errors import InputError, quoted
from unstamp.flip.board import MOST_SIDE, check_size
from unstamp.flip.formats.art_doubts import make_doubts, width_doubts
from unstamp.reading.cells import BACKGROUNDS, BLANKS, MARKS, PREVIEW, fields_of, number_in
from unstamp.reading.lines import BLANK, COMMENT, LIST, ROW, kind_of, numbered_lines

_ART = MARKS + BACKGROUNDS
_PADDING = frozenset(BLANKS.decode())
# Lines like `# A`, `# Logo`, `# 4 5` and `!Name`, but not a spaced `# - #`, nor a packed `!..!`.
_COMMENTS = re.compile(r"(?m)^ *(?:# (?:\w *$|[\d x]+$|.*[^\s,;]{2})|!.*(?:: |[a-z]{3})|```).*")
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
    if ones is not None:
        return _marks_beside(ones, text.decode())
    drawn: set[str] = set()
    after_size = False
    for _, line in numbered_lines(text):
        characters = _characters(line[:PREVIEW])
        if characters and characters <= set(_ART):
            drawn, after_size = drawn | characters, False
            if among_others and characters != {"#"}:
                return _ART
        elif not among_others and kind_of(line, _ART) in (ROW, LIST):
            has_digits = "0" in characters or "1" in characters or characters.isdisjoint(_ART)
            if after_size or (has_digits and not _is_size(line)):
                return ""
            is_closing_zero = bool(drawn) and characters == {"0"}
            after_size = _is_size(line) and not is_closing_zero
    if among_others:
        return marks_of(text, None)
    if not drawn or after_size:
        return ""
    # A letter counts only if a row has it, so that `Logo` is a word above art in `#`.
    return "".join(each for each in _ART if each in drawn or not each.isalpha())


def _marks_beside(ones: str, text: str) -> str:
    """Return every character outside the comments. If no row has a `#`, that starts a comment."""
    marks = {*_ART, *ones, *_COMMENTS.sub("", text)} - (_PADDING - set(ones))
    plain_lines = re.sub(r"(?m)^ *(?:# .*|#$)", "", text)
    if plain_lines.strip() and "#" not in plain_lines + ones:
        marks.remove("#")
    return "".join(marks)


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
        if ones:
            self._take_wide_comments(kinds, ones)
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

    def _take_wide_comments(self, kinds: list[str], ones: str) -> None:
        """Take a line like `# $$ @ #` for a row if it is among the rows, and is as wide."""
        widths = {len(self._lines[at].rstrip()) for at in self._rows}
        if len(widths) != 1:
            return
        first, last = self._rows[0], self._rows[-1]
        if re.fullmatch(r"# [\d x]*\d", self._lines[first]):
            self.doubts.append(f"line {self._top + first} was taken for a row, and not a comment")
        for at, line in enumerate(self._lines):
            if kinds[at] in (ROW, LIST, BLANK) or len(line.rstrip()) not in widths:
                continue
            is_prose = re.search(r"[^\W\d][a-z]{2}", line)
            if first < at < last and not is_prose:
                self._rows.append(at)
            elif kinds[at] == COMMENT and not is_prose and not set(ones).isdisjoint(line[1:]):
                skipped = f"{quoted(line)} was skipped, though it could be a row"
                self.doubts.append(f"line {self._top + at}: {skipped}")
        self._rows.sort()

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
        is_spaced = zeros and " " in used and all(map(_is_spaced_out, rows))
        if is_delimited:
            pass
        elif (self._is_life and not is_spaced) or (is_ragged and " " not in used):
            digits.setdefault(ord(" "), "0")
            self._fill_in(pad=True, is_expected=self._is_life)
        elif " " in marks or self._spaces_are_cells(rows, zeros):
            digits.setdefault(ord(" "), "0")
            self._fill_in(pad=not zeros, is_expected=bool(zeros))
        else:
            self._mention_empty_line()
        if self._rows:
            self._mention_other_characters(digits, marks if ones else None)
        for at in self._rows:
            self._lines[at] = self._lines[at].translate(digits)

    def _mention_other_characters(self, digits: dict[int, str], ones: set[str] | None) -> None:
        """Look at the characters that become cells, for any that may be something else."""
        separators = {ord(each): None for each in _PADDING if ord(each) not in digits}
        rows = [self._lines[at].translate(separators) for at in self._rows]
        doubts = width_doubts(rows)
        if ones and not doubts:
            doubts = make_doubts(
                [row.rstrip(" ") for row in rows], ones, [self._top + at for at in self._rows]
            )
        self.doubts += doubts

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
            spaced = list(filter(_is_spaced_out, rows))
            has_inner_spaces = any(" " in row.strip() for row in rows)
            if not self._given or spaced == rows or not has_inner_spaces:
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
        is_double_spaced = len(gaps) > 1 and len(gaps) == len(self._rows) - 1
        if gaps and not is_double_spaced and not self._sizes:
            self._mention_skipped(gaps[0])

    def _mention_skipped(self, at: int) -> None:
        self.doubts.append(f"line {self._top + at} is empty, and was not taken for a row")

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
            self._mention_skipped(min(outer))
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


def _is_spaced_out(row: str) -> bool:
    return all(len(word) == 1 for word in row.split())


def _are_values(rows: list[list[bytes]], one: bytes, is_delimited: bool) -> bool:
    """Whether `--ones` names a whole value, as 255 does among separated cells."""
    values = {value for row in rows for value in row}
    is_number = number_in(one) is not None
    has_repeated_digit = len(set(one)) < len(one)  # As `255` has. As marks, it would be `25`.
    if is_number and len(one) > 1 and (one in values or has_repeated_digit):
        return True
    is_separated = any(len(row) > 1 for row in rows)
    has_long_value = any(len(value.decode()) > 1 for value in values)
    if not (is_separated and has_long_value):
        return False
    is_long_and_occurs = len(one.decode()) > 1 and one in values
    return is_delimited or is_long_and_occurs or (is_number and _is_table_of_numbers(rows, one))


def _is_table_of_numbers(rows: list[list[bytes]], one: bytes) -> bool:
    """Tell `0 10 1` and `1.0 2.0`, perhaps below titles, from art in ones such as `11 1`."""
    numeric = [row for row in rows if all(number_in(value) is not None for value in row)]
    has_other_digits = any(value.strip(one) for row in numeric for value in row)
    return has_other_digits and len(set(map(len, numeric))) == 1 and len(numeric[0]) > 1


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
